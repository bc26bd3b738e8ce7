//! A mod's files in memory, and the cache that carries them across reloads.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::stamp::Stamp;
use crate::diagnostic::Diagnostic;
use crate::text_file::{MAX_TEXT_BYTES, TextFile};

pub(super) const MAX_MOD_BYTES: u64 = 512 << 20;
pub(super) const MAX_ENTRIES: usize = 20_000;
pub(super) const MAX_DEPTH: usize = 64;
const MAX_BINARY_BYTES: usize = 128 << 20;

pub(super) type Files = BTreeMap<String, File>;

/// A file that is not text, such as a PNG.
pub struct BinaryFile {
    pub mod_id: String,
    /// Within the mod, with `/` between folders.
    pub path: String,
    pub bytes: Vec<u8>,
    pub hash: blake3::Hash,
}

#[derive(Clone)]
pub(super) enum File {
    Text(Arc<TextFile>),
    Binary(Arc<BinaryFile>),
}

impl File {
    pub(super) fn text(&self) -> Option<&Arc<TextFile>> {
        match self {
            File::Text(file) => Some(file),
            File::Binary(_) => None,
        }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            File::Text(file) => file.text.as_bytes(),
            File::Binary(file) => &file.bytes,
        }
    }

    pub(super) fn binary(&self) -> Option<&Arc<BinaryFile>> {
        match self {
            File::Text(_) => None,
            File::Binary(file) => Some(file),
        }
    }
}

pub(super) fn hash(files: &Files) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for (path, file) in files {
        let hash = match file {
            File::Text(file) => file.hash,
            File::Binary(file) => file.hash,
        };
        hasher.update(path.as_bytes()).update(&[0]).update(hash.as_bytes());
    }
    hasher.finalize()
}

fn is_binary(path: &str) -> bool {
    let is_binary = |ending: &str| ["png", "ttf", "otf", "wav"].iter().any(|known| known.eq_ignore_ascii_case(ending));
    path.rsplit_once('.').is_some_and(|(_, ending)| is_binary(ending))
}

/// The most that is read of a file: one byte past what it may have, so that decoding it reports the size.
pub(super) fn limit(path: &str) -> u64 {
    1 + if is_binary(path) { MAX_BINARY_BYTES } else { MAX_TEXT_BYTES } as u64
}

pub(super) fn read_bounded(path: &str, size: u64, reader: impl std::io::Read) -> std::io::Result<Vec<u8>> {
    let limit = limit(path);
    let mut bytes = Vec::with_capacity(size.min(limit) as usize + 1);
    std::io::Read::read_to_end(&mut reader.take(limit), &mut bytes)?;
    Ok(bytes)
}

/// Gives an unchanged file the same `Arc` as in the last load.
///
/// Files are recognised by their [`Stamp`] where there is one, and otherwise by their bytes.
#[derive(Default)]
pub struct FileCache {
    /// What an editor holds, by absolute path. It is read in place of the disk.
    pub unsaved: BTreeMap<std::path::PathBuf, String>,
    current: HashMap<Key, File>,
    previous: HashMap<Key, File>,
}

/// The mod, the path and the version.
type Key = (String, String, Version);

#[derive(PartialEq, Eq, Hash)]
enum Version {
    /// The hash of the bytes as stored.
    Bytes(blake3::Hash),
    Stamp(Stamp),
}

impl FileCache {
    /// Calls `read` unless the file had this stamp in the last load.
    pub(super) fn stamped(
        &mut self,
        (mod_id, path): (&str, &str),
        stamp: Option<Stamp>,
        read: impl FnOnce() -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<File, Diagnostic> {
        let key = stamp.map(|stamp| (mod_id.to_owned(), path.to_owned(), Version::Stamp(stamp)));
        let known = key.as_ref().and_then(|key| self.previous.remove(key));
        let file = known.map_or_else(|| self.decode(mod_id, path, &read()?), Ok)?;
        self.current.extend(key.map(|key| (key, file.clone())));
        Ok(file)
    }

    pub(super) fn decode(&mut self, mod_id: &str, path: &str, bytes: &[u8]) -> Result<File, Diagnostic> {
        let hash = blake3::hash(bytes);
        let key = (mod_id.to_owned(), path.to_owned(), Version::Bytes(hash));
        let file = match self.previous.remove(&key).or_else(|| self.current.get(&key).cloned()) {
            Some(file) => file,
            None if !is_binary(path) => File::Text(TextFile::decode(mod_id, path, bytes)?),
            None if bytes.len() > MAX_BINARY_BYTES => {
                return Err(Diagnostic::error("this file is larger than the limit of 128 MiB").in_file(mod_id, path));
            }
            None => File::Binary(Arc::new(BinaryFile {
                mod_id: mod_id.into(),
                path: path.into(),
                bytes: bytes.into(),
                hash,
            })),
        };
        self.current.insert(key, file.clone());
        Ok(file)
    }

    /// Ends a load, forgetting the files that it did not use.
    pub(super) fn sweep(&mut self) {
        self.previous = std::mem::take(&mut self.current);
    }
}
