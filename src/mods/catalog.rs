//! The mods and packs that can be named by id: the bundled ones and the installed ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::Dir;
use semver::{Version, VersionReq};

use super::files::FileCache;
use super::pack::PackFile;
use super::source::{Candidate, Source};
use super::{ENGINE_MOD, Mod, manifest, names, order};
use crate::diagnostic::Diagnostic;
use crate::paths;

/// The folders to look in.
pub(super) struct Places {
    pub(super) root: Option<PathBuf>,
    pub(super) mods: PathBuf,
    pub(super) packs: PathBuf,
}

impl Places {
    pub(super) fn usual() -> Places {
        Places { root: paths::root(), mods: paths::mods(), packs: paths::packs() }
    }

    /// Copies of mods that only a lock can reach, such as a pack's own copy of a bundled mod.
    pub(super) fn reserve(&self) -> PathBuf {
        self.mods.join(".reserve")
    }

    fn under_root(&self, folder: &str) -> Vec<PathBuf> {
        self.root.as_ref().map(|root| entries(&root.join(folder))).unwrap_or_default()
    }

    pub(super) fn bundled_packs(&self) -> Vec<PackFile> {
        let on_disk = self.under_root("data/packs");
        let is_replaced = |name: &Path| on_disk.iter().any(|path| path.file_name() == name.file_name());
        let embedded = paths::embedded_folder("data/packs").into_iter().flat_map(Dir::files);
        let embedded = embedded.filter(|file| has_extension(file.path(), "ron") && !is_replaced(file.path()));
        let mut packs: Vec<PackFile> = embedded.map(PackFile::embedded).chain(open_packs(&on_disk)).collect();
        packs.sort_by(|first, second| first.id.cmp(&second.id));
        packs
    }

    pub(super) fn installed_packs(&self) -> Vec<PackFile> {
        open_packs(&entries(&self.packs))
    }

    /// A bundled pack wins over an installed one.
    pub(super) fn pack(&self, id: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<PackFile> {
        let mut found = self.bundled_packs().into_iter().chain(self.installed_packs()).filter(|pack| pack.id == id);
        let first = found.next();
        diagnostics.extend(found.map(|other| Diagnostic::warning(pack_is_hidden(&other))));
        first
    }
}

pub(super) fn pack_is_hidden(pack: &PackFile) -> String {
    let path = pack.path.as_deref().unwrap_or(Path::new("")).display();
    format!("the pack `{path}` is ignored, because a bundled or earlier pack has the id `{}`", pack.id)
}

fn open_packs(paths: &[PathBuf]) -> Vec<PackFile> {
    let open = |path: &PathBuf| (has_extension(path, "ron") && path.is_file()).then(|| PackFile::open(path));
    paths.iter().filter_map(|path| PackFile::misplaced(path).or_else(|| open(path))).collect()
}

pub(super) struct Catalog {
    /// By folder name, which is the id.
    pub(super) bundled: BTreeMap<String, Source>,
    pub(super) installed: Vec<Candidate>,
    pub(super) reserve: PathBuf,
}

impl Catalog {
    pub(super) fn scan(places: &Places, cache: &mut FileCache) -> Catalog {
        let embedded = paths::embedded_folder("mods").into_iter().flat_map(Dir::dirs);
        let embedded = embedded.chain(paths::embedded_folder("data/riftloom"));
        let mut bundled: BTreeMap<_, _> =
            embedded.map(|folder| (name_of(folder.path()), Source::Embedded(folder))).collect();
        // A whole folder wins, not single files, so that a file deleted on disk is gone.
        let engine = places.root.as_ref().map(|root| root.join("data").join(ENGINE_MOD));
        let on_disk = places.under_root("mods").into_iter().chain(engine).filter(|folder| folder.is_dir());
        bundled.extend(on_disk.map(|folder| (name_of(&folder), Source::Folder(folder))));
        bundled.retain(|id, _| manifest::is_id(id));

        let installed = entries(&places.mods).into_iter().filter(|path| path.is_dir() || has_extension(path, "zip"));
        let installed = installed.map(|path| open_outsider(&path, cache)).collect();
        Catalog { bundled, installed, reserve: places.reserve() }
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        self.bundled.keys().chain(self.installed.iter().map(|candidate| &candidate.id)).map(String::as_str)
    }

    /// The bundled mod with an id, or else the newest installed one among those that meet the most requirements.
    pub(super) fn pick(&self, id: &str, requirements: &[VersionReq], cache: &mut FileCache) -> Option<Candidate> {
        let rank = |version: &Version| requirements.iter().filter(|needed| order::accepts(needed, version)).count();
        let installed =
            self.installed_as(id).max_by_key(|found| found.version().map(|version| (rank(version), version)));
        self.open_bundled(id, cache).or_else(|| installed.cloned())
    }

    /// Every copy of a mod, the bundled one first and then the last installed.
    pub(super) fn versions(&self, id: &str, cache: &mut FileCache) -> Vec<Candidate> {
        self.open_bundled(id, cache).into_iter().chain(self.installed_as(id).rev().cloned()).collect()
    }

    pub(super) fn is_bundled(&self, loaded: &Mod) -> bool {
        let path = loaded.source.as_ref().and_then(Source::path);
        self.bundled.get(&loaded.id).is_some_and(|source| source.path() == path)
    }

    /// Why a copy of `chosen` that the player may have expected is not the one in use.
    pub(super) fn passed_over(&self, chosen: &Candidate) -> Vec<Diagnostic> {
        let id = &chosen.id;
        let is_bundled = self.bundled.get(id).is_some_and(|source| source.path() == chosen.source.path());
        let is_installed = self.installed_as(id).any(|other| other.source.path() == chosen.source.path());
        let others = self.installed_as(id).filter(|other| other.source.path() != chosen.source.path());
        let warn = |other: &Candidate| {
            let reason = match other.version() {
                _ if is_bundled => "a bundled mod has that id",
                None if is_installed => "it cannot be read",
                version if is_installed && version == chosen.version() => "that version is installed twice",
                _ => return None,
            };
            let path = other.source.path()?.display();
            let warning = Diagnostic::warning(format!("the installed copy of `{id}` in `{path}` is ignored: {reason}"));
            Some(warning.in_file(id, manifest::FILE).help("uninstall it, or choose it with `--mod PATH`"))
        };
        others.filter_map(warn).collect()
    }

    pub(super) fn installed_as(&self, id: &str) -> impl DoubleEndedIterator<Item = &Candidate> {
        self.installed.iter().filter(move |candidate| candidate.id == id)
    }

    fn open_bundled(&self, id: &str, cache: &mut FileCache) -> Option<Candidate> {
        let mut candidate = Candidate::open(self.bundled.get(id)?.clone(), cache);
        if candidate.id != id {
            refuse_id(&mut candidate, format!("a bundled mod's id must be its folder's name, `{id}`"));
            candidate.id = id.to_owned();
        }
        Some(candidate)
    }
}

/// Opens a mod that does not ship with the engine.
pub(super) fn open_outsider(path: &Path, cache: &mut FileCache) -> Candidate {
    let mut candidate = Candidate::open(Source::at(path), cache);
    if candidate.id == ENGINE_MOD {
        refuse_id(&mut candidate, format!("the id `{ENGINE_MOD}` is reserved for the engine"));
        // No valid id looks like this, so the refused mod cannot displace the engine's.
        candidate.id = path.display().to_string() + "/";
    }
    candidate
}

fn refuse_id(candidate: &mut Candidate, message: String) {
    if let Ok(header) = &candidate.header {
        candidate.header = Err(vec![Diagnostic::error(message).at(header.document.span(&["id"]))]);
    }
}

/// What is in a folder, by name; nothing if there is no such folder.
pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let found = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = found.filter(|path| !names::is_leftover(&name_of(path))).collect();
    paths.sort();
    paths
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) && !names::is_leftover(&name_of(path))
}
