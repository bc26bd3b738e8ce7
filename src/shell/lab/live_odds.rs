//! When the bots fight, which fight, and under which rules.

use std::time::{Duration, Instant};

use crate::game::{Moment, Odds, Rules, Setup, Simulation};
use crate::shell::play::Play;

const FIGHTS: u64 = 200;
/// A fight that takes more is a stall, so that one cannot hold up the rest.
const MOST_COMMANDS: u64 = 10_000;
const REFRESH: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct LiveOdds {
    pub batch: Option<Odds>,
    /// Where its fights begin, unless that is the start of a scenario.
    pub start: Option<Moment>,
    /// The rules before the last edit.
    old_rules: Option<Rules>,
    /// They wait while the lab is hidden.
    is_due: bool,
    /// How many fights the panel showed last, and when.
    shown: Option<(usize, Instant)>,
}

impl LiveOdds {
    pub fn outdate(&mut self, old_rules: &Rules, is_in_sight: bool) {
        (self.old_rules, self.is_due) = (Some(old_rules.clone()), true);
        // One that is about to be replaced hands its fights on.
        self.batch.take_if(|_| !is_in_sight);
    }
}

impl Play {
    /// A scenario is fought from its own start, so that a new arena counts; any other fight from where it began.
    pub(super) fn start_odds(&mut self) {
        let (setup, timeline) = (self.setup(), &self.session.timeline);
        let start = setup.scenario.is_none().then(|| timeline.moments[timeline.scene_start()].clone());
        let simulation = |rules: &Rules| Simulation {
            from: start.as_ref().map(Moment::state),
            most_commands: MOST_COMMANDS,
            ..Simulation::new(rules, &self.loader.selection, Setup { seed: 1, ..setup.clone() }, self.bot())
        };
        // One core is left to the window.
        let jobs = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let after = Simulation { profile: true, ..simulation(self.session.run.rules()) };
        let (before, last) = (self.lab.odds.old_rules.as_ref().map(simulation), self.lab.odds.batch.take());
        self.lab.odds.batch = (!self.is_in_menu()).then(|| Odds::start(before, after, FIGHTS, jobs, last));
        (self.lab.odds.start, self.lab.odds.is_due, self.lab.odds.shown) = (start, false, None);
    }

    /// True if there is something new to show.
    pub(super) fn poll_odds(&mut self) -> bool {
        if self.lab.is_open && self.lab.odds.is_due {
            self.start_odds();
        }
        let odds = &mut self.lab.odds;
        let Some(batch) = odds.batch.as_ref().filter(|_| self.lab.is_open) else { return false };
        let fights = batch.results().after.runs();
        let has_news = odds.shown.is_none_or(|(shown, since)| fights != shown && since.elapsed() >= REFRESH);
        if has_news {
            odds.shown = Some((fights, Instant::now()));
        }
        has_news
    }
}
