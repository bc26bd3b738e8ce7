//! Copies of a run's state, to go back to.

use std::rc::Rc;

use mlua::Value as LuaValue;
use serde_json::Value;

use super::run::Run;
use crate::diagnostic::Diagnostic;
use crate::script::plain::{self, Purpose};

/// The whole state between two commands, as compact JSON.
#[derive(Clone)]
pub struct Snapshot {
    json: Rc<str>,
    pub hash: String,
}

impl Snapshot {
    pub(super) fn of(state: &Value) -> Snapshot {
        Snapshot::of_text(state.to_string())
    }

    fn of_text(json: String) -> Snapshot {
        Snapshot { hash: plain::hash_bytes(json.as_bytes()), json: json.into() }
    }

    pub fn state(&self) -> Value {
        serde_json::from_str(&self.json).expect("a snapshot is JSON that we wrote")
    }
}

impl Run {
    pub fn restore(&mut self, snapshot: Snapshot) -> Result<(), Diagnostic> {
        self.set("state", LuaValue::Nil)?;
        self.set("state", self.vm().write(&snapshot.state())?)?;
        self.snapshot = snapshot;
        Ok(())
    }

    pub(super) fn take_snapshot(&self) -> Result<Snapshot, Diagnostic> {
        let json = plain::to_text(&self.vm().check(self.handle.raw_get("state"))?, Purpose::State);
        json.map(Snapshot::of_text).map_err(|breach| self.vm().breach("the state", &breach))
    }
}
