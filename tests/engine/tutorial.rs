//! `riftloom new`, and the pages of the manual that are followed step by step.

use std::fs;

use crate::support::{Workshop, assert_has, checkout};

/// Runs each line of a page's `sh` blocks, and saves every other block under the path that ends the line before it.
fn follow(page: &str) -> Workshop {
    let workshop = Workshop::new();
    let text = fs::read_to_string(checkout().join("docs").join(page)).unwrap().replace("\r\n", "\n");
    let pieces: Vec<&str> = text.split("```").collect();
    for [prose, block] in pieces.as_chunks().0 {
        let (language, body) = block.split_once('\n').unwrap();
        if language == "sh" {
            body.lines().for_each(|line| obey(&workshop, line));
        } else {
            let path = prose.trim_end().strip_suffix("`:").and_then(|start| start.rsplit('`').next());
            workshop.write(path.unwrap_or_else(|| panic!("no path before:\n{body}")), body);
        }
    }
    workshop
}

/// Runs a command line, which must succeed and find no fault.
fn obey(workshop: &Workshop, line: &str) {
    println!("{line}");
    let arguments = line.strip_prefix("riftloom ").unwrap();
    let report = || workshop.run(&format!("{arguments} --format json")).ok().json();
    match arguments.split(' ').next().unwrap() {
        "check" => assert_eq!(report()["diagnostics"], serde_json::json!([])),
        "test" => assert!(report()["passed"].as_u64().unwrap() > 0),
        "sim" => assert_eq!(report()["stalls"], 0),
        "play" => assert_ne!(workshop.run(&format!("{arguments} --text")).ok().stdout, ""),
        _ => drop(workshop.run(arguments).ok()),
    }
}

#[test]
fn the_tutorial_ends_with_an_installed_act() {
    let workshop = follow("tutorial.md");
    fs::remove_dir_all(workshop.path("frostmarch")).unwrap();
    let act = workshop.run("show frostmarch emblem:act frostmarch:frozen_pass --format json").ok().json();
    assert_eq!(act["title"], "The Frozen Pass");
}

#[test]
fn the_recipes_load_and_do_what_they_say() {
    assert!(follow("recipes.md").path("tweaks/mod.ron").is_file());
}

/// Puts all of a game's templates in one mod, which must pass `check` and the tests that came with them.
fn try_templates(game: &str) {
    let workshop = Workshop::new();
    obey(&workshop, &format!("riftloom new mod trial-mod --for {game}"));
    let templates = fs::read_dir(checkout().join("data/templates").join(game)).unwrap();
    let parts = templates.map(|entry| entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned());
    for part in parts.filter(|part| part != "mod") {
        obey(&workshop, &format!("riftloom new {part} my_{part} --in trial-mod"));
        assert!(workshop.path(&format!("trial-mod/tests/my_{part}.lua")).is_file());
    }
    assert!(workshop.path("trial-mod/.luarc.json").is_file());
    obey(&workshop, "riftloom check trial-mod");
    obey(&workshop, "riftloom test trial-mod");
}

#[test]
fn emblems_templates_work() {
    try_templates("emblem");
}

#[test]
fn tinkers_templates_work() {
    try_templates("tinker");
}

#[test]
fn funcys_templates_work() {
    try_templates("funcy");
}

#[test]
fn new_refuses_what_does_not_fit_and_overwrites_nothing() {
    let workshop = Workshop::new();
    workshop.add_mod("deep", &["funcy"], &[("tests/ogre.lua", "-- mine")]);
    workshop.add_mod("bare", &[], &[]);
    for (arguments, message) in [
        ("mod deep", "mod.ron exists"),
        ("mod 9lives", "not a valid id"),
        ("mod emblem", "already has a mod"),
        ("mod other --for emblme", "no pack"),
        ("boss ogre --in deep", "ogre.lua exists"),
        ("boss ../ogre --in deep", "not a valid id"),
        ("boss ogre --in nowhere", "no mod in"),
        ("boss ogre --in bare", "no game"),
        ("act cellar --in deep", "can write: boss, behaviour"),
    ] {
        let output = workshop.run(&format!("new {arguments}"));
        assert_eq!(output.status, 2, "{arguments}");
        assert_has(output.stderr, &[message]);
    }
    assert_eq!(workshop.read("deep/tests/ogre.lua"), "-- mine");
    assert!(!workshop.path("deep/scripts").exists() && !workshop.path("other").exists());
}
