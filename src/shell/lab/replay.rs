//! Plays the fight so far again under the present rules, and keeps the way back to it.

use std::collections::VecDeque;

use serde_json::Value;

use crate::diagnostic::Diagnostic;
use crate::game::{Deed, Divergence, Timeline, differences};
use crate::shell::play::Play;

const LONGEST_FIELD: usize = 120;
const MOST_FIELDS: usize = 2;
const MOST_TIMELINES: usize = 8;

/// The deed that turned out differently, and the log lines of it as played and now.
pub type Difference = (usize, Deed, [Vec<String>; 2]);

/// What Go back leads to: first out of a replay, then round the other timelines.
#[derive(Default)]
pub struct WayBack {
    pub replay: Option<Replay>,
    /// Those that were left, with the next to go back to at the end.
    pub others: VecDeque<Timeline>,
}

pub struct Replay {
    /// The fight as it was played.
    pub left: Timeline,
    /// That of the timeline which the replay made. Once it is another, the designer has played on.
    end: (usize, String),
    /// `None` once the rules have changed again.
    finding: Option<Option<Difference>>,
}

impl WayBack {
    /// Whether a timeline is the last replay's and no more.
    pub fn is_bare_replay(&self, timeline: &Timeline) -> bool {
        self.replay.as_ref().is_some_and(|replay| replay.made(timeline))
    }

    /// Keeps what the designer played. A bare replay or a new run is not that.
    pub fn keep(&mut self, left: Timeline) {
        if left.moments.len() > 1 && !self.is_bare_replay(&left) {
            self.others.push_back(left);
            self.others.drain(..self.others.len().saturating_sub(MOST_TIMELINES));
        }
    }

    /// What it will be in the run that follows this timeline.
    pub fn after(&self, present: &Timeline) -> WayBack {
        let mut after = WayBack { replay: None, others: self.others.clone() };
        self.replay.iter().for_each(|replay| after.keep(replay.left.clone()));
        if !self.is_bare_replay(present) {
            after.keep(present.clone());
        }
        after
    }
}

impl Replay {
    /// Whether this timeline is the replay's and no more, so that nothing is lost with it.
    fn made(&self, timeline: &Timeline) -> bool {
        self.end == timeline.end()
    }

    pub fn outdate(&mut self) {
        self.finding = None;
    }

    /// While it still holds.
    pub fn finding(&self, timeline: &Timeline) -> Option<&Option<Difference>> {
        self.finding.as_ref().filter(|_| self.made(timeline))
    }
}

impl Play {
    /// A replay is cut short at its difference, so the next one starts from the fight as it was played.
    pub(super) fn replay_fight(&mut self) -> Result<(), Diagnostic> {
        let now = self.session.timeline.now;
        if self.lab.way_back.is_bare_replay(&self.session.timeline) {
            self.go_back()?;
            // The two timelines are the same up to the last replay's scene.
            if now < self.session.timeline.scene_start() {
                self.session.seek(now)?;
            }
        }
        if self.session.timeline.scene_start() == self.session.timeline.scene_end() {
            self.say("lab.nothing_to_replay", Value::Null);
            return Ok(());
        }
        let left = self.session.timeline.clone();
        let difference = self.session.replay_scene()?.map(|Divergence { index, deed, before, after }| {
            let (events, failure) = match after {
                Ok(progress) => (progress.events, progress.stuck),
                Err(rejection) => (Vec::new(), Some(rejection.into_diagnostic())),
            };
            let [before, after] = self.side_by_side(&before, &events);
            (index, deed, [before, failure.as_ref().map_or(after, failure_lines)])
        });
        if let Some(earlier) = self.lab.way_back.replay.take() {
            self.lab.way_back.keep(earlier.left);
        }
        self.lab.way_back.replay = Some(Replay { left, end: self.session.timeline.end(), finding: Some(difference) });
        (self.lab.tab, self.lab.is_open) = ("edit".into(), true);
        Ok(())
    }

    /// What the designer has played since is kept, to be gone back to in its turn.
    pub(super) fn go_back(&mut self) -> Result<(), Diagnostic> {
        let WayBack { replay, others } = &mut self.lab.way_back;
        if let Some(last) = replay {
            let has_played_on = !last.made(&self.session.timeline);
            self.session.swap_timeline(&mut last.left)?;
            let since = replay.take().filter(|_| has_played_on);
            since.into_iter().for_each(|replay| self.lab.way_back.keep(replay.left));
        } else if let Some(next) = others.back_mut() {
            let swapped = self.session.swap_timeline(next);
            // One that no longer fits the rules must not bar the way to the rest.
            others.rotate_right(1);
            swapped?;
        }
        Ok(())
    }

    /// The log lines of both from the first that differs or, if the log is the same, the first fields that do.
    fn side_by_side(&mut self, before: &[Value], after: &[Value]) -> [Vec<String>; 2] {
        let [old, new] = [before, after].map(|events| self.lines_of(events));
        if old != new {
            let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
            return [old[same..].to_vec(), new[same..].to_vec()];
        }
        let same = before.iter().zip(after).take_while(|(old, new)| old == new).count();
        let [old, new] = [before, after].map(|events| events.get(same).unwrap_or(&Value::Null));
        let fields = if old["type"] == new["type"] { differences(old, new, MOST_FIELDS) } else { Vec::new() };
        let field = |path: &str, value: &Value| format!("{path} = {value}").chars().take(LONGEST_FIELD).collect();
        let (olds, news): (Vec<String>, Vec<String>) =
            fields.iter().map(|(path, old, new)| (field(path, old), field(path, new))).unzip();
        [(old, olds), (new, news)]
            .map(|(event, fields)| event["type"].as_str().map(String::from).into_iter().chain(fields).collect())
    }
}

fn failure_lines(error: &Diagnostic) -> Vec<String> {
    [error.message().to_owned()].into_iter().chain(error.span().map(ToString::to_string)).collect()
}
