//! Takes up new rules, and says what they did to the run.

use std::time::Instant;

use serde_json::json;

use super::Play;
use crate::game::Reload;

impl Play {
    pub(super) fn reload(&mut self) {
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

    pub(super) fn take_up(&mut self, fitted: Reload) {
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
}
