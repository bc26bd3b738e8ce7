//! Bots fighting in the background, on the same seeds, under the rules before an edit and after it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use super::sim::{STACK_BYTES, Simulation};
use super::tally::Tally;
use crate::script::{Costs, Execution};

/// Dropping it cancels the fights that are left.
pub struct Odds {
    shared: Arc<Shared>,
    pub runs: u64,
}

struct Shared {
    before: Option<Simulation>,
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
}

impl Odds {
    pub fn start(before: Option<Simulation>, after: Simulation, runs: u64, jobs: usize) -> Odds {
        let results = Mutex::new(Results { before: before.as_ref().map(|_| Tally::default()), ..Results::default() });
        let shared = Arc::new(Shared { before, after, next: 0.into(), cancelled: false.into(), results });
        for _ in 0..jobs {
            let shared = shared.clone();
            // With no thread to be had, the odds simply never fill in.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || shared.fight(runs));
        }
        Odds { shared, runs }
    }

    pub fn results(&self) -> MutexGuard<'_, Results> {
        self.shared.results.lock().expect("nothing panics while it holds the results")
    }
}

impl Drop for Odds {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Shared {
    fn fight(&self, runs: u64) -> Option<()> {
        // Native code would take longer to make than the first results take to come in.
        let rules = |simulation: &Simulation| simulation.rules(Execution::Interpreted).ok();
        let (old_rules, new_rules) = (self.before.as_ref().and_then(rules), rules(&self.after)?);
        loop {
            let offset = Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|offset| *offset < runs)?;
            let before = self.before.as_ref().zip(old_rules.as_ref());
            let before = before.map(|(simulation, rules)| simulation.trial(rules, offset, &self.cancelled));
            let after = self.after.trial(&new_rules, offset, &self.cancelled);
            let mut results = self.results.lock().ok().filter(|_| !self.cancelled.load(Ordering::Relaxed))?;
            if let Some((tally, trial)) = results.before.as_mut().zip(before) {
                tally.add(&trial);
            }
            results.after.add(&after);
            results.costs.add(after.costs);
        }
    }
}
