//! The Controls screen: what its buttons and a captured key do to the player's bindings.

mod view;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Dialog, Next};
use crate::controls::{Bindings, Control};
use crate::diagnostic::Diagnostic;
use crate::game::Preferences;
use crate::script::Sources;
use crate::ui::{Key, Widget};
pub(super) use view::settings_row;

pub(super) struct ControlsScreen {
    sources: Arc<Sources>,
    /// The mod whose controls are listed.
    owner: String,
    capture: Option<Capture>,
    failure: Option<Diagnostic>,
}

/// Waits for the key that takes one place among a control's keys.
struct Capture {
    control: String,
    place: usize,
    /// The last key that was pressed, and the control that it is kept for.
    refused: Option<(Key, &'static str)>,
}

#[derive(Serialize, Deserialize)]
enum Action {
    Show(String),
    Capture(String, usize),
    Cancel,
    Clear(String),
    Reset(String),
    ResetAll,
}

impl ControlsScreen {
    pub fn new(sources: Arc<Sources>) -> ControlsScreen {
        let mut screen = ControlsScreen { sources, owner: String::new(), capture: None, failure: None };
        screen.owner = screen.owners().first().map(|owner| owner.to_string()).unwrap_or_default();
        screen
    }

    /// The mods that have controls: the game before what it builds on, and so the engine last.
    fn owners(&self) -> Vec<&str> {
        let ids = self.sources.mods.mods.iter().rev().map(|owner| owner.id.as_str());
        ids.filter(|id| self.controls_of(id).next().is_some()).collect()
    }

    fn controls_of<'a>(&'a self, owner: &'a str) -> impl Iterator<Item = &'a Control> {
        self.sources.controls.all().iter().filter(move |control| control.owner() == owner)
    }

    fn keys(&self, control: &Control) -> Vec<Key> {
        self.sources.controls.keys(&control.id).unwrap_or_default()
    }

    /// A control that is back at its defaults leaves the file, so that it follows its mod's updates.
    fn give(&mut self, control: &Control, keys: Vec<Key>) {
        let keys = control.with_fixed(keys);
        self.change(|bindings| match keys == control.defaults {
            true => drop(bindings.remove(&control.id)),
            false => drop(bindings.insert(control.id.clone(), keys.iter().map(Key::to_string).collect())),
        });
    }

    fn change(&mut self, edit: impl FnOnce(&mut Bindings)) {
        let changed = Preferences::change(|preferences| edit(&mut preferences.keys));
        self.failure = changed.map(|preferences| self.sources.controls.bind(&preferences.keys)).err();
    }
}

impl Dialog for ControlsScreen {
    fn sources(&self) -> &Arc<Sources> {
        &self.sources
    }

    fn screen(&self) -> Widget {
        self.view()
    }

    fn act(&mut self, action: &Value) -> Next {
        let Ok(action) = Action::deserialize(&action["do"]) else { return Next::Back };
        let sources = self.sources.clone();
        match action {
            Action::Show(owner) => self.owner = owner,
            Action::Capture(control, place) => self.capture = Some(Capture { control, place, refused: None }),
            Action::Cancel => self.capture = None,
            Action::Clear(id) => sources.controls.get(&id).into_iter().for_each(|it| self.give(it, Vec::new())),
            Action::Reset(id) => self.change(|bindings| drop(bindings.remove(&id))),
            Action::ResetAll => self.change(|bindings| bindings.retain(|id, _| sources.controls.get(id).is_none())),
        }
        Next::Stay
    }

    fn awaits_key(&self) -> bool {
        self.capture.is_some()
    }

    fn take_key(&mut self, key: Key) {
        let sources = self.sources.clone();
        let Some(capture) = self.capture.take().filter(|_| key != Key::ESCAPE) else { return };
        let Some(control) = sources.controls.get(&capture.control) else { return };
        if let Some(keeper) = control.refusal(key) {
            self.capture = Some(Capture { refused: Some((key, keeper)), ..capture });
            return;
        }
        let mut keys = self.keys(control);
        match keys.get_mut(capture.place) {
            Some(old) => *old = key,
            None => keys.push(key),
        }
        self.give(control, keys);
    }
}
