//! What a campaign keeps between runs. Only its menu and the end of a run change it; rules never read it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::catalogue::{Campaign, Setup, lua_map};
use super::rules::Rules;
use super::run::Run;
use super::stored::{self, Claim, FORMAT, Stored};
use super::upgrade;
use crate::diagnostic::Diagnostic;
use crate::paths;
use crate::script::plain::{self, Purpose};

#[derive(Clone)]
pub struct Profile {
    /// `None` for a scratch profile, which is never written.
    folder: Option<PathBuf>,
    stored: ProfileFile,
    _claim: Option<Claim>,
    /// For the player to be told.
    pub recovery: Option<Recovery>,
}

/// What took the place of a damaged profile.
#[derive(Clone, Copy)]
pub enum Recovery {
    Previous,
    Anew,
}

#[derive(Clone, Serialize, Deserialize)]
struct ProfileFile {
    format: u32,
    /// The hash of the last run that was settled, so that a crash cannot make it pay twice.
    settled: Option<String>,
    /// Those that have run, or were not needed. Like the entries, they are kept while their mod is absent.
    migrations: BTreeSet<String>,
    entries: Value,
}

impl Stored for ProfileFile {
    const WHAT: &str = "profile";
}

#[derive(Deserialize)]
struct Settlement {
    profile: Value,
    #[serde(default, deserialize_with = "lua_map")]
    appended: BTreeMap<String, String>,
}

impl Profile {
    pub fn scratch() -> Profile {
        let stored = ProfileFile { format: FORMAT, settled: None, migrations: BTreeSet::new(), entries: json!([]) };
        Profile { folder: None, stored, _claim: None, recovery: None }
    }

    /// A damaged profile is set aside, and gives way to the previous one or a new one. One from a newer format is an
    /// error. Before renames or migrations change a profile, a copy of it is kept.
    pub fn open(campaign: &Campaign, rules: &Rules) -> Result<Profile, Diagnostic> {
        let folder = paths::profiles().join(campaign.id.replace([':', '/'], "."));
        let path = file_in(&folder);
        let claim = Claim::take::<ProfileFile>(&path)?;
        let known = rules.migrations().map(String::from);
        let (old, recovery) = match stored::read::<ProfileFile>(&path) {
            Ok(old) => (Some(old), None),
            Err(_) if !path.exists() => (None, None),
            Err(error) if fs::read(&path).is_err() || stored::is_from_another_version(&path) => return Err(error),
            Err(_) => match stored::read(&stored::previous(&path)) {
                Ok(previous) => (Some(previous), Some(Recovery::Previous)),
                Err(_) => (None, Some(Recovery::Anew)),
            },
        };
        let stored = if let Some(old) = old {
            let entries = upgrade::migrate("profile", old.entries.clone(), &old.migrations, rules)?;
            if entries != old.entries {
                stored::write(&folder.join(format!("profile.before-{}.ron", &plain::hash(&old.entries)[..8])), &old)?;
            }
            ProfileFile { entries, migrations: old.migrations.iter().cloned().chain(known).collect(), ..old }
        } else {
            ProfileFile { migrations: known.collect(), ..Profile::scratch().stored }
        };
        if recovery.is_some() {
            stored::replace(&path, &stored)?;
        }
        Ok(Profile { folder: Some(folder), stored, _claim: Some(claim), recovery })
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
        (self.stored.settled, self.stored.entries) = (hash, settlement.profile);
        self.write()?;
        let Some(folder) = &self.folder else { return Ok(()) };
        settlement.appended.iter().try_for_each(|(name, text)| append(&folder.join(name), text))
    }

    fn text_of(&self, name: &str) -> String {
        let bytes = self.folder.as_ref().and_then(|folder| fs::read(folder.join(name)).ok()).unwrap_or_default();
        String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n")
    }

    fn write(&self) -> Result<(), Diagnostic> {
        self.folder.as_ref().map_or(Ok(()), |folder| stored::replace(&file_in(folder), &self.stored))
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
