//! Ids of the form `mod:name`, and which mod may name which.

use std::collections::HashMap;

use crate::diagnostic::{Diagnostic, Span};
use crate::mods::{Mod, ModSet};

/// Makes a bare name the mod's own.
pub(super) fn qualify(id: &str, mod_id: &str) -> String {
    if id.contains(':') { id.to_owned() } else { [mod_id, id].join(":") }
}

/// The mod and the name.
pub(super) fn split(id: &str) -> (&str, &str) {
    id.split_once(':').unwrap_or(("", id))
}

/// The key of the text at a path of a record.
pub(super) fn locale_key(kind: &str, record: &str, path: &str) -> String {
    let ((kind_mod, kind_name), (record_mod, record_name)) = (split(kind), split(record));
    [record_mod, ":", kind_mod, ".", kind_name, ".", record_name, ".", path].concat()
}

/// Refuses what would be misread in a patch path or a locale key.
pub(super) fn check_name(name: &str) -> Result<(), Diagnostic> {
    let is_allowed = |letter: char| !letter.is_whitespace() && !letter.is_control() && !":.[]".contains(letter);
    if !name.is_empty() && name.chars().all(is_allowed) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("`{name}` cannot be a name"))
        .help("write it like `ice_lance`, with no spaces, dots, colons or square brackets"))
}

/// A full id and where it was written.
#[derive(Clone, Debug)]
pub(super) struct Named {
    pub id: String,
    pub span: Span,
}

impl Named {
    pub fn new(written: &str, span: &Span) -> Named {
        Named { id: qualify(written, &span.file.mod_id), span: span.clone() }
    }
}

/// The loaded mods by id.
pub(super) struct Scope<'a>(HashMap<&'a str, &'a Mod>);

impl<'a> Scope<'a> {
    pub fn new(mods: &'a ModSet) -> Self {
        Scope(mods.mods.iter().map(|loaded| (loaded.id.as_str(), loaded)).collect())
    }

    pub fn can_see(&self, viewer: &str, other: &str) -> bool {
        viewer == other || self.0.get(viewer).is_some_and(|viewer| viewer.can_see(other))
    }

    /// Refuses an id whose mod is no dependency of the mod that wrote it at `span`.
    pub fn check(&self, id: &str, span: &Span) -> Result<(), Diagnostic> {
        let (writer, owner) = (span.file.mod_id.as_str(), split(id).0);
        if self.can_see(writer, owner) {
            return Ok(());
        }
        if self.0.get(writer).is_some_and(|writer| writer.manifest.optional.contains_key(owner)) {
            return Err(Diagnostic::error(format!(
                "`{writer}` names `{id}`, but the optional mod `{owner}` is not loaded"
            ))
            .at(span.clone())
            .help(format!("move this under `compat/{owner}/`, which is read only when `{owner}` is")));
        }
        let error = Diagnostic::error(format!("`{writer}` names `{id}`, but `{owner}` is not one of its dependencies"));
        let visible = self.0.keys().copied().filter(|other| self.can_see(writer, other));
        let help = match crate::diagnostic::nearest(owner, visible).filter(|_| !self.0.contains_key(owner)) {
            Some(near) => format!("did you mean `{near}:{}`?", split(id).1),
            None => format!("add `\"{owner}\": \"*\"` to `depends` in mod.ron"),
        };
        Err(error.at(span.clone()).help(help))
    }
}
