//! Warnings about mods that load: records that nothing reaches, and ids in Lua that name nothing.
//!
//! Scripts are read, not run, so whatever is in doubt passes in silence.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;

use super::index::split;
use crate::diagnostic::{Diagnostic, Span};
use crate::mods::{ENGINE_MOD, Mod, within_compat};
use crate::script::{Sources, Token, tokens};
use crate::text_file::TextFile;

pub fn review(sources: &Sources) -> Vec<Diagnostic> {
    let (mut warnings, mut mentions) = (Vec::new(), Mentions::default());
    for owner in &sources.mods.mods {
        for file in owner.paths().filter(|path| path.ends_with(".lua")).filter_map(|path| owner.text(path)) {
            let tokens = tokens(&file.text);
            for literal in (0..tokens.len()).filter_map(|index| Literal::at(&tokens, index)) {
                mentions.add(&literal);
                if !within_compat(&file.path).starts_with("tests/") {
                    warnings.extend(missing(&literal, file, sources));
                }
            }
        }
    }
    warnings.extend(mentions.unreached(sources));
    warnings
}

/// A quoted string in Lua, with the tokens around it.
struct Literal<'a, 't> {
    text: &'a str,
    start: usize,
    before: &'t [Token<'a>],
    after: &'t [Token<'a>],
}

impl<'a, 't> Literal<'a, 't> {
    fn at(tokens: &'t [Token<'a>], index: usize) -> Option<Self> {
        let Token { start, text } = tokens[index];
        let text = text.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
        Some(Literal { text, start, before: &tokens[..index], after: &tokens[index + 1..] })
    }

    fn follows(&self, words: &[&str]) -> bool {
        self.before.iter().rev().map(|token| token.text).take(words.len()).eq(words.iter().rev().copied())
    }

    fn precedes(&self, words: &[&str]) -> bool {
        self.after.iter().map(|token| token.text).take(words.len()).eq(words.iter().copied())
    }

    /// Whether it is an item of a table's field `keys`, after nothing but other strings.
    fn is_in_keys(&self) -> bool {
        let before = self.before.iter().rev().map(|token| token.text);
        let opening: Vec<&str> = before.skip_while(|it| *it == "," || it.starts_with(['"', '\''])).take(4).collect();
        matches!(opening[..], ["{", "=", "keys", "," | "{"])
    }

    /// Whether it is a whole argument or field, and no part of an expression.
    fn stands_alone(&self) -> bool {
        [",", ")", "}"].iter().any(|end| self.precedes(&[end]))
    }
}

fn missing(literal: &Literal, file: &Arc<TextFile>, sources: &Sources) -> Option<Diagnostic> {
    let id = literal.text;
    if !literal.stands_alone() || id.contains(['\\', '%']) || sources.mods.get(split(id).0).is_none() {
        return None;
    }
    let Sources { locale, sprites, controls, .. } = sources;
    let warning = if literal.follows(&["rl", ".", "text", "("]) && locale.template(id).is_none() {
        Diagnostic::warning(format!("there is no locale key `{id}`")).suggest(id, locale.keys())
    } else if literal.follows(&["sprite", "="]) && !sprites.ids().any(|sprite| sprite.starts_with(id)) {
        Diagnostic::warning(format!("there is no sprite `{id}`")).suggest(id, sprites.ids())
    } else if literal.follows(&["sound", "="]) && !sources.sounds.ids().any(|sound| sound.starts_with(id)) {
        Diagnostic::warning(format!("there is no sound `{id}`")).suggest(id, sources.sounds.ids())
    } else if (literal.is_in_keys() || literal.follows(&["rl", ".", "key", "("])) && controls.get(id).is_none() {
        let known = controls.all().iter().map(|control| control.id.as_str());
        Diagnostic::warning(format!("there is no control `{id}`")).suggest(id, known)
    } else {
        return None;
    };
    Some(warning.at(Span { file: file.clone(), range: literal.start..literal.start + id.len() + 2 }))
}

#[derive(Default)]
struct Mentions<'a> {
    /// Every string that may be an id, a bare name or a kind that is walked.
    words: BTreeSet<&'a str>,
    /// The starts of ids that scripts put together.
    prefixes: BTreeSet<&'a str>,
    /// The kinds from which scripts take single records.
    looked_up: BTreeSet<&'a str>,
}

impl<'a> Mentions<'a> {
    fn add(&mut self, literal: &Literal<'a, '_>) {
        let is_indexed = literal.follows(&["rl", ".", "records", "("]) && literal.precedes(&[")", "["]);
        if literal.stands_alone() && (is_indexed || literal.follows(&["rl", ".", "get", "("])) {
            self.looked_up.insert(literal.text);
            return;
        }
        self.words.insert(literal.text);
        let start = literal.text.split('%').next().unwrap_or_default();
        if start.contains(':') && (start != literal.text || !literal.stands_alone() || start.ends_with([':', '_', '/']))
        {
            self.prefixes.insert(start);
        }
    }

    fn add_value(&mut self, value: &'a Value) {
        match value {
            Value::String(text) => drop(self.words.insert(text)),
            Value::Array(items) => items.iter().for_each(|item| self.add_value(item)),
            Value::Object(fields) => {
                self.words.extend(fields.keys().map(String::as_str));
                fields.values().for_each(|field| self.add_value(field));
            }
            _ => {}
        }
    }

    fn names(&self, id: &str) -> bool {
        self.words.contains(id) || self.words.contains(split(id).1)
    }

    fn unreached(mut self, sources: &'a Sources) -> Vec<Diagnostic> {
        let is_found_by_id = |kind: &str| self.looked_up.contains(kind) && !self.words.contains(kind);
        // A kind's id can be put together too, from its mod and its bare name.
        let is_assembled = |kind: &str| self.prefixes.iter().any(|start| kind.starts_with(start)) && self.names(kind);
        let kinds = sources.content.kinds().filter(|kind| split(&kind.id).0 != ENGINE_MOD);
        let kinds: Vec<_> = kinds.filter(|kind| is_found_by_id(&kind.id) && !is_assembled(&kind.id)).collect();

        sources.content.kinds().flat_map(|kind| kind.records.values()).for_each(|record| self.add_value(&record.value));
        let mods = &sources.mods.mods;
        for owner in mods {
            self.words.extend(owner.manifest.renames.values().map(String::as_str));
            // A finished record no longer names its parent, so that is read from the files.
            let after_extends = owner.texts("data", ".ron").flat_map(|file| file.text.split("extends").skip(1));
            let is_id = |piece: &&str| !piece.is_empty() && !piece.trim_start().starts_with(':');
            self.words.extend(after_extends.filter_map(|rest| rest.split('"').find(is_id)));
        }
        // A mod that others build on may offer more than those that are loaded take.
        let is_built_on = |id: &str| mods.iter().any(|other: &Mod| other.id != id && other.can_see(id));
        let mut warnings = Vec::new();
        for (kind, (id, record)) in kinds.iter().flat_map(|kind| kind.records.iter().map(move |entry| (kind, entry))) {
            if !is_built_on(split(id).0) && !self.names(id) && !self.prefixes.iter().any(|start| id.starts_with(start))
            {
                let warning = Diagnostic::warning(format!("nothing can reach the {} `{id}`", split(&kind.id).1))
                    .note(format!("no record or script names it, and no script lists `{}`", kind.id))
                    .help("name it where it should appear, or remove it");
                warnings.push(warning.at(record.span.clone()));
            }
        }
        warnings
    }
}
