//! `sim`'s reports, comparisons, merges and watching.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Workshop, assert_has};

/// Each run rolls once, and wins on a roll under `odds`.
pub fn gamble(odds: u32) -> String {
    format!(
        "scene.commands.add.apply = function(game)
           local roll = game:dice('toy:die'):roll(0, 99)
           game:count('roll', roll / 10)
           game:count('item/<script>alert(1)</script>')
           local floor = roll < 50 and 2 or 10 game:count('ended/floor ' .. floor, 1, {{ order = floor }})
           game:finish(roll < {odds} and 'victory' or 'defeat')
         end"
    )
}

#[test]
fn a_value_that_is_not_plain_is_named_at_the_command_that_stored_it() {
    let workshop = Workshop::toy(
        "scene.commands.add.apply = function(game, data)
           data.count = data.count + 1
           if data.count == 2 then data.share = 0 / 0 end
           if data.count == 9 then game:count('share', data.share) end
         end",
    );
    assert_has(workshop.run("sim toy --runs 1").stderr, &["share` is NaN", "at command 2:"]);
}

#[test]
fn a_failure_stands_even_if_it_does_not_come_back_when_the_run_is_played_again() {
    let workshop = Workshop::toy(
        "local tries = 0
         scene.commands.add.apply = function(game)
           tries = tries + 1
           assert(tries > 1, 'only at first')
           game:finish('victory')
         end",
    );
    assert_has(workshop.run("sim toy --runs 1 --interpreted").stderr, &["only at first"]);
}

#[test]
fn a_simulation_in_haste_keeps_to_the_budget_of_steps() {
    for (turns, errors) in [("30e6", 0), ("60e6", 2), ("math.huge", 2)] {
        let spin =
            format!("scene.commands.add.apply = function(game) for _ = 1, {turns} do end game:finish('victory') end");
        let simulated = Workshop::toy(&spin).run("sim toy --runs 2 --jobs 1 --format json");
        assert_eq!((&simulated.json()["errors"], &simulated.json()["wins"]), (&json!(errors), &json!(2 - errors)));
        assert_eq!(simulated.stderr.contains("ran past its budget of steps"), errors > 0);
    }
}

#[test]
fn runs_played_side_by_side_end_as_each_would_alone() {
    let workshop = Workshop::toy(
        "rl.scenes:define({ id = 'toy:cave', view = scene.view, commands = {
           dig = { apply = function(game) game:count('dug') assert(game:dice('toy:roof'):roll(1, 150) > 1, 'cave-in') end },
           climb = { apply = function(game) game:pop({}) end },
         } })
         scene.commands.enter = { apply = function(game) game:push('toy:cave') end }
         scene.resume = function(game, data)
           if data.count > 8 then game:finish(game:dice('toy:die'):chance(50) and 'victory' or 'defeat') end
         end",
    );
    let [alone, one_job, three_jobs] = ["--interpreted", "--jobs 1", "--jobs 3"].map(|way| {
        let mut summary = workshop.run(&format!("sim toy --runs 300 --max-commands 40 --format json {way}")).json();
        summary["cpu_seconds"].take();
        summary
    });
    assert!(["wins", "losses", "errors", "stalls"].iter().all(|ending| alone[ending].as_u64() > Some(5)), "{alone}");
    assert_eq!((&one_job, &three_jobs), (&alone, &alone));
}

#[test]
fn a_bot_may_give_another_command_for_each_of_three_that_are_refused() {
    let fussy = |refusals: u32, instead: &str| {
        Workshop::toy(&format!(
            "scene.commands.guess = {{
               fields = {{ number = 'integer' }},
               check = function(_, _, command) return command.number < {refusals} and 'riftloom:refusal.over' or nil end,
               apply = function(game, _, command) game:count('number', command.number) game:finish('victory') end,
             }}
             rl.bots:define({{ id = 'toy:counter', campaign = 'toy:toy', {instead}
               choose = function() return {{ type = 'guess', number = 0 }} end }})"
        ))
    };
    let next = "instead = function(_, _, _, refused) return { type = 'guess', number = refused.number + 1 } end,";
    for way in ["--jobs 1", "--interpreted"] {
        let simulate = format!("sim toy --bot counter --runs 2 --format json {way}");
        for refusals in [1, 3] {
            let summary = fussy(refusals, next).run(&simulate).json();
            assert_eq!((&summary["wins"], &summary["stats"]["number"]), (&json!(2), &json!(2 * refusals)));
        }
        for workshop in [fussy(4, next), fussy(1, "")] {
            let simulated = workshop.run(&simulate);
            assert_eq!(simulated.json()["errors"], 2);
            assert_has(simulated.stderr, &["the bot's command was refused"]);
        }
    }
}

#[test]
fn emblems_bot_plays_on_when_a_mod_refuses_half_of_its_moves() {
    let workshop = Workshop::new();
    let rule = "require('emblem.lib.actions'):change('emblem:move', function(move)
          local check = move.check
          move.check = function(battle, unit, command)
            return unit.side == 'player' and command.to % 2 == 0 and 'emblem:out_of_reach' or check(battle, unit, command)
          end
        end)";
    workshop.add_mod("mud", &["emblem"], &[("scripts/mud.lua", rule)]);
    let simulate = |more: &str| {
        workshop.run(&format!("sim emblem --scenario ford --bot skilled --runs 4 --format json {more}")).ok().json()
    };
    let (muddy, interpreted) = (simulate("--mod mud"), simulate("--mod mud --interpreted"));
    assert_eq!((&muddy["errors"], &muddy["stalls"], &muddy["hash"]), (&json!(0), &json!(0), &interpreted["hash"]));
    assert_ne!(muddy["stats"], simulate("")["stats"]);
}

#[test]
fn garbage_does_not_take_a_simulation_with_a_large_heap_to_the_memory_limit() {
    let workshop = Workshop::toy(
        "local kept = {}
         scene.commands.add.apply = function(game, data)
           data.count = data.count + 1
           kept[data.count % 12 + 1] = table.create(500000, 0)
           if data.count == 300 then game:finish('victory') end
         end",
    );
    assert_eq!(workshop.run("sim toy --runs 1 --format json").json()["wins"], 1);
}

/// Luau 0.740 lost a value here whenever the collector was at work.
#[test]
fn native_code_keeps_what_a_script_puts_in_its_file_level_locals() {
    let workshop = Workshop::toy(
        "local width, height, columns, rows = 0, 0, {}, {}
         local function remember(size, lists)
           width, height, columns, rows = size.width, size.height, lists[1], lists[2]
           return columns, rows
         end
         scene.commands.add.apply = function(game)
           for turn = 1, 200000 do
             local across, down = remember({ width = turn, height = -turn }, { { turn }, { -turn } })
             assert(across == columns and down == rows and across[1] == width and down[1] == height)
           end
           game:finish('victory')
         end",
    );
    assert_eq!(workshop.run("sim toy --runs 4 --jobs 1 --format json").ok().json()["wins"], 4);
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
        &[
            "toy against old",
            "100.0%</em> <small>84–100%",
            "0.0%</em> <small>0–16%",
            "Where runs end",
            "&lt;script&gt;",
            "(seed ",
        ],
    );
    workshop.run("sim toy --against old --runs 12 --out a.json").ok();
    workshop.run("sim toy --against old --runs 8 --seed 13 --out b.json").ok();
    workshop.run("merge a.json b.json --report merged.html").ok();
    assert_eq!(workshop.read("merged.html"), page);
    workshop.run("sim toy --runs 1 --seed 30 --out alone.json").ok();
    assert_has(workshop.run("merge a.json alone.json").stderr, &["only some of the files"]);
    assert!(page.find("floor 2") < page.find("floor 10"));
    assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("src="));
}

/// The last state holds how far each stream of dice was used, so a difference anywhere in a run shows in its hash.
/// One job plays both runs, since a function becomes native only some time after it has first run.
fn native_code_and_the_interpreter_agree(pack: &str) {
    let summary = |flags: &str| {
        let arguments = format!("sim {pack} --bot skilled --runs 2 --jobs 1 --format json {flags}");
        let mut summary = Workshop::new().run(&arguments).ok().json();
        summary["cpu_seconds"].take();
        summary
    };
    let native = summary("");
    let acts_won = native["stats"].as_object().unwrap().keys().filter(|key| key.starts_with("gold/"));
    assert!(acts_won.count() >= 2, "these seeds no longer go deep: {native}");
    assert_eq!(summary("--interpreted"), native);
}

#[test]
fn native_code_and_the_interpreter_agree_over_whole_runs_of_emblem() {
    native_code_and_the_interpreter_agree("emblem");
}

#[test]
fn native_code_and_the_interpreter_agree_over_whole_runs_of_tinker() {
    native_code_and_the_interpreter_agree("tinker");
}

#[test]
fn native_code_and_the_interpreter_agree_over_whole_runs_of_funcy() {
    native_code_and_the_interpreter_agree("funcy");
}

#[test]
fn native_code_and_the_interpreter_agree_over_whole_runs_of_crossroads() {
    native_code_and_the_interpreter_agree("crossroads");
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

#[test]
fn watching_passes_over_a_save_that_changes_no_rule_and_shows_the_errors_of_one_that_does() {
    let workshop = Workshop::toy(&gamble(100));
    let mut child = workshop.command("sim toy --runs 10 --watch").stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.next();
    workshop.write("toy/mod.ron", workshop.read("toy/mod.ron") + "\n");
    let after_no_change = lines.next();
    workshop.set_toy_rules("scene.commands = { go = { apply = function() error('slipped') end } }");
    lines.find(|line| line.contains("10 errors"));
    child.kill().unwrap();
    let complaints = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(after_no_change.unwrap(), "no rule has changed");
    assert_has(
        complaints,
        &["slipped", "toy/lib/rules.lua:2", "`riftloom sim toy --bot ", "--seed 1 --runs 1` reproduces it"],
    );
}
