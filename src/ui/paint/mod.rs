//! Turns what the [`Ui`] knows into a draw list.

mod banner;
mod board;
mod boxes;
mod controls;
mod effects;
mod floats;
mod guides;
mod marks;
mod pieces;
mod stills;

use std::ops::Range;

use super::color::Color;
use super::draw::{DrawList, Picture};
use super::fonts::Font;
use super::geometry::{Rect, point};
use super::interact::{Spot, Tooltip, Ui};
use super::layout::{Identity, Layout, Node};
use super::theme::{THEME, named};
use super::widget::{Kind, TextStyle};

struct Painter<'a> {
    ui: &'a Ui,
    list: DrawList,
    scale: f32,
    /// The target that the pointer or the visible focus is on.
    lit: Option<Spot>,
    /// The widget that has the focus ring.
    ringed: Option<Identity>,
}

impl Ui {
    /// What the window should show now.
    pub fn draw(&self) -> DrawList {
        let mut painter = Painter {
            ui: self,
            list: DrawList::default(),
            scale: self.scale,
            lit: self.attention(Node::is_target).map(|(_, spot)| spot),
            ringed: self
                .focused()
                .filter(|_| self.focus.is_visible && self.explained().is_none())
                .map(|index| self.layout.nodes[index].identity),
        };
        painter.list.clip(self.window);
        painter.list.gradient(self.window, 0.0, THEME.backdrop.top, THEME.backdrop.bottom);
        painter.nodes(&self.layout, 0..self.layout.overlay_start);
        painter.banners();
        painter.nodes(&self.layout, self.layout.overlay_start..self.layout.callout_start);
        painter.callout();
        painter.explaining();
        painter.tooltip();
        painter.carried();
        painter.list
    }
}

impl Painter<'_> {
    /// Units as whole pixels, and at least one.
    fn pixels(&self, units: f32) -> f32 {
        (units * self.scale).round().max(1.0)
    }

    /// Paints a run of siblings, with all inside them.
    fn nodes(&mut self, layout: &Layout, range: Range<usize>) {
        let mut index = range.start;
        while index < range.end {
            if layout.is_shown(index) {
                self.node(layout, index);
            }
            index = layout.nodes[index].end;
        }
    }

    fn node(&mut self, layout: &Layout, index: usize) {
        let node = &layout.nodes[index];
        let in_sight = node.area.inset(-self.pixels(8.0)).overlaps(node.clip);
        if node.widget.is_modal() {
            self.list.clip(node.clip);
            self.list.fill(layout.nodes[node.parent.unwrap_or(index)].area, 0.0, named("background").fade(0.72));
        }
        if in_sight {
            self.list.clip(node.clip);
            self.face(node);
        }
        self.nodes(layout, index + 1..node.end);
        if in_sight {
            self.list.clip(node.clip);
            self.state(node);
            self.scrollbar(node);
        }
    }

    fn face(&mut self, node: &Node) {
        let area = node.area;
        if !matches!(node.widget.kind, Kind::Button(_) | Kind::Board(_) | Kind::Shortcut(_)) {
            self.highlight(node);
        }
        match &node.widget.kind {
            Kind::Box(container) => self.container(node, container),
            Kind::Text(text) => self.text(node, text),
            Kind::Button(button) => self.button(node, button),
            Kind::Image(image) => {
                let picture = Picture::new(&image.sprite, area, image.team).flipped(image.flip);
                self.list.sprite(Picture { faded: image.faded || node.disabled, ..picture });
            }
            Kind::Bar(bar) => self.bar(area, bar),
            Kind::Divider => self.divider(area),
            Kind::Log(while_empty) => self.log(node, while_empty.as_deref()),
            Kind::Board(_) => self.board(node),
            Kind::Spacer | Kind::Shortcut(_) => {}
        }
    }

    fn is_lit(&self, node: &Node) -> bool {
        !node.disabled && self.lit.is_some_and(|spot| spot.identity == node.identity)
    }

    fn is_held(&self, node: &Node) -> bool {
        self.is_lit(node) && self.ui.pointer.holds(node)
    }

    /// The rings of selection, of a place to drop, and of the focus, over the widget and its children.
    fn state(&mut self, node: &Node) {
        if matches!(node.widget.kind, Kind::Board(_) | Kind::Shortcut(_)) {
            return;
        }
        let (area, radius) = (node.area, self.pixels(7.0));
        if node.widget.selected {
            self.list.border(area, radius, self.pixels(2.0), named("accent"));
            // A shape as well as a colour.
            let (gem, size) = (point(area.center().x, area.bottom() - self.pixels(1.0)), self.pixels(10.0));
            self.list.diamond(gem, size * 1.4, size * 1.4, THEME.darkness);
            self.list.diamond(gem, size, size, named("accent"));
        }
        match &self.ui.carried {
            Some(carried) if carried.source == node.identity => {
                self.list.fill(area, radius, named("background").fade(0.55))
            }
            Some(_) if node.widget.drop.is_some() && !node.disabled && !node.blocked => {
                self.list.fill(area, radius, named("info").fade(if self.is_lit(node) { 0.25 } else { 0.07 }));
                self.list.border(area, radius, self.pixels(2.0), named("info").fade(0.8));
            }
            _ => {}
        }
        if self.ringed == Some(node.identity) {
            // Inside the clip, where a scrolling box would cut a ring around its rows.
            let ring = area.inset(-self.pixels(2.0)).intersect(node.clip);
            self.list.border(ring, radius + self.pixels(2.0), self.pixels(2.0), THEME.focus);
        }
    }

    fn scrollbar(&mut self, node: &Node) {
        if let Some((track, thumb)) = node.scrollbar(self.scale) {
            let color = if self.ui.pointer.holds(node) { named("accent") } else { THEME.button.border };
            self.list.fill(track, track.width / 2.0, Color::BLACK.fade(0.35));
            self.list.fill(thumb, thumb.width / 2.0, color);
        }
    }

    fn tooltip(&mut self) {
        let Some(layout) = &self.ui.tooltip.layout else { return };
        let root = &layout.nodes[0];
        self.list.clip(self.ui.window);
        if root.widget.container().is_none_or(|container| container.frame.is_none()) {
            self.slip(root.area.inset(-self.pixels(Tooltip::PADDING)));
        }
        self.nodes(layout, 0..layout.nodes.len());
    }

    /// The background of something that floats over the screen.
    fn slip(&mut self, area: Rect) {
        self.shadow(area, 14.0);
        self.list.surface(area, self.pixels(6.0), self.pixels(1.0), THEME.tooltip);
    }

    fn shadow(&mut self, area: Rect, blur: f32) {
        let fallen = area.shift(point(0.0, self.pixels(blur / 4.0)));
        self.list.glow(fallen, self.pixels(8.0), self.pixels(blur), Color::BLACK.fade(0.45));
    }

    /// What is being dragged, as its first sprite and its words, beside the pointer or the focus.
    fn carried(&mut self) {
        let Some(carried) = &self.ui.carried else { return };
        let focus =
            self.ui.focused().filter(|_| self.ui.focus.is_visible).map(|index| self.ui.layout.nodes[index].area);
        let Some(at) = focus.map(|area| area.at(point(0.5, 0.8))).or(self.ui.pointer.at) else { return };
        let font = Font::of(TextStyle::Body, self.scale);
        let words: String =
            carried.widget.walk().find_map(|widget| widget.words()).unwrap_or_default().chars().take(40).collect();
        let sprite = carried.widget.walk().find_map(|widget| match &widget.kind {
            Kind::Image(image) => Some((image.sprite.as_str(), image.team)),
            Kind::Button(button) => Some((button.sprite.as_deref()?, None)),
            _ => None,
        });
        let (height, margin) = (self.pixels(38.0), self.pixels(10.0));
        let icon = if sprite.is_some() { height } else { margin };
        let width = icon + if words.is_empty() { 0.0 } else { font.width(&words) + margin };
        let area = Rect { x: at.x + margin, y: at.y + margin, width, height }.kept_inside(self.ui.window).snap();
        self.list.clip(self.ui.window);
        self.slip(area);
        if let Some((id, team)) = sprite {
            self.list.sprite(Picture::new(id, Rect { width: height, ..area }.inset(self.pixels(4.0)), team));
        }
        self.list.text(&words, point(area.x + icon, area.center().y), font, named("text"));
    }
}
