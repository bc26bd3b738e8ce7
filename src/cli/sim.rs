//! `riftloom sim`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use cpu_time::ProcessTime;
use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{self, Start, Target};
use super::batch::Batch;
use super::output::{self, Failure, Format};
use crate::diagnostic::printable;
use crate::game::{Edit, Loader, MOST_COMMANDS, Odds, Rules, Simulation, Tally};
use crate::mods::Selection;
use crate::script::{Costs, Execution};
use crate::watch::Watcher;

const FIRST_SEED: u64 = 1;
const MOST_FUNCTIONS_SHOWN: usize = 40;
const POLL_EVERY: Duration = Duration::from_millis(50);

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
    /// Run scripts in the interpreter, as `play` does, and not as native code. The hash must not change
    #[arg(long)]
    interpreted: bool,
    /// Print the functions that cost the most time
    #[arg(long)]
    profile: bool,
    /// A run that takes more commands than this is a stall
    #[arg(long, value_name = "N", default_value_t = MOST_COMMANDS)]
    max_commands: u64,
    /// Write a page of charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Play the same seeds under another pack or mod too, without the `--mod`s, and compare
    #[arg(long, value_name = "TARGET")]
    against: Option<String>,
    /// Keep the results, for `merge`
    #[arg(long, value_name = "FILE.json")]
    out: Option<PathBuf>,
    /// Play again after each edit to the mods, and compare with the rules before it
    #[arg(long, conflicts_with_all = ["report", "against", "out", "profile"])]
    watch: bool,
}

pub fn run(arguments: Arguments, format: Format) -> Result<(), Failure> {
    let (loader, rules) = arguments.target.load()?;
    if arguments.watch {
        return arguments.watch(loader, rules);
    }
    let other = arguments.against.as_ref().map(|target| arguments::load(Loader::new(Selection::new(target))));
    let other = other.transpose()?;
    let mut batch = arguments.play(&loader, &rules)?;
    batch.against = other.map(|(loader, rules)| arguments.play(&loader, &rules).map(Box::new)).transpose()?;
    arguments.out.as_ref().map_or(Ok(()), |path| batch.write(path))?;
    batch.conclude(arguments.report.as_deref(), format)
}

impl Arguments {
    fn jobs(&self) -> usize {
        self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    fn simulation(&self, loader: &Loader, rules: &Rules) -> Result<Simulation, Failure> {
        let setup = self.start.setup(rules, FIRST_SEED)?;
        let bot = rules.catalogue.bot(&setup.campaign, &self.bot).map_err(Failure::Usage)?;
        let (most_commands, verify, profile) = (self.max_commands, self.verify, self.profile);
        let execution = if self.interpreted { Execution::Interpreted } else { Execution::Native };
        let plain = Simulation::new(rules, &loader.selection, setup, bot);
        Ok(Simulation { most_commands, execution, verify, profile, ..plain })
    }

    /// It is drawn only on a terminal.
    fn progress_bar(&self) -> ProgressBar {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left  {msg}");
        let bar = ProgressBar::new(self.runs.into()).with_style(style.expect("the template is valid"));
        bar.tick();
        bar
    }

    fn play(&self, loader: &Loader, rules: &Rules) -> Result<Batch, Failure> {
        let (simulation, results) = (self.simulation(loader, rules)?, Mutex::<(Tally, Costs)>::default());
        let (bar, started) = (self.progress_bar(), ProcessTime::now());
        simulation.play(self.runs.into(), self.jobs(), |trial| {
            let (tally, costs) = &mut *results.lock().expect("adding up does not panic");
            tally.add(&trial);
            costs.add(trial.costs);
            bar.inc(1);
        })?;
        bar.finish_and_clear();
        let (tally, costs) = results.into_inner().expect("adding up does not panic");
        if self.profile {
            eprintln!("   own  total  function");
            for (function, own, total) in costs.by_function().into_iter().take(MOST_FUNCTIONS_SHOWN) {
                eprintln!("{:5.1}% {:5.1}%  {}", 100.0 * own, 100.0 * total, printable(function));
            }
        }
        Ok(Batch::new(&simulation, tally, started.elapsed().as_secs_f64()))
    }

    /// Goes on until it is interrupted. An edit cancels the batch in hand.
    fn watch(&self, mut loader: Loader, mut rules: Rules) -> Result<(), Failure> {
        let mut watcher = Watcher::new(&loader.watched)?;
        let start = |before, after, last| Odds::start(before, after, self.runs.into(), self.jobs(), last);
        let (mut odds, mut bar) = (start(None, self.simulation(&loader, &rules)?, None), self.progress_bar());
        loop {
            std::thread::sleep(POLL_EVERY);
            if !bar.is_finished() {
                show_progress(&odds, &bar);
            }
            if !watcher.settled() {
                continue;
            }
            match loader.rules().map(|edited| (Edit::between(rules.sources(), edited.sources()), edited)) {
                Ok((edits, _)) if edits.is_empty() => bar.suspend(|| output::print("no rule has changed")),
                Ok((edits, edited)) => {
                    bar.finish_and_clear();
                    bar = self.progress_bar();
                    edits.iter().for_each(|edit| output::print(format!("edited {edit}")));
                    match (self.simulation(&loader, &rules).ok(), self.simulation(&loader, &edited)) {
                        (before, Ok(after)) => (odds, rules) = (start(before, after, Some(odds)), edited),
                        (_, Err(failure)) => drop(failure.report(Format::Text)),
                    }
                }
                Err(errors) => bar.suspend(|| output::complain(&errors)),
            }
            watcher.watch(&loader.watched);
        }
    }
}

/// Keeps the win rates so far beside the bar, and prints the odds in its place once they are all in.
fn show_progress(odds: &Odds, bar: &ProgressBar) {
    let results = odds.results();
    let before = results.before.as_ref().map_or(String::new(), |before| format!("{} → ", before.win_rate()));
    bar.set_message(format!("wins {before}{}", results.after.win_rate()));
    bar.set_position(results.after.runs() as u64);
    if results.after.runs() as u64 == odds.runs {
        bar.finish_and_clear();
        let before = results.before.as_ref().map(|before| ("before", before));
        super::batch::print_errors(&results.after);
        super::batch::print_odds(&results.after, before, &odds.measures);
    }
}
