//! A game being played: its menu and runs, their saves, hot reload, and what has gone wrong.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::opening::{Opening, PlayOptions};
use super::widgets::Words;
use super::{Next, engine_command, fresh_seed, overlay, slots};
use crate::diagnostic::Diagnostic;
use crate::game::{Loader, Profile, Progress, Rejection, Reload, Rules, Save, Session, Setup};
use crate::paths;
use crate::script::Sources;
use crate::ui::{Cue, Input, Widget};
use crate::watch::Watcher;

const TOAST_LASTS: Duration = Duration::from_secs(3);
/// A held key must not wait for the disk, so a run is stored a moment after it changes.
const STORE_AFTER: Duration = Duration::from_secs(1);

/// A failure that the player must answer.
pub(super) enum Trouble {
    /// Nothing was changed. There is a command if trying again makes sense.
    Failed { errors: Vec<Diagnostic>, command: Option<Value> },
    /// An automatic step failed.
    Stuck { error: Diagnostic, can_skip: bool },
}

pub struct Play {
    loader: Loader,
    watcher: Option<Watcher>,
    session: Session,
    profile: Profile,
    pub(super) options: PlayOptions,
    save_path: PathBuf,
    unstored_since: Option<Instant>,
    screen: Option<Rc<Widget>>,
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
}

impl Play {
    pub fn open(
        loader: Loader,
        rules: &Rules,
        opening: Opening,
        options: PlayOptions,
    ) -> Result<Play, Vec<Diagnostic>> {
        let watcher = (options.dev || paths::root().is_some()).then(|| Watcher::new(&loader.watched));
        let watcher = watcher.transpose().map_err(|error| vec![error])?;
        let begun = opening.begin(&loader, rules, &options, &Profile::scratch())?;
        let mut play = Play {
            loader,
            watcher,
            session: begun.session,
            profile: begun.profile,
            options,
            save_path: begun.save_path,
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

    pub(super) fn screen(&mut self) -> Rc<Widget> {
        if self.screen.is_none() {
            let screen = self.session.run.view().unwrap_or_else(|error| overlay::failed_view(self, &error));
            self.screen = Some(Rc::new(screen));
        }
        self.screen.clone().expect("set above")
    }

    /// True if there is something new to show.
    pub(super) fn poll(&mut self) -> bool {
        let edited = self.watcher.as_mut().is_some_and(Watcher::settled);
        if edited {
            self.reload();
        }
        let due = self.unstored_since.is_some_and(|since| since.elapsed() >= STORE_AFTER);
        let failure = due.then(|| self.store().err()).flatten();
        let expired = self.toast.take_if(|(_, since)| since.elapsed() >= TOAST_LASTS).is_some();
        if let Some(error) = &failure {
            self.toast = Some((error.message().into(), Instant::now()));
        }
        edited || expired || failure.is_some()
    }

    pub(super) fn input(&mut self, input: Input) -> Next {
        self.screen = None;
        let command = match input {
            Input::Command(command) => Ok(Some(command)),
            Input::Action(action) => self.session.run.input(&action).map_err(|error| vec![error]),
        };
        command.and_then(|command| command.map_or(Ok(Next::Stay), |command| self.obey(command))).unwrap_or_else(
            |errors| {
                self.trouble = Some(Trouble::Failed { errors, command: None });
                Next::Stay
            },
        )
    }

    fn obey(&mut self, command: Value) -> Result<Next, Vec<Diagnostic>> {
        let one = |error| vec![error];
        let was_paused = std::mem::take(&mut self.paused);
        match engine_command(&command) {
            Some("menu") => self.paused = !was_paused,
            Some("resume") => self.trouble = self.trouble.take().filter(|t| matches!(t, Trouble::Stuck { .. })),
            Some("fold") => self.errors_folded = !self.errors_folded,
            Some("dismiss") => self.notices.clear(),
            Some("refresh") => self.session.run.clear_view_state().map_err(one)?,
            Some("save") => self.save_now().map_err(one)?,
            Some("undo") if self.options.dev => self.undo().map_err(one)?,
            Some("restart") if self.can_restart() => self.restart(self.setup())?,
            Some("again") if self.is_over() => self.switch(self.another_run())?,
            Some("continue") if self.is_in_menu() => self.continue_slot(&command["slot"])?,
            Some("try_again") => {
                if let Some(Trouble::Failed { command: Some(command), .. }) = self.trouble.take() {
                    self.submit(command)?;
                }
            }
            Some(way_out @ ("leave" | "quit")) => return self.leave(way_out == "quit"),
            _ => self.submit(command)?,
        }
        Ok(Next::Stay)
    }

    fn submit(&mut self, command: Value) -> Result<(), Vec<Diagnostic>> {
        match self.session.submit(&command) {
            Ok(progress) => self.advance(progress),
            Err(Rejection::Refused(reason)) => self.toast = Some((reason, Instant::now())),
            Err(Rejection::Failed(error)) => {
                self.trouble = Some(Trouble::Failed { errors: vec![error], command: Some(command) });
            }
        }
        if self.is_in_menu() {
            self.profile.update(&self.session.run).map_err(|error| vec![error])?;
            return self.begin_requested_run();
        }
        if self.is_over() { self.store().map_err(|error| vec![error]) } else { Ok(()) }
    }

    /// Shows what a command, a start or a reload did.
    fn advance(&mut self, progress: Progress) {
        self.screen = None;
        self.unstored_since.get_or_insert_with(Instant::now);
        let can_skip = |play: &mut Play| play.session.run.legal().is_ok_and(|legal| legal.len() > 1);
        self.trouble = progress.stuck.map(|error| Trouble::Stuck { error, can_skip: can_skip(self) });
        match self.session.run.present(progress.events) {
            Ok(cues) => self.cues.extend(cues),
            Err(error) => drop(self.trouble.get_or_insert(Trouble::Failed { errors: vec![error], command: None })),
        }
    }

    fn take_up(&mut self, fitted: Reload) {
        self.session.run.guarded = self.options.dev;
        let say =
            |notice: &crate::game::Notice| (self.sources().text(&notice.key, &notice.values), notice.needs_restart);
        self.notices = fitted.notices.iter().map(say).collect();
        self.advance(fitted.progress);
    }

    fn reload(&mut self) {
        let started = Instant::now();
        match self.session.reload(&mut self.loader) {
            Ok(fitted) => {
                self.reload_errors.clear();
                self.say("reloaded", json!({ "ms": started.elapsed().as_millis() as u64 }));
                self.take_up(fitted);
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
    fn restart(&mut self, setup: Setup) -> Result<(), Vec<Diagnostic>> {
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

    fn leave(&mut self, quit: bool) -> Result<Next, Vec<Diagnostic>> {
        // A second try goes ahead without the save, so that a full disk cannot trap the player.
        if self.unstored_since.is_some() {
            self.store().map_err(|error| vec![error])?;
        }
        if !quit && self.came_from_menu() {
            self.switch(self.another_run())?;
            return Ok(Next::Stay);
        }
        Ok(if quit { Next::Quit } else { Next::Leave })
    }

    fn begin_requested_run(&mut self) -> Result<(), Vec<Diagnostic>> {
        let mut request = self.session.run.entry("begin");
        if request.is_null() {
            return Ok(());
        }
        let menu = self.setup();
        request = if request.is_object() { request } else { json!({}) };
        request["seed"] = request.get("seed").cloned().unwrap_or(fresh_seed().into());
        let begun = serde_json::from_value::<Setup>(request)
            .map_err(|error| vec![Diagnostic::error(format!("the menu asked for a run that cannot be: {error}"))])
            .and_then(|setup| {
                let campaign = self.session.run.rules().catalogue.campaign(&menu.campaign).map_err(|e| vec![e])?;
                let difficulty =
                    campaign.difficulty(self.sources(), setup.difficulty.as_deref()).map_err(|e| vec![e])?;
                let (campaign, date) = (menu.campaign.clone(), menu.date.clone());
                self.switch(Opening::Run(Setup { campaign, date, difficulty, ..setup }))
            });
        // The menu has ended either way, so it must start again if the run could not.
        begun.or_else(|errors| self.switch(Opening::Campaign(menu)).and(Err(errors)))
    }

    fn continue_slot(&mut self, slot: &Value) -> Result<(), Vec<Diagnostic>> {
        let (pack, slot) =
            (&self.sources().mods.name, slot.as_str().map_or(slots::slot_of(&Setup::default()), Into::into));
        match slots::saved(pack).contains(&slot) {
            true => self.switch(Opening::Save(slots::path(pack, &slot))),
            false => Err(vec![Diagnostic::error(format!("no run is saved in the slot `{slot}`"))]),
        }
    }

    fn switch(&mut self, opening: Opening) -> Result<(), Vec<Diagnostic>> {
        self.switch_under(&self.session.run.rules().clone(), opening)
    }

    fn switch_under(&mut self, rules: &Rules, opening: Opening) -> Result<(), Vec<Diagnostic>> {
        let begun = opening.begin(&self.loader, rules, &self.options, &self.profile)?;
        (self.session, self.profile, self.save_path) = (begun.session, begun.profile, begun.save_path);
        self.runs += 1;
        self.cues.clear();
        self.take_up(begun.fitted);
        Ok(())
    }

    fn say(&mut self, key: &str, values: Value) {
        self.toast = Some((Words(self.sources()).say(key, values), Instant::now()));
    }

    fn save_now(&mut self) -> Result<(), Diagnostic> {
        if !self.is_in_menu() && !self.is_over() {
            Save::of(&self.session.run, &self.loader.selection).write(&self.save_path)?;
            self.say("saved", json!({ "path": self.save_path.display().to_string() }));
        }
        Ok(())
    }

    /// Writes the recording and the autosave. A finished run goes into the profile, and its save is removed.
    pub(super) fn store(&mut self) -> Result<(), Diagnostic> {
        self.unstored_since = None;
        if self.is_in_menu() {
            return Ok(());
        }
        let run = &self.session.run;
        if let Some((recording, path)) = self.session.recording.as_ref().zip(self.options.record.as_ref()) {
            recording.write(path)?;
        }
        if self.is_over() && self.setup().scenario.is_none() {
            self.profile.settle(run.rules().catalogue.campaign(&self.setup().campaign)?, run)?;
        }
        match (self.options.scratch, self.is_over()) {
            (true, _) => {}
            (false, true) => Save::discard(&self.save_path),
            (false, false) => Save::of(run, &self.loader.selection).write(&self.save_path)?,
        }
        Ok(())
    }
}
