//! What there is to play, for the launcher. Only packs and manifests are read, so a listing is quick.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::catalog::{self, Catalog, Places};
use super::files::FileCache;
use super::loader::Loader;
use super::selection::Target;
use super::source::{Candidate, Wanted};
use super::{ENGINE_MOD, Pack};
use crate::diagnostic::Diagnostic;

/// A pack or a mod. A broken one is listed too.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub id: String,
    /// The `TARGET` that loads exactly this one.
    pub target: String,
    /// The id, if it has no name.
    pub name: String,
    pub description: String,
    /// Of a mod whose manifest can be read.
    pub version: Option<semver::Version>,
    /// Of a pack that names one.
    pub sprite: Option<String>,
    /// Of a pack that can be read.
    pub pack: Option<Pack>,
    pub bundled: bool,
    /// `None` if it is in the binary.
    pub path: Option<PathBuf>,
    /// Why it cannot be loaded; empty if it can.
    pub problems: Vec<Diagnostic>,
}

/// The bundled packs, then the installed ones.
pub fn packs() -> Vec<Listing> {
    packs_in(&Places::usual())
}

/// The bundled mods, then each installed version of the others.
fn installed_mods() -> Vec<Listing> {
    mods_in(&Places::usual())
}

/// What the launcher offers: every pack, then the newest copy of each installed mod that is not also a pack.
pub fn launchable() -> Vec<Listing> {
    let (mut listings, mut mods) = (packs(), installed_mods());
    mods.retain(|found| !found.bundled);
    mods.reverse();
    mods.sort_by(|first, second| first.id.cmp(&second.id).then(second.version.cmp(&first.version)));
    mods.dedup_by(|later, first| later.id == first.id);
    mods.retain(|found| {
        let namesake = listings.iter().filter_map(|listing| listing.pack.as_ref()).find(|pack| pack.id == found.id);
        namesake.and_then(|pack| pack.pinned(&found.id)).is_none_or(|own| Some(&own.version) != found.version.as_ref())
    });
    listings.extend(mods);
    listings
}

pub(super) fn packs_in(places: &Places) -> Vec<Listing> {
    let mut cache = FileCache::default();
    let catalog = Catalog::scan(places, &mut cache);
    let bundled = places.bundled_packs().into_iter().map(|file| (file, true));
    let mut taken = BTreeSet::new();
    let mut listings = Vec::new();
    for (file, bundled) in bundled.chain(places.installed_packs().into_iter().map(|file| (file, false))) {
        let mut listing = Listing::new(&file.id, bundled, file.path.clone());
        if let Ok((pack, _)) = &file.read {
            listing.describe(&pack.name, &pack.description);
            listing.sprite = pack.sprite.clone();
            listing.pack = Some(pack.clone());
        }
        if !taken.insert(file.id.clone()) {
            listing.target = file.path.clone().unwrap_or_default().display().to_string();
            listing.problems.push(Diagnostic::error(catalog::pack_is_hidden(&file)));
        }
        listing.problems.extend(errors(&Target::Pack(Box::new(file)), &catalog, &mut cache));
        listings.push(listing);
    }
    listings
}

pub(super) fn mods_in(places: &Places) -> Vec<Listing> {
    let mut cache = FileCache::default();
    let catalog = Catalog::scan(places, &mut cache);
    let ids = catalog.bundled.keys().filter(|id| *id != ENGINE_MOD);
    let bundled: Vec<Candidate> = ids.filter_map(|id| catalog.pick(id, &[], &mut cache)).collect();
    let installed = catalog.installed.iter().map(|found| (found, false));
    let mut listings = Vec::new();
    for (found, bundled) in bundled.iter().map(|found| (found, true)).chain(installed) {
        let mut listing = Listing::new(&found.id, bundled, found.source.path().map(ToOwned::to_owned));
        if let Ok(header) = &found.header {
            listing.describe(&header.manifest.name, &header.manifest.description);
            listing.version = Some(header.manifest.version.clone());
        }
        let is_hidden = !bundled && catalog.bundled.contains_key(&found.id);
        let last_of_version = catalog.installed_as(&found.id).rfind(|other| other.version() == found.version());
        let is_superseded = !bundled && last_of_version.is_some_and(|last| last.source.path() != found.source.path());
        match (&listing.version, &listing.path) {
            (Some(version), _) if !is_hidden && !is_superseded => listing.target = format!("{}@{version}", found.id),
            (_, Some(path)) => listing.target = path.display().to_string(),
            _ => {}
        }
        if is_hidden {
            let message = format!("this copy of `{}` is ignored, because a bundled mod has that id", found.id);
            listing.problems.push(Diagnostic::error(message).help("uninstall it, or choose it with `--mod PATH`"));
        }
        listing.problems.extend(errors(&Target::Mod(Box::new(found.clone())), &catalog, &mut cache));
        listings.push(listing);
    }
    listings
}

impl Listing {
    fn new(id: &str, bundled: bool, path: Option<PathBuf>) -> Listing {
        Listing { id: id.into(), target: id.into(), name: id.into(), bundled, path, ..Listing::default() }
    }

    fn describe(&mut self, name: &str, description: &str) {
        if !name.is_empty() {
            self.name = name.into();
        }
        self.description = description.into();
    }
}

fn errors(target: &Target, catalog: &Catalog, cache: &mut FileCache) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    Loader { catalog, cache, diagnostics: &mut diagnostics, wanted: Wanted::Manifest }.assemble(target, Vec::new());
    diagnostics.retain(Diagnostic::is_error);
    diagnostics
}
