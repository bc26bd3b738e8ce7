//! The state, as a tree that unfolds.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::panel::request;
use crate::shell::widgets::text;

const MOST_ROWS: usize = 600;
const LONGEST_SUMMARY: usize = 44;

pub fn widgets(state: &Value, unfolded: &BTreeSet<String>) -> Vec<Value> {
    let mut rows = Vec::new();
    add_children(state, "", 0, unfolded, &mut rows);
    vec![json!({ "type": "column", "gap": 1, "children": rows })]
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
        let summary: String = if is_unfolded {
            String::new()
        } else {
            value.to_string().chars().take(LONGEST_SUMMARY.saturating_sub(key.len() + depth)).collect()
        };
        let children = [
            json!({ "type": "column", "width": 10 * depth }),
            text(&format!("{arrow} {key}"), "code", "accent"),
            text(&summary, "code", if is_table { "muted" } else { "text" }),
        ];
        let mut row = json!({ "type": "row", "gap": 6, "children": children });
        if is_table {
            (row["id"], row["action"]) = (format!("lab:{path}").into(), request("fold", json!({ "path": path })));
        }
        rows.push(row);
        if is_unfolded {
            add_children(value, &path, depth + 1, unfolded, rows);
        }
    }
}
