//! Says in a player's words why mods cannot be played.

use semver::{Op, VersionReq};
use serde_json::{Value, json};

use super::mix::{self, Mix};
use super::parts::say;
use crate::diagnostic::Diagnostic;
use crate::game::{Loader, mod_of};
use crate::mods::{self, Inventory, Item, Mod};
use crate::shell::widgets::Words;

const MOST_TOLD: usize = 4;

#[derive(Default)]
pub struct Verdict {
    pub is_playable: bool,
    pub sentences: Vec<String>,
    /// The same for a mod's author, where the loader had something to say.
    pub diagnostics: Vec<Diagnostic>,
}

/// Tries the selection with the real loader, unless the manifests already show why it cannot load.
pub fn judge(mix: &Mix, inventory: &Inventory, words: Words) -> Verdict {
    let mut verdict = Verdict::default();
    let selection = mix.remember(inventory);
    verdict.sentences = clashes(mix, inventory, words);
    if mix.mods.is_empty() || !verdict.sentences.is_empty() {
        return verdict;
    }
    let loaded = selection.and_then(|selection| Loader::new(selection).load(&mut verdict.diagnostics));
    match loaded {
        Ok(Some(rules)) => match rules.catalogue.main_campaign(rules.sources()) {
            Ok(campaign) => {
                verdict.is_playable = true;
                if rules.catalogue.campaigns.len() > 1 {
                    let name = name_of(mod_of(&campaign.id), inventory);
                    verdict.sentences.push(say(words, "several_games", json!({ "name": name })));
                }
            }
            Err(_) => verdict.sentences.push(say(words, "no_game", Value::Null)),
        },
        Ok(None) => verdict.diagnostics.retain(Diagnostic::is_error),
        Err(error) => verdict.diagnostics.push(error),
    }
    verdict.sentences.extend(faults(&verdict.diagnostics, inventory, words));
    verdict
}

/// Why a pack or a mod cannot load, given the errors that loading it gave.
pub fn explain(item: &Item, errors: &[Diagnostic], inventory: &Inventory, words: Words) -> Vec<String> {
    let mut sentences = Vec::new();
    let name = &item.listing.name;
    match (&item.listing.pack, item.mods.first()) {
        _ if errors.is_empty() => {}
        (Some(pack), _) => {
            for (id, needed) in pack.mods.iter().filter(|(id, _)| item.mods.iter().all(|loaded| loaded.id != **id)) {
                let is_there = |copy: &Mod| match pack.pinned(id) {
                    Some(locked) => copy.locked() == *locked,
                    None => mods::accepts(needed, &copy.version),
                };
                if !mix::copies(inventory, id).any(is_there) {
                    let version = pack.pinned(id).map_or_else(|| wanted(needed, words), |it| it.version.to_string());
                    let values = json!({ "name": name, "other": name_of(id, inventory), "wanted": version });
                    sentences.push(say(words, "pack_lacks", values));
                }
            }
            if sentences.is_empty() {
                sentences = clashes(&Mix::of(pack, inventory), inventory, words);
            }
        }
        (None, Some(_)) if !mix::is_usable(inventory, item) => {
            sentences.push(say(words, "shadows", json!({ "name": name })));
        }
        (None, Some(subject)) => {
            let mut alone = Mix::default();
            alone.enable(subject, inventory);
            sentences = clashes(&alone, inventory, words);
        }
        (None, None) => {}
    }
    if sentences.is_empty() { faults(errors, inventory, words) } else { sentences }
}

/// The requirements that the selection's mods make of each other and that are not met.
fn clashes(mix: &Mix, inventory: &Inventory, words: Words) -> Vec<String> {
    let mut sentences = Vec::new();
    for subject in &mix.mods {
        let manifest = &subject.manifest;
        for (id, needed) in manifest.depends.iter().chain(&manifest.optional).filter(|(id, _)| *id != mods::ENGINE_MOD)
        {
            let meets = |copy: &Mod| mods::accepts(needed, &copy.version);
            let key = match mix.get(id) {
                Some(found) if meets(found) => continue,
                Some(_) if mix::copies(inventory, id).any(meets) => "other_version_is_on",
                Some(_) => "wrong_version",
                None if !manifest.depends.contains_key(id) => continue,
                None if inventory.mods.iter().any(|item| item.listing.id == *id) => "needs_broken",
                None => "needs_missing",
            };
            let (other, found) = (name_of(id, inventory), mix.get(id).map(|found| &found.version));
            let values =
                json!({ "name": subject.name(), "other": other, "wanted": wanted(needed, words), "found": found });
            sentences.push(say(words, key, values));
        }
        for (id, refused) in &manifest.conflicts {
            if let Some(rival) = mix.get(id).filter(|rival| mods::accepts(refused, &rival.version)) {
                let mut pair = [subject.name(), rival.name()];
                pair.sort_unstable();
                sentences.push(say(words, "conflict", json!({ "name": pair[0], "other": pair[1] })));
            }
        }
    }
    few(sentences)
}

fn faults(diagnostics: &[Diagnostic], inventory: &Inventory, words: Words) -> Vec<String> {
    let sentence = |diagnostic: &Diagnostic| match diagnostic.file().filter(|(owner, _)| !owner.is_empty()) {
        Some((owner, _)) => {
            let values = json!({ "name": name_of(owner, inventory), "message": diagnostic.message() });
            say(words, if diagnostic.is_error() { "fault" } else { "caution" }, values)
        }
        None => diagnostic.message().to_owned(),
    };
    // One fault often brings a train of others, which would only bury it.
    let mut blamed = std::collections::BTreeSet::new();
    let firsts = diagnostics.iter().filter(|diagnostic| blamed.insert(diagnostic.file().map(|(owner, _)| owner)));
    few(firsts.map(sentence).collect())
}

fn few(sentences: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    sentences.into_iter().filter(|sentence| seen.insert(sentence.clone())).take(MOST_TOLD).collect()
}

pub fn name_of<'a>(id: &'a str, inventory: &'a Inventory) -> &'a str {
    inventory.mods.iter().rfind(|item| item.listing.id == id).map_or(id, |item| &item.listing.name)
}

/// A version requirement, in words if it is of the usual kind.
pub fn wanted(needed: &VersionReq, words: Words) -> String {
    match &needed.comparators[..] {
        [] => say(words, "any_version", Value::Null),
        [only] if matches!(only.op, Op::Caret | Op::Exact | Op::GreaterEq) => {
            let key = match only.op {
                Op::Caret => "compatible_version",
                Op::Exact => "exact_version",
                _ => "later_version",
            };
            say(words, key, json!({ "version": only.to_string().trim_start_matches(['^', '=', '>']) }))
        }
        _ => needed.to_string(),
    }
}
