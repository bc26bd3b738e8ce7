//! `riftloom check`

use std::collections::{BTreeSet, HashSet};

use super::arguments::OptionalTarget;
use super::output::{self, Failure, Format, count};
use crate::diagnostic::{Diagnostic, has_errors};
use crate::game::{Choices, Loader, Rules, Run};
use crate::{editor, ui};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: OptionalTarget,
}

pub fn run(arguments: Arguments, format: Format) -> Result<(), Failure> {
    let (selections, mut diagnostics) = (arguments.target.selections(), Vec::new());
    let mut unchecked = BTreeSet::new();
    for selection in &selections {
        let mut found = Vec::new();
        if let Some(rules) = Loader::new(selection.clone()).load(&mut found).map_err(Failure::Usage)? {
            let sources = rules.sources();
            for owner in &sources.mods.mods {
                unchecked.extend(owner.dormant_compat().map(|id| (owner.id.clone(), id.to_owned())));
            }
            found.extend(
                sources.locale.review(&sources.mods, |letter| ui::is_built_in(letter) || sources.fonts.covers(letter)),
            );
            found.extend(editor::Index::of(&rules.vm).map_or_else(|error| vec![error], |index| editor::review(&index)));
            found.extend(rules.catalogue.scenarios.iter().filter_map(|scenario| open(&rules, &scenario.id).err()));
        }
        diagnostics.extend(found);
    }
    // Packs share mods, and so their problems.
    let mut seen = HashSet::new();
    diagnostics.retain(|diagnostic| seen.insert(diagnostic.render()));

    output::complain(&diagnostics);
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let targets: Vec<&str> = selections.iter().map(|selection| selection.target.as_str()).collect();
    match format {
        Format::Json => output::print_json(&output::summary(&diagnostics)),
        Format::Text => {
            for (owner, id) in unchecked {
                output::print(format!("not checked: {owner}/compat/{id}/; check `{id}`, with `--mod` for `{owner}`"));
            }
            let warnings = count(diagnostics.len() - errors, "warning");
            output::print(format!("checked {}: {}, {warnings}", targets.join(", "), count(errors, "error")));
        }
    }
    if has_errors(&diagnostics) { Err(Failure::Reported) } else { Ok(()) }
}

/// A scenario must at least start, and show its first screen.
fn open(rules: &Rules, scenario: &str) -> Result<(), Diagnostic> {
    let choices = Choices { scenario: Some(scenario.into()), ..Choices::default() };
    let setup = rules.catalogue.setup(rules.sources(), &choices)?;
    let opened = Run::start(rules, &setup.first_state()).and_then(|(mut run, progress)| {
        run.set_guarded(true)?;
        progress.stuck.map_or(Ok(()), Err)?;
        run.present(progress.events)?;
        run.view().map(drop)
    });
    opened.map_err(|error| error.note(format!("while starting the scenario `{scenario}`")))
}
