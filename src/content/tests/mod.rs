//! Small in-memory mods through the real loader.

mod cache;
mod errors;
mod mutation;
mod patches;
mod records;
mod schemas;

use serde_json::Value;

use super::*;

const WEAPON: &str = r##"{
  "type": "object",
  "required": ["name", "might"],
  "properties": {
    "name": { "type": "string", "x-text": true },
    "might": { "type": "integer", "minimum": -99, "maximum": 99 },
    "weight": { "type": "number" },
    "type": { "type": "string", "x-ref": "family" },
    "rank": { "enum": ["Iron", "Silver"] },
    "traits": { "type": "array", "items": { "type": "string" }, "maxItems": 5 },
    "slays": { "type": "array", "items": { "type": "string", "x-ref": "family" } },
    "bonus": { "propertyNames": { "x-ref": "family" }, "additionalProperties": { "type": "integer" } },
    "range": { "type": "object", "properties": { "min": { "type": "integer", "default": 1 }, "max": { "type": "integer" } } },
    "effect": { "$ref": "#/$defs/effect" },
    "icon": { "type": "string", "x-sprite": true },
    "arts": { "type": "array", "items": { "type": "object", "required": ["id"], "properties": {
      "id": { "type": "string", "x-script": "art" },
      "cry": { "type": "string", "x-text": true },
      "cost": { "type": "integer", "default": 2 },
      "params": { "type": "object", "x-free": true } } } }
  },
  "$defs": { "effect": { "oneOf": [
    { "enum": ["Stun"] },
    { "type": "object", "required": ["Poison"], "properties": { "Poison": { "type": "object", "required": ["dmg"],
      "properties": { "dmg": { "type": "integer" }, "turns": { "type": "integer", "default": 3 } } } } },
    { "type": "object", "required": ["Bane"], "properties": { "Bane": { "type": "string", "x-ref": "family" } } }
  ] } }
}"##;

const BASE: Files = &[
    ("schemas/weapon.schema.json", WEAPON),
    ("schemas/family.schema.json", r#"{ "type": "object", "properties": {} }"#),
    ("data/families.ron", r#"(kind: "family", define: { "sword": (), "lance": (), "axe": () })"#),
    (
        "data/weapons.ron",
        r#"(kind: "weapon", define: {
"iron": (name: "Iron", might: 5, type: "sword", traits: ["a", "b"], range: (max: 1)),
"steel": (extends: "iron", name: "Steel"),
"pike": (name: "Pike", might: 45, weight: 5, type: "lance", slays: ["axe"], bonus: { "axe": 1 },
         arts: [(id: "thrust", cry: "Ha"), (id: "sweep")]),
})"#,
    ),
];

type Files<'a> = &'a [(&'a str, &'a str)];

/// The manifest of a mod that depends on `base` alone.
fn on_base(id: &str) -> String {
    format!(r#"(id: "{id}", version: "0.1.0", depends: {{ "base": "*" }})"#)
}

struct Loaded {
    content: Content,
    /// Each as `mod/path:line message | note…`.
    problems: Vec<String>,
}

fn load_with(mods: &[(&str, Files)], cache: &mut ContentCache) -> Loaded {
    let (set, mut diagnostics) = ModSet::from_memory(mods);
    let content = Content::load(&set, cache, &mut diagnostics);
    let line = |problem: &Diagnostic| {
        let level = if problem.is_error() { "" } else { "warning: " };
        format!("{} {level}{}", problem.span().unwrap(), problem.full_message().replace('\n', " | "))
    };
    Loaded { content, problems: diagnostics.iter().map(line).collect() }
}

fn load(mods: &[(&str, Files)]) -> Loaded {
    load_with(mods, &mut ContentCache::default())
}

/// A file of weapons with these sections.
fn weapons(sections: &str) -> String {
    format!("(kind: \"base:weapon\", {sections})")
}

/// Loads `base`, and `frost` with one file of weapons.
fn frost(sections: &str) -> Loaded {
    load(&[("base", BASE), ("frost", &[("data/w.ron", &weapons(sections))])])
}

/// Loads a mod `m` with a kind `thing` and one record of it, `m:it`.
fn thing(schema: &str, record: &str) -> Loaded {
    let data = format!("(kind: \"thing\", define: {{ \"it\": {record} }})");
    load(&[("m", &[("schemas/thing.schema.json", schema), ("data/t.ron", &data)])])
}

impl Loaded {
    /// The record with this id, from a load without problems.
    #[track_caller]
    fn record(&self, id: &str) -> &Record {
        assert_eq!(self.problems, [""; 0]);
        self.content.kinds().find_map(|kind| kind.records.get(id)).unwrap()
    }

    #[track_caller]
    fn value(&self, id: &str) -> Value {
        self.record(id).value.clone()
    }

    /// Asserts that there are these problems and no others, each given by its start.
    #[track_caller]
    fn reports(&self, starts: &[&str]) {
        let all_match = self.problems.iter().zip(starts).all(|(problem, start)| problem.starts_with(start));
        assert!(all_match && self.problems.len() == starts.len(), "{:#?}", self.problems);
    }
}
