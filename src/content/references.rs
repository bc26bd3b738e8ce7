//! Checks that the ids which records and data files name exist.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::ids::{Named, Scope, split};
use super::resolve::Resolved;
use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;

/// Each suggestion reads every id of a kind, so a flood of errors gets only so many.
const MAX_SUGGESTIONS: usize = 100;

pub(super) struct Reference {
    pub kind: Arc<str>,
    pub target: Named,
    pub usage: Usage,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    /// Needs a listed record.
    Field,
    Parent,
    Patch,
    /// Needs only that the id was ever defined.
    Mention,
}

pub(super) enum Standing {
    Listed,
    Abstract,
    Removed(Span),
}

/// The names that a file with errors may have been meant to define. Using one is no second mistake.
#[derive(Default)]
pub(super) struct Doubts<'a> {
    words: HashSet<(&'a str, &'a str)>,
    /// Mods with a file that could not even be decoded.
    mods: HashSet<&'a str>,
}

impl<'a> Doubts<'a> {
    pub fn add_file(&mut self, file: &'a TextFile) {
        let is_separator = |letter: char| !letter.is_alphanumeric() && !"_-/".contains(letter);
        self.words.extend(file.text.split(is_separator).map(|word| (file.mod_id.as_str(), word)));
    }

    pub fn add_mod(&mut self, mod_id: &'a str) {
        self.mods.insert(mod_id);
    }

    pub fn cover_mod_of(&self, id: &str) -> bool {
        self.mods.contains(split(id).0)
    }

    fn cover(&self, id: &str) -> bool {
        self.cover_mod_of(id) || self.words.contains(&split(id))
    }
}

pub(super) fn check(kinds: &BTreeMap<String, Arc<Resolved>>, scope: &Scope, doubts: &Doubts) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for Reference { kind, target: Named { id, span }, usage } in kinds.values().flat_map(|kind| &kind.references) {
        // An unknown kind is reported once, in the schema that names it.
        let Some(resolved) = kinds.get(&**kind) else { continue };
        let writer = &span.file.mod_id;
        let error = match (resolved.ids.get(id), usage) {
            (None, _) if doubts.cover(id) => continue,
            (None, _) => {
                let error = Diagnostic::error(format!("unknown {} `{id}`", split(kind).1));
                let limit = if problems.len() < MAX_SUGGESTIONS { usize::MAX } else { 0 };
                let known = resolved.ids.keys().take(limit).filter(|other| scope.can_see(writer, split(other).0));
                error.suggest(id, known.map(String::as_str))
            }
            (Some(Standing::Abstract), Usage::Field) => {
                Diagnostic::error(format!("`{id}` is abstract, so only `extends` and `patch` can name it"))
            }
            // A mod may remove what its dependencies patch.
            (Some(Standing::Removed(removal)), Usage::Patch) if scope.can_see(&removal.file.mod_id, writer) => continue,
            (Some(Standing::Removed(removal)), Usage::Field | Usage::Parent | Usage::Patch) => {
                let remover = &removal.file.mod_id;
                Diagnostic::error(format!("`{writer}` needs `{id}`, but `{remover}` removed it"))
                    .also(removal.clone(), "removed here")
                    .help("keep the record, or also patch or remove what needs it")
            }
            _ => continue,
        };
        problems.push(error.at(span.clone()));
    }
    problems
}
