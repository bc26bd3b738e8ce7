//! The results of a `sim`: as they are printed, kept in a file, and merged.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::output::{self, Failure, Format};
use crate::diagnostic::Diagnostic;
use crate::game::{Change, Measures, Simulation, Tally, Verdict};
use crate::mods::Lock;
use crate::paths;
use crate::report::{self, Side};

const MOST_ERRORS_SHOWN: usize = 5;

#[derive(Serialize, Deserialize)]
pub struct Batch {
    name: String,
    /// How the mods were named on the command line, which may differ between machines.
    source: String,
    /// The other arguments that bear on the results, but for the seeds.
    conditions: String,
    lock: Lock,
    measures: Measures,
    cpu_seconds: f64,
    tally: Tally,
    /// The same seeds under the target of `--against`.
    pub against: Option<Box<Batch>>,
}

impl Batch {
    pub fn new(simulation: &Simulation, tally: Tally, cpu_seconds: f64) -> Batch {
        let Simulation { selection, setup, bot, most_commands, .. } = simulation;
        let extra = selection.extra.iter().map(|path| format!(" --mod {}", path.display()));
        let plain = |value: &Value| value.as_str().map_or(value.to_string(), Into::into);
        let mut conditions = format!("--bot {bot} --max-commands {most_commands}");
        conditions.extend(setup.difficulty.iter().map(|id| format!(" --difficulty {id}")));
        conditions.extend(setup.scenario.iter().map(|id| format!(" --scenario {id}")));
        conditions.extend(setup.options.iter().map(|(name, value)| format!(" --option {name}={}", plain(value))));
        conditions.extend(setup.settings.iter().map(|(id, value)| format!(" --setting {id}={}", plain(value))));
        let names = selection.extra.iter().map(|path| format!(" + {}", path.file_name().unwrap_or_default().display()));
        let (name, source) = (
            selection.target.clone() + &names.collect::<String>(),
            selection.target.clone() + &extra.collect::<String>(),
        );
        let (lock, measures) = (simulation.sources.mods.lock(), Measures::of(&simulation.sources));
        Batch { name, source, conditions, lock, measures, cpu_seconds, tally, against: None }
    }

    pub fn read(path: &Path) -> Result<Batch, Diagnostic> {
        let text = std::fs::read_to_string(path).map_err(|error| error.to_string());
        text.and_then(|text| {
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())
        })
        .map_err(|problem| Diagnostic::error(format!("{} is not a file from `sim --out`: {problem}", path.display())))
    }

    pub fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        write_file(path, json!(self).to_string())
    }

    /// Gives the reason if the two do not belong together.
    pub fn merge(&mut self, other: Batch) -> Result<(), String> {
        if let Some(change) = Change::between(&self.lock, &other.lock).first() {
            let how = match (&change.before, &change.after) {
                (None, _) => "with",
                (_, None) => "without",
                _ => "with another",
            };
            return Err(format!("it was played {how} `{}`, unlike the first file", change.id));
        }
        if other.conditions != self.conditions {
            return Err(format!("it was played with `{}`, not `{}`", other.conditions, self.conditions));
        }
        if let Some(seed) = other.tally.verdicts.keys().find(|seed| self.tally.verdicts.contains_key(seed)) {
            return Err(format!("seed {seed} is in an earlier file too"));
        }
        match (&mut self.against, other.against) {
            (Some(own), Some(other)) => own.merge(*other).map_err(|reason| format!("for `--against`, {reason}"))?,
            (None, None) => {}
            _ => return Err("only some of the files were played with `--against`".into()),
        }
        self.cpu_seconds += other.cpu_seconds;
        self.tally.merge(other.tally);
        Ok(())
    }

    /// Prints the results and writes the report. It fails if any run had an error.
    pub fn conclude(&self, report: Option<&Path>, format: Format) -> Result<(), Failure> {
        let against = self.against.as_deref();
        let all: Vec<&Batch> = [self].into_iter().chain(against).collect();
        let measures = against.map_or(self.measures.clone(), |other| self.measures.and(&other.measures));
        all.iter().for_each(|batch| print_errors(&batch.tally));
        if let Some(path) = report {
            let arguments: Vec<String> =
                all.iter().map(|batch| format!("{} {}", batch.source, batch.conditions)).collect();
            let sides = all.iter().zip(&arguments).map(|(batch, arguments)| Side {
                name: &batch.name,
                arguments,
                tally: &batch.tally,
            });
            write_file(path, report::page(&sides.collect::<Vec<_>>(), &measures))?;
        }
        match format {
            Format::Json => {
                let mut summary = self.to_json();
                against.into_iter().for_each(|other| summary["against"] = other.to_json());
                output::print_json(&summary);
            }
            Format::Text => {
                print_odds(&self.tally, against.map(|other| (other.name.as_str(), &other.tally)), &measures);
                let Batch { tally, cpu_seconds, .. } = self;
                output::print(format!(
                    "{} commands in {cpu_seconds:.2} CPU seconds; hash {}",
                    tally.commands,
                    tally.hash()
                ));
                tally.sums.iter().for_each(|(key, sum)| output::print(format!("  {key}: {}", sum.total())));
            }
        }
        if all.iter().all(|batch| batch.tally.errors.is_empty()) { Ok(()) } else { Err(Failure::Reported) }
    }

    fn to_json(&self) -> Value {
        let tally = &self.tally;
        let number = |total: f64| if total.fract() == 0.0 { json!(total as i64) } else { json!(total) };
        let stats: Value = tally.sums.iter().map(|(key, sum)| (key, number(sum.total()))).collect();
        let [wins, losses, errors, stalls] =
            [Verdict::Win, Verdict::Loss, Verdict::Error, Verdict::Stall].map(|v| tally.seeds(v));
        json!({
            "runs": tally.runs(), "wins": wins.len(), "losses": losses.len(), "errors": errors.len(), "stalls": stalls.len(),
            "commands": tally.commands, "cpu_seconds": self.cpu_seconds, "hash": tally.hash(), "stats": stats,
            "error_seeds": errors, "stall_seeds": stalls,
        })
    }
}

pub fn print_errors(tally: &Tally) {
    for (seed, error) in tally.errors.values().take(MOST_ERRORS_SHOWN) {
        eprintln!("{error}\n`--seed {seed} --runs 1` reproduces it\n");
    }
}

pub fn print_odds(tally: &Tally, against: Option<(&str, &Tally)>, measures: &Measures) {
    let line = |tally: &Tally| {
        let [wins, losses, errors, stalls] =
            [Verdict::Win, Verdict::Loss, Verdict::Error, Verdict::Stall].map(|v| tally.seeds(v).len());
        let some = |count: usize, one: &str, many: &str| format!("{count} {}", if count == 1 { one } else { many });
        let (runs, wins) = (some(tally.runs(), "run", "runs"), some(wins, "win", "wins"));
        let (losses, errors) = (some(losses, "loss", "losses"), some(errors, "error", "errors"));
        format!(
            "{runs}: {wins}, {losses}, {errors}, {}; win rate {}",
            some(stalls, "stall", "stalls"),
            tally.win_rate()
        )
    };
    output::print(line(tally));
    tally
        .seeds(Verdict::Stall)
        .first()
        .into_iter()
        .for_each(|seed| output::print(format!("the first stall is on seed {seed}")));
    if let Some((name, other)) = against {
        output::print(format!("{name}: {}", line(other)));
        let (gained, lost) = (tally.gains_over(other).len(), other.gains_over(tally).len());
        output::print(format!("{gained} seeds are newly won, and {lost} no longer won"));
    }
    let other = against.map(|(_, other)| other);
    let tallies: Vec<&Tally> = [tally].into_iter().chain(other).collect();
    for table in measures.tables(&tallies).iter().filter(|table| table.measure.live) {
        for (key, label) in &table.rows {
            let parts = [&table.measure.name].into_iter().chain(&label.heading).chain([&label.name]);
            let parts: Vec<&str> = parts.map(String::as_str).filter(|part| !part.is_empty()).collect();
            let before = other.map_or(String::new(), |other| format!("{:.1} → ", other.per_run(key)));
            output::print(format!("  {}: {before}{:.1} a run", parts.join(" · "), tally.per_run(key)));
        }
    }
}

fn write_file(path: &Path, text: String) -> Result<(), Diagnostic> {
    paths::write_atomic(path, text)
        .map_err(|error| Diagnostic::error(format!("cannot write {}: {error}", path.display())))
}
