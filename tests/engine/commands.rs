//! The command line: exit statuses, JSON keys and `drive`'s protocol.

use serde_json::json;

use crate::support::{Workshop, assert_diagnostic, assert_has};

#[test]
fn wrong_usage_exits_with_2_and_suggests_the_nearest() {
    let workshop = Workshop::duel();
    for (arguments, part) in [
        ("check emblme", "`emblem`"),
        ("show duel beasts", "did you mean `beast`?"),
        ("show duel beast duel:wardn", "did you mean `duel:warden`?"),
        ("sim duel --runs 1 --bot skilled", "there are: random"),
        ("sim duel --runs 0", "--runs"),
        ("sim duel --runs 1 --difficulty hard", "there is no difficulty `hard`"),
        ("sim duel --runs 1 --option a=b", "there is no option `a`"),
        ("drive duel --scenario nowhere", "there is no scenario `nowhere`"),
        ("drive duel --seed 9007199254740993", "--seed"),
        ("drive duel --seed 1 --load save.ron", "cannot be used with"),
        ("drive core", "has no campaign"),
        ("eval duel missing.lua", "there is no file missing.lua"),
        ("test duel --filter zzz", "`zzz`"),
    ] {
        let output = workshop.run(arguments);
        assert_eq!(output.status, 2, "{arguments}: {}", output.stderr);
        assert_has(output.stderr, &[part]);
    }
}

#[test]
fn a_broken_mod_gives_one_json_value_from_every_command() {
    let workshop = Workshop::duel();
    workshop.edit("duel/data/beasts.ron", "hp: 30", "hp: 30, hpp: 1");
    for arguments in ["check duel", "show duel beast", "test duel", "sim duel --runs 1"] {
        let output = workshop.run(&format!("{arguments} --format json"));
        assert_eq!((output.status, &output.json()["errors"], &output.json()["warnings"]), (1, &json!(1), &json!(0)));
        assert_diagnostic(&output.json()["diagnostics"][0], "duel/data/beasts.ron:4", &["`hpp`"]);
    }
}

#[test]
fn show_prints_resolved_records_and_why() {
    let workshop = Workshop::duel();
    workshop.add_mod(
        "addon",
        &["duel"],
        &[("data/a.ron", "(kind: \"duel:beast\",\npatch: { \"duel:rat\": { \"hp\": Add(2) } })")],
    );
    let slinger = workshop.run("show duel --mod addon duel:beast duel:slinger --format json").ok().json();
    assert_eq!((&slinger["name"], &slinger["hp"], &slinger["bite"]), (&json!("Slinger"), &json!(5), &json!(1)));
    assert_eq!(workshop.run("show duel --mod addon beast --format json").ok().json()["duel:slinger"], slinger);
    let why = workshop.run("show duel --mod addon beast rat --why").ok().stdout;
    assert_has(why, &["hp: 5", "defined at duel/data/beasts.ron:5", "patched with Add at addon/data/a.ron:2"]);
    let why = workshop.run("show duel --mod addon beast rat --why --format json").ok().json();
    assert_eq!(
        why["why"]["hp"][1],
        json!({ "how": "patched with Add", "mod": "addon", "file": "data/a.ron", "line": 2 })
    );
}

#[test]
fn eval_takes_json_and_gives_json() {
    let workshop = Workshop::duel();
    workshop
        .write("a.lua", "local input = ...\nreturn { input.n * require('riftloom').get('duel:beast', input.id).hp }");
    workshop.write("input.json", "\u{feff}{\"n\": 1.5, \"id\": \"duel:warden\"}\r\n");
    assert_eq!(workshop.run("eval duel a.lua --input input.json").ok().json(), json!([30]));
    let output = workshop.run("eval duel a.lua");
    assert_eq!(output.status, 1);
    assert_has(output.stderr, &["a.lua:2"]);
    workshop.write("input.json", "{\n\"n\": 1,5}");
    assert_has(workshop.run("eval duel a.lua --input input.json").stderr, &["input.json:2", "not JSON"]);
}

#[test]
fn a_failing_lua_test_gives_its_file_and_line() {
    let workshop = Workshop::new();
    let cases = "local t = require('riftloom.test')
        t.case('passes', function() t.equal({ a = { 1 } }, { a = { 1 } }) end)
        t.case('fails', function() t.equal({ a = { 1 } }, { a = { 2 } }) end)";
    workshop.add_mod("mine", &[], &[("tests/a.lua", cases)]);
    let output = workshop.run("test mine --format json");
    assert_eq!((output.status, &output.json()["passed"], &output.json()["failed"]), (1, &json!(1), &json!(1)));
    assert_diagnostic(
        &output.json()["tests"][1]["failure"],
        "mine/tests/a.lua:3",
        &["expected 2 at .a[1], but found 1"],
    );
    assert_has(workshop.run("test mine --filter passes").ok().stdout, &["1 passed, 0 failed"]);
}

#[test]
fn sim_gives_one_hash_whatever_the_jobs_and_in_the_interpreter_as_in_native_code() {
    let workshop = Workshop::duel();
    let sim = |flags: &str| {
        let mut summary = workshop.run(&format!("sim duel --runs 6 --format json {flags}")).ok().json();
        assert!(summary["cpu_seconds"].take().is_f64());
        summary
    };
    let one_job = sim("--jobs 1");
    assert_eq!(one_job["wins"].as_u64().unwrap() + one_job["losses"].as_u64().unwrap(), 6);
    assert_eq!(sim("--jobs 3"), one_job);
    assert_eq!(sim("--jobs 2 --verify"), one_job);
    assert_ne!(sim("--seed 2")["hash"], one_job["hash"]);
}

#[test]
fn a_mods_bot_plays_with_a_memory_and_measures_are_summed() {
    let workshop = Workshop::toy(
        "scene.commands.win = { apply = function(game, data) game:count('added', data.count) game:finish('victory') end }
         rl.bots:define({ id = 'toy:skilled', campaign = 'toy:toy', choose = function(_, memory)
           memory.turns = (memory.turns or 0) + 1
           return { type = memory.turns <= 4 and 'add' or 'win' }
         end })",
    );
    let summary = workshop.run("sim toy --runs 3 --bot skilled --format json").ok().json();
    assert_eq!(
        (&summary["wins"], &summary["commands"], &summary["stats"]),
        (&json!(3), &json!(15), &json!({ "added": 12 }))
    );
}

#[test]
fn the_profile_names_the_function_that_does_the_work() {
    let workshop = Workshop::toy("local function grind() for _ = 1, 1e6 do end end scene.commands.add.apply = grind");
    let output = workshop.run("sim toy --runs 1 --max-commands 3 --profile").ok();
    assert_has(output.stderr, &["toy/lib/rules.lua:2 grind"]);
}

#[test]
fn a_bad_drive_line_names_its_cause_and_the_game_goes_on() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel");
    let (deep, long) = ("[".repeat(10_000), " x".repeat(9 << 20));
    for (line, cause) in [
        (&b"{\"op\": "[..], "not JSON"),
        (b"[]", "a request is an object"),
        (b"{\"op\": \"dance\"}", "unknown op `dance`"),
        (b"{\"op\": \"do\"}", "missing field `command`"),
        (b"{\"op\": \"undo\", \"steps\": 2}", "unknown field `steps`"),
        (b"{\"op\": \"eval\", \"lua\": \"\xe9\"}", "not UTF-8"),
        (b"{\"op\": \"eval\", \"lua\": \"1 +\"}", "syntax error"),
        (b"{\"op\": \"do\", \"command\": {\"type\": \"step\", \"to\": 9007199254740993}}", "past 2^53"),
        (deep.as_bytes(), "not JSON"),
        (long.as_bytes(), "longer than 16 MiB"),
    ] {
        assert_has(driver.send_bytes(line)["error"].as_str().unwrap(), &[cause]);
    }
    assert_eq!(driver.send_bytes("\u{feff}{\"op\": \"legal\"}\r".as_bytes())["ok"], true);
}

#[test]
fn a_wrong_argument_is_told_in_json_too() {
    let output = Workshop::new().run("sim funcy --runs many --format json");
    assert_has(output.json()["diagnostics"][0]["message"].as_str().unwrap(), &["'many'", "--runs"]);
    assert_has(output.stderr, &["'many'"]);
}
