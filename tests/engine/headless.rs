//! The window's front end over the real shell, with no display and no clock.

use riftloom::internals::{Event, Loader, Opening, Play, PlayOptions, Point, Rules, Run, Selection, Shell, Ui};

pub const PACKS: [&str; 4] = ["emblem", "tinker", "funcy", "crossroads"];
/// Longer than any run of cues, in seconds.
const AGES: f32 = 600.0;

pub fn loader_of(pack: &str) -> Loader {
    Loader::new(Selection::new(pack))
}

pub fn rules_of(pack: &str) -> Rules {
    loader_of(pack).rules().unwrap_or_else(|errors| panic!("{}", errors[0].render()))
}

pub struct Headless {
    pub shell: Shell,
    pub ui: Ui,
}

impl Headless {
    /// Nothing is drawn until time passes. With `scratch`, the player's profile and saves are left alone.
    pub fn open(rules: &Rules, opening: Opening, size: (f32, f32), scratch: bool) -> Headless {
        Headless::with(loader_of(&rules.sources().mods.name), rules, opening, size, scratch)
    }

    pub fn with(
        loader: Loader,
        rules: &Rules,
        opening: Opening,
        (width, height): (f32, f32),
        scratch: bool,
    ) -> Headless {
        let play = Play::open(loader, rules, opening, PlayOptions { scratch, ..PlayOptions::default() });
        let play = play.unwrap_or_else(|error| panic!("{}", error.render()));
        Headless { shell: Shell::playing(play), ui: Ui::new(width, height) }
    }

    pub fn run(&mut self) -> &mut Run {
        self.shell.run().expect("a game is in front")
    }

    pub fn send(&mut self, event: Event) {
        self.ui.handle(&mut self.shell, event);
    }

    /// One frame. Returns whether there is something new to draw.
    pub fn wait(&mut self, seconds: f32) -> bool {
        self.ui.update(&mut self.shell, seconds)
    }

    /// Until the cues have played, and any tooltip shows.
    pub fn settle(&mut self) {
        for seconds in [0.0, AGES, AGES] {
            self.wait(seconds);
        }
    }

    pub fn click(&mut self, at: Point) {
        self.send(Event::Press(at));
        self.send(Event::Release(at));
    }

    /// The middle of each piece on the boards.
    pub fn pieces(&self) -> Vec<Point> {
        let boards = self.ui.quick_report().boards;
        boards.iter().flat_map(|board| board.pieces.iter().map(|piece| board.center_of(piece.cell))).collect()
    }
}
