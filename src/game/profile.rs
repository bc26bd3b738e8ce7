//! What a campaign keeps between runs. Only its menu and the end of a run change it; rules never read it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::catalogue::{Campaign, Setup, lua_map};
use super::run::Run;
use super::stored::{self, FORMAT};
use crate::diagnostic::Diagnostic;
use crate::paths;
use crate::script::plain::Purpose;

#[derive(Clone)]
pub struct Profile {
    /// `None` for a scratch profile, which is never written.
    folder: Option<PathBuf>,
    stored: Stored,
}

#[derive(Clone, Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// The hash of the last run that was settled, so that a crash cannot make it pay twice.
    settled: Option<String>,
    entries: Value,
}

#[derive(Deserialize)]
struct Settlement {
    profile: Value,
    #[serde(default, deserialize_with = "lua_map")]
    appended: BTreeMap<String, String>,
}

impl Profile {
    pub fn scratch() -> Profile {
        Profile { folder: None, stored: Stored { format: FORMAT, settled: None, entries: json!([]) } }
    }

    /// A damaged profile is an error, and is left as it is.
    pub fn open(campaign: &Campaign) -> Result<Profile, Diagnostic> {
        let folder = paths::profiles().join(campaign.id.replace([':', '/'], "."));
        let path = file_in(&folder);
        let stored = if path.exists() { stored::read(&path, "profile")? } else { Profile::scratch().stored };
        Ok(Profile { folder: Some(folder), stored })
    }

    /// The state that the campaign's menu starts from.
    pub fn menu_state(&self, campaign: &Campaign, setup: &Setup, saved_slots: &[String]) -> Value {
        let mut state = setup.first_state();
        state["profile"] = self.stored.entries.clone();
        state["setup"]["saved"] = saved_slots.iter().map(|slot| (slot.as_str(), true)).collect();
        state["setup"]["files"] = campaign.files.iter().map(|name| (name.as_str(), self.text_of(name))).collect();
        state
    }

    /// Keeps what the menu's commands have changed.
    pub fn update(&mut self, menu: &Run) -> Result<(), Diagnostic> {
        let entries = menu.entry("profile");
        if entries == self.stored.entries {
            return Ok(());
        }
        self.stored.entries = entries;
        self.write()
    }

    /// Adds a finished run, unless it has been added already.
    pub fn settle(&mut self, campaign: &Campaign, run: &Run) -> Result<(), Diagnostic> {
        let hash = Some(run.snapshot().hash.clone());
        if self.stored.settled == hash {
            return Ok(());
        }
        let vm = run.vm();
        let result = vm.call("settle", (&run.handle, vm.write(&self.stored.entries)?))?;
        let settlement: Settlement = serde_json::from_value(vm.read(&result, Purpose::Message, "the profile")?)
            .map_err(|error| vm.fault(&format!("`settle` must return nothing, or text for each file: {error}")))?;
        if let Some(name) = settlement.appended.keys().find(|name| !campaign.files.contains(name)) {
            return Err(vm.fault(&format!("`settle` appends to `{name}`, which is not among the campaign's `files`")));
        }
        self.stored = Stored { format: FORMAT, settled: hash, entries: settlement.profile };
        self.write()?;
        let Some(folder) = &self.folder else { return Ok(()) };
        settlement.appended.iter().try_for_each(|(name, text)| append(&folder.join(name), text))
    }

    fn text_of(&self, name: &str) -> String {
        let bytes = self.folder.as_ref().and_then(|folder| fs::read(folder.join(name)).ok()).unwrap_or_default();
        String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n")
    }

    fn write(&self) -> Result<(), Diagnostic> {
        self.folder.as_ref().map_or(Ok(()), |folder| stored::write(&file_in(folder), &self.stored, "profile"))
    }
}

fn file_in(folder: &Path) -> PathBuf {
    folder.join("profile.ron")
}

fn append(path: &Path, text: &str) -> Result<(), Diagnostic> {
    let old = if path.exists() { fs::read(path) } else { Ok(Vec::new()) };
    old.and_then(|mut bytes| {
        bytes.extend(bytes.last().filter(|last| **last != b'\n').map(|_| b'\n'));
        bytes.extend(text.as_bytes());
        paths::write_atomic(path, bytes)
    })
    .map_err(|error| Diagnostic::error(format!("cannot add to {}: {error}", path.display())))
}
