//! `riftloom install`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::output::{self, Failure, Format};
use crate::diagnostic::Diagnostic;
use crate::mods::{Placed, Placement};
use crate::sharing::{self, Arrival};

#[derive(clap::Args)]
pub struct Arguments {
    /// An exported pack, a pack's file, or a mod's zip or folder
    file: PathBuf,
}

pub fn run(Arguments { file }: Arguments, format: Format) -> Result<(), Failure> {
    if !file.exists() {
        return Err(Failure::Usage(Diagnostic::error(format!("there is no file {}", file.display()))));
    }
    let Arrival { installed, problems, is_playable } = sharing::install(&file)?;
    let (kind, target) = (if installed.is_pack { "pack" } else { "mod" }, &installed.target);
    let mut warnings = installed.warnings;
    if let Some(first) = problems.first() {
        let message = format!("`{}` is installed, but cannot be played yet: {}", installed.id, first.message());
        warnings.push(Diagnostic::warning(message).help(format!("`riftloom check {target}` lists every problem")));
    }
    output::complain(&warnings);
    match format {
        Format::Json => output::print_json(&json!({
            "id": installed.id, "kind": kind, "target": target, "playable": is_playable,
            "mods": installed.mods.iter().map(to_json).collect::<Value>(), "diagnostics": output::to_json(&warnings),
        })),
        Format::Text => {
            output::print(format!("installed the {kind} `{}`", installed.id));
            for Placed { locked, placement } in &installed.mods {
                output::print(format!(
                    "  {} {} ({}): {}",
                    locked.id,
                    locked.version,
                    locked.short_hash(),
                    status(*placement)
                ));
            }
            if is_playable {
                output::print(format!("play it from the launcher, or with `riftloom play {target}`"));
            } else if problems.is_empty() {
                output::print("it has no campaign of its own: mix it with a game, under Mods in the launcher");
            }
        }
    }
    Ok(())
}

fn to_json(Placed { locked, placement }: &Placed) -> Value {
    json!({ "id": locked.id, "version": locked.version, "hash": locked.hash, "status": status(*placement) })
}

fn status(placement: Placement) -> &'static str {
    match placement {
        Placement::Added => "added",
        Placement::Present => "present",
        Placement::Bundled => "bundled",
        Placement::Private => "private",
    }
}
