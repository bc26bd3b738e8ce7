//! Load order: by dependency, then by the pack's order, then by id.

use std::collections::{BTreeMap, BTreeSet};

use super::{ENGINE_MOD, Mod};
use crate::diagnostic::Diagnostic;

type ById = BTreeMap<String, Mod>;

/// Orders the mods that can load. The others are reported and added to `left_out`, which starts with the mods that
/// could not be read.
pub(super) fn arrange(
    mods: Vec<Mod>,
    preferred: &[String],
    left_out: &mut BTreeSet<String>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Mod> {
    let mut mods: ById = mods.into_iter().map(|found| (found.id.clone(), found)).collect();
    let mut broken = BTreeSet::new();
    for found in mods.values() {
        let errors = unmet_requirements(found, &mods, left_out);
        if !errors.is_empty() {
            broken.insert(found.id.clone());
        }
        diagnostics.extend(errors);
    }
    let order = sort(&mods, preferred, &mut broken, diagnostics);
    left_out.extend(broken);

    let mut loaded: Vec<Mod> = Vec::new();
    for mut next in order.iter().filter_map(|id| mods.remove(id)) {
        if left_out.contains(&next.id) {
            continue;
        }
        if let Some(needed) = next.manifest.depends.keys().find(|id| left_out.contains(*id)) {
            let message = format!("`{}` is left out, because it depends on `{needed}`, which did not load", next.id);
            diagnostics.push(Diagnostic::error(message).at(next.manifest_span(&["depends", needed])));
            left_out.insert(next.id);
            continue;
        }
        link(&mut next, &loaded, diagnostics);
        loaded.push(next);
    }
    loaded
}

fn unmet_requirements(subject: &Mod, mods: &ById, unreadable: &BTreeSet<String>) -> Vec<Diagnostic> {
    let (manifest, id) = (&subject.manifest, &subject.id);
    let mut errors = Vec::new();
    for (field, requirements) in [("depends", &manifest.depends), ("optional", &manifest.optional)] {
        for (other, needed) in requirements {
            let span = subject.manifest_span(&[field, other]);
            match mods.get(other) {
                Some(found) if !accepts(needed, &found.version) => errors.push(
                    Diagnostic::error(format!("`{id}` needs `{other}` {needed}, but found {}", found.version))
                        .at(span)
                        .also(found.manifest_span(&["version"]), "the version found"),
                ),
                None if field == "depends" && other != ENGINE_MOD && !unreadable.contains(other) => errors.push(
                    Diagnostic::error(format!("`{id}` needs `{other}` {needed}, but found no such mod"))
                        .at(span)
                        .suggest(other, mods.keys().map(String::as_str).filter(|known| known != id))
                        .help("install it, or add it with `--mod PATH`"),
                ),
                _ => {}
            }
        }
    }
    for (other, refused) in &manifest.conflicts {
        if let Some(found) = mods.get(other).filter(|found| accepts(refused, &found.version)) {
            errors.push(
                Diagnostic::error(format!("`{id}` conflicts with `{other}` {refused}, and found {}", found.version))
                    .at(subject.manifest_span(&["conflicts", other]))
                    .also(found.manifest_span(&["version"]), "the version found")
                    .help("load only one of them"),
            );
        }
    }
    errors
}

/// As semver has it, except that `*` also takes a pre-release.
pub fn accepts(requirement: &semver::VersionReq, version: &semver::Version) -> bool {
    requirement.comparators.is_empty() || requirement.matches(version)
}

/// Walks depth first, so that a dependency loads just before the first mod that needs it. The walk keeps its own
/// stack, since a chain of mods can be any length.
fn sort(
    mods: &ById,
    preferred: &[String],
    broken: &mut BTreeSet<String>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<String> {
    let last_first = |ids: Vec<&String>| {
        let mut found: Vec<&Mod> = ids.into_iter().filter_map(|id| mods.get(id)).collect();
        found.sort_by_cached_key(|found| {
            let place = preferred.iter().position(|id| *id == found.id).unwrap_or(usize::MAX);
            std::cmp::Reverse((found.id != ENGINE_MOD, place, found.id.clone()))
        });
        found
    };
    let mut order = Vec::new();
    let mut seen = BTreeSet::new();
    let mut chain: Vec<&Mod> = Vec::new();
    let mut waiting = vec![last_first(mods.keys().collect())];
    while let Some(siblings) = waiting.last_mut() {
        let Some(next) = siblings.pop() else {
            waiting.pop();
            order.extend(chain.pop().map(|done| done.id.clone()));
            continue;
        };
        if seen.insert(&next.id) {
            chain.push(next);
            waiting.push(last_first(next.manifest.depends.keys().chain(next.manifest.optional.keys()).collect()));
        } else if let Some(start) = chain.iter().position(|link| link.id == next.id) {
            diagnostics.push(cycle_error(&chain[start..]));
            broken.extend(chain[start..].iter().map(|link| link.id.clone()));
        }
    }
    order
}

fn cycle_error(cycle: &[&Mod]) -> Diagnostic {
    let ids: Vec<&str> = cycle.iter().chain(cycle.first()).map(|link| link.id.as_str()).collect();
    let mut error = Diagnostic::error(format!("mods depend on each other in a cycle: {}", ids.join(" -> ")));
    for (index, (link, next)) in cycle.iter().zip(&ids[1..]).enumerate() {
        let field = if link.manifest.depends.contains_key(*next) { "depends" } else { "optional" };
        let span = link.manifest_span(&[field, next]);
        error =
            if index == 0 { error.at(span) } else { error.also(span, format!("`{}` loads after `{next}`", link.id)) };
    }
    error.help("move what they share into a mod that each depends on")
}

/// Works out what a mod can see, and which of its `compat/` folders load.
fn link(subject: &mut Mod, earlier: &[Mod], diagnostics: &mut Vec<Diagnostic>) {
    let manifest = &subject.manifest;
    let is_declared = |id: &str| manifest.depends.contains_key(id) || manifest.optional.contains_key(id);
    for dependency in earlier.iter().filter(|other| is_declared(&other.id)) {
        subject.compat.insert(dependency.id.clone());
        subject.visible.insert(dependency.id.clone());
        subject.visible.extend(dependency.visible.iter().cloned());
    }
    for id in subject.compat_folders().into_iter().filter(|id| !is_declared(id)) {
        diagnostics.push(
            Diagnostic::warning(format!("`compat/{id}/` never loads, because `{id}` is not in `optional`"))
                .at(subject.manifest_span(&["optional"]))
                .suggest(id, manifest.optional.keys().map(String::as_str)),
        );
    }
}
