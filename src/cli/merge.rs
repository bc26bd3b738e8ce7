//! `riftloom merge`

use std::path::PathBuf;

use super::arguments::existing;
use super::batch::Batch;
use super::destinations::Destinations;
use super::output::{Failure, Format};
use crate::diagnostic::Diagnostic;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files written by `sim --out`, for the same mods and other seeds
    #[arg(required = true, value_name = "FILE.json")]
    files: Vec<PathBuf>,
    /// Write a page of charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

pub fn run(arguments: Arguments, format: Format) -> Result<(), Failure> {
    let destinations = Destinations { results: None, page: arguments.report.as_deref() }.check()?;
    let mut whole = Batch::read(existing(&arguments.files[0])?)?;
    for path in &arguments.files[1..] {
        let unfit = |reason| Diagnostic::error(format!("cannot merge {}: {reason}", path.display()));
        whole.merge(Batch::read(existing(path)?)?).map_err(unfit)?;
    }
    whole.conclude(destinations, format)
}
