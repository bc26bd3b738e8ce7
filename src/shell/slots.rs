//! Where a pack's runs are saved: one file for each slot.

use std::fs;
use std::path::PathBuf;

use crate::game::Setup;
use crate::paths;

const MAIN_SLOT: &str = "run";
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
