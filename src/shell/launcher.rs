//! The first screen: choose a pack, and then a run, a save or a scenario.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::manager::{Closed, Manager};
use super::opening::{Opening, PlayOptions};
use super::play::Play;
use super::settings::Settings;
use super::widgets::{Words, build, clipped, dialog, text};
use super::{Next, changes, engine_command, fresh_seed, slots};
use crate::diagnostic::Diagnostic;
use crate::game::{Choices, Loader, Rules, Save, Scenario, Setup};
use crate::mods::{self, Listing, Selection};
use crate::script::Sources;
use crate::ui::Widget;

/// The pack that a new player should meet first.
const FIRST_CHOICE: &str = "emblem";

pub struct Launcher {
    engine: Arc<Sources>,
    listings: Vec<Listing>,
    chosen: usize,
    rules: Result<Rules, Vec<Diagnostic>>,
    /// Why the last choice did not start, and a whole save to offer in its place.
    failure: Option<(Vec<Diagnostic>, Option<String>)>,
    manager: Option<Manager>,
}

impl Launcher {
    pub fn new() -> Launcher {
        let engine = Loader::new(Selection::default()).engine_only();
        let chosen = mods::launchable().iter().position(|listing| listing.id == FIRST_CHOICE).unwrap_or_default();
        let mut launcher =
            Launcher { engine, listings: Vec::new(), chosen, rules: Err(Vec::new()), failure: None, manager: None };
        launcher.refresh();
        launcher
    }

    pub fn refresh(&mut self) {
        self.listings = mods::launchable();
        self.chosen = self.chosen.min(self.listings.len().saturating_sub(1));
        let mut loader = self.loader();
        (self.rules, self.engine) = (loader.rules(), loader.engine_only());
    }

    pub fn sources(&self) -> &Sources {
        self.rules.as_ref().map_or(&self.engine, |rules| rules.sources())
    }

    fn loader(&self) -> Loader {
        Loader::for_player(Selection::new(self.listings.get(self.chosen).map_or("", |listing| &listing.target)))
    }

    pub fn manager(&self) -> Option<&Manager> {
        self.manager.as_ref()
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
                let target =
                    target.or_else(|| Some(self.listings.get(self.chosen)?.target.clone())).unwrap_or_default();
                let listings = mods::launchable();
                let by_id = || listings.iter().position(|listing| target.split('@').next() == Some(&listing.id));
                self.chosen = listings.iter().position(|listing| listing.target == target).or_else(by_id).unwrap_or(0);
                self.refresh();
            }
        }
        Next::Stay
    }

    pub fn act(&mut self, action: &Value) -> Next {
        self.failure = None;
        match engine_command(action) {
            Some("quit") => return Next::Quit,
            Some("settings") => return Next::Ask(Box::new(Settings::new(self.loader()))),
            Some("choose") => self.chosen = action["index"].as_u64().unwrap_or_default() as usize,
            Some("mods" | "manager") => return self.manage(|manager, words| manager.act(action, words)),
            Some("install") => {
                return self.manage(|manager, _| {
                    manager.browse();
                    None
                });
            }
            Some("start") => match self.start(action) {
                Ok(next) => return next,
                Err(errors) => {
                    let pack = &self.sources().mods.name;
                    let has_previous = |slot: &&str| Save::only_previous_is_whole(&slots::path(pack, slot));
                    self.failure = Some((errors, action["slot"].as_str().filter(has_previous).map(Into::into)));
                }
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

    pub fn screen(&self) -> Widget {
        let words = Words(self.sources());
        if let Some(manager) = &self.manager {
            return manager.screen(words);
        }
        let names = json!([words.text("title", "title", "accent"), words.text("tagline", "body", "muted")]);
        let header = json!({ "type": "row", "gap": 16, "children": [
            { "type": "image", "sprite": "riftloom:logo", "width": 84, "height": 84 },
            { "type": "column", "gap": 2, "grow": 1, "children": names },
            words.button("install", "normal", &[]),
            words.button("mods", "normal", &[]),
            words.button("settings", "normal", &[]),
            words.button("quit", "normal", &[]),
        ]});
        let body = json!({ "type": "row", "grow": 1, "gap": 16, "align": "stretch", "children": [self.pack_list(words), self.details(words)] });
        let mut layers = vec![json!({ "type": "column", "padding": 28, "gap": 18, "children": [header, body] })];
        layers.extend(self.failure.as_ref().map(|(errors, slot)| {
            let mut buttons = vec![words.button("back", "normal", &["escape"])];
            buttons.extend(
                slot.iter().map(|slot| start_button(words, "previous", json!({ "slot": slot, "previous": true }))),
            );
            let buttons = json!({ "type": "row", "justify": "end", "children": buttons });
            dialog(900, vec![words.text("cannot_start", "heading", "bad"), words.errors(errors, 380), buttons])
        }));
        build(&json!({ "type": "stack", "children": layers }))
    }

    fn pack_list(&self, words: Words) -> Value {
        let buttons = self.listings.iter().enumerate().map(|(index, listing)| {
            json!({
                "type": "button", "id": format!("pack:{}", listing.id), "text": clipped(&listing.name),
                "selected": index == self.chosen, "action": { "type": "riftloom:choose", "index": index },
            })
        });
        let children: Vec<Value> = [words.text("packs", "heading", "accent")].into_iter().chain(buttons).collect();
        json!({ "type": "column", "style": "panel", "width": 280, "scroll": true, "children": children })
    }

    fn details(&self, words: Words) -> Value {
        let mut children = Vec::new();
        if let Some(listing) = self.listings.get(self.chosen) {
            let about = json!([text(&listing.name, "title", "accent"), text(&listing.description, "body", "text")]);
            let mut heading = vec![json!({ "type": "column", "grow": 1, "gap": 4, "children": about })];
            heading.extend(self.rules.as_ref().ok().map(|rules| campaign_buttons(words, rules)));
            let picture = listing.sprite.as_ref().filter(|id| self.sources().sprites.get(id).is_some());
            heading
                .splice(..0, picture.map(|id| json!({ "type": "image", "sprite": id, "width": 112, "height": 112 })));
            children.push(json!({ "type": "row", "gap": 18, "children": heading }));
        }
        match &self.rules {
            Ok(rules) if rules.catalogue.scenarios.is_empty() => {}
            Ok(rules) => {
                let cards: Vec<Value> = rules.catalogue.scenarios.iter().map(|s| scenario_card(words, s)).collect();
                children.extend([json!({ "type": "divider" }), words.text("scenarios", "heading", "accent")]);
                children
                    .push(json!({ "type": "column", "id": "scenarios", "grow": 1, "scroll": true, "children": cards }));
            }
            Err(errors) => children.extend([words.text("pack_broken", "heading", "bad"), words.errors(errors, 340)]),
        }
        json!({ "type": "column", "style": "panel", "grow": 1, "gap": 12, "children": children })
    }
}

fn start(loader: Loader, rules: Rules, action: &Value) -> Result<Next, Diagnostic> {
    if let Some(slot) = action["slot"].as_str() {
        let path = slots::path(&rules.sources().mods.name, slot);
        if action["previous"] == true {
            Save::read(&Save::previous(&path))?.write(&path)?;
        }
        let options = PlayOptions { scratch: slot == slots::SCRATCH_SLOT, ..PlayOptions::default() };
        return changes::open_save(loader, rules, path, options);
    }
    let choices =
        Choices { seed: fresh_seed(), scenario: action["scenario"].as_str().map(Into::into), ..Choices::default() };
    let setup = rules.catalogue.setup(rules.sources(), &choices)?;
    let opening = if choices.scenario.is_some() { Opening::Run(setup) } else { Opening::Campaign(setup) };
    Ok(Next::Play(Box::new(Play::open(loader, &rules, opening, PlayOptions::default())?)))
}

fn start_button(words: Words, name: &str, mut action: Value) -> Value {
    let subject = action["scenario"].as_str().or(action["slot"].as_str());
    let id = subject.map_or(name.into(), |subject| format!("{name}:{subject}"));
    action["type"] = "riftloom:start".into();
    let style = if name == "play" { "primary" } else { "normal" };
    let text = words.say(&format!("button.{name}"), Value::Null);
    json!({ "type": "button", "id": id, "text": text, "style": style, "action": action })
}

/// A campaign with a menu offers its saves there.
fn campaign_buttons(words: Words, rules: &Rules) -> Value {
    let (saved, mut buttons) = (slots::saved(&words.0.mods.name), Vec::new());
    if let Ok(campaign) = rules.catalogue.main_campaign(words.0)
        && campaign.has_start
    {
        let main_slot = slots::slot_of(&Setup::default());
        if campaign.menu.is_none() && saved.contains(&main_slot) {
            buttons.push(start_button(words, "continue", json!({ "slot": main_slot })));
        }
        buttons.push(start_button(words, "play", json!({})));
        buttons[0]["focus"] = true.into();
    }
    if saved.iter().any(|slot| slot == slots::SCRATCH_SLOT) {
        buttons.push(start_button(words, "continue_scratch", json!({ "slot": slots::SCRATCH_SLOT })));
    }
    for (slot, earlier) in saved.iter().filter_map(|slot| Some((slot, slots::before_update(slot)?))) {
        let mut button = start_button(words, "continue_original", json!({ "slot": slot }));
        button["tooltip"] = words.say("original_of", json!({ "slot": earlier })).into();
        buttons.push(button);
    }
    json!({ "type": "column", "width": 220, "children": buttons })
}

fn scenario_card(words: Words, scenario: &Scenario) -> Value {
    let say = |key: &str| words.0.text(key, &Value::Null);
    let mut about = vec![text(&say(&scenario.name), "heading", "accent")];
    about.extend(scenario.description.as_deref().map(|key| text(&say(key), "small", "muted")));
    let picture = scenario.sprite.as_deref().unwrap_or("riftloom:logo");
    let mut children = vec![
        json!({ "type": "image", "sprite": picture, "team": "enemy", "width": 72, "height": 72 }),
        json!({ "type": "column", "grow": 1, "gap": 2, "children": about }),
    ];
    let slot = slots::slot_of(&Setup { scenario: Some(scenario.id.clone()), ..Setup::default() });
    if slots::path(&words.0.mods.name, &slot).exists() {
        children.push(start_button(words, "continue", json!({ "slot": slot })));
    }
    children.push(start_button(words, "play", json!({ "scenario": scenario.id })));
    json!({ "type": "row", "style": "card", "gap": 14, "children": children })
}
