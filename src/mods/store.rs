//! Writes to the folders of installed mods and packs. A file appears whole or not at all, and never replaces a mod.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use super::catalog::{self, Places};
use super::source::Wanted;
use super::{LockedMod, Mod, manifest};
use crate::diagnostic::Diagnostic;

/// New files, which are removed again unless the whole install succeeds.
#[derive(Default)]
pub(super) struct Transaction {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Transaction {
    /// Fails if the path is taken.
    pub(super) fn create(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.try_create(path, bytes).map_err(Diagnostic::unwritten(path))
    }

    fn try_create(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        let absent: Vec<&Path> = folder.ancestors().take_while(|above| !above.exists()).collect();
        self.folders.extend(absent.into_iter().rev().map(ToOwned::to_owned));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist_noclobber(path)?;
        self.files.push(path.to_owned());
        Ok(())
    }

    pub(super) fn commit(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        // The failure that led here is the one to report.
        self.files.iter().for_each(|file| drop(fs::remove_file(file)));
        self.folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

/// What travels of a mod: the files that the engine reads, as it reads them, and its read-me and licences.
pub(super) fn contents(loaded: &Mod) -> BTreeMap<String, Vec<u8>> {
    let notices = loaded.source.as_ref().and_then(|source| source.read(&loaded.id, Wanted::Notices).ok());
    let mut notices = notices.unwrap_or_default().files;
    notices.sort_by_cached_key(|(path, _)| (path.to_lowercase(), path.clone()));
    notices.dedup_by_key(|(path, _)| path.to_lowercase());
    let read = loaded.files.iter().map(|(path, file)| (path.clone(), file.bytes().to_vec()));
    read.chain(notices.into_iter().map(|(path, bytes)| (path, bytes.into_owned()))).collect()
}

/// `STEM.EXTENSION`, or else a numbered name that sorts after all of those in use: among copies of one version, the
/// last by name is the one that an id loads.
pub(super) fn next_name(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let number_of = |path: PathBuf| match catalog::name_of(&path).strip_prefix(stem)?.strip_suffix(extension)? {
        "." => Some(1),
        rest => rest.strip_prefix('_')?.strip_suffix('.')?.parse::<u32>().ok(),
    };
    match catalog::entries(folder).into_iter().filter_map(number_of).max() {
        None => folder.join(format!("{stem}.{extension}")),
        Some(last) => folder.join(format!("{stem}_{:04}.{extension}", last.saturating_add(1))),
    }
}

/// Where the reserve keeps a mod. A lock may come from any file, so its words are checked before they become a path.
pub(super) fn reserved(reserve: &Path, locked: &LockedMod) -> Option<PathBuf> {
    let hash = blake3::Hash::from_hex(&locked.hash).ok()?;
    manifest::is_id(&locked.id).then(|| reserve.join(format!("{}@{hash}.zip", locked.id)))
}

/// Frees the reserve of the copies that no pack or save has a use for.
pub fn discard_reserve_except<'a>(needed: impl Iterator<Item = &'a LockedMod>) {
    let reserve = Places::usual().reserve();
    let needed: Vec<PathBuf> = needed.filter_map(|locked| reserved(&reserve, locked)).collect();
    // A copy that stays does no harm, and the folder goes only if it is empty.
    let unused = catalog::entries(&reserve).into_iter().filter(|path| !needed.contains(path));
    unused.for_each(|path| drop(fs::remove_file(path)));
    let _ = fs::remove_dir(reserve);
}

/// Deletes an installed mod or pack. Of a link, only the link goes.
pub fn remove(path: &Path) -> Result<(), Diagnostic> {
    let remove = || {
        if path.symlink_metadata()?.is_file() {
            return fs::remove_file(path);
        }
        // Out of sight first, so that no half-deleted mod is ever loaded.
        let bin = tempfile::tempdir_in(path.parent().ok_or(io::ErrorKind::InvalidInput)?)?;
        fs::rename(path, bin.path().join("removed"))?;
        bin.close()
    };
    remove().map_err(|error| Diagnostic::error(format!("cannot remove `{}`: {error}", path.display())))
}

/// An id made of `stem` and a mark of `identity`, for when `stem` alone will not do.
pub(super) fn marked_id(stem: &str, identity: &str) -> String {
    let mark = blake3::hash(identity.as_bytes()).to_hex();
    stem.chars().take(56).chain(iter::once('_')).chain(mark.chars().take(6)).collect()
}
