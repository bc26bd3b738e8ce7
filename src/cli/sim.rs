//! `riftloom sim`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{self, Start, Target};
use super::batch::Batch;
use super::destinations::Destinations;
use super::output::{self, Failure, Format};
use super::{rounds, standings};
use crate::diagnostic::Diagnostic;
use crate::game::{Edit, Loader, MOST_COMMANDS, Odds, Rules, Simulation};
use crate::mods::Selection;
use crate::script::Execution;
use crate::script::plain::LARGEST_INTEGER;
use crate::watch::Watcher;

const FIRST_SEED: u64 = 1;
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
    if arguments.watch && format == Format::Json {
        return Err(Failure::Usage(Diagnostic::error("`--watch` prints only text")));
    }
    let (loader, rules) = arguments.target.load()?;
    if arguments.watch {
        return arguments.watch(loader, rules);
    }
    let own = arguments.simulation(&loader, &rules)?;
    let other = arguments.against.as_deref().map(|target| arguments.other_side(target)).transpose()?;
    let destinations = Destinations { results: arguments.out.as_deref(), page: arguments.report.as_deref() }.check()?;
    let (runs, bar) = (u64::from(arguments.runs), arguments.progress_bar());
    let batch = rounds::play(&own, other.as_ref(), runs, arguments.jobs(), &bar)?;
    let (concluded, played) = (batch.conclude(destinations, format), batch.tally.runs() as u64);
    if played == runs {
        return concluded;
    }
    let (next, left) = (own.setup.seed + played, runs - played);
    eprintln!("interrupted after {played} of {runs} runs: `--seed {next} --runs {left}` plays the rest");
    Err(Failure::Interrupted)
}

impl Arguments {
    fn jobs(&self) -> usize {
        self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    fn simulation(&self, loader: &Loader, rules: &Rules) -> Result<Simulation, Failure> {
        self.simulation_from(&self.start, loader, rules)
    }

    fn other_side(&self, target: &str) -> Result<Simulation, Failure> {
        let loaded = arguments::load(Loader::new(Selection::new(target)));
        let other =
            loaded.and_then(|(loader, rules)| self.simulation_from(&self.start.fitted_to(&rules), &loader, &rules));
        other.map_err(|failure| match failure {
            Failure::Usage(error) => Failure::Usage(error.note(format!("this is about `--against {target}`"))),
            failure => failure,
        })
    }

    fn simulation_from(&self, start: &Start, loader: &Loader, rules: &Rules) -> Result<Simulation, Failure> {
        let setup = start.setup(rules, FIRST_SEED)?;
        if setup.seed + u64::from(self.runs - 1) > LARGEST_INTEGER as u64 {
            return Err(Failure::Usage(Diagnostic::error(format!("these runs pass the last seed, {LARGEST_INTEGER}"))));
        }
        let bot = rules.catalogue.bot(&setup.campaign, &self.bot).map_err(Failure::Usage)?;
        let (most_commands, verify, profile) = (self.max_commands, self.verify, self.profile);
        let execution = if self.interpreted { Execution::Interpreted } else { Execution::Native };
        let plain = Simulation::new(rules, &loader.selection, setup, bot);
        Ok(Simulation { most_commands, execution, verify, profile, ..plain })
    }

    /// It is drawn only on a terminal.
    fn progress_bar(&self) -> ProgressBar {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left  {msg}{interrupt}");
        let bar = ProgressBar::new(self.runs.into()).with_style(style.expect("the template is valid"));
        bar.tick();
        bar
    }

    /// Goes on until it is interrupted. An edit cancels the batch in hand.
    fn watch(&self, mut loader: Loader, mut rules: Rules) -> Result<(), Failure> {
        let mut watcher = Watcher::new(&loader.watched)?;
        let start = |before, after, last| Odds::start(before, after, self.runs.into(), self.jobs(), last);
        let first = self.simulation(&loader, &rules)?;
        let arguments = Batch::new(&first).arguments();
        let (mut odds, mut bar) = (start(None, first, None), self.progress_bar());
        loop {
            std::thread::sleep(POLL_EVERY);
            if !bar.is_finished() {
                show_progress(&odds, &bar, &arguments);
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
fn show_progress(odds: &Odds, bar: &ProgressBar, arguments: &str) {
    let results = odds.results();
    let before = results.before.as_ref().map_or(String::new(), |before| format!("{} → ", before.win_rate()));
    bar.set_message(format!("wins {before}{}", results.after.win_rate()));
    bar.set_position(results.after.runs() as u64);
    if results.after.runs() as u64 == odds.runs {
        bar.finish_and_clear();
        let before = results.before.as_ref().map(|before| ("before", before));
        standings::print_errors(&results.after, arguments);
        standings::print_odds(&results.after, before, &odds.measures);
    }
}
