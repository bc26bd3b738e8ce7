//! Bots playing runs with no screen.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use serde_json::Value;

use super::catalogue::{Catalogue, Setup};
use super::rules::Rules;
use super::run::{Outcome, Progress, Rejection, Run};
use super::save::Save;
use super::{ids, stored};
use crate::diagnostic::Diagnostic;
use crate::mods::Selection;
use crate::script::{Costs, Execution, Sources};

/// As much as the main thread has, so that deep recursion fails the same way on every thread.
const STACK_BYTES: usize = 8 << 20;

pub struct Simulation {
    pub sources: Arc<Sources>,
    pub catalogue: Arc<Catalogue>,
    pub selection: Selection,
    /// Its seed is the first run's.
    pub setup: Setup,
    pub bot: String,
    /// A run that takes more is a stall.
    pub most_commands: u64,
    pub verify: bool,
    pub profile: bool,
}

/// One run.
pub struct Trial {
    pub seed: u64,
    pub ending: Ending,
    pub commands: u64,
    /// Of the last state; empty after an error.
    pub hash: String,
    pub measures: BTreeMap<String, f64>,
    /// Empty unless the simulation is profiled.
    pub costs: Costs,
}

pub enum Ending {
    Finished(Outcome),
    Stalled,
    Failed(Diagnostic),
}

impl Simulation {
    /// The trials come back in order of seed, whatever the number of jobs.
    pub fn play(&self, runs: u64, jobs: usize, each: impl Fn(&Trial) + Sync) -> Result<Vec<Trial>, Diagnostic> {
        let next = AtomicU64::new(0);
        let work = || {
            let rules = Rules::rebuild(&self.sources, &self.catalogue, Execution::Native)?;
            let offsets = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|n| *n < runs);
            Ok(offsets.map(|offset| self.trial(&rules, self.setup.seed + offset)).inspect(&each).collect::<Vec<_>>())
        };
        let batches: Result<Vec<Vec<Trial>>, Diagnostic> = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            let workers: Result<Vec<_>, _> = (0..jobs.min(runs as usize)).map(spawn).collect();
            let workers = workers.map_err(|error| Diagnostic::error(format!("cannot start {jobs} jobs: {error}")))?;
            workers.into_iter().map(|worker| worker.join().expect("a job does not panic")).collect()
        });
        let mut trials: Vec<Trial> = batches?.into_iter().flatten().collect();
        trials.sort_by_key(|trial| trial.seed);
        Ok(trials)
    }

    fn trial(&self, rules: &Rules, seed: u64) -> Trial {
        let (hash, measures, costs) = Default::default();
        let mut trial = Trial { seed, ending: Ending::Stalled, commands: 0, hash, measures, costs };
        let mut play = || self.play_out(rules, &mut trial);
        let (result, costs) = if self.profile { Costs::measure(play) } else { (play(), Costs::default()) };
        Trial { ending: result.map_or_else(Ending::Failed, |()| trial.ending), costs, ..trial }
    }

    fn play_out(&self, rules: &Rules, trial: &mut Trial) -> Result<(), Diagnostic> {
        // Under `verify` each run has a VM of its own, so that what one leaves behind is not laid to the next.
        let rules = if self.verify { self.fresh_rules()? } else { rules.clone() };
        let (mut run, progress) = Run::start(&rules, &Setup { seed: trial.seed, ..self.setup.clone() }.first_state())?;
        progress.stuck.map_or(Ok(()), Err)?;
        run.guarded = self.verify;
        while run.outcome().is_none() && trial.commands < self.most_commands {
            let command = run.choose(&self.bot)?;
            if command.is_null() {
                break;
            }
            trial.commands += 1;
            let result = if self.verify { self.verified(&mut run, &command) } else { run.submit_unchecked(&command) };
            result.map_err(|rejection| {
                let error = match rejection {
                    Rejection::Refused(reason) => run.vm().fault(&format!("the bot's command was refused: {reason}")),
                    Rejection::Failed(error) => error,
                };
                error.note(format!("at command {}: {command}", trial.commands))
            })?;
        }
        trial.hash = run.take_snapshot()?.hash;
        trial.measures = run.measures()?;
        trial.ending = run.outcome().map_or(Ending::Stalled, Ending::Finished);
        Ok(())
    }

    fn fresh_rules(&self) -> Result<Rules, Diagnostic> {
        Rules::rebuild(&self.sources, &self.catalogue, Execution::Interpreted)
    }

    /// Gives the command to the run and to a twin loaded from its save into a new VM, which must agree.
    fn verified(&self, run: &mut Run, command: &Value) -> Result<(), Rejection> {
        let text = stored::to_text(&Save::of(run, &self.selection));
        let save: Save = stored::from_text(&text).map_err(Diagnostic::error)?;
        let mut twin = Run::open(&self.fresh_rules()?, &save.state)?;
        twin.refit()?;
        agree(run, &twin, "loading a save changed the state", "`refit` must change nothing under the same rules")?;

        let Progress { events, stuck } = run.submit(command)?;
        stuck.map_or(Ok(()), Err)?;
        let advice = "something is remembered outside the state, such as in a file-level local";
        if let Err(Rejection::Refused(reason)) = twin.submit(command) {
            return Err(run
                .vm()
                .fault(&format!("the command is refused after a save and load: {reason}"))
                .help(advice)
                .into());
        }
        agree(run, &twin, "the command gives another result after a save and load", advice)?;
        run.present(events)?;
        Ok(run.view().map(drop)?)
    }
}

fn agree(run: &Run, twin: &Run, problem: &str, advice: &str) -> Result<(), Diagnostic> {
    if run.snapshot().hash == twin.snapshot().hash {
        return Ok(());
    }
    let difference = ids::first_difference(&run.snapshot().state(), &twin.snapshot().state());
    Err(twin.vm().fault(&format!("{problem}: {difference}")).help(advice))
}
