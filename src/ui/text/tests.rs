use std::io::Cursor;

use serde_json::{Value, json};

use crate::ui::App;
use crate::ui::testing::{Script, board, button, column, cues, widget, with};

fn play(app: &mut Script, input: &str) -> String {
    let mut output = Vec::new();
    super::run(app, Cursor::new(input.to_owned()), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

fn battle() -> Value {
    let marks = json!({ "marks": [{ "cells": [3, 4], "color": "ally", "name": "Move" }], "hover": { "over": 1 } });
    let buttons = [
        with(button("End"), json!({ "keys": ["e"] })),
        with(button("Cast"), json!({ "disabled": true, "tooltip": "No mana" })),
    ];
    let bar = json!({ "type": "bar", "value": 9, "max": 12, "loss": 3 });
    let panel = with(column(json!([bar, { "type": "row", "children": buttons }])), json!({ "style": "panel" }));
    column(json!([{ "type": "text", "style": "title", "text": "Ford" }, with(board(6), marks), panel]))
}

#[test]
fn a_screen_reads_as_text() {
    let app = Script::showing(battle());
    let expected = "\
== Ford ==
    a  b  c  d
  1 .  .  .* .*
  2 .  H  .  .
  3 .  .  .  .
. Grass
H b2  Hero 8/10
* Move: c1 d1
+---------------------------------------
| |######xxx...| 9/12
| [1] End <e>  [2] Cast (unavailable)
";
    assert_eq!(super::render(&app.screen, &|key| app.text(key)), expected);
}

#[test]
fn numbers_keys_and_cells_press_and_the_end_of_input_closes() {
    let mut app = Script::showing(battle());
    let output = play(&mut app, "\u{feff}1\r\ne\nC2\n2\nz9\n?b2");
    let (end, over) = (json!({ "press": "End" }), |cell: usize| json!({ "over": 1, "cell": cell }));
    assert_eq!(app.received, [end.clone(), end, over(7), json!({ "press": "map", "cell": 7 }), over(6)]);
    for said in ["No mana", "Nothing here answers to \"z9\"", "b2: Grass, Hero 8/10"] {
        assert!(output.contains(said), "{output}");
    }
    assert_eq!(output.matches("== Ford ==").count(), 1);
    assert!(app.closed);
}

#[test]
fn cues_come_before_the_new_screen_without_control_characters() {
    let mut app = Script::showing(button("Go"));
    let told = cues(json!([{ "type": "log", "text": "Hit\u{1b}[2J" }, { "type": "banner", "text": "Dawn" }]));
    app.replies.push_back((widget(button("Next\u{7}")), told));
    let output = play(&mut app, "1\nquit\n1\n");
    assert!(output.ends_with("Hit\u{fffd}[2J\n*** Dawn ***\n\n[1] Next\u{fffd}\n> "), "{output}");
    assert_eq!(app.received.len(), 1);
}

#[test]
fn only_a_modal_box_can_be_reached() {
    let modal = with(column(json!([button("Yes")])), json!({ "modal": true }));
    let mut app = Script::showing(json!({ "type": "stack", "children": [battle(), modal] }));
    play(&mut app, "e\na1\n2\n1\n");
    assert_eq!(app.received, [json!({ "press": "Yes" })]);
}

#[test]
fn a_thing_is_dragged_by_pressing_it_and_then_its_place() {
    let mut app = Script::showing(column(
        json!([{ "type": "button", "text": "Gem", "drag": 5 }, with(board(1), json!({ "drop": [] }))]),
    ));
    play(&mut app, "1\nb1\n");
    assert_eq!(app.received, [json!({ "cell": 2, "dragged": 5 })]);
}
