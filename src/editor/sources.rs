//! Writes out mods that have no folder of their own, for reading.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::Dir;

use crate::diagnostic::Diagnostic;
use crate::mods::Mod;
use crate::paths;

/// Writes each bundled mod into a folder of its name. It changes no file that is already there.
pub fn write_bundled(folder: &Path) -> Result<(), Diagnostic> {
    let files = embedded_files("mods");
    let differs = |(path, bytes): &&(String, &[u8])| fs::read(folder.join(path)).is_ok_and(|old| old != *bytes);
    if let Some((path, _)) = files.iter().find(differs) {
        let message =
            format!("`{}` differs from the bundled file, so nothing was written", folder.join(path).display());
        return Err(Diagnostic::error(message).help("choose an empty folder"));
    }
    files.iter().try_for_each(|(path, bytes)| write(&folder.join(path), bytes))
}

/// The files under a folder of the binary, by their paths within it.
pub(super) fn embedded_files(folder: &str) -> Vec<(String, &'static [u8])> {
    let Some(top) = paths::embedded_folder(folder) else { return Vec::new() };
    let (mut files, mut waiting): (Vec<_>, Vec<&Dir>) = (Vec::new(), vec![top]);
    while let Some(next) = waiting.pop() {
        waiting.extend(next.dirs());
        for file in next.files() {
            let path = file.path().strip_prefix(top.path()).unwrap_or(file.path());
            files.push((path.to_string_lossy().replace('\\', "/"), file.contents()));
        }
    }
    files.sort();
    files
}

pub(super) fn write_mod(loaded: &Mod, folder: &Path) -> Result<(), Diagnostic> {
    let texts = loaded.paths().filter_map(|path| loaded.text(path)).map(|file| (&file.path, file.text.as_bytes()));
    let binaries = ["sprites", "sounds", "fonts"].into_iter().flat_map(|folder| loaded.binaries(folder, ""));
    let mut files = texts.chain(binaries.map(|file| (&file.path, &file.bytes[..])));
    files.try_for_each(|(path, bytes)| write(&folder.join(path), bytes))
}

/// Where an editor can open a mod's file. A mod in the binary or in a zip is written out first.
pub(super) fn on_disk(loaded: &Mod, path: &str) -> Result<PathBuf, Diagnostic> {
    if let Some(folder) = &loaded.folder {
        return Ok(folder.join(path));
    }
    let folder = paths::mods().with_file_name("sources").join(loaded.locked().short_hash()).join(&loaded.id);
    if !folder.join(path).exists() {
        write_mod(loaded, &folder)?;
    }
    Ok(folder.join(path))
}

/// For files that can be made again, so it does not wait for the disk as a save does.
pub(super) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.map_err(Diagnostic::unwritten(path))
}
