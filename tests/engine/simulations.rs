//! `sim`'s reports, comparisons, merges and watching.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::support::{Workshop, assert_has};

/// Each run rolls once, and wins on a roll under `odds`.
fn gamble(odds: u32) -> String {
    format!(
        "scene.commands.add.apply = function(game)
           local roll = game:dice('toy:die'):roll(0, 99)
           game:count('roll', roll / 10)
           game:count('item/<script>alert(1)</script>')
           game:count('ended/' .. (roll < 50 and 'floor 2' or 'floor 10'))
           game:finish(roll < {odds} and 'victory' or 'defeat')
         end"
    )
}

#[test]
fn ranges_of_seeds_merge_into_what_one_simulation_gives() {
    let workshop = Workshop::toy(&gamble(50));
    let summary = |arguments: &str| {
        let mut summary = workshop.run(&format!("{arguments} --format json")).ok().json();
        summary["cpu_seconds"].take();
        summary
    };
    summary("sim toy --runs 25 --out a.json");
    summary("sim toy --runs 15 --seed 26 --out b.json --jobs 1");
    assert_eq!(summary("merge b.json a.json"), summary("sim toy --runs 40"));

    assert_has(workshop.run("merge a.json a.json").stderr, &["seed 1 is in an earlier file"]);
    workshop.set_toy_rules(&gamble(60));
    summary("sim toy --runs 5 --seed 100 --out c.json");
    assert_has(workshop.run("merge a.json c.json").stderr, &["played with another `toy`"]);
    assert_has(workshop.run("merge toy/mod.ron").stderr, &["not a file from `sim --out`"]);
}

#[test]
fn a_report_compares_two_versions_on_the_same_seeds_and_keeps_mods_text_as_text() {
    let workshop = Workshop::toy(&gamble(0));
    workshop.copy(&workshop.path("toy"), "old");
    workshop.set_toy_rules(&gamble(100));
    let summary = workshop.run("sim toy --against old --runs 20 --report report.html --format json").ok().json();
    assert_eq!((&summary["wins"], &summary["against"]["wins"]), (&json!(20), &json!(0)));
    assert_eq!(summary["stats"], summary["against"]["stats"]);

    let page = workshop.read("report.html");
    assert_has(
        &page,
        &["toy against old", "100.0% (84–100%)", "0.0% (0–16%)", "Where runs end", "&lt;script&gt;", "(seed "],
    );
    assert!(page.find("floor 2") < page.find("floor 10"));
    assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("src="));
}

#[test]
fn watching_plays_again_after_an_edit_and_compares() {
    let workshop = Workshop::toy(&gamble(100));
    let mut child = workshop.command("sim toy --runs 10 --watch").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.next();
    workshop.set_toy_rules(&gamble(0));
    let next: Vec<String> = lines.take(4).collect();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_has(first.unwrap(), &["10 wins"]);
    assert_has(
        next.join("\n"),
        &["edited toy/lib/rules.lua:7", "0 wins", "before: 10 runs: 10 wins", "10 no longer won"],
    );
}
