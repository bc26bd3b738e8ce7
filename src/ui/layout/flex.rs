//! Sizes and places a tree with taffy's flexbox.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use taffy::prelude::length;
use taffy::{AlignContent, AvailableSpace, NodeId, Size};

use super::forest::{Forest, WELL_FORMED};
use super::label::Label;
use super::style::{Appetite, fit_into, is_filler, own_style};
use super::{Identity, Node};
use crate::ui::geometry::{Rect, point, rect};
use crate::ui::widget::{Flow, Widget};

const NATURAL_WIDTH: f32 = 340.0;
const SCROLLBAR_ROOM: f32 = 14.0;

#[derive(Clone, Copy)]
pub enum Room {
    Exactly(Rect),
    Natural,
}

struct Builder<'a> {
    forest: &'a mut Forest,
    room: Room,
    nodes: &'a mut Vec<Node>,
    /// The taffy node of each of `nodes`, from `first` on.
    handles: Vec<Option<NodeId>>,
    first: usize,
    taken: HashSet<Identity>,
    scale: f32,
}

/// Appends the nodes of one tree.
pub fn lay_out(nodes: &mut Vec<Node>, forest: &mut Forest, root: &Rc<Widget>, room: Room, scale: f32) {
    let first = nodes.len();
    let count = root.walk().count();
    nodes.reserve(count);
    let (handles, taken) = (Vec::with_capacity(count), HashSet::with_capacity(count));
    let mut builder = Builder { forest, room, nodes, handles, first, taken, scale };
    let (handle, _) = builder.add(root, None, 0);
    builder.forest.prune();
    builder.compute(handle);
    let tree = &mut builder.forest.tree;
    let is_free = matches!(room, Room::Natural) && root.width.is_none();
    if is_free && tree.layout(handle).expect(WELL_FORMED).size.width > NATURAL_WIDTH * scale {
        let mut style = tree.style(handle).expect(WELL_FORMED).clone();
        let fixed = root.walk().filter_map(|widget| widget.width).fold(0.0, f32::max);
        style.size.width = length((NATURAL_WIDTH.max(fixed + 24.0) * scale).round());
        tree.set_style(handle, style).expect(WELL_FORMED);
        builder.compute(handle);
    }
    if builder.make_room_for_scrollbars() {
        builder.compute(handle);
    }
    builder.read_back();
}

fn hash(value: impl Hash) -> Identity {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Builder<'_> {
    fn add(&mut self, widget: &Rc<Widget>, parent: Option<usize>, place: usize) -> (NodeId, Appetite) {
        let index = self.nodes.len();
        let node = self.node(widget, parent, place);
        self.nodes.push(node);
        self.handles.push(None);
        let scrolls = self.nodes[index].scrolls();
        let mut appetite = Appetite { fills: is_filler(widget), yields: is_filler(widget) || scrolls };
        let mut children = Vec::with_capacity(widget.children.len());
        for (place, child) in widget.children.iter().enumerate() {
            let (handle, inner) = self.add(child, Some(index), place);
            children.push(handle);
            appetite = Appetite { fills: appetite.fills || inner.fills, yields: appetite.yields || inner.yields };
        }
        if widget.height.is_some() {
            appetite = Appetite::default();
        }
        let mut style = own_style(widget, self.scale);
        if let Some(outer) = parent.and_then(|parent| self.nodes[parent].widget.container()) {
            fit_into(&mut style, widget, outer, appetite, place);
        }
        if let (None, Room::Exactly(area)) = (parent, self.room) {
            style.size = Size { width: length(area.width), height: length(area.height) };
        }
        let handle = self.forest.node(self.nodes[index].identity, style, Label::of(widget, self.scale), &children);
        self.handles[index - self.first] = Some(handle);
        self.nodes[index].end = self.nodes.len();
        (handle, appetite)
    }

    fn node(&mut self, widget: &Rc<Widget>, parent: Option<usize>, place: usize) -> Node {
        let outer = parent.map(|parent| &self.nodes[parent]);
        let mut identity = match &widget.id {
            Some(id) => hash((self.first == 0, id)),
            None => {
                hash((self.first == 0, outer.map(|outer| outer.identity), place, std::mem::discriminant(&widget.kind)))
            }
        };
        // Widgets that share an id are still told apart.
        while !self.taken.insert(identity) {
            identity = hash((identity, self.nodes.len()));
        }
        Node {
            widget: Rc::clone(widget),
            identity,
            parent,
            end: 0,
            offset: point(0.0, 0.0),
            area: Rect::default(),
            clip: Rect::default(),
            lines: Vec::new(),
            overflow: 0.0,
            scrolled: 0.0,
            waits: widget.wait || outer.is_some_and(|outer| outer.waits),
            disabled: widget.disabled || outer.is_some_and(|outer| outer.disabled),
            blocked: false,
        }
    }

    fn handle(&self, index: usize) -> NodeId {
        self.handles[index - self.first].expect(WELL_FORMED)
    }

    fn compute(&mut self, root: NodeId) {
        let room = Size { width: AvailableSpace::MaxContent, height: AvailableSpace::MaxContent };
        let computed = self.forest.tree.compute_layout_with_measure(root, room, |inputs, _, label, style| {
            let measure = |known: Size<Option<f32>>, room: Size<AvailableSpace>| {
                label.map_or(Size::ZERO, |label| label.measure(known.width, room.width))
            };
            taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
        });
        computed.expect(WELL_FORMED);
    }

    fn overflow(&self, index: usize) -> f32 {
        if !self.nodes[index].scrolls() {
            return 0.0;
        }
        let layout = |handle| self.forest.tree.layout(handle).expect(WELL_FORMED);
        let own = layout(self.handle(index));
        let children = self.forest.tree.children(self.handle(index)).expect(WELL_FORMED).into_iter().map(layout);
        let bottom = children.map(|child| child.location.y + child.size.height).fold(0.0, f32::max);
        Some(bottom + own.padding.bottom - own.size.height).filter(|overflow| *overflow > 1.5).unwrap_or(0.0)
    }

    fn make_room_for_scrollbars(&mut self) -> bool {
        let overflowing: Vec<_> = (self.first..self.nodes.len()).filter(|&index| self.overflow(index) > 0.0).collect();
        for &index in &overflowing {
            let handle = self.handle(index);
            let padding = self.forest.tree.layout(handle).expect(WELL_FORMED).padding.right;
            let mut style = self.forest.tree.style(handle).expect(WELL_FORMED).clone();
            style.padding.right = length(padding.max((SCROLLBAR_ROOM * self.scale).round()));
            style.justify_content = AlignContent::START;
            self.forest.tree.set_style(handle, style).expect(WELL_FORMED);
        }
        !overflowing.is_empty()
    }

    fn read_back(&mut self) {
        for index in self.first..self.nodes.len() {
            let handle = self.handle(index);
            let layout = self.forest.tree.layout(handle).expect(WELL_FORMED);
            let (width, height) = (layout.size.width, layout.size.height);
            let mut offset = point(layout.location.x, layout.location.y);
            if let Some(outer) = self.nodes[index].parent.map(|parent| &self.nodes[parent])
                && let Some(container) = outer.widget.container().filter(|container| container.flow == Flow::Canvas)
            {
                let inside = outer.area.inset(container.padding_in_pixels(self.scale));
                offset = inside.at(self.nodes[index].widget.at.unwrap_or(point(0.5, 0.5))) - point(width, height) * 0.5;
            }
            // Wrapping at the width before rounding gives the lines that were measured.
            let exact_width = self.forest.tree.unrounded_layout(handle).size.width;
            let lines = self.forest.tree.get_node_context(handle).map(|label| label.lines(exact_width));
            let overflow = self.overflow(index);
            let node = &mut self.nodes[index];
            (node.offset, node.area) = (offset, rect(0.0, 0.0, width, height));
            (node.lines, node.overflow) = (lines.unwrap_or_default(), overflow);
        }
    }
}
