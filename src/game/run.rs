//! A run under one set of rules.

use mlua::{Table, Value as LuaValue};
use serde::Deserialize;
use serde_json::{Value, json};

use super::catalogue::Setup;
use super::rules::Rules;
use super::snapshot::Snapshot;
use super::transaction::Progress;
use crate::diagnostic::Diagnostic;
use crate::script::plain::{self, Purpose};
use crate::script::{Vm, as_chunk};
use crate::text_file::TextFile;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Victory,
    Defeat,
}

/// Something that `refit` had to say.
#[derive(Deserialize)]
pub struct Notice {
    pub key: String,
    #[serde(default)]
    pub values: Value,
    pub needs_restart: bool,
}

pub struct Run {
    pub(super) rules: Rules,
    /// The `Run` of `runtime/game.lua`.
    pub(super) handle: Table,
    pub(super) snapshot: Snapshot,
    /// Whether to prove, by hashing, that checks, lists, views and bots only look.
    pub(super) guarded: bool,
}

impl Run {
    /// Takes up a state as it is.
    pub fn open(rules: &Rules, state: &Value) -> Result<Run, Diagnostic> {
        let handle: Table = rules.vm.call("open", rules.vm.write(state)?)?;
        let mut run = Run { rules: rules.clone(), handle, snapshot: Snapshot::of(&Value::Null), guarded: false };
        run.snapshot = run.take_snapshot()?;
        Ok(run)
    }

    /// Starts the first scene of a state that has none yet.
    pub fn start(rules: &Rules, state: &Value) -> Result<(Run, Progress), Diagnostic> {
        let mut run = Run::open(rules, state)?;
        let progress = run.transact(|run| run.vm().call("start", &run.handle))?;
        Ok((run, progress))
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn vm(&self) -> &Vm {
        &self.rules.vm
    }

    /// A guarded run also keeps what scripts trace.
    pub fn set_guarded(&mut self, guarded: bool) -> Result<(), Diagnostic> {
        self.guarded = guarded;
        self.set("is_traced", LuaValue::Boolean(guarded))
    }

    /// The ids of the scenes, from the bottom up.
    pub fn scenes(&self) -> Vec<String> {
        let frames = self.handle.raw_get::<Table>("state").and_then(|state| state.raw_get::<Vec<Table>>("scenes"));
        frames.unwrap_or_default().iter().filter_map(|frame| frame.raw_get("id").ok()).collect()
    }

    /// How many scenes, from the bottom up, have not ended since `watch_scenes`. Ids cannot tell: a floor may give
    /// way to another within one command.
    pub(super) fn lasting_scenes(&self) -> usize {
        self.handle.raw_get::<Option<usize>>("fewest_scenes").ok().flatten().unwrap_or(usize::MAX)
    }

    pub(super) fn watch_scenes(&self) -> Result<(), Diagnostic> {
        self.set("fewest_scenes", LuaValue::Nil)
    }

    /// For a jump in time: what the player had selected and what a bot had planned no longer hold.
    pub(super) fn forget_plans(&self) -> Result<(), Diagnostic> {
        self.set("bot", LuaValue::Nil).and_then(|()| self.clear_view_state())
    }

    /// Hands an action to one of the lab's tools, which changes the state as a command would.
    pub(super) fn use_tool(&mut self, tool: &str, action: &Value) -> Result<Progress, Diagnostic> {
        self.transact(|run| run.vm().call("use_tool", (&run.handle, tool, run.vm().write(action)?)))
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// One of the state's top-level entries.
    pub fn entry(&self, key: &str) -> Value {
        let entry = self.handle.raw_get::<Table>("state").and_then(|state| state.raw_get(key));
        entry.ok().and_then(|entry| plain::from_lua(&entry, Purpose::Message).ok()).unwrap_or_default()
    }

    pub fn setup(&self) -> Setup {
        serde_json::from_value(self.entry("setup")).unwrap_or_default()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.entry("outcome").as_str().map(|name| if name == "victory" { Outcome::Victory } else { Outcome::Defeat })
    }

    /// A victory, unless the result of the scene that ended last says otherwise.
    pub(super) fn last_scenes_outcome(&self) -> Outcome {
        let is_defeat = self.handle.raw_get::<String>("last_outcome").is_ok_and(|outcome| outcome == "defeat");
        if is_defeat { Outcome::Defeat } else { Outcome::Victory }
    }

    pub fn legal(&mut self) -> Result<Vec<Value>, Diagnostic> {
        let commands = self.look("listing commands", |run| run.ask("legal", ()))?;
        Ok(list(commands))
    }

    /// Asks a bot for its next command. Its memory lasts as long as this `Run`.
    pub fn choose(&mut self, bot: &str) -> Result<Value, Diagnostic> {
        self.look("a bot", |run| run.ask("choose", bot))
    }

    /// Runs Lua as if it were a command, with `game`, `data` and `rl` in scope.
    pub fn evaluate(&mut self, code: &str) -> Result<(Value, Progress), Diagnostic> {
        self.run_guest("evaluate", &as_chunk(code))
    }

    /// The same for a whole chunk, but it gives what that printed and returned as text, plain or not.
    pub(super) fn converse(&mut self, code: &str) -> Result<(Value, Progress), Diagnostic> {
        self.run_guest("converse", code)
    }

    /// Those of the table that a chunk of the console returns or, with no chunk, the console's globals.
    pub fn field_names(&mut self, code: Option<&str>) -> Result<Vec<String>, Diagnostic> {
        self.look("the console", |run| {
            let chunk = code.map(|code| run.console_chunk(code)).transpose()?;
            run.vm().call("field_names", (&run.handle, chunk))
        })
    }

    fn console_chunk(&self, code: &str) -> Result<mlua::Function, Diagnostic> {
        self.vm().guest(&TextFile::new("console", "eval", code), Some(&self.handle))
    }

    fn run_guest(&mut self, entry: &str, code: &str) -> Result<(Value, Progress), Diagnostic> {
        let value = std::cell::Cell::new(Value::Null);
        let progress = self.transact(|run| {
            let result = run.vm().call(entry, ("changing", run.console_chunk(code)?))?;
            value.set(run.vm().read(&result, Purpose::Message, "the result")?);
            Ok(())
        })?;
        Ok((value.take(), progress))
    }

    /// Lets each scene fit its data to these rules.
    pub fn refit(&mut self) -> Result<(Vec<Notice>, Progress), Diagnostic> {
        let progress = self.transact(|run| {
            run.set("notices", run.vm().write(&json!([]))?)?;
            run.vm().call("refit", &run.handle)
        })?;
        let notices = serde_json::from_value(self.get("notices", Purpose::Message, "a notice")?);
        Ok((notices.map_err(|error| self.vm().fault(&format!("a notice is malformed: {error}")))?, progress))
    }

    pub(super) fn get(&self, field: &str, purpose: Purpose, what: &str) -> Result<Value, Diagnostic> {
        self.vm().read(&self.vm().check(self.handle.raw_get(field))?, purpose, what)
    }

    pub(super) fn set(&self, field: &str, value: LuaValue) -> Result<(), Diagnostic> {
        self.vm().check(self.handle.raw_set(field, value))
    }

    pub(super) fn ask(&self, entry: &str, argument: impl mlua::IntoLuaMulti) -> Result<Value, Diagnostic> {
        self.vm().read(&self.vm().call(entry, (&self.handle, argument))?, Purpose::Message, "a command")
    }
}

pub(super) fn list(value: Value) -> Vec<Value> {
    if let Value::Array(items) = value { items } else { Vec::new() }
}
