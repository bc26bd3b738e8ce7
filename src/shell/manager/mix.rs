//! The mods that the player has switched on. They are always in an order in which they could load.

use std::path::PathBuf;

use semver::VersionReq;
use serde_json::json;

use super::parts::say;
use crate::diagnostic::Diagnostic;
use crate::mods::{self, Inventory, Item, Mod, Pack, Selection};
use crate::paths;
use crate::shell::widgets::Words;

const MOST_NAMED: usize = 3;

#[derive(Default)]
pub struct Mix {
    pub mods: Vec<Mod>,
    /// That of the pack which it started from.
    campaign: Option<String>,
}

/// The selection is kept as a pack file, so that the ordinary loader can try it.
fn file() -> PathBuf {
    paths::settings().join("selection").join("selection.ron")
}

impl Mix {
    pub fn recall(inventory: &Inventory) -> Mix {
        Pack::open(&file()).map(|pack| Mix::of(&pack, inventory)).unwrap_or_default()
    }

    /// Keeps the selection for the next visit, and gives what loads it.
    pub fn remember(&self, inventory: &Inventory) -> Result<Selection, Diagnostic> {
        let written = match self.mods.is_empty() {
            true if file().exists() => std::fs::remove_file(file()),
            true => Ok(()),
            false => paths::write_atomic(file(), self.pack("selection", "", inventory).to_ron()),
        };
        written.map_err(Diagnostic::unwritten(&file()))?;
        Ok(Selection::new(file().display().to_string()))
    }

    /// The pack's mods, as far as they are installed.
    pub fn of(pack: &Pack, inventory: &Inventory) -> Mix {
        let find = |id: &String| {
            let pinned = copies(inventory, id).find(|copy| pack.pinned(id) == Some(&copy.locked()));
            pinned.or_else(|| best(inventory, id, pack.mods.get(id)?)).cloned()
        };
        let mut mix = Mix { mods: pack.order.iter().filter_map(find).collect(), campaign: pack.campaign.clone() };
        mix.complete(inventory);
        mix
    }

    /// Installed zips are locked, so that a later install changes nothing. Bundled mods follow the engine's updates,
    /// and folders follow their author's edits.
    pub fn pack(&self, id: &str, name: &str, inventory: &Inventory) -> Pack {
        let mut pack = Pack { id: id.into(), name: name.into(), ..Pack::default() };
        for picked in &self.mods {
            pack.add(&picked.id, &picked.version);
            let is_bundled = inventory.mods.iter().any(|item| item.listing.bundled && item.listing.id == picked.id);
            if !is_bundled && picked.folder.is_none() {
                pack.lock.mods.push(picked.locked());
            }
        }
        let is_on = |campaign: &String| campaign.split_once(':').is_some_and(|(owner, _)| self.get(owner).is_some());
        pack.campaign = self.campaign.clone().filter(is_on);
        pack.sprite = self.mods.iter().rev().find_map(Mod::cover);
        pack
    }

    /// A name made of the mods that nothing else brought in.
    pub fn name(&self, words: Words) -> String {
        let tops = self.mods.iter().filter(|picked| self.dependents(&picked.id).next().is_none());
        let mut names: Vec<String> = tops.map(|top| top.name().chars().take(24).collect()).collect();
        if names.len() > MOST_NAMED {
            let rest = names.split_off(MOST_NAMED - 1);
            names.push(rest.len().to_string());
        }
        say(words, "mix_name", json!({ "names": names.join(" + ") }))
    }

    pub fn get(&self, id: &str) -> Option<&Mod> {
        self.mods.iter().find(|picked| picked.id == id)
    }

    pub fn has(&self, copy: &Mod) -> bool {
        self.get(&copy.id).is_some_and(|picked| picked.hash == copy.hash)
    }

    pub fn dependents<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Mod> {
        self.mods.iter().filter(move |picked| picked.manifest.depends.contains_key(id))
    }

    /// Takes the place of any other copy. Returns the names of the dependencies that came on with it.
    pub fn enable(&mut self, copy: &Mod, inventory: &Inventory) -> Vec<String> {
        match self.mods.iter_mut().find(|picked| picked.id == copy.id) {
            Some(picked) => *picked = copy.clone(),
            None => self.mods.push(copy.clone()),
        }
        self.complete(inventory)
    }

    /// Returns the names of the mods that could not stay on without it.
    pub fn disable(&mut self, id: &str) -> Vec<String> {
        let (mut gone, mut names) = (vec![id.to_owned()], Vec::new());
        self.mods.retain(|picked| {
            let is_stranded = picked.manifest.depends.keys().any(|needed| gone.contains(needed));
            if is_stranded && picked.id != id {
                gone.push(picked.id.clone());
                names.push(picked.name().to_owned());
            }
            !is_stranded && picked.id != id
        });
        names
    }

    pub fn can_swap(&self, place: usize) -> bool {
        matches!(self.mods.get(place..), Some([first, second, ..]) if !loads_after(second, &first.id))
    }

    pub fn swap(&mut self, place: usize) {
        if self.can_swap(place) {
            self.mods.swap(place, place + 1);
        }
    }

    /// Adds the missing dependencies, whose names it returns, and restores the order.
    fn complete(&mut self, inventory: &Inventory) -> Vec<String> {
        let (mut added, mut next) = (Vec::new(), 0);
        while let Some(depends) = self.mods.get(next).map(|picked| picked.manifest.depends.clone()) {
            for (id, needed) in &depends {
                if let Some(found) = best(inventory, id, needed).filter(|_| self.get(id).is_none()) {
                    added.push(found.name().to_owned());
                    self.mods.push(found.clone());
                }
            }
            next += 1;
        }
        let mut waiting = std::mem::take(&mut self.mods);
        let mut chain: Vec<Mod> = Vec::new();
        while !waiting.is_empty() || !chain.is_empty() {
            let needed = match chain.last() {
                Some(last) => waiting.iter().position(|other| loads_after(last, &other.id)),
                None => Some(0),
            };
            match needed {
                Some(place) => chain.push(waiting.remove(place)),
                None => self.mods.extend(chain.pop()),
            }
        }
        added
    }
}

fn loads_after(subject: &Mod, id: &str) -> bool {
    subject.manifest.depends.contains_key(id) || subject.manifest.optional.contains_key(id)
}

/// An installed copy of a bundled mod is never used.
pub fn is_usable(inventory: &Inventory, item: &Item) -> bool {
    let is_bundled_id = inventory.mods.iter().any(|other| other.listing.bundled && other.listing.id == item.listing.id);
    !item.mods.is_empty() && item.listing.bundled == is_bundled_id
}

pub fn copies<'a>(inventory: &'a Inventory, id: &'a str) -> impl Iterator<Item = &'a Mod> {
    let items = inventory.mods.iter().filter(move |item| item.listing.id == id && is_usable(inventory, item));
    items.flat_map(|item| &item.mods)
}

/// The newest copy that meets a requirement, or failing that the newest.
pub fn best<'a>(inventory: &'a Inventory, id: &'a str, needed: &VersionReq) -> Option<&'a Mod> {
    copies(inventory, id).max_by_key(|copy| (mods::accepts(needed, &copy.version), &copy.version))
}
