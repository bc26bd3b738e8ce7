//! What commands print, and how they fail.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, printable};
use crate::game::Change;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

pub enum Failure {
    /// Content, a test, a save or a replay is at fault.
    Fault(Vec<Diagnostic>),
    /// The same, and the command has already said so.
    Reported,
    Usage(Diagnostic),
    /// By Ctrl+C, and the command has already said so.
    Interrupted,
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure::Fault(vec![error])
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(errors: Vec<Diagnostic>) -> Failure {
        Failure::Fault(errors)
    }
}

impl Failure {
    pub fn report(self, format: Format) -> ExitCode {
        let (diagnostics, status) = match self {
            Failure::Fault(diagnostics) => (diagnostics, 1),
            Failure::Reported => return ExitCode::FAILURE,
            Failure::Interrupted => return ExitCode::from(130),
            Failure::Usage(error) => (vec![error], 2),
        };
        complain(&diagnostics);
        if format == Format::Json {
            print_json(&summary(&diagnostics));
        }
        ExitCode::from(status)
    }
}

/// The JSON of `check`, which every command gives when it cannot do its work.
pub fn summary(diagnostics: &[Diagnostic]) -> Value {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    json!({ "errors": errors, "warnings": diagnostics.len() - errors, "diagnostics": to_json(diagnostics) })
}

pub fn to_json(diagnostics: &[Diagnostic]) -> Value {
    diagnostics.iter().map(Diagnostic::to_json).collect()
}

/// Writes diagnostics to standard error, in colour if that is a terminal.
pub fn complain(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        // With no standard error, there is nowhere left to complain.
        let _ = writeln!(anstream::stderr(), "{}\n", diagnostic.render_styled());
    }
}

/// Prints a line that may hold a mod's text. A closed pipe, as from `| head`, is not an error.
pub fn print(line: impl AsRef<str>) {
    let _ = writeln!(std::io::stdout(), "{}", printable(line.as_ref()));
}

pub fn print_json(value: &Value) {
    let _ = writeln!(std::io::stdout(), "{value:#}");
}

/// Says where a command wrote its files.
pub fn print_written(what: &str, folder: &Path, format: Format) {
    match format {
        Format::Json => print_json(&json!({ "folder": folder.to_string_lossy() })),
        Format::Text => print(format!("wrote {what} to {}", folder.display())),
    }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn note_changes(since: &str, changes: &[Change]) {
    let ids: Vec<&str> = changes.iter().map(|change| change.id.as_str()).collect();
    if !ids.is_empty() {
        eprintln!("note: these mods have changed since the {since}: {}", printable(&ids.join(", ")));
    }
}
