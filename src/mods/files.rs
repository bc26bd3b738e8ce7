//! A mod's files in memory, and the cache that carries them across reloads.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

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
    [".png", ".ttf", ".otf", ".wav"].iter().any(|ending| path.to_ascii_lowercase().ends_with(ending))
}

/// Reads a file, stopping one byte past its limit so that decoding it reports the size.
pub(super) fn read_bounded(path: &str, size: u64, reader: impl std::io::Read) -> std::io::Result<Vec<u8>> {
    let limit = 1 + if is_binary(path) { MAX_BINARY_BYTES } else { MAX_TEXT_BYTES } as u64;
    let mut bytes = Vec::with_capacity(size.min(limit) as usize + 1);
    std::io::Read::read_to_end(&mut reader.take(limit), &mut bytes)?;
    Ok(bytes)
}

/// Gives an unchanged file the same `Arc` as in the last load.
///
/// Files are recognised by their bytes. Timestamps can be coarse or restored, and would miss an edit.
#[derive(Default)]
pub struct FileCache {
    /// What an editor holds, by absolute path. It is read in place of the disk.
    pub unsaved: BTreeMap<std::path::PathBuf, String>,
    current: HashMap<Key, File>,
    previous: HashMap<Key, File>,
}

/// The mod, the path and the hash of the bytes as stored.
type Key = (String, String, blake3::Hash);

impl FileCache {
    pub(super) fn decode(&mut self, mod_id: &str, path: &str, bytes: &[u8]) -> Result<File, Diagnostic> {
        let hash = blake3::hash(bytes);
        let key = (mod_id.to_owned(), path.to_owned(), hash);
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
