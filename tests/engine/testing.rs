//! `riftloom test`, as the author of a mod meets it.

use serde_json::Value;

use crate::support::{Workshop, assert_diagnostic, assert_has};

fn names(report: &Value) -> Vec<&str> {
    report["tests"].as_array().unwrap().iter().map(|test| test["name"].as_str().unwrap()).collect()
}

#[test]
fn a_filter_matches_the_file_or_the_name() {
    let workshop = Workshop::new();
    let cases =
        |names: [&str; 2]| names.map(|name| format!("require('riftloom.test').case('{name}', print)\n")).concat();
    let files = [("tests/ice.lua", &*cases(["melts", "cracks"])), ("tests/deep/wood.lua", &cases(["burns", "creaks"]))];
    workshop.add_mod("mine", &["core"], &files);
    let run = |filter: &str| workshop.run(&format!("test mine --format json --filter {filter}"));
    assert_eq!(names(&run("ice.lua").ok().json()), ["melts", "cracks"]);
    assert_eq!(names(&run("deep/").ok().json()), ["burns", "creaks"]);
    assert_eq!(names(&run("ks").ok().json()), ["creaks", "cracks"]);
    let nothing = run("thaws");
    assert_eq!(nothing.status, 2);
    assert_has(nothing.stderr, &["no test's file or name contains `thaws`"]);
}

#[test]
fn with_no_target_each_bundled_mod_is_tested_once_and_not_under_one_that_changes_it() {
    let report = Workshop::new().run("test --format json --filter /maps.lua").ok().json();
    let files = report["tests"].as_array().unwrap().iter().map(|test| test["file"].as_str().unwrap());
    let mut files: Vec<&str> = files.collect();
    files.dedup();
    for file in ["funcy/tests/maps.lua", "core/tests/maps.lua"] {
        assert_eq!(files.iter().filter(|other| **other == file).count(), 1, "{files:?}");
    }
    assert_eq!(Workshop::new().run("test crossroads --filter /maps.lua").status, 2);
}

#[test]
fn a_failure_in_any_games_helper_points_at_the_line_of_the_test() {
    for (game, fighter) in [("emblem", "emblem:lord_a"), ("tinker", "tinker:knight"), ("funcy", "funcy:novice")] {
        let enemy = if game == "funcy" { "funcy:rat" } else { fighter };
        let cases = format!(
            "local t, testing = require('riftloom.test'), require('{game}.lib.testing')
            local function field(enemy) return testing.field({{ rows = {{ '1#.2' }}, party = {{ '{fighter}' }}, enemies = {{ enemy }} }}) end
            t.case('a refused move', function() field('{enemy}'):move(1, 2) end)
            t.case('a misspelt id', function() field('{enemy}x') end)
            t.case('an event that never came', function() t.emitted(field('{enemy}'):end_turn(), {{ type = 'a:b' }}) end)
            t.case('another figure', function() t.emitted({{ {{ type = 'a:b', hp = 1 }} }}, {{ type = 'a:b', hp = 2 }}) end)
            t.case('a match', function() t.emitted({{ {{ type = 'a:b' }}, {{ type = 'a:b', hp = 2, x = 1 }} }}, {{ type = 'a:b', hp = 2 }}) end)"
        );
        let workshop = Workshop::new();
        workshop.add_mod("mine", &[game], &[("tests/a.lua", &cases), ("tests/b.lua", "\nerror('at the top')")]);
        let output = workshop.run("test mine --format json");
        let report = output.json();
        assert_eq!((output.status, &report["passed"]), (1, &1.into()), "{report:#}");
        let expected = [
            ("b.lua:2", "at the top"),
            ("a.lua:3", "`move` was refused"),
            ("a.lua:2", &format!("did you mean `{enemy}`")),
            ("a.lua:5", "the events were"),
            ("a.lua:6", "expected 2 at .hp, but found 1"),
        ];
        for (index, (place, message)) in expected.into_iter().enumerate() {
            assert_diagnostic(&report["tests"][index]["failure"], &format!("mine/tests/{place}"), &[message]);
        }
    }
}
