//! The moments of a run, for undo and for going back and forth in the lab.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Weak;

use serde_json::Value;

use super::snapshot::Snapshot;
use crate::diagnostic::Diagnostic;
use crate::script::Sources;

/// What led to a moment.
#[derive(Clone)]
pub enum Deed {
    Command(Value),
    /// From `drive`'s `eval`.
    Lua(String),
    /// A line from the console, after the declarations that it uses. Its answer is text.
    Typed(String),
    /// The id of a lab tool, and the action that it was given.
    Tool(String, Value),
}

#[derive(Clone)]
pub struct Moment {
    /// `None` where the run was started or loaded.
    pub deed: Option<Deed>,
    pub events: Rc<[Value]>,
    pub traces: Rc<[Value]>,
    /// The failure of an automatic step, which the run was left at.
    pub(super) stuck: Option<Diagnostic>,
    pub(super) snapshot: Snapshot,
    /// The id of each scene, from the bottom up.
    pub(super) scenes: Vec<String>,
    /// How many of the moment before's scenes outlasted the deed, at most.
    pub(super) lasting_scenes: usize,
    /// How many snapshots the recording had had, and how long it was. A reload is such a snapshot. `None` once
    /// the timeline has been away from the recording.
    pub(super) recorded: Option<(u64, usize)>,
    /// The rules that it was played under.
    pub(super) sources: Weak<Sources>,
}

impl Moment {
    pub fn state(&self) -> Value {
        self.snapshot.state()
    }

    /// Whether its deed neither began nor ended any of the first `depth` scenes.
    fn carries_on(&self, before: &Moment, depth: usize) -> bool {
        self.lasting_scenes.min(self.scenes.len()).min(before.scenes.len()) >= depth
    }

    pub fn top_scene(&self) -> &str {
        self.scenes.last().map_or("", String::as_str)
    }
}

#[derive(Clone)]
pub struct Timeline {
    pub moments: VecDeque<Moment>,
    /// The moment that the run is at. Those after it are kept until something else is done.
    pub now: usize,
    /// The most deeds that can be taken back.
    pub reach: usize,
}

impl Timeline {
    pub(super) fn new(first: Moment) -> Timeline {
        Timeline { moments: VecDeque::from([first]), now: 0, reach: 1000 }
    }

    /// Gives the timeline as it was, if this cuts moments off its end.
    pub(super) fn push(&mut self, moment: Moment) -> Option<Timeline> {
        let uncut = (self.now + 1 < self.moments.len()).then(|| self.clone());
        self.moments.truncate(self.now + 1);
        self.moments.push_back(moment);
        self.moments.drain(..self.moments.len().saturating_sub(self.reach + 1));
        self.now = self.moments.len() - 1;
        uncut
    }

    /// The first moment of the scene that is on top now.
    pub fn scene_start(&self) -> usize {
        self.start_of(self.moments[self.now].scenes.len())
    }

    fn start_of(&self, depth: usize) -> usize {
        (1..=self.now).rfind(|index| !self.moments[*index].carries_on(&self.moments[index - 1], depth)).unwrap_or(0)
    }

    /// The moment that leaves the scene which is on top now, or else the last.
    pub fn scene_end(&self) -> usize {
        let (depth, last) = (self.moments[self.now].scenes.len(), self.moments.len() - 1);
        (self.now + 1..last)
            .find(|index| !self.moments[*index].carries_on(&self.moments[index - 1], depth))
            .unwrap_or(last)
    }

    /// Whether the run has passed through a moment, and has not left that moment's scene since.
    pub fn stays_in_scene_of(&self, start: &Moment) -> bool {
        let mut since = self.moments.range(self.start_of(start.scenes.len())..=self.now);
        since.any(|past| past.snapshot.hash == start.snapshot.hash)
    }

    /// The same for as long as nothing more is done.
    pub fn end(&self) -> (usize, String) {
        (self.moments.len(), self.moments[self.moments.len() - 1].snapshot.hash.clone())
    }
}
