//! Warns when two mods that know nothing of each other `Set` one field differently.

use super::path::follow;
use super::traced::Traced;
use super::work::Work;
use crate::diagnostic::{Diagnostic, Span};

pub(super) struct Assignment {
    /// With list items named by their full id where they have one.
    pub steps: Vec<String>,
    pub value: Traced,
    pub span: Span,
    /// It is part of a `patch_where`.
    pub is_rule: bool,
}

/// Every `Set` on one record so far.
#[derive(Default)]
pub(super) struct Assignments(Vec<Assignment>);

impl Assignments {
    pub fn add(&mut self, new: Assignment, record: &str, work: &mut Work) {
        if !work.spend(self.0.len(), &new.span) {
            return;
        }
        let winner = &new.span.file.mod_id;
        let is_rival =
            |old: &&Assignment| old.disagrees_with(&new) && !work.scope.can_see(winner, &old.span.file.mod_id);
        if let Some(old) = self.0.iter().rev().find(is_rival) {
            let loser = &old.span.file.mod_id;
            let field = if old.steps.len() > new.steps.len() { &old.steps } else { &new.steps }.join(".");
            // Two rules clash in many records, and a message that is the same for each is reported once.
            let subject = if old.is_rule && new.is_rule { "the same records".into() } else { format!("`{record}`") };
            let message = format!("`{loser}` and `{winner}` set `{field}` of {subject} to different values");
            let otherwise = match new.is_rule && !old.is_rule {
                true => format!("`{loser}` needs a `patch_where` too, since those come after every `patch`"),
                false => "do it the other way round".into(),
            };
            work.problems.push(
                Diagnostic::warning(message)
                    .at(new.span.clone())
                    .label("this one is applied later, so it wins")
                    .also(old.span.clone(), format!("`{loser}` sets it here"))
                    .help(format!("if it should, list `{loser}` under `optional` in `{winner}`; if not, {otherwise}")),
            );
        }
        // A mod that changes its mind conflicts only through its last word.
        self.0.retain(|old| old.span.file.mod_id != *winner || !old.steps.starts_with(&new.steps));
        self.0.push(new);
    }
}

impl Assignment {
    fn disagrees_with(&self, later: &Assignment) -> bool {
        if let Some(inner) = self.steps.strip_prefix(later.steps.as_slice()) {
            follow(&later.value, inner, "").is_none_or(|value| !value.equals(&self.value))
        } else if let Some(inner) = later.steps.strip_prefix(self.steps.as_slice()) {
            follow(&self.value, inner, "").is_some_and(|value| !value.equals(&later.value))
        } else {
            false
        }
    }
}
