//! Panels, cards, rules, the lines of a canvas, and the log.

use super::Painter;
use crate::ui::color::Color;
use crate::ui::geometry::{Rect, point, rect};
use crate::ui::layout::Node;
use crate::ui::player::Log;
use crate::ui::theme::{Surface, THEME, named};
use crate::ui::widget::{CanvasLine, Container, Frame};

const MOST_DASHES: f32 = 200.0;

impl Painter<'_> {
    pub(super) fn container(&mut self, node: &Node, container: &Container) {
        let area = node.area;
        match (container.frame, container.background) {
            (Some(frame), background) => self.frame(node, frame, background),
            (None, Some(color)) => {
                let spans_window = area.width >= self.ui.window.width || area.height >= self.ui.window.height;
                self.list.fill(area, if spans_window { 0.0 } else { self.pixels(5.0) }, color);
            }
            (None, None) => {}
        }
        let inside = area.inset(container.padding_in_pixels(self.scale));
        for line in &container.lines {
            self.canvas_line(inside, line);
        }
    }

    /// The glow behind a selected or hovered widget that has no look of its own for that.
    pub(super) fn highlight(&mut self, node: &Node) {
        let radius = self.pixels(7.0);
        if node.widget.selected {
            self.list.fill(node.area, radius, named("accent").fade(0.14));
        }
        if self.is_lit(node) && !node.widget.is_modal() {
            self.list.fill(node.area, radius, Color::WHITE.fade(if self.is_held(node) { 0.05 } else { 0.1 }));
        }
    }

    /// A surface as hovering, pressing, selecting or disabling leaves it.
    pub(super) fn reacting(&self, node: &Node, mut surface: Surface) -> Surface {
        if node.widget.selected {
            (surface.top, surface.bottom) =
                (surface.top.mix(named("accent"), 0.2), surface.bottom.mix(named("accent"), 0.08));
        }
        let Surface { top, bottom, border } = surface;
        if node.disabled {
            let dull = |color: Color| color.mix(THEME.panel.bottom, 0.68);
            Surface { top: dull(top), bottom: dull(bottom), border: dull(border) }
        } else if self.is_held(node) {
            Surface { top: bottom.darken(0.15), bottom, border: named("accent") }
        } else if self.is_lit(node) {
            Surface { top: top.lighten(0.12), bottom: bottom.lighten(0.07), border: border.mix(named("accent"), 0.75) }
        } else {
            surface
        }
    }

    fn frame(&mut self, node: &Node, frame: Frame, background: Option<Color>) {
        let area = node.area;
        let mut surface = match frame {
            Frame::Panel => THEME.panel,
            Frame::Card => THEME.card,
            Frame::Inset => THEME.inset,
        };
        if let Some(color) = background {
            (surface.top, surface.bottom) = (color.lighten(0.04), color.darken(0.22));
        }
        let (surface, thin) = (self.reacting(node, surface), self.pixels(1.0));
        match frame {
            Frame::Panel => {
                self.shadow(area, 12.0);
                self.list.surface(area, self.pixels(9.0), self.pixels(1.6), surface);
                self.list.border(area.inset(self.pixels(4.0)), self.pixels(5.0), thin, surface.border.fade(0.22));
                for corner in area.inset(self.pixels(6.0)).corners() {
                    self.list.diamond(corner, self.pixels(7.0), self.pixels(7.0), surface.border.lighten(0.2));
                }
            }
            Frame::Card => {
                self.list.surface(area, self.pixels(7.0), thin, surface);
                self.sheen(area, 0.07);
            }
            Frame::Inset => self.list.surface(area, self.pixels(7.0), thin, surface),
        }
    }

    /// The line of light along a raised surface's top.
    pub(super) fn sheen(&mut self, area: Rect, strength: f32) {
        let (thin, corner) = (self.pixels(1.0), self.pixels(6.0));
        self.list.fill(
            rect(area.x + corner, area.y + thin, area.width - 2.0 * corner, thin),
            0.0,
            Color::WHITE.fade(strength),
        );
    }

    pub(super) fn divider(&mut self, area: Rect) {
        let thin = self.pixels(1.0);
        let (width, height) = if area.width >= area.height { (area.width, thin) } else { (thin, area.height) };
        self.list.fill(Rect::around(area.center(), width, height).snap(), 0.0, THEME.panel.border.fade(0.45));
    }

    fn canvas_line(&mut self, canvas: Rect, line: &CanvasLine) {
        let (from, to) = (canvas.at(line.from), canvas.at(line.to));
        let (width, color) = (line.width * self.scale, line.color.unwrap_or(named("muted")));
        if !line.dashed {
            return self.list.line(from, to, width, color);
        }
        let dashes = ((to - from).length() / (width * 2.0 + self.pixels(8.0))).round().clamp(1.0, MOST_DASHES);
        for dash in 0..dashes as usize {
            let along = |part: f32| from.lerp(to, (dash as f32 + part) / dashes);
            self.list.line(along(0.2), along(0.8), width, color);
        }
    }

    pub(super) fn log(&mut self, node: &Node, while_empty: Option<&str>) {
        let (area, font, padding) = (node.area, Log::font(self.scale), Log::PADDING * self.scale);
        self.list.surface(area, self.pixels(7.0), self.pixels(1.0), THEME.inset);
        self.list.clip(area.inset(self.pixels(3.0)).intersect(node.clip));
        let mut rows = self.ui.player.log.rows(area.width, self.scale);
        if let Some(text) = while_empty.filter(|_| rows.is_empty()) {
            rows = Log::wrap(text, Some(named("muted")), area.width, self.scale).collect();
        }
        for (row, (text, color)) in rows.iter().enumerate() {
            let middle = area.y + padding + (row as f32 + 0.5) * font.line_height() - node.scrolled;
            if (area.y..area.bottom()).contains(&middle) {
                self.list.text(text, point(area.x + padding, middle), font, color.unwrap_or(named("text").fade(0.85)));
            }
        }
    }
}
