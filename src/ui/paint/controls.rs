//! Text, buttons and bars.

use super::Painter;
use crate::ui::color::Color;
use crate::ui::draw::Picture;
use crate::ui::fonts::{Face, Font};
use crate::ui::geometry::{Point, Rect, point, rect};
use crate::ui::layout::{ButtonParts, Node};
use crate::ui::theme::{THEME, named};
use crate::ui::widget::{Align, Bar, Button, ButtonStyle, Text, TextStyle};

const DISABLED_OPACITY: f32 = 0.45;

fn ink(node: &Node, color: Color) -> Color {
    if node.disabled { color.fade(DISABLED_OPACITY) } else { color }
}

impl Painter<'_> {
    pub(super) fn text(&mut self, node: &Node, text: &Text) {
        let usual = match text.style {
            TextStyle::Title | TextStyle::Heading => "accent",
            TextStyle::Small => "muted",
            TextStyle::Body | TextStyle::Code => "text",
        };
        let color = ink(node, text.color.unwrap_or(named(usual)));
        self.lines(node, node.area, Font::of(text.style, self.scale), color, text.align);
    }

    /// A node's wrapped lines, from the top of `area`.
    fn lines(&mut self, node: &Node, area: Rect, font: Font, color: Color, align: Align) {
        for (row, line) in node.lines.iter().enumerate() {
            let indent = match align {
                Align::Center => (area.width - line.width) / 2.0,
                Align::End => area.width - line.width,
                Align::Start | Align::Fill => 0.0,
            };
            let left = point(area.x + indent, area.y + (row as f32 + 0.5) * font.line_height());
            if left.y + font.size < node.clip.y || left.y - font.size > node.clip.bottom() {
                continue;
            }
            if font.face == Face::Serif {
                self.list.text(
                    &line.text,
                    left + point(0.0, self.pixels(1.5)),
                    font,
                    ink(node, Color::BLACK.fade(0.5)),
                );
            }
            self.list.text(&line.text, left, font, color);
        }
    }

    pub(super) fn button(&mut self, node: &Node, button: &Button) {
        self.button_face(node, button.style);
        let parts = ButtonParts::new(&node.widget, button, self.scale);
        let area = node.area.shift(point(0.0, if self.is_held(node) { self.pixels(1.0) } else { 0.0 }));
        let middle = area.center().y;
        if let Some(sprite) = &button.sprite {
            let is_alone = button.text.is_empty() && parts.detail + parts.key == 0.0;
            let x = if is_alone { area.center().x } else { area.x + parts.padding + parts.sprite / 2.0 };
            let picture = Picture::new(sprite, Rect::around(point(x, middle), parts.sprite, parts.sprite), None);
            self.list.sprite(Picture { faded: node.disabled, ..picture });
        }
        let is_primary = button.style == ButtonStyle::Primary;
        let usual = if is_primary { named("accent").lighten(0.6) } else { named("text") };
        let height = node.lines.len() as f32 * parts.font.line_height();
        let (mut before, after) = (parts.before_text(), parts.after_text());
        let is_centred = button.style != ButtonStyle::Flat && parts.sprite + parts.detail == 0.0;
        // Centred on the whole button when the key's cap leaves room for that.
        if is_centred && node.lines.iter().all(|line| line.width <= area.width - 2.0 * after) {
            before = after;
        }
        let room = rect(area.x + before, middle - height / 2.0, area.width - before - after, height);
        let align = if is_centred { Align::Center } else { Align::Start };
        self.lines(node, room, parts.font, ink(node, button.color.unwrap_or(usual)), align);
        let quiet = ink(node, if is_primary { usual.fade(0.85) } else { named("muted").lighten(0.25) });
        if let Some(detail) = &button.detail {
            let left = point(area.right() - parts.after_detail() - parts.detail, middle);
            self.list.text(detail, left, parts.detail_font, quiet);
        }
        if let Some(key) = node.widget.keys.first() {
            self.key_cap(&key.caption(), point(area.right() - parts.padding - parts.key / 2.0, middle), &parts, quiet);
        }
    }

    fn button_face(&mut self, node: &Node, style: ButtonStyle) {
        let (surface, border) = match style {
            ButtonStyle::Flat => return self.highlight(node),
            ButtonStyle::Normal => (THEME.button, 1.0),
            ButtonStyle::Primary => (THEME.primary, 1.6),
        };
        let (area, radius) = (node.area, self.pixels(7.0));
        let is_raised = !node.disabled && !self.is_held(node);
        if is_raised {
            self.list.fill(area.shift(point(0.0, self.pixels(2.0))), radius, Color::BLACK.fade(0.35));
        }
        self.list.surface(area, radius, self.pixels(border), self.reacting(node, surface));
        if is_raised && style == ButtonStyle::Primary {
            self.list.border(area.inset(self.pixels(3.0)), self.pixels(4.0), self.pixels(1.0), Color::WHITE.fade(0.14));
        } else if is_raised {
            self.sheen(area, 0.13);
        }
    }

    fn key_cap(&mut self, caption: &str, center: Point, parts: &ButtonParts, color: Color) {
        let cap = Rect::around(center, parts.key, self.pixels(19.0)).snap();
        self.list.fill(cap, self.pixels(4.0), Color::BLACK.fade(0.28));
        self.list.border(cap, self.pixels(4.0), self.pixels(1.0), color.fade(0.3));
        self.list.text(caption, cap.center() - point(parts.key_font.width(caption) / 2.0, 0.0), parts.key_font, color);
    }

    pub(super) fn bar(&mut self, area: Rect, bar: &Bar) {
        let (gauge, thin) = (bar.gauge, self.pixels(1.0));
        let (radius, color) = ((area.height / 2.0).min(self.pixels(4.0)), gauge.color.unwrap_or(named("good")));
        self.list.fill(area, radius, THEME.darkness);
        self.list.border(area, radius, thin, THEME.inset.border);
        let inside = area.inset(thin);
        let reach = |value: f32| (inside.width * gauge.fraction(value)).ceil();
        let (full, kept) = (reach(gauge.value), reach(gauge.value - bar.loss.max(0.0)));
        if full > kept {
            let lost = rect(inside.x + kept, inside.y, full - kept, inside.height);
            self.list.fill(lost, 0.0, color.darken(0.62));
            self.list.hatch(lost, self.pixels(7.0), color.lighten(0.6));
        }
        self.list.gradient(Rect { width: kept, ..inside }, radius - thin, color.lighten(0.25), color.darken(0.22));
        for notch in &bar.notches {
            let mark = rect(inside.x + reach(*notch) - thin, area.y - thin, 2.0 * thin, area.height + 2.0 * thin);
            self.list.fill(mark.inset(-thin), 0.0, THEME.darkness);
            self.list.fill(mark, 0.0, named("accent"));
        }
    }
}
