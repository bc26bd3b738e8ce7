//! What a monkey can do, and how it chooses.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use riftloom::internals::{Event, Point, Report};

use crate::headless::Headless;

const FOCUS_KEYS: [&str; 10] = ["tab", "shift+tab", "up", "down", "left", "right", "enter", "enter", "space", "escape"];
const STRAY_KEYS: [&str; 9] = ["page_up", "page_down", "home", "end", "backspace", "delete", "f1", "ctrl+z", "é"];
/// How far from a piece a click on the board may fall, in cells.
const NEARBY: usize = 3;

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

/// A place in the window, and what is there.
#[derive(Clone, Debug)]
pub struct Aim(pub Point, pub String);

#[derive(Clone, Debug)]
pub enum Gesture {
    Click(Aim),
    Drag(Aim, Aim),
    Key(String),
    Hover(Aim),
    Wheel(Aim, f32),
}

impl Aim {
    pub fn targets(report: &Report) -> Vec<Aim> {
        let usable = report.targets.iter().filter(|target| !target.disabled);
        usable.map(|target| Aim(target.center(), target.id.as_ref().unwrap_or(&target.text).clone())).collect()
    }

    /// A piece, or a cell near one: most other cells do nothing.
    pub fn cell(report: &Report, dice: &mut Dice) -> Option<Aim> {
        let board = report.boards.iter().max_by_key(|board| board.tile).filter(|board| !board.pieces.is_empty())?;
        let piece = dice.pick(&board.pieces).cell - 1;
        let spread = if dice.one_in(2) { 0 } else { NEARBY };
        let mut near =
            |place: usize, count: usize| (place + dice.below(2 * spread + 1)).saturating_sub(spread).min(count - 1);
        let cell =
            near(piece / board.columns, board.rows) * board.columns + near(piece % board.columns, board.columns) + 1;
        Some(Aim(board.center_of(cell), format!("cell {cell}")))
    }

    pub fn anywhere((width, height): (f32, f32), dice: &mut Dice) -> Aim {
        Aim(Point { x: dice.below(width as usize) as f32, y: dice.below(height as usize) as f32 }, "anywhere".into())
    }

    fn any(report: &Report, size: (f32, f32), dice: &mut Dice) -> Aim {
        let cell = if dice.one_in(3) { None } else { Aim::cell(report, dice) };
        let targets = Aim::targets(report);
        match cell {
            _ if dice.one_in(10) => Aim::anywhere(size, dice),
            Some(cell) => cell,
            None if targets.is_empty() => Aim::anywhere(size, dice),
            None => dice.pick(&targets).clone(),
        }
    }
}

pub fn is_paused(report: &Report) -> bool {
    report.targets.iter().any(|target| target.id.as_deref() == Some("riftloom:resume"))
}

impl Gesture {
    pub fn any(report: &Report, size: (f32, f32), dice: &mut Dice) -> Gesture {
        // Most of the engine's menu leads out of the game, which is not what is on trial.
        if is_paused(report) && !dice.one_in(5) {
            return Gesture::Key("escape".into());
        }
        match dice.below(100) {
            0..44 => Gesture::Click(Aim::any(report, size, dice)),
            44..47 => Gesture::Drag(Aim::any(report, size, dice), Aim::any(report, size, dice)),
            47..50 => Gesture::Wheel(Aim::any(report, size, dice), dice.below(13) as f32 - 8.0),
            50..58 => Gesture::Hover(Aim::anywhere(size, dice)),
            58..72 if !report.keys.is_empty() => Gesture::Key(dice.pick(&report.keys).clone()),
            72..75 => Gesture::Key(char::from(b'!' + dice.below(94) as u8).into()),
            75..78 => Gesture::Key(dice.pick(&STRAY_KEYS).to_string()),
            _ => Gesture::Key(dice.pick(&FOCUS_KEYS).to_string()),
        }
    }

    /// Whether it is a click or a key.
    pub fn is_input(&self) -> bool {
        !matches!(self, Gesture::Hover(_) | Gesture::Wheel(..))
    }

    pub fn perform(&self, game: &mut Headless) {
        match self {
            Gesture::Click(Aim(at, _)) => game.click(*at),
            Gesture::Drag(Aim(from, _), Aim(to, _)) => {
                [Event::Press(*from), Event::Move(*to), Event::Release(*to)]
                    .into_iter()
                    .for_each(|event| game.send(event));
            }
            Gesture::Key(name) => game.send(Event::Key(name.parse().unwrap())),
            Gesture::Hover(Aim(at, _)) => game.send(Event::Move(*at)),
            Gesture::Wheel(Aim(at, _), notches) => {
                game.send(Event::Move(*at));
                game.send(Event::Wheel(*notches));
            }
        }
    }
}

impl std::fmt::Display for Gesture {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let place = |Aim(at, name): &Aim| format!("{name} at {}, {}", at.x, at.y);
        match self {
            Gesture::Click(aim) => write!(out, "click {}", place(aim)),
            Gesture::Drag(from, to) => write!(out, "drag {} to {}", place(from), place(to)),
            Gesture::Key(name) => write!(out, "key {name}"),
            Gesture::Hover(aim) => write!(out, "hover {}", place(aim)),
            Gesture::Wheel(aim, notches) => write!(out, "wheel {notches} over {}", place(aim)),
        }
    }
}
