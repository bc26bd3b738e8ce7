//! Reads the RON that people write, keeping order, names and positions.

mod build;
mod node;
mod syntax;
#[cfg(test)]
mod tests;
mod typed;

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;
pub use node::{Entry, Node, NodeValue};
pub(super) use syntax::decimal_comma;
pub use typed::read;

pub fn parse(file: &Arc<TextFile>) -> Result<Node, Vec<Diagnostic>> {
    let mut problems = Vec::new();
    match parse_leniently(file, &mut problems) {
        Some(node) if problems.is_empty() => Ok(node),
        _ => Err(problems),
    }
}

/// Gives a tree whenever the syntax is sound, so that a repeated key or a bad number hides no other problem.
pub(super) fn parse_leniently(file: &Arc<TextFile>, problems: &mut Vec<Diagnostic>) -> Option<Node> {
    match syntax::parse(file) {
        Ok(expression) => Some(build::Builder { file, problems }.node(expression)),
        Err(errors) => {
            problems.extend(errors);
            None
        }
    }
}

fn span(file: &Arc<TextFile>, span: &ron2::Span) -> Span {
    Span { file: file.clone(), range: span.start_offset..span.end_offset }
}

pub(super) fn repeated(noun: &str, key: &str, first: &Span, second: &Span) -> Diagnostic {
    Diagnostic::error(format!("the {noun} `{key}` is written twice"))
        .at(second.clone())
        .also(first.clone(), "first written here")
}

pub(super) fn past_exact_integers() -> Diagnostic {
    Diagnostic::error("this integer is past 2^53").note("scripts hold integers exactly only up to 9007199254740992")
}
