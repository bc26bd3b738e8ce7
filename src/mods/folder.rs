//! Reads a mod from a folder, without leaving it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files::{self, FileCache, MAX_DEPTH, MAX_ENTRIES, MAX_MOD_BYTES};
use super::source::{Contents, Wanted};
use super::stamp::Stamp;
use super::{manifest, names};
use crate::diagnostic::Diagnostic;

/// With a cache, the files come as `decoded`.
pub(super) fn read(
    root: &Path,
    mod_id: &str,
    wanted: Wanted,
    cache: Option<&mut FileCache>,
) -> Result<Contents, Diagnostic> {
    let unreadable =
        |error| Diagnostic::error(format!("cannot read `{}`: {error}", root.display())).in_file(mod_id, "");
    let root = root.canonicalize().map_err(unreadable)?;
    let (now, contents) = (SystemTime::now(), Contents::default());
    let mut walk = Walk { root: &root, mod_id, wanted, cache, now, contents, bytes: 0, entries: 0 };
    walk.enter(&root, "", &mut Vec::new())?;
    Ok(walk.contents)
}

struct Walk<'a> {
    root: &'a Path,
    mod_id: &'a str,
    wanted: Wanted,
    cache: Option<&'a mut FileCache>,
    now: SystemTime,
    contents: Contents,
    bytes: u64,
    entries: usize,
}

impl Walk<'_> {
    /// Fails only when the mod as a whole cannot be read; a fault in one file is listed in the contents.
    fn enter(&mut self, folder: &Path, prefix: &str, ancestors: &mut Vec<PathBuf>) -> Result<(), Diagnostic> {
        let mut entries = fs::read_dir(folder)
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
            .map_err(|error| self.error(prefix, format!("cannot read this folder: {error}")))?;
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        ancestors.push(folder.to_owned());
        for entry in entries {
            let name = entry.file_name();
            let path = format!("{prefix}{}", name.to_string_lossy());
            if names::is_leftover(&name.to_string_lossy()) {
                continue;
            }
            let is_notice = self.wanted == Wanted::Notices && names::is_notice(&path) && !entry.path().is_dir();
            if !path.eq_ignore_ascii_case(manifest::FILE) && !names::is_in_layout(&path) && !is_notice {
                if self.wanted == Wanted::Everything && entry.path().is_dir() {
                    self.contents
                        .problems
                        .extend(names::misnamed_folder(&path).map(|it| it.in_file(self.mod_id, &path)));
                }
                continue;
            }
            if self.wanted != Wanted::Everything && names::is_in_layout(&path) {
                continue;
            }
            self.entries += 1;
            if self.entries > MAX_ENTRIES || self.bytes > MAX_MOD_BYTES || ancestors.len() > MAX_DEPTH {
                return Err(self.error(&path, "the mod is over a limit: 20,000 files, 512 MiB or folders 64 deep"));
            }
            match self.locate(&entry) {
                Ok(_) if name.to_str().is_none() => self.refuse(&path, "this file name is not Unicode"),
                Ok((place, true)) if ancestors.contains(&place) => {
                    self.refuse(&path, "this link leads to its own folder")
                }
                Ok((place, true)) => self.enter(&place, &format!("{path}/"), ancestors)?,
                Ok((place, false)) => self.add_file(&entry, &place, path),
                Err(reason) => self.refuse(&path, reason),
            }
        }
        ancestors.pop();
        Ok(())
    }

    /// Where an entry really is, and whether it is a folder.
    fn locate(&self, entry: &fs::DirEntry) -> Result<(PathBuf, bool), String> {
        let unreadable = |error| format!("cannot read this file: {error}");
        let (mut place, mut kind) = (entry.path(), entry.file_type().map_err(unreadable)?);
        if kind.is_symlink() {
            place = place.canonicalize().map_err(|error| format!("this link leads nowhere: {error}"))?;
            if !place.starts_with(self.root) {
                return Err("this link points outside the mod; copy the file into the mod instead".into());
            }
            kind = fs::metadata(&place).map_err(unreadable)?.file_type();
        }
        // Reading a pipe or a device might never end.
        if kind.is_dir() || kind.is_file() {
            Ok((place, kind.is_dir()))
        } else {
            Err("this is not a regular file".into())
        }
    }

    fn add_file(&mut self, entry: &fs::DirEntry, place: &Path, path: String) {
        if self.wanted.includes(&path) {
            self.read_file(entry, place, &path).unwrap_or_else(|error| self.contents.problems.push(error));
        }
        self.contents.paths.push(path);
    }

    fn read_file(&mut self, entry: &fs::DirEntry, place: &Path, path: &str) -> Result<(), Diagnostic> {
        let mod_id = self.mod_id;
        let unreadable = |error| Diagnostic::error(format!("cannot read this file: {error}")).in_file(mod_id, path);
        let about = entry.metadata().and_then(|about| if about.is_symlink() { place.metadata() } else { Ok(about) });
        let about = about.map_err(unreadable)?;
        let read =
            || fs::File::open(place).and_then(|file| files::read_bounded(path, about.len(), file)).map_err(unreadable);
        self.bytes += about.len().min(files::limit(path));
        match &mut self.cache {
            Some(cache) => {
                let file = cache.stamped((mod_id, path), Stamp::of(&about, self.now), read);
                self.contents.decoded.push((path.into(), file));
            }
            None => self.contents.files.push((path.into(), read()?.into())),
        }
        Ok(())
    }

    fn refuse(&mut self, path: &str, reason: impl Into<String>) {
        self.contents.problems.push(self.error(path, reason));
    }

    fn error(&self, path: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).in_file(self.mod_id, path)
    }
}
