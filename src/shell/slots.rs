//! Where a pack's runs are saved: one file for each slot.

use std::fs;
use std::path::{Path, PathBuf};

use crate::game::Setup;
use crate::mods::Lock;
use crate::paths;
use crate::script::plain;

pub const MAIN_SLOT: &str = "run";
/// Runs that were started from the command line or under `--dev` never replace a player's own.
pub const SCRATCH_SLOT: &str = "scratch";

pub fn slot_of(setup: &Setup) -> String {
    let scenario = setup.scenario.as_ref().map(|id| id.replace([':', '/'], "."));
    setup.slot.clone().or(scenario).unwrap_or(MAIN_SLOT.into())
}

pub fn path(pack: &str, slot: &str) -> PathBuf {
    paths::saves().join(pack).join(format!("{slot}.ron"))
}

/// The slots that hold a run, in order.
pub fn saved(pack: &str) -> Vec<String> {
    let entries = fs::read_dir(paths::saves().join(pack)).into_iter().flatten().flatten();
    let mut slots: Vec<String> =
        entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".ron")?.into())).collect();
    slots.sort();
    slots
}

const BEFORE_UPDATE: &str = ".before-";

/// Where a save is kept as it was, when the player takes it over to other mods.
pub fn original_of(path: &Path, lock: &Lock) -> PathBuf {
    let mods = plain::hash(&serde_json::json!(lock));
    path.with_file_name(format!("{}{BEFORE_UPDATE}{}.ron", path.file_stem().unwrap_or_default().display(), &mods[..6]))
}

/// For a slot that holds such an original, the slot that it was in.
pub fn before_update(slot: &str) -> Option<&str> {
    slot.split_once(BEFORE_UPDATE).map(|(slot, _)| slot)
}

/// Whether a file is one of the player's own saves of a pack, and so may be saved over.
pub fn is_own(pack: &str, file: &Path) -> bool {
    let same = |slot: &String| slot != SCRATCH_SLOT && path(pack, slot).canonicalize().ok() == file.canonicalize().ok();
    saved(pack).iter().any(same)
}
