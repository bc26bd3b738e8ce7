//! What the thing under the cursor is, and where its value came from.

use serde_json::{Value, json};

use super::cursor::{Cursor, Expected, operators};
use super::protocol;
use super::symbols::{self, Meaning, Symbol};
use crate::content::{Provenance, Record, Step};
use crate::editor::shape::Shape;

const MOST_FIELDS: usize = 24;

pub fn hover(cursor: &Cursor) -> Option<Value> {
    let atom = cursor.atom();
    let mut parts = Vec::new();
    for symbol in symbols::under(cursor) {
        parts.push(describe(cursor, &symbol));
        if let Meaning::Record { record: Some(record), .. } = symbol.meaning {
            parts.push(history(record.why()));
        }
    }
    if parts.is_empty() && !atom.text.is_empty() {
        parts.extend(field(cursor));
        parts.extend(provenance(cursor));
    }
    parts.retain(|part| !part.is_empty());
    let contents = json!({ "kind": "markdown", "value": parts.join("\n\n") });
    (!parts.is_empty()).then(|| json!({ "contents": contents, "range": protocol::range(cursor.file, &atom.range) }))
}

pub fn describe(cursor: &Cursor, Symbol { id, meaning }: &Symbol) -> String {
    let (what, about) = match meaning {
        Meaning::Kind(kind) => ("kind".into(), Shape::of(&kind.schema).description().to_owned()),
        Meaning::Record { kind, span, record } => {
            let description = record.and_then(|record| record.value["description"].as_str());
            (format!("`{}`, defined at {span}", kind.id), description.unwrap_or_default().to_owned())
        }
        Meaning::Script { registry, script } => {
            let origin = cursor.index.origin(script).map(|span| format!(", defined at {span}")).unwrap_or_default();
            let params = script.params.iter().map(|(name, default)| format!("\n- `{name}` = `{default}`"));
            (format!("`{registry}` script{origin}"), cursor.index.summary(script) + &params.collect::<String>())
        }
        Meaning::Sprite => ("sprite".into(), String::new()),
        Meaning::Sound => ("sound".into(), String::new()),
        Meaning::Mod(loaded) => (format!("mod, version {}", loaded.version), loaded.manifest.description.clone()),
    };
    format!("**{id}**: {what}\n\n{about}").trim_end().to_owned()
}

pub fn default_of(value: impl std::fmt::Display) -> String {
    format!("By default `{value}`.")
}

/// What the schema says of the field or variant under the cursor.
fn field(cursor: &Cursor) -> Option<String> {
    let atom = cursor.atom();
    let name = if atom.is_key { Some(atom.text) } else { atom.seat.key };
    let shape = match (cursor.container()?, name) {
        (Expected::Paths { has_operators: true }, _) if !atom.is_key => {
            return Some(operators().description_of(atom.text).to_owned());
        }
        (Expected::Paths { .. }, Some(path)) => cursor.follow(path),
        (Expected::Parameters(script), Some(name)) => {
            let (_, default) = script.params.iter().find(|(known, _)| known == name)?;
            return Some(format!("**{name}**: a parameter of `{}`\n\n{}", script.id, default_of(default)));
        }
        (Expected::Value(shape) | Expected::Payload(shape), Some(name)) => shape.field(name, &cursor.file.mod_id),
        _ => return None,
    };
    let heading = format!("**{}**: {}", name?, shape.summary());
    let variant = if atom.is_key { "" } else { shape.description_of(atom.text) };
    let default = shape.keyword("default").map(default_of).unwrap_or_default();
    let parts = [&heading, shape.description(), variant, &default].into_iter().filter(|part| !part.is_empty());
    (!shape.is_empty()).then(|| parts.collect::<Vec<_>>().join("\n\n"))
}

/// The steps behind the field under the cursor, in a record that is defined or patched here.
fn provenance(cursor: &Cursor) -> Option<String> {
    let atom = cursor.atom();
    let outer = cursor.ancestors().into_iter().skip(1).map(|group| cursor.outline.groups[group].seat.key);
    // A list is shown whole, since its items may go by index or by id.
    let keys = outer.chain([if atom.is_key { Some(atom.text) } else { atom.seat.key }]).map_while(|key| key);
    let keys: Vec<&str> = keys.collect();
    let ["define" | "patch", id, path @ ..] = keys.as_slice() else { return None };
    let record: &Record = cursor.kind()?.records.get(&cursor.qualify(id))?;
    let path = path.join(".");
    let path = path.split('[').next().unwrap_or_default();
    let is_under = |full: &str, start: &str| {
        full.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    };
    let leaves = record.why().into_iter();
    Some(history(
        leaves.filter(|leaf| is_under(&leaf.path, path) || is_under(&leaf.path, &cursor.qualify(path))).collect(),
    ))
}

fn history(leaves: Vec<Provenance>) -> String {
    let line = |leaf: &Provenance| {
        let steps: Vec<String> = leaf.steps.iter().map(|Step { kind, span }| format!("{kind} at {span}")).collect();
        format!("- `{}` = `{}`: {}", leaf.path, leaf.value, steps.join("; "))
    };
    let rest = (leaves.len() > MOST_FIELDS).then(|| format!("- and {} more", leaves.len() - MOST_FIELDS));
    leaves.iter().take(MOST_FIELDS).map(line).chain(rest).collect::<Vec<_>>().join("\n")
}
