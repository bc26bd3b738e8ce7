//! Installs mods and packs. Everything is read and checked in memory first, each mod is stored as a new zip beside
//! those already there, and a pack's own file is written last. `tests/engine/packs.rs` notices a breach.

use std::fs;
use std::path::{Path, PathBuf};

use super::catalog::{self, Catalog, Places};
use super::export::engine_version;
use super::files::FileCache;
use super::loader::Loader;
use super::pack::{Pack, PackFile};
use super::selection::Target;
use super::source::{Candidate, Wanted};
use super::store::{self, Transaction};
use super::{LockedMod, Mod, ModSet, archive, locked, manifest};
use crate::diagnostic::{Diagnostic, has_errors};
use crate::paths;

pub struct Installed {
    /// Of the pack or the single mod.
    pub id: String,
    pub name: String,
    pub is_pack: bool,
    /// The `TARGET` that plays it.
    pub target: String,
    pub mods: Vec<Placed>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Placed {
    pub locked: LockedMod,
    pub placement: Placement,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    Added,
    /// The same content was already installed.
    Present,
    /// The same content is bundled.
    Bundled,
    /// A bundled mod has its id and other content, so the pack keeps a copy to itself.
    Private,
}

/// Installs a mod's zip or folder, an exported pack, or a pack's file. After an error, nothing has changed.
pub fn install(path: &Path) -> Result<Installed, Vec<Diagnostic>> {
    install_into(Places::usual(), path)
}

pub(super) fn install_into(places: Places, path: &Path) -> Result<Installed, Vec<Diagnostic>> {
    let mut cache = FileCache::default();
    let catalog = Catalog::scan(&places, &mut cache);
    let target = Target::at(path, &mut cache);
    let mut installer = Installer { places, catalog, cache, transaction: Transaction::default() };
    let installed = match &target {
        Target::Mod(candidate) => installer.single(candidate)?,
        Target::Pack(file) => {
            let mut diagnostics = Vec::new();
            let set = installer.assemble(&target, &mut diagnostics);
            diagnostics.retain(Diagnostic::is_error);
            let pack = file.pack().filter(|_| diagnostics.is_empty()).ok_or(diagnostics)?;
            installer.pack(pack.clone(), &set).map_err(|error| vec![error])?
        }
    };
    installer.transaction.commit();
    Ok(installed)
}

struct Installer {
    places: Places,
    catalog: Catalog,
    cache: FileCache,
    transaction: Transaction,
}

impl Installer {
    fn assemble(&mut self, target: &Target, diagnostics: &mut Vec<Diagnostic>) -> ModSet {
        Loader { catalog: &self.catalog, cache: &mut self.cache, diagnostics, wanted: Wanted::Everything }
            .assemble(target, Vec::new())
    }

    fn single(&mut self, candidate: &Candidate) -> Result<Installed, Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        let loaded = candidate.load(Wanted::Everything, &mut self.cache, &mut warnings);
        let Some(loaded) = loaded.filter(|_| !has_errors(&warnings)) else { return Err(warnings) };
        let (id, locked) = (&loaded.id, loaded.locked());
        if self.catalog.bundled.contains_key(id) {
            let refusal = Diagnostic::error(format!("`{id}` is refused: it would shadow the bundled mod with that id"));
            let help = "give it an id of its own, try it with `--mod PATH`, or share it in a pack";
            return Err(vec![refusal.at(loaded.manifest_span(&["id"])).help(help)]);
        }
        let placement = match self.installed_copy(&locked) {
            Some(path) => self.bring_forward(&path, &locked).map(|()| Placement::Present),
            None => self.store(&loaded, &self.new_name(&locked)).map(|()| Placement::Added),
        };
        Ok(Installed {
            id: id.clone(),
            name: loaded.name().into(),
            is_pack: false,
            target: format!("{id}@{}", locked.version),
            mods: vec![Placed { locked, placement: placement.map_err(|error| vec![error])? }],
            warnings,
        })
    }

    fn pack(&mut self, mut pack: Pack, set: &ModSet) -> Result<Installed, Diagnostic> {
        let mut warnings = Vec::new();
        if let Some(theirs) = pack.engine.as_ref().filter(|theirs| **theirs != engine_version()) {
            let message = format!("this pack was exported by Riftloom {theirs}, and this is {}", engine_version());
            warnings.push(Diagnostic::warning(message).note("the same seed may give another run"));
        }
        if pack.name.is_empty() {
            pack.name = pack.id.clone();
        }
        let mut mods = Vec::new();
        let original = self.original_named(&pack.id);
        if original.as_ref().is_some_and(|original| original.lock() == set.lock()) {
            for loaded in set.without_engine() {
                let is_bundled = self.catalog.bundled.contains_key(&loaded.id);
                let placement = if is_bundled { Placement::Bundled } else { Placement::Present };
                mods.push(Placed { locked: loaded.locked(), placement });
            }
        } else {
            for loaded in set.without_engine() {
                if pack.pinned(&loaded.id).is_some() || !self.catalog.is_bundled(loaded) {
                    mods.push(Placed { locked: loaded.locked(), placement: self.place(loaded, &mut warnings)? });
                }
            }
            pack.lock.mods = mods.iter().map(|placed| placed.locked.clone()).collect();
            pack.engine.get_or_insert_with(engine_version);
            if original.is_some() {
                let id = store::marked_id(&pack.id, &pack.to_ron());
                let message = format!("you have another `{}`, so this pack is installed as `{id}`", pack.id);
                warnings.push(Diagnostic::warning(message));
                pack.name += " (shared)";
                pack.id = id;
            }
            if write_pack(&self.places, &pack, &mut self.transaction)? {
                let message = format!("this replaces the pack `{}` that was installed", pack.id);
                warnings
                    .push(Diagnostic::warning(message).note("its mods stay installed, and saved runs stay on them"));
            }
        }
        Ok(Installed { target: pack.id.clone(), id: pack.id, name: pack.name, is_pack: true, mods, warnings })
    }

    /// What an id loads, if it is one that an install must not take: a bundled one, or a pack that the player made.
    fn original_named(&mut self, id: &str) -> Option<ModSet> {
        let target = match self.places.pack(id, &mut Vec::new()) {
            Some(file) if file.pack().is_some_and(|pack| pack.engine.is_some()) => return None,
            Some(file) => Target::Pack(Box::new(file)),
            None if self.catalog.bundled.contains_key(id) => {
                Target::Mod(Box::new(self.catalog.pick(id, &[], &mut self.cache)?))
            }
            None => return None,
        };
        Some(self.assemble(&target, &mut Vec::new()))
    }

    /// Sees to it that a pack's mod will still be there after an update of the engine or an edit of a folder.
    fn place(&mut self, loaded: &Mod, warnings: &mut Vec<Diagnostic>) -> Result<Placement, Diagnostic> {
        let locked = loaded.locked();
        let placement = if self.catalog.bundled.contains_key(&loaded.id) {
            let ours = self.catalog.pick(&loaded.id, &[], &mut self.cache);
            match locked::matching(&locked, ours.iter(), &mut self.cache) {
                Some(_) => Placement::Bundled,
                None => Placement::Private,
            }
        } else {
            match self.installed_copy(&locked) {
                Some(path) if path.is_file() => return Ok(Placement::Present),
                Some(_) => Placement::Present,
                None => return self.store(loaded, &self.new_name(&locked)).map(|()| Placement::Added),
            }
        };
        if placement == Placement::Private {
            let message = format!("this pack brings its own `{}`, which differs from the bundled one", loaded.id);
            warnings.push(Diagnostic::warning(message).note("only this pack plays with it"));
        }
        let path = store::reserved(&self.catalog.reserve, &locked).expect("a loaded mod's id and hash are sound");
        if !self.holds(&path, &locked) {
            // Only a damaged copy can be in the way.
            let _ = fs::remove_file(&path);
            self.store(loaded, &path)?;
        }
        Ok(placement)
    }

    fn installed_copy(&mut self, locked: &LockedMod) -> Option<PathBuf> {
        let (copy, _) = locked::matching(locked, self.catalog.installed.iter().rev(), &mut self.cache)?;
        copy.source.path().map(ToOwned::to_owned)
    }

    /// Installing a copy again makes it the one that its version loads.
    fn bring_forward(&self, path: &Path, locked: &LockedMod) -> Result<(), Diagnostic> {
        let last = self.catalog.installed_as(&locked.id).rfind(|copy| copy.version() == Some(&locked.version));
        if path.is_dir() || last.is_some_and(|last| last.source.path() == Some(path)) {
            return Ok(());
        }
        fs::rename(path, self.new_name(locked)).map_err(Diagnostic::unwritten(path))
    }

    fn new_name(&self, locked: &LockedMod) -> PathBuf {
        let version: String = locked.version.to_string().chars().take(64).collect();
        store::next_name(&self.places.mods, &format!("{}@{version}", locked.id), "zip")
    }

    fn store(&mut self, loaded: &Mod, path: &Path) -> Result<(), Diagnostic> {
        self.transaction.create(path, &archive::write(&store::contents(loaded))?)?;
        if !self.holds(path, &loaded.locked()) {
            return Err(Diagnostic::error(format!("`{}` does not read back as it was written", path.display())));
        }
        Ok(())
    }

    fn holds(&mut self, path: &Path, locked: &LockedMod) -> bool {
        let copy = catalog::open_outsider(path, &mut self.cache);
        locked::matching(locked, [&copy].into_iter(), &mut self.cache).is_some()
    }
}

/// Returns whether it replaced a pack that differs, which is kept as `.previous`.
fn write_pack(places: &Places, pack: &Pack, transaction: &mut Transaction) -> Result<bool, Diagnostic> {
    let text = pack.to_ron();
    let Some(path) = places.installed_packs().into_iter().find(|file| file.id == pack.id).and_then(|file| file.path)
    else {
        return transaction.create(&store::next_name(&places.packs, &pack.id, "ron"), text.as_bytes()).map(|()| false);
    };
    let replace = || {
        let old = fs::read(&path)?;
        if old == text.as_bytes() {
            return Ok(false);
        }
        paths::write_atomic(path.with_added_extension("previous"), old)?;
        paths::write_atomic(&path, &text).map(|()| true)
    };
    replace().map_err(Diagnostic::unwritten(&path))
}

/// Adds a pack that the player has put together, in place of an earlier one with its id.
pub fn save_pack(pack: &Pack) -> Result<(), Diagnostic> {
    let mut transaction = Transaction::default();
    write_pack(&Places::usual(), pack, &mut transaction)?;
    transaction.commit();
    Ok(())
}

/// The id for a player's pack of this name. It hides no mod, and no pack but an earlier one of the player's own.
pub fn own_pack_id(name: &str) -> String {
    let lowered = name.to_lowercase();
    let words: Vec<&str> =
        lowered.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let id = words.join("_");
    let places = Places::usual();
    let is_received = |file: &PackFile| file.pack().is_none_or(|pack| pack.engine.is_some());
    let others = places.installed_packs().into_iter().filter(is_received).chain(places.bundled_packs());
    let is_taken = others.into_iter().any(|file| file.id == id)
        || Catalog::scan(&places, &mut FileCache::default()).ids().any(|known| known == id);
    if is_taken || !manifest::is_id(&id) || !name.is_ascii() { store::marked_id(&format!("my_{id}"), name) } else { id }
}
