//! From every kind of screen, by the left mouse button alone and by the keyboard alone, a player can
//!
//! - open the engine's menu, and
//! - without that menu, get to another scene or out of the run. On a board it is enough to give a command that is
//!   accepted, since a fight is left by playing it.

use std::collections::HashMap;

use riftloom::internals::{App, Opening, Report, Rules};

use super::gesture::{Aim, Dice, Gesture, is_paused};
use super::witness::{Moment, SIZES, Witness};
use crate::headless::Headless;

const MOST_TRIES: usize = 800;
const MENU: &str = "riftloom:menu";
const ARROWS: [&str; 4] = ["up", "down", "left", "right"];
/// Tab, the wheel and a board lead somewhere new for about this many tries.
const LONG_ROUND: usize = 12;

#[derive(Clone, Copy, Debug)]
enum Device {
    Mouse,
    Keyboard,
}

pub fn check(rules: &Rules, moment: &Moment, dice: &mut Dice, witness: &mut Witness) {
    for device in [Device::Mouse, Device::Keyboard] {
        for (goal, wants_menu) in [("to the engine's menu", true), ("onward", false)] {
            let open = || {
                let mut game = Headless::open(rules, without_saves(moment.stop.opening()), SIZES[0], true);
                game.run().set_view_state(&moment.view_state).unwrap();
                game.settle();
                game
            };
            witness.begin(moment.stop.place.clone(), SIZES[0]);
            if !search(&mut open(), device, wants_menu, dice, witness) {
                let mut game = open();
                let scene = game.run().scenes().pop().unwrap();
                witness.object_to(&mut game, format!("{scene}: there is no way {goal} by {device:?} alone"));
            }
        }
    }
}

/// A menu lists the saves of its time, and later bursts have played those runs to their end.
fn without_saves(mut opening: Opening) -> Opening {
    if let Opening::Saved { state, .. } = &mut opening
        && let Some(saved) = state["setup"].get_mut("saved")
    {
        *saved = serde_json::json!([]);
    }
    opening
}

/// Tries whatever has been tried least.
fn search(game: &mut Headless, device: Device, wants_menu: bool, dice: &mut Dice, witness: &mut Witness) -> bool {
    let place = |game: &mut Headless| (game.shell.session(), game.run().scenes(), game.run().outcome());
    let (start, hash) = (place(game), game.run().snapshot().hash.clone());
    let (mut tries, mut was_on_board) = (HashMap::<String, usize>::new(), false);
    for _ in 0..MOST_TRIES {
        if game.shell.finished() {
            return !wants_menu;
        }
        let Some((_, report)) = witness.look(game) else {
            if game.shell.failure().is_some() {
                return false;
            }
            // One of the engine's own screens, which a game's button may open.
            witness.perform(game, Gesture::Key("escape".into()));
            continue;
        };
        let has_moved_on = place(game) != start || (was_on_board && game.run().snapshot().hash != hash);
        if if wants_menu { is_paused(&report) } else { has_moved_on } {
            return true;
        }
        was_on_board |= !report.boards.is_empty();
        let mut options = options(&report, device, dice);
        let is_for_menu = |name: &str| [MENU, "menu", "f10", "escape"].contains(&name);
        if is_paused(&report) {
            options.retain(|(name, ..)| name == "riftloom:resume" || name == "escape");
        }
        let turn = dice.below(options.len());
        options.rotate_left(turn);
        let wear = |(name, round, _): &(String, usize, Gesture)| {
            (tries.get(name).unwrap_or(&0) / round, is_for_menu(name) != wants_menu, *round)
        };
        let (name, _, gesture) = options.into_iter().min_by_key(wear).unwrap();
        *tries.entry(name).or_default() += 1;
        witness.perform(game, gesture);
        game.settle();
    }
    false
}

/// Each with a name to count its tries by, and how many of those make a round.
fn options(report: &Report, device: Device, dice: &mut Dice) -> Vec<(String, usize, Gesture)> {
    let key = |name: &str| Gesture::Key(name.into());
    let mut options = Vec::new();
    match device {
        Device::Mouse => {
            options.extend(Aim::targets(report).into_iter().map(|aim| (aim.1.clone(), 1, Gesture::Click(aim))));
            options.extend(Aim::cell(report, dice).map(|aim| ("a cell".into(), LONG_ROUND, Gesture::Click(aim))));
            options.push(("the wheel".into(), LONG_ROUND, Gesture::Wheel(Aim::anywhere(SIZES[0], dice), -5.0)));
        }
        Device::Keyboard => {
            options.extend(report.keys.iter().map(|name| (name.clone(), 1, key(name))));
            options.push((format!("enter on {:?}", report.focus), 1, key("enter")));
            options.push(("tab".into(), LONG_ROUND, key("tab")));
            options.push(("an arrow".into(), LONG_ROUND, key(ARROWS[dice.below(ARROWS.len())])));
        }
    }
    options
}
