//! What teaches the player: a hint's callout, and the walk through the tooltips.

use super::Painter;
use crate::ui::color::Color;
use crate::ui::fonts::Font;
use crate::ui::geometry::{Point, Rect, point};
use crate::ui::theme::{THEME, named};
use crate::ui::widget::TextStyle;

impl Painter<'_> {
    pub(super) fn callout(&mut self) {
        let layout = &self.ui.layout;
        let Some(area) = layout.callout().first().map(|root| root.area) else { return };
        let (surface, radius, border) = (THEME.callout, self.pixels(9.0), self.pixels(2.0));
        self.list.clip(self.ui.window);
        self.shadow(area, 18.0);
        self.list.glow(area, radius, self.pixels(8.0), surface.border.fade(0.35));
        self.list.surface(area, radius, border, surface);
        self.sheen(area.inset(border), 0.14);
        if let Some(target) = self.ui.callout.target {
            for (spread, strength) in [(7.0, 0.15), (5.0, 0.35), (3.0, 1.0)] {
                let ring = target.inset(-self.pixels(spread));
                self.list.border(ring, self.pixels(6.0 + spread), border, surface.border.fade(strength));
            }
            self.tail(area, target);
        }
        // That surface stands in for the root's own.
        self.nodes(layout, layout.callout_start + 1..layout.nodes.len());
    }

    /// A wedge from the side of a callout that faces its target.
    fn tail(&mut self, area: Rect, target: Rect) {
        let (surface, aim) = (THEME.callout, target.center());
        let corner_room = area.inset(self.pixels(22.0));
        let level = Rect::around(aim, 0.0, 0.0).kept_inside(corner_room).origin();
        let (base, out): (Point, Point) = match () {
            _ if target.y >= area.bottom() => (point(level.x, area.bottom()), point(0.0, 1.0)),
            _ if target.bottom() <= area.y => (point(level.x, area.y), point(0.0, -1.0)),
            _ if target.x >= area.right() => (point(area.right(), level.y), point(1.0, 0.0)),
            _ if target.right() <= area.x => (point(area.x, level.y), point(-1.0, 0.0)),
            _ => return,
        };
        let ground = surface.top.mix(surface.bottom, (base.y - area.y) / area.height);
        for (sunk, color) in [(1.0, surface.border), (4.0, ground)] {
            let (root, size) = (base - out * self.pixels(sunk), self.pixels(13.0));
            let side = out.perpendicular() * size;
            self.list.polygon(vec![root - side, root + out * size, root + side], color);
        }
    }

    pub(super) fn explaining(&mut self) {
        let Some((walk, (_, current))) = self.ui.explaining.as_ref().zip(self.ui.explained()) else { return };
        let (window, radius) = (self.ui.window, self.pixels(5.0));
        let is_covered = |area| self.ui.layout.callout().first().is_some_and(|callout| callout.area.overlaps(area));
        for (_, node) in self.ui.explainable().filter(|(_, node)| !is_covered(node.area)) {
            self.list.clip(node.clip);
            self.list.border(node.area.inset(-self.pixels(1.0)), radius, self.pixels(1.0), named("info").fade(0.6));
        }
        self.list.clip(window);
        let ring = current.visible_area().inset(-self.pixels(3.0));
        self.list.fill(ring, radius, Color::WHITE.fade(0.08));
        self.list.border(ring, radius, self.pixels(2.0), THEME.focus);

        let font = Font::of(TextStyle::Body, self.scale);
        let (width, margin) = (font.width(&walk.caption), self.pixels(26.0));
        let y = if ring.center().y > window.center().y { margin } else { window.bottom() - margin };
        let area = Rect::around(point(window.center().x, y), width + margin, self.pixels(32.0)).snap();
        self.shadow(area, 14.0);
        self.list.surface(area, self.pixels(9.0), self.pixels(1.0), THEME.callout);
        self.list.text(&walk.caption, area.center() - point(width / 2.0, 0.0), font, named("text"));
    }
}
