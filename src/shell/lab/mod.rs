//! The designer's lab, beside a game under `play --dev`: what it remembers, and what its buttons do.

mod console;
mod cost_tab;
mod deeds;
mod edit_tab;
mod inspector;
mod odds_table;
mod panel;
mod timeline_tab;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::fresh_seed;
use super::play::Play;
use crate::diagnostic::Diagnostic;
use crate::game::{Deed, Divergence, Edit, Odds, Progress, Rejection, Rules, Setup, Simulation, Timeline};
use console::Console;

/// In the units of widgets.
pub const WIDTH: f32 = 440.0;
const FIGHTS: u64 = 200;
/// A fight that takes more is a stall, so that one cannot hold up the rest.
const MOST_COMMANDS: u64 = 10_000;
const LONGEST_FIELD: usize = 120;
const BOT_PAUSE: Duration = Duration::from_millis(120);
const ODDS_REFRESH: Duration = Duration::from_millis(300);

pub struct Lab {
    pub is_open: bool,
    /// One of the engine's, or a tool's id.
    tab: String,
    bot_since: Option<Instant>,
    pub is_animating: bool,
    edits: Vec<Edit>,
    odds: Option<Odds>,
    /// How many fights the panel showed last, and when.
    odds_shown: (usize, Instant),
    replay: Option<Replay>,
    /// The paths that are unfolded in the inspector.
    unfolded: BTreeSet<String>,
    console: Console,
    logs: timeline_tab::Logs,
}

/// What replaying the fight came to.
struct Replay {
    /// Where the designer was before it.
    left: Timeline,
    /// The deed that turned out differently, and the log lines of it before and after.
    difference: Option<(usize, Deed, [Vec<String>; 2])>,
}

impl Lab {
    pub fn new(is_open: bool) -> Lab {
        let (bot_since, is_animating, edits, odds, replay, console, logs) = Default::default();
        let (tab, odds_shown, unfolded) = ("edit".into(), (0, Instant::now()), [inspector::DATA.into()].into());
        Lab { is_open, tab, bot_since, is_animating, edits, odds, odds_shown, replay, unfolded, console, logs }
    }

    pub fn is_typing(&self) -> bool {
        self.is_open && self.console.is_typing
    }

    /// For another run, whose timeline starts afresh.
    pub fn forget_replay(&mut self) {
        self.replay = None;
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
            "odds" => self.start_odds(None),
            "replay" => self.travel(Play::replay_fight)?,
            "return" => {
                let left = self.lab.replay.take().map(|replay| replay.left);
                self.travel(|play| left.map_or(Ok(()), |left| play.session.return_to(left)))?;
            }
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
    fn travel(&mut self, go: impl FnOnce(&mut Play) -> Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        self.lab.bot_since = None;
        go(self)?;
        self.runs += 1;
        self.advance(Progress::default());
        let timeline = &self.session.timeline;
        let recent = timeline.moments.range(timeline.scene_start().max(timeline.now.saturating_sub(20))..=timeline.now);
        let events = recent.flat_map(|moment| moment.events.iter().cloned()).collect();
        self.cues = self.session.run.present(events).unwrap_or_default();
        self.cues.retain(|cue| cue.log_line().is_some());
        Ok(())
    }

    fn replay_fight(&mut self) -> Result<(), Diagnostic> {
        let left = self.session.timeline.clone();
        let difference = self.session.replay_scene()?.map(|Divergence { index, deed, before, after }| {
            let sides = match after {
                Ok(after) => self.side_by_side(&before, &after),
                Err(rejection) => [self.lines_of(&before), vec![rejection.into_diagnostic().message().into()]],
            };
            (index, deed, sides)
        });
        (self.lab.replay, self.lab.tab, self.lab.is_open) = (Some(Replay { left, difference }), "edit".into(), true);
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
        [(old, new), (new, old)].map(|(own, other)| {
            let fields = own.as_object().into_iter().flatten();
            let changed = fields.filter(|(key, value)| *key != "type" && other[key] != **value);
            let changed = changed.map(|(key, value)| format!("{key} = {value}").chars().take(LONGEST_FIELD).collect());
            own["type"].as_str().map(String::from).into_iter().chain(changed).collect()
        })
    }

    fn lines_of(&mut self, events: &[Value]) -> Vec<String> {
        self.session.run.log_lines(events.to_vec()).unwrap_or_default()
    }

    /// After a good reload.
    pub(super) fn note_reload(&mut self, old: &Rules) {
        self.lab.edits = Edit::between(old.sources(), self.sources());
        self.lab.replay = None;
        self.lab.logs.clear();
        if self.lab.is_open && !self.lab.edits.is_empty() {
            self.start_odds(Some(old));
        }
    }

    /// A scenario is fought from its own start, so that a new arena counts; any other fight from where it began.
    fn start_odds(&mut self, old: Option<&Rules>) {
        let (setup, rules) = (self.setup(), self.session.run.rules());
        let simulation = |rules: &Rules| Simulation {
            from: setup.scenario.is_none().then(|| self.session.timeline.scene_start_state()),
            most_commands: MOST_COMMANDS,
            ..Simulation::new(rules, &self.loader.selection, Setup { seed: 1, ..setup.clone() }, self.bot())
        };
        // One core is left to the window.
        let jobs = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let after = Simulation { profile: true, ..simulation(rules) };
        let (before, last) = (old.map(simulation), self.lab.odds.take());
        self.lab.odds = (!self.is_in_menu()).then(|| Odds::start(before, after, FIGHTS, jobs, last));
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
        let fights = self.lab.odds.as_ref().map_or(0, |odds| odds.results().after.runs());
        let (shown, since) = self.lab.odds_shown;
        let has_news = self.lab.is_open && fights != shown && since.elapsed() >= ODDS_REFRESH;
        if has_news {
            self.lab.odds_shown = (fights, Instant::now());
        }
        bot_moves || has_news
    }

    pub(super) fn type_key(&mut self, key: &str) {
        let Some(code) = self.lab.console.type_key(key) else { return };
        let result = self.session.perform(Deed::Lua(code)).map_err(Rejection::into_diagnostic);
        self.lab.console.answer(result.as_ref().map(|(value, _)| value));
        if let Ok((_, progress)) = result {
            self.advance(progress);
        }
    }
}
