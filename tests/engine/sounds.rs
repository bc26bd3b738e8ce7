//! Sounds in mods, and on their way to a device.

use std::fs;
use std::time::{Duration, Instant};

use crate::real_window::{HEARD, Window};
use crate::support::{PATIENCE, Workshop, assert_diagnostic, assert_has};
use crate::terminal::last_screen;

const RING: &str = "scene.commands.ring = { apply = function(game) game:emit({ type = 'toy:rang' }) end }
rl.present('toy:rang', function() return { { type = 'sound', sound = 'toy:bells' } } end)
scene.view = function() return { type = 'button', text = 'Ring', keys = { 'r' }, command = { type = 'ring' } } end";

/// A second of a steady level, at 8 kHz.
fn toy_with_a_bell(rules: &str) -> Workshop {
    let workshop = Workshop::toy(rules);
    let format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: format };
    fs::create_dir(workshop.path("toy/sounds")).unwrap();
    let mut file = hound::WavWriter::create(workshop.path("toy/sounds/bell.wav"), spec).unwrap();
    (0..8000).for_each(|_| file.write_sample(16_000_i16).unwrap());
    workshop
}

#[test]
fn a_missing_sound_is_reported_to_a_modder_and_not_to_a_player() {
    let workshop = toy_with_a_bell(RING);
    assert_diagnostic(&workshop.check("toy")[0], "toy/lib/rules.lua:3", &["no sound `toy:bells`", "toy:bell"]);
    assert_has(last_screen(&workshop, "play toy --text --dev", "r\n"), &["no sound `toy:bells`"]);
    assert!(!last_screen(&workshop, "play toy --text --seed 1", "r\n").contains("no sound"));
}

#[test]
fn records_name_sounds_and_a_pack_carries_them() {
    let workshop = toy_with_a_bell("");
    let schema = r#"{ "type": "object", "properties": { "sound": { "type": "string", "x-sound": true } } }"#;
    workshop.write("toy/schemas/tower.schema.json", schema);
    workshop.write("toy/data/towers.ron", r#"(kind: "tower", define: { "keep": (sound: "belle") })"#);
    assert_diagnostic(&workshop.check("toy")[0], "toy/data/towers.ron:1", &["no sound `toy:belle`"]);
    workshop.edit("toy/data/towers.ron", "belle", "bell");
    workshop.run("pack toy --out toy.zip").ok();
    fs::remove_dir_all(workshop.path("toy")).unwrap();
    workshop.run("install toy.zip").ok();
    workshop.run("check toy").ok();
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs an X display"]
fn a_cue_reaches_the_device_at_the_chosen_volume() {
    let workshop = toy_with_a_bell(&RING.replace("toy:bells'", "toy:bell'"));
    workshop.write("home/settings/settings.ron", r#"(format: 1, language: "en", settings: { "riftloom:volume": 50 })"#);
    let mut window = Window::open_with(&workshop, "play toy --seed 1");
    window.screen();
    assert!(!workshop.path(HEARD).exists(), "the device was opened before any sound");
    window.key("r");
    let (level, started) = (16_000 / 4, Instant::now());
    loop {
        let bytes = fs::read(workshop.path(HEARD)).unwrap_or_default();
        let samples = bytes.as_chunks::<2>().0.iter().map(|pair| i16::from_le_bytes(*pair));
        // Two channels at 48 kHz, for all of the second but its faded ends.
        if samples.filter(|sample| sample.abs_diff(level) <= 1).count() > 95_000 {
            break;
        }
        assert!(started.elapsed() < PATIENCE, "the bell was not among the {} bytes played", bytes.len());
        std::thread::sleep(Duration::from_millis(50));
    }
}
