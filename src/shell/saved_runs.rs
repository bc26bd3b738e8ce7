//! The Saved runs screen: every save of a pack, to continue or to delete.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::widgets::{Words, backdrop, build, dialog, text};
use super::{Dialog, Next, damaged, engine_command, slots};
use crate::diagnostic::Diagnostic;
use crate::game::{Loader, Rules, Save, Setup};
use crate::script::Sources;
use crate::ui::Widget;

const ROW_HEIGHT: usize = 70;
const MOST_HEIGHT: usize = 440;

pub(super) struct SavedRuns {
    loader: Loader,
    rules: Rules,
    /// The latest first.
    entries: Vec<Entry>,
    /// The slot that the player is being asked about.
    doomed: Option<String>,
    failure: Option<Diagnostic>,
}

struct Entry {
    slot: String,
    age: Duration,
    /// `None` if the save cannot be read.
    setup: Option<Setup>,
}

impl SavedRuns {
    pub fn new(loader: Loader, rules: Rules) -> SavedRuns {
        let (pack, now) = (&rules.sources().mods.name, SystemTime::now());
        let entry = |slot: String| {
            let path = slots::path(pack, &slot);
            let written = fs::metadata(&path).and_then(|file| file.modified()).unwrap_or(now);
            let setup =
                Save::read(&path).ok().and_then(|save| serde_json::from_value(save.state["setup"].clone()).ok());
            Entry { slot, age: now.duration_since(written).unwrap_or_default(), setup }
        };
        let mut entries: Vec<Entry> = slots::saved(pack).into_iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.age);
        SavedRuns { loader, rules, entries, doomed: None, failure: None }
    }

    fn path(&self, slot: &str) -> PathBuf {
        slots::path(&self.sources().mods.name, slot)
    }

    fn obey(&mut self, action: &Value) -> Result<Next, Diagnostic> {
        match (engine_command(action), action["slot"].as_str(), self.doomed.take()) {
            (Some("continue"), Some(slot), _) => {
                return damaged::open_from_launcher(self.loader.again(), self.rules.clone(), slot);
            }
            (Some("delete"), Some(slot), _) => self.doomed = Some(slot.into()),
            (Some("delete_for_good"), _, Some(slot)) => {
                Save::delete(&self.path(&slot))?;
                self.entries.retain(|entry| entry.slot != slot);
            }
            (Some("keep"), ..) => {}
            _ => return Ok(Next::Back),
        }
        Ok(if self.entries.is_empty() { Next::Back } else { Next::Stay })
    }

    /// A scenario's name, or else the slot's.
    fn title(&self, words: Words, entry: &Entry) -> String {
        let id = entry.setup.as_ref().and_then(|setup| setup.scenario.as_ref());
        let scenario = self.rules.catalogue.scenarios.iter().find(|scenario| Some(&scenario.id) == id);
        let name = scenario.map(|scenario| words.0.text(&scenario.name, &Value::Null));
        if entry.slot == slots::SCRATCH_SLOT {
            return words.say(if name.is_some() { "saves.trial_of" } else { "saves.trial" }, json!({ "name": name }));
        }
        let original = slots::before_update(&entry.slot);
        let slot = original.unwrap_or(&entry.slot);
        let key = if slot == slots::MAIN_SLOT { "saves.run" } else { "saves.run_in" };
        let name = name.unwrap_or_else(|| words.say(key, json!({ "slot": slot })));
        if original.is_some() { words.say("saves.original", json!({ "name": name })) } else { name }
    }

    fn row(&self, words: Words, entry: &Entry) -> Value {
        let age = age(words, entry.age);
        let (key, color) = if entry.setup.is_some() { ("saves.about", "muted") } else { ("saves.unreadable", "bad") };
        let seed = entry.setup.as_ref().map(|setup| setup.seed);
        let about = words.say(key, json!({ "age": age, "seed": seed, "file": format!("{}.ron", entry.slot) }));
        let lines = [text(&self.title(words, entry), "body", "accent"), text(&about, "small", color)];
        let button = |name: &str| {
            let mut button = words.button(name, "normal", &[]);
            button["id"] = format!("{name}:{}", entry.slot).into();
            button["command"]["slot"] = entry.slot.as_str().into();
            button
        };
        json!({ "type": "row", "style": "card", "children": [
            { "type": "column", "grow": 1, "gap": 2, "children": lines }, button("continue"), button("delete"),
        ]})
    }

    fn question(&self, words: Words, entry: &Entry) -> Value {
        let [mut keep, mut delete] =
            [words.button("keep", "normal", &["escape"]), words.button("delete_for_good", "normal", &[])];
        (keep["focus"], delete["color"]) = (true.into(), "bad".into());
        let children = vec![
            words.text("saves.ask_delete", "heading", "accent"),
            text(&self.title(words, entry), "body", "text"),
            words.text("saves.delete_means", "body", "muted"),
            json!({ "type": "row", "justify": "end", "children": [keep, delete] }),
        ];
        dialog(560, children)
    }
}

fn age(words: Words, age: Duration) -> String {
    let minutes = age.as_secs() / 60;
    let (key, count) = match minutes {
        0..2 => ("saves.just_now", 0),
        2..120 => ("saves.minutes_ago", minutes),
        120..2880 => ("saves.hours_ago", minutes / 60),
        _ => ("saves.days_ago", minutes / 1440),
    };
    words.say(key, json!({ "count": count }))
}

impl Dialog for SavedRuns {
    fn sources(&self) -> &Arc<Sources> {
        self.rules.sources()
    }

    fn act(&mut self, action: &Value) -> Next {
        self.failure = None;
        self.obey(action).unwrap_or_else(|error| {
            self.failure = Some(error);
            Next::Stay
        })
    }

    fn screen(&self) -> Widget {
        let words = Words(self.sources());
        let rows: Vec<Value> = self.entries.iter().map(|entry| self.row(words, entry)).collect();
        let height = MOST_HEIGHT.min(rows.len() * ROW_HEIGHT);
        let mut children = vec![
            words.text("button.saves", "heading", "accent"),
            json!({ "type": "column", "id": "saves", "scroll": true, "height": height, "children": rows }),
        ];
        children.extend(self.failure.as_ref().map(|error| text(&error.sentence(), "body", "bad")));
        let back = words.button("back", "normal", &["escape"]);
        children.push(json!({ "type": "row", "justify": "end", "children": [back] }));
        let mut layers = vec![backdrop(), dialog(720, children)];
        let doomed = self.entries.iter().find(|entry| Some(&entry.slot) == self.doomed.as_ref());
        layers.extend(doomed.map(|entry| self.question(words, entry)));
        build(&json!({ "type": "stack", "children": layers }))
    }
}
