//! Shortcuts, the keyboard focus, and the cursor on a board.

use std::collections::HashMap;

use super::{Spot, Ui};
use crate::ui::App;
use crate::ui::geometry::Rect;
use crate::ui::key::{Code, FIXED_KEYS, Key, MENU};
use crate::ui::layout::{Identity, Node};
use crate::ui::widget::Kind;

const REMEMBERED: usize = 16;
/// The controls that scroll, and by how many pages.
const SCROLLING: [(&str, f32); 4] =
    [("riftloom:page_up", -0.9), ("riftloom:page_down", 0.9), ("riftloom:to_top", -1e6), ("riftloom:to_bottom", 1e6)];

#[derive(Default)]
pub struct Focus {
    /// Whether the keyboard was used more lately than the pointer.
    pub is_visible: bool,
    /// The last press was a key's, even a shortcut's, which leaves the ring hidden.
    pub is_by_key: bool,
    /// What has had the focus, latest last. It is on the latest that can be reached, so it returns when a menu closes.
    history: Vec<Identity>,
    /// The widgets that were asking for the focus in the last tree.
    asking: Vec<Identity>,
    cursors: HashMap<Identity, usize>,
    /// Each board's `cursor` in the last tree.
    given_cursors: HashMap<Identity, usize>,
}

impl Focus {
    /// A board that is still there, as after an undo, keeps its cursor.
    pub fn cleared(&mut self) -> Focus {
        Focus { history: Vec::new(), asking: Vec::new(), ..std::mem::take(self) }
    }

    pub(super) fn forget(&mut self, identity: Identity) {
        self.history.retain(|known| *known != identity);
    }

    pub(super) fn put(&mut self, spot: Spot) {
        self.forget(spot.identity);
        self.history.push(spot.identity);
        if self.history.len() > REMEMBERED {
            self.history.remove(0);
        }
        self.cursors.extend(spot.cell.map(|cell| (spot.identity, cell)));
    }
}

impl Node {
    fn is_scrolled_away(&self) -> bool {
        !self.area.is_empty() && self.visible_area().is_empty()
    }

    /// A tooltip alone is not enough, or Tab would stop on every number. `explain.rs` reaches those.
    pub(super) fn takes_focus(&self) -> bool {
        let widget = &self.widget;
        let is_drawn = !matches!(widget.kind, Kind::Shortcut(_));
        self.is_target() || (is_drawn && (widget.focus || widget.hover.is_some()))
    }
}

/// The fixed key that a key stands for, if the player has given it to a control that works the focus.
fn meaning(app: &dyn App, key: Key) -> Key {
    let mut focus_keys = FIXED_KEYS.iter().filter(|(control, _)| *control != MENU);
    focus_keys.find(|(control, _)| app.keys(control).contains(&key)).map_or(key, |(_, fixed)| *fixed)
}

impl Ui {
    /// A box that scrolls takes the focus itself when nothing inside it can. One that only takes drops leaves the
    /// focus to what is inside it, until there is something to drop.
    fn is_stop(&self, index: usize) -> bool {
        let node = &self.layout.nodes[index];
        let inside = &self.layout.nodes[index + 1..node.end];
        let has_stops = || inside.iter().any(Node::takes_focus);
        match node.takes_focus() {
            true => !(node.widget.only_takes_drops() && self.carried.is_none() && has_stops()),
            false => node.overflow > 0.0 && !has_stops(),
        }
    }

    /// Where the ring is drawn, if it is: around a widget, or a cell of a board.
    pub(super) fn ring(&self) -> Option<(Spot, Rect)> {
        let (node, spot) = self.attention(|_| true).filter(|_| self.focus.is_visible)?;
        Some((spot, self.board_of(node).zip(spot.cell).map_or(node.area, |((_, view), cell)| view.cell(cell))))
    }

    pub(in crate::ui) fn focused(&self) -> Option<usize> {
        let usable = |identity: &Identity| self.layout.find(*identity).filter(|&index| self.is_stop(index));
        self.focus.history.iter().rev().chain(&self.focus.asking).find_map(usable)
    }

    /// Where the keyboard's cursor is, if the node is a board.
    pub(super) fn cursor(&self, node: &Node) -> Option<usize> {
        let board = node.widget.board()?;
        let moved = self.focus.cursors.get(&node.identity).copied().filter(|cell| *cell < board.tiles.len());
        moved.or(board.camera.map(|camera| camera.cell)).or(Some(board.rows / 2 * board.columns + board.columns / 2))
    }

    pub(super) fn settle_focus(&mut self) {
        let nodes = &self.layout.nodes;
        let given = nodes.iter().filter_map(|node| Some((node.identity, node.widget.board()?.cursor?)));
        let given: HashMap<Identity, usize> = given.collect();
        let focus = &mut self.focus;
        focus.cursors.retain(|identity, _| nodes.iter().any(|node| node.identity == *identity));
        focus.cursors.extend(given.iter().filter(|(identity, cell)| focus.given_cursors.get(identity) != Some(cell)));
        focus.given_cursors = given;

        let asking = (0..nodes.len()).filter(|&index| nodes[index].widget.focus && self.layout.is_shown(index));
        let asking: Vec<usize> = asking.take(REMEMBERED).collect();
        let appeared = asking.iter().filter(|&&index| !focus.asking.contains(&nodes[index].identity));
        // A menu that appears together with its board is the one that wants an answer.
        let appeared =
            appeared.copied().min_by_key(|&index| (nodes[index].blocked, nodes[index].widget.board().is_some()));
        focus.asking = asking.iter().map(|&index| nodes[index].identity).collect();
        if let Some(index) = appeared {
            // The next key may well be Enter, so show what that would press.
            focus.is_visible |= focus.is_by_key && nodes[index].widget.board().is_none();
            self.focus_on(index);
        }
    }

    /// Whether anything that can be reached has this shortcut.
    pub(in crate::ui) fn binds(&self, key: Key) -> bool {
        self.bound_to(key).is_some()
    }

    fn bound_to(&self, key: Key) -> Option<&Node> {
        let mut usable = self.layout.reachable().map(|(_, node)| node).filter(|node| !node.disabled);
        usable.find(|node| node.widget.keys.contains(&key))
    }

    pub(super) fn key(&mut self, app: &mut dyn App, key: Key) {
        let meant = meaning(app, key);
        self.focus.is_by_key = true;
        if self.explain_key(app, key, meant) {
            return;
        }
        let confirms = matches!(meant.code, Code::Enter | Code::Space);
        if self.skip_cues(app)
            && (confirms || key.code == Code::Escape || self.bound_to(key).is_some_and(Node::goes_on))
        {
            return;
        }
        if key.code == Code::Escape && self.carried.take().is_some() {
            return;
        }
        let spot = |node: &Node| Spot { identity: node.identity, cell: self.cursor(node) };
        let focused = self.focused().map(|index| &self.layout.nodes[index]).filter(|_| confirms && !meant.ctrl);
        // Enter on a button that the player has moved to presses it, whatever other button has Enter for its key.
        let chosen = focused.filter(|node| self.focus.is_visible && node.is_target() && node.widget.board().is_none());
        let bound = self.bound_to(key).filter(|node| chosen.is_none() || matches!(node.widget.kind, Kind::Shortcut(_)));
        if let Some(spot) = bound.map(spot) {
            return self.activate(app, spot);
        }
        if let Some(index) = self.focused().filter(|_| focused.is_some_and(Node::is_scrolled_away)) {
            self.focus.is_visible = true;
            return self.reveal(index);
        }
        if let Some(spot) = focused.map(spot) {
            self.focus.is_visible = true;
            self.send_hover(app);
            return self.activate(app, spot);
        }
        if self.begin_explaining(app, key) {
            return;
        }
        match meant.code {
            Code::Tab => self.tab(meant.shift),
            Code::Left => self.arrow((-1, 0)),
            Code::Right => self.arrow((1, 0)),
            Code::Up => self.arrow((0, -1)),
            Code::Down => self.arrow((0, 1)),
            _ => {
                if let Some((_, pages)) = SCROLLING.iter().find(|(control, _)| app.keys(control).contains(&key)) {
                    self.page(*pages);
                }
            }
        }
    }

    pub(super) fn stops(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.layout.reachable().filter(|(index, _)| self.is_stop(*index))
    }

    /// Of a `group`, only one: what has the focus, or else what is selected, or else the first.
    fn tab_stops(&self) -> Vec<usize> {
        let (nodes, focused) = (&self.layout.nodes, self.focused());
        let is_group = |index: &usize| nodes[*index].widget.container().is_some_and(|container| container.group);
        let group_of = |index: usize| self.layout.ancestry(index).find(is_group).unwrap_or(index);
        let stops: Vec<usize> = self.stops().map(|(index, _)| index).collect();
        let groups = stops.chunk_by(|first, second| group_of(*first) == group_of(*second));
        let rank = |index: &usize| (Some(*index) != focused, !nodes[*index].widget.selected);
        groups.filter_map(|group| group.iter().copied().min_by_key(rank)).collect()
    }

    fn tab(&mut self, backwards: bool) {
        let mut stops = self.tab_stops();
        if backwards {
            stops.reverse();
        }
        let focused = self.focused();
        let next = stops.iter().skip_while(|&&index| Some(index) != focused).nth(1);
        if let Some(&index) = next.or(stops.first()) {
            self.focus.is_visible = true;
            self.focus_on(index);
        }
    }

    pub(super) fn focus_on(&mut self, index: usize) {
        self.callout.is_stale = true;
        self.focus.put(Spot { identity: self.layout.nodes[index].identity, cell: None });
        self.reveal(index);
    }

    /// Scrolls a widget into sight.
    pub(super) fn reveal(&mut self, index: usize) {
        let around: Vec<usize> = self.layout.ancestry(index).skip(1).collect();
        for outer in around {
            let (wanted, scroller) =
                (self.layout.nodes[index].area.inset(-12.0 * self.scale), &self.layout.nodes[outer]);
            if scroller.overflow > 0.0 {
                self.scroll_to(outer, scroller.scrolled + wanted.y - wanted.kept_inside(scroller.area).y);
            }
        }
    }
}
