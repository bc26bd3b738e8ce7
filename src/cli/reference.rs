//! `riftloom reference`

use std::path::PathBuf;

use super::arguments::Target;
use super::output::{self, Failure, Format};
use crate::editor::{self, Index};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// The folder for the Markdown pages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(arguments: Arguments, format: Format) -> Result<(), Failure> {
    let (_, rules) = arguments.target.load()?;
    editor::write_reference(&Index::of(&rules.vm)?, &arguments.out)?;
    output::print_written("the reference", &arguments.out, format);
    Ok(())
}
