//! What many runs add up to. It is the same in whatever order, and on however many machines, they were played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::measures::{Count, Label};
use super::run::Outcome;
use super::sim::{Ending, Trial};

/// Sums are kept in whole millionths, since adding floats depends on their order.
const SCALE: f64 = 1e6;
/// For a 95% interval.
const Z: f64 = 1.96;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    pub verdicts: BTreeMap<u64, Verdict>,
    pub commands: u64,
    /// The sum of a hash of each run's seed and last state.
    digest: (u64, u64),
    /// By the name given to `game:count`.
    pub sums: BTreeMap<String, Sum>,
    /// By place, each error as the lowest seed met it.
    pub errors: BTreeMap<String, (u64, String)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Win,
    Loss,
    Error,
    Stall,
}

/// What was counted under one name, over the runs that counted it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sum {
    millionths: i128,
    pub runs: usize,
    pub wins: usize,
    /// Each with the lowest seed that gave it.
    pub least: (f64, u64),
    pub most: (f64, u64),
    pub(super) label: Label,
}

impl Sum {
    pub fn total(&self) -> f64 {
        self.millionths as f64 / SCALE
    }

    pub fn mean(&self) -> f64 {
        self.total() / self.runs as f64
    }

    fn merge(&mut self, other: &Sum) {
        self.millionths = self.millionths.saturating_add(other.millionths);
        (self.runs, self.wins) = (self.runs + other.runs, self.wins + other.wins);
        if other.least < self.least {
            self.least = other.least;
        }
        if (-other.most.0, other.most.1) < (-self.most.0, self.most.1) {
            self.most = other.most;
        }
        if other.label < self.label {
            self.label = other.label.clone();
        }
    }
}

/// How many a mean is shown with: one, or enough for two figures of a small one.
pub fn decimals(mean: f64) -> usize {
    if mean == 0.0 { 1 } else { (1.0 - mean.abs().log10().floor()).clamp(1.0, SCALE.log10()) as usize }
}

pub fn rounded(amount: f64, decimals: usize) -> f64 {
    let scale = 10_f64.powi(decimals as i32);
    (amount * scale).round() / scale
}

/// A share, with its 95% Wilson interval. All three are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Rate {
    pub fn of(successes: usize, trials: usize) -> Rate {
        if trials == 0 {
            return Rate { share: 0.0, low: 0.0, high: 1.0 };
        }
        let (count, share) = (trials as f64, successes as f64 / trials as f64);
        let (centre, shrink) = (share + Z * Z / (2.0 * count), 1.0 + Z * Z / count);
        let spread = Z * (share * (1.0 - share) / count + Z * Z / (4.0 * count * count)).sqrt();
        Rate { share, low: ((centre - spread) / shrink).max(0.0), high: ((centre + spread) / shrink).min(1.0) }
    }
}

impl std::fmt::Display for Rate {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.1}% ({:.0}–{:.0}%)", 100.0 * self.share, 100.0 * self.low, 100.0 * self.high)
    }
}

impl Tally {
    pub fn add(&mut self, trial: &Trial) {
        let (seed, mut errors) = (trial.seed, BTreeMap::new());
        let verdict = match &trial.ending {
            Ending::Finished(Outcome::Victory) => Verdict::Win,
            Ending::Finished(Outcome::Defeat) => Verdict::Loss,
            Ending::Stalled => Verdict::Stall,
            Ending::Failed(error) => {
                errors.insert(error.span().map_or(error.message().into(), ToString::to_string), (seed, error.render()));
                Verdict::Error
            }
        };
        let hash = blake3::hash(format!("{seed} {}", trial.hash).as_bytes());
        let [first, second, ..] = hash.as_bytes().as_chunks().0 else { unreachable!("a hash has 32 bytes") };
        let sum = |Count { key, total, label }: &Count| {
            let (millionths, wins) = ((total * SCALE).round() as i128, usize::from(verdict == Verdict::Win));
            let (extreme, label) = ((*total, seed), label.clone());
            (key.clone(), Sum { millionths, runs: 1, wins, least: extreme, most: extreme, label })
        };
        self.merge(Tally {
            verdicts: BTreeMap::from([(seed, verdict)]),
            commands: trial.commands,
            digest: (u64::from_le_bytes(*first), u64::from_le_bytes(*second)),
            sums: trial.measures.iter().map(sum).collect(),
            errors,
        });
    }

    /// The two must have no seed in common.
    pub fn merge(&mut self, other: Tally) {
        self.verdicts.extend(other.verdicts);
        self.commands = self.commands.saturating_add(other.commands);
        self.digest = (self.digest.0.wrapping_add(other.digest.0), self.digest.1.wrapping_add(other.digest.1));
        for (key, sum) in other.sums {
            self.sums.entry(key).and_modify(|own| own.merge(&sum)).or_insert(sum);
        }
        for (place, error) in other.errors {
            let own = self.errors.entry(place).or_insert(error.clone());
            *own = error.min(own.clone());
        }
    }

    pub fn runs(&self) -> usize {
        self.verdicts.len()
    }

    pub fn seeds(&self, wanted: Verdict) -> Vec<u64> {
        self.verdicts.iter().filter(|(_, verdict)| **verdict == wanted).map(|(seed, _)| *seed).collect()
    }

    /// How many wins, losses, errors and stalls.
    pub fn counts(&self) -> [usize; 4] {
        [Verdict::Win, Verdict::Loss, Verdict::Error, Verdict::Stall].map(|verdict| self.seeds(verdict).len())
    }

    pub fn win_rate(&self) -> Rate {
        Rate::of(self.seeds(Verdict::Win).len(), self.runs())
    }

    /// A run that ends in an error counts nothing, so it has no part in a share or a mean.
    pub fn measured_runs(&self) -> usize {
        self.verdicts.values().filter(|verdict| **verdict != Verdict::Error).count()
    }

    /// Counting 0 for a run without it.
    pub fn per_run(&self, key: &str) -> f64 {
        self.sums.get(key).map_or(0.0, |sum| sum.total() / self.measured_runs() as f64)
    }

    /// The name of one that no runs could have given.
    pub fn impossible_sum(&self) -> Option<&String> {
        let (runs, wins) = (self.measured_runs(), self.seeds(Verdict::Win).len());
        let is_possible = |sum: &Sum| (1..=runs).contains(&sum.runs) && sum.wins <= wins.min(sum.runs);
        self.sums.iter().find(|(_, sum)| !is_possible(sum)).map(|(key, _)| key)
    }

    /// The seeds that are won here and were not in the other.
    pub fn gains_over(&self, other: &Tally) -> Vec<u64> {
        let was_not_won = |seed: &u64| other.verdicts.get(seed).is_some_and(|verdict| *verdict != Verdict::Win);
        self.seeds(Verdict::Win).into_iter().filter(was_not_won).collect()
    }

    /// Whether more seeds changed hands one way than chance would explain, 19 times in 20: McNemar's test.
    pub fn differs_clearly_from(&self, other: &Tally) -> bool {
        is_lopsided(self.gains_over(other).len(), other.gains_over(self).len())
    }

    pub fn hash(&self) -> String {
        format!("{:016x}{:016x}", self.digest.0, self.digest.1)
    }
}

fn is_lopsided(gained: usize, lost: usize) -> bool {
    gained.abs_diff(lost) as f64 - 1.0 > Z * ((gained + lost) as f64).sqrt()
}

#[cfg(test)]
mod tests {
    use super::{Rate, decimals, is_lopsided};

    #[test]
    fn a_few_seeds_either_way_are_no_clear_change() {
        let changes = [(0, 0), (1, 0), (0, 5), (0, 6), (12, 4), (13, 4), (60, 40), (61, 39)];
        let clear = changes.map(|(gained, lost)| is_lopsided(gained, lost));
        assert_eq!(clear, [false, false, false, true, false, false, false, true]);
    }

    #[test]
    fn a_small_mean_keeps_two_figures() {
        let shown = [0.0, 123.45, 1.0, 0.5, -0.042, 0.004, 1e-9].map(|mean| format!("{mean:.*}", decimals(mean)));
        assert_eq!(shown, ["0.0", "123.5", "1.0", "0.50", "-0.042", "0.0040", "0.000000"]);
    }

    #[test]
    fn intervals_are_wilsons() {
        assert_eq!(Rate::of(50, 100).to_string(), "50.0% (40–60%)");
        assert_eq!(Rate::of(0, 10).to_string(), "0.0% (0–28%)");
        assert_eq!(Rate::of(19, 20).to_string(), "95.0% (76–99%)");
    }
}
