//! Exporting, installing and uninstalling, where they need more than `mods` knows: rules and saves. The command line
//! and the mod manager both go through here.

use std::fs;
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::game::{Loader, Rules, Save};
use crate::mods::{self, FileCache, Installed, Inventory, Item, Lock, Mod, Pack, Selection};
use crate::paths;

/// Writes the loaded rules as a zip that plays the same anywhere.
pub fn export(selection: &Selection, rules: &Rules, out: &Path) -> Result<Pack, Diagnostic> {
    let set = &rules.sources().mods;
    let is_source = |path: &PathBuf| out.canonicalize().is_ok_and(|out| path.canonicalize().is_ok_and(|it| it == out));
    if set.watched().iter().any(is_source) {
        return Err(Diagnostic::error(format!("`{}` is being packed; write to another file", out.display())));
    }
    let campaign = rules.catalogue.main_campaign(rules.sources()).ok().map(|campaign| campaign.id.clone());
    let export = mods::export(selection, set, campaign)?;
    paths::write_atomic(out, &export.zip).map_err(Diagnostic::unwritten(out))?;
    Ok(export.pack)
}

/// What was installed, and whether it can be played.
pub struct Arrival {
    pub installed: Installed,
    /// The errors that stop it from loading, where the cure is to install or mend something else.
    pub problems: Vec<Diagnostic>,
    /// It loads, and has a campaign.
    pub is_playable: bool,
}

pub fn install(path: &Path) -> Result<Arrival, Vec<Diagnostic>> {
    vet(path)?;
    let installed = mods::install(path)?;
    let rules = Loader::new(Selection::new(&installed.target)).rules();
    let is_playable = rules.as_ref().is_ok_and(|rules| rules.catalogue.main_campaign(rules.sources()).is_ok());
    Ok(Arrival { installed, problems: rules.err().unwrap_or_default(), is_playable })
}

/// Refuses what has all that it needs and still does not load, so that it never takes the place of what does.
fn vet(path: &Path) -> Result<(), Vec<Diagnostic>> {
    // An absolute path cannot be taken for an id.
    let selection = Selection::new(std::path::absolute(path).unwrap_or_default().to_string_lossy());
    let set = mods::load(&selection, &mut FileCache::default(), &mut Vec::new()).ok();
    let Some(set) = set.filter(|set| set.left_out.is_empty()) else { return Ok(()) };
    let errors = Loader::new(selection).rules().err().unwrap_or_default();
    let is_its_own = |error: &Diagnostic| set.is_pack || error.file().is_some_and(|(owner, _)| owner == set.name);
    if errors.iter().any(is_its_own) { Err(errors) } else { Ok(()) }
}

/// What an uninstall would delete, and what would miss it.
#[derive(Default)]
pub struct Removal {
    pub packs: Vec<Doomed>,
    pub mods: Vec<Doomed>,
    pub saves: Vec<PathBuf>,
    /// The ids of the remaining packs that play with one of the mods.
    pub needed_by_packs: Vec<String>,
    /// The ids of the remaining mods that would lack a dependency.
    pub needed_by_mods: Vec<String>,
}

pub struct Doomed {
    pub id: String,
    pub version: Option<semver::Version>,
    pub path: PathBuf,
}

impl Removal {
    /// `name` is `ID`, for the pack and every version of the mod with that id, or `ID@VERSION`.
    pub fn named(inventory: &Inventory, name: &str) -> Result<Removal, Diagnostic> {
        let (id, version) = name.split_once('@').map_or((name, None), |(id, version)| (id, Some(version)));
        let version_of = |item: &Item| item.listing.version.as_ref().map(ToString::to_string);
        let is_named =
            |item: &Item| item.listing.id == id && version.is_none_or(|it| version_of(item).as_deref() == Some(it));
        let removal = Removal::of(inventory, is_named);
        if !removal.packs.is_empty() || !removal.mods.is_empty() {
            return Ok(removal);
        }
        let items = || inventory.packs.iter().chain(&inventory.mods);
        if items().any(is_named) {
            return Err(Diagnostic::error(format!("`{name}` comes with Riftloom, and cannot be uninstalled")));
        }
        let error = Diagnostic::error(format!("`{name}` is not installed"));
        let versions: Vec<String> = items().filter(|item| item.listing.id == id).filter_map(version_of).collect();
        let installed = items().filter(|item| !item.listing.bundled).map(|item| item.listing.id.as_str());
        Err(match versions.is_empty() {
            true => error.suggest(id, installed),
            false => error.note(format!("found {}", versions.join(", "))),
        })
    }

    /// Of the installed items that `is_chosen` accepts.
    pub fn of(inventory: &Inventory, is_chosen: impl Fn(&Item) -> bool) -> Removal {
        let goes = |item: &&Item| !item.listing.bundled && is_chosen(item);
        let (packs, other_packs): (Vec<&Item>, Vec<&Item>) = inventory.packs.iter().partition(goes);
        let (mods, other_mods): (Vec<&Item>, Vec<&Item>) = inventory.mods.iter().partition(goes);
        let remaining: Vec<&Mod> = other_mods.iter().flat_map(|item| &item.mods).collect();
        let mut lost: Vec<&Mod> = mods.iter().flat_map(|item| &item.mods).collect();
        lost.retain(|gone| remaining.iter().all(|other| other.hash != gone.hash));

        let needs_a_mod = |lock: &Lock| lost.iter().any(|gone| lock.mods.contains(&gone.locked()));
        let is_of_a_pack = |save: &Path| {
            packs.iter().any(|pack| save.parent().is_some_and(|folder| folder.ends_with(&pack.listing.id)))
        };
        let saves = saves().into_iter().filter(|(path, lock)| {
            path.extension().is_some_and(|end| end == "ron")
                && (is_of_a_pack(path) || lock.as_ref().is_some_and(needs_a_mod))
        });
        let loses_a_mod = |pack: &&&Item| pack.mods.iter().any(|used| lost.iter().any(|gone| gone.hash == used.hash));
        let loses_a_dependency = |dependent: &&&Mod| {
            dependent.manifest.depends.iter().any(|(id, needed)| {
                let meets = |other: &&Mod| other.id == *id && mods::accepts(needed, &other.version);
                lost.iter().any(meets) && !remaining.iter().any(meets)
            })
        };
        let mut needed_by_mods: Vec<String> =
            remaining.iter().filter(loses_a_dependency).map(|it| it.id.clone()).collect();
        needed_by_mods.dedup();
        Removal {
            saves: saves.map(|(path, _)| path).collect(),
            needed_by_packs: other_packs.iter().filter(loses_a_mod).map(|pack| pack.listing.id.clone()).collect(),
            needed_by_mods,
            packs: packs.iter().copied().filter_map(Doomed::of).collect(),
            mods: mods.iter().copied().filter_map(Doomed::of).collect(),
        }
    }

    /// Deletes the packs and mods. No save is touched.
    pub fn carry_out(&self) -> Result<(), Diagnostic> {
        self.packs.iter().chain(&self.mods).try_for_each(|doomed| mods::remove(&doomed.path))?;
        let of_packs = mods::packs().into_iter().map(|listing| listing.pack.map(|pack| pack.lock));
        // A pack or a save that cannot be read today might need anything.
        if let Some(locks) = of_packs.chain(saves().into_iter().map(|(_, lock)| lock)).collect::<Option<Vec<Lock>>>() {
            mods::discard_reserve_except(locks.iter().flat_map(|lock| &lock.mods));
        }
        Ok(())
    }
}

impl Doomed {
    fn of(item: &Item) -> Option<Doomed> {
        let listing = &item.listing;
        Some(Doomed { id: listing.id.clone(), version: listing.version.clone(), path: listing.path.clone()? })
    }
}

/// Each of the player's saves, previous ones included, with its lock if it can be read.
fn saves() -> Vec<(PathBuf, Option<Lock>)> {
    let inside = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> = inside(paths::saves()).flat_map(inside).filter(|path| path.is_file()).collect();
    files.retain(|path| path.extension().is_some_and(|end| end == "ron" || end == "previous"));
    files.sort();
    files.into_iter().map(|path| (path.clone(), Save::read(&path).ok().map(|save| save.lock))).collect()
}
