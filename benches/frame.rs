//! Our own work for one frame at 1920 by 1080: the view in Lua, reading its tree, layout and the draw list.
//!
//! Each campaign's busiest screen is found by timing the stops of a bot's tour, with a piece selected or none.
//! A hover finds the views' caches warm, so the frame after each command of the bot's runs is timed as well.

#[path = "../tests/engine/headless.rs"]
#[allow(dead_code)]
mod headless;
#[path = "../tests/engine/tour.rs"]
mod tour;

use std::hint::black_box;
use std::rc::Rc;
use std::time::Duration;

use cpu_time::ThreadTime;
use criterion::{Criterion, criterion_group, criterion_main};
use headless::{Headless, rules_of};
use riftloom::internals::{App, Event, Input, Point, Rules, Run, Setup};
use serde_json::json;
use tour::Stop;

const FRAME: f32 = 1.0 / 60.0;
const TOUR_COMMANDS: usize = 3000;
/// How many of a scene's stops are tried, and how many pieces are selected at each.
const STOPS_TRIED: usize = 40;
const PIECES_TRIED: usize = 2;
/// How far a scenario and a run are followed, command by command.
const SCENARIO_COMMANDS: usize = 40;
const RUN_COMMANDS: usize = 1000;
const RUN_SEEDS: [u64; 2] = [1, 2];
/// Each is played this often, and a command's figure is the middle one.
const PASSES: usize = 3;

struct Screen<'a> {
    rules: &'a Rules,
    scene: &'a str,
    stop: &'a Stop,
    selected: Option<Point>,
}

impl Screen<'_> {
    fn open(&self) -> Headless {
        let mut game = Headless::open(self.rules, self.stop.opening(), (1920.0, 1080.0), true);
        game.settle();
        self.selected.into_iter().for_each(|at| game.click(at));
        game.settle();
        game
    }

    /// The pointer goes from piece to piece, and every frame has a new view.
    fn rebuilt(&self, frames: u64) -> Duration {
        let mut game = self.open();
        let pieces = game.pieces();
        let started = ThreadTime::now();
        for frame in 0..frames as usize {
            let before = game.shell.screen();
            pieces.get(frame % pieces.len().max(1)).into_iter().for_each(|at| game.send(Event::Move(*at)));
            game.wait(FRAME);
            if Rc::ptr_eq(&before, &game.shell.screen()) {
                // Any input makes the shell ask for the view again, and this one does nothing else.
                game.shell.input(Input::Command(json!({ "type": "riftloom:dismiss" })));
                game.wait(FRAME);
            }
            drop(before);
            black_box(game.ui.draw());
        }
        started.elapsed()
    }

    /// The bot plays on, and the frames in which its cues play are timed.
    fn animating(&self, frames: u64) -> Duration {
        let (mut game, mut spent) = (self.open(), Duration::ZERO);
        let (scenes, bot) = (game.run().scenes(), self.rules.catalogue.best_bot(&game.run().setup().campaign));
        for _ in 0..frames {
            while !game.ui.is_busy() {
                if game.run().scenes() != scenes || game.run().outcome().is_some() {
                    game = self.open();
                }
                let command = game.run().choose(&bot).unwrap();
                game.shell.input(Input::Command(command));
                game.wait(0.0);
            }
            let started = ThreadTime::now();
            game.wait(FRAME);
            black_box(game.ui.draw());
            spent += started.elapsed();
        }
        spent
    }
}

fn frame(criterion: &mut Criterion) {
    for pack in ["emblem", "tinker", "funcy"] {
        let rules = rules_of(pack);
        let tour = tour::tour(&rules, 1, TOUR_COMMANDS);
        let mut busiest: Vec<(Duration, Screen)> =
            tour.iter().map(|(scene, stops)| busiest(&rules, scene, stops)).collect();
        busiest.sort_by_key(|(cost, _)| std::cmp::Reverse(*cost));
        for (cost, screen) in &busiest {
            println!("{pack}: about {cost:.1?} in {}, at {}", screen.scene, screen.stop.place);
        }
        after_commands(&rules, pack);
        let screen = &busiest[0].1;
        let (_, fight) = busiest.iter().find(|(_, screen)| !screen.open().pieces().is_empty()).expect("a board");
        criterion
            .bench_function(&format!("{pack}/rebuilt"), |bencher| bencher.iter_custom(|frames| screen.rebuilt(frames)));
        criterion.bench_function(&format!("{pack}/animating"), |bencher| {
            bencher.iter_custom(|frames| fight.animating(frames))
        });
    }
}

fn busiest<'a>(rules: &'a Rules, scene: &'a str, stops: &'a [Stop]) -> (Duration, Screen<'a>) {
    let mut screens = Vec::new();
    for stop in stops.iter().step_by(stops.len().div_ceil(STOPS_TRIED)) {
        let screen = |selected| Screen { rules, scene, stop, selected };
        let pieces = screen(None).open().pieces().into_iter().take(PIECES_TRIED);
        screens.extend(pieces.map(Some).chain([None]).map(screen));
    }
    let timed = screens.into_iter().map(|screen| (screen.rebuilt(8) / 8, screen));
    timed.max_by_key(|(cost, _)| *cost).expect("a scene has a stop")
}

fn after_commands(rules: &Rules, pack: &str) {
    let runs = RUN_SEEDS.map(|seed| (tour::setup(rules, None, seed), RUN_COMMANDS));
    let scenarios = rules.catalogue.scenarios.iter().filter(|scenario| scenario.campaign == runs[0].0.campaign);
    let scenarios = scenarios.map(|scenario| (tour::setup(rules, Some(&scenario.id), 1), SCENARIO_COMMANDS));
    let mut frames = Vec::new();
    for (setup, commands) in scenarios.chain(runs.clone()) {
        let passes: [_; PASSES] = std::array::from_fn(|_| follow_bot(rules, &setup, commands));
        for (given, (_, scene)) in passes[0].iter().enumerate() {
            let mut costs = passes.each_ref().map(|pass| pass[given].0);
            costs.sort();
            let name = setup.scenario.as_ref().unwrap_or(&setup.campaign);
            let place = format!("{scene}, at {name} with seed {}, after {} commands", setup.seed, given + 1);
            frames.push((costs[PASSES / 2], place));
        }
    }
    frames.sort();
    let count = frames.len();
    let [(median, _), (most, _), (worst, place)] = [count / 2, count * 99 / 100, count - 1].map(|rank| &frames[rank]);
    println!("{pack}: after {count} commands, median {median:.1?}, 99% under {most:.1?}, worst {worst:.1?} in {place}");
}

/// The cost and the scene of the frame after each command. Its cues are run to their end within it, since the window
/// lays a screen out only then.
fn follow_bot(rules: &Rules, setup: &Setup, commands: usize) -> Vec<(Duration, String)> {
    let (run, _) = Run::start(rules, &setup.first_state()).unwrap();
    let stop = Stop { place: String::new(), snapshot: run.snapshot().clone() };
    let mut game = Screen { rules, scene: "", stop: &stop, selected: None }.open();
    let (bot, mut frames) = (rules.catalogue.best_bot(&setup.campaign), Vec::new());
    while frames.len() < commands && game.run().outcome().is_none() {
        let command = game.run().choose(&bot).unwrap();
        game.shell.input(Input::Command(command));
        let started = ThreadTime::now();
        game.settle();
        black_box(game.ui.draw());
        frames.push((started.elapsed(), game.run().scenes().pop().unwrap_or_default()));
    }
    frames
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = frame
}
criterion_main!(benches);

/// As in the binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
