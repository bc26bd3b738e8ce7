//! The parts of a button, left to right: sprite, text, detail, key.

use crate::ui::fonts::{Face, Font};
use crate::ui::theme::THEME;
use crate::ui::widget::{Button, ButtonStyle, TextStyle, Widget};

/// Widths in pixels, which are 0 for a part that is absent.
pub struct ButtonParts {
    pub font: Font,
    pub detail_font: Font,
    pub key_font: Font,
    pub height: f32,
    pub padding: f32,
    pub sprite: f32,
    pub detail: f32,
    pub key: f32,
    gap: f32,
    has_text: bool,
}

impl ButtonParts {
    pub fn new(widget: &Widget, button: &Button, scale: f32) -> ButtonParts {
        let (font, height) = match button.style {
            ButtonStyle::Primary => (Font::new(Face::Serif, THEME.sizes.heading * scale), 44.0),
            ButtonStyle::Normal => (Font::of(TextStyle::Body, scale), 36.0),
            ButtonStyle::Flat => (Font::of(TextStyle::Body, scale), 30.0),
        };
        let (detail_font, key_font) = (Font::of(TextStyle::Small, scale), Font::new(Face::Bold, 11.0 * scale));
        let has_text = !button.text.is_empty();
        let sprite =
            (widget.height.unwrap_or(height) - 8.0).min(widget.width.map_or(64.0, |width| width - 8.0)).max(8.0);
        let key = widget.keys.first().map(|key| (key_font.width(&key.caption()) + 10.0 * scale).max(19.0 * scale));
        ButtonParts {
            font,
            detail_font,
            key_font,
            height: (height * scale).round(),
            padding: (if has_text && button.style != ButtonStyle::Flat { 11.0 } else { 6.0 } * scale).round(),
            sprite: if button.sprite.is_some() { (sprite * scale).round() } else { 0.0 },
            detail: button.detail.as_ref().map_or(0.0, |detail| detail_font.width(detail).ceil()),
            key: key.unwrap_or(0.0).ceil(),
            gap: (8.0 * scale).round(),
            has_text,
        }
    }

    pub fn before_text(&self) -> f32 {
        self.padding + if self.has_text { self.spaced(self.sprite) } else { self.sprite }
    }

    pub fn after_text(&self) -> f32 {
        self.spaced(self.detail) + self.after_detail()
    }

    pub fn after_detail(&self) -> f32 {
        self.spaced(self.key) + self.padding
    }

    fn spaced(&self, width: f32) -> f32 {
        if width > 0.0 { width + self.gap } else { 0.0 }
    }
}
