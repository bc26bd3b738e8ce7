//! Runs mods' files in a new VM, and checks what they defined.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;

use super::blame::{self, FOLLOW_ON};
use super::budget::Budget;
use super::plain::Purpose;
use super::sources::{Sources, chunk_name, module_name};
use super::vm::{Execution, Vm};
use crate::content::{OutsideRef, OutsideTarget};
use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;

/// Errors of `runtime/api.lua` that follow from content or mods having failed to load.
const MISSING_CONTENT: [&str; 3] = ["there is no record", "there is no kind", "there is no module"];

const COLLECT_FROM_BYTES: usize = 32 << 20;

pub struct TestResult {
    /// "mod/path.lua"
    pub file: String,
    pub name: String,
    pub failure: Option<Diagnostic>,
}

/// What one of the runtime's late checks found.
#[derive(Deserialize)]
struct Finding {
    problem: String,
    /// A path such as `enemies.2.at`, counted from 1.
    field: Option<String>,
    subject: Subject,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Subject {
    Line { file: String, line: usize },
    Record { kind: String, id: String },
}

impl Finding {
    fn explain(self, sources: &Sources) -> Diagnostic {
        let (message, span) = match &self.subject {
            Subject::Line { file, line } => {
                let start = sources.script(file).map(|file| Span::whole_line(file, *line));
                (self.problem.clone(), start.map(|start| blame::narrow(start, &self.problem)))
            }
            Subject::Record { kind, id } => {
                let step =
                    |step: &str| step.parse::<usize>().map_or(format!("/{step}"), |n| format!("/{}", n.max(1) - 1));
                let pointer = self.field.map(|field| field.split('.').map(step).collect::<String>());
                let record = sources.content.kind(kind).and_then(|kind| kind.records.get(id));
                let span = record.map(|record| pointer.and_then(|at| record.span_at(&at)).unwrap_or(&record.span));
                (format!("{kind} `{id}`: {}", self.problem), span.cloned())
            }
        };
        span.into_iter().fold(Diagnostic::error(message), Diagnostic::at)
    }
}

impl Vm {
    /// Another VM for sources that have already loaded without an error.
    pub fn new(sources: &Arc<Sources>, execution: Execution) -> Result<Vm, Diagnostic> {
        let mut diagnostics = Vec::new();
        let (vm, _) = Vm::with_mods(sources, execution, &mut diagnostics)?;
        vm.start_collecting();
        vm.call::<usize>("finish_loading", ())?;
        diagnostics.into_iter().next().map_or(Ok(vm), Err)
    }

    /// Loads every script, and reports all that is wrong with them and with what content says of them.
    pub fn load(sources: &Arc<Sources>, diagnostics: &mut Vec<Diagnostic>) -> Result<Vm, Diagnostic> {
        let (vm, broken) = Vm::with_mods(sources, Execution::Interpreted, diagnostics)?;
        // A script that did not run leaves its ids undefined, which is no news.
        let follows = |problem: &str| {
            let is_absence =
                ["there is no", "does not exist", "no script declares"].iter().any(|s| problem.contains(s));
            is_absence && (sources.incomplete || broken.iter().any(|id| problem.contains(&format!("`{id}:"))))
        };
        for index in 1..=vm.call::<usize>("finish_loading", ())? {
            vm.collect_if_large();
            match vm.late_check(index) {
                Ok(Some(finding)) if !follows(&finding.problem) => diagnostics.push(finding.explain(sources)),
                Ok(_) => {}
                // A check of records may trip over content that is already known to be broken.
                Err(_) if sources.incomplete => {}
                Err(error) => diagnostics.push(error),
            }
        }
        let mut reported = BTreeSet::new();
        for reference in sources.content.outside_refs() {
            vm.collect_if_large();
            let owner = reference.id.split(':').next().unwrap_or_default();
            if let Err(error) = vm.check_reference(reference, broken.contains(owner))
                && reported.insert((reference.span.to_string(), error.message().to_owned()))
            {
                diagnostics.push(error);
            }
        }
        vm.start_collecting();
        Ok(vm)
    }

    /// Until then, a collection would walk all the rules to find next to nothing.
    fn collect_if_large(&self) {
        if self.memory_used() > COLLECT_FROM_BYTES {
            self.start_collecting();
        }
    }

    /// Also gives the mods in which a script failed. The caller starts the collector.
    fn with_mods(
        sources: &Arc<Sources>,
        execution: Execution,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(Vm, BTreeSet<String>), Diagnostic> {
        let vm = Vm::empty(sources, execution)
            .map_err(|error| Diagnostic::error(format!("Lua could not start: {}", blame::root_cause(&error))))?;
        let mut broken = BTreeSet::new();
        for owner in &sources.mods.mods {
            for file in owner.texts("lib", ".lua").chain(owner.texts("scripts", ".lua")) {
                vm.collect_if_large();
                let Err(error) = vm.run_file(file) else { continue };
                broken.insert(owner.id.clone());
                let lacks_content = MISSING_CONTENT.iter().any(|start| error.message().starts_with(start));
                let names_broken =
                    broken.iter().any(|id| *id != owner.id && error.message().contains(&format!("`{id}:")));
                // A game's scripts read the records of the mods that build on it, and may trip over a broken one.
                let mut faulty = sources.faulty.iter().filter_map(|id| sources.mods.get(id));
                let has_tripped = faulty.any(|faulty| faulty.id != owner.id && faulty.can_see(&owner.id));
                let follows = has_tripped || (lacks_content && sources.incomplete) || (names_broken && !lacks_content);
                if error.message() != FOLLOW_ON && !follows {
                    diagnostics.push(error);
                }
            }
        }
        Ok((vm, broken))
    }

    fn late_check(&self, index: usize) -> Result<Option<Finding>, Diagnostic> {
        let finding = self.read(&self.call("late_check", index)?, Purpose::Message, "a check's result")?;
        serde_json::from_value(finding).map_err(|error| self.fault(&error.to_string()))
    }

    fn run_file(&self, file: &TextFile) -> Result<(), Diagnostic> {
        self.call("load", (module_name(file), file.mod_id.as_str()))
    }

    fn check_reference(&self, reference: &OutsideRef, owner_is_broken: bool) -> Result<(), Diagnostic> {
        let OutsideRef { id, span, .. } = reference;
        let (sprites, sounds) = (&self.sources().sprites, &self.sources().sounds);
        let missing = |noun| Diagnostic::error(format!("there is no {noun} `{id}`")).at(span.clone());
        let registry = match &reference.target {
            OutsideTarget::Script(registry) => registry,
            OutsideTarget::Sprite => {
                return sprites.get(id).map(drop).ok_or_else(|| missing("sprite").suggest(id, sprites.ids()));
            }
            OutsideTarget::Sound => {
                return sounds.get(id).map(drop).ok_or_else(|| missing("sound").suggest(id, sounds.ids()));
            }
        };
        let siblings = reference.siblings.as_ref().map(|(value, _)| self.write(value)).transpose()?;
        match self.call::<(Option<String>, bool)>("check_use", (registry.as_str(), id.as_str(), siblings))? {
            (Some(problem), true) if !owner_is_broken => Err(Diagnostic::error(problem).at(span.clone())),
            (Some(problem), false) => {
                let start = reference.siblings.as_ref().map_or(span, |(_, span)| span).clone();
                let place = blame::narrow(start, problem.replace(&format!("`{id}`"), "").as_str());
                Err(Diagnostic::error(problem).at(place))
            }
            _ => Ok(()),
        }
    }

    /// Runs the cases under the `tests/` of some mods whose "mod/path name" passes `wanted`.
    pub fn run_tests(
        sources: &Arc<Sources>,
        mods: &[&str],
        wanted: impl Fn(&str) -> bool,
        mut report: impl FnMut(TestResult),
    ) -> Result<(), Diagnostic> {
        // Loading stays open, so that a test file can define scenes and scripts of its own.
        let (vm, _) = Vm::with_mods(sources, Execution::Interpreted, &mut Vec::new())?;
        vm.start_collecting();
        for file in mods.iter().filter_map(|id| sources.mods.get(id)).flat_map(|owner| owner.texts("tests", ".lua")) {
            if let Err(error) = vm.run_file(file) {
                report(TestResult { file: chunk_name(file), name: "loads".into(), failure: Some(error) });
            }
        }
        vm.call::<usize>("finish_loading", ())?;
        for (index, case) in vm.call::<Vec<mlua::Table>>("test_cases", ())?.into_iter().enumerate() {
            let (file, name): (String, String) = (vm.check(case.get("file"))?, vm.check(case.get("name"))?);
            if wanted(&format!("{file} {name}")) {
                report(TestResult {
                    file,
                    name,
                    failure: vm.call_within::<()>(Budget::TOOL, "run_test", index + 1).err(),
                });
            }
        }
        Ok(())
    }
}
