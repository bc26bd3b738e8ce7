//! How a command changes a run, or leaves it as it was.
//!
//! Invariant: a command is a transaction, and so is each automatic step after it. Only the end of a command is
//! copied; a failure restores the copy before it, and replays as far as things went well.
//! `tests/engine/transactions.rs` notices a breach.

use mlua::Value as LuaValue;
use serde_json::{Value, json};

use super::run::{Run, list};
use crate::diagnostic::Diagnostic;
use crate::script::plain::Purpose;
use crate::script::{Budget, Haste};

const MOST_STEPS: usize = 10_000;
/// The automatic steps after one command share this many budgets.
const BUDGETS_PER_COMMAND: i64 = 8;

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

impl Run {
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

    /// Has a bot give up to `most` commands in one call, while the top scene lasts. It answers how many, and where
    /// the run now is, unless the bot ran out. After `None` the run is spoilt.
    pub(super) fn play_in_haste(&self, haste: &Haste, bot: &str, most: u64) -> Option<(u64, Option<String>)> {
        haste.call("play", (&self.handle, bot, most, MOST_STEPS))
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

    pub(super) fn transact(&mut self, change: impl Fn(&Run) -> Result<(), Diagnostic>) -> Result<Progress, Diagnostic> {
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
