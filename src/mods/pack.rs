//! Packs: named lists of mods to play together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use semver::VersionReq;
use serde::Deserialize;

use super::document::Document;
use super::{files, manifest};
use crate::diagnostic::Diagnostic;
use crate::text_file::TextFile;

/// A list of mods to play together.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    /// Lower-case letters, digits and `_`, starting with a letter; at most 64 of them.
    pub id: String,
    /// The name that players see.
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// Each mod with a version requirement, in the order to load them. What they depend on is added.
    #[schemars(with = "BTreeMap<String, String>")]
    pub mods: BTreeMap<String, VersionReq>,
    /// The full id of the campaign to play, when the mods have several.
    #[serde(default)]
    pub campaign: Option<String>,
    /// The full id of a sprite to show in the launcher.
    #[serde(default)]
    pub sprite: Option<String>,
}

#[derive(Clone)]
pub(super) struct PackFile {
    /// The file's name, if the pack is broken.
    pub(super) id: String,
    /// `None` if it is in the binary.
    pub(super) path: Option<PathBuf>,
    pub(super) read: Result<(Pack, Document), Vec<Diagnostic>>,
}

impl PackFile {
    pub(super) fn open(path: &Path) -> PackFile {
        let shown = path.to_string_lossy();
        let bytes = std::fs::File::open(path).and_then(|file| files::read_bounded("", 0, file));
        let read = match bytes {
            Ok(bytes) => read(&shown, &bytes),
            Err(error) => Err(vec![Diagnostic::error(format!("cannot read this pack: {error}")).in_file("", &shown)]),
        };
        PackFile::new(path, std::path::absolute(path).ok(), read)
    }

    pub(super) fn embedded(file: &include_dir::File) -> PackFile {
        PackFile::new(file.path(), None, read(&format!("data/{}", file.path().display()), file.contents()))
    }

    fn new(name: &Path, path: Option<PathBuf>, read: Result<(Pack, Document), Vec<Diagnostic>>) -> PackFile {
        let id = match &read {
            Ok((pack, _)) => pack.id.clone(),
            Err(_) => name.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        };
        PackFile { id, path, read }
    }
}

fn read(shown: &str, bytes: &[u8]) -> Result<(Pack, Document), Vec<Diagnostic>> {
    let file = TextFile::decode("", shown, bytes).map_err(|error| vec![error])?;
    let (pack, document) = Document::read::<Pack>(&file)?;
    let mut errors = Vec::from_iter(manifest::check_id(&pack.id, document.span(&["id"])));
    errors.extend(pack.mods.keys().filter_map(|id| manifest::check_id(id, document.span(&["mods", id]))));
    if pack.mods.is_empty() {
        errors.push(Diagnostic::error("a pack needs at least one mod").at(document.span(&["mods"])));
    }
    for (field, id) in [("campaign", &pack.campaign), ("sprite", &pack.sprite)] {
        if id.as_ref().is_some_and(|id| !id.contains(':')) {
            let message = format!("a pack's `{field}` needs a full id, as in `mod:name`");
            errors.push(Diagnostic::error(message).at(document.span(&[field])));
        }
    }
    if errors.is_empty() { Ok((pack, document)) } else { Err(errors) }
}
