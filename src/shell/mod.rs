//! What the front ends show and drive: the launcher, a game being played, and the engine's own screens over it.
//! Those screens are widget trees like any mod's, but are built here so that they work when scripts do not.

mod changes;
mod controls;
mod damaged;
mod hints;
mod keeper;
mod lab;
mod launcher;
mod lost_settings;
mod manager;
mod opening;
mod overlay;
mod play;
mod saved_runs;
mod settings;
mod slots;
mod widgets;

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::Value;

use crate::diagnostic::Diagnostic;
use crate::game::{Loader, Preferences, Rules, Run, Save};
use crate::script::Sources;
use crate::sounds::Sounds;
use crate::sprites::Sprites;
use crate::ui::{self, App, Comfort, Cue, Input, Key, Widget};
use launcher::Launcher;
use lost_settings::LostSettings;
pub use opening::{Opening, PlayOptions};
pub use play::Play;

/// What a place asks of the shell after an input.
enum Next {
    Stay,
    Play(Box<Play>),
    Ask(Box<dyn Dialog>),
    /// Closes a dialog.
    Back,
    Leave,
    Quit,
}

/// A screen that stands in front of the launcher or a game until it is answered.
trait Dialog {
    fn sources(&self) -> &Arc<Sources>;
    fn screen(&self) -> Widget;
    fn act(&mut self, action: &Value) -> Next;
    /// As [`App::awaits_key`].
    fn awaits_key(&self) -> bool {
        false
    }
    fn take_key(&mut self, _key: Key) {}
    /// What the player has chosen, if this is where that is done.
    fn comfort(&self) -> Option<Comfort> {
        None
    }
}

#[derive(Default)]
pub struct Shell {
    /// Absent when a game was started from the command line.
    launcher: Option<Launcher>,
    play: Option<Box<Play>>,
    /// The last is in front.
    dialogs: Vec<Box<dyn Dialog>>,
    drawn: Option<(Rc<Widget>, Option<Rc<Widget>>)>,
    /// How many runs were played in games that have been left.
    earlier_runs: u64,
    comfort: Comfort,
    finished: bool,
}

impl Shell {
    pub fn launcher() -> Shell {
        let launcher = Launcher::new();
        let comfort = Preferences::read().comfort(&launcher.sources().content);
        Shell { launcher: Some(launcher), comfort, ..Shell::default() }.after_checking_settings()
    }

    pub fn playing(play: Play) -> Shell {
        let comfort = play.loader.preferences.comfort(&play.sources().content);
        Shell { play: Some(Box::new(play)), comfort, ..Shell::default() }.after_checking_settings()
    }

    /// A save from anywhere but the player's own slots is played as a trial, and is never written to.
    pub fn resuming(loader: Loader, rules: Rules, path: &Path, mut options: PlayOptions) -> Result<Shell, Diagnostic> {
        options.scratch |= !slots::is_own(&rules.sources().mods.name, path);
        let mut shell = Shell { comfort: loader.preferences.comfort(&rules.sources().content), ..Shell::default() };
        shell.follow(changes::open_save(loader, rules, path.into(), Save::read(path)?, options)?);
        Ok(shell.after_checking_settings())
    }

    fn after_checking_settings(mut self) -> Shell {
        if let Some(warning) = LostSettings::if_so(self.sources()) {
            self.dialogs.push(Box::new(warning));
        }
        self
    }

    /// The run or menu that is being played, unless one of the engine's screens has taken its place.
    pub fn run(&mut self) -> Option<&mut Run> {
        self.play.as_mut().filter(|_| self.dialogs.is_empty()).map(|play| &mut play.session.run)
    }

    /// The error that the player is being shown in a game.
    pub fn failure(&self) -> Option<&Diagnostic> {
        self.play.as_ref()?.failure()
    }

    fn sources(&self) -> &Arc<Sources> {
        let asking = self.dialogs.last().map(|dialog| dialog.sources());
        let playing = self.play.as_ref().map(|play| play.sources());
        asking.or(playing).or(self.launcher.as_ref().map(Launcher::sources)).expect("the shell is always in one place")
    }

    fn drawn(&mut self) -> &(Rc<Widget>, Option<Rc<Widget>>) {
        if self.drawn.is_none() {
            ui::fall_back_on(&self.sources().fonts);
        }
        self.drawn.get_or_insert_with(|| match (self.dialogs.last(), &mut self.play, &self.launcher) {
            (Some(dialog), ..) => (Rc::new(dialog.screen()), None),
            (_, Some(play), _) => (play.screen(), Some(Rc::new(overlay::over(play)))),
            (.., launcher) => (Rc::new(launcher.as_ref().expect("the shell is always in one place").screen()), None),
        })
    }

    fn follow(&mut self, next: Next) {
        match (next, &mut self.launcher) {
            (Next::Stay, _) => {}
            (Next::Play(play), _) => {
                self.earlier_runs += self.play.replace(play).map_or(0, |play| play.runs) + 1;
                self.dialogs.clear();
            }
            (Next::Ask(dialog), _) => self.dialogs.push(dialog),
            (Next::Back, _) if self.play.is_some() || self.dialogs.len() > 1 => {
                self.dialogs.pop();
                self.play.iter_mut().for_each(|play| play.follow_preferences());
            }
            (Next::Back | Next::Leave, Some(launcher)) => {
                self.earlier_runs += self.play.take().map_or(0, |play| play.runs) + 1;
                self.dialogs.clear();
                launcher.refresh();
            }
            (Next::Back | Next::Leave | Next::Quit, _) => self.finished = true,
        }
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
        let next = match (self.dialogs.last_mut(), &mut self.play, &mut self.launcher, input) {
            (Some(dialog), play, _, Input::Action(action) | Input::Command(action)) => {
                if let Some(play) = play.as_mut().filter(|_| engine_command(&action) == Some("hints_again")) {
                    play.dismissed_hints.clear();
                }
                let next = dialog.act(&action);
                self.comfort = dialog.comfort().unwrap_or(self.comfort);
                next
            }
            (None, None, Some(launcher), Input::File(path)) => launcher.install(&path),
            (.., Input::File(_)) => Next::Stay,
            (_, Some(play), _, input) => play.input(input),
            (.., Some(launcher), Input::Action(action) | Input::Command(action)) => launcher.act(&action),
            (.., None, _) => Next::Quit,
        };
        self.follow(next);
    }

    fn take_cues(&mut self) -> Vec<Cue> {
        self.play.as_mut().map(|play| std::mem::take(&mut play.cues)).unwrap_or_default()
    }

    fn session(&self) -> u64 {
        self.earlier_runs + self.play.as_ref().map_or(0, |play| play.runs)
    }

    fn sprites(&self) -> &Sprites {
        let launcher = self.launcher.as_ref().filter(|_| self.play.is_none() && self.dialogs.is_empty());
        launcher.map_or(&self.sources().sprites, Launcher::sprites)
    }

    fn sounds(&self) -> &Sounds {
        &self.sources().sounds
    }

    fn comfort(&self) -> Comfort {
        self.comfort
    }

    fn toggle_full_screen(&mut self) {
        (self.comfort.full_screen, self.drawn) = (!self.comfort.full_screen, None);
        let (id, chosen) = (Comfort::FULL_SCREEN.into(), self.comfort.full_screen.into());
        if let Err(error) = Preferences::change(|preferences| drop(preferences.settings.insert(id, chosen))) {
            eprintln!("{error}");
        }
    }

    fn text(&self, key: &str) -> String {
        self.sources().template(key)
    }

    fn side_width(&self) -> f32 {
        self.play.as_ref().map_or(0.0, |play| play.side_width())
    }

    fn is_typing(&self) -> bool {
        self.dialogs.is_empty() && self.play.as_ref().is_some_and(|play| play.lab.is_typing() && !play.paused)
    }

    fn type_key(&mut self, key: &str) {
        self.drawn = None;
        self.play.iter_mut().for_each(|play| play.type_key(key));
    }

    fn awaits_key(&self) -> bool {
        self.dialogs.last().is_some_and(|dialog| dialog.awaits_key())
    }

    fn take_key(&mut self, key: Key) {
        self.drawn = None;
        self.dialogs.last_mut().into_iter().for_each(|dialog| dialog.take_key(key));
    }

    fn keys(&self, control: &str) -> Vec<Key> {
        self.sources().controls.keys(control).unwrap_or_default()
    }

    fn wants_hint(&self, id: &str) -> bool {
        self.play.as_ref().is_some_and(|play| play.wants_hint(id))
    }

    fn set_animating(&mut self, animating: bool) {
        self.play.iter_mut().for_each(|play| play.lab.is_animating = animating);
    }

    fn may_close(&mut self) -> bool {
        let stays = self.play.as_mut().is_some_and(|play| matches!(play.leave(true), Ok(Next::Stay)));
        while stays && !self.dialogs.is_empty() {
            self.follow(Next::Back);
        }
        self.drawn = None;
        !stays
    }

    fn close(&mut self) {
        if let Some(Err(error)) = self.play.as_mut().map(|play| play.store_if_behind()) {
            eprintln!("{error}");
        }
    }

    fn finished(&self) -> bool {
        self.finished
    }
}

/// Short enough to read out to a friend. With `$RIFTLOOM_SEED` they count up from there, so that a test can be repeated.
pub fn fresh_seed() -> u64 {
    static GIVEN: AtomicU64 = AtomicU64::new(0);
    let first = std::env::var("RIFTLOOM_SEED").ok().and_then(|seed| seed.parse::<u64>().ok());
    let counted = first.map(|first| first.wrapping_add(GIVEN.fetch_add(1, Ordering::Relaxed)));
    counted.unwrap_or_else(|| RandomState::new().hash_one(())) % 1_000_000_000
}

/// The part after `riftloom:` of a command that the shell obeys itself.
fn engine_command(command: &Value) -> Option<&str> {
    command["type"].as_str()?.strip_prefix("riftloom:")
}
