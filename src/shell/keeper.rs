//! Puts a game's progress on disk: its autosave, its profile and its reports.

use std::path::PathBuf;

use crate::diagnostic::Diagnostic;
use crate::game::{Claim, Profile, Report, Save, Session};
use crate::mods::Selection;
use crate::paths;
use crate::script::plain;

pub(super) struct Keeper {
    pub profile: Profile,
    pub save_path: PathBuf,
    /// Held while the run is saved as it is played.
    autosave: Option<Claim>,
}

impl Keeper {
    pub fn new(profile: Profile, save_path: PathBuf, autosaves: bool) -> Result<Keeper, Diagnostic> {
        Ok(Keeper { profile, autosave: autosaves.then(|| Save::claim(&save_path)).transpose()?, save_path })
    }

    pub fn save(&self, session: &Session, selection: &Selection) -> Result<(), Diagnostic> {
        Save::of(&session.run, selection).write(&self.save_path)
    }

    /// Writes the autosave. A finished run goes into the profile, and its save is removed.
    pub fn store(&mut self, session: &Session, selection: &Selection) -> Result<(), Diagnostic> {
        let (run, setup) = (&session.run, session.run.setup());
        if run.outcome().is_some() && setup.scenario.is_none() {
            self.profile.settle(run.rules().catalogue.campaign(&setup.campaign)?, run)?;
        }
        match (&self.autosave, run.outcome()) {
            (None, _) => {}
            (Some(_), Some(_)) => Save::discard(&self.save_path),
            (Some(_), None) => self.save(session, selection)?,
        }
        Ok(())
    }
}

/// Gives the path of the file.
pub(super) fn write_report(session: &Session, report: Report) -> Result<PathBuf, Diagnostic> {
    let name = plain::hash_bytes(format!("{}{}", session.run.snapshot().hash, report.traceback).as_bytes());
    let pack = &session.run.rules().sources().mods.name;
    let path = paths::saves().with_file_name("reports").join(format!("{pack}-{}.ron", &name[..8]));
    session.recording.ending_in(report).write(&path).map(|()| path)
}
