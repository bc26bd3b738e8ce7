//! Finds the names that wait for something which no script gives: a presenter's event, a listener's scope and a text's
//! placeholder.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::index::{Index, split};
use super::literal::Literal;
use crate::diagnostic::{Diagnostic, Span, nearest};
use crate::script::Token;
use crate::text_file::TextFile;

pub(super) struct Unanswered<'a> {
    index: &'a Index,
    /// Every word and string in Lua, except where it only waits.
    given: BTreeSet<&'a str>,
    /// The starts of ids that scripts put together.
    prefixes: BTreeSet<&'a str>,
    /// Each id, after the words that say what lacks it.
    ids: Vec<(&'static str, &'a str, Span)>,
    /// Each placeholder that is no word of its own file, with the word there that it is near.
    placeholders: Vec<(&'a str, &'a str, Span)>,
}

impl<'a> Unanswered<'a> {
    pub fn new(index: &'a Index) -> Self {
        let scripts = index.registries.iter().flat_map(|registry| &registry.scripts);
        let given = scripts.map(|script| script.id.as_str()).collect();
        Unanswered { index, given, prefixes: BTreeSet::new(), ids: Vec::new(), placeholders: Vec::new() }
    }

    pub fn read(&mut self, file: &Arc<TextFile>, tokens: &[Token<'a>]) {
        let words: BTreeSet<&str> = tokens.iter().map(|token| token.text).filter(|text| is_word(text)).collect();
        for literal in Literal::all(tokens) {
            let text = literal.text;
            if literal.stands_alone() && literal.follows(&["rl", ".", "present", "("]) {
                self.ids.push(("no script emits the event", text, literal.span(file)));
            } else if literal.stands_alone() && literal.follows(&["scope", "="]) {
                self.ids.push(("no hook is fired within the scope", text, literal.span(file)));
            } else if text.contains(':') && (text.contains('%') || literal.precedes(&[".", "."])) {
                self.prefixes.extend(text.split('%').next().filter(|start| start.contains(':')));
            } else {
                self.given.insert(text);
            }
            let template = self.index.sources.locale.template(text).unwrap_or(text);
            let names = template.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
            for name in names.filter(|name| is_word(name) && !words.contains(name)) {
                let near = nearest(name, words.iter().copied());
                self.placeholders.extend(near.map(|near| (name, near, literal.span(file))));
            }
        }
        self.given.extend(words);
    }

    fn is_given(&self, name: &str) -> bool {
        let mods = &self.index.sources.mods.mods;
        let mut records = mods.iter().flat_map(|owner| owner.texts("data", ".ron"));
        let (field, string) = (format!("{name}:"), format!("\"{name}\""));
        self.given.contains(name) || records.any(|file| file.text.contains(&field) || file.text.contains(&string))
    }

    fn lacking(&self, problem: &str, id: &str, span: &Span) -> Option<Diagnostic> {
        self.index.sources.mods.get(split(id).0).filter(|_| !self.is_given(id))?;
        let known = || self.given.iter().copied().filter(|other| other.contains(':'));
        // Games put many ids together from `mod:` alone, which does not excuse a near miss.
        let excuses = |start: &&str| id.starts_with(start) && (!start.ends_with(':') || nearest(id, known()).is_none());
        let warning = || Diagnostic::warning(format!("{problem} `{id}`")).suggest(id, known()).at(span.clone());
        (!self.prefixes.iter().any(excuses)).then(warning)
    }

    pub fn warnings(self) -> Vec<Diagnostic> {
        let ids = self.ids.iter().filter_map(|(problem, id, span)| self.lacking(problem, id, span));
        let unfilled = self.placeholders.iter().filter(|(name, ..)| !self.is_given(name)).map(|(name, near, span)| {
            let warning = Diagnostic::warning(format!("no script fills the placeholder `{{{name}}}`"));
            warning.suggest(name, [*near]).at(span.clone())
        });
        ids.chain(unfilled).collect()
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}
