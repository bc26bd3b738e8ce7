//! One load from start to end, taking from the cache whatever did not change.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use blake3::Hash;

use super::cache::{ContentCache, fingerprint};
use super::data_file::DataFile;
use super::ids::{Named, Scope, split};
use super::references::{self, Doubts};
use super::resolve::{Resolved, resolve};
use super::schema::{Compiled, Library};
use super::work::Budget;
use crate::diagnostic::{Diagnostic, Span};
use crate::mods::{ModSet, within_compat};
use crate::text_file::TextFile;

pub(super) fn load(
    mods: &ModSet,
    cache: &mut ContentCache,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<String, Arc<Resolved>> {
    let mut problems = Vec::new();
    let scope = Scope::new(mods);
    let library = Library::gather(mods, &scope, &mut problems);
    let mut loader = Loader {
        manifests: fingerprint(None, mods.mods.iter().filter_map(|loaded| loaded.text("mod.ron"))),
        doubts: doubts_from_undecoded_files(mods),
        earlier: std::mem::take(cache),
        cache,
        scope: &scope,
        library: &library,
        problems,
    };
    let kinds = loader.run(mods);
    diagnostics.extend(tidy(loader.problems, mods));
    kinds
}

struct Loader<'a> {
    scope: &'a Scope<'a>,
    library: &'a Library<'a>,
    /// They decide which mod sees which.
    manifests: Hash,
    doubts: Doubts<'a>,
    earlier: ContentCache,
    cache: &'a mut ContentCache,
    problems: Vec<Diagnostic>,
}

impl<'a> Loader<'a> {
    fn run(&mut self, mods: &'a ModSet) -> BTreeMap<String, Arc<Resolved>> {
        let mut files: HashMap<String, Vec<Arc<DataFile>>> = HashMap::new();
        let mut bytes = 0;
        for source in mods.mods.iter().flat_map(|loaded| loaded.texts("data", ".ron")) {
            bytes += source.text.len();
            let file = self.data_file(source);
            let kind = file.kind.as_ref().filter(|kind| self.is_known_kind(kind));
            if kind.is_none() || !file.problems.is_empty() {
                self.doubts.add_file(source);
            }
            if let Some(kind) = kind {
                files.entry(kind.id.clone()).or_default().push(file.clone());
            }
        }
        let library = self.library;
        for (kind, fragments) in &library.fragments {
            for fragment in fragments {
                self.is_known_kind(&Named::new(kind, &Span::whole_line(fragment, 1)));
            }
        }
        for shared in &library.shared {
            self.schema(shared, &[]);
        }
        let mut budget = Budget::for_data(bytes);
        let mut kinds = BTreeMap::new();
        for (id, source) in &library.kinds {
            let files = files.remove(id).unwrap_or_default();
            kinds.insert(id.clone(), self.kind(id, source, &files, &mut budget));
        }
        self.problems.extend(references::check(&kinds, self.scope, &self.doubts));
        kinds
    }

    fn data_file(&mut self, source: &Arc<TextFile>) -> Arc<DataFile> {
        let key = fingerprint(None, [source]);
        let file = self.earlier.files.remove(&key).unwrap_or_else(|| Arc::new(DataFile::read(source)));
        self.problems.extend_from_slice(&file.problems);
        self.cache.files.insert(key, file.clone());
        file
    }

    /// Also gives a hash of every file that went into it.
    fn schema(&mut self, source: &Arc<TextFile>, fragments: &[&Arc<TextFile>]) -> (Arc<Compiled>, Hash) {
        let key = fingerprint(Some(&self.manifests), std::iter::once(source).chain(fragments.iter().copied()));
        let current = self.earlier.schemas.remove(&key).filter(|compiled| compiled.is_current(self.library));
        let compiled = current.unwrap_or_else(|| Arc::new(Compiled::new(source, fragments, self.library, self.scope)));
        self.problems.extend_from_slice(&compiled.problems);
        for kind in &compiled.kinds_named {
            self.is_known_kind(kind);
        }
        self.cache.schemas.insert(key, compiled.clone());
        let hash = fingerprint(Some(&key), compiled.imports.values().flatten());
        (compiled, hash)
    }

    fn kind(
        &mut self,
        id: &str,
        source: &Arc<TextFile>,
        files: &[Arc<DataFile>],
        budget: &mut Budget,
    ) -> Arc<Resolved> {
        let library = self.library;
        let (compiled, schema_hash) = self.schema(source, library.fragments.get(id).map_or(&[], Vec::as_slice));
        let key = fingerprint(Some(&schema_hash), files.iter().map(|file| &file.source));
        let resolved = match self.earlier.kinds.remove(&key) {
            Some(resolved) if resolved.cost <= budget.left && !budget.is_exhausted => {
                budget.left -= resolved.cost;
                resolved
            }
            _ => {
                let name = Named::new(id, &Span::whole_line(source, 1));
                Arc::new(resolve(&name, compiled.schema.as_ref(), files, self.scope, budget))
            }
        };
        if !budget.is_exhausted {
            self.cache.kinds.insert(key, resolved.clone());
        }
        self.problems.extend_from_slice(&resolved.problems);
        resolved
    }

    /// Reports the kind if it is not.
    fn is_known_kind(&mut self, Named { id, span }: &Named) -> bool {
        if let Err(error) = self.scope.check(id, span) {
            self.problems.push(error);
            return false;
        }
        let is_known = self.library.kinds.contains_key(id);
        if !is_known && !self.doubts.cover_mod_of(id) {
            let (owner, name) = split(id);
            let visible =
                self.library.kinds.keys().filter(|other| self.scope.can_see(&span.file.mod_id, split(other).0));
            self.problems.push(
                Diagnostic::error(format!("unknown kind `{id}`"))
                    .at(span.clone())
                    .note(format!("`{owner}` has no schemas/{name}.schema.json"))
                    .suggest(id, visible.map(String::as_str)),
            );
        }
        is_known
    }
}

fn doubts_from_undecoded_files(mods: &ModSet) -> Doubts<'_> {
    let is_content = |path: &str| {
        (path.starts_with("data/") && path.ends_with(".ron"))
            || (path.starts_with("schemas/") && path.ends_with(".json"))
    };
    let mut doubts = Doubts::default();
    for loaded in &mods.mods {
        if loaded.paths().any(|path| is_content(within_compat(path)) && loaded.text(path).is_none()) {
            doubts.add_mod(&loaded.id);
        }
    }
    doubts
}

/// Sorts problems, and keeps one of those that a parent, a default or a `patch_where` causes in many records.
fn tidy(mut problems: Vec<Diagnostic>, mods: &ModSet) -> Vec<Diagnostic> {
    let order: HashMap<&str, usize> = mods.mods.iter().zip(0..).map(|(loaded, index)| (&*loaded.id, index)).collect();
    let place = |problem: &Diagnostic| {
        let span = problem.span()?;
        Some((order.get(span.file.mod_id.as_str()).copied(), span.file.path.clone(), span.range.start))
    };
    let mut seen = HashSet::new();
    problems.retain(|problem| seen.insert((place(problem), problem.message().to_owned())));
    problems.sort_by_cached_key(place);
    problems
}
