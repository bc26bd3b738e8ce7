//! Applies one patch to one record.

use super::arithmetic;
use super::conflicts::{Assignment, Assignments};
use super::conform::conform;
use super::merge::fill_defaults;
use super::operator::{Operator, Patch};
use super::path::{Path, find_item, has_id, item_id};
use super::ron::past_exact_integers;
use super::schema::{Types, View};
use super::traced::{Data, Field, Step, StepKind, Traced, find};
use super::wording::describe;
use super::work::{STEP_COST, Work};
use crate::diagnostic::{Diagnostic, Span};

/// A record while it is being resolved.
pub(super) struct Draft<'a> {
    pub id: &'a str,
    pub tree: Traced,
    pub assignments: Assignments,
    /// The path of each field that a patch took away, and that patch.
    pub unset: Vec<(Vec<String>, Span)>,
}

/// What to do when a record lacks the field, item or anchor that a patch is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IfAbsent {
    Report,
    /// A `patch_where` meets records of mods that its writer has never seen.
    Skip,
}

/// `path` is the patch's own, as [`Path::locate`] gave it back.
pub(super) fn apply(patch: &Patch, path: &Path, draft: &mut Draft, root: &View, if_absent: IfAbsent, work: &mut Work) {
    if !work.spend(STEP_COST, &patch.span) {
        return;
    }
    let mut patcher = Patcher {
        patch,
        record: draft.id,
        if_absent,
        work,
        walked: Vec::new(),
        assigned: None,
        unset: &mut draft.unset,
    };
    patcher.descend(&mut draft.tree, root, &path.steps);
    if let Some(value) = patcher.assigned {
        let assignment =
            Assignment { steps: patcher.walked, value, span: patch.span.clone(), is_rule: if_absent == IfAbsent::Skip };
        draft.assignments.add(assignment, draft.id, work);
    }
}

struct Patcher<'a, 'w> {
    patch: &'a Patch,
    record: &'a str,
    if_absent: IfAbsent,
    work: &'a mut Work<'w>,
    walked: Vec<String>,
    /// What a `Set` wrote.
    assigned: Option<Traced>,
    unset: &'a mut Vec<(Vec<String>, Span)>,
}

impl Patcher<'_, '_> {
    fn descend(&mut self, value: &mut Traced, view: &View, steps: &[String]) {
        let Some((step, rest)) = steps.split_first() else { return self.operate(value, view) };
        if !self.work.spend((value.items().len() + value.fields().len()) / 16, &self.patch.span) {
            return;
        }
        let view = view.narrow(value, None);
        let unsets = rest.is_empty() && matches!(self.patch.operator, Operator::Unset);
        match &mut value.data {
            Data::Map(fields) => match find(fields, step) {
                Ok(index) if unsets => {
                    fields.remove(index);
                    self.unset.push(([&self.walked[..], std::slice::from_ref(step)].concat(), self.patch.span.clone()));
                    self.touch(value);
                }
                Ok(index) => {
                    self.walked.push(step.clone());
                    self.descend(&mut fields[index].value, &view.field(step), rest);
                }
                Err(index) => {
                    if let Some(field) = self.create_field(&view, step, rest) {
                        fields.insert(index, field);
                    }
                }
            },
            Data::List(items) => match find_item(items, step, self.patch.path.writer()) {
                Some(index) if unsets => {
                    items.remove(index);
                    self.touch(value);
                }
                Some(index) => {
                    let id = items[index].get("id").and_then(Traced::as_str);
                    self.walked.push(id.map_or_else(|| index.to_string(), String::from));
                    self.descend(&mut items[index], &view.item(index), rest);
                }
                None => {
                    let message = format!("`{}` of `{}` has no item `{step}`", self.walked.join("."), self.record);
                    let error = Diagnostic::error(message).suggest(step, items.iter().filter_map(item_id));
                    self.absent(error.note(format!("it is {}", describe(value))), &self.patch.path.span);
                }
            },
            Data::Scalar(_) => {
                let message = format!("`{}` is {}, which has no `{step}`", self.walked.join("."), describe(value));
                self.refuse(Diagnostic::error(message), &self.patch.path.span);
            }
            Data::Invalid => {}
        }
    }

    /// `Set` and `Append` make the field, and the maps on the way to it.
    fn create_field(&mut self, map: &View, key: &str, rest: &[String]) -> Option<Field> {
        let view = map.field(key);
        self.walked.push(key.into());
        let span = self.patch.span.clone();
        let mut value = match (&self.patch.operator, rest) {
            (Operator::Unset | Operator::Remove(_), _) => return None,
            (Operator::Set(new), []) => self.assign(new, &view)?,
            (Operator::Append(new), []) => Traced::new(Data::List(self.new_items(new, &view.widen(), 0)), span),
            (Operator::Set(_) | Operator::Append(_), [next, rest @ ..]) if view.widen().item(0).is_free() => {
                let mut map = Traced::map(vec![self.create_field(&view.widen(), next, rest)?], span);
                fill_defaults(&mut map, &view, self.work);
                map
            }
            _ => {
                let message = format!("`{}` has no `{}` to patch", self.record, self.walked.join("."));
                let mut error = Diagnostic::error(message).help("give it one with `Set`");
                if let Some((_, span)) = self.unset.iter().rfind(|(steps, _)| *steps == self.walked) {
                    error = error.also(span.clone(), format!("`{}` unsets it here", span.file.mod_id));
                }
                self.absent(error, &self.patch.path.span);
                return None;
            }
        };
        value.steps = vec![self.step()];
        Some(Field { key: key.into(), key_span: self.patch.path.span.clone(), value })
    }

    fn operate(&mut self, value: &mut Traced, view: &View) {
        if let Operator::Set(new) = &self.patch.operator {
            if let Some(mut new) = self.assign(new, view) {
                value.add_step(self.step());
                new.steps = std::mem::take(&mut value.steps);
                *value = new;
            }
            return;
        }
        let view = view.narrow(value, None);
        match (&self.patch.operator, &mut value.data) {
            (_, Data::Invalid) => return,
            (&(Operator::Add(operand) | Operator::Mul(operand)), Data::Scalar(number)) if number.is_number() => {
                let is_integer = view.types().is_integer() || (view.types() == Types::ANY && number.is_i64());
                let result = match self.patch.operator {
                    Operator::Add(_) => arithmetic::add(number, operand),
                    _ => arithmetic::multiply(number, operand, is_integer),
                };
                let Some(result) = result else { return self.refuse(past_exact_integers(), &self.patch.span) };
                *number = result;
            }
            (Operator::Append(new), Data::List(items)) => items.extend(self.new_items(new, &view, items.len())),
            (Operator::Insert { anchor, offset, items: new }, Data::List(items)) => {
                let Some(&index) = self.matching(items, anchor, &view).first() else {
                    return self.absent(self.no_such_item(Diagnostic::error, items, anchor), &anchor.span);
                };
                let at = index + offset;
                items.splice(at..at, self.new_items(new, &view, at));
            }
            (Operator::Remove(unwanted), Data::List(items)) => {
                unwanted.iter().for_each(|item| self.remove_item(items, item, &view));
            }
            (Operator::Remove(keys), Data::Map(fields)) if keys.iter().all(|key| key.as_str().is_some()) => {
                keys.iter().for_each(|key| self.remove_key(fields, key, &view));
            }
            (operator, _) => {
                let wanted = if matches!(operator, Operator::Add(_) | Operator::Mul(_)) { "number" } else { "list" };
                let Patch { name, path, span, .. } = self.patch;
                let message = format!("`{name}` needs a {wanted}, but `{}` is {}", path.text, describe(value));
                return self.refuse(Diagnostic::error(message), span);
            }
        }
        self.touch(value);
    }

    /// Another mod may have taken the item out already, so its absence is only a warning.
    fn remove_item(&mut self, items: &mut Vec<Traced>, unwanted: &Traced, list: &View) {
        let found = self.matching(items, unwanted, list);
        if found.is_empty() {
            self.absent(self.no_such_item(Diagnostic::warning, items, unwanted), &unwanted.span);
        }
        let mut indexes = 0..;
        items.retain(|_| indexes.next().is_some_and(|index| found.binary_search(&index).is_err()));
    }

    fn remove_key(&mut self, fields: &mut Vec<Field>, key: &Traced, map: &View) {
        if !self.work.spend(fields.len() / 16, &key.span) {
            return;
        }
        let written = key.as_str().unwrap_or_default();
        match find(fields, map.qualified_key(written, key.writer()).as_deref().unwrap_or(written)) {
            Ok(index) => drop(fields.remove(index)),
            Err(_) => {
                let message = format!("`{}` of `{}` has no key `{written}`", self.patch.path.text, self.record);
                self.absent(Diagnostic::warning(message), &key.span);
            }
        }
    }

    /// The indexes of the items that equal `wanted`, or have it as their id.
    fn matching(&mut self, items: &[Traced], wanted: &Traced, list: &View) -> Vec<usize> {
        let whole = self.written(wanted, &list.item(usize::MAX));
        let Some(whole) = whole.filter(|_| self.work.spend(items.len(), &wanted.span)) else { return Vec::new() };
        let is_id_of = |item: &Traced| wanted.as_str().is_some_and(|id| has_id(item, id, wanted.writer()));
        let is_match = |item: &Traced| item.equals(&whole) || (item.scalar().is_none() && is_id_of(item));
        (0..items.len()).filter(|&index| is_match(&items[index])).collect()
    }

    fn no_such_item(&self, level: fn(String) -> Diagnostic, items: &[Traced], wanted: &Traced) -> Diagnostic {
        let problem =
            level(format!("`{}` of `{}` has no item {}", self.patch.path.text, self.record, describe(wanted)));
        match wanted.as_str().filter(|_| self.if_absent == IfAbsent::Report) {
            Some(id) => problem.suggest(id, items.iter().filter_map(item_id)),
            None => problem,
        }
    }

    fn assign(&mut self, new: &Traced, view: &View) -> Option<Traced> {
        let value = self.written(new, view)?;
        self.assigned = self.work.copy(&value, &self.patch.span);
        Some(value)
    }

    fn new_items(&mut self, new: &[Traced], list: &View, first: usize) -> Vec<Traced> {
        new.iter().zip(first..).filter_map(|(item, index)| self.written(item, &list.item(index))).collect()
    }

    /// An argument as it would stand in a record: qualified, and with its defaults.
    fn written(&mut self, argument: &Traced, view: &View) -> Option<Traced> {
        let mut value = self.work.copy(argument, &self.patch.span)?;
        conform(&mut value, view, None, &mut self.work.problems);
        value.for_each_part(&mut |part| part.steps = vec![self.step()]);
        fill_defaults(&mut value, view, self.work);
        Some(value)
    }

    fn step(&self) -> Step {
        Step { kind: StepKind::Patched(self.patch.name), span: self.patch.span.clone() }
    }

    /// Makes the patch answer for the value from now on.
    fn touch(&self, value: &mut Traced) {
        value.add_step(self.step());
        value.span = self.patch.span.clone();
    }

    fn absent(&mut self, problem: Diagnostic, span: &Span) {
        if self.if_absent == IfAbsent::Report {
            self.work.problems.push(problem.at(span.clone()));
        }
    }

    fn refuse(&mut self, error: Diagnostic, span: &Span) {
        self.work.problems.push(error.at(span.clone()).note(format!("while patching `{}`", self.record)));
    }
}
