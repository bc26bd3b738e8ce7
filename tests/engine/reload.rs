//! Editing mods under a running game.

use std::fs;

use riftloom::internals::{Choices, Loader, Selection, Session};
use serde_json::json;

use crate::support::{Driver, Workshop, assert_diagnostic, assert_has};

const BEASTS: &str = "duel/data/beasts.ron";
const WARDEN: &str = "duel/scripts/warden.lua";

/// The warden is in its second phase, whose entry has called one rat.
fn cracked(workshop: &Workshop) -> Driver {
    let mut driver = workshop.drive("duel --dev --record run.ron");
    driver.eval("data.fighters[2].hp = 10");
    driver.give("wait");
    assert_eq!(driver.eval("{ data.fighters[2].mind.phase, data.spawned }"), json!(["cracked", 3]));
    driver
}

#[test]
fn a_reload_that_changes_no_rule_changes_no_state_and_enters_no_phase_again() {
    let workshop = Workshop::duel();
    let mut driver = cracked(&workshop);
    let before = driver.hash();
    workshop.edit(WARDEN, "local bosses", "-- A remark.\nlocal bosses");
    assert!(driver.reloaded()["ms"].is_u64());
    assert_eq!(driver.hash(), before);
}

#[test]
fn edits_to_ron_lua_schemas_and_locale_reach_the_live_fight() {
    let workshop = Workshop::duel();
    let mut driver = cracked(&workshop);
    workshop.edit(BEASTS, "hp: 20", "hp: 200");
    driver.reloaded();
    assert_has(driver.view(), &["Warden 100/200"]);

    workshop.edit("duel/locale/en.ron", "{name} {hp}/{max}", "{name} has {hp}");
    driver.reloaded();
    assert_has(driver.view(), &["Warden has 100"]);

    workshop.edit(
        "duel/schemas/beast.schema.json",
        r#""bite": { "type": "integer", "default": 1"#,
        r#""bite": { "type": "integer", "default": 9"#,
    );
    driver.reloaded();
    assert_eq!(driver.eval("rl.get('duel:beast', 'duel:rat').bite"), 9);

    workshop.edit(WARDEN, "shatters_at = 20", "shatters_at = 55");
    driver.reloaded();
    assert_eq!(driver.eval("data.fighters[2].mind.phase"), "shattered");
}

#[test]
fn a_bad_edit_of_any_sort_leaves_the_last_good_rules_until_the_next_good_one() {
    let workshop = Workshop::duel();
    let mut driver = cracked(&workshop);
    for (file, from, to) in [
        (BEASTS, "hp: 20", "hp: -20"),
        (WARDEN, "params = {", "params = {{"),
        ("duel/scripts/fight.lua", "return widgets.column", "return widgets.colum"),
        ("duel/schemas/beast.schema.json", "\"type\"", "type"),
        ("duel/locale/en.ron", "\"Duel\",", "\"Duel\""),
        ("duel/sprites/token.svg", "</svg>", "</sv"),
        ("duel/mod.ron", "^0.1", "^9"),
    ] {
        let (before, text) = (driver.view(), workshop.read(file));
        workshop.edit(file, from, to);
        assert_eq!(format!("duel/{}", driver.reload_failed()["file"].as_str().unwrap()), file);
        assert_eq!(driver.view(), before);
        driver.give("wait");
        driver.ask(json!({ "op": "undo" }));
        workshop.write(file, text);
        driver.reloaded();
    }
}

#[test]
fn a_good_edit_waits_for_a_bad_one_in_another_file() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel --dev");
    workshop.edit(WARDEN, "return bosses", "retur bosses");
    driver.reload_failed();
    workshop.edit(BEASTS, "hp: 20", "hp: 40");
    driver.reload_failed();
    assert_has(driver.view(), &["Warden 20/20"]);
    workshop.edit(WARDEN, "retur bosses", "return bosses");
    driver.reloaded();
    assert_has(driver.view(), &["Warden 40/40"]);
}

#[test]
fn an_empty_or_half_written_file_leaves_the_last_good_rules() {
    let workshop = Workshop::duel();
    workshop.write("duel/scripts/listener.lua", "require('riftloom').on('core:turn_opened', function() end)");
    let mut driver = cracked(&workshop);
    let before = driver.hash();
    for file in [BEASTS, WARDEN, "duel/lib/battle.lua", "duel/scripts/listener.lua"] {
        let whole = workshop.read(file);
        for part in ["", &whole[..whole.len() * 2 / 3]] {
            workshop.write(file, part);
            driver.reload_failed();
        }
        workshop.write(file, &whole);
        driver.reloaded();
    }
    assert_eq!(driver.hash(), before);
}

#[test]
fn a_save_with_an_editors_leftovers_is_one_reload_and_a_new_folder_is_seen() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel --dev");
    for leftover in
        ["data/.beasts.ron.swp", "data/beasts.ron~", "data/#beasts.ron#", "data/4913", "scripts/.#warden.lua"]
    {
        fs::write(workshop.path(&format!("duel/{leftover}")), "junk(").unwrap();
    }
    workshop.edit(BEASTS, "hp: 20", "hp: 21");
    driver.reloaded();
    // A second notice would stand in the way of each reply.
    assert_has(driver.view(), &["Warden 21/21"]);
    workshop.write("duel/data/new/deep/more.ron", r#"(kind: "beast", patch: { "warden": { "hp": Add(4) } })"#);
    driver.reloaded();
    assert_has(driver.view(), &["Warden 25/25"]);
}

#[test]
fn an_edit_to_a_helper_reaches_both_bosses_that_use_it() {
    let workshop = Workshop::duel();
    let boss = "local helper = require('duel.lib.helper') require('core.lib.bosses'):define({ phases = {
        { id = 'calm', behaviours = {}, ends_when = helper }, { id = 'angry', behaviours = {} } } })";
    workshop.write("duel/lib/helper.lua", "return function() return false end");
    workshop.write("duel/scripts/left.lua", boss);
    workshop.write("duel/scripts/right.lua", boss);
    let twin = |id: &str| format!(r#""{id}": (name: "Twin", hp: 5, mind: (boss: (id: "{id}"))),"#);
    workshop.edit(BEASTS, "define: {", &format!("define: {{ {} {}", twin("left"), twin("right")));
    workshop.edit("duel/scripts/fight.lua", r#"{ "duel:warden", 19 }"#, r#"{ "duel:left", 1 }, { "duel:right", 2 }"#);
    let (mut driver, phases) =
        (workshop.drive("duel --dev"), "{ data.fighters[2].mind.phase, data.fighters[3].mind.phase }");
    assert_eq!(driver.eval(phases), json!(["calm", "calm"]));
    workshop.edit("duel/lib/helper.lua", "false", "true");
    driver.reloaded();
    assert_eq!(driver.eval(phases), json!(["angry", "angry"]));
}

#[test]
fn a_renamed_phase_is_taken_up_without_its_entry_hook() {
    let workshop = Workshop::duel();
    let mut driver = cracked(&workshop);
    workshop.edit(WARDEN, r#"id = "cracked""#, r#"id = "split""#);
    assert_has(driver.reloaded()["notes"][0].as_str().unwrap(), &["`cracked`", "`split`"]);
    assert_eq!(driver.eval("{ data.fighters[2].mind.phase, data.spawned }"), json!(["split", 3]));
}

#[test]
fn removing_a_record_that_the_run_uses_is_refused() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel --dev");
    workshop.edit(BEASTS, r#""warden": ("#, r#""keeper": ("#);
    assert_diagnostic(
        &driver.reload_failed(),
        "duel/data/beasts.ron:12",
        &["`duel:warden`", "scenes[1].data.fighters[2].beast"],
    );
    driver.give("wait");
}

#[test]
fn a_record_that_is_renamed_in_the_manifest_carries_on_under_its_new_id() {
    let workshop = Workshop::duel();
    let mut driver = workshop.drive("duel --dev");
    driver.eval("data.title = rl.get('duel:beast', 'duel:warden').name");
    driver.give("wait");
    workshop.edit(BEASTS, r#""warden": ("#, r#""keeper": ("#);
    driver.reload_failed();
    workshop.edit("duel/mod.ron", "depends:", r#"renames: { "old_warden": "keeper", "hero": "keeper" }, depends:"#);
    driver.reload_failed();
    workshop.edit("duel/mod.ron", "old_warden", "warden");
    driver.reloaded();
    assert_eq!(driver.eval("{ data.fighters[1].beast, data.fighters[2].beast }"), json!(["duel:hero", "duel:keeper"]));
    driver.ask(json!({ "op": "undo" }));
    assert_eq!(
        driver.eval("{ data.fighters[2].beast, data.title }"),
        json!(["duel:keeper", "duel:duel.beast.keeper.name"])
    );
}

#[test]
fn an_edit_to_a_bosss_goods_applies_mid_fight() {
    let workshop = Workshop::new();
    workshop.copy(&crate::support::checkout().join("mods/emblem_void"), "void");
    let mut driver = workshop.drive("emblem --mod void --dev --scenario chronophage");
    workshop.edit("void/data/chronophage.ron", "weapons: ", "items: [\"emblem:vulnerary\"], weapons: ");
    driver.reloaded();
    assert_eq!(driver.eval("require('core.lib.battle').current(game):bosses()[1].items[1].id"), "emblem:vulnerary");
}

#[test]
fn a_proposal_that_is_no_command_is_laid_to_its_behaviour() {
    let workshop = Workshop::duel();
    let slip = "require('core.lib.behaviours'):change('core:attack', function(it) it.propose = function() return true end end)";
    workshop.write("duel/scripts/slip.lua", slip);
    assert_has(workshop.run("sim duel --runs 1").stderr, &["--> duel/scripts/slip.lua:1", "must return a command"]);
}

#[test]
fn undo_reaches_back_past_a_reload_and_the_recording_still_replays() {
    let workshop = Workshop::duel();
    let mut driver = cracked(&workshop);
    driver.give("wait");
    workshop.edit(BEASTS, "hp: 20", "hp: 200");
    driver.reloaded();
    driver.ask(json!({ "op": "undo" }));
    assert_has(driver.view(), &["Warden 100/200"]);
    let hash = driver.give("wait")["hash"].take();
    driver.finish();
    let replayed = workshop.run("replay run.ron --format json").ok().json();
    assert_eq!(replayed, json!({ "commands": 1, "skipped": 2, "hash": hash, "difference": null }));
}

#[test]
fn after_a_thousand_reloads_hooks_fire_once_and_old_rules_are_gone() {
    let workshop = Workshop::toy(
        "local hook = rl.hook('toy:went') -- 0
         rl.on('toy:went', function(data) data.count = data.count + 1 end)
         scene.commands.go = { apply = function(_, data) hook:fire(data) end }",
    );
    let mut loader = Loader::new(Selection::new(workshop.path("toy").to_str().unwrap()));
    let rules = loader.rules().unwrap();
    let setup = rules.catalogue.setup(rules.sources(), &Choices::default()).unwrap();
    let (mut session, _) = Session::start(&rules, setup.first_state(), &loader.selection, false).unwrap();
    drop(rules);
    let original = workshop.read("toy/lib/rules.lua");
    for count in 1..=1000 {
        fs::write(workshop.path("toy/lib/rules.lua"), original.replace("-- 0", &format!("-- {count}"))).unwrap();
        let old = std::sync::Arc::downgrade(session.run.rules().sources());
        assert!(session.reload(&mut loader).is_ok());
        // The VM's own functions hold the sources, so they outlive it if anything does.
        assert!(old.upgrade().is_none(), "the rules before reload {count} are still held");
    }
    assert!(session.submit(&json!({ "type": "go" })).is_ok());
    assert_eq!(session.run.snapshot().state()["scenes"][0]["data"]["count"], 1);
}
