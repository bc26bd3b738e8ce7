//! `riftloom sources`

use std::path::PathBuf;

use super::output::{self, Failure, Format};
use crate::editor;

#[derive(clap::Args)]
pub struct Arguments {
    /// Gets one folder for each mod
    dir: PathBuf,
}

pub fn run(arguments: Arguments, format: Format) -> Result<(), Failure> {
    editor::write_bundled(&arguments.dir)?;
    output::print_written("the bundled mods", &arguments.dir, format);
    Ok(())
}
