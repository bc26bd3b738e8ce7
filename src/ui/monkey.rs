//! Random trees, cues and input, at odd window sizes.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

use super::geometry::{point, rect};
use super::layout::Layout;
use super::testing::{Driver, board, button, column, widget, with};
use super::{App, Event, text};

/// Any of these widgets, with some of the fields that every widget can have.
fn decorated(widgets: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    let extras = vec![
        json!({ "width": 0 }),
        json!({ "width": 16_384 }),
        json!({ "height": 0.4 }),
        json!({ "height": 300 }),
        json!({ "grow": 1 }),
        json!({ "at": [1.5, 0] }),
        json!({ "tooltip": board(1) }),
        json!({ "wait": true }),
        json!({ "hint": { "id": "a:b", "text": "Look" } }),
        json!({ "hover": [], "keys": ["enter", "x"] }),
        json!({ "disabled": true }),
        json!({ "focus": true, "id": "same" }),
        json!({ "drag": 1, "drop": [] }),
    ];
    (widgets, subsequence(extras, 0..4)).prop_map(|(widget, extras)| extras.into_iter().fold(widget, with))
}

fn tree() -> impl Strategy<Value = Value> {
    let leaves = vec![
        button("Go"),
        board(12),
        with(
            board(1),
            json!({ "columns": 1, "rows": 1, "tiles": [0], "marks": [{ "cells": [1, 1], "color": "bad", "style": "path" }] }),
        ),
        with(board(5), json!({ "camera": { "cell": 5, "tile_size": 512 }, "minimap": true, "cursor": 12 })),
        json!({ "type": "text", "text": "  två ord\n\n日本語 " }),
        json!({ "type": "bar", "value": -3, "max": 0, "loss": 9, "notches": [1] }),
        json!({ "type": "image", "sprite": "a:b" }),
        json!({ "type": "log" }),
        json!({ "type": "shortcut" }),
    ];
    decorated(select(leaves)).prop_recursive(4, 24, 4, |inner| {
        let looks = vec![
            json!({ "scroll": true }),
            json!({ "modal": true }),
            json!({ "wrap": true }),
            json!({ "style": "panel" }),
        ];
        let parts = (
            select(vec!["row", "column", "stack", "canvas"]),
            prop::collection::vec(inner, 0..4),
            subsequence(looks, 0..3),
        );
        decorated(parts.prop_map(|(flow, children, looks)| {
            looks.into_iter().fold(json!({ "type": flow, "children": children }), with)
        }))
    })
}

fn event() -> impl Strategy<Value = Event> {
    let at = || (-9.0_f32..700.0, -9.0_f32..500.0).prop_map(|(x, y)| point(x, y));
    let keys = vec!["enter", "escape", "tab", "shift+tab", "up", "down", "left", "right", "page_down", "f1", "x"];
    prop_oneof![
        at().prop_map(Event::Move),
        at().prop_map(Event::Press),
        at().prop_map(Event::Release),
        (-9.0_f32..9.0).prop_map(Event::Wheel),
        select(keys).prop_map(|name| Event::Key(name.parse().unwrap())),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_screen_survives_any_input_and_keeps_its_targets_in_the_window(
        screens in prop::collection::vec((tree(), prop::collection::vec(event(), 12)), 3),
        (width, height) in select(vec![(1, 1), (700, 500), (90, 2000)]),
    ) {
        let mut driver = Driver::new(column(json!([])));
        driver.app.wants_hints = true;
        driver.ui.resize(width as f32, height as f32);
        for (screen, events) in screens {
            let cues = json!([{ "type": "move", "piece": 7, "path": [12] }, { "type": "float", "cell": 12, "text": "1" }]);
            driver.show(screen, cues);
            text::render(&driver.app.screen, &|key| driver.app.text(key));
            for event in events {
                driver.send(event);
                driver.wait(0.1);
            }
            for target in driver.ui.report().targets {
                prop_assert!(target.x >= 0 && target.x + target.width <= width, "{target:?}");
                prop_assert!(target.y >= 0 && target.y + target.height <= height, "{target:?}");
            }
        }
    }

    #[test]
    fn a_layout_does_not_depend_on_the_one_before(parts in prop::collection::vec(tree(), 3), scale in select(vec![1.0, 1.5])) {
        let window = rect(0.0, 0.0, 700.0, 500.0);
        let places = |layout: &mut Layout, order: [usize; 2]| {
            let screen = json!({ "type": "row", "children": order.map(|place| &parts[place]) });
            layout.show(&widget(screen), None, window, window, scale);
            layout.nodes.iter().map(|node| (node.area, node.overflow, node.lines.len())).collect::<Vec<_>>()
        };
        let mut kept = Layout::default();
        for order in [[0, 1], [0, 1], [0, 2], [1, 2], [2, 1]] {
            prop_assert_eq!(places(&mut kept, order), places(&mut Layout::default(), order));
        }
    }
}

#[test]
fn the_deepest_tree_that_is_allowed_lays_out() {
    let nest = |inner, depth: usize| json!({ "type": (["row", "column"][depth % 2]), "grow": 1, "children": [inner, button("Side")] });
    let driver = Driver::new((0..47).fold(button("Deep"), nest));
    assert_eq!(driver.ui.report().texts.len(), 48);
}
