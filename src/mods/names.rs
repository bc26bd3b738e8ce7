//! Which files of a mod are read, and which names are refused. The rules are the same on every system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{manifest, within_compat};
use crate::diagnostic::{Diagnostic, nearest};

/// The folders that the engine reads. Anything else, such as a README or a recording, is the author's own.
const FOLDERS: [&str; 11] =
    ["compat", "data", "fonts", "lib", "locale", "schemas", "scripts", "sounds", "sprites", "tests", "tools"];
const EXTENSIONS: [&str; 8] = ["ron", "json", "lua", "svg", "png", "ttf", "otf", "wav"];

/// True of hidden files, and of what editors and file managers leave behind.
pub(crate) fn is_leftover(name: &str) -> bool {
    let lowered = name.to_ascii_lowercase();
    let endings = ["~", ".swp", ".swo", ".swx", ".tmp", ".bak", ".orig", ".rej", "___jb_tmp___", "___jb_old___"];
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || endings.iter().any(|ending| lowered.ends_with(ending))
        || lowered.ends_with(":zone.identifier")
        || ["__macosx", "thumbs.db", "desktop.ini", "icon\r"].contains(&lowered.as_str())
}

/// True of the kinds of file that the engine reads, in any case.
pub(crate) fn has_known_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(end)))
}

/// Whether a path is inside one of the folders that the engine reads, or is one.
pub(super) fn is_in_layout(path: &str) -> bool {
    FOLDERS.contains(&path.split('/').next().unwrap_or(path))
}

/// Whether `root` is a mod, and `inside` is a path in it that the engine never reads.
pub(crate) fn is_beside_layout(root: &Path, inside: &Path) -> bool {
    let top = inside.iter().next().unwrap_or_default().to_string_lossy();
    top != manifest::FILE && !is_in_layout(&top) && root.join(manifest::FILE).exists()
}

pub(super) fn is_read(path: &str) -> bool {
    path == manifest::FILE || (is_in_layout(path) && has_known_extension(path))
}

/// True of a read-me or a licence at the top of a mod, which travels with it though the engine never reads it.
pub(super) fn is_notice(path: &str) -> bool {
    let lowered = path.to_ascii_lowercase();
    let stem = lowered.strip_suffix(".md").or(lowered.strip_suffix(".txt")).unwrap_or(&lowered);
    ["readme", "license", "licence", "copying", "notice", "credits"].iter().any(|start| stem.starts_with(start))
        && stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

/// Checks that every path means the same on every system.
pub(super) fn check(mod_id: &str, paths: &[String]) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    let files: BTreeSet<&str> = paths.iter().map(String::as_str).collect();
    for path in with_folders(files.iter().copied()) {
        let misspelt = if files.contains(path) { upper_case_extension } else { misnamed_folder };
        problems.extend(unportable(path).or_else(|| misspelt(path)).map(|problem| problem.in_file(mod_id, path)));
    }
    problems.extend(files.iter().filter_map(|path| Some(unread(path)?.in_file(mod_id, path))));
    problems.extend(case_clashes(files).into_iter().map(|(first, second)| {
        Diagnostic::error(format!("`{first}` and `{second}` differ only in case"))
            .in_file(mod_id, second)
            .help("rename one: Windows and macOS would take them for the same file")
    }));
    problems
}

pub(super) fn case_clashes<'a>(paths: impl IntoIterator<Item = &'a str>) -> Vec<(&'a str, &'a str)> {
    let mut spellings = BTreeMap::new();
    let clash = |path: &'a str| Some((spellings.insert(path.to_lowercase(), path)?, path));
    with_folders(paths).into_iter().filter_map(clash).collect()
}

/// The paths, and the folders that hold them.
fn with_folders<'a>(paths: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
    paths.into_iter().flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]).chain([path])).collect()
}

pub(crate) fn unportable(path: &str) -> Option<Diagnostic> {
    let name = path.rsplit('/').next()?;
    let stem = name.split('.').next()?.trim_end().to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
    );
    let reason = if let Some(bad) = name.chars().find(|letter| letter.is_control() || r#"<>:"\|?*"#.contains(*letter)) {
        format!("it contains {bad:?}")
    } else if name.ends_with(['.', ' ']) {
        "it ends with a dot or a space".into()
    } else if is_device {
        format!("{stem} is the name of a device")
    } else if name.len() > 255 {
        "it is longer than 255 bytes".into()
    } else {
        return None;
    };
    Some(Diagnostic::error(format!("Windows cannot hold the name `{name}`: {reason}")).help("rename it"))
}

pub(super) fn misnamed_folder(path: &str) -> Option<Diagnostic> {
    let name = within_compat(path);
    if name.contains('/') || FOLDERS.contains(&name) {
        return None;
    }
    let meant = nearest(name, FOLDERS).filter(|meant| strsim::osa_distance(&name.to_lowercase(), meant) <= 1)?;
    let message = format!("the folder `{name}` is not read");
    let problem =
        if meant.eq_ignore_ascii_case(name) { Diagnostic::error(message) } else { Diagnostic::warning(message) };
    Some(problem.help(format!("did you mean `{meant}`?")))
}

/// A file that was surely meant to be read.
fn unread(path: &str) -> Option<Diagnostic> {
    let Some((folder, name)) = within_compat(path).split_once('/') else {
        let warning = || Diagnostic::warning("this file is not read").help("move it into a folder, such as `data/`");
        return (path != within_compat(path) && has_known_extension(path)).then(warning);
    };
    let extension = name.rsplit_once('.')?.1.to_ascii_lowercase();
    let advice = match (folder, extension.as_str()) {
        ("sounds", "ogg" | "flac" | "mp3" | "opus" | "m4a") => "export the sound as a `.wav` file",
        ("sprites", "jpg" | "jpeg" | "webp" | "gif" | "bmp") => "export the picture as a `.png` file",
        _ => return None,
    };
    Some(Diagnostic::warning(format!("`.{extension}` files are not read")).help(advice))
}

fn upper_case_extension(path: &str) -> Option<Diagnostic> {
    let (stem, extension) = path.rsplit_once('.')?;
    (is_read(path) && !EXTENSIONS.contains(&extension)).then(|| {
        Diagnostic::error(format!("the extension `.{extension}` must be in lower case"))
            .help(format!("rename the file to `{stem}.{}`", extension.to_lowercase()))
    })
}
