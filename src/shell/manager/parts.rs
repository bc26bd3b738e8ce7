//! Shorthand for the manager's widgets.

use serde_json::{Value, json};

use super::Action;
use crate::mods::Item;
use crate::shell::widgets::{Words, text};

const LONGEST_LABEL: usize = 80;
const MOST_NAMED: usize = 6;

pub fn say(words: Words, key: &str, values: Value) -> String {
    words.say(&format!("manager.{key}"), values)
}

pub fn line(words: Words, key: &str, style: &str, color: &str) -> Value {
    text(&say(words, key, Value::Null), style, color)
}

/// A mod's words, cut to what a row has room for.
pub fn label(words: &str) -> String {
    cut(words, LONGEST_LABEL)
}

pub fn cut(words: &str, longest: usize) -> String {
    let first = words.lines().next().unwrap_or_default();
    let mut label: String = first.chars().take(longest).collect();
    label.extend((label.len() < first.len()).then_some('…'));
    label
}

/// `None` if there are no names.
pub fn listed(names: impl Iterator<Item = String>) -> Option<String> {
    let mut names: Vec<String> = names.take(MOST_NAMED + 1).map(|name| label(&name)).collect();
    if let Some(one_too_many) = names.get_mut(MOST_NAMED) {
        *one_too_many = "…".into();
    }
    (!names.is_empty()).then(|| names.join(", "))
}

pub(super) fn doing(action: Action) -> Value {
    json!({ "type": "riftloom:manager", "do": action })
}

/// Its id is `manager:KEY`, and its text has that key.
pub(super) fn button(words: Words, key: &str, action: Action) -> Value {
    let text = say(words, &format!("button.{key}"), Value::Null);
    json!({ "type": "button", "id": format!("manager:{key}"), "text": text, "action": doing(action) })
}

/// The widget, with more fields.
pub fn with(mut widget: Value, fields: Value) -> Value {
    for (name, value) in fields.as_object().into_iter().flatten() {
        widget[name] = value.clone();
    }
    widget
}

pub fn row(children: Vec<Value>) -> Value {
    json!({ "type": "row", "children": children })
}

pub fn column(children: Vec<Value>) -> Value {
    json!({ "type": "column", "children": children })
}

pub fn picture(item: &Item, size: u32) -> Value {
    let sprite = item.picture.as_deref().unwrap_or("riftloom:parcel");
    json!({ "type": "image", "sprite": sprite, "width": size, "height": size })
}

/// Sentences in a well, each behind a bar of colour.
pub fn notes(sentences: &[String], color: &str) -> Option<Value> {
    let note = |sentence: &String| {
        let bar = json!({ "type": "column", "width": 3, "background": color });
        with(row(vec![bar, with(text(sentence, "small", "text"), json!({ "grow": 1 }))]), json!({ "align": "stretch" }))
    };
    (!sentences.is_empty()).then(|| with(column(sentences.iter().map(note).collect()), json!({ "style": "inset" })))
}
