//! Plays a simulation's runs in haste, several side by side.
//!
//! Most scripts run once between two battles, and by then the processor has forgotten them. So the runs wait for each
//! other, and pass through a scene one straight after another.
//!
//! Invariant: runs share nothing but caches, so their order changes no result. `tests/engine/simulations.rs` notices a
//! breach.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;

use super::rules::Rules;
use super::sim::{Attempt, Simulation, Trial};
use crate::script::Haste;

/// More gain nothing.
const MOST_RUNS: usize = 16;
/// No run joins while the heap is larger, so that big states do not multiply.
const MOST_BYTES: usize = 96 << 20;

pub(super) struct Flock<'a> {
    simulation: &'a Simulation,
    haste: &'a Haste<'a>,
    /// Each with the place where it waits: a scene, or the way out of one.
    waiting: Vec<(String, Attempt<'a>)>,
    /// By place: the commands of a recent stay.
    stays: HashMap<String, u64>,
    ended: usize,
    /// Seeds that have had a second chance, or are due one.
    excused: HashSet<u64>,
    to_restart: Vec<u64>,
    doubted: Vec<u64>,
}

impl<'a> Flock<'a> {
    pub(super) fn new(simulation: &'a Simulation, haste: &'a Haste<'a>) -> Flock<'a> {
        let (waiting, stays, ended, excused, to_restart, doubted) = Default::default();
        Flock { simulation, haste, waiting, stays, ended, excused, to_restart, doubted }
    }

    /// `claim` is told how many runs are in hand, and gives another seed or none.
    ///
    /// Returns the seeds on which anything failed or was slow, twice: only a run with its steps counted can judge that.
    pub(super) fn play(
        mut self,
        rules: &Rules,
        cancelled: &'a AtomicBool,
        claim: &mut impl FnMut(usize) -> Option<u64>,
        each: &mut impl FnMut(Trial),
    ) -> Vec<u64> {
        loop {
            while self.has_room()
                && let Some(seed) = self.to_restart.pop().or_else(|| claim(self.waiting.len()))
            {
                match self.haste.time(|| self.simulation.begin(rules, seed, cancelled).ok()) {
                    Some(attempt) => self.waiting.push((String::new(), attempt)),
                    None => self.doubt(seed),
                }
            }
            let Some(place) = self.next_place() else { return [self.doubted, self.to_restart].concat() };
            for (_, attempt) in self.waiting.extract_if(.., |(at, _)| *at == place).collect::<Vec<_>>() {
                let seed = attempt.trial.seed;
                if self.pass(&place, attempt, each).is_none() {
                    self.doubt(seed);
                }
            }
        }
    }

    /// It grows as runs end, so that the first results come soon, and a mod that always fails wastes little.
    fn has_room(&self) -> bool {
        let has_memory = self.waiting.is_empty() || self.haste.memory_used() < MOST_BYTES;
        self.doubted.is_empty() && has_memory && self.waiting.len() < MOST_RUNS.min(1 + 4 * self.ended)
    }

    /// Where the most runs can move on for the fewest commands.
    fn next_place(&self) -> Option<String> {
        let urgency = |place: &String| {
            let crowd = self.waiting.iter().filter(|(at, _)| at == place).count();
            crowd as f64 / (1 + self.stays.get(place).unwrap_or(&0)) as f64
        };
        self.waiting.iter().map(|(place, _)| place).max_by(|a, b| urgency(a).total_cmp(&urgency(b))).cloned()
    }

    /// Plays a run until it is somewhere else, or over.
    fn pass(&mut self, place: &str, mut attempt: Attempt<'a>, each: &mut impl FnMut(Trial)) -> Option<()> {
        let Simulation { bot, most_commands, .. } = self.simulation;
        let arrival = attempt.trial.commands;
        while attempt.goes_on() {
            let most = self.haste.stride().min(most_commands - attempt.trial.commands);
            let (played, next) = attempt.run.play_in_haste(self.haste, bot, most)?;
            attempt.trial.commands += played;
            let Some(next) = next else { break };
            if next != place {
                self.stays.insert(place.into(), attempt.trial.commands - arrival);
                self.waiting.push((next, attempt));
                return Some(());
            }
        }
        attempt.conclude(&self.simulation.measures).ok()?;
        each(attempt.trial);
        self.haste.count_as_useful();
        self.ended += 1;
        Some(())
    }

    /// The first may be the machine's fault: a virtual one can stall over new memory for as long as a whole budget takes.
    fn doubt(&mut self, seed: u64) {
        if self.excused.insert(seed) {
            self.to_restart.push(seed);
        } else {
            self.haste.count_as_wasted();
            self.doubted.push(seed);
        }
    }
}
