//! Adds up the sounds that are playing.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Clip, Sound};

const MOST_VOICES: usize = 12;
const MOST_KEPT: usize = 64;
/// A sound is not started again within this many seconds: ten blows at once are one sound, not one ten times as loud.
const SAME_MOMENT: f64 = 0.045;
/// Up to here the mix is left alone, and above it is bent so that it never clips.
const KNEE: f32 = 0.7;

#[derive(Default)]
pub struct Mixer {
    clips: HashMap<blake3::Hash, Rc<Clip>>,
    voices: Vec<Voice>,
    started: u32,
}

struct Voice {
    clip: Rc<Clip>,
    /// How far into the clip it is, in seconds.
    time: f64,
    speed: f64,
    gain: f32,
}

impl Mixer {
    pub fn start(&mut self, sound: &Sound, gain: f32) {
        let Some(clip) = self.clips.get(&sound.hash).cloned().or_else(|| sound.clip().map(Rc::new)) else { return };
        if self.clips.len() == MOST_KEPT {
            self.clips.clear();
        }
        self.clips.insert(sound.hash, Rc::clone(&clip));
        let has_just_begun = |voice: &Voice| Rc::ptr_eq(&voice.clip, &clip) && voice.time < SAME_MOMENT;
        if self.voices.len() < MOST_VOICES && !self.voices.iter().any(has_just_begun) {
            // Steps of the golden angle never fall into a pattern.
            let semitones = f64::from(clip.vary) * (f64::from(self.started) * 2.399_963).sin();
            self.started = self.started.wrapping_add(1);
            self.voices.push(Voice { clip, time: 0.0, speed: (semitones / 12.0).exp2(), gain });
        }
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    /// The next `count` samples, at `rate` a second.
    pub fn mix(&mut self, count: usize, rate: u32) -> Vec<f32> {
        let mut block = vec![0.0; count];
        self.voices.retain_mut(|voice| block.iter_mut().all(|sum| voice.next(rate).map(|it| *sum += it).is_some()));
        for sample in block.iter_mut().filter(|sample| sample.abs() > KNEE) {
            *sample = (KNEE + (1.0 - KNEE) * ((sample.abs() - KNEE) / (1.0 - KNEE)).tanh()).copysign(*sample);
        }
        block
    }
}

impl Voice {
    fn next(&mut self, rate: u32) -> Option<f32> {
        let place = self.time * f64::from(self.clip.rate);
        let [before, after] = *self.clip.samples.get(place as usize..)?.first_chunk()?;
        self.time += self.speed / f64::from(rate);
        Some((before + (after - before) * place.fract() as f32) * self.gain)
    }
}
