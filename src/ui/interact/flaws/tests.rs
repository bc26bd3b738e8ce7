use serde_json::{Value, json};

use super::FlawKind::{self, Clipped, MissingSprite, Overflow, Overlap, RawText, Unreachable};
use crate::ui::Event;
use crate::ui::testing::{Driver, button, column, with};

fn text(words: &str) -> Value {
    json!({ "type": "text", "text": words })
}

fn kinds(driver: &Driver) -> Vec<FlawKind> {
    let mut kinds: Vec<FlawKind> = driver.ui.report().flaws.iter().map(|flaw| flaw.kind).collect();
    kinds.dedup();
    kinds
}

#[track_caller]
fn assert_flaws(children: Value, expected: &[FlawKind]) {
    let driver = Driver::new(with(column(children), json!({ "align": "start" })));
    assert_eq!(kinds(&driver), expected, "{:#?}", driver.ui.report().flaws);
}

#[test]
fn text_must_fit_its_widget_its_box_and_the_window() {
    let long = "many words that need more than one line";
    assert_flaws(json!([with(text(long), json!({ "width": 120 }))]), &[]);
    assert_flaws(json!([with(text(long), json!({ "width": 120, "height": 22 }))]), &[Overflow]);
    assert_flaws(json!([with(button(long), json!({ "width": 120, "height": 30 }))]), &[Overflow]);
    assert_flaws(json!([with(text("Unbreakable"), json!({ "width": 40 }))]), &[Clipped]);
    assert_flaws(
        json!([with(column(json!([text("a"), text("b")])), json!({ "style": "card", "height": 40 }))]),
        &[Overflow],
    );
    assert_flaws(json!(vec![text("line"); 40]), &[Overflow]);
}

#[test]
fn what_scrolls_is_no_flaw_unless_it_is_too_wide_or_has_no_room() {
    let list =
        |row: Value, size: Value| json!([with(with(column(json!(vec![row; 40])), json!({ "scroll": true })), size)]);
    assert_flaws(list(button("Row"), json!({ "height": 200 })), &[]);
    assert_flaws(list(text("Row"), json!({ "height": 8 })), &[Clipped]);
    let wide = with(text("a row that is far too wide"), json!({ "width": 400 }));
    assert_flaws(list(wide, json!({ "height": 200, "width": 80 })), &[Clipped]);
}

#[test]
fn text_may_lie_over_text_only_on_a_layer_of_its_own() {
    let card = |words| with(column(json!([text(words)])), json!({ "style": "card", "padding": 0 }));
    let both = |flow, above| json!([{ "type": flow, "width": 200, "height": 100, "children": [card("under"), above] }]);
    assert_flaws(both("stack", text("above")), &[Overlap]);
    assert_flaws(both("stack", card("above")), &[]);
    assert_flaws(both("canvas", card("above")), &[Overlap]);
}

#[test]
fn a_target_must_be_in_the_window_and_uncovered() {
    let blank = json!({ "type": "button", "width": 50, "action": [] });
    assert_flaws(json!([{ "type": "spacer", "height": 710 }, blank]), &[Unreachable]);
    let under = |above| json!([{ "type": "stack", "children": [blank, above] }]);
    assert_flaws(under(json!({ "type": "column", "hover": [] })), &[Unreachable]);
    assert_flaws(under(json!({ "type": "column", "style": "card" })), &[]);
}

#[test]
fn ids_keys_and_placeholders_are_found_in_texts_tooltips_and_cues() {
    for raw in ["Got emblem:iron_sword.", "(menu:title)", "Hit for {amount}!", "iron_sword", "HP nil", "\u{10ffff}"] {
        assert_flaws(json!([text(raw)]), &[RawText]);
        assert_flaws(json!([with(button("Go"), json!({ "tooltip": column(json!([text(raw)])) }))]), &[RawText]);
        assert_flaws(json!([with(text(raw), json!({ "style": "code" }))]), &[]);
        let mut driver = Driver::new(column(json!([])));
        driver.show(column(json!([])), json!([{ "type": "log", "text": raw }]));
        assert_eq!(kinds(&driver), [RawText]);
    }
    for fine in ["Range: 1-2", "At 12:30, odds 3:1", "No `emblem:sword` here", "saves/my_run.ron", "{ }", "Vanilla ★"]
    {
        assert_flaws(json!([text(fine)]), &[]);
    }
}

#[test]
fn a_flaw_names_the_nearest_id_and_a_missing_sprite() {
    let image = json!({ "type": "image", "sprite": "a:absent" });
    let driver = Driver::new(with(column(json!([image, text("{x}")])), json!({ "id": "sheet" })));
    assert_eq!(kinds(&driver), [RawText, MissingSprite]);
    let said: Vec<String> = driver.ui.report().flaws.iter().map(ToString::to_string).collect();
    assert_eq!(said, ["\"{x}\" shows the unfilled placeholder `{x}` (in `sheet`)", "there is no sprite `a:absent`"]);
}

#[test]
fn a_tooltip_is_measured_once_it_shows() {
    let tall = with(button("Go"), json!({ "tooltip": column(json!(vec![text("line"); 40])) }));
    let mut driver = Driver::new(column(json!([tall])));
    assert_eq!(kinds(&driver), []);
    driver.send(Event::Move(driver.target("Go")));
    driver.wait(0.0);
    driver.wait(1.0);
    assert_eq!(kinds(&driver), [Overflow]);
}
