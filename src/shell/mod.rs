//! What the front ends show and drive: the launcher, a game being played, and the engine's own screens over it.
//! Those screens are widget trees like any mod's, but are built here so that they work when scripts do not.

mod launcher;
mod opening;
mod overlay;
mod play;
mod slots;
mod widgets;

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use serde_json::Value;

use crate::script::Sources;
use crate::sprites::Sprites;
use crate::ui::{App, Cue, Input, Widget};
use launcher::Launcher;
pub use opening::{Opening, PlayOptions};
pub use play::Play;

/// What a place asks of the shell after an input.
enum Next {
    Stay,
    Play(Box<Play>),
    Leave,
    Quit,
}

pub struct Shell {
    /// Absent when a game was started from the command line.
    launcher: Option<Launcher>,
    play: Option<Box<Play>>,
    drawn: Option<(Rc<Widget>, Option<Rc<Widget>>)>,
    /// How many runs were played in games that have been left.
    earlier_runs: u64,
    finished: bool,
}

impl Shell {
    pub fn launcher() -> Shell {
        Shell { launcher: Some(Launcher::new()), play: None, drawn: None, earlier_runs: 0, finished: false }
    }

    pub fn playing(play: Play) -> Shell {
        Shell { launcher: None, play: Some(Box::new(play)), drawn: None, earlier_runs: 0, finished: false }
    }

    fn sources(&self) -> &Sources {
        let playing = self.play.as_ref().map(|play| play.sources());
        playing.or(self.launcher.as_ref().map(Launcher::sources)).expect("the shell is always in one place")
    }

    fn drawn(&mut self) -> &(Rc<Widget>, Option<Rc<Widget>>) {
        self.drawn.get_or_insert_with(|| match (&mut self.play, &self.launcher) {
            (Some(play), _) => (play.screen(), Some(Rc::new(overlay::over(play)))),
            (None, launcher) => (Rc::new(launcher.as_ref().expect("the shell is always in one place").screen()), None),
        })
    }
}

impl App for Shell {
    fn poll(&mut self) {
        if self.play.as_mut().is_some_and(|play| play.poll()) {
            self.drawn = None;
        }
    }

    fn screen(&mut self) -> Rc<Widget> {
        self.drawn().0.clone()
    }

    fn overlay(&mut self) -> Option<Rc<Widget>> {
        self.drawn().1.clone()
    }

    fn input(&mut self, input: Input) {
        self.drawn = None;
        let next = match (&mut self.play, &mut self.launcher, input) {
            (Some(play), _, input) => play.input(input),
            (None, Some(launcher), Input::Action(action) | Input::Command(action)) => launcher.act(&action),
            (None, None, _) => Next::Quit,
        };
        match (next, &mut self.launcher) {
            (Next::Stay, _) => {}
            (Next::Play(play), _) => self.play = Some(play),
            (Next::Leave, Some(launcher)) => {
                self.earlier_runs += self.play.take().map_or(0, |play| play.runs) + 1;
                launcher.refresh();
            }
            (Next::Leave | Next::Quit, _) => self.finished = true,
        }
    }

    fn take_cues(&mut self) -> Vec<Cue> {
        self.play.as_mut().map(|play| std::mem::take(&mut play.cues)).unwrap_or_default()
    }

    fn session(&self) -> u64 {
        self.earlier_runs + self.play.as_ref().map_or(0, |play| play.runs)
    }

    fn sprites(&self) -> &Sprites {
        &self.sources().sprites
    }

    fn text(&self, key: &str) -> String {
        self.sources().template(key)
    }

    fn close(&mut self) {
        if let Some(Err(error)) = self.play.as_mut().map(|play| play.store()) {
            eprintln!("{error}");
        }
    }

    fn finished(&self) -> bool {
        self.finished
    }
}

/// Short enough to read out to a friend.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// The part after `riftloom:` of a command that the shell obeys itself.
fn engine_command(command: &Value) -> Option<&str> {
    command["type"].as_str()?.strip_prefix("riftloom:")
}
