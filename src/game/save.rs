//! A save: the whole state at any point between commands, with the mods that it was made under.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ids::{self, Uses};
use super::run::Run;
use super::stored::{self, Claim, FORMAT, Stored};
use crate::diagnostic::Diagnostic;
use crate::mods::{Lock, Selection};
use crate::script::plain;

#[derive(Serialize, Deserialize)]
pub struct Save {
    format: u32,
    pub selection: Selection,
    pub lock: Lock,
    /// The migrations that this state has no need of.
    pub(super) migrations: BTreeSet<String>,
    pub(super) uses: Uses,
    hash: String,
    pub state: Value,
}

impl Stored for Save {
    const WHAT: &str = "save";

    fn damage(&self) -> Option<&'static str> {
        let is_a_run = self.state["scenes"].is_array() && self.state["setup"].is_object();
        (plain::hash(&self.state) != self.hash || !is_a_run).then_some("its state does not match its hash")
    }
}

impl Save {
    pub fn of(run: &Run, selection: &Selection) -> Save {
        let (state, rules) = (run.snapshot().state(), run.rules());
        Save {
            format: FORMAT,
            selection: selection.absolute(),
            lock: rules.sources().mods.lock(),
            migrations: rules.migrations().map(String::from).collect(),
            uses: ids::uses(&state, rules),
            hash: run.snapshot().hash.clone(),
            state,
        }
    }

    /// If the file is bad, the error offers the one that it replaced.
    pub fn read(path: &Path) -> Result<Save, Diagnostic> {
        stored::read(path).map_err(|error| match Save::only_previous_is_whole(path) {
            true => error.help(format!("the previous save is whole: {}", Save::previous(path).display())),
            false => error,
        })
    }

    pub fn only_previous_is_whole(path: &Path) -> bool {
        let is_damaged = stored::read::<Save>(path).is_err() && !stored::is_from_another_version(path);
        is_damaged && stored::read::<Save>(&Save::previous(path)).is_ok()
    }

    /// Where the save that `path` last replaced is kept.
    pub fn previous(path: &Path) -> PathBuf {
        stored::previous(path)
    }

    pub fn claim(path: &Path) -> Result<Claim, Diagnostic> {
        Claim::take::<Save>(path)
    }

    pub fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        let _claim = Claim::take_if_contested::<Save>(path)?;
        stored::replace(path, self)
    }

    /// At the player's wish.
    pub fn delete(path: &Path) -> Result<(), Diagnostic> {
        let _claim = Claim::take_if_contested::<Save>(path)?;
        fs::remove_file(path)
            .map_err(|error| Diagnostic::error(format!("cannot delete the save {}: {error}", path.display())))?;
        Save::discard(path);
        Ok(())
    }

    /// For a run that has ended.
    pub fn discard(path: &Path) {
        // A file that cannot be removed only offers a finished run again.
        let _ = (fs::remove_file(path), fs::remove_file(Save::previous(path)));
    }
}
