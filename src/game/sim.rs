//! Bots playing runs with no screen.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;

use serde_json::Value;

use super::catalogue::{Catalogue, Setup};
use super::flock::Flock;
use super::measures::{Count, Measures};
use super::rules::Rules;
use super::run::{Outcome, Run};
use super::save::Save;
use super::transaction::{Progress, Rejection};
use super::{ids, stored};
use crate::diagnostic::Diagnostic;
use crate::mods::Selection;
use crate::script::{Costs, Execution, Haste, Sources};
use crate::threads;

pub const MOST_COMMANDS: u64 = 100_000;

pub struct Simulation {
    pub sources: Arc<Sources>,
    pub catalogue: Arc<Catalogue>,
    pub measures: Measures,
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

/// A run under way.
pub(super) struct Attempt<'a> {
    pub run: Run,
    pub trial: Trial,
    /// How many scenes it began in, if it is over once one of them ends.
    scenes: Option<usize>,
    most_commands: u64,
    cancelled: &'a AtomicBool,
}

impl Attempt<'_> {
    fn outcome(&self) -> Option<Outcome> {
        let has_left = self.scenes.is_some_and(|scenes| self.run.lasting_scenes() < scenes);
        self.run.outcome().or_else(|| has_left.then(|| self.run.last_scenes_outcome()))
    }

    pub(super) fn goes_on(&self) -> bool {
        self.outcome().is_none() && self.trial.commands < self.most_commands && !self.cancelled.load(Ordering::Relaxed)
    }

    pub(super) fn conclude(&mut self, declared: &Measures) -> Result<(), Diagnostic> {
        self.trial.hash = self.run.take_snapshot()?.hash;
        self.trial.measures = self.run.measures(declared)?;
        self.trial.ending = self.outcome().map_or(Ending::Stalled, Ending::Finished);
        Ok(())
    }
}

impl Simulation {
    pub fn new(rules: &Rules, selection: &Selection, setup: Setup, bot: String) -> Simulation {
        let (sources, catalogue, selection) = (rules.sources().clone(), rules.catalogue.clone(), selection.clone());
        Simulation {
            measures: Measures::of(&sources),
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

    /// Plays the seeds at these offsets from the first, and hands over each trial as it ends, in no fixed order.
    ///
    /// Once `stop` is set it begins no more runs, but ends those in hand: the seeds played have no gap, and do not
    /// favour short runs.
    pub fn play(
        &self,
        offsets: Range<u64>,
        jobs: usize,
        stop: &AtomicBool,
        each: impl Fn(Trial) + Sync,
    ) -> Result<(), Diagnostic> {
        let (next, never) = (AtomicU64::new(offsets.start), AtomicBool::new(false));
        // Towards the end a job takes fewer at a time, so that none is left with many while the others are idle.
        let claim = |in_hand: usize| {
            let has_room =
                |taken: u64| offsets.end - taken > (in_hand * (jobs - 1)) as u64 && !stop.load(Ordering::Relaxed);
            let taken = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |n| has_room(n).then_some(n + 1));
            taken.ok().map(|offset| self.setup.seed + offset)
        };
        let work = || {
            if !self.verify {
                self.trials(&self.rules(self.execution)?, &never, claim, &each);
            }
            while let Some(seed) = claim(0) {
                // Under `verify` each run has a VM of its own, so that what one leaves behind is not laid to the next.
                each(self.counted_trial(&self.rules(Execution::Interpreted)?, seed, &never));
            }
            Ok(())
        };
        thread::scope(|scope| {
            let spawn = |_| threads::builder().spawn_scoped(scope, work);
            let workers: Result<Vec<_>, _> = offsets.clone().take(jobs).map(spawn).collect();
            let workers = workers.map_err(|error| Diagnostic::error(format!("cannot start {jobs} jobs: {error}")))?;
            workers.into_iter().try_for_each(|worker| worker.join().expect("a job does not panic"))
        })
    }

    pub(super) fn rules(&self, execution: Execution) -> Result<Rules, Diagnostic> {
        Rules::rebuild(&self.sources, &self.catalogue, execution)
    }

    /// Plays the seed that is `offset` after the first. A cancelled run is a stall.
    pub(super) fn trial(&self, rules: &Rules, offset: u64, cancelled: &AtomicBool) -> Trial {
        let (mut seed, mut result) = (Some(self.setup.seed + offset), None);
        self.trials(rules, cancelled, |_| seed.take(), |trial| result = Some(trial));
        result.expect("each seed that is claimed is played")
    }

    /// Plays each seed that `claim` gives: in haste, and again with its steps counted if that leaves a doubt.
    fn trials(
        &self,
        rules: &Rules,
        cancelled: &AtomicBool,
        mut claim: impl FnMut(usize) -> Option<u64>,
        mut each: impl FnMut(Trial),
    ) {
        loop {
            let hurry = |haste: &Haste| Flock::new(self, haste).play(rules, cancelled, &mut claim, &mut each);
            let doubted = if self.profile { None } else { Haste::over(&rules.vm, hurry) };
            let seeds = doubted.unwrap_or_else(|| claim(0).into_iter().collect());
            if seeds.is_empty() {
                return;
            }
            seeds.into_iter().for_each(|seed| each(self.counted_trial(rules, seed, cancelled)));
        }
    }

    fn counted_trial(&self, rules: &Rules, seed: u64, cancelled: &AtomicBool) -> Trial {
        let failed = |trial, error| Trial { ending: Ending::Failed(error), ..trial };
        let play_as = |is_checked| match self.begin(rules, seed, cancelled) {
            Err(error) => failed(Trial::of(seed), error),
            Ok(mut attempt) => match self.play_out(&mut attempt, is_checked) {
                Err(error) => failed(attempt.trial, error),
                Ok(()) => attempt.trial,
            },
        };
        // A value that is not plain fails far from where it was stored, unless the state is read after each command.
        let play = || {
            let has_failed = |trial: &Trial| matches!(trial.ending, Ending::Failed(_));
            let trial = play_as(false);
            (has_failed(&trial) && !self.verify).then(|| play_as(true)).filter(has_failed).unwrap_or(trial)
        };
        let (trial, costs) = if self.profile { Costs::measure(play) } else { (play(), Costs::default()) };
        Trial { costs, ..trial }
    }

    pub(super) fn begin<'a>(
        &self,
        rules: &Rules,
        seed: u64,
        cancelled: &'a AtomicBool,
    ) -> Result<Attempt<'a>, Diagnostic> {
        let (mut run, progress) = match self.from.clone() {
            None => Run::start(rules, &Setup { seed, ..self.setup.clone() }.first_state())?,
            Some(mut state) => {
                state["setup"]["seed"] = seed.into();
                let mut run = Run::open(rules, &state)?;
                let (_, progress) = run.refit()?;
                (run, progress)
            }
        };
        progress.stuck.map_or(Ok(()), Err)?;
        run.set_guarded(self.verify)?;
        run.watch_scenes()?;
        let scenes = self.from.as_ref().map(|_| run.scenes().len());
        Ok(Attempt { run, trial: Trial::of(seed), scenes, most_commands: self.most_commands, cancelled })
    }

    fn play_out(&self, attempt: &mut Attempt, is_checked: bool) -> Result<(), Diagnostic> {
        while attempt.goes_on() {
            attempt.run.vm().warm_up()?;
            attempt.trial.commands += 1;
            if !self.command(&mut attempt.run, attempt.trial.commands, is_checked)? {
                attempt.trial.commands -= 1;
                break;
            }
        }
        attempt.conclude(&self.measures)
    }

    fn command(&self, run: &mut Run, number: u64, is_checked: bool) -> Result<bool, Diagnostic> {
        let command = run.choose(&self.bot)?;
        if command.is_null() {
            return Ok(false);
        }
        let result = match (self.verify, is_checked) {
            (true, _) => self.verified(run, &command),
            (_, true) => {
                run.submit(&command).and_then(|progress| progress.stuck.map_or(Ok(()), |error| Err(error.into())))
            }
            _ => run.submit_unchecked(&command),
        };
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
