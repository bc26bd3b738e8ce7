//! When a game is written to disk: saves, autosaves and reports.

use std::time::Duration;

use serde_json::json;

use super::{Play, Trouble};
use crate::diagnostic::Diagnostic;
use crate::game::{Attempt, Recovery, Report};
use crate::shell::keeper;
use crate::shell::widgets::Words;

/// A held key must not wait for the disk, so a run is stored a moment after it changes.
const STORE_AFTER: Duration = Duration::from_secs(1);

impl Play {
    pub(super) fn store_if_due(&mut self) -> Result<(), Diagnostic> {
        let is_due = self.unstored_since.is_some_and(|since| since.elapsed() >= STORE_AFTER);
        if is_due { self.store() } else { Ok(()) }
    }

    /// On the way out.
    pub(in crate::shell) fn store_if_behind(&mut self) -> Result<(), Diagnostic> {
        if self.unstored_since.is_some() || self.is_unsaved { self.store() } else { Ok(()) }
    }

    pub(super) fn store(&mut self) -> Result<(), Diagnostic> {
        self.unstored_since = None;
        let written = self.write_out();
        self.is_unsaved = written.is_err();
        written
    }

    fn write_out(&mut self) -> Result<(), Diagnostic> {
        if self.is_in_menu() {
            return Ok(());
        }
        if let Some(path) = &self.options.record {
            self.session.recording.after(self.earlier_runs.as_ref()).write(path)?;
        }
        self.keeper.store(&self.session, &self.loader.selection)
    }

    pub(super) fn save_now(&mut self) {
        if self.is_in_menu() || self.is_over() {
            return;
        }
        match self.keeper.save(&self.session, &self.loader.selection) {
            Ok(()) => {
                self.is_unsaved = false;
                if matches!(self.trouble, Some(Trouble::Unsaved { .. })) {
                    self.arrive();
                }
                self.say("saved", json!({ "path": self.keeper.save_path.display().to_string() }));
            }
            Err(error) => (self.trouble, self.toast) = (Some(Trouble::Unsaved { error }), None),
        }
    }

    pub(super) fn tell_of_profile(&mut self) {
        let key = self.keeper.profile.recovery.take().map(|recovery| match recovery {
            Recovery::Previous => "profile_previous",
            Recovery::Anew => "profile_anew",
        });
        let notice = key.map(|key| (Words(self.sources()).say(key, json!({})), false));
        self.notices.extend(notice);
    }

    pub(super) fn report(&mut self) -> Result<(), Diagnostic> {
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
}
