use std::collections::BTreeMap;
use std::sync::Arc;

use crate::text_file::TextFile;

pub(super) type Files = BTreeMap<String, File>;

#[derive(Clone)]
pub(super) enum File {
    Text(Arc<TextFile>),
}

impl File {
    pub(super) fn text(&self) -> Option<&Arc<TextFile>> {
        match self {
            File::Text(file) => Some(file),
        }
    }
}

pub(super) fn hash(files: &Files) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for (path, File::Text(file)) in files {
        hasher.update(path.as_bytes()).update(&[0]).update(file.hash.as_bytes());
    }
    hasher.finalize()
}
