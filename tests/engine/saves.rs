//! Saves and recordings.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use riftloom::internals::Save;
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

#[test]
fn a_failed_write_keeps_the_old_save() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel");
    driver.ask(save("save.ron"));
    let old = workshop.read("save.ron");
    fs::create_dir_all(workshop.path("save.ron.previous/in the way")).unwrap();
    driver.give("wait");
    assert_has(driver.send(save("save.ron"))["error"].as_str().unwrap(), &["cannot write the save"]);
    assert_eq!(workshop.read("save.ron"), old);
}

#[test]
fn a_second_process_cannot_take_a_save_that_is_being_played() {
    let workshop = Workshop::toy("");
    let mut first = workshop.command("play toy --text").spawn().unwrap();
    first.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let second = workshop.run("play toy --text");
    assert_eq!(second.status, 1);
    assert_has(second.stderr, &["in use by another Riftloom process"]);
    let reply = workshop.drive("toy").send(save("home/saves/toy/run.ron"));
    assert_has(reply["error"].as_str().unwrap(), &["in use by another Riftloom process"]);
    first.kill().unwrap();
    first.wait().unwrap();
    workshop.run("play toy --text").ok();
}

#[test]
fn killing_the_process_while_it_saves_always_leaves_a_whole_save() {
    let workshop = Workshop::new();
    let game = "local rl = require('riftloom')
        rl.campaigns:define({ start = function(game) game:push('tiny:game') end })
        rl.scenes:define({ view = print, commands = { add = { apply = function(_, data) data.count = (data.count or 0) + 1 end } },
          start = function(_, data) data.padding = ('x'):rep(20000) end })";
    workshop.add_mod("tiny", &[], &[("scripts/game.lua", game)]);
    let round = format!("{}\n{}\n", json!({ "op": "do", "command": { "type": "add" } }), save("save.ron"));
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    let mut counts = BTreeSet::new();
    for _ in 0..200 {
        let mut child = workshop.command("drive tiny").spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(round.repeat(300).as_bytes()).unwrap();
        // The second reply says that a first save is there, and that the process does nothing now but save.
        BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
        std::thread::sleep(Duration::from_micros(dice.next_u64() % 30_000));
        child.kill().unwrap();
        child.wait().unwrap();
        counts.insert(Save::read(&workshop.path("save.ron")).unwrap().state["scenes"][0]["data"]["count"].as_u64());
    }
    assert!(counts.len() > 1, "the kills all fell on one moment");
}

#[test]
fn a_mutated_save_is_an_error_or_the_same_run() {
    let workshop = Workshop::duel();
    workshop.drive("duel").ask(save("save.ron"));
    let (path, whole) = (workshop.path("save.ron"), workshop.read("save.ron").into_bytes());
    let state = Save::read(&path).unwrap().state;
    let (mut dice, mut refused) = (ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..1500 {
        let (mut bytes, mut below) = (whole.clone(), |limit: usize| dice.next_u64() as usize % limit);
        let (at, length) = (below(whole.len() - 40), 1 + below(40));
        match below(5) {
            0 => bytes.truncate(at),
            1 => bytes[at] = below(256) as u8,
            2 => drop(bytes.drain(at..at + length)),
            3 => drop(bytes.splice(at..at, whole[below(at + 1)..][..length].to_vec())),
            _ => drop(bytes.splice(at..at, [b"[({"[below(3)]].repeat(length * 500))),
        }
        fs::write(&path, bytes).unwrap();
        match Save::read(&path) {
            Ok(save) => assert_eq!(save.state, state),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 1000);
}
