//! Moments from all over a pack, for tests and benchmarks to start at: its scenarios, and runs of its best bot.

use std::collections::BTreeMap;

use riftloom::internals::{Choices, Opening, Outcome, Rules, Run, Setup, Snapshot};

/// Within a scene, a stop is made after this many commands.
const STOP_EVERY: usize = 20;
/// A scenario is played this far.
const SCENARIO_COMMANDS: usize = 41;

#[derive(Clone)]
pub struct Stop {
    /// How the bot got here.
    pub place: String,
    pub snapshot: Snapshot,
}

impl Stop {
    pub fn opening(&self) -> Opening {
        Opening::Saved { path: riftloom::internals::paths::saves().join("tour.ron"), state: self.snapshot.state() }
    }
}

/// The stops in each scene.
pub type Tour = BTreeMap<String, Vec<Stop>>;

pub fn setup(rules: &Rules, scenario: Option<&str>, seed: u64) -> Setup {
    let choices = Choices { seed, scenario: scenario.map(Into::into), ..Choices::default() };
    rules.catalogue.setup(rules.sources(), &choices).unwrap()
}

/// Plays the start of each scenario of the main campaign, then runs from `seed` on, until one is won or `commands` are
/// spent.
pub fn tour(rules: &Rules, seed: u64, mut commands: usize) -> Tour {
    let (mut tour, campaign) = (Tour::new(), setup(rules, None, seed).campaign);
    for scenario in rules.catalogue.scenarios.iter().filter(|scenario| scenario.campaign == campaign) {
        play(rules, &setup(rules, Some(&scenario.id), seed), SCENARIO_COMMANDS, &mut tour);
    }
    for seed in seed.. {
        let (given, outcome) = play(rules, &setup(rules, None, seed), commands, &mut tour);
        commands -= given;
        if commands == 0 || outcome == Some(Outcome::Victory) {
            break;
        }
    }
    tour
}

fn play(rules: &Rules, setup: &Setup, most: usize, tour: &mut Tour) -> (usize, Option<Outcome>) {
    let (mut run, _) = Run::start(rules, &setup.first_state()).unwrap();
    let (bot, mut scenes) = (rules.catalogue.best_bot(&setup.campaign), Vec::new());
    let name = setup.scenario.as_ref().unwrap_or(&setup.campaign);
    for given in 0..most {
        let place = || format!("{name} with seed {}, after {given} of the bot's commands", setup.seed);
        let before = std::mem::replace(&mut scenes, run.scenes());
        if before != scenes || given % STOP_EVERY == 0 || run.outcome().is_some() {
            let stop = Stop { place: place(), snapshot: run.snapshot().clone() };
            tour.entry(scenes.last().unwrap().clone()).or_default().push(stop);
        }
        if run.outcome().is_some() {
            return (given, run.outcome());
        }
        let progress = run.choose(&bot).and_then(|command| run.submit(&command).map_err(|why| why.into_diagnostic()));
        if let Some(error) = progress.map_or_else(Some, |progress| progress.stuck) {
            panic!("{}: {}", place(), error.render());
        }
    }
    (most, None)
}
