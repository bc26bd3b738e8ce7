//! Clicks, drags and the wheel.

use std::rc::Rc;

use super::double_click::FirstClick;
use super::{Spot, Ui};
use crate::ui::App;
use crate::ui::geometry::Point;
use crate::ui::layout::{Identity, Node};
use crate::ui::widget::{ButtonStyle, Kind};

/// How far the pointer goes, in units, before a press becomes a drag.
const DRAG_DISTANCE: f32 = 6.0;
const WHEEL_STEP: f32 = 56.0;

#[derive(Clone, Copy)]
pub enum Grip {
    Widget {
        identity: Identity,
        from: Point,
    },
    Dragging,
    /// `grabbed` is how far below the thumb's top the pointer holds it.
    Scrollbar {
        identity: Identity,
        grabbed: f32,
    },
}

#[derive(Default)]
pub struct Pointer {
    pub at: Option<Point>,
    /// What the button is holding down.
    pub grip: Option<Grip>,
    pub first_click: Option<FirstClick>,
}

impl Pointer {
    pub fn at_rest(&mut self) -> Pointer {
        Pointer { at: self.at, grip: None, first_click: self.first_click.take() }
    }

    pub fn holds(&self, node: &Node) -> bool {
        matches!(self.grip, Some(Grip::Widget { identity, .. } | Grip::Scrollbar { identity, .. }) if identity == node.identity)
    }
}

impl Node {
    /// Pressed during an animation, such a button means "get on with it", and must not also end the next turn.
    pub(super) fn goes_on(&self) -> bool {
        matches!(&self.widget.kind, Kind::Button(button) if button.style == ButtonStyle::Primary)
    }

    /// Whether it answers the pointer and takes the keyboard focus.
    pub fn is_target(&self) -> bool {
        let widget = &self.widget;
        let is_button = matches!(widget.kind, Kind::Button(_));
        let is_shortcut = matches!(widget.kind, Kind::Shortcut(_));
        !is_shortcut && (widget.is_pressable() || is_button || (widget.board().is_some() && widget.hover.is_some()))
    }
}

impl Ui {
    /// The margin around a board's cells is not a part of it.
    pub(super) fn spot_under(&self, at: Point, wanted: impl Fn(&Node) -> bool) -> Option<(&Node, Spot)> {
        let node = &self.layout.nodes[self.layout.under(at, wanted)?];
        let cell = match self.board_of(node) {
            Some((_, view)) => Some(view.cell_at(at)?),
            None => None,
        };
        Some((node, Spot { identity: node.identity, cell }))
    }

    pub(super) fn move_pointer(&mut self, at: Point) {
        let lit = |ui: &Ui| (ui.focus.is_visible, ui.attention(Node::is_target).map(|(_, spot)| spot));
        let before = lit(self);
        // Some systems repeat the last position, which must not take the focus ring away.
        if self.pointer.at.replace(at) != Some(at) {
            self.focus.is_visible = false;
            self.pan_with_pointer(at);
            self.changed |= self.explaining.take().is_some();
        }
        match self.pointer.grip {
            Some(Grip::Widget { identity, from }) if (at - from).length() > DRAG_DISTANCE * self.scale => {
                let node = self.layout.find(identity).map(|index| &self.layout.nodes[index]);
                if let Some(node) = node.filter(|node| node.widget.drag.is_some() && !node.disabled) {
                    self.pick_up(identity, &Rc::clone(&node.widget));
                    self.pointer.grip = Some(Grip::Dragging);
                }
            }
            Some(Grip::Scrollbar { identity, grabbed }) => self.drag_thumb(identity, at.y - grabbed),
            _ => {}
        }
        self.changed |= self.carried.is_some() || lit(self) != before;
    }

    pub(super) fn leave(&mut self) {
        self.pointer.at = None;
    }

    pub(super) fn press(&mut self, app: &mut dyn App, at: Point) {
        self.pointer.grip = None;
        self.move_pointer(at);
        (self.focus.is_visible, self.focus.is_by_key, self.explaining) = (false, false, None);
        let is_on_board = |ui: &Ui| ui.layout.under(at, |node| node.widget.board().is_some()).is_some();
        let was_on_board = is_on_board(self);
        // What was clicked may not be there once the screen has caught up.
        let identity =
            |ui: &Ui| ui.layout.under(at, |node| node.widget.id.is_some()).map(|at| ui.layout.nodes[at].identity);
        let clicked = identity(self);
        let goes_on = |ui: &Ui| ui.layout.under(at, Node::goes_on).is_some();
        if self.skip_cues(app) && (was_on_board || is_on_board(self) || goes_on(self) || identity(self) != clicked) {
            return;
        }
        self.send_hover(app);
        if self.would_misclick() || self.grab_scrollbar(at) {
            return;
        }
        match self.spot_under(at, Node::is_target) {
            Some((node, spot)) => {
                // A clicked button does not take the focus, or the Space that skips its cues could press it again.
                if spot.cell.is_some() || node.widget.drag.is_some() {
                    self.focus.put(spot);
                }
                self.pointer.grip = Some(Grip::Widget { identity: spot.identity, from: at });
            }
            None => self.carried = None,
        }
    }

    pub(super) fn release(&mut self, app: &mut dyn App, at: Point) {
        self.move_pointer(at);
        match self.pointer.grip.take() {
            Some(Grip::Widget { identity, .. }) => {
                let spot = self.spot_under(at, Node::is_target).map(|(_, spot)| spot);
                if let Some(spot) = spot.filter(|spot| spot.identity == identity) {
                    self.note_click(at);
                    self.activate(app, spot);
                }
            }
            Some(Grip::Dragging) => {
                let Some(carried) = self.carried.take() else { return };
                let target = self.spot_under(at, |node| node.widget.drop.is_some());
                let target = target.filter(|(node, _)| !node.disabled && node.identity != carried.source);
                if let Some(input) = target.and_then(|(node, spot)| node.widget.dropped(&carried.value, spot.cell)) {
                    self.send(app, input);
                }
            }
            _ => {}
        }
    }

    pub(super) fn wheel(&mut self, notches: f32) {
        if let Some(index) = self.pointer.at.and_then(|at| self.layout.under(at, |node| node.overflow > 0.0)) {
            self.scroll_to(index, self.layout.nodes[index].scrolled - notches * WHEEL_STEP * self.scale);
        }
    }

    fn grab_scrollbar(&mut self, at: Point) -> bool {
        let on_bar =
            |node: &Node| node.scrollbar(self.scale).filter(|(track, _)| track.inset(-4.0 * self.scale).contains(at));
        let Some(node) = self.layout.under(at, |node| on_bar(node).is_some()).map(|index| &self.layout.nodes[index])
        else {
            return false;
        };
        let Some((_, thumb)) = on_bar(node) else { return false };
        let grabbed = if (thumb.y..thumb.bottom()).contains(&at.y) { at.y - thumb.y } else { thumb.height / 2.0 };
        let identity = node.identity;
        self.pointer.grip = Some(Grip::Scrollbar { identity, grabbed });
        self.drag_thumb(identity, at.y - grabbed);
        true
    }

    fn drag_thumb(&mut self, identity: Identity, top: f32) {
        let Some(index) = self.layout.find(identity) else { return };
        let node = &self.layout.nodes[index];
        if let Some((track, thumb)) = node.scrollbar(self.scale) {
            self.scroll_to(index, (top - track.y) / (track.height - thumb.height).max(1.0) * node.overflow);
        }
    }
}
