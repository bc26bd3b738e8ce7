//! Seeded clicks and keys, in short bursts that start all over each bundled pack.
//!
//! No script may fail, no screen may have a flaw, every scene must be met, and every kind of screen must have a way out.
//! `MONKEY_SEED` and `MONKEY_INPUTS` choose another run; `-- --nocapture` prints what was met.

mod gesture;
mod way_out;
mod witness;

use std::collections::BTreeMap;
use std::process::Command;

use riftloom::internals::{Opening, Rules, Run};

use crate::headless::{Headless, rules_of};
use crate::support::{Workshop, checkout};
use crate::tour::{self, Stop, Tour};
use gesture::{Dice, Gesture};
use witness::{SIZES, Witness};

const INPUTS: u64 = 20_000;
const BURST: u64 = 100;
/// A burst ends this many inputs after it has left the scene that it began in, or most would be spent in fights.
const STRAYING: u64 = 12;
/// The most commands that the bot gives to carry runs forward. They are not among the inputs.
const TOUR_COMMANDS: usize = 3000;

#[test]
fn emblem() {
    unleash("emblem", &["emblem:fight", "emblem:run"]);
}

#[test]
fn tinker() {
    unleash("tinker", &["tinker:fight", "tinker:run"]);
}

#[test]
fn funcy() {
    unleash("funcy", &["core:choice", "core:event", "core:map", "core:shop", "core:story"]);
}

#[test]
fn crossroads() {
    let of_other_campaigns = [
        "funcy:delve",
        "funcy:menu",
        "tinker:fight",
        "tinker:hub",
        "tinker:menu",
        "tinker:next_floor",
        "tinker:run",
        "tinker:summary",
    ];
    unleash("crossroads", &[&["emblem:fight", "emblem:run"], &of_other_campaigns[..]].concat());
}

fn number_from_environment(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|number| number.parse().expect("a whole number"))
}

/// `never_shown` are the scenes that the pack does not use, or that only push others and never wait for the player.
fn unleash(pack: &str, never_shown: &[&str]) {
    let seed = number_from_environment("MONKEY_SEED").unwrap_or(1);
    if std::env::var_os("MONKEY_IS_CAGED").is_none() {
        return cage(pack, seed);
    }
    let (rules, inputs) = (rules_of(pack), number_from_environment("MONKEY_INPUTS").unwrap_or(INPUTS));
    let mut tour = tour::tour(&rules, seed, TOUR_COMMANDS);
    let mut detours = take_detours(&rules, &mut tour);
    let (mut dice, mut witness) = (Dice::new(seed), Witness::new(&rules, seed));
    let mut given: BTreeMap<String, u64> = BTreeMap::new();
    for burst in 0.. {
        let left = inputs - given.values().sum::<u64>();
        if left == 0 {
            break;
        }
        let (place, opening) = match detours.pop() {
            Some(stop) => (stop.place.clone(), stop.opening()),
            None => start_of(burst, &rules, &tour, &mut dice),
        };
        let size = *dice.pick(&SIZES);
        let mut game = Headless::open(&rules, opening, size, false);
        witness.begin(place, size);
        play_burst(&mut game, BURST.min(left), &mut dice, &mut witness, &mut given);
    }
    let moments = witness.take_moments();
    println!("{pack}: {} kinds of screen; clicks and keys in each scene: {given:#?}", moments.len());
    for moment in &moments {
        way_out::check(&rules, moment, &mut dice, &mut witness);
    }
    for scene in rules.catalogue.ids("riftloom:scene") {
        match (given.contains_key(scene), never_shown.contains(&scene)) {
            (false, false) => witness.object(format!("the scene `{scene}` was never met"), String::new()),
            (true, true) => witness.object(format!("the scene `{scene}` is listed as never shown"), String::new()),
            _ => {}
        }
    }
    witness.conclude();
}

/// Runs this test again in a process whose saves and settings are its own, and whose new runs have known seeds.
fn cage(pack: &str, seed: u64) {
    let (workshop, mut test) = (Workshop::new(), Command::new(std::env::current_exe().unwrap()));
    test.args([&format!("monkey::{pack}"), "--exact", "--nocapture"]).env("MONKEY_IS_CAGED", "1");
    let output =
        test.env("RIFTLOOM_HOME", workshop.path("home")).env("RIFTLOOM_SEED", seed.to_string()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    println!("{said}{}", String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && said.contains("1 passed"), "the monkey found fault with {pack}");
}

/// Adds a stop for each of `detours.lua`, from the middle of the bot's time on node maps.
fn take_detours(rules: &Rules, tour: &mut Tour) -> Vec<Stop> {
    let Some(from) = tour.get("core:map").map(|stops| stops[stops.len() / 2].clone()) else { return Vec::new() };
    let script = std::fs::read_to_string(checkout().join("tests/engine/monkey/detours.lua")).unwrap();
    let take = |name: &str| {
        let mut run = Run::open(rules, &from.snapshot.state()).unwrap();
        let taken = run.evaluate(&format!("(function() {script} end)()(game, data, {name})"));
        (taken.unwrap_or_else(|error| panic!("the detour {name}: {}", error.render())).0, run)
    };
    let mut stops = Vec::new();
    for name in take("nil").0.as_array().unwrap() {
        let run = take(&name.to_string()).1;
        let stop = Stop { place: format!("{}, and the detour {name}", from.place), snapshot: run.snapshot().clone() };
        tour.entry(run.scenes().pop().unwrap()).or_default().push(stop.clone());
        stops.push(stop);
    }
    stops
}

/// Bursts take the scenes and the menu in turn, but every fourth starts at any stop, and so mostly in a fight.
fn start_of(burst: usize, rules: &Rules, tour: &Tour, dice: &mut Dice) -> (String, Opening) {
    let stops: Vec<_> = match tour.values().nth((burst - burst / 4) % (tour.len() + 1)) {
        _ if burst % 4 == 3 => tour.values().flatten().collect(),
        Some(stops) => stops.iter().collect(),
        None => return ("the campaign's menu".into(), Opening::Campaign(tour::setup(rules, None, burst as u64))),
    };
    let stop = dice.pick(&stops);
    (stop.place.clone(), stop.opening())
}

/// It ends early if the monkey leaves the game, or a script fails.
fn play_burst(
    game: &mut Headless,
    mut inputs: u64,
    dice: &mut Dice,
    witness: &mut Witness,
    given: &mut BTreeMap<String, u64>,
) {
    game.settle();
    let first = game.run().scenes().pop().unwrap();
    while inputs > 0
        && let Some((scene, report)) = witness.look(game)
    {
        if scene != first {
            inputs = inputs.min(STRAYING);
        }
        let gesture = Gesture::any(&report, witness.size, dice);
        if gesture.is_input() {
            *given.entry(scene).or_default() += 1;
            inputs -= 1;
        }
        witness.perform(game, gesture);
        // Now and then the next input comes in the middle of the cues.
        if dice.one_in(6) {
            game.wait(0.0);
            game.wait(dice.below(100) as f32 / 100.0);
            game.ui.draw();
        } else {
            game.settle();
        }
    }
    if inputs == 0 {
        witness.look(game);
    }
}
