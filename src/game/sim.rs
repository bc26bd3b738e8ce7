//! Bots playing runs with no screen.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;

use serde_json::Value;

use super::catalogue::{Catalogue, Setup};
use super::measures::Count;
use super::rules::Rules;
use super::run::{Outcome, Run};
use super::save::Save;
use super::transaction::{Progress, Rejection};
use super::{ids, stored};
use crate::diagnostic::Diagnostic;
use crate::mods::Selection;
use crate::script::{Costs, Execution, Haste, Sources};

/// As much as the main thread has, so that deep recursion fails the same way on every thread.
pub(super) const STACK_BYTES: usize = 8 << 20;

pub const MOST_COMMANDS: u64 = 100_000;

pub struct Simulation {
    pub sources: Arc<Sources>,
    pub catalogue: Arc<Catalogue>,
    pub selection: Selection,
    /// Its seed is the first run's.
    pub setup: Setup,
    /// A state to start from in place of the setup, with its seed replaced. A run is then over when its top scene is.
    pub from: Option<Value>,
    pub bot: String,
    /// A run that takes more is a stall.
    pub most_commands: u64,
    pub execution: Execution,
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
    pub measures: Vec<Count>,
    /// Empty unless the simulation is profiled.
    pub costs: Costs,
}

impl Trial {
    fn of(seed: u64) -> Trial {
        let (hash, measures, costs) = Default::default();
        Trial { seed, ending: Ending::Stalled, commands: 0, hash, measures, costs }
    }
}

pub enum Ending {
    Finished(Outcome),
    Stalled,
    Failed(Diagnostic),
}

/// Why a run in haste stops. Any error is found again, and reported, when the run is played with its steps counted.
struct InDoubt;

impl From<Diagnostic> for InDoubt {
    fn from(_: Diagnostic) -> InDoubt {
        InDoubt
    }
}

impl Simulation {
    pub fn new(rules: &Rules, selection: &Selection, setup: Setup, bot: String) -> Simulation {
        let (sources, catalogue, selection) = (rules.sources().clone(), rules.catalogue.clone(), selection.clone());
        Simulation {
            sources,
            catalogue,
            selection,
            setup,
            from: None,
            bot,
            most_commands: MOST_COMMANDS,
            execution: Execution::Native,
            verify: false,
            profile: false,
        }
    }

    /// Hands over each trial as it ends, in no fixed order.
    pub fn play(&self, runs: u64, jobs: usize, each: impl Fn(Trial) + Sync) -> Result<(), Diagnostic> {
        let (next, never) = (AtomicU64::new(0), AtomicBool::new(false));
        let work = || {
            let shared = (!self.verify).then(|| self.rules(self.execution)).transpose()?;
            for offset in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|n| *n < runs) {
                // Under `verify` each run has a VM of its own, so that what one leaves behind is not laid to the next.
                let rules = shared.clone().map_or_else(|| self.rules(Execution::Interpreted), Ok)?;
                each(self.trial(&rules, offset, &never));
            }
            Ok(())
        };
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            let workers: Result<Vec<_>, _> = (0..jobs.min(runs as usize)).map(spawn).collect();
            let workers = workers.map_err(|error| Diagnostic::error(format!("cannot start {jobs} jobs: {error}")))?;
            workers.into_iter().try_for_each(|worker| worker.join().expect("a job does not panic"))
        })
    }

    pub(super) fn rules(&self, execution: Execution) -> Result<Rules, Diagnostic> {
        Rules::rebuild(&self.sources, &self.catalogue, execution)
    }

    /// Plays the seed that is `offset` after the first. A cancelled run is a stall.
    pub(super) fn trial(&self, rules: &Rules, offset: u64, cancelled: &AtomicBool) -> Trial {
        let seed = self.setup.seed + offset;
        self.hasty_trial(rules, seed, cancelled).unwrap_or_else(|| {
            let mut trial = Trial::of(seed);
            let command = |run: &mut Run, played: &mut u64| {
                *played += 1;
                self.command(run, *played).inspect(|&had_one| *played -= u64::from(!had_one))
            };
            let mut play = || self.play_out(rules, &mut trial, cancelled, command);
            let (result, costs) = if self.profile { Costs::measure(play) } else { (play(), Costs::default()) };
            Trial { ending: result.map_or_else(Ending::Failed, |()| trial.ending), costs, ..trial }
        })
    }

    /// `None` if anything failed or was slow: only a run with its steps counted can judge that.
    fn hasty_trial(&self, rules: &Rules, seed: u64, cancelled: &AtomicBool) -> Option<Trial> {
        let mut trial = Some(Trial::of(seed)).filter(|_| !self.profile)?;
        Haste::over(&rules.vm, |haste| {
            let commands = |run: &mut Run, played: &mut u64| {
                let most = haste.stride().min(self.most_commands - *played);
                let (count, has_more) = run.play_in_haste(haste, &self.bot, most).ok_or(InDoubt)?;
                *played += count;
                Ok::<_, InDoubt>(has_more)
            };
            self.play_out(rules, &mut trial, cancelled, commands).ok()
        })?;
        Some(trial)
    }

    fn begin(&self, rules: &Rules, seed: u64) -> Result<(Run, Progress), Diagnostic> {
        let Some(mut state) = self.from.clone() else {
            return Run::start(rules, &Setup { seed, ..self.setup.clone() }.first_state());
        };
        state["setup"]["seed"] = seed.into();
        let mut run = Run::open(rules, &state)?;
        let (_, progress) = run.refit()?;
        Ok((run, progress))
    }

    /// `advance` plays commands in one scene and counts them. It gives `false` when the bot has none.
    fn play_out<E: From<Diagnostic>>(
        &self,
        rules: &Rules,
        trial: &mut Trial,
        cancelled: &AtomicBool,
        advance: impl Fn(&mut Run, &mut u64) -> Result<bool, E>,
    ) -> Result<(), E> {
        let (mut run, progress) = self.begin(rules, trial.seed)?;
        progress.stuck.map_or(Ok(()), Err)?;
        run.set_guarded(self.verify)?;
        let scenes = self.from.as_ref().map(|_| run.scenes());
        let outcome = |run: &Run| {
            let has_left = scenes.as_ref().is_some_and(|scenes| !run.scenes().starts_with(scenes));
            run.outcome().or(has_left.then(|| run.last_scenes_outcome()))
        };
        while outcome(&run).is_none() && trial.commands < self.most_commands && !cancelled.load(Ordering::Relaxed) {
            if !advance(&mut run, &mut trial.commands)? {
                break;
            }
        }
        trial.hash = run.take_snapshot()?.hash;
        trial.measures = run.measures()?;
        trial.ending = outcome(&run).map_or(Ending::Stalled, Ending::Finished);
        Ok(())
    }

    fn command(&self, run: &mut Run, number: u64) -> Result<bool, Diagnostic> {
        let command = run.choose(&self.bot)?;
        if command.is_null() {
            return Ok(false);
        }
        let result = if self.verify { self.verified(run, &command) } else { run.submit_unchecked(&command) };
        result.map(|()| true).map_err(|rejection| {
            let error = match rejection {
                Rejection::Refused(reason) => run.vm().fault(&format!("the bot's command was refused: {reason}")),
                Rejection::Failed(error) => error,
            };
            error.note(format!("at command {number}: {command}"))
        })
    }

    /// Gives the command to the run and to a twin loaded from its save into a new VM, which must agree.
    fn verified(&self, run: &mut Run, command: &Value) -> Result<(), Rejection> {
        let text = stored::to_text(&Save::of(run, &self.selection));
        let save: Save = stored::from_text(&text).map_err(Diagnostic::error)?;
        let mut twin = Run::open(&self.rules(Execution::Interpreted)?, &save.state)?;
        twin.refit()?;
        agree(run, &twin, "loading a save changed the state", "`refit` must change nothing under the same rules")?;

        let Progress { events, stuck, .. } = run.submit(command)?;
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
