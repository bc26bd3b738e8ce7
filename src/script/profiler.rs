//! Finds where scripts spend their time, by looking at the stack every few thousand steps.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use cpu_time::ThreadTime;

use super::stack::Frame;

/// A prime, so that sampling does not fall into step with a loop.
pub(super) const STEPS_BETWEEN_SAMPLES: i64 = 1999;

/// CPU time by function, which is named as "mod/file.lua:line name".
#[derive(Default)]
pub struct Costs(BTreeMap<String, Cost>);

#[derive(Default, Clone, Copy)]
struct Cost {
    /// In the function itself, and in the engine's functions that it called.
    own: Duration,
    /// With every script that it called.
    total: Duration,
}

thread_local! {
    static RUNNING: RefCell<Option<(ThreadTime, Costs)>> = const { RefCell::new(None) };
}

impl Costs {
    /// Samples the scripts that `work` runs on this thread.
    pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Costs) {
        RUNNING.set(Some((ThreadTime::now(), Costs::default())));
        super::budget::sample_from_now(true);
        let result = work();
        super::budget::sample_from_now(false);
        (result, RUNNING.take().map(|(_, costs)| costs).unwrap_or_default())
    }

    /// Each function with its share of all the time, alone and with what it calls. One stands out by its own time, or
    /// by much of its callees'.
    pub fn by_function(&self) -> Vec<(&str, f64, f64)> {
        let whole: Duration = self.0.values().map(|cost| cost.own).sum();
        let mut functions: Vec<_> = self.0.iter().collect();
        functions.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.own + cost.total / 8));
        let share = |time: Duration| time.div_duration_f64(whole);
        functions.into_iter().map(|(name, cost)| (name.as_str(), share(cost.own), share(cost.total))).collect()
    }

    /// Costliest first.
    pub fn by_mod(&self) -> Vec<(&str, f64)> {
        let mut mods = BTreeMap::new();
        for (function, own, _) in self.by_function() {
            *mods.entry(function.split(['/', ' ']).next().unwrap_or_default()).or_default() += own;
        }
        let mut mods: Vec<(&str, f64)> = mods.into_iter().collect();
        mods.sort_by(|a, b| b.1.total_cmp(&a.1));
        mods
    }

    pub fn add(&mut self, other: Costs) {
        for (function, cost) in other.0 {
            let sum = self.0.entry(function).or_default();
            (sum.own, sum.total) = (sum.own + cost.own, sum.total + cost.total);
        }
    }
}

/// Lays the time since the last sample to no script.
pub(super) fn skip_to_now() {
    RUNNING.with_borrow_mut(|running| running.iter_mut().for_each(|(since, _)| *since = ThreadTime::now()));
}

/// Lays the time since the last sample to these frames, innermost first.
pub(super) fn sample(frames: &[Frame]) {
    RUNNING.with_borrow_mut(|running| {
        let Some((since, Costs(costs))) = running else { return };
        let (elapsed, mut counted) = (since.elapsed(), Vec::new());
        for frame in frames {
            let name =
                format!("{}:{} {}", frame.chunk, frame.first_line, frame.function.as_deref().unwrap_or_default());
            if !counted.contains(&name) {
                let cost = costs.entry(name.trim_end().into()).or_default();
                cost.total += elapsed;
                cost.own += if counted.is_empty() { elapsed } else { Duration::ZERO };
                counted.push(name);
            }
        }
        *since = ThreadTime::now();
    });
}
