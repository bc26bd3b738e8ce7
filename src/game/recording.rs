//! A recording: the setup, the lock, each command with the hash after it, and a snapshot wherever something other
//! than a command changed the run.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::rules::Rules;
use super::run::Run;
use super::stored::{self, FORMAT, Stored};
use super::transaction::Rejection;
use super::upgrade::Change;
use crate::diagnostic::Diagnostic;
use crate::mods::{Lock, Selection};

#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    format: u32,
    pub selection: Selection,
    pub(super) entries: Vec<Entry>,
    #[serde(default)]
    pub report: Option<Report>,
}

impl Stored for Recording {
    const WHAT: &str = "recording";
}

/// The failure that a recording ends in, for the author of the mod at fault.
#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub attempt: Attempt,
    pub view_state: Value,
    pub traceback: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Attempt {
    Command(Value),
    Action(Value),
    /// Presenting these events.
    Present(Vec<Value>),
    View,
}

impl Report {
    fn reproduce(&self, run: &mut Run) -> Option<Diagnostic> {
        run.set_view_state(&self.view_state).err().or_else(|| match &self.attempt {
            Attempt::Command(command) => match run.submit(command) {
                Ok(progress) => progress.stuck,
                Err(Rejection::Failed(error)) => Some(error),
                Err(Rejection::Refused(_)) => None,
            },
            Attempt::Action(action) => run.input(action).err(),
            Attempt::Present(events) => run.present(events.clone()).err(),
            Attempt::View => run.view().err(),
        })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Entry {
    /// A new run, from the state before its first scene.
    Start {
        lock: Lock,
        state: Value,
        hash: String,
    },
    /// A save was loaded, the rules were reloaded, or a tool changed the state.
    Snapshot {
        lock: Lock,
        state: Value,
    },
    Command {
        command: Value,
        hash: String,
    },
}

#[derive(Serialize, Default)]
pub struct Replayed {
    /// How many commands gave the recorded result.
    pub commands: usize,
    /// How many were recorded under other rules, before a reload, and so were left out.
    pub skipped: usize,
    pub hash: Option<String>,
    pub difference: Option<Difference>,
    /// For a report: the error, if it happens again.
    #[serde(skip)]
    pub failure: Option<Diagnostic>,
}

#[derive(Serialize)]
pub struct Difference {
    /// Counted from 1; 0 is the start of the run.
    pub index: usize,
    pub command: Value,
    pub reason: String,
}

impl Recording {
    pub(super) fn new(selection: &Selection) -> Recording {
        Recording { format: FORMAT, selection: selection.absolute(), entries: Vec::new(), report: None }
    }

    /// Both, so that a new run does not overwrite the one before it.
    pub fn after(&self, earlier: Option<&Recording>) -> Recording {
        let entries = earlier.into_iter().chain([self]).flat_map(|recording| &recording.entries).cloned().collect();
        Recording { format: FORMAT, selection: self.selection.clone(), entries, report: None }
    }

    pub fn ending_in(&self, report: Report) -> Recording {
        Recording { report: Some(report), ..self.clone() }
    }

    pub fn read(path: &Path) -> Result<Recording, Diagnostic> {
        stored::read(path)
    }

    pub fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        stored::write(path, self)
    }

    /// The mods that the recording ended with.
    pub fn lock(&self) -> Option<&Lock> {
        self.locks().last()
    }

    fn locks(&self) -> impl Iterator<Item = &Lock> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Start { lock, .. } | Entry::Snapshot { lock, .. } => Some(lock),
            Entry::Command { .. } => None,
        })
    }

    /// Plays the parts that were recorded under these very rules or, if there are none, every part.
    pub fn replay(&self, rules: &Rules) -> Result<Replayed, Diagnostic> {
        let current = rules.sources().mods.lock();
        let matches = |lock: &Lock| Change::between(lock, &current).is_empty();
        let some_match = self.locks().any(matches);
        let (mut replayed, mut run) = (Replayed::default(), None);
        for entry in &self.entries {
            let (index, command, reason) = match (entry, &mut run) {
                (Entry::Start { lock, .. } | Entry::Snapshot { lock, .. }, _) if some_match && !matches(lock) => {
                    run = None;
                    continue;
                }
                (Entry::Snapshot { lock, state }, _) => {
                    let opened = run.insert(Run::open(rules, state)?);
                    if !matches(lock) {
                        opened.refit()?;
                    }
                    continue;
                }
                (Entry::Start { state, hash, .. }, _) => {
                    (0, &Value::Null, differs(run.insert(Run::start(rules, state)?.0), hash))
                }
                (Entry::Command { .. }, None) => {
                    replayed.skipped += 1;
                    continue;
                }
                (Entry::Command { command, hash }, Some(run)) => {
                    let index = replayed.commands + replayed.skipped + 1;
                    let reason = match run.submit(command) {
                        Ok(progress) => differs(run, hash).map(|reason| progress.stuck.map_or(reason, |e| e.render())),
                        Err(Rejection::Refused(reason)) => Some(format!("it is now refused: {reason}")),
                        Err(Rejection::Failed(error)) => Some(error.render()),
                    };
                    replayed.commands += usize::from(reason.is_none());
                    (index, command, reason)
                }
            };
            if let Some(reason) = reason {
                replayed.difference = Some(Difference { index, command: command.clone(), reason });
                break;
            }
        }
        if let Some((report, run)) = self.report.as_ref().zip(run.as_mut()).filter(|_| replayed.difference.is_none()) {
            replayed.failure = report.reproduce(run);
        }
        replayed.hash = run.map(|run| run.snapshot().hash.clone());
        Ok(replayed)
    }
}

fn differs(run: &Run, recorded: &str) -> Option<String> {
    let hash = &run.snapshot().hash;
    (hash != recorded).then(|| format!("the state's hash is {hash}, but {recorded} was recorded"))
}
