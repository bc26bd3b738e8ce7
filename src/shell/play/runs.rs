//! Goes from one run to another: the menu, restarts, saved slots and leaving.

use serde_json::Value;

use super::{Play, Trouble};
use crate::diagnostic::Diagnostic;
use crate::game::{Rules, Setup};
use crate::shell::opening::Opening;
use crate::shell::{Next, damaged, fresh_seed, slots};

impl Play {
    /// A run that counts cannot be taken back to its start, unless an edit to the mods calls for it.
    pub(in crate::shell) fn can_restart(&self) -> bool {
        let edited = !self.reload_errors.is_empty() || self.notices.iter().any(|(_, restart)| *restart);
        let catalogue = &self.session.run.rules().catalogue;
        self.setup().scenario.map_or(self.options.scratch || edited, |id| catalogue.has_scenario(&id))
    }

    /// Takes the mods as they are on disk if they load: they may only have been unfit for the run in hand.
    pub(in crate::shell) fn restart(&mut self, setup: Setup) -> Result<(), Diagnostic> {
        let (old, loaded) = (self.session.run.rules().clone(), self.loader.rules());
        let rules = loaded.as_ref().unwrap_or(&old).clone();
        let way_back =
            (self.options.dev && !self.is_in_menu()).then(|| self.lab.way_back.after(&self.session.timeline));
        self.switch_under(&rules, if self.is_in_menu() { Opening::Campaign(setup) } else { Opening::Run(setup) })?;
        self.lab.way_back = way_back.unwrap_or_default();
        self.reload_errors = loaded.err().unwrap_or_default();
        self.note_reload(&old);
        Ok(())
    }

    pub(super) fn another_run(&self) -> Opening {
        let setup = Setup { seed: fresh_seed(), ..self.setup() };
        if self.came_from_menu() { Opening::Campaign(setup) } else { Opening::Run(setup) }
    }

    /// Only a menu gives a run its date.
    fn came_from_menu(&self) -> bool {
        !self.is_in_menu() && self.setup().date.is_some()
    }

    pub(in crate::shell) fn leave(&mut self, quit: bool) -> Result<Next, Diagnostic> {
        // Once warned, the player may go without the save, so that a full disk cannot trap them.
        let is_warned = matches!(self.trouble, Some(Trouble::Unsaved { .. }));
        if let Err(error) = self.store_if_behind()
            && !is_warned
        {
            (self.trouble, self.toast, self.paused) = (Some(Trouble::Unsaved { error }), None, false);
            return Ok(Next::Stay);
        }
        if !quit && self.came_from_menu() {
            self.switch(self.another_run())?;
            return Ok(Next::Stay);
        }
        Ok(if quit { Next::Quit } else { Next::Leave })
    }

    pub(super) fn begin_requested_run(&mut self) -> Result<(), Diagnostic> {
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

    pub(super) fn continue_slot(&mut self, command: &Value) -> Result<Next, Diagnostic> {
        let slot = command["slot"].as_str().unwrap_or(slots::MAIN_SLOT).to_owned();
        let (pack, rules) = (&self.sources().mods.name, self.session.run.rules().clone());
        if !slots::saved(pack).contains(&slot) {
            return Err(Diagnostic::error(format!("no run is saved in the slot `{slot}`")));
        }
        damaged::open_slot(self.loader.again(), rules, slots::path(pack, &slot), self.options.clone())
    }

    /// A run that stayed on its old mods does not pass them on to the next.
    pub(super) fn switch(&mut self, opening: Opening) -> Result<(), Diagnostic> {
        let current = self.options.locked.then(|| self.loader.rules().ok()).flatten();
        self.switch_under(&current.unwrap_or_else(|| self.session.run.rules().clone()), opening)
    }

    fn switch_under(&mut self, rules: &Rules, opening: Opening) -> Result<(), Diagnostic> {
        let mut begun = opening.begin(&self.loader, rules, &self.options, &self.keeper.profile)?;
        begun.session.succeed(&self.session);
        if self.options.record.is_some() && !self.is_in_menu() {
            self.earlier_runs = Some(self.session.recording.after(self.earlier_runs.as_ref()));
        }
        (self.session, self.keeper, self.options.locked) = (begun.session, begun.keeper, false);
        (self.runs, self.is_unsaved) = (self.runs + 1, false);
        self.cues.clear();
        self.lab.way_back = Default::default();
        self.take_up(begun.fitted);
        self.tell_of_profile();
        Ok(())
    }
}
