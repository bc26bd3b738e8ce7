//! `riftloom test`

use std::collections::{BTreeSet, VecDeque};

use serde_json::json;

use super::arguments::{self, OptionalTarget};
use super::output::{self, Failure, Format};
use crate::diagnostic::Diagnostic;
use crate::game::Loader;
use crate::mods::Selection;
use crate::script::{TestResult, Vm};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: OptionalTarget,
    /// Only the tests whose file or name contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
}

pub fn run(arguments: Arguments, format: Format) -> Result<(), Failure> {
    let (mut results, mut tested, mut loaded_before) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    let wanted = |title: &str| arguments.filter.as_ref().is_none_or(|filter| title.contains(filter));
    let mut selections = VecDeque::from(arguments.target.selections());
    let is_everything = selections.len() > 1;
    while let Some(selection) = selections.pop_front() {
        let extra = selection.extra.clone();
        if !loaded_before.insert(selection.target.clone()) {
            continue;
        }
        let (_, rules) = arguments::load(Loader::new(selection))?;
        let loaded = &rules.sources().mods;
        // A mod changes what it depends on, whose own tests then need not hold. A pack stands for its namesake.
        let target = loaded.get(&loaded.name);
        let is_wanted = |id: &&str| target.is_none_or(|target| target.id == *id || !target.can_see(id));
        if is_everything {
            let below = loaded.without_engine().filter(|owner| !is_wanted(&owner.id.as_str()));
            selections.extend(below.map(|owner| Selection { target: owner.id.clone(), extra: extra.clone() }));
        }
        let ids = loaded.mods.iter().map(|owner| owner.id.as_str()).filter(is_wanted);
        let untested: Vec<&str> = ids.filter(|id| tested.insert(id.to_string())).collect();
        Vm::run_tests(rules.sources(), &untested, wanted, |result: TestResult| {
            if format == Format::Text {
                let verdict = if result.failure.is_some() { "FAILED" } else { "ok    " };
                output::print(format!("{verdict} {}: {}", result.file, result.name));
            }
            output::complain(result.failure.as_slice());
            results.push(result);
        })?;
    }
    if let Some(filter) = arguments.filter.as_ref().filter(|_| results.is_empty()) {
        return Err(Failure::Usage(Diagnostic::error(format!("no test's file or name contains `{filter}`"))));
    }

    let failed = results.iter().filter(|result| result.failure.is_some()).count();
    let passed = results.len() - failed;
    let to_json = |TestResult { file, name, failure }: &TestResult| json!({ "file": file, "name": name, "failure": failure.as_ref().map(Diagnostic::to_json) });
    match format {
        Format::Text => output::print(format!("{passed} passed, {failed} failed")),
        Format::Json => {
            let tests: Vec<_> = results.iter().map(to_json).collect();
            output::print_json(&json!({ "passed": passed, "failed": failed, "tests": tests }));
        }
    }
    if failed > 0 { Err(Failure::Reported) } else { Ok(()) }
}
