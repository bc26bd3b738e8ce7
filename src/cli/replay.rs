//! `riftloom replay`

use std::path::PathBuf;

use serde_json::json;

use super::arguments::{self, ExtraMods, existing};
use super::output::{self, Failure, Format, count};
use crate::diagnostic::Diagnostic;
use crate::game::{Change, Loader, Recording};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file written by `--record`, or a report of a failure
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
    let (_, rules) = arguments::load(Loader::new(selection)).map_err(|failure| match failure {
        Failure::Usage(error) => error.help("say where the mods are now with `--target` and `--mod`").into(),
        other => other,
    })?;
    let lock = rules.sources().mods.lock();
    output::note_changes("recording", &Change::between(recording.lock().unwrap_or(&lock), &lock));

    let replayed = recording.replay(&rules)?;
    output::complain(replayed.failure.as_slice());
    match (format, &replayed.difference) {
        (Format::Json, _) => {
            let mut summary = json!(replayed);
            if recording.report.is_some() {
                summary["failure"] = json!(replayed.failure.as_ref().map(Diagnostic::to_json));
            }
            output::print_json(&summary);
        }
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
    if let Some(report) = recording.report.filter(|_| format == Format::Text) {
        output::print(match replayed.failure {
            Some(_) => "the reported failure happened again".into(),
            None => format!("the reported failure did not happen again. It was:\n{}", report.traceback),
        });
    }
    if replayed.difference.is_some() || replayed.failure.is_some() { Err(Failure::Reported) } else { Ok(()) }
}
