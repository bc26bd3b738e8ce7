//! `riftloom show`

use serde_json::{Map, Value, json};

use super::arguments::Target;
use super::output::{self, Failure, Format};
use crate::content::{Provenance, Record};
use crate::game::pick;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// A kind, such as emblem:weapon
    kind: String,
    /// One record [default: all of the kind]
    id: Option<String>,
    /// Add the mod, file and line behind each field
    #[arg(long)]
    why: bool,
}

pub fn run(arguments: Arguments, format: Format) -> Result<(), Failure> {
    let (_, rules) = arguments.target.load()?;
    let kind =
        pick("kind", &arguments.kind, rules.sources().content.kinds(), |kind| &kind.id).map_err(Failure::Usage)?;
    let records = match &arguments.id {
        Some(id) => vec![pick(&kind.id, id, kind.records.iter(), |(id, _)| id).map_err(Failure::Usage)?],
        None => kind.records.iter().collect(),
    };
    let to_json = |record: &Record| if arguments.why { with_reasons(record) } else { record.value.clone() };
    match (format, &records[..]) {
        (Format::Json, [(_, record)]) if arguments.id.is_some() => output::print_json(&to_json(record)),
        (Format::Json, _) => output::print_json(&records.iter().map(|(id, record)| (*id, to_json(record))).collect()),
        (Format::Text, _) => records.iter().for_each(|(id, record)| print_record(id, record, arguments.why)),
    }
    Ok(())
}

fn with_reasons(record: &Record) -> Value {
    let reasons = |field: Provenance| {
        let steps = field.steps.iter().map(|step| {
            let file = &step.span.file;
            json!({ "how": step.kind.to_string(), "mod": file.mod_id, "file": file.path, "line": step.span.line() })
        });
        (field.path, steps.collect())
    };
    json!({ "record": record.value, "why": record.why().into_iter().map(reasons).collect::<Map<_, _>>() })
}

fn print_record(id: &str, record: &Record, why: bool) {
    output::print(if why { format!("{id}  ({})", record.span) } else { id.into() });
    for field in record.why() {
        output::print(format!("  {}: {}", field.path, field.value));
        for step in field.steps.iter().filter(|_| why) {
            output::print(format!("      {} at {}", step.kind, step.span));
        }
    }
}
