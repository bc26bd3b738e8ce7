//! The Settings screen: the language, and a row for each setting that the chosen pack's mods declare.

use std::sync::Arc;

use serde_json::{Value, json};

use super::controls::{self, ControlsScreen};
use super::widgets::{Words, build, clipped, dialog, text};
use super::{Dialog, Next, engine_command, hints};
use crate::diagnostic::Diagnostic;
use crate::game::{Loader, Preferences, Rules, Schema, Setting};
use crate::script::Sources;
use crate::ui::Widget;

pub(super) struct Settings {
    loader: Loader,
    sources: Arc<Sources>,
    /// `None` if the pack does not load, which leaves only the language to choose.
    rules: Option<Rules>,
    failure: Option<Diagnostic>,
}

impl Settings {
    pub fn new(mut loader: Loader) -> Settings {
        let rules = loader.rules().ok();
        let sources = rules.as_ref().map_or_else(|| loader.engine_only(), |rules| rules.sources().clone());
        Settings { loader, sources, rules, failure: None }
    }

    fn languages(&self, words: Words) -> Value {
        let choices = self.sources.locale.languages().map(|(code, name)| {
            let action = json!({ "type": "riftloom:language", "code": code });
            choice(&format!("language:{code}"), name, code == self.loader.preferences.language, action)
        });
        row(vec![words.text("language", "body", "text")], choices.collect())
    }

    fn setting(&self, words: Words, id: &str, setting: &Setting) -> Value {
        let (say, now) = (|key: &str| self.sources.text(key, &Value::Null), &self.sources.settings[id]);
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
            Schema::Integer { step, .. } => {
                let (number, step) = (now.as_i64().unwrap_or_default(), step.unwrap_or(1));
                let (mut less, mut more) = (offer("−", (number - step).into()), offer("+", (number + step).into()));
                // The keyboard's focus follows the id, which must not change with the value.
                (less["id"], more["id"]) = (format!("{id}-").into(), format!("{id}+").into());
                vec![less, json!({ "type": "text", "text": number.to_string(), "width": 64, "align": "center" }), more]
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
        { "type": "column", "grow": 1, "gap": 2, "children": about },
        { "type": "row", "grow": 1, "wrap": true, "justify": "end", "children": controls },
    ]})
}

impl Dialog for Settings {
    fn sources(&self) -> &Arc<Sources> {
        &self.sources
    }

    fn act(&mut self, action: &Value) -> Next {
        let (mut loader, word) = (self.loader.again(), |key: &str| action[key].as_str().unwrap_or_default().to_owned());
        loader.preferences = Preferences::read();
        match engine_command(action) {
            Some("controls") => return Next::Ask(Box::new(ControlsScreen::new(self.sources.clone()))),
            Some(name @ ("hints_on" | "hints_off" | "hints_again")) => {
                hints::choose(&mut loader.preferences.hints, name)
            }
            Some("language") => loader.preferences.language = word("code"),
            Some("set") => drop(loader.preferences.settings.insert(word("id"), action["value"].clone())),
            Some("defaults") => loader.preferences.settings.retain(|id, _| !self.sources.settings.contains_key(id)),
            _ => return Next::Back,
        }
        match loader.preferences.write() {
            Ok(()) => {
                self.loader.preferences = loader.preferences.clone();
                *self = Settings::new(std::mem::replace(&mut self.loader, loader));
            }
            Err(error) => self.failure = Some(error),
        }
        Next::Stay
    }

    fn screen(&self) -> Widget {
        const MOST_SHOWN: usize = 400;
        let (words, mut last_owner) = (Words(&self.sources), "");
        let mut rows = vec![
            self.languages(words),
            controls::settings_row(words),
            hints::settings_row(words, &self.loader.preferences.hints),
        ];
        for (id, setting) in self.rules.iter().flat_map(|rules| &rules.catalogue.settings).take(MOST_SHOWN) {
            let owner = id.split(':').next().unwrap_or_default();
            if std::mem::replace(&mut last_owner, owner) != owner {
                let name = self.sources.mods.get(owner).map(|found| found.manifest.name.as_str());
                rows.push(text(name.filter(|name| !name.is_empty()).unwrap_or(owner), "heading", "accent"));
            }
            rows.push(self.setting(words, id, setting));
        }
        let height = (rows.len() * 76).min(500);
        let mut children = vec![
            words.text("settings", "title", "accent"),
            json!({ "type": "column", "id": "settings", "scroll": true, "height": height, "children": rows }),
        ];
        children.extend(self.failure.as_ref().map(|error| words.errors(std::slice::from_ref(error), 80)));
        let buttons = [words.button("defaults", "normal", &[]), words.button("back", "primary", &["escape"])];
        children.push(json!({ "type": "row", "justify": "end", "children": buttons }));
        build(&json!({ "type": "stack", "children": [dialog(860, children)] }))
    }
}
