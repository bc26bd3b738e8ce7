//! Packs: named lists of mods to play together.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::JsonSchema;
use semver::{Comparator, Op, Version, VersionReq};
use serde::Deserialize;

use super::document::Document;
use super::files::FileCache;
use super::source::{Candidate, Source};
use super::{ENGINE_MOD, Lock, LockedMod, archive, files, manifest};
use crate::diagnostic::Diagnostic;
use crate::text_file::TextFile;

/// What a pack is called at the top of an exported zip.
pub(super) const FILE: &str = "pack.ron";

/// A list of mods to play together.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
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
    /// The version of Riftloom that exported it.
    #[serde(default)]
    #[schemars(with = "Option<String>")]
    pub engine: Option<Version>,
    /// Mods that load exactly as listed here, whatever other versions are installed.
    #[serde(default)]
    pub lock: Lock,
    /// The keys of `mods`, in the order written.
    #[serde(skip)]
    pub order: Vec<String>,
}

impl Pack {
    /// `None` if the file is missing or faulty.
    pub fn open(path: &Path) -> Option<Pack> {
        PackFile::open(path).read.ok().map(|(pack, _)| pack)
    }

    /// Lists a mod after the others, at this version or a compatible one.
    pub fn add(&mut self, id: &str, version: &Version) {
        let Version { major, minor, patch, pre, .. } = version.clone();
        let compatible = Comparator { op: Op::Caret, major, minor: Some(minor), patch: Some(patch), pre };
        self.mods.insert(id.into(), VersionReq { comparators: vec![compatible] });
        self.order.push(id.into());
    }

    pub fn pinned(&self, id: &str) -> Option<&LockedMod> {
        self.lock.mods.iter().find(|locked| locked.id == id)
    }

    pub fn to_ron(&self) -> String {
        let quoted = |text: &str| ron::to_string(text).expect("any text has a RON form");
        let mut lines = vec![format!("id: {},", quoted(&self.id))];
        let engine = self.engine.as_ref().map(Version::to_string);
        let fields = [
            ("name", Some(&self.name)),
            ("description", Some(&self.description)),
            ("campaign", self.campaign.as_ref()),
            ("sprite", self.sprite.as_ref()),
            ("engine", engine.as_ref()),
        ];
        for (field, text) in fields {
            lines.extend(text.filter(|text| !text.is_empty()).map(|text| format!("{field}: {},", quoted(text))));
        }
        lines.push("mods: {".into());
        lines.extend(self.order.iter().filter_map(|id| Some(format!("    \"{id}\": \"{}\",", self.mods.get(id)?))));
        lines.push("},".into());
        if !self.lock.mods.is_empty() {
            lines.push("lock: (mods: [".into());
            for LockedMod { id, version, hash } in &self.lock.mods {
                lines.push(format!("    (id: \"{id}\", version: \"{version}\", hash: \"{hash}\"),"));
            }
            lines.push("]),".into());
        }
        format!("(\n    {}\n)\n", lines.join("\n    "))
    }
}

#[derive(Clone)]
pub(super) struct PackFile {
    /// The file's name, if the pack is broken.
    pub(super) id: String,
    /// `None` if it is in the binary.
    pub(super) path: Option<PathBuf>,
    pub(super) read: Result<(Pack, Document), Vec<Diagnostic>>,
    /// The mods that an exported pack holds.
    carried: Vec<Source>,
}

impl PackFile {
    /// The pack at a path, if that is a pack's file, an exported zip, or the folder that one was unzipped to.
    pub(super) fn at(path: &Path) -> Option<PackFile> {
        if path.is_dir() {
            let file = path.join(FILE);
            (file.is_file() && !path.join(manifest::FILE).exists()).then(|| PackFile::unzipped(&file))
        } else if !path.is_file() || path.ends_with(manifest::FILE) {
            None
        } else if super::catalog::has_extension(path, "ron") {
            let file = PackFile::open(path);
            let is_exported = path.ends_with(FILE) && file.pack().is_some_and(|pack| pack.engine.is_some());
            Some(if is_exported { PackFile::unzipped(path) } else { file })
        } else {
            archive::holds_pack(path).then(|| PackFile::zipped(path))
        }
    }

    /// An exported pack that was put among the installed ones by hand is listed as broken, with what to do.
    pub(super) fn misplaced(path: &Path) -> Option<PackFile> {
        let is_exported = if path.is_dir() {
            path.join(FILE).is_file()
        } else if super::catalog::has_extension(path, "ron") {
            path.ends_with(FILE) && path.with_file_name("mods").is_dir()
        } else {
            path.is_file() && archive::holds_pack(path)
        };
        let error = Diagnostic::error(format!(
            "`{}` was only copied here: install it, and then remove this copy",
            path.display()
        ))
        .help("the launcher installs a pack, and so does `riftloom install`");
        // No valid id looks like this, so the copy neither hides a pack nor is replaced by one.
        let id = format!("packs/{}", super::catalog::name_of(path));
        is_exported.then(|| PackFile { id, ..PackFile::new(path, std::path::absolute(path).ok(), Err(vec![error])) })
    }

    fn zipped(path: &Path) -> PackFile {
        let zip = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        match archive::read_pack(path) {
            Ok((bytes, mods)) => PackFile {
                carried: mods.into_iter().map(|contents| Source::Carried(zip.clone(), Arc::new(contents))).collect(),
                ..PackFile::new(path, Some(zip), read(&format!("{}/{FILE}", path.display()), &bytes))
            },
            Err(error) => PackFile::new(path, Some(zip), Err(vec![error])),
        }
    }

    fn unzipped(path: &Path) -> PackFile {
        // A link could lead out of the pack.
        let is_folder = |path: &PathBuf| path.symlink_metadata().is_ok_and(|found| found.is_dir());
        let mods = Some(path.with_file_name("mods")).filter(is_folder);
        let folders = mods.iter().flat_map(|mods| super::catalog::entries(mods)).filter(is_folder);
        PackFile { carried: folders.map(|folder| Source::at(&folder)).collect(), ..PackFile::open(path) }
    }

    pub(super) fn pack(&self) -> Option<&Pack> {
        self.read.as_ref().ok().map(|(pack, _)| pack)
    }

    pub(super) fn carried(&self, cache: &mut FileCache) -> Vec<Candidate> {
        let opened = self.carried.iter().map(|source| Candidate::open(source.clone(), cache));
        opened.filter(|candidate| candidate.id != ENGINE_MOD).collect()
    }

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
        PackFile { id, path, read, carried: Vec::new() }
    }
}

fn read(shown: &str, bytes: &[u8]) -> Result<(Pack, Document), Vec<Diagnostic>> {
    let file = TextFile::decode("", shown, bytes).map_err(|error| vec![error])?;
    let (mut pack, document) = Document::read::<Pack>(&file)?;
    pack.order = document.keys("mods");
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
    let mut seen = BTreeSet::new();
    for LockedMod { id, hash, .. } in &pack.lock.mods {
        let problem = match blake3::Hash::from_hex(hash) {
            _ if !manifest::is_id(id) || id == ENGINE_MOD => "is not the id of a mod that can be locked",
            _ if !seen.insert(id) => "is locked twice",
            Ok(parsed) if parsed.to_string() == *hash => continue,
            _ => "needs a hash of 64 lower-case hexadecimal digits",
        };
        errors.push(Diagnostic::error(format!("`{id}` {problem}")).at(document.span(&["lock"])));
    }
    if errors.is_empty() { Ok((pack, document)) } else { Err(errors) }
}
