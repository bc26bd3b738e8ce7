//! Opens a save. If its mods have changed, the player is first told how, and chooses what the run goes on under.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::opening::{Opening, PlayOptions};
use super::play::Play;
use super::widgets::{Words, backdrop, build, dialog, text};
use super::{Dialog, Next, engine_command, slots};
use crate::diagnostic::Diagnostic;
use crate::game::{Change, Loader, Rules, Save, Upgrade};
use crate::script::Sources;
use crate::ui::Widget;

const MOST_LISTED: usize = 60;

struct Changes {
    loader: Loader,
    rules: Rules,
    /// The save's own mods, if they are all still to be had.
    locked: Option<Rules>,
    path: PathBuf,
    save: Save,
    upgrade: Upgrade,
    options: PlayOptions,
    failure: Option<Diagnostic>,
}

pub(super) fn open_save(
    mut loader: Loader,
    rules: Rules,
    path: PathBuf,
    save: Save,
    options: PlayOptions,
) -> Result<Next, Diagnostic> {
    let upgrade = Upgrade::of(&save, &rules);
    if upgrade.changes.is_empty() {
        let opening = Opening::Saved { path, state: upgrade.state? };
        return Ok(Next::Play(Box::new(Play::open(loader, &rules, opening, options)?)));
    }
    let locked = loader.locked_rules(&save.lock);
    Ok(Next::Ask(Box::new(Changes { loader, rules, locked, path, save, upgrade, options, failure: None })))
}

impl Changes {
    fn play(&self, rules: &Rules, state: Value, locked: bool) -> Result<Next, Diagnostic> {
        let (opening, options) = (Opening::Saved { path: self.path.clone(), state }, self.options.clone());
        Ok(Next::Play(Box::new(Play::open(self.loader.again(), rules, opening, PlayOptions { locked, ..options })?)))
    }

    fn update(&self) -> Result<Next, Diagnostic> {
        let state = self.upgrade.state.clone()?;
        if !self.options.scratch {
            self.save.write(&slots::original_of(&self.path, &self.save.lock))?;
        }
        self.play(&self.rules, state, false)
    }

    fn describe(&self, words: Words, Change { id, before, after }: &Change) -> Value {
        let name = self.rules.sources().mods.get(id).map(|found| &found.manifest.name).filter(|name| !name.is_empty());
        let (key, color) = match (before, after) {
            (None, _) => ("mod_added", "good"),
            (_, None) => ("mod_removed", "bad"),
            _ if before == after => ("mod_edited", "warning"),
            _ => ("mod_updated", "warning"),
        };
        text(&words.say(key, json!({ "mod": name.unwrap_or(id), "before": before, "after": after })), "body", color)
    }
}

impl Dialog for Changes {
    fn sources(&self) -> &Arc<Sources> {
        self.rules.sources()
    }

    fn act(&mut self, action: &Value) -> Next {
        let result = match (engine_command(action), &self.locked) {
            (Some("stay"), Some(locked)) => self.play(locked, self.save.state.clone(), true),
            (Some("update"), _) => self.update(),
            _ => Ok(Next::Back),
        };
        result.unwrap_or_else(|error| {
            self.failure = Some(error);
            Next::Stay
        })
    }

    fn screen(&self) -> Widget {
        let (words, Upgrade { changes, lost, state }) = (Words(self.sources()), &self.upgrade);
        let mut lines: Vec<Value> =
            changes.iter().take(MOST_LISTED).map(|change| self.describe(words, change)).collect();
        if !lost.is_empty() {
            // One id may be a record and some scripts. A name in words is preferred.
            let mut names: BTreeMap<&str, &str> =
                lost.iter().map(|lost| (lost.id.as_str(), lost.id.as_str())).collect();
            names.extend(
                lost.iter().filter(|lost| lost.name != lost.id).map(|lost| (lost.id.as_str(), lost.name.as_str())),
            );
            let names: Vec<&str> = names.into_values().take(MOST_LISTED).collect();
            let key = if state.is_ok() { "would_lose" } else { "cannot_do_without" };
            lines.push(text(&words.say(key, json!({ "names": names.join(", ") })), "body", "bad"));
        } else if state.is_ok() {
            lines.push(words.text("would_lose_nothing", "body", "good"));
        }
        let height = (lines.len() * 32 + 48).min(300);
        let mut children = vec![
            words.text("mods_changed", "heading", "accent"),
            json!({ "type": "column", "style": "inset", "scroll": true, "height": height, "children": lines }),
            words.text(if self.locked.is_some() { "can_stay" } else { "cannot_stay" }, "body", "muted"),
        ];
        let failure = self.failure.as_ref().or(state.as_ref().err().filter(|_| lost.is_empty()));
        children.extend(failure.map(|error| words.errors(std::slice::from_ref(error), 200)));

        let mut buttons = vec![words.button("back", "normal", &["escape"])];
        let update_style = if self.locked.is_some() { "normal" } else { "primary" };
        buttons.extend(state.is_ok().then(|| words.button("update", update_style, &[])));
        buttons.extend(self.locked.as_ref().map(|_| words.button("stay", "primary", &[])));
        children.push(json!({ "type": "row", "justify": "end", "children": buttons }));
        build(&json!({ "type": "stack", "children": [backdrop(), dialog(820, children)] }))
    }
}
