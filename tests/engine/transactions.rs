//! Commands, automatic steps, scenes and undo.

use serde_json::json;

use crate::support::{Workshop, assert_diagnostic, assert_has};

/// `go` queues three automatic steps, of which the second runs `fault`, on line 7.
fn with_steps(fault: &str) -> Workshop {
    Workshop::toy(&format!(
        "scene.commands.go = {{ apply = function(_, data) data.due = 3 end }}
         scene.pending = function(_, data) return (data.due or 0) > 0 end
         scene.skip = function(_, data) data.due = data.due - 1 end
         scene.step = function(game, data) data.count, data.due = data.count + 1, data.due - 1
           game:emit({{ type = 'toy:stepped', due = data.due }})
           if data.due == 1 then {fault} end
         end"
    ))
}

#[test]
fn a_refused_command_says_why_and_changes_nothing() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel");
    let before = driver.hash();
    for (command, reason) in [
        (json!({ "type": "step", "to": 1 }), "There is no stepping there."),
        (json!({ "type": "stpe" }), "did you mean `step`?"),
        (json!({ "type": "step" }), "`to` is missing"),
        (json!({ "type": "step", "to": 1.5 }), "`to` must be of type integer"),
        (json!({ "type": "step", "to": 17, "fast": true }), "unknown field `fast`"),
        (json!({ "type": "riftloom:skip" }), "no command"),
        (json!("wait"), "a command is a table with a `type`"),
    ] {
        assert_has(driver.send(json!({ "op": "do", "command": command }))["error"].as_str().unwrap(), &[reason]);
    }
    assert_eq!(driver.hash(), before);
}

#[test]
fn every_legal_command_is_accepted_and_undo_takes_each_back() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel");
    let (start, legal) = (driver.hash(), driver.ask(json!({ "op": "legal" }))["commands"].take());
    assert_eq!(legal.as_array().unwrap().len(), 9, "seven steps, a bite and a wait: {legal}");
    for command in legal.as_array().unwrap() {
        let first = driver.ask(json!({ "op": "do", "command": command }));
        assert_eq!(driver.ask(json!({ "op": "undo" }))["hash"], start);
        assert_eq!(driver.ask(json!({ "op": "do", "command": command })), first);
        driver.ask(json!({ "op": "undo" }));
    }
    assert_eq!(driver.send(json!({ "op": "undo" }))["error"], "there is nothing to undo");
}

#[test]
fn a_failed_command_puts_the_dice_back() {
    let workshop = Workshop::toy_command("game:dice('toy:a'):roll(1, 6) error('late')");
    let mut driver = workshop.drive("toy");
    driver.failure("go");
    let roll = "game:dice('toy:a'):roll(1, 1e9)";
    assert_eq!(driver.eval(roll), workshop.drive("toy").eval(roll));
}

#[test]
fn a_failed_step_keeps_the_steps_before_it_and_can_be_skipped() {
    for fault in ["error('bug')", "data.loot = 0 / 0", "while true do end"] {
        let workshop = with_steps(fault);
        let mut driver = workshop.drive("toy --record run.ron");
        let reply = driver.attempt("go");
        assert_diagnostic(&reply["diagnostics"][0], "toy/lib/rules.lua:7", &[]);
        assert_eq!(reply["events"], json!([{ "type": "toy:stepped", "due": 2 }]));
        let legal = driver.ask(json!({ "op": "legal" }))["commands"].take();
        assert_eq!(legal, json!([{ "type": "riftloom:retry" }, { "type": "riftloom:skip" }]));
        assert_eq!(driver.attempt("add")["ok"], false);
        assert_eq!(driver.attempt("riftloom:retry")["hash"], reply["hash"]);
        assert_eq!(driver.give("riftloom:skip")["events"], json!([{ "type": "toy:stepped", "due": 0 }]));
        assert_eq!(driver.eval("data.count"), 2);
        driver.finish();
        assert_has(workshop.run("replay run.ron").ok().stdout, &["3 commands gave the recorded results"]);
    }
}

#[test]
fn mending_a_failed_step_on_disk_lets_the_run_go_on() {
    let workshop = with_steps("error('bug')");
    let mut driver = workshop.drive("toy --dev");
    assert_eq!(driver.attempt("go")["ok"], false);
    workshop.edit("toy/lib/rules.lua", "error('bug')", "");
    driver.reloaded();
    assert_eq!(driver.eval("data.count"), 3);
}

#[test]
fn sim_counts_a_failed_step_as_an_error() {
    let output = with_steps("error('bug')").run("sim toy --runs 2 --format json");
    assert_eq!((output.status, &output.json()["error_seeds"]), (1, &json!([1, 2])));
}

#[test]
fn steps_that_never_end_undo_the_command() {
    let failure = with_steps("data.due = 3").drive("toy").failure("go");
    assert_has(failure["message"].as_str().unwrap(), &["never reach a decision"]);
}

#[test]
fn a_scene_takes_arguments_and_hands_back_a_result() {
    let workshop = Workshop::toy(
        "rl.scenes:define({ id = 'toy:shop', view = scene.view,
           start = function(_, data, args) data.count = args.price end,
           commands = { buy = { apply = function(game, data) game:pop({ paid = data.count }) end } } })
         scene.commands.go = { apply = function(game) game:push('toy:shop', { price = 7 }, 'first') end }
         scene.commands.win = { apply = function(game) game:pop({ outcome = 'victory' }) end }
         scene.resume = function(game, _, result, tag) game:store('toy')[tag] = result.paid end",
    );
    let mut driver = workshop.drive("toy");
    driver.give("go");
    assert_has(driver.view(), &["count 7"]);
    driver.give("buy");
    assert_eq!(driver.ask(json!({ "op": "state" }))["outcome"], json!(null));
    driver.give("win");
    let end = driver.ask(json!({ "op": "state" }));
    assert_eq!((&end["state"]["stores"], &end["outcome"]), (&json!({ "toy": { "first": 7 } }), &json!("victory")));
    assert_eq!(driver.attempt("add")["error"], "The run is over.");
}
