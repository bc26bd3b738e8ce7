//! A run being played: with undo, a recording, and rules that can be reloaded under it.
//!
//! Invariant: a reload is all or nothing. The new rules are built, fitted and tried beside the old, which keep
//! running if anything fails. `tests/engine/reload.rs` notices a breach.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::Value;

use super::ids;
use super::recording::{Entry, Recording};
use super::rules::{Loader, Rules};
use super::run::{Notice, Progress, Rejection, Run, Snapshot};
use crate::diagnostic::{Diagnostic, Span};
use crate::mods::Selection;
use crate::text_file::TextFile;

const MOST_UNDOS: usize = 1000;

pub struct Session {
    pub run: Run,
    pub recording: Recording,
    /// Otherwise the recording goes back only to the last snapshot, which is all that a report needs.
    keeps_all: bool,
    undos: VecDeque<Undo>,
    /// Goes up with each snapshot in the recording.
    generation: u64,
}

struct Undo {
    snapshot: Snapshot,
    generation: u64,
    entries: usize,
}

/// What fitting a run to its rules came to.
#[derive(Default)]
pub struct Reload {
    pub notices: Vec<Notice>,
    pub progress: Progress,
}

impl Session {
    pub fn start(
        rules: &Rules,
        state: Value,
        selection: &Selection,
        keeps_all: bool,
    ) -> Result<(Session, Progress), Diagnostic> {
        let (run, progress) = Run::start(rules, &state)?;
        let start = Entry::Start { lock: rules.sources().mods.lock(), state, hash: run.snapshot().hash.clone() };
        let mut session = Session::new(run, selection, keeps_all);
        session.recording.entries.push(start);
        Ok((session, progress))
    }

    /// The state must hold no id that the rules lack: see `Upgrade`.
    pub fn resume(
        rules: &Rules,
        state: &Value,
        selection: &Selection,
        keeps_all: bool,
    ) -> Result<(Session, Reload), Diagnostic> {
        let (run, fitted) = fit(rules, state)?;
        let mut session = Session::new(run, selection, keeps_all);
        session.record_snapshot();
        Ok((session, fitted))
    }

    fn new(run: Run, selection: &Selection, keeps_all: bool) -> Session {
        Session { run, recording: Recording::new(selection), keeps_all, undos: VecDeque::new(), generation: 0 }
    }

    pub fn submit(&mut self, command: &Value) -> Result<Progress, Rejection> {
        let undo = self.undo_point();
        let progress = self.run.submit(command)?;
        self.remember(undo);
        let hash = self.run.snapshot().hash.clone();
        self.recording.entries.push(Entry::Command { command: command.clone(), hash });
        Ok(progress)
    }

    /// Code that changes the state is recorded, and can be undone.
    pub fn evaluate(&mut self, code: &str) -> Result<Value, Diagnostic> {
        let undo = self.undo_point();
        let (value, _) = self.run.evaluate(code)?;
        if undo.snapshot.hash != self.run.snapshot().hash {
            self.remember(undo);
            self.record_snapshot();
        }
        Ok(value)
    }

    /// Takes back one command and the automatic steps after it. False if there is none.
    pub fn undo(&mut self) -> Result<bool, Diagnostic> {
        let Some(undo) = self.undos.pop_back() else { return Ok(false) };
        let now = self.run.snapshot().clone();
        self.run.restore(undo.snapshot)?;
        self.run.clear_view_state()?;
        if undo.generation != self.generation {
            if let Err(error) = self.run.refit() {
                self.undos.clear();
                self.run.restore(now)?;
                return Err(error.note("the state before that command does not fit the reloaded rules"));
            }
            self.record_snapshot();
        } else {
            self.recording.entries.truncate(undo.entries);
        }
        Ok(true)
    }

    /// Loads the mods again, and carries the run on under them.
    pub fn reload(&mut self, loader: &mut Loader) -> Result<Reload, Vec<Diagnostic>> {
        let (rules, old, mut state) = (loader.rules()?, self.run.rules(), self.run.snapshot().state());
        let (uses, mut unfit) = (ids::uses(&state, old), emptied_scripts(old, &rules));
        ids::rename(&mut state, &rules.renames());
        unfit.extend(ids::lost(&uses, &state, &rules).iter().map(|lost| lost.explain(Some(old))));
        if !unfit.is_empty() {
            return Err(unfit);
        }
        let (mut run, fitted) = fit(&rules, &state).map_err(|error| vec![error])?;
        run.guarded = self.run.guarded;
        let tried = run.set_view_state(&self.run.view_state()).and_then(|()| run.view());
        // A selection or an open menu may make no sense any more; the view gets a second chance without.
        tried.or_else(|_| run.clear_view_state().and_then(|()| run.view())).map_err(|e| vec![e])?;
        self.run = run;
        self.record_snapshot();
        Ok(fitted)
    }

    fn undo_point(&self) -> Undo {
        let entries = self.recording.entries.len();
        Undo { snapshot: self.run.snapshot().clone(), generation: self.generation, entries }
    }

    fn remember(&mut self, undo: Undo) {
        if self.undos.len() == MOST_UNDOS {
            self.undos.pop_front();
        }
        self.undos.push_back(undo);
    }

    fn record_snapshot(&mut self) {
        if !self.keeps_all {
            self.recording.entries.clear();
        }
        let (lock, state) = (self.run.rules().sources().mods.lock(), self.run.snapshot().state());
        self.recording.entries.push(Entry::Snapshot { lock, state });
        self.generation += 1;
    }
}

/// An empty file is valid Lua, but one that was not empty before has most likely been caught in the middle of a save.
fn emptied_scripts(old: &Rules, new: &Rules) -> Vec<Diagnostic> {
    let scripts = new
        .sources()
        .mods
        .mods
        .iter()
        .flat_map(|owner| owner.texts("lib", ".lua").chain(owner.texts("scripts", ".lua")));
    let had_text = |file: &&Arc<TextFile>| {
        let before = old.sources().mods.get(&file.mod_id).and_then(|owner| owner.text(&file.path));
        before.is_some_and(|before| !before.text.trim().is_empty())
    };
    let complain = |file| {
        Diagnostic::error("this script has become empty")
            .at(Span::whole_line(file, 1))
            .help("to be rid of it, delete the file")
    };
    scripts.filter(|file| file.text.trim().is_empty()).filter(had_text).map(complain).collect()
}

fn fit(rules: &Rules, state: &Value) -> Result<(Run, Reload), Diagnostic> {
    let mut run = Run::open(rules, state)?;
    let (notices, progress) = run.refit()?;
    Ok((run, Reload { notices, progress }))
}
