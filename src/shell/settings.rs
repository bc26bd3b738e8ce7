//! The Settings screen: the language, hints and controls, and a row for each setting that the loaded mods declare.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::controls::{self, ControlsScreen};
use super::widgets::{Words, backdrop, build, clipped, dialog, text};
use super::{Dialog, Next, engine_command, hints};
use crate::diagnostic::Diagnostic;
use crate::game::{Loader, Preferences, Schema, Setting};
use crate::mods::Mod;
use crate::script::Sources;
use crate::ui::{Comfort, Widget};

const MOST_SHOWN: usize = 400;
const MOST_SIZES: usize = 20;

pub(super) struct Settings {
    loader: Loader,
    /// The engine's alone, if the pack does not load.
    sources: Arc<Sources>,
    settings: BTreeMap<String, Setting>,
    failure: Option<Diagnostic>,
}

impl Settings {
    pub fn new(loader: Loader, sources: Arc<Sources>) -> Settings {
        Settings { loader, settings: Setting::all(&sources.content, &mut Vec::new()), sources, failure: None }
    }

    fn change(&mut self, edit: impl FnOnce(&mut Preferences)) -> Result<(), Diagnostic> {
        let old = std::mem::replace(&mut self.loader.preferences, Preferences::change(edit)?);
        if old.language != self.loader.preferences.language {
            let rules = self.loader.rules();
            self.sources = rules.map_or_else(|_| self.loader.engine_only(), |rules| rules.sources().clone());
            self.settings = Setting::all(&self.sources.content, &mut Vec::new());
        }
        Ok(())
    }

    /// The engine's own, then the rest, and then each mod's under its name.
    fn rows(&self, words: Words) -> Vec<Value> {
        // A key may have switched full screen since the last change made here.
        let preferences = Preferences::read();
        let values = preferences.values(&self.settings);
        let row = |id: &str| Some(self.setting(words, id, self.settings.get(id)?, &values[id]));
        let mut rows: Vec<Value> = Comfort::SETTINGS.into_iter().filter_map(row).collect();
        rows.extend([
            self.languages(words),
            hints::settings_row(words, &preferences.hints),
            controls::settings_row(words),
        ]);
        let mut last_owner = "";
        for id in self.settings.keys().filter(|id| !Comfort::SETTINGS.contains(&id.as_str())).take(MOST_SHOWN) {
            let owner = id.split(':').next().unwrap_or_default();
            if std::mem::replace(&mut last_owner, owner) != owner {
                rows.push(text(self.sources.mods.get(owner).map_or(owner, Mod::name), "heading", "accent"));
            }
            rows.extend(row(id));
        }
        for card in rows.iter_mut().filter(|row| row["style"] == "card") {
            card["padding"] = 8.into();
        }
        rows
    }

    fn languages(&self, words: Words) -> Value {
        let choices = self.sources.locale.languages().map(|(code, name)| {
            let action = json!({ "type": "riftloom:language", "code": code });
            choice(&format!("language:{code}"), name, code == self.loader.preferences.language, action)
        });
        row(vec![words.text("language", "body", "text")], choices.collect())
    }

    fn setting(&self, words: Words, id: &str, setting: &Setting, now: &Value) -> Value {
        let say = |key: &str| self.sources.text(key, &Value::Null);
        let offer = |label: &str, value: Value| {
            let name = format!("{id}={}", value.as_str().map_or(value.to_string(), Into::into));
            let action = json!({ "type": "riftloom:set", "id": id, "value": value });
            let mut button = choice(&name, label, value == *now, action);
            button["disabled"] = setting.refusal(&value).is_some().into();
            button
        };
        let controls = match &setting.schema {
            Schema::Boolean { .. } => {
                vec![
                    offer(&words.say("off", Value::Null), false.into()),
                    offer(&words.say("on", Value::Null), true.into()),
                ]
            }
            // Each size moves the screen, and would take a stepper from under the pointer.
            Schema::Integer { step, minimum, maximum, .. } if id == Comfort::UI_SCALE => {
                let sizes = (*minimum..=*maximum).step_by(step.unwrap_or(1).max(1) as usize);
                sizes.take(MOST_SIZES).map(|size| offer(&size.to_string(), size.into())).collect()
            }
            Schema::Integer { step, minimum, maximum, .. } => {
                let (number, step) = (now.as_i64().unwrap_or_default(), step.unwrap_or(1));
                let (mut less, mut more) = (offer("−", (number - step).into()), offer("+", (number + step).into()));
                // The keyboard's focus follows the id, which must not change with the value.
                (less["id"], more["id"]) = (format!("{id}-").into(), format!("{id}+").into());
                (less["width"], more["width"]) = (40.into(), 40.into());
                let part = (number as f64 - *minimum as f64) / (*maximum as f64 - *minimum as f64).max(1.0);
                let bar = json!({ "type": "bar", "value": (part * 100.0).round(), "max": 100, "color": "accent", "height": 8 });
                let figure = json!({ "type": "text", "text": number.to_string(), "align": "center" });
                vec![less, json!({ "type": "column", "width": 110, "gap": 2, "children": [figure, bar] }), more]
            }
            Schema::String { choices, .. } => {
                let label = |value: &String| setting.labels.get(value).map_or(value.clone(), |key| say(key));
                choices.iter().map(|value| offer(&label(value), value.as_str().into())).collect()
            }
        };
        let mut about = vec![text(&say(&setting.name), "body", "text")];
        about.extend(setting.description.as_deref().map(|key| text(&say(key), "small", "muted")));
        about.extend(setting.affects_rules.then(|| words.text("affects_rules", "small", "warning")));
        row(about, controls)
    }
}

fn choice(id: &str, label: &str, selected: bool, action: Value) -> Value {
    json!({ "type": "button", "id": clipped(id), "text": clipped(label), "selected": selected, "action": action })
}

fn row(about: Vec<Value>, controls: Vec<Value>) -> Value {
    json!({ "type": "row", "style": "card", "children": [
        { "type": "column", "grow": 3, "gap": 0, "children": about },
        { "type": "row", "grow": 2.5, "wrap": true, "justify": "end", "children": controls },
    ]})
}

impl Dialog for Settings {
    fn sources(&self) -> &Arc<Sources> {
        &self.sources
    }

    fn act(&mut self, action: &Value) -> Next {
        let word = |key: &str| action[key].as_str().unwrap_or_default().to_owned();
        let changed = match engine_command(action) {
            Some("controls") => return Next::Ask(Box::new(ControlsScreen::new(self.sources.clone()))),
            Some(name @ ("hints_on" | "hints_off" | "hints_again")) => {
                self.change(|chosen| hints::choose(&mut chosen.hints, name))
            }
            Some("language") => self.change(|chosen| chosen.language = word("code")),
            Some("set") => self.change(|chosen| drop(chosen.settings.insert(word("id"), action["value"].clone()))),
            Some("defaults") => {
                let shown: Vec<String> = self.settings.keys().cloned().collect();
                self.change(|chosen| chosen.settings.retain(|id, _| !shown.contains(id)))
            }
            _ => return Next::Back,
        };
        self.failure = changed.err();
        Next::Stay
    }

    fn comfort(&self) -> Option<Comfort> {
        Some(Preferences::read().comfort(&self.sources.content))
    }

    fn screen(&self) -> Widget {
        let words = Words(&self.sources);
        let (rows, height) = (self.rows(words), if self.failure.is_some() { 430 } else { 520 });
        let mut children = vec![
            words.text("settings", "title", "accent"),
            json!({ "type": "column", "id": "settings", "scroll": true, "gap": 6, "height": height, "children": rows }),
        ];
        children.extend(self.failure.as_ref().map(|error| words.errors(std::slice::from_ref(error), 80)));
        let buttons = [words.button("defaults", "normal", &[]), words.button("back", "primary", &["escape"])];
        children.push(json!({ "type": "row", "justify": "end", "children": buttons }));
        build(&json!({ "type": "stack", "children": [backdrop(), dialog(820, children)] }))
    }
}
