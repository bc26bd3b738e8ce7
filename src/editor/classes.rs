//! LuaCATS classes from kinds' schemas.

use std::collections::BTreeMap;

use super::shape::Shape;
use crate::content::Content;

/// Lists and maps nested deeper than this, as in a recursive schema, are left untyped.
const MAX_NESTING: usize = 4;

/// `emblem:weapon` is `emblem.weapon`.
pub fn class_name(id: &str) -> String {
    let is_kept = |letter: char| letter.is_ascii_alphanumeric() || letter == '.';
    id.replace(':', ".").replace(|letter| !is_kept(letter), "_")
}

pub fn declare_all(content: &Content) -> String {
    let mut classes = Classes::default();
    for kind in content.kinds() {
        classes.kind = &kind.id;
        classes.declare(&Shape::of(&kind.schema), class_name(&kind.id), true);
    }
    let header = "---@meta\n\n-- Written by `riftloom types` from the schemas. Text fields hold locale keys.\n";
    classes.by_name.values().fold(header.to_owned(), |text, class| text + "\n" + class)
}

#[derive(Default)]
struct Classes<'a> {
    kind: &'a str,
    by_name: BTreeMap<String, String>,
}

impl Classes<'_> {
    fn declare(&mut self, shape: &Shape, name: String, is_record: bool) {
        if !is_record && self.by_name.contains_key(&name) {
            return;
        }
        // A field may lead back here.
        self.by_name.insert(name.clone(), String::new());
        let mut lines: Vec<String> = shape.description().lines().map(|line| format!("--- {line}")).collect();
        lines.push(format!("---@class {name}{}", if is_record { ": Record" } else { "" }));
        for (field, inner) in shape.fields() {
            let lua_type = self.type_of(&inner, &format!("{name}.{}", class_name(field)), 0);
            let optional = if shape.requires(field) || inner.keyword("default").is_some() { "" } else { "?" };
            let is_word = field.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
            let key = if is_word { field.to_owned() } else { format!("[{field:?}]") };
            let description = inner.description().replace(['\n', '\r'], " ");
            let comment = if description.is_empty() { description } else { format!(" # {description}") };
            // Without a scope before it, a field named `private` would be read as one.
            lines.push(format!("---@field public {key}{optional} {lua_type}{comment}"));
        }
        if shape.keyword("additionalProperties").is_some_and(|others| others != false) || shape.fields().is_empty() {
            lines.push("---@field [string] any".into());
        }
        self.by_name.insert(name, lines.join("\n") + "\n");
    }

    fn type_of(&mut self, shape: &Shape, name: &str, nesting: usize) -> String {
        if nesting > MAX_NESTING || name.len() > 256 {
            return "any".into();
        }
        let name = shape.definition(self.kind).map_or_else(|| name.to_owned(), |id| class_name(&id));
        let literals = shape.values().into_iter().filter(|value| value.is_string() || value.is_u64());
        let mut options: Vec<String> = literals.map(ToString::to_string).collect();
        for json_type in shape.types() {
            options.push(match json_type {
                "array" => match self.type_of(&shape.item(0), &name, nesting + 1) {
                    _ if shape.keyword("prefixItems").is_some() => "any[]".into(),
                    item if item.contains('|') => format!("({item})[]"),
                    item => item + "[]",
                },
                "object" if shape.fields().is_empty() => {
                    format!("table<string, {}>", self.type_of(&shape.other_fields(), &name, nesting + 1))
                }
                "object" => {
                    self.declare(shape, name.clone(), false);
                    name.clone()
                }
                plain => plain.into(),
            });
        }
        if options.is_empty() { "any".into() } else { options.join("|") }
    }
}
