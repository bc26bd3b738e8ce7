//! `riftloom types`

use std::path::PathBuf;

use super::arguments::Target;
use super::output::{self, Failure, Format};
use crate::editor::{self, Index};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Where to write [default: .riftloom in the mod's folder, or else in this one]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(arguments: Arguments, format: Format) -> Result<(), Failure> {
    let (selection, mut diagnostics) = (arguments.target.selection(), Vec::new());
    let index = Index::load(&selection, &mut diagnostics).map_err(Failure::Usage)?;
    let folder = editor::write_types_of(&index, &selection, arguments.out.as_deref(), diagnostics)?;
    output::print_written("the types", &folder, format);
    Ok(())
}
