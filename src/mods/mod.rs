//! Finds mods, reads their files and puts them in load order.
//!
//! A [`ModSet`] is a snapshot: nothing after this module reads a mod from disk. The same files give the same order
//! and hashes whether they come from a folder, a zip or the binary.

mod archive;
mod catalog;
mod document;
mod export;
mod files;
mod folder;
mod install;
mod inventory;
mod listing;
mod loader;
mod locked;
mod manifest;
#[cfg(test)]
mod memory;
pub(crate) mod names;
mod order;
mod pack;
mod selection;
mod source;
mod stamp;
mod store;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;
use document::Document;
pub use export::export;
pub use files::{BinaryFile, FileCache};
use files::{File, Files};
pub use install::{Installed, Placed, Placement, install, own_pack_id, save_pack};
pub use inventory::{Inventory, Item};
pub use listing::{Listing, launchable, packs};
pub use loader::load;
pub use locked::load_locked;
pub use manifest::Manifest;
pub(crate) use manifest::is_id;
pub use order::accepts;
pub use pack::Pack;
pub use selection::Selection;
use source::Source;
pub use store::{discard_reserve_except, remove};

/// The id of the engine's own mod, which every other mod can see.
pub const ENGINE_MOD: &str = "riftloom";

#[derive(Clone)]
pub struct Mod {
    pub id: String,
    pub version: semver::Version,
    pub manifest: Manifest,
    /// Where it is on disk, unless it is in a zip or in the binary.
    pub folder: Option<PathBuf>,
    /// Of every file that the engine reads.
    pub hash: blake3::Hash,
    /// `None` if it was made in memory.
    source: Option<Source>,
    document: Document,
    files: Files,
    visible: BTreeSet<String>,
    /// The mods whose `compat/` folders are in use.
    compat: BTreeSet<String>,
}

impl Mod {
    fn new(manifest: Manifest, document: Document, files: Files, source: Option<Source>) -> Mod {
        Mod {
            id: manifest.id.clone(),
            version: manifest.version.clone(),
            hash: files::hash(&files),
            manifest,
            folder: if let Some(Source::Folder(path)) = &source { Some(path.clone()) } else { None },
            source,
            document,
            files,
            visible: BTreeSet::new(),
            compat: BTreeSet::new(),
        }
    }

    /// Its line in a lock.
    pub fn locked(&self) -> LockedMod {
        LockedMod { id: self.id.clone(), version: self.version.clone(), hash: self.hash.to_string() }
    }

    /// The text files under `folder/` at any depth, by path, then those of each active `compat/<id>/folder/`.
    pub fn texts<'a>(&'a self, folder: &str, suffix: &str) -> impl Iterator<Item = &'a Arc<TextFile>> + use<'a> {
        self.files_in(folder, suffix).into_iter().filter_map(File::text)
    }

    /// As [`Mod::texts`], for files that are not text.
    pub fn binaries<'a>(&'a self, folder: &str, suffix: &str) -> impl Iterator<Item = &'a Arc<BinaryFile>> + use<'a> {
        self.files_in(folder, suffix).into_iter().filter_map(File::binary)
    }

    pub fn text(&self, path: &str) -> Option<&Arc<TextFile>> {
        self.files.get(path).filter(|_| self.is_active(path))?.text()
    }

    /// Every file, but for those of inactive `compat/` folders.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|path| self.is_active(path))
    }

    /// The ids of the mods for which it has a folder under `compat/`.
    fn compat_folders(&self) -> BTreeSet<&str> {
        self.files.keys().filter_map(|path| Some(split_compat(path)?.0)).collect()
    }

    /// Those of them that are optional, and not loaded.
    pub(crate) fn dormant_compat(&self) -> impl Iterator<Item = &str> {
        self.compat_folders()
            .into_iter()
            .filter(|id| self.manifest.optional.contains_key(*id) && !self.compat.contains(*id))
    }

    /// True of itself, the engine's mod, its loaded `depends` and `optional`, and theirs in turn.
    pub fn can_see(&self, other_mod: &str) -> bool {
        other_mod == self.id || other_mod == ENGINE_MOD || self.visible.contains(other_mod)
    }

    /// Whether other mods may require one of its modules, named in full.
    pub fn exports(&self, module: &str) -> bool {
        let name = module.strip_prefix(&self.id).and_then(|rest| rest.strip_prefix(".lib."));
        self.manifest.exports.as_ref().is_none_or(|names| names.iter().any(|listed| Some(listed.as_str()) == name))
    }

    /// The full form of an id written in this mod: a bare name is its own.
    pub fn qualify(&self, id: &str) -> String {
        if id.contains(':') { id.to_owned() } else { format!("{}:{id}", self.id) }
    }

    /// Whether this mod may change what `owner` defines. `Ok(false)` means that `owner` is optional and absent.
    pub fn may_change(&self, owner: &str, id: &str, span: &Span) -> Result<bool, Diagnostic> {
        if self.can_see(owner) || self.manifest.optional.contains_key(owner) {
            return Ok(self.can_see(owner));
        }
        Err(Diagnostic::error(format!("`{id}` belongs to `{owner}`, which is not a dependency of `{}`", self.id))
            .at(span.clone())
            .suggest(owner, self.visible.iter().map(String::as_str))
            .help(format!("add `{owner}` to `depends` or `optional` in `mod.ron`")))
    }

    /// Where a chain of keys, such as `["depends", "core"]`, is written in `mod.ron`.
    pub fn manifest_span(&self, keys: &[&str]) -> Span {
        self.document.span(keys)
    }

    fn files_in(&self, folder: &str, suffix: &str) -> Vec<&File> {
        let folder = folder.trim_end_matches('/');
        let compat = self.compat.iter().map(|id| format!("compat/{id}/{folder}/"));
        let mut found = Vec::new();
        for prefix in std::iter::once(format!("{folder}/")).chain(compat) {
            let inside = self.files.range(prefix.clone()..).take_while(|(path, _)| path.starts_with(&prefix));
            found.extend(inside.filter(|(path, _)| path.ends_with(suffix)).map(|(_, file)| file));
        }
        found
    }

    fn is_active(&self, path: &str) -> bool {
        split_compat(path).is_none_or(|(id, _)| self.compat.contains(id))
    }
}

/// A path without its leading `compat/<id>/`.
pub fn within_compat(path: &str) -> &str {
    split_compat(path).map_or(path, |(_, rest)| rest)
}

fn split_compat(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix("compat/")?.split_once('/')
}

#[derive(Clone, Default)]
pub struct ModSet {
    /// In load order.
    pub mods: Vec<Mod>,
    /// The id of the pack or the target mod.
    pub name: String,
    pub is_pack: bool,
    /// A full id, if the pack or a manifest names one.
    pub campaign: Option<String>,
    /// The ids of mods that were wanted but could not be loaded.
    pub left_out: BTreeSet<String>,
    watched: BTreeSet<PathBuf>,
}

impl ModSet {
    pub fn get(&self, id: &str) -> Option<&Mod> {
        self.mods.iter().find(|loaded| loaded.id == id)
    }

    pub fn lock(&self) -> Lock {
        Lock { mods: self.mods.iter().map(Mod::locked).collect() }
    }

    /// Every mod but the engine's own.
    pub fn without_engine(&self) -> impl Iterator<Item = &Mod> {
        self.mods.iter().filter(|loaded| loaded.id != ENGINE_MOD)
    }

    /// The folders, zips and pack file to watch, those of broken mods included.
    pub fn watched(&self) -> Vec<PathBuf> {
        self.watched.iter().cloned().collect()
    }
}

/// The exact mods that a save, a recording or a pack was made with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    /// In load order.
    pub mods: Vec<LockedMod>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LockedMod {
    pub id: String,
    pub version: semver::Version,
    /// The BLAKE3 hash of the mod's files, in hexadecimal.
    pub hash: String,
}

impl LockedMod {
    /// Enough of the hash to tell two copies apart.
    pub fn short_hash(&self) -> &str {
        self.hash.get(..8).unwrap_or(&self.hash)
    }
}
