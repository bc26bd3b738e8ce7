//! Files that a release stored, which every later version must open. Add to them; never regenerate them.

use std::fs;

use serde_json::json;

use crate::support::{Workshop, assert_has, checkout};

#[test]
fn every_stored_save_opens_mid_battle_and_plays_on() {
    let workshop = Workshop::new();
    workshop.copy(&checkout().join("tests/fixtures/saves"), "saves");
    let names: Vec<_> = fs::read_dir(workshop.path("saves")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert!(names.len() >= 3);
    for name in names.iter().map(|name| name.to_str().unwrap()) {
        let pack = name.split('-').next().unwrap();
        let mut driver = workshop.drive(&format!("{pack} --load saves/{name}"));
        assert_eq!(driver.eval("require('core.lib.battle').current(game) ~= nil"), true, "{name}");
        let opened = driver.hash();
        for _ in 0..10 {
            assert!(!driver.view().is_empty());
            let command = driver.ask(json!({ "op": "legal" }))["commands"][0].take();
            if !command.is_null() {
                driver.ask(json!({ "op": "do", "command": command }));
            }
        }
        assert_ne!(driver.hash(), opened, "{name}");
    }
}

#[test]
fn the_stored_profile_opens_whole() {
    let workshop = Workshop::new();
    workshop.copy(&checkout().join("tests/fixtures/profiles"), "home/profiles");
    let stored = workshop.read("home/profiles/emblem.emblem/profile.ron");
    assert_has(workshop.run("play emblem --text").ok().stdout, &["Valor  221"]);
    assert_eq!(workshop.read("home/profiles/emblem.emblem/profile.ron"), stored);
}
