//! Warnings about mods that load: ids in Lua that name nothing, and what nothing reaches.
//!
//! Scripts are read, not run, so whatever is in doubt passes in silence.

use std::sync::Arc;

use super::index::{Index, split};
use super::literal::Literal;
use super::reach::Reach;
use super::unanswered::Unanswered;
use crate::diagnostic::Diagnostic;
use crate::mods::within_compat;
use crate::script::{Sources, tokens};
use crate::text_file::TextFile;

pub fn review(index: &Index) -> Vec<Diagnostic> {
    let (mut warnings, mut reach, mut unanswered) = (Vec::new(), Reach::new(index), Unanswered::new(index));
    for owner in &index.sources.mods.mods {
        for file in owner.paths().filter(|path| path.ends_with(".lua")).filter_map(|path| owner.text(path)) {
            let (path, tokens) = (within_compat(&file.path), tokens(&file.text));
            if !path.starts_with("tests/") {
                warnings.extend(Literal::all(&tokens).filter_map(|literal| missing(&literal, file, &index.sources)));
            }
            if path.starts_with("lib/") || path.starts_with("scripts/") {
                reach.read(file, &tokens);
                unanswered.read(file, &tokens);
            }
        }
    }
    warnings.extend(reach.warnings());
    warnings.extend(unanswered.warnings());
    warnings
}

fn missing(literal: &Literal, file: &Arc<TextFile>, sources: &Sources) -> Option<Diagnostic> {
    let id = literal.text;
    if !literal.stands_alone() || id.contains(['\\', '%']) || sources.mods.get(split(id).0).is_none() {
        return None;
    }
    let Sources { locale, sprites, controls, .. } = sources;
    // A script may go on to add a variant, but not the rest of a word.
    let is_meant = |known: &str| {
        let splits_a_word = |rest: &str| id.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic);
        known.strip_prefix(id).is_some_and(|rest| !splits_a_word(rest))
    };
    let warning = if literal.follows(&["rl", ".", "text", "("]) && locale.template(id).is_none() {
        Diagnostic::warning(format!("there is no locale key `{id}`")).suggest(id, locale.keys())
    } else if literal.follows(&["sprite", "="]) && !sprites.ids().any(is_meant) {
        Diagnostic::warning(format!("there is no sprite `{id}`")).suggest(id, sprites.ids())
    } else if literal.follows(&["sound", "="]) && !sources.sounds.ids().any(is_meant) {
        Diagnostic::warning(format!("there is no sound `{id}`")).suggest(id, sources.sounds.ids())
    } else if (literal.is_in_keys() || literal.follows(&["rl", ".", "key", "("])) && controls.get(id).is_none() {
        let known = controls.all().iter().map(|control| control.id.as_str());
        Diagnostic::warning(format!("there is no control `{id}`")).suggest(id, known)
    } else {
        return None;
    };
    Some(warning.at(literal.span(file)))
}
