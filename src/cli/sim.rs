//! `riftloom sim`

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use cpu_time::ProcessTime;
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::{Value, json};

use super::arguments::{Start, Target};
use super::output::{self, Failure, Format};
use crate::diagnostic::printable;
use crate::game::{Ending, Outcome, Simulation, Trial};
use crate::script::{Costs, plain};

const FIRST_SEED: u64 = 1;
const MOST_ERRORS_SHOWN: usize = 5;
const MOST_FUNCTIONS_SHOWN: usize = 40;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    start: Start,
    /// How many runs to play, on seeds S, S+1, …
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// `random`, or one of the campaign's bots, such as `skilled`
    #[arg(long, value_name = "NAME", default_value = "random")]
    bot: String,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Rebuild the VM from a save after every command, and compare hashes
    #[arg(long)]
    verify: bool,
    /// Print the functions that cost the most time
    #[arg(long)]
    profile: bool,
    /// A run that takes more commands than this is a stall
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_commands: u64,
}

#[derive(Serialize)]
struct Summary {
    runs: usize,
    wins: usize,
    losses: usize,
    errors: usize,
    stalls: usize,
    commands: u64,
    cpu_seconds: f64,
    hash: String,
    stats: BTreeMap<String, Value>,
    error_seeds: Vec<u64>,
    stall_seeds: Vec<u64>,
}

pub fn run(arguments: Arguments, format: Format) -> Result<(), Failure> {
    let (loader, rules) = arguments.target.load()?;
    let setup = arguments.start.setup(&rules, FIRST_SEED)?;
    let simulation = Simulation {
        sources: rules.sources().clone(),
        catalogue: rules.catalogue.clone(),
        selection: loader.selection,
        bot: rules.catalogue.bot(&setup.campaign, &arguments.bot).map_err(Failure::Usage)?,
        setup,
        most_commands: arguments.max_commands,
        verify: arguments.verify,
        profile: arguments.profile,
    };
    let jobs = arguments.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let (bar, started) = (ProgressBar::new(arguments.runs.into()), ProcessTime::now());
    let trials = simulation.play(arguments.runs.into(), jobs, |_| bar.inc(1))?;
    bar.finish_and_clear();

    report_errors(&trials);
    let summary = summarise(&trials, started.elapsed().as_secs_f64());
    match format {
        Format::Json => output::print_json(&json!(summary)),
        Format::Text => print_summary(&summary),
    }
    if arguments.profile {
        print_costs(trials);
    }
    if summary.errors > 0 { Err(Failure::Reported) } else { Ok(()) }
}

/// Each different error once, with the first seed that meets it.
fn report_errors(trials: &[Trial]) {
    let mut shown = Vec::new();
    for trial in trials {
        if let Ending::Failed(error) = &trial.ending
            && !shown.contains(&error.span())
            && shown.len() < MOST_ERRORS_SHOWN
        {
            shown.push(error.span());
            output::complain(&[error.clone().note(format!("`--seed {} --runs 1` reproduces it", trial.seed))]);
        }
    }
}

fn summarise(trials: &[Trial], cpu_seconds: f64) -> Summary {
    let seeds = |wanted: fn(&Ending) -> bool| -> Vec<u64> {
        trials.iter().filter(|trial| wanted(&trial.ending)).map(|trial| trial.seed).collect()
    };
    let (error_seeds, stall_seeds) =
        (seeds(|ending| matches!(ending, Ending::Failed(_))), seeds(|ending| matches!(ending, Ending::Stalled)));
    let mut totals = BTreeMap::<String, f64>::new();
    for (name, amount) in trials.iter().flat_map(|trial| &trial.measures) {
        *totals.entry(name.clone()).or_default() += amount;
    }
    let to_json = |total: f64| if total.fract() == 0.0 { json!(total as i64) } else { json!(total) };
    Summary {
        runs: trials.len(),
        wins: seeds(|ending| matches!(ending, Ending::Finished(Outcome::Victory))).len(),
        losses: seeds(|ending| matches!(ending, Ending::Finished(Outcome::Defeat))).len(),
        errors: error_seeds.len(),
        stalls: stall_seeds.len(),
        commands: trials.iter().map(|trial| trial.commands).sum(),
        cpu_seconds,
        hash: plain::hash(&trials.iter().map(|trial| trial.hash.as_str()).collect()),
        stats: totals.into_iter().map(|(name, total)| (name, to_json(total))).collect(),
        error_seeds,
        stall_seeds,
    }
}

fn print_summary(summary: &Summary) {
    let Summary { runs, wins, losses, errors, stalls, commands, cpu_seconds, hash, .. } = summary;
    let rate = 100.0 * *wins as f64 / *runs as f64;
    output::print(format!("{runs} runs: {wins} wins ({rate:.1}%), {losses} losses, {errors} errors, {stalls} stalls"));
    output::print(format!("{commands} commands in {cpu_seconds:.2} CPU seconds; hash {hash}"));
    if let Some(seed) = summary.stall_seeds.first() {
        output::print(format!("the first stall is on seed {seed}"));
    }
    for (name, total) in &summary.stats {
        output::print(format!("  {name}: {total}"));
    }
}

fn print_costs(trials: Vec<Trial>) {
    let mut costs = Costs::default();
    trials.into_iter().for_each(|trial| costs.add(trial.costs));
    let whole: f64 = costs.0.values().map(|cost| cost.own.as_secs_f64()).sum();
    let mut functions: Vec<_> = costs.0.into_iter().collect();
    // A function stands out by its own time, or by much of its callees'.
    functions.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.own + cost.total / 8));
    eprintln!("   own  total  function");
    for (function, cost) in functions.iter().take(MOST_FUNCTIONS_SHOWN) {
        let [own, total] = [cost.own, cost.total].map(|time| 100.0 * time.as_secs_f64() / whole);
        eprintln!("{own:5.1}% {total:5.1}%  {}", printable(function));
    }
}
