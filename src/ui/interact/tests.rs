use serde_json::{Value, json};

use super::Event;
use crate::ui::geometry::point;
use crate::ui::testing::{Driver, board, button, column, widget, with};

fn presses(names: &[&str]) -> Value {
    names.iter().map(|name| json!({ "press": name })).collect()
}

fn keyed(text: &str, key: &str) -> Value {
    with(button(text), json!({ "keys": [key] }))
}

fn long_list() -> Driver {
    Driver::new(with(column((0..50).map(|row| button(&row.to_string())).collect()), json!({ "scroll": true })))
}

#[test]
fn clicks_land_at_any_window_size() {
    for (width, height) in [(640.0, 480.0), (1920.0, 1080.0), (3441.0, 1441.0)] {
        let mut driver = Driver::new(column(json!([board(1), button("Go")])));
        driver.ui.resize(width, height);
        driver.click(driver.cell(7));
        driver.click(driver.target("Go"));
        assert_eq!(driver.received(), json!([{ "press": "map", "cell": 7 }, { "press": "Go" }]));
        assert_eq!(driver.ui.report().inputs, 2);
    }
}

#[test]
fn each_input_of_a_frame_meets_the_screen_that_the_last_one_left() {
    let mut driver = Driver::new(button("One"));
    driver.app.replies.push_back((widget(button("Two")), Vec::new()));
    driver.click(point(9.0, 9.0));
    driver.click(point(19.0, 9.0));
    assert_eq!(driver.received(), presses(&["One", "Two"]));
}

#[test]
fn a_disabled_button_explains_itself_on_screen_and_cannot_be_pressed() {
    let locked = with(keyed("Go", "g"), json!({ "disabled": true, "tooltip": "Not yet" }));
    let mut driver = Driver::new(with(column(json!([locked])), json!({ "justify": "end", "align": "end" })));
    driver.click(driver.target("Go"));
    driver.keys("g");
    assert_eq!(driver.received(), json!([]));
    driver.wait(0.0);
    assert!(driver.wait(0.5));
    assert_eq!(driver.ui.report().texts, ["Go", "Not yet"]);
    let tip = driver.ui.tooltip.layout.as_ref().unwrap().nodes[0].area;
    assert_eq!(tip.kept_inside(driver.ui.window), tip);
}

#[test]
fn a_modal_box_takes_all_input_and_gives_the_focus_back() {
    let under = column(json!([button("First"), keyed("Under", "u")]));
    let modal = with(column(json!([with(button("Yes"), json!({ "focus": true }))])), json!({ "modal": true }));
    let mut driver = Driver::new(under.clone());
    let beneath = driver.target("Under");
    driver.keys("tab tab");
    driver.show(json!({ "type": "stack", "children": [under, modal] }), json!([]));
    driver.keys("u enter");
    driver.click(beneath);
    driver.show(under, json!([]));
    driver.keys("enter");
    assert_eq!(driver.received(), presses(&["Yes", "Under"]));
}

#[test]
fn the_overlay_lets_input_through_unless_it_is_modal() {
    let mut driver = Driver::new(column(json!([keyed("Screen", "s")])));
    let overlay = with(column(json!([keyed("Toast", "s"), keyed("Menu", "escape")])), json!({ "justify": "end" }));
    driver.app.overlay = Some(widget(overlay.clone()));
    driver.click(point(9.0, 9.0));
    driver.keys("s escape");
    driver.app.overlay = Some(widget(with(overlay, json!({ "modal": true }))));
    driver.click(point(9.0, 9.0));
    driver.keys("s");
    assert_eq!(driver.received(), presses(&["Screen", "Screen", "Menu", "Toast"]));
}

#[test]
fn arrows_move_the_focus_unless_a_shortcut_has_them() {
    let row = |left, right| json!({ "type": "row", "children": [button(left), button(right)] });
    let mut driver = Driver::new(column(json!([row("A", "B"), row("C", "D")])));
    driver.keys("down right enter down space shift+tab enter");
    assert_eq!(driver.received(), presses(&["B", "D", "C"]));
    let shortcut = json!({ "type": "shortcut", "keys": ["up"], "command": { "type": "step" } });
    driver.show(column(json!([row("A", "B"), row("C", "D"), shortcut])), json!([]));
    driver.keys("up enter");
    assert_eq!(driver.received(), json!([{ "command": { "type": "step" } }, { "press": "C" }]));
}

#[test]
fn a_board_reports_hovering_once_a_cell_and_when_the_pointer_leaves() {
    let mut driver = Driver::new(column(json!([with(board(1), json!({ "hover": { "over": 1 } })), button("Go")])));
    for at in [driver.cell(2), driver.cell(2) + point(5.0, 5.0), driver.target("Go")] {
        driver.send(Event::Move(at));
        driver.wait(0.0);
    }
    assert_eq!(driver.received(), json!([{ "over": 1, "cell": 2 }, { "over": 1 }]));
}

#[test]
fn the_keyboard_cursor_follows_arrows_and_a_changed_cursor() {
    let with_cursor = |cell: usize| with(board(1), json!({ "focus": true, "cursor": cell }));
    let mut driver = Driver::new(with_cursor(1));
    driver.keys("left right down enter");
    driver.show(with_cursor(1), json!([]));
    driver.keys("enter");
    driver.app.session += 1;
    driver.keys("enter");
    driver.show(with_cursor(12), json!([]));
    driver.keys("enter");
    assert_eq!(driver.received(), json!([6, 6, 6, 12].map(|cell| json!({ "press": "map", "cell": cell }))));
}

#[test]
fn things_are_dropped_by_dragging_by_two_clicks_and_by_keys() {
    let gem = json!({ "type": "button", "id": "gem", "text": "Gem", "drag": { "gem": 1 } });
    let mut driver = Driver::new(column(json!([gem, { "type": "button", "id": "slot", "drop": { "slot": 2 } }])));
    let (gem, slot) = (driver.target("gem"), driver.target("slot"));
    for event in [Event::Press(gem), Event::Move(slot), Event::Release(slot)] {
        driver.send(event);
    }
    driver.click(gem);
    driver.click(slot);
    driver.keys("up enter down enter");
    driver.keys("up enter escape down enter");
    assert_eq!(driver.received(), json!(vec![json!({ "slot": 2, "dragged": { "gem": 1 } }); 3]));
}

#[test]
fn a_list_scrolls_by_wheel_by_its_bar_and_after_the_focus() {
    let mut driver = long_list();
    let start = driver.target("5");
    driver.send(Event::Move(start));
    driver.send(Event::Wheel(-1.0));
    assert_eq!(driver.target("5"), start - point(0.0, 56.0));
    driver.send(Event::Press(point(1273.0, 50.0)));
    driver.send(Event::Release(point(1273.0, 719.0)));
    assert_eq!(driver.target("49").y, 702.0);
    driver.keys("tab");
    assert_eq!(driver.target("0").y, 18.0);
    assert_eq!(driver.received(), json!([]));
}

#[test]
fn paging_takes_the_focus_along_and_enter_presses_nothing_out_of_sight() {
    let mut driver = long_list();
    driver.keys("down end enter home enter page_down enter");
    assert_eq!(driver.received(), presses(&["49", "0", "15"]));
    driver.send(Event::Move(point(9.0, 9.0)));
    driver.send(Event::Wheel(-20.0));
    driver.keys("enter");
    assert_eq!(driver.received(), json!([]));
    driver.keys("enter");
    assert_eq!(driver.received(), presses(&["15"]));
}

#[test]
fn arrows_enter_a_list_from_above_and_do_not_run_off_into_the_one_beside_it() {
    let list = |name: &str, rows: usize| {
        let rows = (0..rows).map(|row| button(&format!("{name} {row}"))).collect();
        with(column(rows), json!({ "scroll": true, "height": 300 }))
    };
    let mut driver = Driver::new(column(json!([button("Top"), list("Buy", 30), button("Done")])));
    driver.keys("down down enter");
    assert_eq!(driver.received(), presses(&["Buy 0"]));
    let mut driver = Driver::new(json!({ "type": "row", "children": [list("Buy", 2), list("Sell", 30)] }));
    driver.keys("tab down down down enter");
    assert_eq!(driver.received(), presses(&["Buy 1"]));
}

#[test]
fn a_box_that_takes_drops_is_a_stop_only_while_something_is_carried() {
    let gem = json!({ "type": "button", "id": "gem", "text": "Gem", "drag": { "gem": 1 } });
    let bag = |name: &str, inside| with(column(json!([inside])), json!({ "padding": 20, "drop": { "bag": name } }));
    let mut driver = Driver::new(column(json!([bag("left", gem), bag("right", button("Coin"))])));
    driver.keys("down down enter up enter down enter");
    assert_eq!(driver.received(), json!([{ "press": "Coin" }, { "bag": "right", "dragged": { "gem": 1 } }]));
}

#[test]
fn what_a_key_opens_shows_its_focus_and_what_a_click_opens_does_not() {
    for by_key in [true, false] {
        let mut driver = Driver::new(keyed("Shop", "s"));
        driver.app.replies.push_back((widget(with(button("Buy"), json!({ "id": "buy", "focus": true }))), Vec::new()));
        if by_key {
            driver.keys("s")
        } else {
            driver.click(driver.target("Shop"))
        }
        assert_eq!(driver.ui.ring().is_some(), by_key);
    }
}

#[test]
fn an_idle_screen_is_not_redrawn() {
    let mut driver = long_list();
    driver.send(Event::Move(point(9.0, 9.0)));
    assert!(driver.wait(0.1));
    driver.send(Event::Move(point(12.0, 9.0)));
    assert!(!driver.wait(0.1) && !driver.wait(1.0));
}

#[test]
fn space_does_not_press_again_what_was_clicked() {
    let mut driver = Driver::new(button("End turn"));
    driver.click(driver.target("End turn"));
    driver.keys("space");
    assert_eq!(driver.received(), presses(&["End turn"]));
}

fn figure(text: &str) -> Value {
    json!({ "type": "text", "text": text, "tooltip": format!("About {text}") })
}

#[test]
fn tab_passes_over_tooltips_and_their_walk_keeps_the_hover_and_the_focus() {
    let map = with(board(1), json!({ "hover": { "over": 1 }, "focus": true, "cursor": 2 }));
    let step = json!({ "type": "shortcut", "keys": ["down"], "action": { "press": "step" } });
    let mut driver = Driver::new(column(json!([map, figure("Attack"), figure("Guard"), button("Go"), step])));
    driver.keys("tab enter shift+tab");
    assert_eq!(driver.received(), json!([{ "press": "Go" }, { "over": 1, "cell": 2 }]));
    for (key, tooltip) in [("f1", "About Attack"), ("down", "About Guard"), ("tab", "About Attack"), ("escape", "Go")] {
        driver.keys(key);
        driver.wait(0.0);
        assert_eq!(driver.ui.report().texts.last().unwrap(), tooltip);
    }
    driver.keys("enter");
    assert_eq!(driver.received(), json!([{ "press": "map", "cell": 2 }]));
}

#[test]
fn a_list_goes_to_a_row_that_becomes_selected_and_can_be_scrolled_away_from_it() {
    let list = |chosen: usize| {
        let card = |row: usize| with(column(json!([button(&row.to_string())])), json!({ "selected": row == chosen }));
        with(column((0..50).map(|row| column(json!([card(row)]))).collect()), json!({ "scroll": true }))
    };
    let mut driver = Driver::new(list(40));
    let is_in_sight = |driver: &Driver| {
        let selected = driver.ui.layout.nodes.iter().find(|node| node.widget.selected).unwrap();
        selected.clip.contains(selected.area.center())
    };
    assert!(is_in_sight(&driver));
    driver.keys("home");
    driver.ui.settle();
    assert!(!is_in_sight(&driver));
    driver.show(list(45), json!([]));
    assert!(is_in_sight(&driver));
}

#[test]
fn the_keyboard_scrolls_each_box_that_has_nothing_to_press() {
    let page = |id| with(column(vec![figure("Line"); 90].into()), json!({ "id": id, "scroll": true, "grow": 1 }));
    let mut driver = Driver::new(json!({ "type": "row", "children": [page("left"), page("right")] }));
    driver.keys("tab right down");
    let lists = driver.ui.layout.nodes.iter().filter(|node| node.scrolls());
    assert_eq!(lists.map(|node| node.scrolled > 0.0).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_callout_on_a_board_stands_inside_it_clear_of_the_pieces() {
    let mut driver = Driver::new(column(json!([])));
    driver.app.wants_hints = true;
    for cell in 1..=12 {
        driver.show(with(board(cell), json!({ "hint": { "id": "a:move", "text": "Move." } })), json!([]));
        let (layout, callout) = (&driver.ui.layout, driver.ui.layout.callout()[0].area);
        let (_, view) = driver.ui.board_of(&layout.nodes[0]).unwrap();
        assert!(callout.kept_inside(view.viewport) == callout && !callout.overlaps(view.cell(cell - 1)), "{cell}");
        driver.click(callout.origin() + point(5.0, 5.0));
    }
    assert_eq!(driver.received(), json!([]));
}

#[test]
fn a_callout_does_not_cover_what_the_keyboard_is_on() {
    let cell = |index: usize| {
        let hint = if index == 31 { json!({ "hint": { "id": "a:middle", "text": "Start here." } }) } else { json!({}) };
        with(with(button(&index.to_string()), json!({ "width": 170, "height": 70 })), hint)
    };
    let rows = (0..9).map(|row| json!({ "type": "row", "children": Vec::from_iter((7 * row..7 * row + 7).map(cell)) }));
    let mut driver = Driver::new(column(json!([])));
    driver.app.wants_hints = true;
    driver.show(column(rows.collect()), json!([]));
    for index in 0..63 {
        driver.keys("tab");
        driver.wait(0.0);
        let (_, ring) = driver.ui.ring().unwrap();
        assert!(!driver.ui.layout.callout()[0].area.overlaps(ring), "{index}");
    }
}

#[test]
fn tab_stops_once_in_a_group_and_the_arrows_move_within_it() {
    let rows = json!([button("a"), with(button("b"), json!({ "selected": true })), button("c"), button("d")]);
    let group = with(column(rows), json!({ "group": true }));
    let mut driver = Driver::new(column(json!([button("before"), group, button("after")])));
    for (keys, focus) in [("tab tab", "b"), ("down", "c"), ("tab", "after"), ("shift+tab shift+tab", "before")] {
        driver.keys(keys);
        assert_eq!(driver.ui.report().focus.as_deref(), Some(focus));
    }
}

#[test]
fn a_double_click_does_not_press_what_its_first_half_put_under_the_pointer() {
    let screen =
        |text: &str| column(json!([{ "type": "button", "id": "only", "text": text, "command": { "type": text } }]));
    let mut driver = Driver::new(screen("Sell (×2)"));
    let at = driver.target("only");
    driver.app.replies.extend(["Sell", "Take"].map(|text| (widget(screen(text)), Vec::new())));
    for _ in 0..3 {
        driver.click(at);
        driver.wait(0.13);
    }
    assert_eq!(driver.received(), json!([{ "command": { "type": "Sell (×2)" } }, { "command": { "type": "Sell" } }]));
    assert!(driver.ui.report().busy && driver.wait(0.1) && !driver.ui.report().busy);
    driver.click(at);
    assert_eq!(driver.received(), json!([{ "command": { "type": "Take" } }]));
}

#[test]
fn quick_clicks_on_a_board_all_count_until_one_opens_a_choice_under_the_pointer() {
    let mut driver = Driver::new(board(1));
    let choice = json!({ "type": "stack", "children": [{ "type": "column", "action": { "press": "choice" } }] });
    driver.app.replies.extend([board(2), choice].map(|screen| (widget(screen), Vec::new())));
    let at = driver.cell(6);
    for _ in 0..3 {
        driver.click(at);
        driver.wait(0.13);
    }
    assert_eq!(driver.received(), json!([{ "press": "map", "cell": 6 }, { "press": "map", "cell": 6 }]));
    driver.wait(0.2);
    driver.click(at);
    assert_eq!(driver.received(), presses(&["choice"]));
}

#[test]
fn a_double_click_tells_one_bare_number_from_another() {
    let mut driver = Driver::new(column(json!([button("120")])));
    driver.app.replies.push_back((widget(column(json!([button("140")]))), Vec::new()));
    let at = driver.target("120");
    (0..2).for_each(|_| driver.click(at));
    assert_eq!(driver.received(), presses(&["120"]));
}
