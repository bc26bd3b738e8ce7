//! Every pack and mod with its files read, for managing them. [`Listing`]s are quicker, where they will do.

use std::sync::Arc;

use super::catalog::{self, Catalog, Places};
use super::files::{File, FileCache, Files};
use super::listing::{self, Listing};
use super::loader::Loader;
use super::pack::PackFile;
use super::selection::Target;
use super::source::Wanted;
use super::{BinaryFile, ENGINE_MOD, Mod, ModSet};
use crate::diagnostic::Diagnostic;
use crate::text_file::TextFile;

/// The sprite that stands for a mod.
const COVER: &str = "cover";
/// The made-up mod that holds the items' pictures. No real mod can have this id.
const GALLERY: &str = "Gallery";

pub struct Inventory {
    pub packs: Vec<Item>,
    /// One for each copy: the bundled ones, then the installed ones.
    pub mods: Vec<Item>,
    /// What to load sprites from: the engine's own, and each item's `picture`.
    pub gallery: ModSet,
}

pub struct Item {
    pub listing: Listing,
    /// The mod itself, unless it cannot be read; or those of the pack's mods that load.
    pub mods: Vec<Mod>,
    pub picture: Option<String>,
}

impl Inventory {
    pub fn scan() -> Inventory {
        let (places, mut cache) = (Places::usual(), FileCache::default());
        let catalog = Catalog::scan(&places, &mut cache);
        let mut pictures = Files::new();

        let mut mods = Vec::new();
        for mut listing in listing::mods_in(&places) {
            let candidate = match &listing.path {
                Some(path) if !listing.bundled => Some(catalog::open_outsider(path, &mut cache)),
                _ => catalog.pick(&listing.id, &[], &mut cache),
            };
            let mut faults = Vec::new();
            let loaded = candidate.and_then(|found| found.load(Wanted::Everything, &mut cache, &mut faults));
            faults
                .retain(|fault| fault.is_error() && listing.problems.iter().all(|it| it.message() != fault.message()));
            listing.problems.extend(faults);
            let picture = loaded.as_ref().and_then(likeness).map(|file| hang(file, &mut pictures));
            mods.push(Item { listing, mods: Vec::from_iter(loaded), picture });
        }

        let mut packs = Vec::new();
        let files: Vec<PackFile> = [places.bundled_packs(), places.installed_packs()].concat();
        for (listing, file) in listing::packs_in(&places).into_iter().zip(files) {
            let diagnostics: &mut Vec<Diagnostic> = &mut Vec::new();
            let set = Loader { catalog: &catalog, cache: &mut cache, diagnostics, wanted: Wanted::Everything }
                .assemble(&Target::Pack(Box::new(file)), Vec::new());
            let named = listing.sprite.as_ref().and_then(|id| id.split_once(':'));
            let named = named.and_then(|(owner, name)| sprite_file(set.get(owner)?, name));
            let picture = named.or_else(|| set.without_engine().filter_map(likeness).last());
            let picture = picture.map(|file| hang(file, &mut pictures));
            packs.push(Item { listing, mods: set.without_engine().cloned().collect(), picture });
        }

        let engine = catalog.pick(ENGINE_MOD, &[], &mut cache);
        let engine = engine.and_then(|found| found.load(Wanted::Everything, &mut cache, &mut Vec::new()));
        let shown = engine.clone().map(|engine| Mod { id: GALLERY.into(), files: pictures, ..engine });
        let gallery = ModSet { mods: engine.into_iter().chain(shown).collect(), ..ModSet::default() };
        Inventory { packs, mods, gallery }
    }
}

impl Mod {
    /// The name that players see.
    pub fn name(&self) -> &str {
        if self.manifest.name.is_empty() { &self.id } else { &self.manifest.name }
    }

    /// The full id of its `sprites/cover`, if it has one.
    pub fn cover(&self) -> Option<String> {
        sprite_file(self, COVER).map(|_| self.qualify(COVER))
    }
}

fn sprite_file<'a>(owner: &'a Mod, name: &str) -> Option<&'a File> {
    ["svg", "png"].iter().find_map(|extension| owner.files.get(&format!("sprites/{name}.{extension}")))
}

/// Its cover, or failing that the sprite most likely to say what the mod is about.
fn likeness(owner: &Mod) -> Option<&File> {
    let first_in = |folder: &str| [".svg", ".png"].iter().find_map(|end| owner.files_in(folder, end).first().copied());
    sprite_file(owner, COVER)
        .or_else(|| ["sprites/portraits", "sprites/units", "sprites"].into_iter().find_map(first_in))
}

/// Files a picture under its hash, since two versions of a mod may differ in it, and gives its sprite id.
fn hang(picture: &File, gallery: &mut Files) -> String {
    let name = blake3::hash(picture.bytes()).to_string();
    let path = format!("sprites/{name}.{}", if picture.text().is_some() { "svg" } else { "png" });
    let copy = match picture {
        File::Text(file) => File::Text(TextFile::new(GALLERY, &path, &file.text)),
        File::Binary(file) => {
            let (mod_id, path, bytes) = (GALLERY.into(), path.clone(), file.bytes.clone());
            File::Binary(Arc::new(BinaryFile { mod_id, path, bytes, hash: file.hash }))
        }
    };
    gallery.insert(path, copy);
    format!("{GALLERY}:{name}")
}
