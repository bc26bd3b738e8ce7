//! `riftloom play`, and `riftloom` alone.

use std::io::{self, BufReader};
use std::path::PathBuf;

use super::arguments::{self, START_ARGUMENTS, Start, Target, existing};
use super::output::Failure;
use crate::diagnostic::Diagnostic;
use crate::game::Loader;
use crate::shell::{self, Opening, Play, PlayOptions, Shell};
use crate::ui::{text, window};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    start: Start,
    /// Reload mods when their files change, open the lab, and use a scratch profile
    #[arg(long)]
    dev: bool,
    /// Play in the terminal, until the input ends
    #[arg(long)]
    text: bool,
    /// Carry on from a save
    #[arg(long, value_name = "SAVE", conflicts_with_all = START_ARGUMENTS)]
    load: Option<PathBuf>,
    /// Keep a recording of the run, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn launcher() -> Result<(), Failure> {
    present(Shell::launcher(), false)
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let (loader, rules) = arguments::load(Loader::for_player(arguments.target.selection()))?;
    let scratch = arguments.dev || arguments.start.is_given();
    let options = PlayOptions {
        dev: arguments.dev,
        scratch,
        record: arguments.record,
        locked: false,
        opens_lab: arguments.dev && !arguments.text,
    };
    let shell = match &arguments.load {
        Some(path) => Shell::resuming(loader, rules, existing(path)?, options)?,
        None => {
            let setup = arguments.start.setup(&rules, shell::fresh_seed())?;
            let opening = if arguments.start.is_given() { Opening::Run(setup) } else { Opening::Campaign(setup) };
            Shell::playing(Play::open(loader, &rules, opening, options)?)
        }
    };
    present(shell, arguments.text)
}

fn present(mut shell: Shell, in_terminal: bool) -> Result<(), Failure> {
    if !in_terminal && window::display_available() {
        window::run(Box::new(shell));
        return Ok(());
    }
    match text::run(&mut shell, BufReader::new(io::stdin()), io::stdout()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("the terminal failed: {error}")).into())
        }
        _ => Ok(()),
    }
}
