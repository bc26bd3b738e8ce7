//! A run under one set of rules.
//!
//! Invariant: a command is a transaction, and so is each automatic step after it. Only the end of a command is
//! copied; a failure restores the copy before it, and replays as far as things went well.
//! `tests/engine/transactions.rs` notices a breach.

use std::rc::Rc;

use mlua::{Table, Value as LuaValue};
use serde::Deserialize;
use serde_json::{Value, json};

use super::catalogue::Setup;
use super::rules::Rules;
use crate::diagnostic::Diagnostic;
use crate::script::plain::{self, Purpose};
use crate::script::{Budget, Haste, Vm};
use crate::text_file::TextFile;

const MOST_STEPS: usize = 10_000;
/// The automatic steps after one command share this many budgets.
const BUDGETS_PER_COMMAND: i64 = 8;

/// The whole state between two commands, as compact JSON.
#[derive(Clone)]
pub struct Snapshot {
    json: Rc<str>,
    pub hash: String,
}

impl Snapshot {
    fn of(state: &Value) -> Snapshot {
        let json = state.to_string();
        Snapshot { hash: plain::hash_bytes(json.as_bytes()), json: json.into() }
    }

    pub fn state(&self) -> Value {
        serde_json::from_str(&self.json).expect("a snapshot is JSON that we wrote")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Victory,
    Defeat,
}

/// What a command and the automatic steps after it did.
#[derive(Default)]
pub struct Progress {
    pub events: Vec<Value>,
    /// What scripts told the lab, in a guarded run.
    pub traces: Vec<Value>,
    /// The failure of an automatic step. What came before it stands; the player can retry or skip it.
    pub stuck: Option<Diagnostic>,
}

/// Why a command left the state as it was.
pub enum Rejection {
    Refused(String),
    Failed(Diagnostic),
}

impl Rejection {
    pub fn into_diagnostic(self) -> Diagnostic {
        match self {
            Rejection::Refused(reason) => Diagnostic::error(reason),
            Rejection::Failed(error) => error,
        }
    }
}

impl From<Diagnostic> for Rejection {
    fn from(error: Diagnostic) -> Rejection {
        Rejection::Failed(error)
    }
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
    snapshot: Snapshot,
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

    pub fn submit(&mut self, command: &Value) -> Result<Progress, Rejection> {
        let command = self.admit(command)?;
        Ok(self.transact(|run| run.vm().call("apply", (&run.handle, &command)))?)
    }

    /// Submits with no copy, no events and no way back, for simulations. After a failure the run is spoilt.
    pub(super) fn submit_unchecked(&mut self, command: &Value) -> Result<(), Rejection> {
        let command = self.admit(command)?;
        self.set("events", LuaValue::Nil)?;
        self.vm().call::<()>("apply", (&self.handle, command))?;
        Ok(self.take_steps().map_err(|(_, error)| error)?)
    }

    /// Has a bot give its next command, all in one call. `Some(false)` if it has none; after `None` the run is spoilt.
    pub(super) fn play_in_haste(&self, haste: &Haste, bot: &str) -> Option<bool> {
        haste.call("play", (&self.handle, bot, MOST_STEPS))
    }

    /// Runs Lua as if it were a command, with `game`, `data` and `rl` in scope.
    pub fn evaluate(&mut self, code: &str) -> Result<(Value, Progress), Diagnostic> {
        let compile = |code: &str| self.vm().guest(&TextFile::new("console", "eval", code), Some(&self.handle));
        let code = if compile(&format!("return {code}")).is_ok() { format!("return {code}") } else { code.into() };
        let (file, value) = (TextFile::new("console", "eval", &code), std::cell::Cell::new(Value::Null));
        let progress = self.transact(|run| {
            let result = run.vm().call("evaluate", ("changing", run.vm().guest(&file, Some(&run.handle))?))?;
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

    pub fn restore(&mut self, snapshot: Snapshot) -> Result<(), Diagnostic> {
        self.set("state", LuaValue::Nil)?;
        self.set("state", self.vm().write(&snapshot.state())?)?;
        self.snapshot = snapshot;
        Ok(())
    }

    pub(super) fn take_snapshot(&self) -> Result<Snapshot, Diagnostic> {
        Ok(Snapshot::of(&self.get("state", Purpose::State, "the state")?))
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

    /// Runs scripts that must not change the state.
    pub(super) fn look<T>(
        &mut self,
        who: &str,
        read: impl FnOnce(&Run) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let mut result = read(self);
        if result.is_ok() && self.guarded && self.take_snapshot()?.hash != self.snapshot.hash {
            let change = super::ids::first_difference(&self.snapshot.state(), &self.take_snapshot()?.state());
            result = Err(self.vm().fault(&format!("{who} changed the state, which only commands may do: {change}")));
        }
        if result.is_err() {
            self.restore(self.snapshot.clone())?;
        }
        result
    }

    fn admit(&mut self, command: &Value) -> Result<LuaValue, Rejection> {
        let command = self.vm().write(command)?;
        let refusal = self.look("a check", |run| run.vm().call::<Option<String>>("check", (&run.handle, &command)))?;
        refusal.map_or(Ok(command), |reason| Err(Rejection::Refused(reason)))
    }

    fn transact(&mut self, change: impl Fn(&Run) -> Result<(), Diagnostic>) -> Result<Progress, Diagnostic> {
        let before = self.snapshot.clone();
        let result = self.attempt(&change).or_else(|(good_steps, error)| {
            let good_steps = good_steps.ok_or_else(|| error.clone())?;
            self.restore(before.clone())?;
            self.salvage(&change, good_steps, error)
        });
        if result.is_err() {
            self.restore(before)?;
        }
        result
    }

    /// A failure comes with the number of steps that are worth replaying, or none if the change itself must go.
    fn attempt(
        &mut self,
        change: impl Fn(&Run) -> Result<(), Diagnostic>,
    ) -> Result<Progress, (Option<usize>, Diagnostic)> {
        self.clear_events().and_then(|()| change(self)).map_err(|error| (None, error))?;
        self.take_steps()?;
        self.commit().map_err(|error| (Some(MOST_STEPS), error))
    }

    /// Replays with a copy after every step, and stops at the last one that went well.
    fn salvage(
        &mut self,
        change: impl Fn(&Run) -> Result<(), Diagnostic>,
        good_steps: usize,
        mut failure: Diagnostic,
    ) -> Result<Progress, Diagnostic> {
        self.clear_events()?;
        change(self)?;
        let mut progress = self.commit()?;
        for _ in 0..good_steps {
            match self.vm().call("step", &self.handle).and_then(|stepped: bool| Ok((stepped, self.commit()?))) {
                Ok((true, more)) => {
                    progress.events.extend(more.events);
                    progress.traces.extend(more.traces);
                }
                Ok((false, _)) => break,
                Err(error) => {
                    failure = error;
                    break;
                }
            }
        }
        self.restore(self.snapshot.clone())?;
        // If the scene cannot even say whether a step is due, there is nothing to retry or skip.
        match self.vm().call("pending", &self.handle)? {
            true => Ok(Progress { stuck: Some(failure), ..progress }),
            false => Err(failure),
        }
    }

    fn take_steps(&self) -> Result<(), (Option<usize>, Diagnostic)> {
        let mut steps_left = Budget::CALL.0 * BUDGETS_PER_COMMAND;
        for taken in 0..MOST_STEPS {
            if !self.vm().call::<bool>("step", &self.handle).map_err(|error| (Some(taken), error))? {
                return Ok(());
            }
            steps_left -= self.vm().steps_used();
            if steps_left < 0 {
                break;
            }
        }
        Err((None, self.vm().fault("the automatic steps go on and on, and never reach a decision for the player")))
    }

    fn clear_events(&self) -> Result<(), Diagnostic> {
        ["events", "traces"].into_iter().try_for_each(|field| self.set(field, self.vm().write(&json!([]))?))
    }

    /// Makes the state as it stands the one to go back to, and hands over the events so far.
    fn commit(&mut self) -> Result<Progress, Diagnostic> {
        let events = list(self.get("events", Purpose::Message, "an event")?);
        let traces = list(self.get("traces", Purpose::Message, "a trace")?);
        self.snapshot = self.take_snapshot()?;
        self.clear_events()?;
        Ok(Progress { events, traces, stuck: None })
    }
}

pub(super) fn list(value: Value) -> Vec<Value> {
    if let Value::Array(items) = value { items } else { Vec::new() }
}
