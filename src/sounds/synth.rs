//! Turns a recipe into samples, the same ones every time.

use std::f64::consts::{PI, SQRT_2, TAU};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::Clip;
use super::recipe::{Layer, Recipe, Wave};

const RATE: f64 = 48_000.0;
const HIGHEST_PITCH: f64 = 16_000.0;
const ECHOES: usize = 4;
/// What [`loudness`] gives for a recipe whose `volume` is 1.
pub const STANDARD_LOUDNESS: f64 = 0.1;
const HIGHEST_PEAK: f64 = 0.9;

pub fn render(recipe: &Recipe) -> Clip {
    let mut mix = Vec::new();
    for (index, layer) in recipe.layers.iter().enumerate() {
        add(&mut mix, &voice(layer, index as u64), layer.start, layer.volume);
    }
    if let Some(echo) = &recipe.echo {
        let dry = mix.clone();
        for repeat in 1..=ECHOES {
            add(&mut mix, &dry, echo.delay * repeat as f64, echo.volume.powi(repeat as i32));
        }
    }
    let peak = mix.iter().fold(f64::EPSILON, |peak, sample| sample.abs().max(peak));
    let gain = (recipe.volume * STANDARD_LOUDNESS / loudness(&mix).max(f64::EPSILON)).min(HIGHEST_PEAK / peak);
    let samples = mix.iter().map(|sample| (sample * gain) as f32).collect();
    Clip { samples, rate: RATE as u32, vary: recipe.vary as f32 }
}

/// The root mean square of the loudest tenth of a second, without the deep bass that ears and small speakers miss.
pub fn loudness(samples: &[f64]) -> f64 {
    const WINDOW: usize = RATE as usize / 10;
    let mut filter = Filter::default();
    let powers: Vec<f64> = samples.iter().map(|sample| filter.split(*sample, 100.0).high.powi(2)).collect();
    let (mut sum, mut most) = (0.0, 0.0_f64);
    for (index, power) in powers.iter().enumerate() {
        sum += power - index.checked_sub(WINDOW).map_or(0.0, |oldest| powers[oldest]);
        most = most.max(sum);
    }
    (most / WINDOW as f64).sqrt()
}

fn add(mix: &mut Vec<f64>, samples: &[f64], start: f64, volume: f64) {
    let start = (start * RATE) as usize;
    mix.resize(mix.len().max(start + samples.len()), 0.0);
    mix[start..].iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample * volume);
}

fn voice(layer: &Layer, seed: u64) -> Vec<f64> {
    let length = layer.attack + layer.hold + layer.decay;
    let slide = layer.slide_to.map_or(1.0, |end| end / layer.pitch);
    let (mut dice, mut phase) = (ChaCha8Rng::seed_from_u64(seed), 0.0_f64);
    let [mut band, mut low, mut high] = <[Filter; 3]>::default();
    let sample = |index: usize| {
        let time = index as f64 / RATE;
        let wobble = layer.vibrato.as_ref().map_or(0.0, |vibrato| vibrato.depth * (TAU * vibrato.rate * time).sin());
        let pitch = (layer.pitch * slide.powf(time / length) * (wobble / 12.0).exp2()).min(HIGHEST_PITCH);
        let step = pitch / RATE;
        let mut sample = match layer.wave {
            Wave::Sine => (TAU * phase).sin(),
            Wave::Triangle => 4.0 * ((phase + 0.75).fract() - 0.5).abs() - 1.0,
            Wave::Square => saw((phase + 0.5).fract(), step) - saw(phase, step),
            Wave::Saw => saw(phase, step),
            // A low band holds less of the noise, which the gain makes up for.
            Wave::Noise => band.split(dice.next_u32() as i32 as f64 / i32::MAX as f64, pitch).band * 0.7 / step.sqrt(),
        };
        phase = (phase + step).fract();
        sample = layer.low_pass.map_or(sample, |cutoff| low.split(sample, cutoff).low);
        sample = layer.high_pass.map_or(sample, |cutoff| high.split(sample, cutoff).high);
        sample * envelope(layer, time)
    };
    (0..=(length * RATE) as usize).map(sample).collect()
}

/// Starts and ends at nothing, so that no recipe clicks.
fn envelope(layer: &Layer, time: f64) -> f64 {
    let left = 1.0 - (time - layer.attack - layer.hold) / layer.decay;
    (time / layer.attack).min(1.0) * left.clamp(0.0, 1.0).powi(3)
}

/// With its jump rounded off (PolyBLEP), since a bare one aliases.
fn saw(phase: f64, step: f64) -> f64 {
    let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}

/// A state-variable filter, which stays stable while its cutoff slides.
#[derive(Default)]
struct Filter([f64; 2]);

struct Bands {
    low: f64,
    band: f64,
    high: f64,
}

impl Filter {
    fn split(&mut self, sample: f64, cutoff: f64) -> Bands {
        let (gain, [first, second]) = ((PI * cutoff / RATE).tan(), self.0);
        let band = (first + gain * (sample - second)) / (1.0 + gain * (gain + SQRT_2));
        let low = second + gain * band;
        self.0 = [2.0 * band - first, 2.0 * low - second];
        Bands { low, band, high: sample - SQRT_2 * band - low }
    }
}
