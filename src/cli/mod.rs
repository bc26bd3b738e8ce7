//! The command line: one file for each subcommand. `docs/commands.md` is its manual.

mod arguments;
mod batch;
mod check;
mod destinations;
mod drive;
mod eval;
mod install;
mod list;
mod lsp;
mod merge;
mod new;
mod output;
mod pack;
mod play;
mod reference;
mod replay;
mod rounds;
mod show;
mod sim;
mod sources;
mod standings;
mod test;
mod types;
mod uninstall;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::Diagnostic;
use output::{Failure, Format};

/// A data-driven modding engine for turn-based roguelikes. With no command, it opens the launcher.
#[derive(Parser)]
#[command(name = "riftloom", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// With `json`, standard output is one JSON value and all else goes to standard error
    #[arg(long, global = true, value_enum, default_value_t)]
    format: Format,
}

#[derive(Subcommand)]
enum Command {
    /// Play a pack or a mod
    Play(play::Arguments),
    /// Report every problem in a pack or a mod, or in all bundled packs
    Check(check::Arguments),
    /// Print resolved content
    Show(show::Arguments),
    /// Run mods' own Lua tests
    Test(test::Arguments),
    /// Run a Lua script in the sandbox, and print what it returns as JSON
    Eval(eval::Arguments),
    /// Let a bot play many runs
    Sim(sim::Arguments),
    /// Add up simulations that were played apart
    Merge(merge::Arguments),
    /// Play a recording back, and name the first command whose result differs
    Replay(replay::Arguments),
    /// Play over JSON lines, for bots in any language
    Drive(drive::Arguments),
    /// Write a working mod, or an event, node type, act, boss or behaviour in one
    #[command(subcommand)]
    New(new::Arguments),
    /// Export a pack or a mod, with all that it needs, as one zip
    Pack(pack::Arguments),
    /// Install an exported pack, or a mod's zip or folder
    Install(install::Arguments),
    /// Remove an installed pack or mod
    Uninstall(uninstall::Arguments),
    /// List the bundled and installed packs and mods
    List,
    /// Serve an editor as the language server for mods' RON files
    Lsp(lsp::Arguments),
    /// Write the annotations and types that lua-language-server needs for a mod
    Types(types::Arguments),
    /// Write out the bundled mods, for reading
    Sources(sources::Arguments),
    /// Write a reference of the kinds, registries, hooks and functions of a pack or a mod
    Reference(reference::Arguments),
}

/// The command line, for checking the manual against it.
pub fn grammar() -> clap::Command {
    <Cli as clap::CommandFactory>::command()
}

fn refuse_arguments(error: &clap::Error) -> ! {
    let words: Vec<_> = std::env::args_os().collect();
    let wants_json = words.windows(2).any(|pair| pair == ["--format", "json"] || pair[1] == "--format=json");
    if wants_json && error.use_stderr() {
        let text = error.to_string();
        let problem = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        output::print_json(&output::summary(&[Diagnostic::error(problem)]));
    }
    error.exit()
}

/// Exits with 0 if all is well, 1 if content, a test, a save or a replay is at fault, and 2 on wrong usage.
pub fn main() -> ExitCode {
    let Cli { command, format } = Cli::try_parse().unwrap_or_else(|error| refuse_arguments(&error));
    let result = match command {
        None => play::launcher(),
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments, format),
        Some(Command::Show(arguments)) => show::run(arguments, format),
        Some(Command::Test(arguments)) => test::run(arguments, format),
        Some(Command::Eval(arguments)) => eval::run(arguments),
        Some(Command::Sim(arguments)) => sim::run(arguments, format),
        Some(Command::Merge(arguments)) => merge::run(arguments, format),
        Some(Command::Replay(arguments)) => replay::run(arguments, format),
        Some(Command::Drive(arguments)) => drive::run(arguments),
        Some(Command::New(arguments)) => new::run(arguments, format),
        Some(Command::Pack(arguments)) => pack::run(arguments, format),
        Some(Command::Install(arguments)) => install::run(arguments, format),
        Some(Command::Uninstall(arguments)) => uninstall::run(arguments, format),
        Some(Command::List) => list::run(format),
        Some(Command::Lsp(_)) => lsp::run(),
        Some(Command::Types(arguments)) => types::run(arguments, format),
        Some(Command::Sources(arguments)) => sources::run(arguments, format),
        Some(Command::Reference(arguments)) => reference::run(arguments, format),
    };
    result.map_or_else(|failure: Failure| failure.report(format), |()| ExitCode::SUCCESS)
}
