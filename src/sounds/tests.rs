use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::mixer::Mixer;
use super::synth::{STANDARD_LOUDNESS, loudness};
use super::*;
use crate::mods::tests::assert_reported;
use crate::mods::{self, FileCache, Selection};

const BEEP: &str = "(layers: [(wave: Sine, pitch: 500, hold: 0.2, decay: 0.1)])";

fn load(mods: &[(&str, &[(&str, &str)])]) -> (Sounds, Vec<Diagnostic>) {
    let (mods, mut diagnostics) = ModSet::from_memory(mods);
    (Sounds::load(&mods, &mut SoundCache::default(), &mut diagnostics), diagnostics)
}

fn recipe(text: &str) -> Sound {
    let (sounds, diagnostics) = load(&[("base", &[("sounds/a.ron", text)])]);
    assert_reported(&diagnostics, &[]);
    sounds.get("base:a").unwrap().clone()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn wav_file(channels: u16, sample_rate: u32, samples: impl IntoIterator<Item = i16>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let spec = WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
    samples.into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn decode(bytes: Vec<u8>) -> Result<Clip, Diagnostic> {
    wav::decode(&BinaryFile { mod_id: "base".into(), path: "sounds/a.wav".into(), hash: blake3::hash(&bytes), bytes })
}

#[test]
fn the_bundled_sounds_are_short_and_even_and_neither_clip_nor_click() {
    let mut diagnostics = Vec::new();
    let mods = mods::load(&Selection::new("core"), &mut FileCache::default(), &mut diagnostics).unwrap();
    let sounds = Sounds::load(&mods, &mut SoundCache::default(), &mut diagnostics);
    assert_reported(&diagnostics, &[]);
    assert!([PRESS, REFUSE, "core:hit"].iter().all(|id| sounds.get(id).is_some()));
    for id in sounds.ids() {
        let Clip { samples, rate, .. } = sounds.get(id).unwrap().clip().unwrap();
        let level = loudness(&samples.iter().map(|sample| f64::from(*sample)).collect::<Vec<_>>()) / STANDARD_LOUDNESS;
        assert!(samples.len() <= 2 * rate as usize, "{id} is long");
        assert!((0.35..1.3).contains(&level), "{id} has a loudness of {level}");
        assert!(peak(&samples) < 0.8, "{id} peaks at {}", peak(&samples));
        assert!(peak(&samples[..2]) < 0.01 && peak(&samples[samples.len() - 48..]) < 0.002, "{id} clicks");
    }
}

#[test]
fn every_tone_has_the_pitch_that_it_asks_for() {
    for wave in ["Sine", "Triangle", "Square", "Saw"] {
        let samples = recipe(&BEEP.replace("Sine", wave)).clip().unwrap().samples;
        let rises = samples[480..9600].windows(2).filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0).count();
        assert!(rises.abs_diff(95) <= 1, "{wave} rose {rises} times in 0.19 s");
    }
}

#[test]
fn the_most_extreme_recipes_stay_within_bounds() {
    let layer = "(wave: Noise, pitch: 20, slide_to: 12000, start: 3, attack: 1, hold: 2, decay: 3, low_pass: 12000, \
        high_pass: 20, vibrato: (rate: 200, depth: 24))";
    let clip = recipe(&format!("(volume: 2, echo: (delay: 0.25, volume: 0.9), layers: [{layer}])")).clip().unwrap();
    assert_eq!(clip.samples.len(), 10 * clip.rate as usize + 1);
    assert!(clip.samples.iter().all(|sample| sample.abs() <= 0.9));
    let mute = recipe(&BEEP.replace("hold", "volume: 0, hold")).clip().unwrap();
    assert!(mute.samples.iter().all(|sample| *sample == 0.0));
}

#[test]
fn a_bad_recipe_names_its_line_and_keeps_its_id() {
    let text = "(layers: [\n(wave: Sin, pitch: 500, decay: 0.1),\n(wave: Saw, pitch: 500, decay: 99),\n])";
    let (sounds, diagnostics) = load(&[("base", &[("sounds/a.ron", text)])]);
    assert_reported(&diagnostics, &[&["base/sounds/a.ron:2", "Sine"], &["base/sounds/a.ron:3", "decay"]]);
    assert!(sounds.get("base:a").unwrap().clip().is_none());
}

#[test]
fn a_mod_replaces_a_sound_only_by_saying_so() {
    let base: &[(&str, &str)] = &[("sounds/a.ron", BEEP), ("sounds/b.ron", BEEP)];
    let manifest = r#"(id: "loud", version: "0.1.0", depends: { "base": "*" },
        replace_sounds: { "base:a": "b", "base:bb": "b" })"#;
    let buzz = BEEP.replace("Sine", "Saw");
    let (sounds, diagnostics) = load(&[("base", base), ("loud", &[("mod.ron", manifest), ("sounds/b.ron", &buzz)])]);
    assert_reported(&diagnostics, &[&["loud/mod.ron:2", "there is no sound `base:bb`"]]);
    let is_replaced = |id| sounds.get(id).unwrap().hash == sounds.get("loud:b").unwrap().hash;
    assert_eq!(["base:a", "base:b"].map(is_replaced), [true, false]);
}

#[test]
fn a_stereo_wav_becomes_mono_with_faded_ends() {
    let clip = decode(wav_file(2, 8000, [16384, 0].repeat(800))).unwrap();
    assert_eq!((clip.rate, clip.samples.len()), (8000, 800));
    assert_eq!([0, 400, 799].map(|index| clip.samples[index]), [0.0, 0.25, 0.0]);
}

#[test]
fn a_bad_wav_is_refused_with_its_cause() {
    for (bytes, cause) in [
        (b"OggS and so on".to_vec(), "not a readable WAV"),
        (wav_file(1, 8000, [1; 100])[..100].to_vec(), "cut off"),
        (wav_file(1, 8000, vec![0; 88_000]), "lasts 11.0 seconds"),
        (wav_file(1, 1, [0]), "at 1 Hz"),
        (wav_file(6, 8000, [0; 6]), "6 channels"),
        (vec![0; 17 << 20], "16 MiB"),
    ] {
        assert_reported(&Vec::from_iter(decode(bytes).err()), &[&["base/sounds/a.wav", cause]]);
    }
}

#[test]
fn no_damage_to_a_wav_header_panics() {
    let whole = wav_file(2, 8000, [100; 64]);
    for (place, value) in (0..48).flat_map(|place| [0, 1, 3, 32, 64, 128, 255].map(|value| (place, value))) {
        let mut bytes = whole.clone();
        bytes[place] = value;
        assert!(decode(bytes).ok().is_none_or(|clip| peak(&clip.samples) <= 1.0));
    }
}

#[test]
fn the_mixer_neither_doubles_a_sound_nor_clips() {
    let (beep, mut mixer) = (recipe(BEEP), Mixer::default());
    (0..10).for_each(|_| mixer.start(&beep, 1.0));
    assert!((peak(&mixer.mix(44_100, 44_100)) - peak(&beep.clip().unwrap().samples)).abs() < 0.01);
    assert!(mixer.is_silent());
    (1..30).for_each(|number| mixer.start(&recipe(&format!("{BEEP} // {number}")), 1.0));
    assert!((0.9..=1.0).contains(&peak(&mixer.mix(4800, 48_000))));
}
