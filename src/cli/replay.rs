//! `riftloom replay`

use std::path::PathBuf;

use serde_json::json;

use super::arguments::{self, ExtraMods, existing};
use super::output::{self, Failure, Format, count};
use crate::game::Recording;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file written by `--record`
    file: PathBuf,
    /// Use this pack or mod, not the one that was recorded
    #[arg(long)]
    target: Option<String>,
    #[command(flatten)]
    extra: ExtraMods,
}

pub fn run(arguments: Arguments, format: Format) -> Result<(), Failure> {
    let recording = Recording::read(existing(&arguments.file)?)?;
    let mut selection = arguments.target.map_or_else(|| recording.selection.clone(), crate::mods::Selection::new);
    selection.extra.extend(arguments.extra.paths);
    let (_, rules) = arguments::load(selection).map_err(|failure| match failure {
        Failure::Usage(error) => error.help("say where the mods are now with `--target` and `--mod`").into(),
        other => other,
    })?;
    let changed = recording.changed_mods(&rules);
    if !changed.is_empty() {
        eprintln!(
            "note: these mods have changed since the recording: {}",
            crate::diagnostic::printable(&changed.join(", "))
        );
    }

    let replayed = recording.replay(&rules)?;
    match (format, &replayed.difference) {
        (Format::Json, _) => output::print_json(&json!(replayed)),
        (_, Some(found)) if found.index == 0 => {
            output::print(format!("the start of the run differs: {}", found.reason))
        }
        (_, Some(found)) => {
            output::print(format!("command {} differs: {}\n{}", found.index, found.command, found.reason))
        }
        (_, None) => output::print(format!("{} gave the recorded results", count(replayed.commands, "command"))),
    }
    if format == Format::Text && replayed.skipped > 0 {
        output::print(format!("left out {} recorded under other rules", count(replayed.skipped, "command")));
    }
    if replayed.difference.is_some() { Err(Failure::Reported) } else { Ok(()) }
}
