//! The reference of kinds, from their schemas.

use std::collections::BTreeMap;

use super::{paragraph, section, table};
use crate::content::Content;
use crate::editor::index::split;
use crate::editor::shape::Shape;

const HEADINGS: [&str; 4] = ["Field", "Type", "Default", "Meaning"];

/// The kinds that a mod declares, the fields that it adds to others, and the definitions that these refer to.
pub fn sections(content: &Content, mod_id: &str) -> String {
    let (mut kinds, mut definitions) = (String::new(), BTreeMap::new());
    for kind in content.kinds() {
        let (shape, is_own) = (Shape::of(&kind.schema), split(&kind.id).0 == mod_id);
        let mut writer = Writer { kind: &kind.id, definitions: &mut definitions };
        let mut rows = Vec::new();
        for (name, field) in shape.fields() {
            if split(name).0 == mod_id || (is_own && !name.contains(':')) {
                writer.add_field(name.to_owned(), &field, shape.requires(name), &mut rows);
            }
        }
        if is_own || !rows.is_empty() {
            let about = if is_own { shape.description() } else { "This mod adds these fields." };
            kinds += &format!("\n### `{}`\n{}{}", kind.id, paragraph(about), table(&HEADINGS, rows));
        }
    }
    section("Kinds", kinds) + &section("Shared structs", definitions.into_values().collect())
}

struct Writer<'a> {
    kind: &'a str,
    /// The section of each, by name.
    definitions: &'a mut BTreeMap<String, String>,
}

impl Writer<'_> {
    fn add_field(&mut self, path: String, shape: &Shape, is_required: bool, rows: &mut Vec<Vec<String>>) {
        let default = shape.keyword("default").map(|value| format!("`{value}`"));
        let default = default.unwrap_or_else(|| if is_required { "required" } else { "" }.into());
        let row = rows.len();
        rows.push(vec![format!("`{path}`"), shape.summary(), default, shape.description().to_owned()]);
        let (item, value) = (shape.item(0), shape.other_fields());
        let nested =
            [(item.item(0), "[][]"), (value.item(0), ".*[]"), (item, "[]"), (value, ".*"), (shape.clone(), "")];
        for (inner, suffix) in nested.iter().filter(|(inner, _)| !inner.fields().is_empty()) {
            match inner.definition(self.kind) {
                Some(name) => {
                    let link = format!("[`{name}`](#{})", name.replace('.', ""));
                    rows[row][1] = rows[row][1].replacen("struct", &link, 1);
                    self.define(name, inner);
                }
                // A schema that leads back to itself through a branch has no name to stop at.
                None if path.matches('.').count() >= 5 => {}
                None => self.add_fields(&format!("{path}{suffix}."), inner, rows),
            }
        }
    }

    fn add_fields(&mut self, prefix: &str, shape: &Shape, rows: &mut Vec<Vec<String>>) {
        for (name, field) in shape.fields() {
            self.add_field(format!("{prefix}{name}"), &field, shape.requires(name), rows);
        }
    }

    fn define(&mut self, name: String, shape: &Shape) {
        if !self.definitions.contains_key(&name) {
            // A field may lead back here.
            self.definitions.insert(name.clone(), String::new());
            let mut rows = Vec::new();
            self.add_fields("", shape, &mut rows);
            self.definitions.insert(name.clone(), format!("\n### `{name}`\n{}", table(&HEADINGS, rows)));
        }
    }
}
