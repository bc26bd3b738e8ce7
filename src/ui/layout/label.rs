//! The text of a leaf, as layout measures it.

use taffy::{AvailableSpace, Size};

use super::ButtonParts;
use crate::ui::fonts::{Font, Line, Paragraph};
use crate::ui::widget::{Kind, Widget};

/// A word that is longer is broken, so that it cannot push its neighbours off the screen.
const LONGEST_WORD: f32 = 220.0;

/// Its words, and the room that the leaf needs around them.
#[derive(PartialEq)]
pub struct Label {
    paragraph: Paragraph,
    beside: f32,
    above_and_below: f32,
    least_height: f32,
    least_width: f32,
}

impl Label {
    pub fn of(widget: &Widget, scale: f32) -> Option<Label> {
        let (paragraph, beside, above_and_below, least_height) = match &widget.kind {
            Kind::Text(text) => (Paragraph::new(&text.text, Font::of(text.style, scale)), 0.0, 0.0, 0.0),
            Kind::Button(button) => {
                let parts = ButtonParts::new(widget, button, scale);
                let beside = parts.before_text() + parts.after_text();
                (Paragraph::new(&button.text, parts.font), beside, (8.0 * scale).round(), parts.height)
            }
            _ => return None,
        };
        let least_width = paragraph.longest_word().min(LONGEST_WORD * scale);
        Some(Label { paragraph, beside, above_and_below, least_height, least_width })
    }

    pub fn measure(&self, known_width: Option<f32>, room: AvailableSpace) -> Size<f32> {
        let limit = match (known_width, room) {
            (Some(width), _) => width - self.beside,
            (None, AvailableSpace::Definite(width)) => (width - self.beside).max(self.least_width),
            (None, AvailableSpace::MinContent) => self.least_width,
            (None, AvailableSpace::MaxContent) => f32::INFINITY,
        };
        let (width, height) = self.paragraph.size(limit);
        Size { width: width + self.beside, height: (height + self.above_and_below).max(self.least_height) }
    }

    pub fn lines(&self, width: f32) -> Vec<Line> {
        self.paragraph.lines(width - self.beside)
    }
}
