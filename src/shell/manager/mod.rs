//! The mod manager: what is installed, what the player has switched on, and the ways in and out.

mod browser;
mod details;
mod dialogs;
mod mix;
mod parts;
mod trouble;
mod view;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::widgets::Words;
use crate::diagnostic::Diagnostic;
use crate::game::Loader;
use crate::mods::{self, Inventory, Item, Selection};
use crate::sharing::{self, Arrival, Removal};
use crate::sprites::{SpriteCache, Sprites};
use browser::{Browser, Purpose};
use mix::Mix;

const LONGEST_NAME: usize = 48;

pub struct Manager {
    inventory: Inventory,
    sprites: Sprites,
    mix: Mix,
    /// Why the selection cannot be played, or what to beware of.
    verdict: trouble::Verdict,
    tab: Tab,
    /// An index into the tab's items.
    chosen: usize,
    /// What the last action did.
    status: String,
    dialog: Option<Dialog>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Tab {
    Mods,
    Packs,
}

enum Dialog {
    Browse(Browser),
    /// With the errors that stop it from being played.
    Installed(Box<Arrival>),
    Uninstall(Removal),
    Name(String),
    Exported(PathBuf),
    /// A locale key for what could not be done, and why.
    Failed(&'static str, Vec<Diagnostic>),
}

#[derive(Serialize, Deserialize)]
enum Action {
    Leave,
    Dismiss,
    Show(Tab),
    Choose(usize),
    /// An index into the inventory's mods.
    Toggle(usize),
    /// Swaps this place in the load order with the next.
    Swap(usize),
    Clear,
    Play(String),
    PlayMix,
    Adopt,
    AskName,
    Type(char),
    Erase,
    EraseAll,
    SaveMix,
    AskUninstall,
    Uninstall,
    BrowseToInstall,
    BrowseToExport(String),
    BrowseToExportMix,
    Browse(browser::Step),
    ShowFaults,
}

/// The manager has closed, perhaps on a game to play.
pub struct Closed(pub Option<String>);

impl Manager {
    pub fn new(words: Words) -> Manager {
        let inventory = take_stock(words);
        let mut manager = Manager {
            sprites: pictures(&inventory),
            mix: Mix::recall(&inventory),
            verdict: trouble::Verdict::default(),
            tab: Tab::Mods,
            chosen: 0,
            status: String::new(),
            dialog: None,
            inventory,
        };
        manager.chosen = manager.rows().first().copied().unwrap_or_default();
        manager.judge(words);
        manager
    }

    pub fn sprites(&self) -> &Sprites {
        &self.sprites
    }

    pub fn browse(&mut self) {
        self.dialog = Some(Dialog::Browse(Browser::new(Purpose::Install)));
    }

    pub fn install(&mut self, path: &Path, words: Words) {
        self.dialog = Some(match sharing::install(path) {
            Err(errors) => Dialog::Failed("cannot_install", errors),
            Ok(arrival) => {
                self.rescan(words);
                self.turn_to(if arrival.installed.is_pack { Tab::Packs } else { Tab::Mods }, &arrival.installed.target);
                Dialog::Installed(Box::new(arrival))
            }
        });
    }

    pub fn act(&mut self, action: &Value, words: Words) -> Option<Closed> {
        self.status.clear();
        let (action, dialog) = (Action::deserialize(&action["do"]).ok()?, self.dialog.take());
        self.obey(action, dialog, words).unwrap_or_else(|failed| {
            self.dialog = Some(failed);
            None
        })
    }

    /// The dialog has been taken down, and stays so unless the action puts it back.
    fn obey(&mut self, action: Action, dialog: Option<Dialog>, words: Words) -> Result<Option<Closed>, Dialog> {
        match (action, dialog) {
            (Action::Leave, _) => return Ok(Some(Closed(None))),
            (Action::Play(target), _) => return Ok(Some(Closed(Some(target)))),
            (Action::PlayMix, _) => return Ok(Some(Closed(Some(self.save_mix(&self.mix.name(words), words)?)))),
            (Action::Show(tab), _) => self.turn_to(tab, ""),
            (Action::Choose(index), _) => self.chosen = index,
            (Action::Toggle(index), _) => self.toggle(index, words),
            (Action::Swap(place), _) => self.change_mix(words, |mix, _| mix.swap(place)),
            (Action::Clear, _) => self.change_mix(words, |mix, _| *mix = Mix::default()),
            (Action::Adopt, _) => {
                if let Some(pack) = self.item().and_then(|item| item.listing.pack.clone()) {
                    self.change_mix(words, |mix, inventory| *mix = Mix::of(&pack, inventory));
                    self.turn_to(Tab::Mods, "");
                }
            }
            (Action::ShowFaults, _) => return Err(Dialog::Failed("faults", self.verdict.diagnostics.clone())),

            (Action::AskName, _) => self.dialog = Some(Dialog::Name(self.mix.name(words))),
            (Action::Type(letter), Some(Dialog::Name(name))) => {
                self.dialog = Some(Dialog::Name(name.chars().chain([letter]).take(LONGEST_NAME).collect()));
            }
            (Action::Erase, Some(Dialog::Name(mut name))) => {
                name.pop();
                self.dialog = Some(Dialog::Name(name));
            }
            (Action::EraseAll, _) => self.dialog = Some(Dialog::Name(String::new())),
            (Action::SaveMix, Some(Dialog::Name(name))) => {
                let id = self.save_mix(name.trim(), words)?;
                self.turn_to(Tab::Packs, &id);
                self.status = parts::say(words, "saved", json!({ "name": name.trim() }));
            }

            (Action::AskUninstall, _) => {
                let is_chosen = |item: &Item| self.item().is_some_and(|chosen| std::ptr::eq(chosen, item));
                self.dialog = Some(Dialog::Uninstall(Removal::of(&self.inventory, is_chosen)));
            }
            (Action::Uninstall, Some(Dialog::Uninstall(removal))) => {
                let name = self.name_and_version();
                let removed = removal.carry_out();
                self.rescan(words);
                self.turn_to(self.tab, "");
                removed.map_err(|error| Dialog::Failed("cannot_uninstall", vec![error]))?;
                self.status = parts::say(words, "uninstalled", json!({ "name": name }));
            }

            (Action::BrowseToInstall, _) => self.browse(),
            (Action::BrowseToExport(target), _) => {
                self.dialog = Some(Dialog::Browse(Browser::new(Purpose::Export(target))));
            }
            (Action::BrowseToExportMix, _) => {
                let id = self.save_mix(&self.mix.name(words), words)?;
                return self.obey(Action::BrowseToExport(id), None, words);
            }
            (Action::Browse(step), Some(Dialog::Browse(mut browser))) => match (browser.take(step), &browser.purpose) {
                (None, _) => self.dialog = Some(Dialog::Browse(browser)),
                (Some(path), Purpose::Install) => self.install(&path, words),
                (Some(folder), Purpose::Export(target)) => {
                    let zip = export(target, &folder).map_err(|errors| Dialog::Failed("cannot_export", errors))?;
                    self.dialog = Some(Dialog::Exported(zip));
                }
            },
            (Action::Dismiss | Action::Type(_) | Action::Erase | Action::SaveMix, _) => {}
            (Action::Uninstall | Action::Browse(_), _) => {}
        }
        Ok(None)
    }

    fn items(&self) -> &[Item] {
        if self.tab == Tab::Mods { &self.inventory.mods } else { &self.inventory.packs }
    }

    fn item(&self) -> Option<&Item> {
        self.items().get(self.chosen)
    }

    fn name_and_version(&self) -> Option<String> {
        let listing = &self.item()?.listing;
        let version = listing.version.as_ref().map(|version| format!(" {version}"));
        Some(parts::label(&listing.name) + &parts::label(&version.unwrap_or_default()))
    }

    fn turn_to(&mut self, tab: Tab, target: &str) {
        self.tab = tab;
        self.chosen = usize::MAX;
        let named = self.items().iter().position(|item| item.listing.target == target);
        self.chosen = named.or(self.rows().first().copied()).unwrap_or_default();
    }

    fn rescan(&mut self, words: Words) {
        self.inventory = take_stock(words);
        self.sprites = pictures(&self.inventory);
        self.mix = Mix::of(&self.mix.pack("selection", "", &self.inventory), &self.inventory);
        self.judge(words);
    }

    fn toggle(&mut self, index: usize, words: Words) {
        let Some(subject) = self.inventory.mods.get(index).and_then(|item| item.mods.first()).cloned() else { return };
        let (was_on, mut others) = (self.mix.has(&subject), Vec::new());
        self.change_mix(words, |mix, inventory| {
            others = if was_on { mix.disable(&subject.id) } else { mix.enable(&subject, inventory) };
        });
        (self.tab, self.chosen) = (Tab::Mods, index);
        if let Some(others) = parts::listed(others.into_iter()) {
            let values = json!({ "name": subject.name(), "others": others });
            self.status = parts::say(words, if was_on { "also_off" } else { "also_on" }, values);
        }
    }

    fn change_mix(&mut self, words: Words, change: impl FnOnce(&mut Mix, &Inventory)) {
        change(&mut self.mix, &self.inventory);
        self.judge(words);
    }

    fn judge(&mut self, words: Words) {
        self.verdict = trouble::judge(&self.mix, &self.inventory, words);
    }

    /// Returns the pack's id.
    fn save_mix(&mut self, name: &str, words: Words) -> Result<String, Dialog> {
        let mut pack = self.mix.pack(&mods::own_pack_id(name), name, &self.inventory);
        let names = parts::listed(self.mix.mods.iter().map(|picked| picked.name().to_owned()));
        pack.description = parts::say(words, "mix_description", json!({ "names": names }));
        mods::save_pack(&pack).map_err(|error| Dialog::Failed("cannot_save", vec![error]))?;
        let shown = self.item().map(|item| item.listing.target.clone()).unwrap_or_default();
        self.rescan(words);
        self.turn_to(self.tab, &shown);
        Ok(pack.id)
    }
}

/// A faulty picture draws nothing; its mod's problems say why when it is played.
fn take_stock(words: Words) -> Inventory {
    let mut inventory = Inventory::scan();
    inventory.packs.iter_mut().chain(&mut inventory.mods).for_each(|item| words.translate(&mut item.listing));
    inventory
}

fn pictures(inventory: &Inventory) -> Sprites {
    Sprites::load(&inventory.gallery, &mut SpriteCache::default(), &mut Vec::new())
}

/// Writes a new zip in the folder, beside any that has the same name.
fn export(target: &str, folder: &Path) -> Result<PathBuf, Vec<Diagnostic>> {
    let mut loader = Loader::new(Selection::new(target));
    let rules = loader.rules()?;
    let name = &rules.sources().mods.name;
    let mut zip = folder.join(format!("{name}.zip"));
    for number in 2.. {
        if zip.symlink_metadata().is_err() {
            break;
        }
        zip = folder.join(format!("{name} ({number}).zip"));
    }
    sharing::export(&loader.selection, &rules, &zip).map_err(|error| vec![error])?;
    Ok(zip)
}
