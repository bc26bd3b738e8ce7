//! The state is plain, and only commands change it.

use serde_json::json;

use crate::support::{Workshop, assert_diagnostic, assert_has};

#[test]
fn what_is_not_plain_is_refused_by_its_key() {
    for (value, problem) in [
        ("{ deep = { print } }", "`scenes[1].data.treasure.deep[1]` is a function"),
        ("data", "`scenes[1].data.treasure` contains itself"),
        ("0 / 0", "`scenes[1].data.treasure` is NaN"),
        ("-1 / 0", "`scenes[1].data.treasure` is infinity"),
        ("2 ^ 53 + 2", "`scenes[1].data.treasure` is past 2^53"),
        ("{ 1, nil, 3 }", "`scenes[1].data.treasure` is a list with a gap"),
        ("{ [0] = 1 }", "`scenes[1].data.treasure` is a list with a gap"),
        ("{ 1, a = 2 }", "`scenes[1].data.treasure` has mixed keys"),
        ("{ [1.5] = 1 }", "`scenes[1].data.treasure` has a number as a key"),
        ("'caf\\233'", "`scenes[1].data.treasure` has text that is not UTF-8"),
        ("setmetatable({}, {})", "`scenes[1].data.treasure` has a metatable"),
        ("game.setup.options", "`scenes[1].data.treasure` is content or a constant"),
        ("table.create(2, {})", "`scenes[1].data.treasure[2]` is the same table as `scenes[1].data.treasure[1]`"),
        ("table.create(20, ('x'):rep(1e6))", "past the limit of 16 MiB"),
        ("(function() local t = {} for _ = 1, 70 do t = { t } end return t end)()", "nested more than 64 deep"),
    ] {
        let workshop = Workshop::toy_command(&format!("data.count = 9\ndata.treasure = {value}"));
        let failure = workshop.drive("toy").failure("go");
        assert_has(failure["message"].as_str().unwrap(), &[problem]);
        if !value.contains("deep") {
            assert_diagnostic(&failure, "toy/lib/rules.lua:4", &[]);
        }
    }
}

#[test]
fn equal_states_have_one_hash_however_they_were_built() {
    let hash_after = |body: &str| Workshop::toy_command(body).drive("toy").give("go")["hash"].take();
    assert_eq!(
        hash_after("data.a, data.b, data.list = 0, 2, { 1, 2 }"),
        hash_after("data.list = { [2] = 2 } data.list[1] = 1 data.b = 4 / 2 data.a = -0.0")
    );
    assert_ne!(hash_after("data.a = 1"), hash_after("data.a = '1'"));
}

#[test]
fn a_view_cannot_roll_and_under_dev_cannot_write() {
    let rolling = Workshop::toy("scene.view = function(game)\ngame:dice('toy:x'):roll(1, 2) end");
    let reply = rolling.drive("toy").send(json!({ "op": "view" }));
    assert_diagnostic(&reply["diagnostics"][0], "toy/lib/rules.lua:3", &["only commands and steps may roll dice"]);

    let writing = Workshop::toy("scene.view = function(_, data) data.count = 7 return { type = 'spacer' } end");
    let mut driver = writing.drive("toy --dev");
    let reply = driver.send(json!({ "op": "view" }));
    assert_diagnostic(&reply["diagnostics"][0], "toy/lib/rules.lua:2", &["`scenes[1].data.count` is 7, not 0"]);
    assert_eq!(driver.eval("data.count"), 0);
}

#[test]
fn verify_catches_a_check_that_writes() {
    let workshop = Workshop::toy("scene.commands.add.check = function(_, data) data.looked = true end");
    let output = workshop.run("sim toy --runs 1 --verify --max-commands 3");
    assert_eq!(output.status, 1);
    assert_has(output.stderr, &["changed the state", "data.looked", "toy/lib/rules.lua:2"]);
}

#[test]
fn verify_names_the_first_command_that_a_file_level_local_changes() {
    let workshop = Workshop::toy(
        "local calls = 0
         scene.commands.add.apply = function(_, data) calls = calls + 1 data.count = calls > 2 and 1 or 0 end",
    );
    assert_eq!(workshop.run("sim toy --runs 1 --max-commands 5 --format json").ok().json()["stalls"], 1);
    let output = workshop.run("sim toy --runs 1 --max-commands 5 --verify --format json");
    assert_eq!((output.status, &output.json()["errors"]), (1, &json!(1)));
    assert_has(output.stderr, &["at command 3", "file-level local", "scenes[1].data.count", "toy/lib/rules.lua:3"]);
}

#[test]
fn a_fighter_that_a_boss_keeps_in_its_memory_is_blamed_on_the_bosss_line() {
    let workshop = Workshop::new();
    workshop.run("new mod mine").ok();
    workshop.run("new boss giant --in mine").ok();
    let script = "mine/scripts/bosses/giant.lua";
    let slip = "on_turn = function(battle, me, _, memory)\nmemory.target = battle:nearest_foe(me)\nend, id = \"calm\"";
    workshop.edit(script, "id = \"calm\"", slip);
    let line = workshop.read(script).lines().position(|line| line.starts_with("memory.target")).unwrap() + 1;
    let errors = workshop.run("sim mine --scenario giant --runs 1").stderr;
    let place = format!("--> {script}:{line}");
    assert_has(errors, &[&place, "mind.memory.phase.target`", "is the same table as `scenes[1].data."]);
}
