//! What the launcher shows.

use serde_json::{Value, json};

use super::Launcher;
use crate::game::{Rules, Scenario, Setup};
use crate::mods::Listing;
use crate::shell::slots;
use crate::shell::widgets::{Words, backdrop, build, dialog, text};
use crate::ui::Widget;

/// A longer description would push the buttons out of their place.
const LONGEST_DESCRIPTION: usize = 240;
const LONGEST_NAME: usize = 48;

impl Launcher {
    pub fn screen(&self) -> Widget {
        let words = Words(self.sources());
        if let Some(manager) = &self.manager {
            return manager.screen(words);
        }
        let body = json!([self.games(words), self.details(words)]);
        let body = json!({ "type": "row", "grow": 1, "gap": 20, "align": "stretch", "children": body });
        let page = json!({ "type": "column", "padding": 24, "gap": 14, "children": [header(words), body] });
        let mut layers = vec![backdrop(), page];
        layers.extend(self.failure.as_ref().map(|errors| {
            let buttons =
                json!({ "type": "row", "justify": "end", "children": [words.button("back", "normal", &["escape"])] });
            dialog(900, vec![words.text("cannot_start", "heading", "bad"), words.errors(errors, 380), buttons])
        }));
        build(&json!({ "type": "stack", "children": layers }))
    }

    fn games(&self, words: Words) -> Value {
        let cards = self.listings.iter().enumerate().map(|(index, listing)| {
            let mut name = text(&shortened(&listing.name, LONGEST_NAME), "heading", "accent");
            name["grow"] = 1.into();
            json!({
                "type": "row", "style": "card", "gap": 14, "id": format!("pack:{}", listing.id),
                "selected": index == self.chosen, "action": { "type": "riftloom:choose", "index": index },
                "children": [framed(self.shelf.picture(listing), 92), name],
            })
        });
        let children: Vec<Value> = [words.text("packs", "heading", "accent")].into_iter().chain(cards).collect();
        json!({ "type": "column", "id": "games", "style": "panel", "width": 290, "gap": 10, "scroll": true, "children": children })
    }

    fn details(&self, words: Words) -> Value {
        let mut children = Vec::from_iter(self.listings.get(self.chosen).map(|listing| self.cover(words, listing)));
        let panel = |rows: Value| json!({ "type": "column", "style": "panel", "grow": 1, "children": rows });
        match &self.rules {
            Ok(rules) if rules.catalogue.scenarios.is_empty() => {}
            Ok(rules) => children.push(panel(scenarios(words, &rules.catalogue.scenarios))),
            Err(errors) => {
                children.push(panel(json!([words.text("pack_broken", "heading", "bad"), words.errors(errors, 270)])));
            }
        }
        json!({ "type": "column", "grow": 1, "gap": 18, "children": children })
    }

    /// The chosen game, standing in the backdrop's sky.
    fn cover(&self, words: Words, listing: &Listing) -> Value {
        let mut about = vec![
            text(&shortened(&listing.name, LONGEST_NAME), "title", "accent"),
            text(&shortened(&listing.description, LONGEST_DESCRIPTION), "body", "text"),
        ];
        about.extend(self.rules.as_ref().ok().map(|rules| campaign_buttons(words, rules)));
        json!({ "type": "row", "gap": 24, "children": [
            framed(self.shelf.picture(listing), 220),
            { "type": "column", "width": 430, "gap": 12, "children": about },
        ]})
    }
}

fn header(words: Words) -> Value {
    let names = json!([words.text("title", "title", "accent"), words.text("tagline", "body", "muted")]);
    json!({ "type": "row", "gap": 12, "children": [
        { "type": "image", "sprite": "riftloom:logo", "width": 76, "height": 76 },
        { "type": "column", "gap": 0, "grow": 1, "children": names },
        words.button("install", "normal", &[]),
        words.button("mods", "normal", &[]),
        words.button("settings", "normal", &[]),
        words.button("quit", "normal", &[]),
    ]})
}

fn framed(sprite: &str, size: u32) -> Value {
    let image = |sprite: &str, size: u32| json!({ "type": "image", "sprite": sprite, "width": size, "height": size });
    let layers = [image("riftloom:frame", size), image(sprite, size * 90 / 100)];
    json!({ "type": "stack", "width": size, "height": size, "children": layers })
}

fn shortened(text: &str, most_letters: usize) -> String {
    text.char_indices().nth(most_letters).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

fn scenarios(words: Words, scenarios: &[Scenario]) -> Value {
    let pair = |pair: &[Scenario]| {
        let cards: Vec<Value> = pair.iter().map(|scenario| scenario_card(words, scenario)).collect();
        json!({ "type": "row", "align": "stretch", "children": cards })
    };
    let heading = [words.text("scenarios", "heading", "accent"), words.text("scenarios_about", "small", "muted")];
    let rows: Vec<Value> = scenarios.chunks(2).map(pair).collect();
    json!([
        { "type": "row", "gap": 14, "children": heading },
        { "type": "column", "id": "scenarios", "grow": 1, "scroll": true, "children": rows },
    ])
}

fn scenario_card(words: Words, scenario: &Scenario) -> Value {
    let say = |key: &str| words.0.text(key, &Value::Null);
    let mut about = vec![text(&say(&scenario.name), "heading", "accent")];
    about.extend(scenario.description.as_deref().map(|key| text(&say(key), "small", "muted")));
    let slot = slots::slot_of(&Setup { scenario: Some(scenario.id.clone()), ..Setup::default() });
    let is_saved = slots::path(&words.0.mods.name, &slot).exists();
    let mut buttons = Vec::from_iter(is_saved.then(|| start_button(words, "continue", json!({ "slot": slot }))));
    buttons.push(play_button(words, json!({ "scenario": scenario.id }), is_saved));
    let picture = scenario.sprite.as_deref().unwrap_or("riftloom:logo");
    json!({ "type": "row", "style": "card", "grow": 1, "gap": 10, "children": [
        { "type": "image", "sprite": picture, "team": "enemy", "width": 68, "height": 68 },
        { "type": "column", "grow": 1, "gap": 2, "children": about },
        { "type": "column", "gap": 6, "children": buttons },
    ]})
}

fn start_button(words: Words, name: &str, mut action: Value) -> Value {
    let subject = action["scenario"].as_str().or(action["slot"].as_str());
    let id = subject.map_or(name.into(), |subject| format!("{name}:{subject}"));
    action["type"] = "riftloom:start".into();
    let style = if id == "play" { "primary" } else { "normal" };
    let text = words.say(&format!("button.{name}"), Value::Null);
    json!({ "type": "button", "id": id, "text": text, "style": style, "action": action })
}

fn play_button(words: Words, action: Value, replaces_save: bool) -> Value {
    let mut button = start_button(words, "play", action);
    if replaces_save {
        button["text"] = words.say("button.start_again", Value::Null).into();
        (button["tooltip"], button["style"]) = (words.say("replaces_save", Value::Null).into(), "normal".into());
    }
    button
}

/// A campaign with a menu offers its saves there.
fn campaign_buttons(words: Words, rules: &Rules) -> Value {
    let (saved, mut buttons) = (slots::saved(&words.0.mods.name), Vec::new());
    if let Ok(campaign) = rules.catalogue.main_campaign(words.0)
        && campaign.has_start
    {
        let is_saved = campaign.menu.is_none() && saved.iter().any(|slot| slot == slots::MAIN_SLOT);
        if is_saved {
            buttons.push(start_button(words, "continue", json!({ "slot": slots::MAIN_SLOT })));
        }
        buttons.push(play_button(words, json!({}), is_saved));
        buttons[0]["focus"] = true.into();
    }
    buttons.extend((!saved.is_empty()).then(|| words.button("saves", "normal", &[])));
    buttons.iter_mut().for_each(|button| button["width"] = 200.into());
    json!({ "type": "row", "wrap": true, "children": buttons })
}
