//! Finished records, as the rest of the engine sees them.

use std::collections::BTreeMap;

use serde_json::Value;

use super::ids::locale_key;
use super::traced::{Data, Step, StepKind, Traced};
use super::validate::{have_own_ids, push_item, push_key};
use crate::diagnostic::Span;

#[derive(Debug)]
pub struct Kind {
    pub id: String,
    /// Self-contained: fragments are merged, and the files that it refers to are under `$defs`.
    /// Null if the schema has errors, and then there are no records.
    pub schema: Value,
    /// The start of the schema's file.
    pub span: Span,
    /// By full id, without abstract and removed ones.
    pub records: BTreeMap<String, Record>,
}

impl Kind {
    /// For a record that has been renamed: each of its texts' keys, as it was and as it is.
    pub fn renamed_keys(&self, old: &str, new: &str) -> impl Iterator<Item = (String, String)> {
        let (start, texts) = (locale_key(&self.id, new, ""), self.records.get(new).into_iter().flat_map(Record::texts));
        texts.filter_map(move |(key, _)| Some((locale_key(&self.id, old, key.strip_prefix(&start)?), key.into())))
    }
}

#[derive(Debug)]
pub struct Record {
    /// Without `id` and `extends`.
    pub value: Value,
    /// Of the id under `define`.
    pub span: Span,
    pub(super) tree: Traced,
    /// The JSON pointer and the locale key of each `x-text` field.
    pub(super) text_fields: Vec<(String, String)>,
}

/// How one leaf of a record came to be. A list of plain values counts as a leaf.
#[derive(Clone, Debug, PartialEq)]
pub struct Provenance {
    /// As a patch would write it.
    pub path: String,
    pub value: Value,
    /// Oldest first, and never empty.
    pub steps: Vec<Step>,
}

/// An id in a record that only the loaded scripts, sprites or sounds can confirm.
#[derive(Clone, Debug, PartialEq)]
pub struct OutsideRef {
    pub target: OutsideTarget,
    pub id: String,
    pub span: Span,
    /// The object that has the id as a field, such as `(id: "core:flee", params: {..})`.
    pub siblings: Option<(Value, Span)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum OutsideTarget {
    /// With the full id of its registry.
    Script(String),
    Sprite,
    Sound,
}

impl Record {
    /// The value with each `x-text` field replaced by its locale key.
    pub fn for_scripts(&self) -> Value {
        let mut value = self.value.clone();
        for (pointer, key) in &self.text_fields {
            if let Some(text) = value.pointer_mut(pointer) {
                *text = key.as_str().into();
            }
        }
        value
    }

    /// Fields come in alphabetical order, and items in their own.
    pub fn why(&self) -> Vec<Provenance> {
        let mut leaves = Vec::new();
        collect_leaves(&self.tree, String::new(), &mut leaves);
        leaves
    }

    /// The place that last wrote the value at a JSON pointer, such as `/range/max`.
    pub fn span_at(&self, pointer: &str) -> Option<&Span> {
        self.tree.pointer(pointer).map(|part| &part.span)
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text_fields
            .iter()
            .filter_map(|(pointer, key)| Some((key.as_str(), self.value.pointer(pointer)?.as_str()?)))
    }
}

fn collect_leaves(value: &Traced, path: String, leaves: &mut Vec<Provenance>) {
    match &value.data {
        Data::Map(fields) if !fields.is_empty() || path.is_empty() => {
            for field in fields {
                let mut path = path.clone();
                push_key(&mut path, &field.key);
                collect_leaves(&field.value, path, leaves);
            }
        }
        Data::List(items) if items.iter().any(|item| item.scalar().is_none()) => {
            let by_id = have_own_ids(items);
            for (index, item) in items.iter().enumerate() {
                let mut path = path.clone();
                push_item(&mut path, item, index, by_id);
                collect_leaves(item, path, leaves);
            }
        }
        _ => leaves.push(Provenance { path, value: value.to_json(), steps: history(value) }),
    }
}

/// A leaf's own steps and then, for a list, the patches that reached only one of its items.
fn history(leaf: &Traced) -> Vec<Step> {
    let mut steps = leaf.steps.clone();
    if steps.is_empty() {
        steps.push(Step { kind: StepKind::Defined, span: leaf.span.clone() });
    }
    for step in leaf.items().iter().flat_map(|item| &item.steps) {
        if matches!(step.kind, StepKind::Patched(_)) && !steps.contains(step) {
            steps.push(step.clone());
        }
    }
    steps
}
