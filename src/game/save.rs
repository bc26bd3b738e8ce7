//! A save: the whole state at any point between commands, with the mods that it was made under.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ids::{self, Uses};
use super::run::Run;
use super::stored::{self, FORMAT};
use crate::diagnostic::Diagnostic;
use crate::mods::{Lock, Selection};
use crate::script::plain;

#[derive(Serialize, Deserialize)]
pub struct Save {
    format: u32,
    pub selection: Selection,
    pub lock: Lock,
    pub(super) uses: Uses,
    /// Of the state, to notice damage that still parses.
    hash: String,
    pub state: Value,
}

impl Save {
    pub fn of(run: &Run, selection: &Selection) -> Save {
        let (state, rules) = (run.snapshot().state(), run.rules());
        Save {
            format: FORMAT,
            selection: selection.absolute(),
            lock: rules.sources().mods.lock(),
            uses: ids::uses(&state, rules),
            hash: run.snapshot().hash.clone(),
            state,
        }
    }

    /// If the file is bad, the error offers the one that it replaced.
    pub fn read(path: &Path) -> Result<Save, Diagnostic> {
        Save::read_whole(path).map_err(|error| match Save::only_previous_is_whole(path) {
            true => error.help(format!("the previous save is whole: {}", Save::previous(path).display())),
            false => error,
        })
    }

    pub fn only_previous_is_whole(path: &Path) -> bool {
        Save::read_whole(path).is_err() && Save::read_whole(&Save::previous(path)).is_ok()
    }

    fn read_whole(path: &Path) -> Result<Save, Diagnostic> {
        let save: Save = stored::read(path, "save")?;
        if plain::hash(&save.state) != save.hash {
            let problem = "it is damaged: its state does not match its hash";
            return Err(Diagnostic::error(format!("cannot open the save {}: {problem}", path.display())));
        }
        Ok(save)
    }

    /// Where the save that `path` last replaced is kept.
    pub fn previous(path: &Path) -> PathBuf {
        path.with_added_extension("previous")
    }

    /// Replaces the file in one step. A whole save there becomes the previous one; anything else is set aside.
    pub fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        if let Some(old) = fs::read(path).ok().filter(|old| !old.is_empty()) {
            let set_aside = || path.with_added_extension(format!("damaged-{}", &plain::hash_bytes(&old)[..8]));
            let keep_at = if Save::read_whole(path).is_ok() { Save::previous(path) } else { set_aside() };
            crate::paths::write_atomic(&keep_at, &old)
                .map_err(|error| Diagnostic::error(format!("cannot write the save {}: {error}", keep_at.display())))?;
        }
        stored::write(path, self, "save")
    }

    /// For a run that has ended.
    pub fn discard(path: &Path) {
        // A file that cannot be removed only offers a finished run again.
        let _ = (fs::remove_file(path), fs::remove_file(Save::previous(path)));
    }
}
