//! Reads mods and exported packs from zips, in memory, and writes them. One unsafe entry refuses the whole zip.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::files::{self, MAX_DEPTH, MAX_ENTRIES, MAX_MOD_BYTES};
use super::source::{Contents, Wanted};
use super::{manifest, names, pack};
use crate::diagnostic::Diagnostic;

/// Each file's path, with its index in the zip.
type Entries = BTreeMap<String, usize>;

pub(super) fn read(zip: &Path, mod_id: &str, wanted: Wanted) -> Result<Contents, Diagnostic> {
    unpack(zip, manifest::FILE, |path| wanted.includes(path)).map_err(|reason| refusal(zip, reason).in_file(mod_id, ""))
}

/// Whether a zip is an exported pack, as opposed to a mod or something unreadable.
pub(super) fn holds_pack(zip: &Path) -> bool {
    open(zip).is_ok_and(|(_, entries)| {
        let has =
            |marker| top_folder(&entries, marker).is_ok_and(|top| entries.contains_key(&format!("{top}{marker}")));
        has(pack::FILE) && !has(manifest::FILE)
    })
}

/// The bytes of an exported pack's `pack.ron`, and what is in each folder of its `mods/`.
pub(super) fn read_pack(zip: &Path) -> Result<(Vec<u8>, Vec<Contents>), Diagnostic> {
    fn in_mod(path: &str) -> Option<(&str, &str)> {
        path.strip_prefix("mods/")?.split_once('/')
    }
    let is_wanted = |path: &str| {
        path == pack::FILE || in_mod(path).is_some_and(|(_, inner)| names::is_read(inner) || names::is_notice(inner))
    };
    let all = unpack(zip, pack::FILE, is_wanted).map_err(|reason| refusal(zip, reason))?;
    let (mut pack, mut mods) = (Vec::new(), BTreeMap::<String, Contents>::new());
    for (folder, inner) in all.paths.iter().filter_map(|path| in_mod(path)) {
        mods.entry(folder.into()).or_default().paths.push(inner.into());
    }
    for (path, bytes) in all.files {
        match in_mod(&path) {
            Some((folder, inner)) => mods.entry(folder.into()).or_default().files.push((inner.into(), bytes)),
            None => pack = bytes.into_owned(),
        }
    }
    Ok((pack, mods.into_values().collect()))
}

/// A zip that depends on nothing but these paths and bytes: not on the time, the system or the order of a folder.
pub(super) fn write(files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>, Diagnostic> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let build = || -> std::io::Result<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            writer.start_file(path, options)?;
            writer.write_all(bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    };
    let size: u64 = files.values().map(|bytes| bytes.len() as u64).sum();
    if files.len() > MAX_ENTRIES || size > MAX_MOD_BYTES {
        return Err(Diagnostic::error("the zip would be over a limit: 20,000 entries or 512 MiB unpacked"));
    }
    build().map_err(|error| Diagnostic::error(format!("cannot build the zip: {error}")))
}

fn refusal(zip: &Path, reason: String) -> Diagnostic {
    Diagnostic::error(format!("`{}` is refused: {reason}", zip.display()))
}

fn open(zip: &Path) -> Result<(ZipArchive<BufReader<File>>, Entries), String> {
    if !zip.is_file() {
        return Err("it is not a regular file".into());
    }
    let file = File::open(zip).map_err(|error| error.to_string())?;
    let mut archive =
        ZipArchive::new(BufReader::new(file)).map_err(|error| format!("it is not a sound zip ({error})"))?;
    let entries = list(&mut archive)?;
    if let Some((first, second)) = names::case_clashes(entries.keys().map(String::as_str)).first() {
        return Err(format!("the entries `{first}` and `{second}` differ only in case"));
    }
    Ok((archive, entries))
}

/// Reads the folder that holds the file `marker`.
fn unpack(zip: &Path, marker: &str, is_wanted: impl Fn(&str) -> bool) -> Result<Contents, String> {
    let (mut archive, entries) = open(zip)?;
    let top = top_folder(&entries, marker)?;
    let mut contents = Contents::default();
    for (path, &index) in entries.iter().filter_map(|(name, index)| Some((name.strip_prefix(top)?, index))) {
        contents.paths.push(path.to_owned());
        if is_wanted(path) {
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

/// The folder that holds the file `marker`, with its `/`; empty for a flat zip.
fn top_folder<'a>(entries: &'a Entries, marker: &str) -> Result<&'a str, String> {
    let folders = entries.keys().filter_map(|name| name.strip_suffix(marker));
    let tops: Vec<&str> =
        folders.filter(|folder| folder.find('/').is_some_and(|end| end + 1 == folder.len())).collect();
    match tops[..] {
        _ if entries.contains_key(marker) => Ok(""),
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
