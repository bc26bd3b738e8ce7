//! The lines of `log` cues.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::ui::color::Color;
use crate::ui::cue::LogLine;
use crate::ui::fonts::{Font, Paragraph};
use crate::ui::widget::TextStyle;

const KEPT_LINES: usize = 200;
const KEPT_LETTERS: usize = 1000;

type Row = (String, Option<Color>);
type Rows = Rc<[Row]>;

#[derive(Default)]
pub struct Log {
    lines: VecDeque<LogLine>,
    /// How many lines have ever been added.
    pub added: usize,
    /// The last wrapping, with its width and scale.
    wrapped: RefCell<Option<((f32, f32), Rows)>>,
}

impl Log {
    pub const PADDING: f32 = 8.0;

    pub fn push(&mut self, mut line: LogLine) {
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        line.text = line.text.chars().take(KEPT_LETTERS).collect();
        self.lines.push_back(line);
        self.added += 1;
        self.wrapped.take();
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.text.as_str())
    }

    pub fn font(scale: f32) -> Font {
        Font::of(TextStyle::Small, scale)
    }

    pub fn wrap(text: &str, color: Option<Color>, width: f32, scale: f32) -> impl Iterator<Item = Row> + use<> {
        let rows = Paragraph::new(text, Log::font(scale)).lines(width - 3.0 * Log::PADDING * scale);
        rows.into_iter().map(move |row| (row.text, color))
    }

    /// The lines, wrapped for a log widget of this width.
    pub fn rows(&self, width: f32, scale: f32) -> Rows {
        let mut wrapped = self.wrapped.borrow_mut();
        wrapped.take_if(|(made_for, _)| *made_for != (width, scale));
        let wrap = |line: &LogLine| Log::wrap(&line.text, line.color, width, scale);
        Rc::clone(&wrapped.get_or_insert_with(|| ((width, scale), self.lines.iter().flat_map(wrap).collect())).1)
    }
}
