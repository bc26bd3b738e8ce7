//! Play and hot reload in a real window. `real_window.rs` says how to run this.

use serde_json::Value;

use crate::real_window::{Copied, SETTINGS, Window, items, shows};
use crate::support::Workshop;

/// A unit, a cell that it can move to, and a foe that it can strike from there, as the rules themselves list them.
fn opening_attack(workshop: &Workshop) -> (Value, u64, Value) {
    let mut driver = workshop.drive("emblem --scenario emblem_rift:temporal_guardian");
    for step in items(&driver.eval("game:legal('move')")) {
        driver.ask(serde_json::json!({ "op": "do", "command": step }));
        if let Some(attack) = items(&driver.eval("game:legal('attack')")).find(|attack| attack["unit"] == step["unit"])
        {
            return (step["unit"].clone(), step["to"].as_u64().unwrap(), attack["target"].clone());
        }
        driver.ask(serde_json::json!({ "op": "undo" }));
    }
    panic!("nobody can attack on the first turn");
}

#[test]
#[ignore = "needs an X display"]
fn the_guardian_is_fought_edited_broken_and_mended_in_one_fight() {
    const STATS: &str = "mods/emblem_rift/data/temporal_guardian.ron";
    const SCRIPT: &str = "mods/emblem_rift/scripts/bosses/temporal_guardian.lua";
    let workshop = Workshop::new();
    let (unit, cell, foe) = opening_attack(&workshop);
    let mut window = Window::open(&workshop);
    window.screen();
    window.press("pack:emblem");
    window.screen();
    window.screenshot("launcher");
    window.scroll_to("play:emblem_rift:temporal_guardian");
    window.press("play:emblem_rift:temporal_guardian");
    window.until(|screen| shows(screen, "Temporal Guardian"));

    let cell_of = |window: &Window, id| window.piece(id).unwrap()["cell"].as_u64().unwrap();
    window.click_cell(cell_of(&window, &unit));
    window.screen();
    window.screenshot("guardian_move_range");
    window.click_cell(cell);
    assert_eq!(cell_of(&window, &unit), cell);
    window.click_cell(cell_of(&window, &foe));
    window.screen();
    window.screenshot("guardian_forecast");
    window.press("confirm");
    window.until(|screen| [" hits ", " misses ", " crits "].iter().any(|verb| shows(screen, verb)));

    let guardian =
        |window: &Window| window.pieces().into_iter().find(|piece| piece["name"] == "Temporal Guardian").unwrap();
    let others = |window: &Window| {
        window.pieces().into_iter().filter(|piece| piece["name"] != "Temporal Guardian").collect::<Vec<_>>()
    };
    let (hp, fight) = (guardian(&window)["bar"]["max"].as_f64().unwrap(), others(&window));
    workshop.edit(STATS, &format!("hp: {hp}"), "hp: 321");
    window.until(|screen| shows(screen, "321 / 321"));
    assert_eq!(others(&window), fight);

    workshop.edit(STATS, "hp: 321", "hp: 3,21");
    window.until(|screen| shows(screen, "emblem_rift/data/temporal_guardian.ron") && shows(screen, "321 / 321"));
    window.screenshot("guardian_bad_edit");
    assert_eq!(others(&window), fight);
    window.press("end_turn");
    window.until(|screen| shows(screen, "Turn 2") && shows(screen, "last good rules"));

    workshop.edit(STATS, "hp: 3,21", "hp: 400");
    window.until(|screen| shows(screen, "/ 400") && !shows(screen, "last good rules"));
    workshop.edit(SCRIPT, r#"bosses.down_to("unbound_at_percent")"#, "function() return true end");
    window.until(|screen| shows(screen, "Unbound") && shows(screen, "Turn 2"));
    window.screenshot("guardian_unbound");

    assert!(!window.has_pure_magenta());
    let square =
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="8" height="8" fill="#f0f"/></svg>"##;
    workshop.write("mods/emblem_rift/sprites/units/temporal_guardian_unbound.svg", square);
    window.until(|_| window.has_pure_magenta());
}

#[test]
#[ignore = "needs an X display"]
fn raising_the_chronophages_damage_in_its_second_phase_changes_the_replay_and_the_odds() {
    const STATS: &str = "mods/emblem_void/data/chronophage.ron";
    let workshop = Workshop::new();
    let mut window = Window::open_with(&workshop, "play emblem --dev --scenario emblem_void:chronophage --seed 1");
    window.press("lab:tab:core:fighters");
    window.press("phase:unraveler");
    window.screen();
    window.screenshot("lab_fighters");
    let has_struck = |screen: &Value| shows(screen, "Chronophage hits") || shows(screen, "Chronophage crits");
    window.press("lab:tab:core:why");
    while !has_struck(&window.screen()) {
        window.press("end_turn");
    }
    window.screenshot("lab_why");
    window.press("lab:tab:edit");
    let fight = window.pieces();

    let stats = workshop.read(STATS);
    let line = stats.lines().find(|line| line.trim_start().starts_with("str: ")).unwrap();
    workshop.edit(STATS, line, "str: 36,");
    window.until(|screen| shows(screen, "emblem_void:chronophage stats.str"));
    assert_eq!(window.pieces(), fight);
    window.press("lab:replay");
    window.until(|screen| shows(screen, "turns out differently: End turn") && shows(screen, "Chronophage"));
    window.until(|screen| shows(screen, "Harder. "));
    window.screenshot("lab_edit");
}

#[test]
#[ignore = "needs an X display"]
fn the_console_takes_several_lines_from_the_clipboard_and_the_key_that_follows() {
    let workshop = Workshop::new();
    let mut window = Window::open_with(&workshop, "play emblem --dev --scenario chronophage");
    window.press("lab:tab:console");
    let _copied = Copied::new("local word = 'Är' -- a comment\r\n\treturn word .. 'ger'\n");
    window.in_one_frame(|window| {
        window.key("ctrl+v");
        window.key("Return");
    });
    window.until(|screen| shows(screen, "\"Ärger\""));
}

#[test]
#[ignore = "needs an X display"]
fn typing_goes_on_when_the_clipboard_is_empty_or_its_owner_hangs() {
    let workshop = Workshop::new();
    let mut window = Window::open_with(&workshop, "play emblem --dev --scenario chronophage");
    window.press("lab:tab:console");
    window.key("ctrl+v");
    window.key("a");
    window.until(|screen| shows(screen, "> a│"));
    let copied = Copied::new("never sent");
    copied.stop_answering();
    window.key("ctrl+v");
    window.key("b");
    window.until(|screen| shows(screen, "> ab│"));
}

#[test]
#[ignore = "needs an X display"]
fn the_console_takes_caps_lock_and_a_symbol_whose_key_is_a_shortcut() {
    let workshop = Workshop::new();
    let settings = r#"(format: 1, language: "en", settings: {}, keys: {"emblem:danger": ["shift+9"]})"#;
    workshop.write(SETTINGS, settings);
    let mut window = Window::open_with(&workshop, "play emblem --dev --scenario chronophage");
    window.press("lab:tab:console");
    window.key_with_caps_lock("a");
    window.key("shift+9");
    window.key("b");
    window.until(|screen| shows(screen, "> A(b│"));
}

#[test]
#[ignore = "needs an X display"]
fn the_key_for_a_replay_works_on_another_tab_and_a_long_word_stays_in_the_panel() {
    let workshop = Workshop::new();
    let mut window = Window::open_with(&workshop, "play emblem --dev --scenario chronophage");
    window.press("lab:tab:core:why");
    window.press("end_turn");
    window.screen();
    let fault = "require('riftloom').on('core:turn_closing', function() error(('x'):rep(90)) end)";
    workshop.write("mods/emblem_void/scripts/fault.lua", fault);
    window.until(|screen| shows(screen, "Reloaded"));
    window.key("ctrl+p");
    let screen = window.until(|screen| shows(screen, "Command 1 turns out differently"));
    window.screenshot("lab_long_word");
    assert_eq!(items(&screen["flaws"]).find(|flaw| flaw["kind"] == "overflow"), None);
}
