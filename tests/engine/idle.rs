//! A screen that nobody touches costs nothing.

use riftloom::internals::{App, Event, Opening, Point};

use crate::headless::{Headless, PACKS, rules_of};
use crate::tour::setup;

const FRAME: f32 = 1.0 / 60.0;

#[test]
fn an_idle_screen_runs_no_lua_and_asks_for_no_frame() {
    for pack in PACKS {
        let rules = rules_of(pack);
        let fight = setup(&rules, Some(&rules.catalogue.scenarios[0].id), 1);
        let openings =
            [Opening::Campaign(setup(&rules, None, 1)), Opening::Run(setup(&rules, None, 1)), Opening::Run(fight)];
        for opening in openings {
            let (calls, mut game) = (rules.vm.calls(), Headless::open(&rules, opening, (1280.0, 720.0), true));
            game.settle();
            // A pointer that rests on something must not keep it busy either.
            game.send(Event::Move(game.pieces().pop().unwrap_or(Point { x: 640.0, y: 360.0 })));
            game.settle();
            game.settle();
            assert!(rules.vm.calls() > calls, "{pack}: opening a screen is counted");

            let calls = rules.vm.calls();
            for _ in 0..600 {
                game.shell.poll();
                assert!(!game.wait(FRAME), "{pack}: there is nothing new to draw");
            }
            game.ui.draw();
            assert_eq!(rules.vm.calls(), calls, "{pack}");
        }
    }
}
