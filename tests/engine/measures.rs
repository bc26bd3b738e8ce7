//! What scripts count, and how `sim` adds it up and shows it.

use serde_json::json;

use crate::support::{Workshop, assert_diagnostic, assert_has};

/// A toy that runs the body once and wins, with these measures declared.
fn counting(body: &str, declared: &str) -> Workshop {
    let workshop =
        Workshop::toy(&format!("scene.commands.add.apply = function(game) {body} game:finish('victory') end"));
    workshop.write("toy/data/measures.ron", format!(r#"(kind: "riftloom:measure", define: {{ {declared} }})"#));
    workshop
}

#[test]
fn a_mods_own_measure_is_charted_with_names_in_the_order_of_play_also_after_a_merge() {
    let workshop = Workshop::toy(
        "scene.commands.add.apply = function(game)
           local first = game.setup.seed == 1 and 'toy:zenith' or 'toy:yonder'
           for _, act in ipairs({ first, 'toy:abyss' }) do
             game:count('toy:frost/' .. act .. ' thaw', 2, { heading = act, name = 'toy:day', values = { day = 9 }, order = 2 })
             game:count('toy:frost/' .. act .. ' winter', 4, { heading = act, name = 'toy:day', values = { day = 1 }, order = 1 })
           end
           game:count('item/toy:relic')
           game:finish('victory')
         end",
    );
    let locale = r#"{"name": "Toy", "day": "Day {day}", "zenith": "Zenith", "yonder": "Yonder", "abyss": "Abyss"}"#;
    let measures = r#"(kind: "riftloom:measure", define: {
        "frost": (name: "Frost <b>", description: "\"Cold\" & <i>", live: true), "relic": (name: "The \"Relic\""),
    })"#;
    workshop.write("toy/locale/en.ron", locale);
    workshop.write("toy/data/measures.ron", measures);
    let printed = workshop.run("sim toy --runs 2 --report whole.html").ok().stdout;
    assert_has(printed, &["Frost <b> · Zenith · Day 1: 2.0 a run", "Frost <b> · Abyss · Day 9: 2.0 a run"]);

    let page = workshop.read("whole.html");
    assert_has(&page, &["Frost &lt;b&gt;", "&quot;Cold&quot; &amp; &lt;i&gt;", "toy:relic\">The &quot;Relic&quot;"]);
    let places = ["toy:zenith winter\">Day 1", "toy:zenith thaw", ">Abyss", "toy:abyss winter", "toy:abyss thaw"];
    assert!(places.map(|part| page.find(part).expect(part)).is_sorted(), "{page}");

    workshop.run("sim toy --runs 1 --out a.json").ok();
    workshop.run("sim toy --runs 1 --seed 2 --out b.json").ok();
    std::fs::remove_dir_all(workshop.path("toy")).unwrap();
    workshop.run("merge b.json a.json --report merged.html").ok();
    assert_eq!(workshop.read("merged.html"), page);
}

#[test]
fn a_bad_count_is_an_error_at_its_line() {
    for (arguments, problem) in [
        ("'a/b', 1, { ordre = 1 }", "did you mean `order`?"),
        ("'a/b', 1, { values = { day = 0 / 0 } }", "`values.day` is NaN"),
        ("'ratio', 0 / 0", "cannot add nan to `ratio`"),
        ("'ratio', -1 / 0", "cannot add -inf to `ratio`"),
        ("'ratio', 2 ^ 53", "below 2^53"),
        ("'ratio', 'many'", "cannot add many to `ratio`"),
        ("('Är'):sub(1, 1)", "in UTF-8"),
    ] {
        let workshop = Workshop::toy_command(&format!("game:count({arguments})"));
        assert_diagnostic(&workshop.drive("toy").failure("go"), "toy/lib/rules.lua:3", &[problem]);
    }
}

#[test]
fn a_run_with_an_error_has_no_part_in_shares_or_means() {
    let workshop = counting("game:count('turns', 6) game:count('ended/hall') assert(game.setup.seed > 1)", "");
    assert_has(workshop.run("sim toy --runs 4 --report page.html").stdout, &["win rate 75.0%", "Turns: 6.0 a run"]);
    assert_has(workshop.read("page.html"), &["3 of 3 runs", "left out of all that follows"]);
}

#[test]
fn both_spellings_of_a_name_are_one_measure() {
    let body = "game:count('hits/a') game:count('toy:hits/a', 2) game:count('core:turns', 4) game:count('turns')";
    let summary = counting(body, r#""hits": (name: "Hits")"#).run("sim toy --runs 2 --format json").ok().json();
    assert_eq!(summary["stats"], json!({ "toy:hits/a": 6, "turns": 10 }));
}

#[test]
fn a_measure_with_no_rows_keeps_its_chart_and_its_description() {
    let declared = r#""rage": (name: "Enraged", chart: "share"), "pace": (name: "Pace", description: "In leagues.")"#;
    let workshop = counting("game:count('pace') if game.setup.seed == 3 then game:count('rage') end", declared);
    workshop.run("sim toy --runs 4 --report page.html").ok();
    assert_has(workshop.read("page.html"), &["<h2>Enraged", "1 of 4 runs, such as seed 3", "Pace: In leagues."]);
}

#[test]
fn amounts_may_be_small_vast_or_below_zero() {
    let body =
        "game:count('drip', 0.004) game:count('vast', 1e15) game:count('net/up', 50) game:count('net/down', -200)
                game:count('hoard/gold', 12345670)";
    let workshop = counting(body, r#""drip": (name: "Drip", live: true)"#);
    assert_has(workshop.run("sim toy --runs 8 --out a.json --report page.html").ok().stdout, &["Drip: 0.0040 a run"]);
    let parts = ["0.004 (seed 1)", "s0 style=\"width:25.0%", "negative\" style=\"width:100.0%", "<em>12.3M</em>"];
    assert_has(workshop.read("page.html"), &parts);
    assert_eq!(workshop.run("merge a.json --format json").ok().json()["stats"]["vast"], 8_000_000_000_000_000_u64);
}

#[test]
fn emblem_counts_a_class_that_was_promoted_out_of() {
    let summary = Workshop::new().run("sim emblem --bot skilled --runs 1 --seed 2 --format json").ok().json();
    let battles = |name: &str| summary["stats"][name].as_u64().expect(name);
    assert_eq!(battles("unit/emblem:exile") + battles("unit/emblem:sovereign"), battles("emblem:battles"));
}
