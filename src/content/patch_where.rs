//! Patches for every record that matches some conditions.

use std::collections::HashMap;

use super::conform::conform;
use super::data_file::PatchWhere;
use super::ids::Named;
use super::operator::Patch;
use super::patch::{Draft, IfAbsent, apply};
use super::path::{Path, follow};
use super::references::{Reference, Usage};
use super::schema::View;
use super::traced::{Data, Traced};
use super::validate::Mark;
use super::wording::{describe, not_an_option};
use super::work::Work;
use crate::diagnostic::{Diagnostic, Span};

struct Rule<'a> {
    span: &'a Span,
    conditions: Vec<(Path, Traced)>,
    patches: Vec<(&'a Patch, Path)>,
}

/// A kind's rules in load order, indexed so that many mods with a rule each do not each test every record.
#[derive(Default)]
pub(super) struct Rules<'a> {
    rules: Vec<Rule<'a>>,
    /// By a top-level field, and the string that the rule wants in it.
    by_string: HashMap<String, HashMap<String, Vec<usize>>>,
    unindexed: Vec<usize>,
}

impl<'a> Rules<'a> {
    pub fn add(&mut self, written: &'a PatchWhere, root: &View, work: &mut Work) {
        let conditions: Vec<_> =
            written.conditions.iter().map(|(path, wanted)| condition(path, wanted, root, work)).collect();
        let patches =
            written.patches.iter().filter_map(|patch| Some((patch, patch.path.locate(root, work)?.0))).collect();
        let Some(conditions) = conditions.into_iter().collect::<Option<Vec<_>>>() else { return };
        let key = conditions.iter().find_map(|(path, wanted)| match path.steps.as_slice() {
            [field] => Some((field, wanted.as_str()?)),
            _ => None,
        });
        let list = match key {
            Some((field, text)) => self.by_string.entry(field.clone()).or_default().entry(text.into()).or_default(),
            None => &mut self.unindexed,
        };
        list.push(self.rules.len());
        self.rules.push(Rule { span: &written.span, conditions, patches });
    }

    /// Each rule sees the record as the rules before it left it.
    pub fn apply(&self, draft: &mut Draft, root: &View, work: &mut Work) {
        let mut from = 0;
        while let Some(index) = self.next_candidate(&draft.tree, from) {
            let rule = &self.rules[index];
            if !work.spend(1, rule.span) {
                return;
            }
            if rule
                .conditions
                .iter()
                .all(|(path, wanted)| holds(follow(&draft.tree, &path.steps, path.writer()), wanted))
            {
                rule.patches.iter().for_each(|(patch, path)| apply(patch, path, draft, root, IfAbsent::Skip, work));
            }
            from = index + 1;
        }
    }

    fn next_candidate(&self, record: &Traced, from: usize) -> Option<usize> {
        let indexed = record.fields().iter().filter_map(|field| Some((self.by_string.get(&field.key)?, &field.value)));
        let lists = indexed.flat_map(|(rules, value)| {
            std::iter::once(value).chain(value.items()).filter_map(|part| rules.get(part.as_str()?))
        });
        let first_from = |list: &Vec<usize>| list.get(list.partition_point(|&index| index < from)).copied();
        lists.chain([&self.unindexed]).filter_map(first_from).min()
    }
}

/// Reports a condition that no record could meet, since a misspelt one would silently patch nothing.
fn condition(path: &Path, wanted: &Traced, root: &View, work: &mut Work) -> Option<(Path, Traced)> {
    let (path, mut view) = path.locate(root, work)?;
    let mut wanted = wanted.clone();
    if wanted.is_none() {
        return Some((path, wanted));
    }
    let item = view.widen().item(0);
    if !matches!(wanted.data, Data::List(_)) && !item.is_free() {
        view = item;
    }
    conform(&mut wanted, &view, None, &mut work.problems);
    if !view.could_hold(&wanted) {
        let options: Vec<_> = view.widen().values().collect();
        work.problems.push(if options.is_empty() {
            Diagnostic::error(format!("`{}` can never be {}", path.text, describe(&wanted))).at(wanted.span)
        } else {
            not_an_option(&format!("`{}`", path.text), &wanted, &options)
        });
        return None;
    }
    if let (Some(Mark::Record(kind)), Some(id)) = (view.narrow(&wanted, None).mark(), wanted.as_str()) {
        if !work.can_name(id, &wanted.span) {
            return None;
        }
        work.references.push(Reference {
            kind: kind.clone(),
            target: Named::new(id, &wanted.span),
            usage: Usage::Mention,
        });
    }
    Some((path, wanted))
}

fn holds(found: Option<&Traced>, wanted: &Traced) -> bool {
    let Some(found) = found else { return wanted.is_none() };
    match (&found.data, &wanted.data) {
        (Data::List(_), Data::List(_)) => found.equals(wanted),
        (Data::List(items), _) => items.iter().any(|item| holds(Some(item), wanted)),
        (Data::Map(_), Data::Map(fields)) => fields.iter().all(|field| holds(found.get(&field.key), &field.value)),
        _ => found.equals(wanted),
    }
}
