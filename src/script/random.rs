//! Named streams of random numbers. A number depends only on the seed, the stream's name and its position, so the
//! state holds nothing but positions.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const MOST_CACHED: usize = 64;
const WORDS_PER_NUMBER: u128 = 2;

/// Keeps generators ready, since most rolls follow on from the one before.
#[derive(Default)]
pub struct Streams {
    seed: u64,
    generators: Vec<(Vec<u8>, ChaCha8Rng)>,
}

impl Streams {
    /// Those from a position on, each from 0 up to but not including 1.
    pub fn fractions(&mut self, seed: u64, name: &[u8], position: u64) -> impl Iterator<Item = f64> {
        if seed != self.seed || self.generators.len() > MOST_CACHED {
            *self = Streams { seed, generators: Vec::new() };
        }
        let index = self.generators.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            let key = blake3::Hasher::new().update(&seed.to_le_bytes()).update(name).finalize();
            self.generators.push((name.to_vec(), ChaCha8Rng::from_seed(key.into())));
            self.generators.len() - 1
        });
        let generator = &mut self.generators[index].1;
        let word = u128::from(position) * WORDS_PER_NUMBER;
        if generator.get_word_pos() != word {
            generator.set_word_pos(word);
        }
        std::iter::repeat_with(|| (generator.next_u64() >> 11) as f64 / (1u64 << 53) as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::Streams;

    #[test]
    fn a_number_does_not_depend_on_what_was_asked_before() {
        let mut streams = Streams::default();
        let in_order: Vec<f64> = streams.fractions(7, b"a", 0).take(200).collect();
        for position in (0..200).rev() {
            let expected = Some(in_order[position as usize]);
            assert_ne!(streams.fractions(7, b"b", position).next(), expected);
            assert_ne!(streams.fractions(8, b"a", position).next(), expected);
            assert_eq!(streams.fractions(7, b"a", position).next(), expected);
        }
    }
}
