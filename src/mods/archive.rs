//! Reads a mod from a zip, in memory. One unsafe entry refuses the whole zip.

use std::collections::BTreeMap;
use std::io::{BufReader, Read, Seek};
use std::path::Path;

use zip::ZipArchive;

use super::files::{self, MAX_DEPTH, MAX_ENTRIES, MAX_MOD_BYTES};
use super::source::{Contents, Wanted};
use super::{manifest, names};
use crate::diagnostic::Diagnostic;

/// Each file's path, with its index in the zip.
type Entries = BTreeMap<String, usize>;

pub(super) fn read(zip: &Path, mod_id: &str, wanted: Wanted) -> Result<Contents, Diagnostic> {
    unpack(zip, wanted)
        .map_err(|reason| Diagnostic::error(format!("`{}` is refused: {reason}", zip.display())).in_file(mod_id, ""))
}

fn unpack(zip: &Path, wanted: Wanted) -> Result<Contents, String> {
    if !zip.is_file() {
        return Err("it is not a regular file".into());
    }
    let file = std::fs::File::open(zip).map_err(|error| error.to_string())?;
    let mut archive =
        ZipArchive::new(BufReader::new(file)).map_err(|error| format!("it is not a sound zip ({error})"))?;
    let entries = list(&mut archive)?;
    if let Some((first, second)) = names::case_clashes(entries.keys().map(String::as_str)).first() {
        return Err(format!("the entries `{first}` and `{second}` differ only in case"));
    }
    let top = top_folder(&entries)?;
    let mut contents = Contents::default();
    for (path, &index) in entries.iter().filter_map(|(name, index)| Some((name.strip_prefix(top)?, index))) {
        contents.paths.push(path.to_owned());
        if wanted.includes(path) {
            let bytes =
                inflate(&mut archive, index, path).map_err(|error| format!("cannot unpack `{path}`: {error}"))?;
            contents.files.push((path.to_owned(), bytes.into()));
        }
    }
    Ok(contents)
}

fn list(archive: &mut ZipArchive<impl Read + Seek>) -> Result<Entries, String> {
    if archive.len() > MAX_ENTRIES {
        return Err(format!("it has {} entries, over the limit of 20,000", archive.len()));
    }
    if archive.has_duplicate_names() {
        return Err("an entry is repeated: two have the same name".into());
    }
    let mut entries = Entries::new();
    let mut unpacked = 0_u64;
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(|error| error.to_string())?;
        // Some tools write UTF-8 without saying so, and some separate folders with backslashes.
        let name = match std::str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().map_err(|error| error.to_string())?.replace('\\', "/"),
        };
        let parts: Vec<&str> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        unpacked = unpacked.saturating_add(entry.size());
        if name.starts_with('/') || name.as_bytes().get(1) == Some(&b':') || parts.contains(&"..") {
            return Err(format!("the entry `{name}` points outside the mod"));
        } else if unpacked > MAX_MOD_BYTES {
            return Err("it unpacks to more than the limit of 512 MiB".into());
        } else if parts.len() > MAX_DEPTH {
            return Err("its folders nest deeper than the limit of 64".into());
        } else if name.ends_with('/') || parts.iter().any(|part| names::is_leftover(part)) {
            continue;
        } else if entry.is_symlink() {
            return Err(format!("the entry `{name}` is a link, which could point outside the mod"));
        } else if entries.insert(parts.join("/"), index).is_some() {
            return Err(format!("the entry `{name}` is repeated"));
        }
    }
    Ok(entries)
}

/// The folder that holds `mod.ron`, with its `/`; empty for a flat zip.
fn top_folder(entries: &Entries) -> Result<&str, String> {
    let folders = entries.keys().filter_map(|name| name.strip_suffix(manifest::FILE));
    let tops: Vec<&str> =
        folders.filter(|folder| folder.find('/').is_some_and(|end| end + 1 == folder.len())).collect();
    match tops[..] {
        _ if entries.contains_key(manifest::FILE) => Ok(""),
        [] => Ok(""),
        [top] => Ok(top),
        _ => Err(format!("it holds several mods ({}); zip each on its own", tops.join(", "))),
    }
}

fn inflate(archive: &mut ZipArchive<impl Read + Seek>, index: usize, path: &str) -> std::io::Result<Vec<u8>> {
    let entry = archive.by_index(index)?;
    let declared = entry.size();
    let bytes = files::read_bounded(path, declared, entry.take(declared + 1))?;
    if bytes.len() as u64 > declared {
        return Err(std::io::Error::other("it is larger than the zip says"));
    }
    Ok(bytes)
}
