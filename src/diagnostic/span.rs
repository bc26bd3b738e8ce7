use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::text_file::TextFile;

/// A range of bytes in a mod's text file.
#[derive(Clone, Debug)]
pub struct Span {
    pub file: Arc<TextFile>,
    pub range: Range<usize>,
}

impl Span {
    /// A 1-based line without its indentation. The number is clamped to the file.
    pub fn whole_line(file: &Arc<TextFile>, line: usize) -> Span {
        let range = file.line_range(line);
        let text = &file.text[range.clone()];
        let start = range.end - text.trim_start().len();
        Span { file: file.clone(), range: start..start + text.trim().len() }
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.file.line_of(self.range.start)
    }

    /// Counted from 1, in characters.
    pub fn column(&self) -> usize {
        let line = self.file.line_range(self.line());
        self.file.text[line.start..self.clamped().start.min(line.end)].chars().count() + 1
    }

    pub fn text(&self) -> &str {
        &self.file.text[self.clamped()]
    }

    /// The range, moved inside the text and on to character boundaries.
    pub(super) fn clamped(&self) -> Range<usize> {
        let start = self.file.text.floor_char_boundary(self.range.start);
        start..self.file.text.ceil_char_boundary(self.range.end).max(start)
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range && self.file.mod_id == other.file.mod_id && self.file.path == other.file.path
    }
}

impl fmt::Display for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", super::render::place(&self.file.mod_id, &self.file.path), self.line())
    }
}
