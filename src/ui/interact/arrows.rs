//! Where the arrows and the paging keys take the focus.

use super::{Spot, Ui};
use crate::ui::geometry::{Point, Rect, point};
use crate::ui::layout::Node;

/// How many pages an arrow scrolls when it has nowhere to go.
const NUDGE: f32 = 0.2;

impl Ui {
    /// Only Tab leads into a callout, so that it is never in the way of the arrows.
    fn arrow_stops(&self) -> impl Iterator<Item = (usize, &Node)> {
        let is_inside = self.focused().is_some_and(|index| index >= self.layout.callout_start);
        self.stops().filter(move |(index, _)| is_inside || *index < self.layout.callout_start)
    }

    pub(super) fn arrow(&mut self, step: (isize, isize)) {
        self.focus.is_visible = true;
        let direction = point(step.0 as f32, step.1 as f32);
        let Some(index) = self.focused() else {
            let first = self.arrow_stops().min_by_key(|(_, node)| (node.widget.board().is_none(), !node.is_target()));
            return match first {
                Some((index, _)) => self.focus_on(index),
                None => self.scroll_by(direction.y * NUDGE),
            };
        };
        let node = &self.layout.nodes[index];
        if let Some(((board, view), cursor)) = self.board_of(node).zip(self.cursor(node)) {
            let cell = board.neighbour(cursor, step).filter(|cell| view.shows(*cell) || !view.shows(cursor));
            return self.focus.put(Spot { identity: node.identity, cell });
        }
        let can_scroll = if step.1 < 0 { node.scrolled >= 1.0 } else { node.scrolled + 1.0 <= node.overflow };
        let is_reading = step.1 != 0 && can_scroll && !node.takes_focus();
        match self.next_towards(index, direction).filter(|_| !is_reading) {
            Some(next) => self.focus_on(next),
            None => self.scroll_by(direction.y * NUDGE),
        }
    }

    fn next_towards(&self, index: usize, direction: Point) -> Option<usize> {
        let (nodes, is_vertical) = (&self.layout.nodes, direction.y != 0.0);
        let is_list = |index: &usize| nodes[*index].widget.container().is_some_and(|container| container.scroll);
        let list_of = |index: usize| self.layout.ancestry(index).find(is_list);
        let (own_list, own_scroller) = (list_of(index), self.scroller_of(index));
        // Running off the end of one list must not land in the list beside it.
        let is_beside = |other: usize| {
            own_list.zip(list_of(other)).is_some_and(|(own, other)| {
                let (own, other) = (nodes[own].area, nodes[other].area);
                !own.overlaps(other) && own.y < other.bottom() && other.y < own.bottom()
            })
        };
        let ahead = self.arrow_stops().filter_map(|(other, to)| {
            let leaves = self.scroller_of(other) != own_scroller;
            let is_barred = (leaves && to.visible_area().is_empty()) || (is_vertical && is_beside(other));
            let distance = distance(nodes[index].area, to.area, direction).filter(|_| !is_barred)?;
            // The rest of a scrolling list comes before whatever lies beyond its edge.
            Some((other, is_vertical && own_scroller.is_some() && leaves, distance))
        });
        ahead.min_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2))).map(|(next, ..)| next)
    }

    fn scroller_of(&self, index: usize) -> Option<usize> {
        self.layout.ancestry(index).find(|&outer| self.layout.nodes[outer].overflow > 0.0)
    }

    /// Scrolls, and takes the focus along if there is something in sight to have it.
    pub(super) fn page(&mut self, pages: f32) {
        let focused = self.focused().and_then(|index| Some((self.layout.nodes[index].area, self.scroller_of(index)?)));
        self.scroll_by(pages);
        let Some((was, scroller)) = focused else { return };
        let list = &self.layout.nodes[scroller];
        let is_at_end = if pages < 0.0 { list.scrolled < 1.0 } else { list.scrolled + 1.0 > list.overflow };
        let wanted = was.center() + point(0.0, if is_at_end { pages.signum() * list.area.height } else { 0.0 });
        let inside = self.stops().filter(|(index, _)| (scroller + 1..list.end).contains(index));
        let in_sight = inside.filter(|(_, node)| node.clip.contains(node.area.center()));
        let away = |node: &Node| (node.area.center() - wanted).length();
        if let Some((index, _)) = in_sight.min_by(|a, b| away(a.1).total_cmp(&away(b.1))) {
            self.focus.is_visible = true;
            self.focus_on(index);
        }
    }

    /// Scrolls the box around the focus, or else the one under the pointer, or else the first.
    fn scroll_by(&mut self, pages: f32) {
        let around = self.focused().and_then(|index| self.scroller_of(index));
        let under = || self.layout.under(self.pointer.at?, |node| node.overflow > 0.0);
        let first = || self.layout.reachable().find(|(_, node)| node.overflow > 0.0).map(|(index, _)| index);
        if let Some(index) = around.or_else(under).or_else(first) {
            let node = &self.layout.nodes[index];
            self.scroll_to(index, node.scrolled + pages * node.area.height);
        }
    }
}

/// How far `to` is from `from` for an arrow key, if it lies that way. Straight ahead counts as nearer.
pub(super) fn distance(from: Rect, to: Rect, direction: Point) -> Option<f32> {
    let between = to.center() - from.center();
    let reach = point(from.width + to.width, from.height + to.height) * 0.5;
    let gap = |axis: Point| between.dot(axis).abs() - reach.dot(axis).abs();
    let (ahead, aside) = (gap(direction), gap(direction.perpendicular()));
    let off_centre = between.dot(direction.perpendicular()).abs();
    (between.dot(direction) > 0.0 && ahead > -2.0).then(|| ahead + 3.0 * (aside + 4.0).max(0.0) + 0.05 * off_centre)
}
