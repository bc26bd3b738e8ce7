//! A game being played: its menu and runs, their saves, hot reload, and what has gone wrong.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::controls::ControlsScreen;
use super::keeper::{self, Keeper};
use super::lab::{self, Lab};
use super::opening::{Opening, PlayOptions};
use super::widgets::{self, Words};
use super::{Next, changes, engine_command, fresh_seed, overlay, slots};
use crate::diagnostic::Diagnostic;
use crate::game::{Attempt, Loader, Preferences, Profile, Progress, Rejection, Reload, Report, Rules, Session, Setup};
use crate::paths;
use crate::script::Sources;
use crate::ui::{Cue, Input, Widget};
use crate::watch::Watcher;

const TOAST_LASTS: Duration = Duration::from_secs(3);
/// A held key must not wait for the disk, so a run is stored a moment after it changes.
const STORE_AFTER: Duration = Duration::from_secs(1);

/// A failure that the player must answer.
pub(super) enum Trouble {
    /// Nothing was changed. There is an attempt if a script was at fault.
    Failed { error: Diagnostic, attempt: Option<Attempt> },
    /// An automatic step failed.
    Stuck { error: Diagnostic, can_skip: bool },
}

pub struct Play {
    pub(super) loader: Loader,
    pub(super) lab: Lab,
    watcher: Option<Watcher>,
    pub(super) session: Session,
    keeper: Keeper,
    pub(super) options: PlayOptions,
    unstored_since: Option<Instant>,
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
            options,
            view_failure: None,
            unstored_since: None,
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
        Ok(play)
    }

    pub(super) fn sources(&self) -> &Sources {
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

    /// A run that counts cannot be taken back to its start, unless an edit to the mods calls for it.
    pub(super) fn can_restart(&self) -> bool {
        let edited = !self.reload_errors.is_empty() || self.notices.iter().any(|(_, restart)| *restart);
        self.options.scratch || self.setup().scenario.is_some() || edited
    }

    /// The room that the lab takes.
    pub(super) fn side_width(&self) -> f32 {
        if self.lab.is_open { lab::WIDTH } else { 0.0 }
    }

    pub(super) fn screen(&mut self) -> Rc<Widget> {
        if self.screen.is_none() {
            let width = self.side_width();
            let view = self.session.run.framed_view(|tree| widgets::beside(tree, width));
            self.view_failure = view.as_ref().err().cloned();
            let screen = view.unwrap_or_else(|error| overlay::failed_view(self, &error));
            self.screen = Some(Rc::new(screen));
        }
        self.screen.clone().expect("set above")
    }

    /// True if there is something new to show.
    pub(super) fn poll(&mut self) -> bool {
        let edited = self.watcher.as_mut().is_some_and(Watcher::settled) && !self.options.locked;
        if edited {
            self.reload();
        }
        let due = self.unstored_since.is_some_and(|since| since.elapsed() >= STORE_AFTER);
        let failure = due.then(|| self.store().err()).flatten();
        let expired = self.toast.take_if(|(_, since)| since.elapsed() >= TOAST_LASTS).is_some();
        if let Some(error) = &failure {
            self.toast = Some((error.message().into(), Instant::now()));
        }
        self.poll_lab() || edited || expired || failure.is_some()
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

    pub(super) fn fail(&mut self, error: Diagnostic) {
        self.trouble = Some(Trouble::Failed { error, attempt: None });
    }

    fn obey(&mut self, command: Value) -> Result<Next, Diagnostic> {
        let was_paused = std::mem::take(&mut self.paused);
        match engine_command(&command) {
            Some("menu") => self.paused = !was_paused,
            Some("resume") => self.trouble = self.trouble.take().filter(|t| matches!(t, Trouble::Stuck { .. })),
            Some("controls") => {
                self.paused = was_paused;
                return Ok(Next::Ask(Box::new(ControlsScreen::new(self.session.run.rules().sources().clone()))));
            }
            Some("dismiss_hint") => self.dismiss_hint(command["id"].as_str().unwrap_or_default()),
            Some("hints_off") => self.turn_hints_off(),
            Some("fold") => self.errors_folded = !self.errors_folded,
            Some("dismiss") => self.notices.clear(),
            Some("refresh") => self.session.run.clear_view_state()?,
            Some("save") => self.save_now()?,
            Some("report") => self.report()?,
            Some("lab") if self.options.dev => self.work_lab(&command)?,
            Some("undo") if self.options.dev => self.undo()?,
            Some("restart") if self.can_restart() => self.restart(self.setup())?,
            Some("again") if self.is_over() => self.switch(self.another_run())?,
            Some("continue") if self.is_in_menu() => return self.continue_slot(&command),
            Some("try_again") => {
                if let Some(Trouble::Failed { attempt: Some(Attempt::Command(command)), .. }) = self.trouble.take() {
                    self.submit(command)?;
                }
            }
            Some(way_out @ ("leave" | "quit")) => return self.leave(way_out == "quit"),
            _ => self.submit(command)?,
        }
        Ok(Next::Stay)
    }

    fn submit(&mut self, command: Value) -> Result<(), Diagnostic> {
        match self.session.submit(&command) {
            Ok(progress) => self.advance(progress),
            Err(Rejection::Refused(reason)) => {
                self.toast = Some((reason, Instant::now()));
                self.cues.push(Cue::of_sound(crate::sounds::REFUSE));
            }
            Err(Rejection::Failed(error)) => {
                self.trouble = Some(Trouble::Failed { error, attempt: Some(Attempt::Command(command)) });
            }
        }
        if self.is_in_menu() {
            self.keeper.profile.update(&self.session.run)?;
            return self.begin_requested_run();
        }
        if self.is_over() { self.store() } else { Ok(()) }
    }

    /// Shows what a command, a start or a reload did.
    pub(super) fn advance(&mut self, progress: Progress) {
        self.screen = None;
        self.unstored_since.get_or_insert_with(Instant::now);
        let can_skip = |play: &mut Play| play.session.run.legal().is_ok_and(|legal| legal.len() > 1);
        self.trouble = progress.stuck.map(|error| Trouble::Stuck { error, can_skip: can_skip(self) });
        match self.session.run.present(progress.events.clone()) {
            Ok(cues) => self.cues.extend(cues),
            Err(error) => {
                self.trouble.get_or_insert(Trouble::Failed { error, attempt: Some(Attempt::Present(progress.events)) });
            }
        }
    }

    fn report(&mut self) -> Result<(), Diagnostic> {
        let (error, attempt) = match (&self.trouble, &self.view_failure) {
            (Some(Trouble::Failed { error, attempt: Some(attempt) }), _) => (error, attempt.clone()),
            (Some(Trouble::Stuck { error, .. }), _) => (error, Attempt::Command(json!({ "type": "riftloom:retry" }))),
            (_, Some(error)) => (error, Attempt::View),
            _ => return Ok(()),
        };
        let report = Report { attempt, view_state: self.session.run.view_state(), traceback: error.render() };
        let path = keeper::write_report(&self.session, report)?.display().to_string();
        self.notices = vec![(Words(self.sources()).say("reported", json!({ "path": path })), false)];
        Ok(())
    }

    fn take_up(&mut self, fitted: Reload) {
        if let Err(error) = self.session.run.set_guarded(self.options.dev) {
            return self.fail(error);
        }
        if !self.options.dev {
            self.session.timeline.reach = 0;
        }
        let say =
            |notice: &crate::game::Notice| (self.sources().text(&notice.key, &notice.values), notice.needs_restart);
        self.notices = fitted.notices.iter().map(say).collect();
        self.advance(fitted.progress);
    }

    fn reload(&mut self) {
        let (started, old) = (Instant::now(), self.session.run.rules().clone());
        match self.session.reload(&mut self.loader) {
            Ok(fitted) => {
                self.reload_errors.clear();
                self.say("reloaded", json!({ "ms": started.elapsed().as_millis() as u64 }));
                self.take_up(fitted);
                self.note_reload(&old);
            }
            Err(errors) => (self.reload_errors, self.errors_folded, self.toast) = (errors, false, None),
        }
        if let Some(watcher) = &mut self.watcher {
            watcher.watch(&self.loader.watched);
        }
    }

    fn undo(&mut self) -> Result<(), Diagnostic> {
        match self.session.undo()? {
            true => self.advance(Progress::default()),
            false => self.say("nothing_to_undo", Value::Null),
        }
        Ok(())
    }

    /// Takes the mods as they are on disk if they load: they may only have been unfit for the run in hand.
    pub(super) fn restart(&mut self, setup: Setup) -> Result<(), Diagnostic> {
        let loaded = self.loader.rules();
        let rules = loaded.as_ref().unwrap_or(self.session.run.rules()).clone();
        self.switch_under(&rules, if self.is_in_menu() { Opening::Campaign(setup) } else { Opening::Run(setup) })?;
        self.reload_errors = loaded.err().unwrap_or_default();
        Ok(())
    }

    fn another_run(&self) -> Opening {
        let setup = Setup { seed: fresh_seed(), ..self.setup() };
        if self.came_from_menu() { Opening::Campaign(setup) } else { Opening::Run(setup) }
    }

    /// Only a menu gives a run its date.
    fn came_from_menu(&self) -> bool {
        !self.is_in_menu() && self.setup().date.is_some()
    }

    fn leave(&mut self, quit: bool) -> Result<Next, Diagnostic> {
        // A second try goes ahead without the save, so that a full disk cannot trap the player.
        if self.unstored_since.is_some() {
            self.store()?;
        }
        if !quit && self.came_from_menu() {
            self.switch(self.another_run())?;
            return Ok(Next::Stay);
        }
        Ok(if quit { Next::Quit } else { Next::Leave })
    }

    fn begin_requested_run(&mut self) -> Result<(), Diagnostic> {
        let (request, menu) = (self.session.run.entry("begin"), self.setup());
        if request.is_null() {
            return Ok(());
        }
        let begun = self.session.run.rules().catalogue.requested(self.sources(), &menu, request, fresh_seed());
        // The menu has ended either way, so it must start again if the run could not.
        begun
            .and_then(|setup| self.switch(Opening::Run(setup)))
            .or_else(|error| self.switch(Opening::Campaign(menu)).and(Err(error)))
    }

    fn continue_slot(&mut self, command: &Value) -> Result<Next, Diagnostic> {
        let slot = command["slot"].as_str().map_or(slots::slot_of(&Setup::default()), Into::into);
        let (pack, rules) = (&self.sources().mods.name, self.session.run.rules().clone());
        if !slots::saved(pack).contains(&slot) {
            return Err(Diagnostic::error(format!("no run is saved in the slot `{slot}`")));
        }
        changes::open_save(self.loader.again(), rules, slots::path(pack, &slot), self.options.clone())
    }

    /// A run that stayed on its old mods does not pass them on to the next.
    fn switch(&mut self, opening: Opening) -> Result<(), Diagnostic> {
        let current = self.options.locked.then(|| self.loader.rules().ok()).flatten();
        self.switch_under(&current.unwrap_or_else(|| self.session.run.rules().clone()), opening)
    }

    fn switch_under(&mut self, rules: &Rules, opening: Opening) -> Result<(), Diagnostic> {
        let begun = opening.begin(&self.loader, rules, &self.options, &self.keeper.profile)?;
        (self.session, self.keeper, self.options.locked) = (begun.session, begun.keeper, false);
        self.runs += 1;
        self.cues.clear();
        self.lab.forget_replay();
        self.take_up(begun.fitted);
        Ok(())
    }

    /// Takes up the keys and hints that the player has just chosen.
    pub(super) fn follow_bindings(&mut self) {
        let Preferences { keys, hints, .. } = Preferences::read();
        self.sources().controls.bind(&keys);
        (self.loader.preferences.keys, self.loader.preferences.hints, self.screen) = (keys, hints, None);
    }

    pub(super) fn remark(&mut self, line: String) {
        self.toast = Some((line, Instant::now()));
    }

    fn say(&mut self, key: &str, values: Value) {
        self.remark(Words(self.sources()).say(key, values));
    }

    fn save_now(&mut self) -> Result<(), Diagnostic> {
        if !self.is_in_menu() && !self.is_over() {
            self.keeper.save(&self.session, &self.loader.selection)?;
            self.say("saved", json!({ "path": self.keeper.save_path.display().to_string() }));
        }
        Ok(())
    }

    pub(super) fn store(&mut self) -> Result<(), Diagnostic> {
        self.unstored_since = None;
        if self.is_in_menu() {
            return Ok(());
        }
        self.keeper.store(&self.session, &self.loader.selection, self.options.record.as_deref())
    }
}
