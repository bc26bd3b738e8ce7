//! What one load leaves for the next.

use std::collections::HashMap;
use std::sync::Arc;

use blake3::Hash;

use super::data_file::DataFile;
use super::resolve::Resolved;
use super::schema::Compiled;
use crate::text_file::TextFile;

/// Parsed files, compiled schemas and resolved kinds, each under a hash of all that went into it.
/// It holds only what the last load used.
#[derive(Default)]
pub struct ContentCache {
    pub(super) files: HashMap<Hash, Arc<DataFile>>,
    pub(super) schemas: HashMap<Hash, Arc<Compiled>>,
    pub(super) kinds: HashMap<Hash, Arc<Resolved>>,
}

/// Names count as well as text, because positions and bare ids depend on them.
pub(super) fn fingerprint<'a>(seed: Option<&Hash>, files: impl IntoIterator<Item = &'a Arc<TextFile>>) -> Hash {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&seed.map_or([0; 32], |seed| *seed.as_bytes()));
    for file in files {
        for name in [&file.mod_id, &file.path] {
            hasher.update(&name.len().to_le_bytes()).update(name.as_bytes());
        }
        hasher.update(file.hash.as_bytes());
    }
    hasher.finalize()
}
