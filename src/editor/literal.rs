//! The quoted strings of a Lua file, with the tokens around each.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::script::Token;
use crate::text_file::TextFile;

pub(super) struct Literal<'a, 't> {
    pub text: &'a str,
    pub start: usize,
    before: &'t [Token<'a>],
    after: &'t [Token<'a>],
}

impl<'a, 't> Literal<'a, 't> {
    pub fn all(tokens: &'t [Token<'a>]) -> impl Iterator<Item = Self> {
        tokens.iter().enumerate().filter_map(|(index, &Token { start, text })| {
            let text = text.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
            Some(Literal { text, start, before: &tokens[..index], after: &tokens[index + 1..] })
        })
    }

    pub fn follows(&self, words: &[&str]) -> bool {
        self.before.iter().rev().map(|token| token.text).take(words.len()).eq(words.iter().rev().copied())
    }

    pub fn precedes(&self, words: &[&str]) -> bool {
        self.after.iter().map(|token| token.text).take(words.len()).eq(words.iter().copied())
    }

    /// Whether it is an item of a table's field `keys`, after nothing but other strings.
    pub fn is_in_keys(&self) -> bool {
        let before = self.before.iter().rev().map(|token| token.text);
        let opening: Vec<&str> = before.skip_while(|it| *it == "," || it.starts_with(['"', '\''])).take(4).collect();
        matches!(opening[..], ["{", "=", "keys", "," | "{"])
    }

    /// Whether it is a whole argument or field, and no part of an expression.
    pub fn stands_alone(&self) -> bool {
        [",", ")", "}"].iter().any(|end| self.precedes(&[end]))
    }

    /// Whether it is written as `field = "it"`, or among the strings of `field = { "it" }`.
    pub fn is_value_of(&self, field: &str) -> bool {
        let before = self.before.iter().rev().map(|token| token.text);
        let list = before.skip_while(|text| *text == "," || text.starts_with(['"', '\'']));
        self.follows(&[field, "="]) || list.take(3).eq(["{", "=", field])
    }

    pub fn span(&self, file: &Arc<TextFile>) -> Span {
        Span { file: file.clone(), range: self.start..self.start + self.text.len() + 2 }
    }
}
