//! The controls that mods declare, and the keys that the player has given them.
//!
//! Invariant: no binding, patch or edited file takes away the keys that open the menu and work the engine's screens.
//! `tests/engine/controls.rs` tries.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

use serde::Deserialize;

use crate::content::{Content, Record};
use crate::diagnostic::{Diagnostic, nearest};
use crate::mods::ENGINE_MOD;
use crate::ui::{FIXED_KEYS, Key, MENU};

pub const KIND: &str = "riftloom:control";
/// As the schema has it.
pub const MOST_KEYS: usize = 4;

/// The names of the keys of each control that the player has changed.
pub type Bindings = BTreeMap<String, Vec<String>>;

pub struct Control {
    pub id: String,
    /// A locale key.
    pub name: String,
    pub defaults: Vec<Key>,
    /// The keys that it keeps, whatever else it is given.
    pub fixed: Vec<Key>,
    /// Full ids. With none, it is live wherever its mod is.
    screens: Vec<String>,
}

#[derive(Default)]
pub struct Controls {
    /// In the order in which they were written.
    all: Vec<Control>,
    /// Only views read these, so they may change under running rules.
    bound: RwLock<BTreeMap<String, Vec<Key>>>,
}

fn owner_of(id: &str) -> &str {
    id.split(':').next().unwrap_or_default()
}

impl Control {
    /// `None` for a record that breaks its schema, which has been reported already.
    fn read(id: &str, record: &Record, diagnostics: &mut Vec<Diagnostic>) -> Option<Control> {
        #[derive(Deserialize)]
        struct Written {
            name: String,
            keys: Vec<String>,
            screens: Vec<String>,
        }
        let Written { name, keys, screens } = serde_json::from_value(record.for_scripts()).ok()?;
        let parse = |(index, key): (usize, &String)| {
            let span = record.span_at(&format!("/keys/{index}")).unwrap_or(&record.span);
            let error = |problem| Diagnostic::error(format!("the control `{id}`: {problem}")).at(span.clone());
            key.parse().map_err(|problem: String| diagnostics.push(error(problem))).ok()
        };
        let qualify = |screen: String| if screen.contains(':') { screen } else { format!("{}:{screen}", owner_of(id)) };
        let fixed = FIXED_KEYS.iter().filter(|(control, _)| *control == id).map(|(_, key)| *key).collect();
        let screens = screens.into_iter().map(qualify).collect();
        let mut control = Control { id: id.into(), name, defaults: Vec::new(), fixed, screens };
        control.defaults = control.with_fixed(keys.iter().enumerate().filter_map(parse));
        Some(control)
    }

    pub fn owner(&self) -> &str {
        owner_of(&self.id)
    }

    /// The control that a key is kept for, if this one may not have it. A game may take the keys that move the focus,
    /// since its controls are not live in the engine's screens.
    pub fn refusal(&self, key: Key) -> Option<&'static str> {
        let (keeper, _) = FIXED_KEYS.iter().find(|(control, fixed)| *fixed == key && *control != self.id)?;
        (self.owner() == ENGINE_MOD || (*keeper == MENU && !self.defaults.contains(&key))).then_some(keeper)
    }

    /// Its fixed keys, and then as many of these as it may have.
    pub fn with_fixed(&self, keys: impl IntoIterator<Item = Key>) -> Vec<Key> {
        let mut all = self.fixed.clone();
        for key in keys {
            let steals = self.owner() == ENGINE_MOD && self.refusal(key).is_some();
            if !all.contains(&key) && !steals && all.len() < MOST_KEYS {
                all.push(key);
            }
        }
        all
    }

    fn is_live_with(&self, other: &Control) -> bool {
        let covers = |wide: &Control, narrow: &Control| {
            let mut places = narrow.screens.iter().map(|screen| owner_of(screen)).chain([narrow.owner()]);
            wide.owner() == ENGINE_MOD || (wide.screens.is_empty() && places.any(|place| place == wide.owner()))
        };
        covers(self, other) || covers(other, self) || self.screens.iter().any(|screen| other.screens.contains(screen))
    }
}

impl Controls {
    pub fn load(content: &Content, diagnostics: &mut Vec<Diagnostic>) -> Controls {
        let mut records: Vec<_> = content.kind(KIND).into_iter().flat_map(|kind| &kind.records).collect();
        records.sort_by_key(|(_, record)| (&record.span.file.path, record.span.range.start));
        let all = records.into_iter().filter_map(|(id, record)| Control::read(id, record, diagnostics)).collect();
        let controls = Controls { all, ..Controls::default() };
        controls.bind(&Bindings::new());
        controls
    }

    pub fn all(&self) -> &[Control] {
        &self.all
    }

    pub fn get(&self, id: &str) -> Option<&Control> {
        self.all.iter().find(|control| control.id == id)
    }

    /// Takes the player's keys, without any that make no sense, and the defaults for the other controls.
    pub fn bind(&self, bindings: &Bindings) {
        let keys_of = |control: &Control| match bindings.get(&control.id) {
            Some(names) => {
                let keys = names.iter().filter_map(|name| name.parse().ok());
                control.with_fixed(keys.filter(|key| control.refusal(*key).is_none()))
            }
            None => control.defaults.clone(),
        };
        let bound = self.all.iter().map(|control| (control.id.clone(), keys_of(control))).collect();
        *self.bound.write().unwrap_or_else(PoisonError::into_inner) = bound;
    }

    /// The keys that a control has now.
    pub fn keys(&self, id: &str) -> Result<Vec<Key>, String> {
        let bound = self.bound.read().unwrap_or_else(PoisonError::into_inner);
        bound.get(id).cloned().ok_or_else(|| match nearest(id, bound.keys().map(String::as_str)) {
            Some(near) => format!("there is no control `{id}`; did you mean `{near}`?"),
            None => format!("there is no control `{id}`; define it as a record of the kind `{KIND}`"),
        })
    }

    /// The other controls that can be live with this one on the same key. A key that both have by default is shared
    /// on purpose.
    pub fn conflicts(&self, control: &Control) -> Vec<(Key, &Control)> {
        let bound = self.bound.read().unwrap_or_else(PoisonError::into_inner);
        let rivals = |key: Key| {
            let bound = &bound;
            self.all.iter().filter(move |other| {
                let is_meant = control.defaults.contains(&key) && other.defaults.contains(&key);
                !is_meant && other.id != control.id && bound[&other.id].contains(&key) && control.is_live_with(other)
            })
        };
        bound[&control.id].iter().flat_map(|&key| rivals(key).map(move |other| (key, other))).collect()
    }
}
