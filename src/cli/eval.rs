//! `riftloom eval`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::arguments::{Target, existing};
use super::output::{self, Failure};
use crate::diagnostic::{Diagnostic, Span};
use crate::script::{Budget, plain};
use crate::text_file::TextFile;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// The script. It may require any loaded mod's modules
    #[arg(value_name = "FILE.lua")]
    script: PathBuf,
    /// Handed to the script as `...`
    #[arg(long, value_name = "FILE.json")]
    input: Option<PathBuf>,
    /// Allow as many steps as a test has, for a tool that plays whole runs
    #[arg(long)]
    long: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let script = read(&arguments.script)?;
    let input = match &arguments.input {
        Some(path) => parse(&read(path)?)?,
        None => Value::Null,
    };
    let budget = if arguments.long { Budget::TOOL } else { Budget::CALL };
    let (_, rules) = arguments.target.load()?;
    output::print_json(&rules.vm.evaluate(&script, &input, budget)?);
    Ok(())
}

fn read(path: &Path) -> Result<Arc<TextFile>, Failure> {
    let unreadable = |error| Diagnostic::error(format!("cannot read {}: {error}", path.display()));
    let bytes = std::fs::read(existing(path)?).map_err(unreadable)?;
    Ok(TextFile::decode("eval", &path.file_name().unwrap_or_default().to_string_lossy(), &bytes)?)
}

fn parse(file: &Arc<TextFile>) -> Result<Value, Diagnostic> {
    let input = serde_json::from_str(&file.text).map_err(|error| {
        Diagnostic::error(format!("the input is not JSON: {error}")).at(Span::whole_line(file, error.line()))
    })?;
    plain::check_exact(&input).map_err(|problem| Diagnostic::error(problem).in_file(&file.mod_id, &file.path))?;
    Ok(input)
}
