//! Where each widget is, in window pixels, and which of them the player can reach.

mod board;
mod button;
mod flex;
mod forest;
mod label;
mod style;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::rc::Rc;

pub use board::BoardView;
pub use button::ButtonParts;
use forest::Forest;

use super::fonts::Line;
use super::geometry::{Point, Rect, point, rect};
use super::widget::{Kind, Widget};

/// Tells a widget from others across trees: by its `id`, or else by its place.
pub type Identity = u64;

pub struct Node {
    pub widget: Rc<Widget>,
    pub identity: Identity,
    pub parent: Option<usize>,
    /// One past its last descendant.
    pub end: usize,
    /// From its parent's corner, before scrolling.
    offset: Point,
    pub area: Rect,
    pub clip: Rect,
    /// Its wrapped text.
    pub lines: Vec<Line>,
    /// How far it can scroll, and how far it has.
    pub overflow: f32,
    pub scrolled: f32,
    /// It, or a box around it, has `wait`.
    pub waits: bool,
    pub disabled: bool,
    /// A modal box takes its input.
    pub blocked: bool,
}

impl Node {
    pub fn scrolls(&self) -> bool {
        matches!(self.widget.kind, Kind::Log(_)) || self.widget.container().is_some_and(|container| container.scroll)
    }

    pub fn visible_area(&self) -> Rect {
        self.area.intersect(self.clip)
    }

    /// The track and the thumb.
    pub fn scrollbar(&self, scale: f32) -> Option<(Rect, Rect)> {
        if self.overflow <= 0.0 {
            return None;
        }
        let area = self.area;
        let track = rect(area.right() - 10.0 * scale, area.y + 6.0 * scale, 6.0 * scale, area.height - 12.0 * scale);
        let length = (track.height * area.height / (area.height + self.overflow)).max(24.0 * scale).min(track.height);
        let top = track.y + (track.height - length) * self.scrolled / self.overflow;
        Some((track.snap(), rect(track.x, top, track.width, length).snap()))
    }

    fn stops_pointer(&self) -> bool {
        let widget = &self.widget;
        let framed = widget.container().is_some_and(|container| container.frame.is_some() || container.modal);
        let reacts = widget.is_pressable() || widget.tooltip.is_some() || widget.hover.is_some();
        framed || reacts || self.overflow > 0.0 || matches!(widget.kind, Kind::Button(_) | Kind::Board(_))
    }
}

/// Nodes in drawing order: the screen's, the overlay's, and then those of a hint's callout.
#[derive(Default)]
pub struct Layout {
    pub nodes: Vec<Node>,
    pub overlay_start: usize,
    pub callout_start: usize,
    /// Whether `wait` widgets are hidden.
    pub waiting: bool,
    /// Where the roots' corner is in the window.
    pub corner: Point,
    bounds: Rect,
    /// The screen's and the overlay's.
    forests: [Forest; 2],
}

impl Layout {
    /// Takes the place of all that was laid out.
    pub fn show(&mut self, screen: &Rc<Widget>, overlay: Option<&Rc<Widget>>, page: Rect, window: Rect, scale: f32) {
        let (nodes, [under, over]) = (&mut self.nodes, &mut self.forests);
        nodes.clear();
        flex::lay_out(nodes, under, screen, flex::Room::Exactly(page), scale);
        self.overlay_start = nodes.len();
        if let Some(overlay) = overlay {
            flex::lay_out(nodes, over, overlay, flex::Room::Exactly(page), scale);
        }
        (self.callout_start, self.corner, self.bounds) = (nodes.len(), page.origin(), window);
        self.set_waiting(false);
        self.scroll(&HashMap::new());
    }

    /// A widget at its natural size, such as a tooltip. `place` turns that size into its top left corner.
    pub fn floating(widget: &Rc<Widget>, window: Rect, scale: f32, place: impl FnOnce(Rect) -> Point) -> Layout {
        let mut nodes = Vec::new();
        flex::lay_out(&mut nodes, &mut Forest::default(), widget, flex::Room::Natural, scale);
        nodes[0].offset = place(nodes[0].area);
        let end = nodes.len();
        let mut layout = Layout { overlay_start: end, callout_start: end, nodes, bounds: window, ..Layout::default() };
        layout.scroll(&HashMap::new());
        layout
    }

    /// Lays a widget over all else, as [`Layout::floating`] does. It is in its place after the next [`Layout::scroll`].
    pub fn add_callout(&mut self, widget: &Rc<Widget>, scale: f32, place: impl FnOnce(Rect) -> Point) {
        flex::lay_out(&mut self.nodes, &mut Forest::default(), widget, flex::Room::Natural, scale);
        let root = &mut self.nodes[self.callout_start];
        root.offset = place(root.area) - self.corner;
    }

    pub fn remove_callout(&mut self) -> Vec<Node> {
        self.nodes.split_off(self.callout_start)
    }

    pub fn callout(&self) -> &[Node] {
        &self.nodes[self.callout_start..]
    }

    /// Hides or shows the `wait` widgets, which may change the modal box that has the input.
    pub fn set_waiting(&mut self, waiting: bool) {
        self.waiting = waiting;
        let modal = (0..self.nodes.len()).rfind(|&index| self.is_shown(index) && self.nodes[index].widget.is_modal());
        let open =
            modal.map_or(0..self.nodes.len(), |modal| modal..self.nodes[self.nodes[modal].parent.unwrap_or(modal)].end);
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.blocked = index < open.start || (index >= open.end && index < self.overlay_start);
        }
    }

    /// Places every node, given how far each scrolling one has been scrolled. A log starts at its end.
    pub fn scroll(&mut self, positions: &HashMap<Identity, f32>) {
        for index in 0..self.nodes.len() {
            let (corner, clip) = match self.nodes[index].parent.map(|parent| &self.nodes[parent]) {
                Some(parent) if parent.overflow > 0.0 => {
                    let framed = parent.widget.container().is_some_and(|container| container.frame.is_some());
                    let inside = parent.area.inset(if framed { 4.0 } else { 0.0 });
                    (parent.area.origin() - point(0.0, parent.scrolled), parent.clip.intersect(inside))
                }
                Some(parent) => (parent.area.origin(), parent.clip),
                None => (self.corner, self.bounds),
            };
            let node = &mut self.nodes[index];
            node.area =
                rect(corner.x + node.offset.x, corner.y + node.offset.y, node.area.width, node.area.height).snap();
            node.clip = clip;
            if node.overflow > 0.0 {
                let start = if matches!(node.widget.kind, Kind::Log(_)) { node.overflow } else { 0.0 };
                node.scrolled = positions.get(&node.identity).unwrap_or(&start).clamp(0.0, node.overflow).round();
            }
        }
    }

    pub fn is_shown(&self, index: usize) -> bool {
        !(self.waiting && self.nodes[index].waits)
    }

    pub fn is_reachable(&self, index: usize) -> bool {
        self.is_shown(index) && !self.nodes[index].blocked
    }

    pub fn reachable(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.nodes.iter().enumerate().filter(|(index, _)| self.is_reachable(*index))
    }

    pub fn find(&self, identity: Identity) -> Option<usize> {
        self.reachable().find(|(_, node)| node.identity == identity).map(|(index, _)| index)
    }

    pub fn has_modal_overlay(&self) -> bool {
        (self.overlay_start..self.nodes.len()).any(|index| self.is_shown(index) && self.nodes[index].widget.is_modal())
    }

    /// The node and the boxes around it, innermost first.
    pub fn ancestry(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.nodes[index].parent)
    }

    /// The innermost node under the pointer that is `wanted`, unless something is in the way.
    pub fn under(&self, at: Point, wanted: impl Fn(&Node) -> bool) -> Option<usize> {
        let hit = (0..self.nodes.len()).rfind(|&index| {
            let node = &self.nodes[index];
            node.visible_area().contains(at) && self.is_reachable(index) && node.stops_pointer()
        })?;
        // A modal box that closes on a click must not get the clicks on the dialogue inside it.
        let mut around = self.ancestry(hit).take_while(|&index| self.is_reachable(index));
        around.find(|&index| {
            wanted(&self.nodes[index])
                && (index == hit || !self.nodes[index].widget.is_modal() || self.nodes[index].scrolls())
        })
    }
}
