//! Checks a finished value against its schema, and finds the ids and texts in it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use serde_json::Value;

use super::explain::Explainer;
use super::ids::qualify;
use super::schema::{Schema, View};
use super::traced::{Data, Field, Traced, escape_segment};
use super::wording::unknown_field;
use crate::diagnostic::{Diagnostic, Span};

/// What a schema says that a string is.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Mark {
    /// The id of a record of this kind.
    Record(Arc<str>),
    /// The id of a script in this registry.
    Script(Arc<str>),
    Sprite,
    Sound,
    Text,
}

impl Mark {
    pub(super) fn is_id(&self) -> bool {
        *self != Mark::Text
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Whole,
    /// Only field names and types are checked, since the rest may be supplied or overridden later.
    Part,
}

pub(super) struct Checked {
    pub value: Value,
    pub problems: Vec<Diagnostic>,
    pub marked: Vec<Marked>,
}

/// A string or a key with a [`Mark`].
pub(super) struct Marked {
    pub mark: Mark,
    pub text: String,
    pub span: Span,
    /// As a JSON pointer and as a patch path. Keys, and ids of records, have no use for it.
    pub place: Option<(String, String)>,
}

pub(super) fn validate(tree: &mut Traced, schema: &Schema, extent: Extent) -> Checked {
    let mut walk = Walk::default();
    walk.visit(tree, &schema.root());
    let value = tree.to_json();
    let mut problems = walk.problems;
    if schema.is_too_costly_for(tree) {
        let error = Diagnostic::error("checking this value would take too long").at(tree.span.clone());
        problems.push(error.note("its schema refers to itself in several ways, and each level multiplies the work"));
    } else if !schema.validator.is_valid(&value) {
        let mut explainer = Explainer { tree, schema, extent, unknown: walk.unknown, problems: &mut problems };
        schema.validator.iter_errors(&value).for_each(|error| explainer.explain(&error));
    }
    Checked { value, problems, marked: walk.marked }
}

#[derive(Default)]
struct Walk {
    pointer: String,
    path: String,
    /// The pointers of the fields that were reported as unknown.
    unknown: BTreeSet<String>,
    problems: Vec<Diagnostic>,
    marked: Vec<Marked>,
}

impl Walk {
    fn visit(&mut self, value: &mut Traced, view: &View) {
        let view = view.narrow(value, None);
        if view.is_free() {
            return;
        }
        let lengths = (self.pointer.len(), self.path.len());
        match &mut value.data {
            Data::Scalar(Value::String(text)) => self.string(text, &value.span, &view),
            Data::List(items) => {
                let by_id = have_own_ids(items);
                for (index, item) in items.iter_mut().enumerate() {
                    let _ = write!(self.pointer, "/{index}");
                    push_item(&mut self.path, item, index, by_id);
                    self.visit(item, &view.item(index));
                    self.go_back(lengths);
                }
            }
            Data::Map(fields) => {
                for field in fields {
                    self.pointer.push('/');
                    self.pointer.push_str(&escape_segment(&field.key));
                    push_key(&mut self.path, &field.key);
                    self.field(field, &view);
                    self.go_back(lengths);
                }
            }
            Data::Scalar(_) | Data::Invalid => {}
        }
    }

    fn go_back(&mut self, (pointer, path): (usize, usize)) {
        self.pointer.truncate(pointer);
        self.path.truncate(path);
    }

    fn string(&mut self, text: &mut String, span: &Span, view: &View) {
        let Some(mark) = view.mark() else { return };
        // An id is still bare if its `oneOf` branch could not be told until the record was whole.
        if mark.is_id() && !text.contains(':') {
            *text = qualify(text, &span.file.mod_id);
        }
        let place = (!matches!(mark, Mark::Record(_))).then(|| (self.pointer.clone(), self.path.clone()));
        self.marked.push(Marked { mark: mark.clone(), text: text.clone(), span: span.clone(), place });
    }

    fn field(&mut self, field: &mut Field, map: &View) {
        if !map.allows(&field.key) {
            self.unknown.insert(self.pointer.clone());
            self.problems.push(unknown_field(&field.key, &field.key_span, &map.field_names()));
            return;
        }
        if let Some(mark) = map.key_mark(&field.key) {
            let (text, span) = (field.key.clone(), field.key_span.clone());
            self.marked.push(Marked { mark: mark.clone(), text, span, place: None });
        }
        self.visit(&mut field.value, &map.field(&field.key));
    }
}

/// Whether paths name these items by id, which keeps a locale key right when a patch inserts an item before it.
pub(super) fn have_own_ids(items: &[Traced]) -> bool {
    let mut seen = BTreeSet::new();
    items.iter().all(|item| {
        item.get("id").and_then(Traced::as_str).is_some_and(|id| id.parse::<usize>().is_err() && seen.insert(id))
    })
}

pub(super) fn push_item(path: &mut String, item: &Traced, index: usize, by_id: bool) {
    let _ = match item.get("id").and_then(Traced::as_str).filter(|_| by_id) {
        Some(id) => write!(path, "[{id}]"),
        None => write!(path, "[{index}]"),
    };
}

pub(super) fn push_key(path: &mut String, key: &str) {
    if key.contains('.') {
        let _ = write!(path, "[{key}]");
        return;
    }
    if !path.is_empty() {
        path.push('.');
    }
    path.push_str(key);
}
