//! Saves and recordings.

use std::fs;

use serde_json::json;

use crate::support::{Workshop, assert_has};

fn save(path: &str) -> serde_json::Value {
    json!({ "op": "save", "path": path })
}

#[test]
fn a_fight_goes_on_from_its_save_exactly_as_it_would_have() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel --seed 9");
    driver.give("wait");
    driver.eval("data.odd = { 0.1, 1e-7, 1 / 3, -(2 ^ 53 - 1), 16777217, 0.30000001192092896, 'é \"\\\\ \\n\\0', {}, { ['a b'] = false } }");
    driver.eval("local t = data for _ = 1, 60 do t.deep = { x = 1 } t = t.deep end");
    driver.ask(save("new folder/é.ron"));
    fs::rename(workshop.path("new folder/é.ron"), workshop.path("save.ron")).unwrap();
    let mut resumed = workshop.drive("duel --load save.ron");
    assert_eq!(resumed.hash(), driver.hash());
    for _ in 0..4 {
        assert_eq!(resumed.give("wait"), driver.give("wait"));
    }
}

#[test]
fn a_save_with_a_byte_order_mark_and_crlf_loads() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel");
    driver.ask(save("save.ron"));
    workshop.write("save.ron", format!("\u{feff}{}", workshop.read("save.ron").replace('\n', "\r\n")));
    assert_eq!(workshop.drive("duel --load save.ron").hash(), driver.hash());
}

#[test]
fn a_damaged_save_offers_the_previous_one_and_is_never_overwritten() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel");
    let first = driver.hash();
    driver.ask(save("save.ron"));
    driver.give("wait");
    driver.ask(save("save.ron"));
    let whole = workshop.read("save.ron");
    let damages = [whole[..whole.len() / 2].to_owned(), whole.replace("\"spawned\": 2", "\"spawned\": 3")];
    for damaged in &damages {
        workshop.write("save.ron", damaged);
        let output = workshop.run("drive duel --load save.ron");
        assert_eq!(output.status, 1);
        assert_has(output.stderr, &["damaged", "save.ron.previous"]);
    }
    driver.ask(save("save.ron"));
    let kept =
        fs::read_dir(workshop.path("")).unwrap().filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok());
    assert_eq!(kept.filter(|text| *text == damages[1]).count(), 1);
    assert_eq!(workshop.drive("duel --load save.ron.previous").hash(), first);
}

#[test]
fn a_save_from_a_newer_format_or_with_a_missing_mod_is_refused_by_name() {
    let workshop = Workshop::duel();
    workshop.add_mod(
        "addon",
        &["duel"],
        &[("data/a.ron", r#"(kind: "duel:beast", define: { "bat": (name: "Bat", hp: 1) })"#)],
    );
    let mut driver = workshop.drive("duel --mod addon");
    driver.eval("require('duel.lib.battle')(game, data):spawn('addon:bat', 1, 'beasts')");
    driver.ask(save("save.ron"));
    assert_has(workshop.run("drive duel --load save.ron").stderr, &["`addon:bat` is gone", "mod `addon`"]);
    workshop.edit("save.ron", "format: 1", "format: 99");
    assert_has(workshop.run("drive duel --mod addon --load save.ron").stderr, &["format 99"]);
}

#[test]
fn a_save_that_cannot_be_written_says_so() {
    let workshop = Workshop::duel();
    let reply = workshop.drive("duel").send(save("duel/mod.ron/save.ron"));
    assert_has(reply["error"].as_str().unwrap(), &["cannot write the save"]);
}

#[test]
fn replay_names_the_first_command_that_an_edit_changes() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel --record run.ron");
    driver.give("wait");
    driver.give("wait");
    driver.ask(json!({ "op": "undo" }));
    driver.ask(json!({ "op": "do", "command": { "type": "bite", "target": 2 } }));
    driver.give("wait");
    driver.finish();
    assert_has(workshop.run("replay run.ron").ok().stdout, &["3 commands gave the recorded results"]);

    workshop.edit("duel/data/beasts.ron", "bite: 4", "bite: 6");
    let output = workshop.run("replay run.ron");
    assert_eq!(output.status, 1);
    assert_has(output.stdout, &[r#"command 2 differs: {"target":2,"type":"bite"}"#]);
    assert_has(output.stderr, &["changed since the recording: duel"]);
}
