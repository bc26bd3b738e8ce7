//! Validates resolved records and sorts out the ids and texts in them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::data_file::Definition;
use super::ids::{Named, locale_key, split};
use super::record::{OutsideRef, OutsideTarget, Record};
use super::references::{Reference, Usage};
use super::schema::Schema;
use super::traced::{Data, Traced};
use super::validate::{Extent, Mark, Marked, validate};
use super::wording::MISSING_FIELD;
use super::work::{Work, cost};
use crate::diagnostic::Diagnostic;
use crate::text_file::TextFile;

pub(super) struct Finisher<'a> {
    kind: &'a str,
    schema: &'a Schema,
    /// The messages about missing fields, by record, so that its children do not repeat them.
    missing: HashMap<&'a str, HashSet<String>>,
    /// Where the id of each sprite or sound was written, since an inherited one needs checking only once.
    assets: HashSet<(*const TextFile, usize)>,
    pub records: Vec<(String, Record)>,
    pub outside_refs: Vec<OutsideRef>,
}

impl<'a> Finisher<'a> {
    pub fn new(kind: &'a str, schema: &'a Schema) -> Self {
        let (missing, assets) = Default::default();
        Finisher { kind, schema, missing, assets, records: Vec::new(), outside_refs: Vec::new() }
    }

    /// Takes parents before their children.
    pub fn finish(&mut self, definition: &'a Definition, mut tree: Traced, is_damaged: bool, work: &mut Work) {
        let extent = if definition.is_abstract || is_damaged { Extent::Part } else { Extent::Whole };
        let checked = validate(&mut tree, self.schema, extent);
        self.report(definition, checked.problems, work);
        for field in
            tree.fields().iter().filter(|field| field.key.contains(':') && self.schema.root().declares(&field.key))
        {
            work.can_name(&field.key, &field.key_span);
        }
        let Named { id, span } = &definition.name;
        let mut text_fields = Vec::new();
        for marked in checked.marked {
            if marked.mark.is_id() && !work.can_name(&marked.text, &marked.span) {
                continue;
            }
            match &marked.mark {
                Mark::Record(kind) => work.references.push(Reference {
                    kind: kind.clone(),
                    target: Named { id: marked.text, span: marked.span },
                    usage: if definition.is_abstract { Usage::Mention } else { Usage::Field },
                }),
                _ if definition.is_abstract => {}
                Mark::Text => {
                    text_fields.extend(marked.place.map(|(pointer, path)| (pointer, locale_key(self.kind, id, &path))))
                }
                Mark::Script(registry) => {
                    self.outside(OutsideTarget::Script(registry.to_string()), marked, &tree, work)
                }
                Mark::Sprite | Mark::Sound => {
                    let target = if marked.mark == Mark::Sprite { OutsideTarget::Sprite } else { OutsideTarget::Sound };
                    if self.assets.insert((Arc::as_ptr(&marked.span.file), marked.span.range.start)) {
                        self.outside(target, marked, &tree, work);
                    }
                }
            }
        }
        if !definition.is_abstract {
            self.records.push((id.clone(), Record { value: checked.value, span: span.clone(), tree, text_fields }));
        }
    }

    fn report(&mut self, definition: &'a Definition, problems: Vec<Diagnostic>, work: &mut Work) {
        if problems.is_empty() {
            return;
        }
        let id = definition.name.id.as_str();
        let messages = problems.iter().map(Diagnostic::message);
        let missing = messages.filter(|message| message.starts_with(MISSING_FIELD)).map(String::from).collect();
        let inherited = definition.parent.as_ref().and_then(|parent| self.missing.get(parent.id.as_str()));
        let own = problems.into_iter().filter(|problem| inherited.is_none_or(|seen| !seen.contains(problem.message())));
        work.problems.extend(own.map(|problem| problem.note(format!("in the {} `{id}`", split(self.kind).1))));
        self.missing.insert(id, missing);
    }

    fn outside(&mut self, target: OutsideTarget, marked: Marked, record: &Traced, work: &mut Work) {
        let parent = marked.place.as_ref().and_then(|(pointer, _)| record.pointer(pointer.rsplit_once('/')?.0));
        let siblings = parent
            .filter(|parent| matches!(parent.data, Data::Map(_)) && !work.budget.is_exhausted)
            .filter(|parent| work.spend(cost(parent) / 4, &marked.span))
            .map(|parent| (parent.to_json(), parent.span.clone()));
        self.outside_refs.push(OutsideRef { target, id: marked.text, span: marked.span, siblings });
    }
}
