//! Errors and warnings that name their owner: a mod, a file and a line.

mod render;
mod span;
#[cfg(test)]
mod tests;
mod words;

use std::path::Path;
use std::{fmt, io};

pub use span::Span;
pub use words::{nearest, printable};

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Details {
    is_error: bool,
    message: String,
    span: Option<Span>,
    label: Option<String>,
    /// The mod and path, when there is no text to point into.
    file: Option<(String, String)>,
    others: Vec<(Span, String)>,
    notes: Vec<String>,
    helps: Vec<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Details { is_error: true, message: message.into(), ..Details::default() }))
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    pub(crate) fn unwritten(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::error(format!("cannot write `{}`: {error}", path.display()))
    }

    pub fn at(mut self, span: Span) -> Self {
        self.0.span = Some(span);
        self
    }

    /// A few words shown under the main span.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// Shows a second place, in any file.
    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.0.others.push((span, label.into()));
        self
    }

    /// Names a file that has no lines to show, such as an image.
    pub fn in_file(mut self, mod_id: &str, path: &str) -> Self {
        self.0.file = Some((mod_id.into(), path.into()));
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.helps.push(help.into());
        self
    }

    /// Adds "did you mean" if a candidate is near `word`.
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(word, candidates) {
            Some(candidate) => self.help(format!("did you mean `{candidate}`?")),
            None => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.0.is_error
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// The mod at fault, and the path within it.
    pub fn file(&self) -> Option<(&str, &str)> {
        match (&self.0.span, &self.0.file) {
            (Some(span), _) => Some((&span.file.mod_id, &span.file.path)),
            (None, Some((mod_id, path))) => Some((mod_id, path)),
            (None, None) => None,
        }
    }

    /// The message with its label, other places, notes and help, one to a line.
    pub fn full_message(&self) -> String {
        let details = &self.0;
        let lines = std::iter::once(details.message.clone())
            .chain(details.label.clone())
            .chain(details.others.iter().map(|(span, label)| format!("{span}: {label}")))
            .chain(details.notes.iter().map(|note| format!("note: {note}")))
            .chain(details.helps.iter().map(|help| format!("help: {help}")));
        printable(&lines.collect::<Vec<_>>().join("\n")).into_owned()
    }

    /// For a player, who has no use for a compiler's layout.
    pub(crate) fn sentence(&self) -> String {
        self.full_message().replace("\nnote: ", "; ").replace("\nhelp: ", "; ")
    }

    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "mod": self.file().map(|(mod_id, _)| mod_id),
            "file": self.file().map(|(_, path)| path),
            "line": self.span().map(Span::line),
            "column": self.span().map(Span::column),
            "message": self.full_message(),
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render())
    }
}

impl std::error::Error for Diagnostic {}

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}
