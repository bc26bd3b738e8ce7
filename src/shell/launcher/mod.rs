//! The first screen: choose a pack, and then a run, a save or a scenario.

mod shelf;
mod view;

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::manager::{Closed, Manager};
use super::opening::{Opening, PlayOptions};
use super::play::Play;
use super::saved_runs::SavedRuns;
use super::settings::Settings;
use super::widgets::Words;
use super::{Next, damaged, engine_command, fresh_seed, slots};
use crate::diagnostic::Diagnostic;
use crate::game::{Choices, Loader, Rules};
use crate::mods::{Listing, Selection};
use crate::script::Sources;
use crate::sprites::Sprites;
use shelf::Shelf;

pub struct Launcher {
    engine: Arc<Sources>,
    listings: Vec<Listing>,
    shelf: Shelf,
    /// Those of the chosen pack, and the shelf's.
    sprites: Sprites,
    chosen: usize,
    rules: Result<Rules, Vec<Diagnostic>>,
    /// Why the last choice did not start.
    failure: Option<Vec<Diagnostic>>,
    manager: Option<Manager>,
}

impl Launcher {
    pub fn new() -> Launcher {
        let engine = Loader::new(Selection::default()).engine_only();
        let (listings, shelf, sprites) = (Vec::new(), Shelf::scan(), Sprites::default());
        let mut launcher = Launcher {
            engine,
            listings,
            shelf,
            sprites,
            chosen: 0,
            rules: Err(Vec::new()),
            failure: None,
            manager: None,
        };
        launcher.refresh();
        launcher
    }

    pub fn refresh(&mut self) {
        self.listings = shelf::listings();
        self.chosen = self.chosen.min(self.listings.len().saturating_sub(1));
        let mut loader = self.loader();
        (self.rules, self.engine) = (loader.rules(), loader.engine_only());
        let sources = self.sources().clone();
        self.sprites = sources.sprites.with(&self.shelf.sprites);
        self.listings.iter_mut().for_each(|listing| Words(&sources).translate(listing));
    }

    pub fn sources(&self) -> &Arc<Sources> {
        self.rules.as_ref().map_or(&self.engine, |rules| rules.sources())
    }

    fn loader(&self) -> Loader {
        Loader::for_player(Selection::new(self.listings.get(self.chosen).map_or("", |listing| &listing.target)))
    }

    pub fn sprites(&self) -> &Sprites {
        self.manager.as_ref().map_or(&self.sprites, Manager::sprites)
    }

    pub fn install(&mut self, path: &Path) -> Next {
        self.manage(|manager, words| {
            manager.install(path, words);
            None
        })
    }

    /// Opens the mod manager if need be, and has it do something.
    fn manage(&mut self, work: impl FnOnce(&mut Manager, Words) -> Option<Closed>) -> Next {
        let mut manager = self.manager.take().unwrap_or_else(|| Manager::new(Words(self.sources())));
        match work(&mut manager, Words(self.sources())) {
            None => self.manager = Some(manager),
            Some(Closed(target)) => {
                let wants_to_play = target.is_some();
                let target =
                    target.or_else(|| Some(self.listings.get(self.chosen)?.target.clone())).unwrap_or_default();
                let listings = shelf::listings();
                let by_id = || listings.iter().position(|listing| target.split('@').next() == Some(&listing.id));
                self.chosen = listings.iter().position(|listing| listing.target == target).or_else(by_id).unwrap_or(0);
                self.shelf = Shelf::scan();
                self.refresh();
                if wants_to_play && self.rules.as_ref().is_ok_and(starts_without_loss) {
                    return self.act(&json!({ "type": "riftloom:start" }));
                }
            }
        }
        Next::Stay
    }

    pub fn act(&mut self, action: &Value) -> Next {
        self.failure = None;
        match engine_command(action) {
            Some("quit") => return Next::Quit,
            Some("settings") => return Next::Ask(Box::new(Settings::new(self.loader(), self.sources().clone()))),
            Some("choose") => self.chosen = action["index"].as_u64().unwrap_or_default() as usize,
            Some("mods" | "manager") => return self.manage(|manager, words| manager.act(action, words)),
            Some("install") => {
                return self.manage(|manager, _| {
                    manager.browse();
                    None
                });
            }
            Some("start" | "saves") => match self.start(action) {
                Ok(next) => return next,
                Err(errors) => self.failure = Some(errors),
            },
            _ => {}
        }
        self.refresh();
        Next::Stay
    }

    /// Loads afresh, so that edits made while the launcher was open count.
    fn start(&self, action: &Value) -> Result<Next, Vec<Diagnostic>> {
        let mut loader = self.loader();
        let rules = loader.rules()?;
        start(loader, rules, action).map_err(|error| vec![error])
    }
}

fn start(loader: Loader, rules: Rules, action: &Value) -> Result<Next, Diagnostic> {
    if engine_command(action) == Some("saves") {
        return Ok(Next::Ask(Box::new(SavedRuns::new(loader, rules))));
    }
    if let Some(slot) = action["slot"].as_str() {
        return damaged::open_from_launcher(loader, rules, slot);
    }
    let choices =
        Choices { seed: fresh_seed(), scenario: action["scenario"].as_str().map(Into::into), ..Choices::default() };
    let setup = rules.catalogue.setup(rules.sources(), &choices)?;
    let opening = if choices.scenario.is_some() { Opening::Run(setup) } else { Opening::Campaign(setup) };
    Ok(Next::Play(Box::new(Play::open(loader, &rules, opening, PlayOptions::default())?)))
}

/// Otherwise the launcher stays, to offer the saved run or the scenarios.
fn starts_without_loss(rules: &Rules) -> bool {
    let is_saved = slots::path(&rules.sources().mods.name, slots::MAIN_SLOT).exists();
    let campaign = rules.catalogue.main_campaign(rules.sources());
    campaign.is_ok_and(|campaign| campaign.has_start && (campaign.menu.is_some() || !is_saved))
}
