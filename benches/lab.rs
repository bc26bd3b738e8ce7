//! Our own work for each frame of `play --dev` with the lab open, by the clock: alone, and while its odds are fought.
//!
//! It needs two cores. A frame that takes longer by the clock than in CPU time has waited for something.

#[path = "../tests/engine/headless.rs"]
#[allow(dead_code)]
mod headless;

use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use headless::{Headless, loader_of};
use riftloom::internals::{App, Choices, Event, Input, Opening, Play, PlayOptions, Shell, Ui, text};
use serde_json::json;

const FRAME: Duration = Duration::from_micros(16_667);
const FRAMES: usize = 180;
const FIGHTS: [(&str, &str); 2] = [("emblem", "emblem_void:chronophage"), ("funcy", "funcy:crowd_300")];

fn open(pack: &str, scenario: &str) -> Headless {
    let mut loader = loader_of(pack);
    let rules = loader.rules().unwrap();
    let choices = Choices { scenario: Some(scenario.into()), seed: 1, ..Choices::default() };
    let opening = Opening::Run(rules.catalogue.setup(rules.sources(), &choices).unwrap());
    let options = PlayOptions { dev: true, opens_lab: true, scratch: true, ..PlayOptions::default() };
    let play = Play::open(loader, &rules, opening, options).unwrap();
    let mut game = Headless { shell: Shell::playing(play), ui: Ui::new(1920.0, 1080.0) };
    game.settle();
    black_box(game.ui.draw());
    game
}

/// Sixty times a second the pointer moves to another piece. The first frame also handles `request`.
fn measure(name: &str, game: &mut Headless, mut request: Option<Input>) {
    let (pieces, mut times, mut longest_wait) = (game.pieces(), Vec::new(), Duration::ZERO);
    for at in pieces.iter().cycle().take(FRAMES) {
        let (started, working) = (Instant::now(), ThreadTime::now());
        request.take().into_iter().for_each(|request| game.shell.input(request));
        game.shell.poll();
        game.send(Event::Move(*at));
        game.wait(FRAME.as_secs_f32());
        black_box(game.ui.draw());
        let (worked, spent) = (working.elapsed(), started.elapsed());
        times.push(spent);
        longest_wait = longest_wait.max(spent.saturating_sub(worked));
        std::thread::sleep(FRAME.saturating_sub(spent));
    }
    times.sort();
    let [median, most, worst] = [FRAMES / 2, FRAMES * 95 / 100, FRAMES - 1].map(|rank| times[rank]);
    println!("{name}: median {median:.1?}, 95% under {most:.1?}, worst {worst:.1?}; longest wait {longest_wait:.1?}");
}

fn main() {
    for (pack, scenario) in FIGHTS {
        let mut game = open(pack, scenario);
        measure(&format!("{scenario} alone"), &mut game, None);
        let start_odds = Input::Action(json!({ "type": "riftloom:lab", "do": "odds" }));
        measure(&format!("{scenario} with odds"), &mut game, Some(start_odds));
        let lab = text::render(&game.shell.overlay().unwrap(), &|key| game.shell.text(key));
        println!("  by then: {}", lab.lines().find(|line| line.contains(" of 200")).expect("the odds show").trim());
    }
}

/// As in the binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
