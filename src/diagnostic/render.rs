//! Draws a diagnostic the way a compiler does.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::words::is_unprintable;
use super::{Diagnostic, Span, printable};

/// A span over more lines than this is shown by its first line.
const MAX_SHOWN_LINES: usize = 6;

impl Diagnostic {
    pub fn render(&self) -> String {
        self.render_with(&Renderer::plain())
    }

    /// With terminal colours.
    pub fn render_styled(&self) -> String {
        self.render_with(&Renderer::styled())
    }

    fn render_with(&self, renderer: &Renderer) -> String {
        let details = &self.0;
        let level = if details.is_error { Level::ERROR } else { Level::WARNING };
        // Only a secondary title keeps its line breaks; a traceback needs them.
        let message = printable(&details.message);
        let title = if message.contains('\n') { level.secondary_title(message) } else { level.primary_title(message) };
        let mut group = Group::with_title(title);
        if let Some(span) = &details.span {
            group = group.element(snippet(span, AnnotationKind::Primary, details.label.as_deref()));
        } else if let Some((mod_id, path)) = &details.file {
            group = group.element(Origin::path(place(mod_id, path)));
        }
        let others = details.others.iter().map(|(span, label)| snippet(span, AnnotationKind::Context, Some(label)));
        let unplaced_label = details.label.iter().filter(|_| details.span.is_none());
        let notes = unplaced_label.chain(&details.notes).map(|note| Level::NOTE.message(printable(note)));
        let helps = details.helps.iter().map(|help| Level::HELP.message(printable(help)));
        renderer.render(&[group.elements(others).elements(notes).elements(helps)])
    }
}

/// `mod/path`; either may be empty.
pub(super) fn place(mod_id: &str, path: &str) -> String {
    let separator = if mod_id.is_empty() || path.is_empty() { "" } else { "/" };
    printable(&format!("{mod_id}{separator}{path}")).replace('\n', " ")
}

fn snippet<'a>(span: &Span, kind: AnnotationKind, label: Option<&'a str>) -> Snippet<'a, Annotation<'a>> {
    let (file, range) = (&span.file, span.clamped());
    let first = span.line();
    let last = file.line_of(range.end.saturating_sub(1).max(range.start));
    let last = if last - first < MAX_SHOWN_LINES { last } else { first };
    let shown = file.line_range(first).start..file.line_range(last).end;
    let marked = range.start.min(shown.end) - shown.start..range.end.min(shown.end) - shown.start;
    Snippet::source(masked(&file.text[shown.start..=shown.end]))
        .line_start(first)
        .path(place(&file.mod_id, &file.path))
        .annotation(kind.span(marked).label(label.map(printable)))
}

/// Hides control characters without moving any byte offset.
fn masked(source: &str) -> String {
    let mut text = String::with_capacity(source.len());
    for character in source.chars() {
        if character != '\t' && is_unprintable(character) {
            text.extend(std::iter::repeat_n('?', character.len_utf8()));
        } else {
            text.push(character);
        }
    }
    text
}
