//! Bots fighting in the background, on the same seeds, under the rules before an edit and after it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::json;

use super::measures::Measures;
use super::rules::Rules;
use super::sim::Simulation;
use super::tally::Tally;
use crate::script::Costs;
use crate::threads;

/// Dropping it cancels the fights that are left.
pub struct Odds {
    shared: Arc<Shared>,
    pub runs: u64,
    pub measures: Measures,
}

struct Shared {
    before: Option<Simulation>,
    /// The fights under the rules before the edit that need not be fought again.
    known: BTreeMap<u64, Tally>,
    after: Simulation,
    next: AtomicU64,
    cancelled: AtomicBool,
    results: Mutex<Results>,
}

/// Both tallies always cover the same seeds.
#[derive(Default)]
pub struct Results {
    pub before: Option<Tally>,
    pub after: Tally,
    /// Under the rules after the edit.
    pub costs: Costs,
    /// Each fight of `after`, by its offset from the first seed.
    fights: BTreeMap<u64, Tally>,
}

impl Odds {
    /// Cancels the `last` batch, and keeps its fights if its new rules are this one's old.
    pub fn start(before: Option<Simulation>, after: Simulation, runs: u64, jobs: usize, last: Option<Odds>) -> Odds {
        let last = last.filter(|last| before.as_ref().is_some_and(|before| is_same(before, &last.shared.after)));
        let known = last.map(|last| std::mem::take(&mut last.results().fights)).unwrap_or_default();
        let results = Mutex::new(Results { before: before.as_ref().map(|_| Tally::default()), ..Results::default() });
        let measures = after.measures.clone();
        let shared = Arc::new(Shared { before, known, after, next: 0.into(), cancelled: false.into(), results });
        for _ in 0..jobs {
            let shared = shared.clone();
            // With no thread to be had, the odds simply never fill in.
            let _ = threads::builder().spawn(move || shared.fight(runs));
        }
        Odds { shared, runs, measures }
    }

    pub fn results(&self) -> MutexGuard<'_, Results> {
        self.shared.results.lock().expect("nothing panics while it holds the results")
    }
}

fn is_same(one: &Simulation, other: &Simulation) -> bool {
    Arc::ptr_eq(&one.sources, &other.sources)
        && (json!(one.setup), &one.from, &one.bot) == (json!(other.setup), &other.from, &other.bot)
}

impl Drop for Odds {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Shared {
    fn fight(&self, runs: u64) -> Option<()> {
        let (mut old, mut new) = (self.before.as_ref().map(Arena::new), Arena::new(&self.after));
        loop {
            let offset = Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|offset| *offset < runs)?;
            let before = match (self.known.get(&offset), &mut old) {
                (None, Some(old)) => Some(old.fight(offset, &self.cancelled)?.0),
                (known, _) => known.cloned(),
            };
            let (after, costs) = new.fight(offset, &self.cancelled)?;
            let mut results = self.results.lock().ok()?;
            if let Some((tally, fight)) = results.before.as_mut().zip(before) {
                tally.merge(fight);
            }
            results.fights.insert(offset, after.clone());
            results.after.merge(after);
            results.costs.add(costs);
        }
    }
}

/// One job's VM for one set of rules.
struct Arena<'a> {
    simulation: &'a Simulation,
    rules: Option<Rules>,
}

impl Arena<'_> {
    fn new(simulation: &Simulation) -> Arena<'_> {
        Arena { simulation, rules: None }
    }

    /// `None` once it is cancelled.
    fn fight(&mut self, offset: u64, cancelled: &AtomicBool) -> Option<(Tally, Costs)> {
        if self.rules.is_none() {
            self.rules = self.simulation.rules(self.simulation.execution).ok();
        }
        let (trial, mut tally) = (self.simulation.trial(self.rules.as_ref()?, offset, cancelled), Tally::default());
        tally.add(&trial);
        (!cancelled.load(Ordering::Relaxed)).then_some((tally, trial.costs))
    }
}
