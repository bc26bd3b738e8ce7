//! Obeys a command: the engine's own here, and any other through the rules.

use std::time::Instant;

use serde_json::Value;

use super::{Play, Trouble};
use crate::diagnostic::Diagnostic;
use crate::game::{Attempt, Progress, Rejection};
use crate::shell::controls::ControlsScreen;
use crate::shell::settings::Settings;
use crate::shell::{Next, engine_command};
use crate::ui::Cue;

impl Play {
    pub(super) fn obey(&mut self, command: Value) -> Result<Next, Diagnostic> {
        let was_paused = std::mem::take(&mut self.paused);
        match engine_command(&command) {
            Some("menu") => self.paused = !was_paused,
            Some("resume") => match self.trouble.take() {
                Some(stuck @ Trouble::Stuck { .. }) => self.trouble = Some(stuck),
                // The warning may have taken the place of a stuck step's dialog.
                Some(Trouble::Unsaved { .. }) => self.arrive(),
                _ => {}
            },
            Some("settings") => {
                self.paused = was_paused;
                return Ok(Next::Ask(Box::new(Settings::new(self.loader.again(), self.sources().clone()))));
            }
            Some("controls") => {
                self.paused = was_paused;
                return Ok(Next::Ask(Box::new(ControlsScreen::new(self.sources().clone()))));
            }
            Some("dismiss_hint") => self.dismiss_hint(command["id"].as_str().unwrap_or_default()),
            Some("hints_off") => self.turn_hints_off(),
            Some("fold") => self.errors_folded = !self.errors_folded,
            Some("dismiss") => self.notices.clear(),
            Some("refresh") => self.session.run.clear_view_state()?,
            Some("save") => self.save_now(),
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
                self.remark(reason);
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
    pub(in crate::shell) fn advance(&mut self, progress: Progress) {
        self.screen = None;
        self.session.branched_from.take().into_iter().for_each(|left| self.lab.way_back.keep(left));
        self.unstored_since.get_or_insert_with(Instant::now);
        let can_skip = |play: &mut Play| play.session.run.legal().is_ok_and(|legal| legal.len() > 1);
        self.session.stuck = progress.stuck.clone();
        self.trouble = progress.stuck.map(|error| Trouble::Stuck { error, can_skip: can_skip(self) });
        match self.session.run.present(progress.events.clone()) {
            Ok(cues) => self.cues.extend(cues),
            Err(error) => {
                self.trouble.get_or_insert(Trouble::Failed { error, attempt: Some(Attempt::Present(progress.events)) });
            }
        }
    }

    /// Shows a moment that the run has moved to in time.
    pub(in crate::shell) fn arrive(&mut self) {
        self.advance(Progress { stuck: self.session.stuck.clone(), ..Progress::default() });
    }

    fn undo(&mut self) -> Result<(), Diagnostic> {
        match self.session.timeline.now {
            0 => self.say("nothing_to_undo", Value::Null),
            _ => self.travel(|play| play.session.undo().map(drop))?,
        }
        Ok(())
    }
}
