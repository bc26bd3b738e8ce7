//! `riftloom pack`

use std::path::PathBuf;

use serde_json::json;

use super::arguments::Target;
use super::output::{self, Failure, Format, count};
use crate::diagnostic::Diagnostic;
use crate::sharing;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// The zip to write
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
}

pub fn run(Arguments { target, out }: Arguments, format: Format) -> Result<(), Failure> {
    if !out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        return Err(Failure::Usage(Diagnostic::error(format!("`--out` must end in `.zip`: `{}`", out.display()))));
    }
    let (loader, rules) = target.load()?;
    let pack = sharing::export(&loader.selection, &rules, &out)?;
    let file = out.display().to_string();
    match format {
        Format::Json => output::print_json(&json!({ "id": pack.id, "file": file, "mods": pack.lock.mods })),
        Format::Text => {
            output::print(format!("packed `{}`, with {}, as {file}", pack.id, count(pack.lock.mods.len(), "mod")));
            for locked in &pack.lock.mods {
                output::print(format!("  {} {} ({})", locked.id, locked.version, locked.short_hash()));
            }
        }
    }
    Ok(())
}
