//! The state, as a tree that unfolds.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::panel::request;
use crate::shell::widgets::{Words, text};

/// The top scene's data comes first, under the name that the console has for it.
pub const DATA: &str = "data";
const MOST_ROWS: usize = 600;
const FEWEST_CHILDREN: usize = 50;
const KEYWORDS: &str =
    "and break do else elseif end false for function if in local nil not or repeat return then true until while";
const LONGEST_SUMMARY: usize = 42;
const LONGEST_TOOLTIP: usize = 400;

pub fn widgets(state: &Value, unfolded: &BTreeSet<String>, words: Words) -> Vec<Value> {
    let mut rows = Vec::new();
    let top = state["scenes"].as_array().and_then(|scenes| scenes.last());
    top.into_iter().for_each(|scene| add_children(&json!({ DATA: scene["data"] }), "", 0, unfolded, words, &mut rows));
    add_children(state, "", 0, unfolded, words, &mut rows);
    vec![json!({ "type": "column", "style": "inset", "gap": 2, "group": true, "children": rows })]
}

fn add_children(
    parent: &Value,
    path: &str,
    depth: usize,
    unfolded: &BTreeSet<String>,
    words: Words,
    rows: &mut Vec<Value>,
) {
    let fields = parent.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), step_to(key), value));
    let items = parent.as_array().into_iter().flatten().zip(1..);
    let mut children = fields.chain(items.map(|(value, index)| (format!("[{index}]"), format!("[{index}]"), value)));
    for (place, (key, step, value)) in children.by_ref().enumerate() {
        // Past the limit each table still shows its start, so that a long one does not hide those after it.
        if rows.len() >= MOST_ROWS && place >= FEWEST_CHILDREN {
            let more = text(&words.say("lab.more", json!({ "count": children.count() + 1 })), "small", "muted");
            return rows.push(json!({ "type": "row", "gap": 6, "children": [indent(depth), more] }));
        }
        let path = format!("{path}{step}").trim_start_matches('.').to_owned();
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
            indent(depth),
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
            add_children(value, &path, depth + 1, unfolded, words, rows);
        }
    }
}

/// As Lua writes it.
fn step_to(key: &str) -> String {
    let is_name = key.starts_with(|first: char| !first.is_ascii_digit())
        && key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !KEYWORDS.split(' ').any(|word| word == key);
    if is_name { format!(".{key}") } else { format!("[{key:?}]") }
}

fn indent(depth: usize) -> Value {
    json!({ "type": "column", "width": 10 * depth })
}

fn shortened(text: &str, most_letters: usize) -> String {
    text.char_indices().nth(most_letters).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
