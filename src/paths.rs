//! Where files live: those that ship with the engine, and the player's own.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::{AppStrategy, AppStrategyArgs};
use include_dir::{Dir, include_dir};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");
static MODS: Dir = include_dir!("$CARGO_MANIFEST_DIR/mods");
static SCHEMAS: Dir = include_dir!("$CARGO_MANIFEST_DIR/schemas");

/// `$RIFTLOOM_ROOT`: a checkout whose `mods/`, `data/` and `schemas/` win over the embedded ones.
pub fn root() -> Option<PathBuf> {
    folder_from_environment("RIFTLOOM_ROOT")
}

/// The folder of installed mods.
pub fn mods() -> PathBuf {
    home(|platform| platform.data_dir()).join("mods")
}

/// The folder of installed packs.
pub fn packs() -> PathBuf {
    home(|platform| platform.data_dir()).join("packs")
}

pub fn saves() -> PathBuf {
    home(|platform| platform.data_dir()).join("saves")
}

pub fn profiles() -> PathBuf {
    home(|platform| platform.data_dir()).join("profiles")
}

/// The folder of settings files.
pub fn settings() -> PathBuf {
    home(|platform| platform.config_dir()).join("settings")
}

#[cfg(windows)]
type Platform = etcetera::app_strategy::Windows;
#[cfg(target_os = "macos")]
type Platform = etcetera::app_strategy::Apple;
#[cfg(not(any(windows, target_os = "macos")))]
type Platform = etcetera::app_strategy::Xdg;

fn home(usual: fn(Platform) -> PathBuf) -> PathBuf {
    let app = AppStrategyArgs { app_name: "riftloom".into(), ..AppStrategyArgs::default() };
    folder_from_environment("RIFTLOOM_HOME")
        .or_else(|| Platform::new(app).ok().map(usual))
        .unwrap_or_else(|| ".riftloom".into())
}

fn folder_from_environment(name: &str) -> Option<PathBuf> {
    // An empty value has no absolute form, and so counts as unset.
    std::path::absolute(std::env::var_os(name)?).ok()
}

/// The file that a path names, and a new one beside it to take its place. Makes its folder if need be.
fn stage(path: &Path) -> io::Result<(PathBuf, tempfile::NamedTempFile)> {
    // Renaming over a link would replace the link, not the file that it names.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.exists() && !path.is_file() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file"));
    }
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    if let Some(file) = folder.ancestors().find(|ancestor| ancestor.is_file()) {
        return Err(io::Error::new(io::ErrorKind::NotADirectory, format!("{} is not a folder", file.display())));
    }
    std::fs::create_dir_all(folder)?;
    let file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    Ok((path, file))
}

/// Fails as [`write_atomic`] would, short of a full disk, but leaves the file alone. Gives its one true path.
pub fn try_writing(path: &Path) -> io::Result<PathBuf> {
    let (path, staged) = stage(path)?;
    Ok(staged.path().canonicalize()?.with_file_name(path.file_name().ok_or(io::ErrorKind::InvalidInput)?))
}

/// Replaces a file so that a crash leaves either the old bytes or the new. Makes its folder if need be.
pub fn write_atomic(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let (path, mut file) = stage(path.as_ref())?;
    file.write_all(bytes.as_ref())?;
    if let Ok(old) = std::fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // This makes the rename durable where folders can be synced; the bytes are safe either way.
    let _ = path.parent().map(|folder| std::fs::File::open(folder)?.sync_all());
    Ok(())
}

/// A file of `data/`, `mods/` or `schemas/`, such as `"data/theme.ron"`. The one under [`root`] wins.
pub fn bundled(path: &str) -> Option<Cow<'static, [u8]>> {
    bundled_under(root().as_deref(), path)
}

pub(crate) fn bundled_under(root: Option<&Path>, path: &str) -> Option<Cow<'static, [u8]>> {
    let (top, rest) = path.split_once('/')?;
    let embedded = embedded_folder(top)?;
    if rest.contains(['\\', ':']) || rest.split('/').any(|name| name == "..") {
        return None;
    }
    let on_disk = root.and_then(|root| std::fs::read(root.join(path)).ok());
    on_disk.map(Cow::Owned).or_else(|| Some(Cow::Borrowed(embedded.get_file(rest)?.contents())))
}

/// A folder in the binary, such as `"mods"` or `"data/packs"`.
pub(crate) fn embedded_folder(path: &str) -> Option<&'static Dir<'static>> {
    match path.split_once('/') {
        Some((top, rest)) => embedded_folder(top)?.get_dir(rest),
        None => [("data", &DATA), ("mods", &MODS), ("schemas", &SCHEMAS)]
            .into_iter()
            .find_map(|(name, folder)| (name == path).then_some(folder)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_atomic_write_makes_its_folder_and_leaves_one_file() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("saves é/run.ron");
        write_atomic(&path, "old").unwrap();
        write_atomic(&path, "new").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
        assert_eq!(std::fs::read_dir(home.path().join("saves é")).unwrap().count(), 1);
        assert!(write_atomic(home.path().join("saves é"), "a folder").is_err());
    }

    #[test]
    fn files_under_the_root_win() {
        let root = tempfile::tempdir().unwrap();
        write_atomic(root.path().join("data/packs/emblem.ron"), "mine").unwrap();
        write_atomic(root.path().join("secret"), "").unwrap();
        let read = |path| bundled_under(Some(root.path()), path);
        assert_eq!(read("data/packs/emblem.ron").unwrap().as_ref(), b"mine");
        assert_eq!(read("mods/core/mod.ron").unwrap().as_ref(), include_bytes!("../mods/core/mod.ron"));
        assert_eq!(read("data/../secret"), None);
    }
}
