//! `riftloom lsp`

use super::output::Failure;
use crate::editor;

#[derive(clap::Args)]
pub struct Arguments {
    /// Accepted because editors pass it; standard input and output are always used
    #[arg(long)]
    stdio: bool,
}

pub fn run() -> Result<(), Failure> {
    Ok(editor::serve()?)
}
