//! The window front end without the window: it takes events and time, drives an [`App`], and gives a draw list.

mod arrows;
mod double_click;
mod explain;
mod flaws;
mod follow;
mod hint;
mod keyboard;
mod page;
mod pointer;
mod report;
#[cfg(test)]
mod tests;
mod tooltip;

use std::collections::HashMap;
use std::rc::Rc;

use serde_json::Value;

pub use report::Report;
pub(super) use tooltip::Tooltip;

use super::geometry::{Point, Rect};
use super::key::Key;
use super::layout::{BoardView, Identity, Layout, Node};
use super::player::Player;
use super::widget::{Board, Kind, Widget};
use super::{App, Input};
use crate::sounds::{PRESS, REFUSE};
use crate::sprites::Sprites;

/// Something that the player did. Positions are in window pixels.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// The pointer moved.
    Move(Point),
    /// The pointer left the window.
    Leave,
    /// The main button went down.
    Press(Point),
    /// The main button came up.
    Release(Point),
    /// The wheel turned by this many notches, upwards.
    Wheel(f32),
    /// A key went down or repeated. The right mouse button is `escape`.
    Key(Key),
}

/// A widget, and a cell of it if it is a board.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub identity: Identity,
    pub cell: Option<usize>,
}

/// A `drag` widget that has been picked up.
pub(super) struct Carried {
    pub source: Identity,
    pub widget: Rc<Widget>,
    value: Value,
}

/// Everything between the player and an [`App`]: layout, focus, scrolling, dragging and animation.
#[derive(Default)]
pub struct Ui {
    pub(super) window: Rect,
    /// Where screens are laid out: the window, or more than it can show.
    page: Rect,
    /// The focus, as it was when last brought into view.
    panned_to: Option<Spot>,
    pub(super) scale: f32,
    side_width: f32,
    pub(super) layout: Layout,
    pub(super) player: Player,
    /// The `id`, which may be none, of the board that cues last played on, and that board in the layout.
    stage_id: Option<Option<String>>,
    pub(super) staged: Option<Identity>,
    /// The screen that is laid out, which lags behind the app's while cues play.
    shown: Option<Rc<Widget>>,
    overlay: Option<Rc<Widget>>,
    /// Those of the screen that is laid out, for a report to tell which are missing.
    sprites: Sprites,
    session: u64,
    scrolls: HashMap<Identity, f32>,
    /// The boxes that were selected in the last tree.
    selected: Vec<Identity>,
    cameras: HashMap<Identity, Point>,
    pub(super) focus: keyboard::Focus,
    pub(super) pointer: pointer::Pointer,
    pub(super) carried: Option<Carried>,
    pub(super) tooltip: tooltip::Tooltip,
    pub(super) explaining: Option<explain::Explaining>,
    pub(super) callout: hint::Callout,
    /// Where the last `hover` was sent from.
    hovered: Option<(Spot, Rc<Widget>)>,
    logged: usize,
    inputs: u64,
    changed: bool,
    /// Cues arrived since the last update, whose time was spent before they began.
    just_cued: bool,
    /// A button was pressed since sounds were last taken.
    has_pressed: bool,
}

impl Ui {
    /// For a window of this many pixels.
    pub fn new(width: f32, height: f32) -> Ui {
        let mut ui = Ui::default();
        ui.resize(width, height);
        ui
    }

    /// Handles one event against the screen as it is now, after all earlier events.
    pub fn handle(&mut self, app: &mut dyn App, event: Event) {
        self.follow(app);
        match event {
            Event::Move(at) => self.move_pointer(at),
            Event::Leave => self.leave(),
            Event::Press(at) => self.press(app, at),
            Event::Release(at) => self.release(app, at),
            Event::Wheel(notches) => self.wheel(notches),
            Event::Key(key) if app.awaits_key() => {
                app.take_key(key);
                self.follow(app);
            }
            Event::Key(key) if app.is_typing() => {
                app.type_key(&key.to_string());
                self.follow(app);
            }
            Event::Key(key) if self.pan_with_key(key) => {}
            Event::Key(key) => self.key(app, key),
        }
        if matches!(event, Event::Release(_) | Event::Key(_)) {
            self.inputs += 1;
        }
        // A sweep of the mouse is many moves in one frame, and only where it ends is worth a new view.
        if !matches!(event, Event::Move(_)) {
            self.changed = true;
            self.send_hover(app);
        }
    }

    /// Lets time pass and catches up with the app. Returns whether there is a new frame to draw.
    pub fn update(&mut self, app: &mut dyn App, seconds: f32) -> bool {
        self.changed |= self.player.is_moving();
        self.player.advance(if self.just_cued { 0.0 } else { seconds });
        self.age_first_click(seconds);
        self.wait_for_calm(seconds);
        self.follow(app);
        self.send_hover(app);
        app.set_animating(self.player.is_busy());
        self.just_cued = false;
        self.glide_cameras(seconds);
        self.pan_to_focus();
        self.update_tooltip(seconds);
        std::mem::take(&mut self.changed)
    }

    /// The ids of the sounds that are due. A press is heard only if what it did made no sound of its own.
    pub fn take_sounds(&mut self) -> Vec<String> {
        if std::mem::take(&mut self.has_pressed) && self.player.sounds.is_empty() {
            self.player.sound(PRESS);
        }
        std::mem::take(&mut self.player.sounds)
    }

    fn send(&mut self, app: &mut dyn App, input: Input) {
        app.input(input);
        self.follow(app);
    }

    /// The board that a node shows at this moment, and where its cells are.
    pub(super) fn board_of<'a>(&'a self, node: &'a Node) -> Option<(&'a Board, BoardView)> {
        let own = node.widget.board()?;
        let board = self.player.stage.as_ref().filter(|_| self.staged == Some(node.identity)).unwrap_or(own);
        Some((board, BoardView::new(board, node.area, self.scale, self.cameras.get(&node.identity).copied())))
    }

    /// The widget that the pointer or the keyboard, whichever was used last, is on, among those that are `wanted`.
    pub(super) fn attention(&self, wanted: impl Fn(&Node) -> bool) -> Option<(&Node, Spot)> {
        if !self.focus.is_visible {
            return self.spot_under(self.pointer.at?, wanted);
        }
        let mut around = self.layout.ancestry(self.focused()?).map(|index| &self.layout.nodes[index]);
        let node = around.find(|node| wanted(node))?;
        Some((node, Spot { identity: node.identity, cell: self.cursor(node) }))
    }

    fn send_hover(&mut self, app: &mut dyn App) {
        if (self.player.is_busy() && !self.layout.has_modal_overlay()) || self.explained().is_some() {
            return;
        }
        let now =
            self.attention(|node| node.widget.hover.is_some()).map(|(node, spot)| (spot, Rc::clone(&node.widget)));
        // A widget without an id may have been replaced by another in the same place.
        let meaning = |(spot, widget): &(Spot, Rc<Widget>)| (*spot, widget.id.is_none().then(|| widget.hover.clone()));
        if now.as_ref().map(meaning) == self.hovered.as_ref().map(meaning) {
            return;
        }
        let left = std::mem::replace(&mut self.hovered, now.clone()).map(|(spot, _)| spot);
        let left =
            left.filter(|left| left.cell.is_some() && now.as_ref().is_none_or(|now| now.0.identity != left.identity));
        let left = left.and_then(|left| self.layout.find(left.identity));
        let farewell = left.and_then(|index| self.layout.nodes[index].widget.hovered(None));
        for input in farewell.into_iter().chain(now.and_then(|(spot, widget)| widget.hovered(spot.cell))) {
            self.send(app, input);
        }
    }

    /// Presses a widget: drops on it, or picks it up and sends its command and action.
    fn activate(&mut self, app: &mut dyn App, spot: Spot) {
        let Some(node) = self.layout.find(spot.identity).map(|index| &self.layout.nodes[index]) else { return };
        if node.disabled {
            return self.player.sound(REFUSE);
        }
        let widget = Rc::clone(&node.widget);
        self.has_pressed |= !matches!(widget.kind, Kind::Board(_) | Kind::Shortcut(_));
        if let Some(carried) = self.carried.take() {
            if carried.source == spot.identity {
                return;
            }
            if let Some(input) = widget.dropped(&carried.value, spot.cell) {
                return self.send(app, input);
            }
        }
        self.pick_up(spot.identity, &widget);
        for input in widget.pressed(spot.cell) {
            self.send(app, input);
        }
    }

    fn pick_up(&mut self, source: Identity, widget: &Rc<Widget>) {
        self.carried = widget.drag.clone().map(|value| Carried { source, widget: Rc::clone(widget), value });
    }

    fn scroll_to(&mut self, index: usize, position: f32) {
        let node = &self.layout.nodes[index];
        self.scrolls.insert(node.identity, position.clamp(0.0, node.overflow));
        self.layout.scroll(&self.scrolls);
        self.tooltip.forget_layout();
        self.callout.is_stale = true;
        self.changed = true;
    }
}
