//! When a tooltip shows, and where.

use std::rc::Rc;

use super::{Spot, Ui};
use crate::ui::geometry::{Point, Rect, rect};
use crate::ui::layout::Layout;

const DELAY: f32 = 0.35;

#[derive(Default)]
pub struct Tooltip {
    owner: Option<Spot>,
    waited: f32,
    pub layout: Option<Layout>,
}

impl Tooltip {
    pub const PADDING: f32 = 10.0;

    pub fn forget_layout(&mut self) {
        self.layout = None;
    }
}

impl Ui {
    pub(super) fn update_tooltip(&mut self, seconds: f32) {
        // A screen that cues hold back is older than the state from which its tooltips would be built.
        let is_held = self.player.is_busy() && !self.layout.has_modal_overlay();
        let is_occupied = is_held || self.pointer.grip.is_some() || self.carried.is_some();
        let explained = self.explained_spot();
        let is_asked_for = explained.is_some();
        let owner = explained.or_else(|| self.attention(|node| node.widget.tooltip.is_some()).filter(|_| !is_occupied));
        let spot = owner.map(|(_, spot)| spot);
        let anchored = owner.and_then(|(node, spot)| {
            let cell = self.board_of(node).zip(spot.cell).map(|((_, view), cell)| view.cell(cell));
            Some((Rc::clone(node.widget.tooltip.as_ref()?), cell.unwrap_or(node.visible_area())))
        });
        let tooltip = &mut self.tooltip;
        if std::mem::replace(&mut tooltip.owner, spot) == spot {
            tooltip.waited += seconds;
        } else if tooltip.layout.take().is_some() && spot.is_some() {
            // From one tooltip to the next there is no wait.
            self.changed = true;
        } else {
            self.changed |= tooltip.waited >= DELAY;
            tooltip.waited = 0.0;
        }
        if is_asked_for {
            tooltip.waited = DELAY;
        }
        match anchored {
            Some((widget, anchor)) if tooltip.waited >= DELAY && tooltip.layout.is_none() => {
                let (window, scale) = (self.window, self.scale);
                tooltip.layout =
                    Some(Layout::floating(&widget, window, scale, |size| place(size, anchor, window, scale)));
                self.changed = true;
            }
            Some(_) => {}
            None => tooltip.waited = 0.0,
        }
    }
}

/// Beside a wide widget, so that the rest of its list stays in sight; under a small one; and always on screen.
fn place(size: Rect, anchor: Rect, window: Rect, scale: f32) -> Point {
    let padding = Tooltip::PADDING * scale;
    let (bounds, near) = (window.inset(padding + 4.0 * scale), anchor.inset(-padding - 8.0 * scale));
    let at = |x: f32, y: f32| rect(x, y, size.width, size.height).kept_inside(bounds);
    let (level, centred) = (anchor.y + padding, anchor.center().x - size.width / 2.0);
    let mut places = [
        at(centred, near.bottom()),
        at(centred, near.y - size.height),
        at(near.right(), level),
        at(near.x - size.width, level),
    ];
    if anchor.width > (3.0 * anchor.height).min(150.0 * scale) {
        places.rotate_left(2);
    }
    places.iter().find(|place| !place.inset(-padding).overlaps(anchor)).unwrap_or(&places[0]).origin()
}
