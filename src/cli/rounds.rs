//! Plays the runs of a `sim`, on one side or two, until they are done or Ctrl+C is pressed.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpu_time::ProcessTime;
use indicatif::{ProgressBar, ProgressState};
use signal_hook::{consts::SIGINT, flag};

use super::batch::Batch;
use crate::diagnostic::{Diagnostic, printable};
use crate::game::Simulation;
use crate::script::Costs;

/// Two sides take turns of this many runs a job, so that the second soon catches up after Ctrl+C.
const ROUND: u64 = 250;
const TICK: Duration = Duration::from_millis(200);
const MOST_FUNCTIONS_SHOWN: usize = 40;

struct Side<'a> {
    simulation: &'a Simulation,
    batch: Batch,
    costs: Costs,
}

/// After Ctrl+C it gives fewer runs, but both sides have the same seeds.
pub fn play(
    own: &Simulation,
    other: Option<&Simulation>,
    runs: u64,
    jobs: usize,
    bar: &ProgressBar,
) -> Result<Batch, Diagnostic> {
    let (mut own, mut other) = (Side::new(own), other.map(Side::new));
    let round = if other.is_some() { ROUND.saturating_mul(jobs as u64) } else { runs };
    bar.set_length(if other.is_some() { 2 * runs } else { runs });
    let (stop, never) = (on_interrupt(), AtomicBool::new(false));
    let advance = || bar.inc(1);
    acknowledge(&stop, bar);
    while own.played() < runs && !stop.load(Ordering::Relaxed) {
        own.play(own.played()..runs.min(own.played().saturating_add(round)), jobs, &stop, advance)?;
        if other.is_some() && stop.load(Ordering::Relaxed) {
            bar.set_length(2 * own.played());
        }
        other.iter_mut().try_for_each(|other| other.play(other.played()..own.played(), jobs, &never, advance))?;
    }
    bar.finish_and_clear();
    [&own].into_iter().chain(&other).filter(|side| side.simulation.profile).for_each(Side::print_costs);
    own.batch.against = other.map(|other| Box::new(other.batch));
    Ok(own.batch)
}

/// The first Ctrl+C sets it, and the second ends the process.
fn on_interrupt() -> Arc<AtomicBool> {
    let stop = Arc::<AtomicBool>::default();
    // If the signal cannot be caught, the first ends the process.
    let _ = flag::register_conditional_default(SIGINT, stop.clone()).and_then(|_| flag::register(SIGINT, stop.clone()));
    stop
}

/// Has the bar show Ctrl+C at once, though no run ends for a while.
fn acknowledge(stop: &Arc<AtomicBool>, bar: &ProgressBar) {
    let stop = stop.clone();
    let write = move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(if stop.load(Ordering::Relaxed) { "stopping soon; Ctrl+C again loses all" } else { "" });
    };
    bar.set_style(bar.style().with_key("interrupt", write));
    bar.enable_steady_tick(TICK);
}

impl<'a> Side<'a> {
    fn new(simulation: &'a Simulation) -> Side<'a> {
        Side { simulation, batch: Batch::new(simulation), costs: Costs::default() }
    }

    fn played(&self) -> u64 {
        self.batch.tally.runs() as u64
    }

    fn play(
        &mut self,
        offsets: Range<u64>,
        jobs: usize,
        stop: &AtomicBool,
        advance: impl Fn() + Sync,
    ) -> Result<(), Diagnostic> {
        let (results, started) = (Mutex::new((&mut self.batch.tally, &mut self.costs)), ProcessTime::now());
        self.simulation.play(offsets, jobs, stop, |trial| {
            let (tally, costs) = &mut *results.lock().expect("adding up does not panic");
            tally.add(&trial);
            costs.add(trial.costs);
            advance();
        })?;
        self.batch.cpu_seconds += started.elapsed().as_secs_f64();
        Ok(())
    }

    fn print_costs(&self) {
        eprintln!("   own  total  function, in {}", printable(&self.batch.name));
        for (function, own, total) in self.costs.by_function().into_iter().take(MOST_FUNCTIONS_SHOWN) {
            eprintln!("{:5.1}% {:5.1}%  {}", 100.0 * own, 100.0 * total, printable(function));
        }
    }
}
