//! Named streams of random numbers. A number depends only on the seed, the stream's name and its position, so the
//! state holds nothing but positions.

use std::collections::HashMap;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const MOST_CACHED: usize = 256;
const WORDS_PER_NUMBER: u128 = 2;

/// Keeps generators ready, since most rolls follow on from the one before.
#[derive(Default)]
pub struct Streams {
    seed: u64,
    generators: HashMap<Vec<u8>, ChaCha8Rng>,
}

impl Streams {
    /// From 0 up to but not including 1.
    pub fn fraction(&mut self, seed: u64, name: &[u8], position: u64) -> f64 {
        if seed != self.seed || self.generators.len() > MOST_CACHED {
            *self = Streams { seed, generators: HashMap::new() };
        }
        if !self.generators.contains_key(name) {
            let key = blake3::Hasher::new().update(&seed.to_le_bytes()).update(name).finalize();
            self.generators.insert(name.to_vec(), ChaCha8Rng::from_seed(key.into()));
        }
        let generator = self.generators.get_mut(name).expect("inserted above");
        let word = u128::from(position) * WORDS_PER_NUMBER;
        if generator.get_word_pos() != word {
            generator.set_word_pos(word);
        }
        (generator.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::Streams;

    #[test]
    fn a_number_does_not_depend_on_what_was_asked_before() {
        let mut streams = Streams::default();
        let in_order: Vec<f64> = (0..200).map(|position| streams.fraction(7, b"a", position)).collect();
        for position in (0..200).rev() {
            assert_ne!(streams.fraction(7, b"b", position), in_order[position as usize]);
            assert_ne!(streams.fraction(8, b"a", position), in_order[position as usize]);
            assert_eq!(streams.fraction(7, b"a", position), in_order[position as usize]);
        }
    }
}
