//! Loads a selection of mods into rules, keeping what makes the next load quick.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use super::catalogue::Catalogue;
use super::ids;
use super::settings::{Preferences, Setting};
use crate::content::{Content, ContentCache};
use crate::diagnostic::{Diagnostic, has_errors};
use crate::mods::{self, FileCache, Lock, ModSet, Selection};
use crate::script::{Execution, SourceCaches, Sources, Vm};

/// Content and scripts that loaded without an error.
#[derive(Clone)]
pub struct Rules {
    pub vm: Rc<Vm>,
    pub catalogue: Arc<Catalogue>,
}

impl Rules {
    /// The same rules in a VM of their own.
    pub fn rebuild(
        sources: &Arc<Sources>,
        catalogue: &Arc<Catalogue>,
        execution: Execution,
    ) -> Result<Rules, Diagnostic> {
        Ok(Rules { vm: Rc::new(Vm::new(sources, execution)?), catalogue: catalogue.clone() })
    }

    pub fn sources(&self) -> &Arc<Sources> {
        self.vm.sources()
    }

    /// Whether a kind has this record, or a registry this script.
    pub(super) fn defines(&self, sort: &str, id: &str) -> bool {
        self.sources().content.kind(sort).is_some_and(|kind| kind.records.contains_key(id))
            || self.catalogue.scripts.get(sort).is_some_and(|ids| ids.contains(id))
    }

    /// In the order in which they run.
    pub(super) fn migrations(&self) -> impl Iterator<Item = &str> {
        let all = || self.catalogue.scripts.get("riftloom:migration").into_iter().flatten().map(String::as_str);
        let mods = self.sources().mods.mods.iter();
        mods.flat_map(move |owner| all().filter(|id| id.split(':').next() == Some(&owner.id)))
    }

    /// Each old id with the last of its chain of new ones. An id that is in use again is not renamed, unless it is
    /// only in use as something other than what its new id names.
    fn renames(&self) -> BTreeMap<String, String> {
        let declared =
            self.sources().mods.mods.iter().flat_map(|owner| {
                owner.manifest.renames.iter().map(|(old, new)| (owner.qualify(old), owner.qualify(new)))
            });
        let is_gone = |(old, new): &(String, String)| !self.sorts_of(old).any(|sort| self.defines(sort, new));
        let declared: BTreeMap<String, String> = declared.filter(is_gone).collect();
        let last = |new| std::iter::successors(Some(new), |id| declared.get(*id)).take(declared.len() + 1).last();
        declared.iter().filter_map(|(old, new)| Some((old.clone(), last(new)?.clone()))).collect()
    }

    /// Applies the renames to ids, and to the locale keys of renamed records, which a state may hold too.
    pub(super) fn rename(&self, value: &mut Value) {
        let (renames, content) = (self.renames(), &self.sources().content);
        if renames.is_empty() {
            return;
        }
        let keys = renames.iter().flat_map(|(old, new)| content.kinds().flat_map(|kind| kind.renamed_keys(old, new)));
        ids::rename(value, &keys.chain(renames.clone()).collect());
    }

    /// The kinds and registries that have an id.
    pub(super) fn sorts_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a String> {
        let kinds = self.sources().content.kinds().map(|kind| &kind.id);
        kinds.chain(self.catalogue.scripts.keys()).filter(move |sort| self.defines(sort, id))
    }

    /// An error for each rename that leads to nothing.
    fn check_renames(&self) -> Vec<Diagnostic> {
        let (renames, mut errors) = (self.renames(), Vec::new());
        for owner in &self.sources().mods.mods {
            for old in owner.manifest.renames.keys() {
                if let Some(new) = renames.get(&owner.qualify(old)).filter(|new| self.sorts_of(new).next().is_none()) {
                    let error =
                        Diagnostic::error(format!("`{old}` is renamed to `{new}`, which is no record or script"));
                    errors.push(error.at(owner.manifest_span(&["renames", old])));
                }
            }
        }
        errors
    }
}

pub struct Loader {
    pub selection: Selection,
    /// English and the defaults, unless a player is playing.
    pub preferences: Preferences,
    /// What the last load read from disk, whether or not it succeeded.
    pub watched: Vec<PathBuf>,
    files: FileCache,
    content: ContentCache,
    sources: SourceCaches,
}

impl Loader {
    pub fn new(selection: Selection) -> Loader {
        let (preferences, watched, files, content, sources) = Default::default();
        Loader { selection, preferences, watched, files, content, sources }
    }

    pub fn for_player(selection: Selection) -> Loader {
        Loader { preferences: Preferences::read(), ..Loader::new(selection) }
    }

    /// Another loader of the same things.
    pub fn again(&self) -> Loader {
        let (preferences, watched) = (self.preferences.clone(), self.watched.clone());
        Loader { preferences, watched, ..Loader::new(self.selection.clone()) }
    }

    /// Adds every problem to `diagnostics`, and gives rules if none is an error. `Err` means that the target names
    /// nothing.
    pub fn load(&mut self, diagnostics: &mut Vec<Diagnostic>) -> Result<Option<Rules>, Diagnostic> {
        let mods = mods::load(&self.selection, &mut self.files, diagnostics)?;
        self.watched = mods.watched();
        Ok(self.build(mods, diagnostics))
    }

    /// For editors: as much as loads in spite of errors, with `unsaved` files in place of those on disk.
    pub fn draft(
        &mut self,
        unsaved: BTreeMap<PathBuf, String>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vm, Diagnostic> {
        self.files.unsaved = unsaved;
        let mods = mods::load(&self.selection, &mut self.files, diagnostics)?;
        Vm::load(&self.sources(mods, diagnostics).0, diagnostics)
    }

    /// For callers that treat every failure alike.
    pub fn rules(&mut self) -> Result<Rules, Vec<Diagnostic>> {
        let mut diagnostics = Vec::new();
        let rules = self.load(&mut diagnostics).map_err(|error| vec![error])?;
        diagnostics.retain(Diagnostic::is_error);
        rules.ok_or(diagnostics)
    }

    /// The rules of exactly these mods, if they are all still to be had and still load.
    pub fn locked_rules(&mut self, lock: &Lock) -> Option<Rules> {
        let mut diagnostics = Vec::new();
        let mods = mods::load_locked(&self.selection, lock, &mut self.files, &mut diagnostics)?;
        self.build(mods, &mut diagnostics)
    }

    /// The engine's own text and sprites, for when no pack loads.
    pub fn engine_only(&mut self) -> Arc<Sources> {
        let mut ignored = Vec::new();
        let mods = mods::load(&Selection::new(mods::ENGINE_MOD), &mut self.files, &mut ignored).unwrap_or_default();
        self.sources(mods, &mut ignored).0
    }

    fn sources(
        &mut self,
        mods: ModSet,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Arc<Sources>, BTreeMap<String, Setting>) {
        let (preferences, mut settings) = (&self.preferences, BTreeMap::new());
        let load_content = |mods: &ModSet, diagnostics: &mut Vec<Diagnostic>| {
            let content = Content::load(mods, &mut self.content, diagnostics);
            // Content with errors may hold settings that break their schema, which has been said already.
            if !has_errors(diagnostics) {
                settings = Setting::all(&content, diagnostics);
            }
            (content, preferences.values(&settings))
        };
        let sources = Sources::new(mods, &preferences.language, &mut self.sources, diagnostics, load_content);
        sources.controls.bind(&self.preferences.keys);
        (Arc::new(sources), settings)
    }

    fn build(&mut self, mods: ModSet, diagnostics: &mut Vec<Diagnostic>) -> Option<Rules> {
        let (sources, settings) = self.sources(mods, diagnostics);
        let vm = Vm::load(&sources, diagnostics).map_err(|error| diagnostics.push(error)).ok()?;
        if has_errors(diagnostics) {
            return None;
        }
        let catalogue = Catalogue::read(&vm, settings).map_err(|error| diagnostics.push(error)).ok()?;
        let rules = Rules { vm: Rc::new(vm), catalogue: Arc::new(catalogue) };
        diagnostics.extend(rules.check_renames());
        (!has_errors(diagnostics)).then_some(rules)
    }
}
