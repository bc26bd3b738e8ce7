//! A run being played: with a timeline, a recording, and rules that can be reloaded under it.
//!
//! Invariant: a reload is all or nothing. The new rules are built, fitted and tried beside the old, which keep
//! running if anything fails. `tests/engine/reload.rs` notices a breach.

use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use super::ids;
use super::recording::{Entry, Recording};
use super::rules::{Loader, Rules};
use super::run::{Notice, Run, list};
use super::snapshot::Snapshot;
use super::timeline::{Deed, Moment, Timeline};
use super::transaction::{Progress, Rejection};
use crate::diagnostic::{Diagnostic, Span};
use crate::mods::Selection;
use crate::text_file::TextFile;

pub struct Session {
    pub run: Run,
    pub timeline: Timeline,
    pub recording: Recording,
    /// The failure of an automatic step that is due at this moment.
    pub stuck: Option<Diagnostic>,
    /// The timeline as it was before a deed last cut its end off, for the lab to take.
    pub branched_from: Option<Timeline>,
    /// Otherwise the recording goes back only to the last snapshot, which is all that a report needs.
    keeps_all: bool,
    snapshots: u64,
    /// The ids that earlier rules had, which a moment from then may hold.
    retired: ids::Uses,
}

/// What fitting a run to its rules came to.
#[derive(Default)]
pub struct Reload {
    pub notices: Vec<Notice>,
    pub progress: Progress,
}

/// The first deed of a scene that turns out differently when it is done again.
pub struct Divergence {
    /// Its place in the timeline.
    pub index: usize,
    pub deed: Deed,
    pub before: Rc<[Value]>,
    pub after: Result<Progress, Rejection>,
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
        Ok((Session::new(run, start, &progress, selection, keeps_all), progress))
    }

    /// The state must hold no id that the rules lack: see `Upgrade`.
    pub fn resume(
        rules: &Rules,
        state: &Value,
        selection: &Selection,
        keeps_all: bool,
    ) -> Result<(Session, Reload), Diagnostic> {
        let (run, fitted) = fit(rules, state)?;
        let start = snapshot_entry(&run);
        Ok((Session::new(run, start, &fitted.progress, selection, keeps_all), fitted))
    }

    fn new(run: Run, start: Entry, progress: &Progress, selection: &Selection, keeps_all: bool) -> Session {
        let mut recording = Recording::new(selection);
        recording.entries.push(start);
        let timeline = Timeline::new(moment(&run, None, progress, (0, 1)));
        let (stuck, branched_from, snapshots, retired) = Default::default();
        Session { run, timeline, recording, stuck, branched_from, keeps_all, snapshots, retired }
    }

    pub fn submit(&mut self, command: &Value) -> Result<Progress, Rejection> {
        self.perform(Deed::Command(command.clone())).map(|(_, progress)| progress)
    }

    /// Also gives what Lua returned. Lua or a tool that changes the state is recorded as a snapshot.
    pub fn perform(&mut self, deed: Deed) -> Result<(Value, Progress), Rejection> {
        let before = self.run.snapshot().hash.clone();
        self.run.watch_scenes()?;
        let (value, progress) = match &deed {
            Deed::Command(command) => (Value::Null, self.run.submit(command)?),
            Deed::Lua(code) => self.run.evaluate(code)?,
            Deed::Typed(code) => self.run.converse(code)?,
            Deed::Tool(tool, action) => (Value::Null, self.run.use_tool(tool, action)?),
        };
        let hash = self.run.snapshot().hash.clone();
        self.stuck = progress.stuck.clone();
        match &deed {
            Deed::Command(command) => self.recording.entries.push(Entry::Command { command: command.clone(), hash }),
            _ if hash == before => return Ok((value, progress)),
            _ => self.record_snapshot(),
        }
        let recorded = (self.snapshots, self.recording.entries.len());
        self.branched_from = self.timeline.push(moment(&self.run, Some(deed), &progress, recorded));
        Ok((value, progress))
    }

    /// Takes back one deed and the automatic steps after it. False if there is none.
    pub fn undo(&mut self) -> Result<bool, Diagnostic> {
        self.timeline.now.checked_sub(1).map(|index| self.seek(index)).transpose().map(|done| done.is_some())
    }

    /// Goes to a moment of the timeline. One that was played under other rules is fitted to these.
    pub fn seek(&mut self, index: usize) -> Result<(), Diagnostic> {
        let Some(moment) = self.timeline.moments.get(index).cloned() else { return Ok(()) };
        let is_outdated = moment.sources.as_ptr() != Arc::as_ptr(self.run.rules().sources());
        let Moment { mut snapshot, mut stuck, recorded, .. } = moment;
        if is_outdated {
            let state = self.renamed(snapshot.state());
            if let Some(lost) = ids::lost(&self.retired, &state, self.run.rules()).first() {
                return Err(lost.explain(None));
            }
            snapshot = Snapshot::of(&state);
        }
        let present = self.run.snapshot().clone();
        self.run.restore(snapshot)?;
        self.run.forget_plans()?;
        if is_outdated {
            match self.run.refit() {
                Ok((_, progress)) => stuck = progress.stuck,
                Err(error) => {
                    self.run.restore(present)?;
                    return Err(error.note("the state at that moment does not fit the reloaded rules"));
                }
            }
        }
        match recorded.filter(|(snapshots, _)| *snapshots == self.snapshots && index <= self.timeline.now) {
            Some((_, entries)) => self.recording.entries.truncate(entries),
            None => self.record_snapshot(),
        }
        (self.timeline.now, self.stuck) = (index, stuck);
        Ok(())
    }

    /// Takes up a timeline that was left, and leaves the present one in its place. A failure changes neither.
    pub fn swap_timeline(&mut self, other: &mut Timeline) -> Result<(), Diagnostic> {
        // It may have another seed, and a `Run` keeps the setup that it was opened with.
        let mut run = Run::open(self.run.rules(), &other.moments[other.now].state())?;
        run.set_guarded(self.run.guarded)?;
        other.moments.iter_mut().for_each(|moment| moment.recorded = None);
        let mut swap = |session: &mut Session| {
            std::mem::swap(&mut session.timeline, other);
            std::mem::swap(&mut session.run, &mut run);
        };
        swap(self);
        self.seek(self.timeline.now).inspect_err(|_| swap(self))
    }

    /// Takes the place of an earlier session, whose timeline may yet be swapped in.
    pub fn succeed(&mut self, earlier: &Session) {
        self.retired = earlier.retired.clone();
        ids::note_retired(&mut self.retired, earlier.run.rules(), self.run.rules());
    }

    /// Does the top scene's deeds again, even those after the present moment, and stops after the first that turns out
    /// otherwise.
    pub fn replay_scene(&mut self) -> Result<Option<Divergence>, Diagnostic> {
        let (start, end) = (self.timeline.scene_start(), self.timeline.scene_end());
        let moments: Vec<Moment> = self.timeline.moments.range(start..=end).skip(1).cloned().collect();
        self.seek(start)?;
        for Moment { deed, events: before, stuck, .. } in moments {
            let deed = match deed {
                Some(Deed::Command(command)) => Deed::Command(self.renamed(command)),
                Some(other) => other,
                None => continue,
            };
            let before: Rc<[Value]> = list(self.renamed(before[..].into())).into();
            let index = self.timeline.now + 1;
            let after = self.perform(deed.clone()).map(|(_, progress)| progress);
            self.branched_from = None;
            if !after.as_ref().is_ok_and(|after| *after.events == *before && after.stuck.is_some() == stuck.is_some()) {
                return Ok(Some(Divergence { index, deed, before, after }));
            }
        }
        Ok(None)
    }

    /// Loads the mods again, and carries the run on under them.
    pub fn reload(&mut self, loader: &mut Loader) -> Result<Reload, Vec<Diagnostic>> {
        let (rules, old, mut state) = (loader.rules()?, self.run.rules(), self.run.snapshot().state());
        let (uses, mut unfit) = (ids::uses(&state, old), emptied_scripts(old, &rules));
        rules.rename(&mut state);
        unfit.extend(ids::lost(&uses, &state, &rules).iter().map(|lost| lost.explain(Some(old))));
        if !unfit.is_empty() {
            return Err(unfit);
        }
        let (mut run, fitted) = fit(&rules, &state).map_err(|error| vec![error])?;
        run.set_guarded(self.run.guarded).map_err(|error| vec![error])?;
        let tried = run.set_view_state(&self.run.view_state()).and_then(|()| run.view());
        // A selection or an open menu may make no sense any more; the view gets a second chance without.
        tried.or_else(|_| run.clear_view_state().and_then(|()| run.view())).map_err(|e| vec![e])?;
        ids::note_retired(&mut self.retired, self.run.rules(), &rules);
        self.run = run;
        self.record_snapshot();
        Ok(fitted)
    }

    /// The last few traces of the top scene, up to the present moment.
    pub fn traces(&self, most: usize) -> Value {
        let moments = self.timeline.moments.range(self.timeline.scene_start()..=self.timeline.now);
        let newest_first: Vec<&Value> = moments.flat_map(|moment| moment.traces.iter()).rev().take(most).collect();
        self.renamed(newest_first.into_iter().rev().cloned().collect())
    }

    /// For what the timeline has kept from earlier rules.
    fn renamed(&self, mut value: Value) -> Value {
        self.run.rules().rename(&mut value);
        value
    }

    fn record_snapshot(&mut self) {
        if !self.keeps_all {
            self.recording.entries.clear();
        }
        self.recording.entries.push(snapshot_entry(&self.run));
        self.snapshots += 1;
    }
}

fn snapshot_entry(run: &Run) -> Entry {
    Entry::Snapshot { lock: run.rules().sources().mods.lock(), state: run.snapshot().state() }
}

fn moment(run: &Run, deed: Option<Deed>, progress: &Progress, recorded: (u64, usize)) -> Moment {
    let (events, traces) = (progress.events[..].into(), progress.traces[..].into());
    Moment {
        deed,
        events,
        traces,
        stuck: progress.stuck.clone(),
        snapshot: run.snapshot().clone(),
        scenes: run.scenes(),
        lasting_scenes: run.lasting_scenes(),
        recorded: Some(recorded),
        sources: Arc::downgrade(run.rules().sources()),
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
