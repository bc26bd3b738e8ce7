//! What a release stored or was given, which every later version must open. Add files; never regenerate them.

use std::fs;

use serde_json::json;

use crate::support::{Workshop, assert_has, checkout};
use crate::terminal::press;

/// A workshop with a copy of one folder of fixtures at `to`, and the names in it.
fn with_fixtures(folder: &str, to: &str) -> (Workshop, Vec<String>) {
    let workshop = Workshop::new();
    workshop.copy(&checkout().join("tests/fixtures").join(folder), to);
    let entries = fs::read_dir(workshop.path(to)).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    (workshop, names)
}

#[test]
fn every_stored_save_opens_in_its_scene_and_plays_on() {
    let (workshop, names) = with_fixtures("saves", "saves");
    assert!(names.len() >= 7);
    for name in names {
        let pack = name.split('-').next().unwrap();
        let mut driver = workshop.drive(&format!("{pack} --load saves/{name}"));
        let scene = driver.eval("(game:scene())");
        assert_has(workshop.read(&format!("saves/{name}")), &[&format!("\"id\": {scene}")]);
        let opened = driver.hash();
        for _ in 0..10 {
            assert!(!driver.view().is_empty());
            let command = driver.ask(json!({ "op": "legal" }))["commands"][0].clone();
            if !command.is_null() {
                driver.ask(json!({ "op": "do", "command": command }));
            }
        }
        assert_ne!(driver.hash(), opened, "{name}");
    }
}

#[test]
fn the_stored_profiles_open_whole() {
    let (workshop, _) = with_fixtures("profiles", "home/profiles");
    for (game, shown) in [("emblem", "Valor  221"), ("tinker", "Floor 2 on Hard  550")] {
        let path = format!("home/profiles/{game}.{game}/profile.ron");
        let stored = workshop.read(&path);
        assert_has(workshop.run(&format!("play {game} --text")).ok().stdout, &[shown]);
        assert_eq!(workshop.read(&path), stored);
    }
}

#[test]
fn the_stored_settings_open_and_outlive_a_change() {
    let (workshop, _) = with_fixtures("settings", "home/settings");
    assert_has(press(&workshop, "", &["Settings"]), &["30/100", "Fast (selected)", "Dismissed so far: 1"]);
    press(&workshop, "", &["Settings", "Slow"]);
    let kept = ["\"slow\"", "\"riftloom:reduced_motion\": true", "frostmarch:snow", "ctrl+e", "emblem:rewind"];
    assert_has(workshop.read("home/settings/settings.ron"), &kept);
}

/// These lean on today's bundled mods.
#[test]
fn mods_written_for_a_release_pass_their_checks_and_tests() {
    let (workshop, names) = with_fixtures("mods", "mods");
    assert!(names.len() >= 3);
    for name in names {
        assert!(workshop.check(&format!("mods/{name}")).iter().all(|found| found["severity"] != "error"), "{name}");
        assert!(workshop.run(&format!("test mods/{name} --format json")).ok().json()["passed"].as_u64() > Some(0));
    }
}

/// It brings all three games as they were, so it leans on today's engine alone.
#[test]
fn an_exported_pack_installs_and_plays_as_it_did() {
    let (workshop, _) = with_fixtures("packs", "packs");
    workshop.run("install packs/crossroads-0.1.0.zip").ok();
    let results = workshop.run("sim crossroads_for_emblem --bot skilled --runs 2 --jobs 1 --format json").ok().json();
    assert_eq!(results["hash"], "d9f813410faa1ea13335a1561421678b");
}
