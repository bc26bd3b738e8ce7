//! A game being played: what it holds, what it shows, and where an input goes.

mod commands;
mod reload;
mod runs;
mod saving;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::keeper::Keeper;
use super::lab::{self, Lab};
use super::opening::{Opening, PlayOptions};
use super::widgets::Words;
use super::{Next, engine_command, overlay};
use crate::diagnostic::Diagnostic;
use crate::game::{Attempt, Loader, Preferences, Profile, Recording, Rules, Session, Setup};
use crate::paths;
use crate::script::Sources;
use crate::ui::{Cue, Input, Widget};
use crate::watch::Watcher;

const TOAST_LASTS: Duration = Duration::from_secs(3);

/// A failure that the player must answer.
pub(super) enum Trouble {
    /// Nothing was changed. There is an attempt if a script was at fault.
    Failed { error: Diagnostic, attempt: Option<Attempt> },
    /// An automatic step failed.
    Stuck { error: Diagnostic, can_skip: bool },
    /// The run could not be written to disk.
    Unsaved { error: Diagnostic },
}

pub struct Play {
    pub(super) loader: Loader,
    pub(super) lab: Lab,
    watcher: Option<Watcher>,
    pub(super) session: Session,
    keeper: Keeper,
    /// Under `--record`: the runs before this one.
    earlier_runs: Option<Recording>,
    pub(super) options: PlayOptions,
    unstored_since: Option<Instant>,
    /// The last try to store the run failed.
    pub(super) is_unsaved: bool,
    screen: Option<Rc<Widget>>,
    view_failure: Option<Diagnostic>,
    /// How many runs and menus have been started.
    pub(super) runs: u64,
    pub(super) cues: Vec<Cue>,
    pub(super) trouble: Option<Trouble>,
    pub(super) reload_errors: Vec<Diagnostic>,
    pub(super) errors_folded: bool,
    /// What the last reload had to say, and whether it calls for a restart.
    pub(super) notices: Vec<(String, bool)>,
    pub(super) toast: Option<(String, Instant)>,
    pub(super) paused: bool,
    /// Since this game was opened.
    pub(super) dismissed_hints: BTreeSet<String>,
}

impl Play {
    pub fn open(loader: Loader, rules: &Rules, opening: Opening, options: PlayOptions) -> Result<Play, Diagnostic> {
        let watcher = (options.dev || paths::root().is_some()).then(|| Watcher::new(&loader.watched)).transpose()?;
        let begun = opening.begin(&loader, rules, &options, &Profile::scratch())?;
        let mut play = Play {
            loader,
            lab: Lab::new(options.opens_lab),
            watcher,
            session: begun.session,
            keeper: begun.keeper,
            earlier_runs: None,
            options,
            view_failure: None,
            unstored_since: None,
            is_unsaved: false,
            screen: None,
            runs: 0,
            cues: Vec::new(),
            trouble: None,
            reload_errors: Vec::new(),
            errors_folded: false,
            notices: Vec::new(),
            toast: None,
            paused: false,
            dismissed_hints: BTreeSet::new(),
        };
        play.take_up(begun.fitted);
        play.tell_of_profile();
        Ok(play)
    }

    pub(super) fn sources(&self) -> &Arc<Sources> {
        self.session.run.rules().sources()
    }

    pub(super) fn setup(&self) -> Setup {
        self.session.run.setup()
    }

    pub(super) fn is_in_menu(&self) -> bool {
        !self.session.run.entry("profile").is_null()
    }

    pub(super) fn is_over(&self) -> bool {
        self.session.run.outcome().is_some()
    }

    /// The room that the lab takes.
    pub(super) fn side_width(&self) -> f32 {
        if self.lab.is_open { lab::WIDTH } else { 0.0 }
    }

    pub(super) fn screen(&mut self) -> Rc<Widget> {
        if self.screen.is_none() {
            let width = self.side_width();
            let view = self.session.run.screen();
            self.view_failure = view.as_ref().err().cloned();
            let screen = view.unwrap_or_else(|error| overlay::failed_view(self, &error));
            self.screen = Some(Rc::new(screen.with_room_beside(width)));
        }
        self.screen.clone().expect("set above")
    }

    /// True if there is something new to show.
    pub(super) fn poll(&mut self) -> bool {
        let edited = self.watcher.as_mut().is_some_and(Watcher::settled) && !self.options.locked;
        if edited {
            self.reload();
        }
        let expired = self.toast.take_if(|(_, since)| since.elapsed() >= TOAST_LASTS).is_some();
        let failed = self.store_if_due().map_err(|error| self.remark(error.message().into())).is_err();
        self.poll_lab() || edited || expired || failed
    }

    pub(super) fn input(&mut self, input: Input) -> Next {
        self.screen = None;
        let command = match input {
            Input::Command(command) => Some(command),
            Input::Action(action) if engine_command(&action) == Some("lab") => Some(action),
            Input::Action(action) => self.session.run.input(&action).unwrap_or_else(|error| {
                self.trouble = Some(Trouble::Failed { error, attempt: Some(Attempt::Action(action)) });
                None
            }),
            Input::File(_) => None,
        };
        command.map_or(Ok(Next::Stay), |command| self.obey(command)).unwrap_or_else(|error| {
            self.fail(error);
            Next::Stay
        })
    }

    pub(super) fn failure(&self) -> Option<&Diagnostic> {
        let trouble = self
            .trouble
            .as_ref()
            .map(|(Trouble::Failed { error, .. } | Trouble::Stuck { error, .. } | Trouble::Unsaved { error })| error);
        trouble.or(self.view_failure.as_ref())
    }

    pub(super) fn fail(&mut self, error: Diagnostic) {
        self.trouble = Some(Trouble::Failed { error, attempt: None });
    }

    /// Takes up what the player has just chosen. Scripts see a language or a setting only once they are loaded again.
    pub(super) fn follow_preferences(&mut self) {
        let old = std::mem::replace(&mut self.loader.preferences, Preferences::read());
        let new = &self.loader.preferences;
        self.sources().controls.bind(&new.keys);
        self.screen = None;
        if (&old.language, &old.settings) != (&new.language, &new.settings) && !self.options.locked {
            self.reload();
            self.toast = None;
        }
    }

    pub(super) fn remark(&mut self, line: String) {
        self.toast = Some((line, Instant::now()));
    }

    pub(super) fn say(&mut self, key: &str, values: Value) {
        self.remark(Words(self.sources()).say(key, values));
    }
}
