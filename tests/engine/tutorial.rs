//! `riftloom new`, and the pages of the manual that are followed step by step.

use std::collections::BTreeSet;
use std::fs;

use crate::manual::{Block, blocks};
use crate::support::{Workshop, assert_has, checkout};

/// Runs each line of a page's `sh` blocks, and saves every other block under the path that ends the line before it.
fn follow(page: &str) -> Workshop {
    let workshop = Workshop::new();
    for Block { language, text, path, place } in blocks(page) {
        if language == "sh" {
            text.lines().for_each(|line| obey(&workshop, line));
        } else {
            workshop.write(&path.unwrap_or_else(|| panic!("{place}: no path comes before this block")), text);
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
    let workshop = follow("docs/tutorial.md");
    let shadowed = workshop.run("check frostmarch --format json").ok().json();
    assert_has(
        shadowed["diagnostics"][0]["message"].as_str().unwrap(),
        &["`frostmarch` is the installed pack, not the folder here", "`./frostmarch`"],
    );
    assert_has(workshop.run("pack frostmarch --out again.zip").ok().stderr, &["is the installed pack, not the folder"]);
    assert_has(workshop.run("new boss yeti --in frostmarch").ok().stdout, &["riftloom play ./frostmarch --dev"]);
    fs::remove_dir_all(workshop.path("frostmarch")).unwrap();
    let act = workshop.run("show frostmarch emblem:act frostmarch:frozen_pass --format json").ok().json();
    assert_eq!(act["title"], "The Frozen Pass");
}

#[test]
fn the_recipes_load_and_do_what_they_say() {
    assert!(follow("docs/recipes.md").path("tweaks/mod.ron").is_file());
}

#[test]
fn the_tests_of_the_page_on_testing_pass() {
    assert!(follow("docs/testing.md").path("trials/mod.ron").is_file());
}

/// Runs `new`, whose scenario must open on a screen that shows `title`.
fn add(workshop: &Workshop, arguments: &str, title: &str) {
    let written = workshop.run(&format!("new {arguments} --format json")).ok().json();
    assert!(written["files"].as_array().unwrap().iter().any(|file| file.as_str().unwrap().contains("tests")));
    let scenario = written["scenario"].as_str().unwrap();
    assert_has(workshop.drive(&format!("trial-mod --scenario {scenario}")).view(), &[title]);
}

/// Puts two of each of a game's templates in one mod, which must pass `check` and the tests that came with them.
fn try_templates(game: &str) -> Workshop {
    let workshop = Workshop::new();
    add(&workshop, &format!("mod trial-mod --for {game}"), "Trial Mod");
    let templates = fs::read_dir(checkout().join("data/templates").join(game)).into_iter().flatten();
    let parts = templates.map(|entry| entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned());
    for part in parts.filter(|part| part != "mod") {
        add(&workshop, &format!("{part} red_{part} --in trial-mod"), "Red ");
        obey(&workshop, &format!("riftloom new {part} blue_{part} --in trial-mod"));
    }
    assert!(workshop.path("trial-mod/.luarc.json").is_file());
    obey(&workshop, "riftloom check trial-mod");
    obey(&workshop, "riftloom test trial-mod");
    workshop
}

/// What a Lua expression of `t` and `seed` gives, over some seeds.
fn over_seeds(workshop: &Workshop, expression: &str) -> BTreeSet<String> {
    let script = format!(
        "local t, found = require('riftloom.test'), {{}} for seed = 1, 16 do found[seed] = {expression} end return found"
    );
    workshop.write("seeds.lua", script);
    serde_json::from_value(workshop.run("eval trial-mod seeds.lua --long").ok().json()).unwrap()
}

#[test]
fn emblems_templates_work() {
    try_templates("emblem");
}

#[test]
fn tinkers_templates_work() {
    let boss = "(function(run, force) run:arrange(function(game)
        force = require('tinker.lib.run.fights').roll(game, 'boss', 3) end) return force.boss
        end)(t.start({ campaign = 'tinker:tinker', seed = seed }))";
    let met = over_seeds(&try_templates("tinker"), boss);
    assert_eq!(Vec::from_iter(met), ["tinker:vanguard", "trial_mod:blue_boss", "trial_mod:red_boss"]);
}

#[test]
fn funcys_templates_work() {
    let guardian = "(function(data) return require('funcy.lib.roster').find(data, data.bosses[1]).definition
        end)(t.start({ scene = 'funcy:delve', args = { plan = { depth = 3 } }, seed = seed }):data())";
    let met = over_seeds(&try_templates("funcy"), guardian);
    assert_eq!(Vec::from_iter(met), ["funcy:bone_warden", "trial_mod:blue_boss", "trial_mod:red_boss"]);
}

#[test]
fn a_mod_for_a_library_is_a_game_and_one_for_a_strangers_game_joins_it() {
    let workshop = try_templates("core");
    obey(&workshop, "riftloom sim trial-mod --runs 2 --verify");
    obey(&workshop, "riftloom install trial-mod");
    for line in ["new mod more --for trial_mod", "check more", "test more", "play more --scenario more:greeting"] {
        obey(&workshop, &format!("riftloom {line}"));
    }
}

#[test]
fn a_part_sets_up_the_editor_in_a_mod_that_was_made_by_hand() {
    let workshop = Workshop::new();
    workshop.add_mod("deep", &["funcy"], &[]);
    obey(&workshop, "riftloom new boss ogre --in deep");
    assert!(workshop.path("deep/.luarc.json").is_file());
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
