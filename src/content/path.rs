//! Paths into a record, such as `range.max` or `phases[cracked].speed`.

use super::MAX_DEPTH;
use super::ids::split;
use super::schema::View;
use super::traced::{Data, Traced};
use super::wording::unknown_field;
use super::work::Work;
use crate::diagnostic::{Diagnostic, Span};

/// Words of a data file that are no fields of the finished record.
pub(super) const RESERVED: [&str; 3] = ["id", "extends", "abstract"];

#[derive(Clone, Debug)]
pub(super) struct Path {
    /// Never empty. Whether a step is a key, an index or an item's id depends on the value that it meets.
    pub steps: Vec<String>,
    pub text: String,
    pub span: Span,
}

impl Path {
    pub fn parse(text: &str, span: &Span) -> Result<Path, Diagnostic> {
        let error = |message: String| Diagnostic::error(message).at(span.clone());
        let steps = split_steps(text).ok_or_else(|| {
            error(format!("`{text}` is not a path"))
                .help("write it like `range.max`, `items[0]` or `phases[cracked].speed`")
        })?;
        if steps.len() > MAX_DEPTH {
            return Err(error(format!("this path is deeper than the limit of {MAX_DEPTH}")));
        }
        if RESERVED.contains(&steps[0].as_str()) {
            return Err(error(format!("`{}` is not a field, so it cannot be patched or matched", steps[0])));
        }
        Ok(Path { steps, text: text.into(), span: span.clone() })
    }

    pub fn writer(&self) -> &str {
        &self.span.file.mod_id
    }

    /// Qualifies the keys and gives the schema at the end. Reports a field that no record of the kind can have.
    pub fn locate<'s>(&self, root: &View<'s>, work: &mut Work) -> Option<(Path, View<'s>)> {
        let mut path = self.clone();
        let mut view = root.clone();
        for step in &mut path.steps {
            let wide = view.widen();
            let item = wide.item(step.parse().unwrap_or(usize::MAX));
            if !item.is_free() {
                view = item;
                continue;
            }
            if let Some(key) = wide.qualified_key(step, self.writer()) {
                *step = key;
            }
            if !wide.allows(step) {
                work.problems.push(unknown_field(step, &self.span, &wide.field_names()));
                return None;
            }
            let is_id = step.contains(':') && (wide.declares(step) || wide.key_mark(step).is_some());
            if is_id && !work.can_name(step, &self.span) {
                return None;
            }
            view = wide.field(step);
        }
        Some((path, view))
    }
}

fn split_steps(text: &str) -> Option<Vec<String>> {
    let mut steps = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (step, after) = match rest.strip_prefix('[') {
            Some(inside) => inside.split_once(']')?,
            None => {
                let key = if steps.is_empty() { rest } else { rest.strip_prefix('.')? };
                key.split_at(key.find(['.', '[', ']']).unwrap_or(key.len()))
            }
        };
        steps.push(Some(step).filter(|step| !step.is_empty())?.to_owned());
        rest = after;
    }
    (!steps.is_empty()).then_some(steps)
}

/// What a list item can be picked by: its `id` field, or itself if it is a string.
pub(super) fn item_id(item: &Traced) -> Option<&str> {
    item.as_str().or_else(|| item.get("id")?.as_str())
}

/// Whether `written`, which may be bare, is the item's id.
pub(super) fn has_id(item: &Traced, written: &str, writer: &str) -> bool {
    item_id(item).is_some_and(|id| id == written || split(id) == (writer, written))
}

pub(super) fn find_item(items: &[Traced], step: &str, writer: &str) -> Option<usize> {
    match step.parse() {
        Ok(index) => (index < items.len()).then_some(index),
        Err(_) => items.iter().position(|item| has_id(item, step, writer)),
    }
}

pub(super) fn follow<'a>(value: &'a Traced, steps: &[String], writer: &str) -> Option<&'a Traced> {
    steps.iter().try_fold(value, |parent, step| match &parent.data {
        Data::List(items) => find_item(items, step, writer).map(|index| &items[index]),
        _ => parent.get(step),
    })
}
