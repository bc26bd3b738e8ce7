//! Which hints the player still wants: dismissing them during play, and their row in Settings.

use serde_json::{Value, json};

use super::play::Play;
use super::widgets::{Words, text};
use crate::game::{HintChoices, Preferences};

/// Stops a view that makes up ids from growing the settings file for ever.
const MOST_STORED: usize = 10_000;

impl Play {
    pub(super) fn wants_hint(&self, id: &str) -> bool {
        let stored = &self.loader.preferences.hints;
        !stored.off && !stored.dismissed.contains(id) && !self.dismissed_hints.contains(id)
    }

    /// A trial run leaves no trace, so it remembers only until it ends.
    pub(super) fn dismiss_hint(&mut self, id: &str) {
        if self.dismissed_hints.insert(id.into()) && !self.options.scratch {
            self.store_hints(|hints| hints.dismissed.extend((hints.dismissed.len() < MOST_STORED).then(|| id.into())));
        }
    }

    pub(super) fn turn_hints_off(&mut self) {
        self.loader.preferences.hints.off = true;
        self.store_hints(|hints| hints.off = true);
    }

    /// A disk that is full is no reason to stop the game.
    fn store_hints(&mut self, edit: impl FnOnce(&mut HintChoices)) {
        if let Err(error) = Preferences::change(|preferences| edit(&mut preferences.hints)) {
            self.remark(error.message().into());
        }
    }
}

pub(super) fn settings_row(words: Words, hints: &HintChoices) -> Value {
    let switch = |name: &str, off: bool| {
        json!({
            "type": "button", "id": format!("riftloom:hints_{name}"), "text": words.say(name, Value::Null),
            "selected": hints.off == off, "command": { "type": format!("riftloom:hints_{name}") },
        })
    };
    let count = words.say("hints.about", json!({ "count": hints.dismissed.len() }));
    let about = [words.text("hints.row", "body", "text"), text(&count, "small", "muted")];
    json!({ "type": "row", "style": "card", "children": [
        { "type": "column", "grow": 1, "gap": 2, "children": about },
        words.button("hints_again", "normal", &[]),
        switch("off", true),
        switch("on", false),
    ]})
}

/// Obeys a button of [`settings_row`].
pub(super) fn choose(hints: &mut HintChoices, command: &str) {
    hints.off = command == "hints_off";
    if command == "hints_again" {
        hints.dismissed.clear();
    }
}
