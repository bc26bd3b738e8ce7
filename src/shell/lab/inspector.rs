//! The state, as a tree that unfolds.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::panel::request;
use crate::shell::widgets::text;

/// The top scene's data comes first, under the name that the console has for it.
pub const DATA: &str = "data";
const MOST_ROWS: usize = 600;
const LONGEST_SUMMARY: usize = 42;
const LONGEST_TOOLTIP: usize = 400;

pub fn widgets(state: &Value, unfolded: &BTreeSet<String>) -> Vec<Value> {
    let mut rows = Vec::new();
    let top = state["scenes"].as_array().and_then(|scenes| scenes.last());
    top.into_iter().for_each(|scene| add_children(&json!({ DATA: scene["data"] }), "", 0, unfolded, &mut rows));
    add_children(state, "", 0, unfolded, &mut rows);
    vec![json!({ "type": "column", "style": "inset", "gap": 2, "group": true, "children": rows })]
}

fn add_children(parent: &Value, path: &str, depth: usize, unfolded: &BTreeSet<String>, rows: &mut Vec<Value>) {
    let fields = parent.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value));
    let items = parent.as_array().into_iter().flatten().zip(1..).map(|(value, index)| (format!("[{index}]"), value));
    for (key, value) in fields.chain(items) {
        if rows.len() >= MOST_ROWS {
            return;
        }
        let path =
            if path.is_empty() || key.starts_with('[') { format!("{path}{key}") } else { format!("{path}.{key}") };
        let (is_table, is_unfolded) = (value.is_array() || value.is_object(), unfolded.contains(&path));
        let arrow = if !is_table {
            " "
        } else if is_unfolded {
            "▾"
        } else {
            "▸"
        };
        let whole = if is_unfolded { String::new() } else { value.to_string() };
        let summary = shortened(&whole, LONGEST_SUMMARY.saturating_sub(key.len() + depth * 3 / 2));
        let children = [
            json!({ "type": "column", "width": 10 * depth }),
            text(&format!("{arrow} {key}"), "code", "accent"),
            text(&summary, "code", if is_table { "muted" } else { "text" }),
        ];
        let mut row = json!({ "type": "row", "gap": 6, "children": children });
        row["tooltip"] = text(shortened(&format!("{path}\n{whole}"), LONGEST_TOOLTIP).trim_end(), "code", "text");
        if is_table {
            (row["id"], row["action"]) = (format!("lab:{path}").into(), request("fold", json!({ "path": path })));
        }
        rows.push(row);
        if is_unfolded {
            add_children(value, &path, depth + 1, unfolded, rows);
        }
    }
}

fn shortened(text: &str, most_letters: usize) -> String {
    text.char_indices().nth(most_letters).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
