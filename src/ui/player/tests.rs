use serde_json::{Value, json};

use crate::ui::testing::{Driver, board, button, column, widget, with};

fn walk() -> Value {
    json!([
        { "type": "move", "piece": 7, "path": [2, 3] },
        { "type": "bar", "piece": 7, "value": 3 },
        { "type": "log", "text": "Ouch" },
    ])
}

fn battle(cell: usize) -> Value {
    column(
        json!([board(cell), with(button("Next"), json!({ "wait": true, "keys": ["n"] })), { "type": "log", "height": 60 }]),
    )
}

fn hero(driver: &Driver) -> (usize, Value) {
    let piece = driver.ui.report().boards.remove(0).pieces.remove(0);
    (piece.cell, piece.bar.unwrap()["value"].clone())
}

#[test]
fn cues_play_in_order_on_the_old_board_and_then_the_view_takes_over() {
    let mut driver = Driver::new(battle(1));
    driver.show(battle(12), walk());
    assert_eq!(hero(&driver), (3, json!(8)));
    assert!(driver.ui.report().busy && driver.ui.report().texts.is_empty());
    driver.wait(0.13);
    assert_eq!(hero(&driver), (3, json!(3)));
    driver.wait(0.3);
    assert_eq!(hero(&driver), (12, json!(8)));
    assert_eq!(driver.ui.report().texts, ["Next", "Ouch"]);
}

#[test]
fn together_starts_with_the_cue_before() {
    let mut driver = Driver::new(battle(1));
    driver.show(
        battle(1),
        json!([{ "type": "pause", "seconds": 1 }, { "type": "warp", "piece": 7, "cell": 5, "together": true }]),
    );
    assert_eq!(hero(&driver).0, 5);
    driver.wait(0.9);
    assert!(driver.ui.report().busy);
    driver.wait(0.11);
    assert!(!driver.ui.report().busy);
}

#[test]
fn the_old_tree_stays_while_cues_play_on_a_board_that_is_gone() {
    let mut driver = Driver::new(battle(1));
    driver.show(button("Victory"), walk());
    assert_eq!(hero(&driver).0, 3);
    driver.wait(1.0);
    assert_eq!(driver.ui.report().texts, ["Victory"]);
    driver.show(battle(1), walk());
    assert_eq!(hero(&driver).0, 3);
}

#[test]
fn going_on_only_skips_but_other_input_is_handled_too() {
    let mut driver = Driver::new(battle(1));
    driver.show(battle(12), walk());
    driver.click(driver.cell(2));
    assert_eq!((driver.received(), hero(&driver).0), (json!([]), 12));
    assert_eq!(driver.ui.report().texts, ["Next", "Ouch"]);
    driver.show(battle(1), walk());
    driver.keys("n");
    assert_eq!(driver.received(), json!([{ "press": "Next" }]));
}

#[test]
fn a_primary_button_only_skips_by_key_and_by_click() {
    let screen = column(json!([board(1), with(button("End"), json!({ "style": "primary", "keys": ["e"] }))]));
    let mut driver = Driver::new(screen.clone());
    driver.show(screen.clone(), walk());
    driver.keys("e");
    driver.show(screen, walk());
    driver.click(driver.target("End"));
    assert_eq!((driver.received(), driver.ui.report().busy), (json!([]), false));
    driver.keys("e");
    assert_eq!(driver.received(), json!([{ "press": "End" }]));
}

#[test]
fn a_board_with_a_camera_never_swallows_input() {
    let dungeon = with(board(1), json!({ "camera": { "cell": 1, "tile_size": 40 }, "minimap": true }));
    let mut driver = Driver::new(dungeon.clone());
    driver.show(dungeon, walk());
    driver.click(driver.cell(2));
    assert_eq!(driver.received(), json!([{ "press": "map", "cell": 2 }]));
}

#[test]
fn cues_about_what_is_not_there_are_skipped() {
    let mut driver = Driver::new(battle(1));
    let astray = json!([
        { "type": "remove", "piece": "ghost" },
        { "type": "move", "piece": 7, "path": [99] },
        { "type": "move", "piece": 7, "path": [] },
        { "type": "tiles", "cells": [99], "tile": "." },
    ]);
    driver.show(battle(1), astray);
    assert!(!driver.ui.report().busy);
}

#[test]
fn every_cue_ends_and_the_screen_goes_idle() {
    let mut driver = Driver::new(battle(1));
    let all = json!([
        { "type": "spawn", "spawned": { "id": "imp", "cell": 2, "sprite": "a:imp" } },
        { "type": "strike", "piece": 7, "cell": 2 },
        { "type": "strike", "piece": 7, "cell": 1, "sprite": "a:arrow" },
        { "type": "float", "cell": 2, "text": "9", "big": true },
        { "type": "burst", "cells": [1, 2], "sprite": "a:fire" },
        { "type": "warp", "piece": "imp", "cell": 9 },
        { "type": "remove", "piece": "imp" },
        { "type": "tiles", "cells": [3], "tile": "void" },
        { "type": "shake" },
        { "type": "banner", "text": "Dawn", "detail": "At last" },
    ]);
    driver.show(battle(1), all);
    let frames = (0..500).take_while(|_| driver.wait(0.02)).count();
    assert!((100..200).contains(&frames), "{frames} frames");
}

#[test]
fn a_log_shows_its_own_text_until_it_has_a_line() {
    let screen = column(json!([{ "type": "log", "text": "Quiet" }]));
    let mut driver = Driver::new(screen.clone());
    assert_eq!(driver.ui.report().texts, ["Quiet"]);
    driver.show(screen, json!([{ "type": "log", "text": "Ouch" }]));
    driver.wait(1.0);
    assert_eq!(driver.ui.report().texts, ["Ouch"]);
}

#[test]
fn another_run_clears_the_cues_and_the_log() {
    let mut driver = Driver::new(battle(1));
    driver.show(battle(1), json!([{ "type": "log", "text": "Old" }, { "type": "pause", "seconds": 9 }]));
    driver.app.session += 1;
    driver.wait(0.0);
    assert_eq!(driver.ui.report().texts, ["Next"]);
}

#[test]
fn cues_hold_back_only_the_overlay_widgets_that_wait() {
    let mut driver = Driver::new(board(1));
    driver.app.overlay = Some(widget(column(json!([button("Toast"), with(button("Again"), json!({ "wait": true }))]))));
    driver.show(board(1), walk());
    assert_eq!(driver.ui.report().texts, ["Toast"]);
    driver.wait(1.0);
    assert_eq!(driver.ui.report().texts, ["Toast", "Again"]);
}

#[test]
fn a_sound_starts_with_its_cue_and_a_skipped_cue_is_silent() {
    let mut driver = Driver::new(battle(1));
    let cues = json!([
        { "type": "remove", "piece": 99, "sound": "a:absent" },
        { "type": "move", "piece": 7, "path": [2, 3], "sound": "a:step" },
        { "type": "sound", "sound": "a:bell" },
        { "type": "bar", "piece": 7, "value": 3, "sound": "a:bell" },
        { "type": "shake", "sound": "a:skipped" },
    ]);
    driver.show(battle(3), cues);
    assert_eq!(driver.ui.take_sounds(), ["a:step"]);
    driver.wait(0.13);
    assert_eq!(driver.ui.take_sounds(), ["a:bell"]);
    driver.keys("space");
    driver.wait(1.0);
    assert!(driver.ui.take_sounds().is_empty());
    driver.keys("n");
    assert_eq!(driver.ui.take_sounds(), ["riftloom:press"]);
}

#[test]
fn the_speed_setting_shortens_the_wait_and_instant_keeps_the_words() {
    let cues = json!([
        { "type": "pause", "seconds": 1 },
        { "type": "float", "cell": 2, "text": "5" },
        { "type": "log", "text": "Ouch" },
    ]);
    for (cue_length, is_busy) in [(1.0, true), (0.5, false)] {
        let mut driver = Driver::new(battle(1));
        driver.app.comfort.cue_length = cue_length;
        driver.show(battle(2), cues.clone());
        driver.wait(0.7);
        assert_eq!(driver.ui.report().busy, is_busy);
    }
    let mut driver = Driver::new(battle(1));
    driver.app.comfort.cue_length = 0.0;
    driver.show(battle(2), json!([cues[0], cues[1], cues[2], { "type": "banner", "text": "Dawn" }]));
    assert_eq!((driver.ui.report().busy, hero(&driver).0), (false, 2));
    driver.wait(0.5);
    assert_eq!(driver.ui.report().texts, ["Next", "Ouch", "Dawn"]);
    assert!(driver.ui.player.playing.iter().any(|playing| matches!(playing.effect, super::Effect::Float { .. })));
}

#[test]
fn at_instant_speed_a_cell_shows_only_its_last_two_numbers() {
    let float = |(cell, text): (u8, &str)| json!({ "type": "float", "cell": cell, "text": text, "together": true });
    let cues = json!([(2, "a"), (3, "b"), (2, "c"), (2, "d"), (2, "e")].map(float));
    for (cue_length, expected) in [(0.0, "bde"), (1.0, "abcde")] {
        let mut driver = Driver::new(battle(1));
        driver.app.comfort.cue_length = cue_length;
        driver.show(battle(2), cues.clone());
        let shown = driver.ui.player.playing.iter().filter_map(|playing| match &playing.effect {
            super::Effect::Float { text, .. } => Some(text.as_str()),
            _ => None,
        });
        assert_eq!(shown.collect::<String>(), expected);
    }
}

#[test]
fn under_reduced_motion_no_cue_moves_or_flashes_a_piece() {
    for cue in [
        json!({ "type": "move", "piece": 7, "path": [2, 3] }),
        json!({ "type": "warp", "piece": 7, "cell": 3 }),
        json!({ "type": "strike", "piece": 7, "cell": 2 }),
        json!({ "type": "bar", "piece": 7, "value": 1 }),
        json!({ "type": "shake" }),
    ] {
        for reduced_motion in [false, true] {
            let mut driver = Driver::new(battle(1));
            driver.app.comfort.reduced_motion = reduced_motion;
            driver.show(battle(1), json!([cue]));
            driver.wait(0.05);
            let (player, board) = (&driver.ui.player, driver.ui.player.stage.as_ref().unwrap());
            let (piece, pose) = player.poses(board, true).remove(0);
            let is_still = pose.position + player.shake() == board.position(piece.cell) && pose.flash == 0.0;
            assert_eq!(is_still, reduced_motion, "{cue}");
        }
    }
}
