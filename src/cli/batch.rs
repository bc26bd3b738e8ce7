//! The results of a `sim`: as they are printed, kept in a file, and merged.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::destinations::Destinations;
use super::output::{self, Failure, Format};
use super::standings::{print_errors, print_odds};
use crate::diagnostic::Diagnostic;
use crate::game::{Change, Measures, Simulation, Tally, Verdict};
use crate::mods::{Lock, Selection};
use crate::report::{self, Side};
use crate::script::plain::LARGEST_INTEGER;

#[derive(Serialize, Deserialize)]
pub struct Batch {
    pub name: String,
    /// How the mods were named on the command line, which may differ between machines.
    source: String,
    /// The other arguments that bear on the results, but for the seeds.
    conditions: String,
    lock: Lock,
    measures: Measures,
    pub cpu_seconds: f64,
    pub tally: Tally,
    /// The same seeds under the target of `--against`.
    pub against: Option<Box<Batch>>,
}

impl Batch {
    /// One with no runs yet.
    pub fn new(simulation: &Simulation) -> Batch {
        let Simulation { selection, sources, measures, .. } = simulation;
        let extra = selection.extra.iter().map(|path| format!(" --mod {}", quoted(&path.to_string_lossy())));
        Batch {
            name: name_of(selection),
            source: quoted(&selection.target) + &extra.collect::<String>(),
            conditions: conditions_of(simulation),
            lock: sources.mods.lock(),
            measures: measures.clone(),
            cpu_seconds: 0.0,
            tally: Tally::default(),
            against: None,
        }
    }

    pub fn read(path: &Path) -> Result<Batch, Diagnostic> {
        let unfit =
            |problem| Diagnostic::error(format!("{} is not a file from `sim --out`: {problem}", path.display()));
        let text = std::fs::read_to_string(path).map_err(|error| unfit(error.to_string()))?;
        let batch: Batch =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| unfit(error.to_string()))?;
        if let Some(key) = batch.sides().find_map(|side| side.tally.impossible_sum()) {
            return Err(unfit(format!("the counts of `{key}` do not fit its runs")));
        }
        Ok(batch)
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).expect("every key is a string or a number")
    }

    fn sides(&self) -> impl Iterator<Item = &Batch> {
        [self].into_iter().chain(self.against.as_deref())
    }

    fn all_measures(&self) -> Measures {
        self.against.as_ref().map_or(self.measures.clone(), |other| self.measures.and(&other.measures))
    }

    pub fn arguments(&self) -> String {
        format!("{} {}", self.source, self.conditions)
    }

    pub fn page(&self) -> String {
        let sides = self.sides().map(|side| Side { name: &side.name, arguments: side.arguments(), tally: &side.tally });
        report::page(&sides.collect::<Vec<_>>(), &self.all_measures())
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

    /// Writes the files and prints the results. It fails if a file could not be written, or any run had an error.
    pub fn conclude(&self, destinations: Destinations, format: Format) -> Result<(), Failure> {
        let (against, unwritten) = (self.against.as_deref(), destinations.write(self));
        self.sides().for_each(|side| print_errors(&side.tally, &side.arguments()));
        match format {
            Format::Json => {
                let mut summary = self.to_json();
                against.into_iter().for_each(|other| summary["against"] = other.to_json());
                output::print_json(&summary);
            }
            Format::Text => {
                print_odds(&self.tally, against.map(|other| (other.name.as_str(), &other.tally)), &self.all_measures());
                let Batch { tally, cpu_seconds, .. } = self;
                output::print(format!(
                    "{} commands in {cpu_seconds:.2} CPU seconds; hash {}",
                    tally.commands,
                    tally.hash()
                ));
                tally.sums.iter().for_each(|(key, sum)| output::print(format!("  {key}: {}", sum.total())));
            }
        }
        output::complain(&unwritten);
        let is_well = unwritten.is_empty() && self.sides().all(|side| side.tally.errors.is_empty());
        if is_well { Ok(()) } else { Err(Failure::Reported) }
    }

    fn to_json(&self) -> Value {
        let tally = &self.tally;
        let is_whole = |total: f64| total.fract() == 0.0 && total.abs() <= LARGEST_INTEGER as f64;
        let number = |total: f64| if is_whole(total) { json!(total as i64) } else { json!(total) };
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

fn name_of(selection: &Selection) -> String {
    let folder = |path: &PathBuf| {
        let path = path.canonicalize().ok().filter(|_| path.file_name().is_none()).unwrap_or(path.clone());
        format!(" + {}", path.file_name().unwrap_or_default().display())
    };
    selection.target.clone() + &selection.extra.iter().map(folder).collect::<String>()
}

fn conditions_of(Simulation { setup, bot, most_commands, verify, .. }: &Simulation) -> String {
    let pair = |flag: &str, (name, value): (&String, &Value)| {
        format!(" {flag} {name}={}", quoted(&value.as_str().map_or(value.to_string(), Into::into)))
    };
    let mut conditions = format!("--bot {bot} --max-commands {most_commands}");
    conditions.extend(setup.difficulty.iter().map(|id| format!(" --difficulty {id}")));
    conditions.extend(setup.scenario.iter().map(|id| format!(" --scenario {id}")));
    conditions.extend(setup.options.iter().map(|option| pair("--option", option)));
    conditions.extend(setup.settings.iter().map(|setting| pair("--setting", setting)));
    conditions.extend(verify.then_some(" --verify"));
    conditions
}

/// As one word for a shell.
fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or(word.into(), Into::into)
}
