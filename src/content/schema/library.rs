//! The files under every mod's `schemas/`, sorted by what they are.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::content::ids::{Scope, check_name, qualify};
use crate::diagnostic::{Diagnostic, Span};
use crate::mods::{ModSet, within_compat};
use crate::text_file::TextFile;

#[derive(Default)]
pub(in crate::content) struct Library<'a> {
    /// By kind id.
    pub kinds: BTreeMap<String, &'a Arc<TextFile>>,
    /// By kind id, in load order.
    pub fragments: BTreeMap<String, Vec<&'a Arc<TextFile>>>,
    /// The `*.defs.json` files.
    pub shared: Vec<&'a Arc<TextFile>>,
    /// What a `$ref` can reach, by [`name_of`].
    pub(super) by_name: HashMap<String, &'a Arc<TextFile>>,
}

impl<'a> Library<'a> {
    pub fn gather(mods: &'a ModSet, scope: &Scope, problems: &mut Vec<Diagnostic>) -> Self {
        let mut library = Library::default();
        for file in mods.mods.iter().flat_map(|loaded| loaded.texts("schemas", ".json")) {
            if let Err(problem) = library.add(file, scope) {
                problems.push(problem.at(Span::whole_line(file, 1)));
            }
        }
        library
    }

    fn add(&mut self, file: &'a Arc<TextFile>, scope: &Scope) -> Result<(), Diagnostic> {
        let path = path_of(file);
        if let Some((owner, name)) = path.strip_suffix(".fragment.json").and_then(|stem| stem.split_once('/')) {
            let kind = format!("{owner}:{name}");
            scope.check(&kind, &Span::whole_line(file, 1))?;
            self.fragments.entry(kind).or_default().push(file);
            return Ok(());
        }
        let first = *self.by_name.entry(name_of(file)).or_insert(file);
        if !Arc::ptr_eq(first, file) {
            return Err(
                Diagnostic::error(format!("this mod has `{path}` twice")).also(Span::whole_line(first, 1), "here too")
            );
        }
        if let Some(name) = path.strip_suffix(".schema.json").filter(|name| !name.contains('/')) {
            check_name(name)?;
            self.kinds.insert(qualify(name, &file.mod_id), file);
        } else if path.ends_with(".defs.json") {
            self.shared.push(file);
        } else {
            return Err(Diagnostic::warning("this file's name makes it no kind, fragment or shared definitions").help(
                "under schemas/, name it `<kind>.schema.json`, `<mod>/<kind>.fragment.json` or `<name>.defs.json`",
            ));
        }
        Ok(())
    }
}

/// Within `schemas/`.
pub(super) fn path_of(file: &TextFile) -> &str {
    let path = within_compat(&file.path);
    path.strip_prefix("schemas/").unwrap_or(path)
}

/// As another mod's `$ref` writes it, such as `core:common.defs.json`.
pub(super) fn name_of(file: &TextFile) -> String {
    format!("{}:{}", file.mod_id, path_of(file))
}
