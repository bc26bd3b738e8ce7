//! `sim` and `merge` lose no results, and say how to play them again.

use serde_json::json;

use crate::simulations::gamble;
use crate::support::{Workshop, assert_has};

const TELLTALE: &str = "scene.commands.add.apply = function(game) print('playing') game:finish('victory') end";

#[test]
fn a_page_never_replaces_results() {
    let workshop = Workshop::toy(&gamble(50));
    workshop.run("sim toy --runs 2 --out a.json").ok();
    workshop.run("sim toy --runs 2 --seed 3 --out b.json").ok();
    let kept = workshop.read("a.json");
    for slip in ["merge --report a.json b.json", "sim toy --runs 1 --out same --report toy/../same"] {
        let refused = workshop.run(slip);
        assert_eq!(refused.status, 2);
        assert_has(refused.stderr, &["the page would replace the results"]);
    }
    assert_eq!(workshop.read("a.json"), kept);
}

#[test]
fn a_slip_is_found_before_any_run_is_played() {
    let workshop = Workshop::toy(TELLTALE);
    workshop.write("file", "");
    for (slip, problem) in [
        ("--out file/a.json", "file is not a folder"),
        ("--report toy", "it is not a regular file"),
        ("--against nowhere", "this is about `--against nowhere`"),
        ("--seed 9007199254740991", "pass the last seed"),
        ("--watch --format json", "only text"),
    ] {
        let refused = workshop.run(&format!("sim toy --runs 2 {slip}"));
        assert!(refused.status != 0 && !refused.stderr.contains("playing"), "{slip}");
        assert_has(refused.stderr, &[problem]);
    }
}

#[test]
fn the_other_side_is_spared_a_setting_that_it_lacks_and_each_side_has_its_own_command() {
    let workshop = Workshop::toy(&gamble(100));
    let setting = r#"(kind: "riftloom:setting", define: {
        "hard": (name: "Hard", affects_rules: true, schema: (type: "integer", default: 1, minimum: 1, maximum: 3)) })"#;
    workshop.add_mod("buff", &["toy"], &[("data/settings.ron", setting)]);
    std::fs::rename(workshop.path("buff"), workshop.path("my buff")).unwrap();
    let mut command = workshop.command("sim toy --setting hard=2 --against toy --runs 1 --verify --report page.html");
    let output = command.args(["--mod", "my buff"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let own = "sim toy --mod 'my buff' --bot random --max-commands 100000 --setting buff:hard=2 --verify<";
    assert_has(workshop.read("page.html"), &[own, "sim toy --bot random --max-commands 100000 --verify<"]);
}

#[test]
fn an_error_names_its_side() {
    let workshop = Workshop::toy("scene.commands.add.apply = function() error('slipped') end");
    workshop.copy(&workshop.path("toy"), "old");
    workshop.set_toy_rules(&gamble(100));
    assert_has(
        workshop.run("sim toy --against old --runs 1").stderr,
        &["`riftloom sim old --bot ", "--seed 1 --runs 1` reproduces it"],
    );
}

#[test]
fn two_sides_that_take_turns_give_what_each_would_alone() {
    let workshop = Workshop::toy(&gamble(50));
    let alone = workshop.run("sim toy --runs 600 --format json").ok().json();
    let both = workshop.run("sim toy --against toy --runs 600 --jobs 1 --format json").ok().json();
    assert_eq!([&both["hash"], &both["against"]["hash"]], [&alone["hash"]; 2]);
}

#[test]
fn a_merge_shows_gaps_in_its_seeds_and_refuses_counts_that_cannot_be() {
    let workshop = Workshop::toy(&gamble(50));
    workshop.run("sim toy --runs 3 --out a.json").ok();
    workshop.run("sim toy --runs 1 --seed 9 --out b.json").ok();
    workshop.run("merge a.json b.json --report page.html").ok();
    assert_has(workshop.read("page.html"), &["<td>1 to 3, 9<td>4"]);
    workshop.edit("b.json", "\"runs\":1", "\"runs\":7");
    assert_has(workshop.run("merge b.json").stderr, &["do not fit its runs"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_runs_so_far_on_both_sides() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let workshop = Workshop::toy(TELLTALE);
    let arguments = "sim toy --against toy --runs 100000000 --jobs 2 --out part.json";
    let mut child = workshop.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
    let mut complaints = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    complaints.find(|line| line == "playing");
    crate::support::signal(&child, "INT");
    let last_word = complaints.last().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));

    let part = workshop.run("merge part.json --format json").ok().json();
    let runs = part["runs"].as_u64().unwrap();
    assert_has(last_word, &[&format!("`--seed {} --runs {}` plays the rest", runs + 1, 100_000_000 - runs)]);
    let whole = workshop.run(&format!("sim toy --runs {runs} --format json")).ok().json();
    assert_eq!(json!([part["hash"], part["against"]["hash"]]), json!([whole["hash"], whole["hash"]]));
}
