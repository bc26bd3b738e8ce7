use serde_json::{Value, json};

use super::Widget;
use crate::ui::Cue;
use crate::ui::testing::{board, button, column, widget, with};

fn error(tree: Value) -> String {
    Widget::from_json(&tree).unwrap_err()
}

#[test]
fn a_slip_gets_its_path_and_the_nearest_spelling() {
    let inside = |more| error(column(json!([false, with(button("Go"), more)])));
    let path = r#"view(column).children[2](button "Go")"#;
    assert_eq!(
        inside(json!({ "colour": "good" })),
        format!(r#"{path}: unknown field "colour"; did you mean "color"?"#)
    );
    assert_eq!(
        inside(json!({ "color": "acent" })),
        format!(r#"{path}.color: unknown colour "acent"; did you mean "accent"?"#)
    );
    assert_eq!(
        inside(json!({ "keys": ["ctrl+entr"] })),
        format!(r#"{path}.keys[1]: unknown key "entr"; did you mean "enter"?"#)
    );
    assert_eq!(
        inside(json!({ "width": "9" })),
        format!(r#"{path}.width: expected a number from 0 to 16384, found "9""#)
    );
    assert_eq!(error(json!({ "type": "buton" })), r#"view: unknown widget type "buton"; did you mean "button"?"#);
    assert_eq!(error(json!({ "type": "text", "txt": "" })), r#"view(text): unknown field "txt"; did you mean "text"?"#);
    assert_eq!(error(column(json!(["Hi"]))), r#"view(column).children[1]: expected a widget, found "Hi""#);
}

#[test]
fn a_board_is_checked_against_its_size() {
    assert_eq!(error(board(13)), r#"view(board "map").pieces[1].cell: expected a cell from 1 to 12, found 13"#);
    assert!(error(with(board(1), json!({ "rows": 4 }))).ends_with("a board of 4 by 4 needs 16 tiles, found 12"));
}

#[test]
fn lua_shapes_are_accepted() {
    let tree = widget(with(
        board(1),
        json!({ "columns": 4.0, "tiles": vec![1.0; 12], "legend": [[]], "hover": [], "tooltip": false }),
    ));
    assert!(tree.board().unwrap().look(11).is_some());
    assert!(tree.hover.is_some() && tree.tooltip.is_none());
}

#[test]
fn runaway_trees_are_refused() {
    assert!(error(column(vec![json!({ "type": "spacer" }); 20_000].into())).ends_with("at most 20000 widgets"));
    assert!(error((0..60).fold(button("Go"), |inner, _| column(json!([inner])))).ends_with("at most 48 deep"));
    assert!(error(with(board(1), json!({ "columns": 300, "rows": 300 }))).contains("at most 65536 cells"));
    assert!(error(json!({ "type": "text", "text": "a".repeat(70_000) })).contains("at most 65536 bytes"));
    assert!(
        error(column(vec![json!({ "type": "text", "text": "a".repeat(60_000) }); 20].into())).contains("too much text")
    );
}

#[test]
fn sprites_are_listed_from_boards_and_tooltips() {
    let tip = json!({ "sprite": "a:icon", "tooltip": { "type": "image", "sprite": "a:tip" } });
    assert_eq!(widget(column(json!([board(1), with(button("Go"), tip)]))).sprites(), ["a:hero", "a:icon", "a:tip"]);
}

#[test]
fn a_cue_is_checked_by_its_type() {
    let error = |cue| Cue::from_json(&cue).unwrap_err();
    assert_eq!(error(json!({ "type": "move", "piece": 1 })), r#"cue(move): missing field "path""#);
    assert_eq!(error(json!({ "type": "shak" })), r#"cue: unknown cue type "shak"; did you mean "shake"?"#);
}
