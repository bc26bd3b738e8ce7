//! The designer's lab, beside a game under `play --dev`: what it remembers, and what its buttons do.

mod console;
mod cost_tab;
mod deeds;
mod edit_tab;
mod inspector;
mod live_odds;
mod odds_table;
mod panel;
mod replay;
mod timeline_tab;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::fresh_seed;
use super::play::Play;
use crate::diagnostic::Diagnostic;
use crate::game::{Deed, Edit, Rules, Setup};
use console::Console;
use live_odds::LiveOdds;
use replay::{Replay, WayBack};

/// In the units of widgets.
pub const WIDTH: f32 = 440.0;
const BOT_PAUSE: Duration = Duration::from_millis(120);

pub struct Lab {
    pub is_open: bool,
    /// One of the engine's, or a tool's id.
    tab: String,
    bot_since: Option<Instant>,
    pub is_animating: bool,
    edits: Vec<Edit>,
    odds: LiveOdds,
    pub way_back: WayBack,
    /// The paths that are unfolded in the inspector.
    unfolded: BTreeSet<String>,
    console: Console,
    logs: timeline_tab::Logs,
}

impl Lab {
    pub fn new(is_open: bool) -> Lab {
        let (bot_since, is_animating, edits, odds, way_back, console, logs) = Default::default();
        let (tab, unfolded) = ("edit".into(), [inspector::DATA.into()].into());
        Lab { is_open, tab, bot_since, is_animating, edits, odds, way_back, unfolded, console, logs }
    }

    pub fn is_typing(&self) -> bool {
        self.is_open && self.console.is_typing
    }
}

impl Play {
    /// Obeys one of the lab's own buttons.
    pub(super) fn work_lab(&mut self, request: &Value) -> Result<(), Diagnostic> {
        let word = |key: &str| request[key].as_str().unwrap_or_default().to_owned();
        match word("do").as_str() {
            "toggle" | "show" => self.lab.is_open = !self.lab.is_open,
            "tab" => (self.lab.tab, self.lab.console.is_typing) = (word("tab"), word("tab") == "console"),
            "type" => self.lab.console.is_typing = true,
            "seek" => self.travel(|play| play.session.seek(request["to"].as_u64().unwrap_or_default() as usize))?,
            "bot" => self.lab.bot_since = self.lab.bot_since.xor(Some(Instant::now())),
            "reseed" => self.restart(Setup { seed: fresh_seed(), ..self.setup() })?,
            "odds" => self.start_odds(),
            "replay" => self.travel(Play::replay_fight)?,
            "return" => self.travel(Play::go_back)?,
            "fold" if !self.lab.unfolded.remove(&word("path")) => drop(self.lab.unfolded.insert(word("path"))),
            "tool" => match self.session.perform(Deed::Tool(word("tool"), request["action"].clone())) {
                Ok((_, progress)) => self.advance(progress),
                Err(rejection) => return Err(rejection.into_diagnostic()),
            },
            _ => {}
        }
        Ok(())
    }

    /// Moves in time. The log and the board of the moment that was left no longer apply.
    pub(super) fn travel(&mut self, go: impl FnOnce(&mut Play) -> Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        self.lab.bot_since = None;
        go(self)?;
        self.runs += 1;
        self.arrive();
        let timeline = &self.session.timeline;
        let recent = timeline.moments.range(timeline.scene_start().max(timeline.now.saturating_sub(20))..=timeline.now);
        let events = recent.flat_map(|moment| moment.events.iter().cloned()).collect();
        self.cues = self.session.run.present(events).unwrap_or_default();
        self.cues.retain(|cue| cue.log_line().is_some());
        Ok(())
    }

    fn lines_of(&mut self, events: &[Value]) -> Vec<String> {
        self.session.run.log_lines(events.to_vec()).unwrap_or_default()
    }

    /// After a good reload. One that changed no rule leaves the last edit, and what is known of it.
    pub(super) fn note_reload(&mut self, old: &Rules) {
        self.lab.logs.clear();
        let edits = Edit::between(old.sources(), self.sources());
        if !edits.is_empty() {
            self.lab.edits = edits;
            self.lab.way_back.replay.iter_mut().for_each(Replay::outdate);
            self.lab.odds.outdate(old, self.lab.is_open);
        }
    }

    fn bot(&self) -> String {
        self.session.run.rules().catalogue.best_bot(&self.setup().campaign)
    }

    /// Lets the bot move, and the odds fill in. True if there is something new to show.
    pub(super) fn poll_lab(&mut self) -> bool {
        let is_free = !self.lab.is_animating && self.cues.is_empty() && !self.paused;
        let bot_moves = self.lab.bot_since.is_some_and(|since| is_free && since.elapsed() >= BOT_PAUSE);
        if bot_moves {
            let bot = self.bot();
            let command = (self.trouble.is_none() && !self.is_over()).then(|| self.session.run.choose(&bot));
            self.lab.bot_since = None;
            match command {
                None | Some(Ok(Value::Null)) => {}
                Some(Ok(command)) => {
                    self.lab.bot_since = Some(Instant::now());
                    self.input(crate::ui::Input::Command(command));
                }
                Some(Err(error)) => self.fail(error),
            }
        }
        self.poll_odds() || bot_moves
    }
}
