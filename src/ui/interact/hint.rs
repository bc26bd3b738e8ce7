//! Which hint shows, and where its callout stands.

use std::rc::Rc;

use serde_json::json;

use super::Ui;
use crate::ui::App;
use crate::ui::geometry::{Rect, point, rect};
use crate::ui::layout::Node;
use crate::ui::widget::{Hint, Kind, Widget};

const WIDTH: f32 = 340.0;
/// Between a callout and what it points at.
const GAP: f32 = 16.0;
/// How long after cues a hint waits, so that it does not flicker between the steps of a walk.
const CALM: f32 = 0.3;
/// The part of its own area that a callout must uncover before it moves: it should not flee from the pointer.
const RELUCTANCE: f32 = 0.3;

#[derive(Default)]
pub struct Callout {
    /// The screen has changed since the callout was placed.
    pub(super) is_stale: bool,
    wait: f32,
    /// The hint that showed last, and which of its possible places it took.
    last: Option<(String, usize)>,
    /// What it points at, unless it stands inside that.
    pub target: Option<Rect>,
}

impl Ui {
    pub(super) fn wait_for_calm(&mut self, seconds: f32) {
        let was_waiting = self.callout.wait > 0.0;
        self.callout.wait = (self.callout.wait - seconds).max(0.0);
        self.callout.is_stale |= was_waiting && self.callout.wait == 0.0 && !self.player.is_busy();
    }

    /// Shows the first hint within reach that the player still wants.
    pub(super) fn place_callout(&mut self, app: &dyn App) {
        if self.player.is_busy() {
            self.callout.wait = CALM;
        }
        if !std::mem::take(&mut self.callout.is_stale) {
            return;
        }
        let old = self.layout.remove_callout();
        let due = self.due_hint(app).filter(|_| self.callout.wait == 0.0);
        self.changed |= due.is_some() || !old.is_empty();
        let Some((hint, anchor)) = due else { return };
        let last = self.callout.last.take().filter(|(id, _)| *id == hint.id).map(|(_, place)| place);
        let room = self.game_area();
        let (scale, obstacles) = (self.scale, self.obstacles());
        let is_big = anchor.width > 1.3 * WIDTH * scale && anchor.height > WIDTH * scale;
        let mut chosen = 0;
        self.layout.add_callout(&Rc::new(callout(app, &hint)), scale, |size| {
            let places = if is_big { inside(size, anchor, scale) } else { around(size, anchor, scale) };
            let places = places.map(|place| place.kept_inside(room.inset(8.0 * scale)));
            let cost = |index: usize| {
                let covers = |area: Rect| {
                    let shared = area.intersect(places[index]);
                    shared.width * shared.height / (size.width * size.height)
                };
                let hidden: f32 = obstacles.iter().map(|(area, weight)| covers(*area) * weight).sum();
                let own = if is_big { 0.0 } else { 50.0 * covers(anchor.inset(-GAP * scale / 2.0)) };
                hidden + own - if last == Some(index) { RELUCTANCE } else { 0.0 }
            };
            let costs: Vec<f32> = (0..places.len()).map(cost).collect();
            chosen = (0..places.len()).min_by(|a, b| costs[*a].total_cmp(&costs[*b])).unwrap_or_default();
            places[chosen].origin()
        });
        self.layout.scroll(&self.scrolls);
        if last.is_none() || old.is_empty() {
            // Or a button that had the focus for the last hint would take it from the game now.
            self.layout.callout().iter().for_each(|node| self.focus.forget(node.identity));
        }
        (self.callout.last, self.callout.target) = (Some((hint.id, chosen)), (!is_big).then_some(anchor));
    }

    /// With the area of its widget. A shortcut has none, so its hint is about the whole screen.
    fn due_hint(&self, app: &dyn App) -> Option<(Hint, Rect)> {
        self.layout.reachable().find_map(|(_, node)| {
            let hint = node.widget.hint.as_ref().filter(|hint| app.wants_hint(&hint.id))?;
            let area = match self.board_of(node) {
                Some((_, view)) => view.viewport,
                None if matches!(node.widget.kind, Kind::Shortcut(_)) => self.window,
                None => node.visible_area(),
            };
            (!area.is_empty()).then(|| (hint.clone(), area))
        })
    }

    /// What a callout should leave in sight, each with how much that matters.
    fn obstacles(&self) -> Vec<(Rect, f32)> {
        let mut found =
            Vec::from_iter(self.ring().filter(|(spot, _)| spot.cell.is_none()).map(|(_, ring)| (ring, 200.0)));
        for (_, node) in self.layout.reachable() {
            let Some((board, view)) = self.board_of(node) else {
                found.extend(weight(node).map(|weight| (node.visible_area(), weight)));
                continue;
            };
            let seen = |cell: usize| view.cell(cell).intersect(view.viewport);
            for piece in &board.pieces {
                found.push((seen(piece.cell), if piece.flat { 2.0 } else { 8.0 }));
                found.push((view.cell(piece.cell).inset(-2.0 * view.tile).intersect(view.viewport), 0.15));
            }
            found.extend(board.marks.iter().flat_map(|mark| &mark.cells).map(|cell| (seen(*cell), 1.0)));
            found
                .extend(view.visible_cells().filter(|cell| board.tiles[*cell].is_some()).map(|cell| (seen(cell), 0.2)));
            if board.minimap {
                let corner = view.viewport.at(point(0.75, 0.0));
                found.push((rect(corner.x, corner.y, view.viewport.width / 4.0, view.viewport.height / 4.0), 2.0));
            }
        }
        found
    }
}

fn weight(node: &Node) -> Option<f32> {
    match node.widget.kind {
        _ if node.is_target() && !node.widget.is_modal() => Some(4.0),
        Kind::Text(_) | Kind::Bar(_) => Some(1.5),
        Kind::Image(_) | Kind::Log(_) => Some(0.7),
        _ => None,
    }
}

/// Along the edges of a big widget.
fn inside(size: Rect, anchor: Rect, scale: f32) -> [Rect; 12] {
    let room = anchor.inset(10.0 * scale);
    let room = rect(room.x, room.y, room.width - size.width, room.height - size.height);
    let along = |x: f32| [point(x, 1.0), point(x, 0.0)];
    let sides = [point(0.0, 0.5), point(1.0, 0.5)];
    let fractions = [along(0.5), along(0.0), along(1.0), along(0.25), along(0.75), sides];
    std::array::from_fn(|index| size.shift(room.at(fractions[index / 2][index % 2])))
}

/// On each side of a small widget: centred, and then level with either end.
fn around(size: Rect, anchor: Rect, scale: f32) -> [Rect; 12] {
    let (near, overlap) = (anchor.inset(-GAP * scale), 28.0 * scale);
    let middle = anchor.center();
    let across = [middle.x - size.width / 2.0, middle.x - overlap, middle.x + overlap - size.width];
    let down = [middle.y - size.height / 2.0, middle.y - overlap, middle.y + overlap - size.height];
    std::array::from_fn(|index| {
        let (x, y) = (across[index / 4], down[index / 4]);
        let sides = [(x, near.bottom()), (x, near.y - size.height), (near.x - size.width, y), (near.right(), y)];
        size.shift(point(sides[index % 4].0, sides[index % 4].1))
    })
}

fn callout(app: &dyn App, hint: &Hint) -> Widget {
    let buttons = json!([
        {
            "type": "button", "id": "riftloom:hints_off", "style": "flat", "color": "#b4c8e6",
            "text": app.text("riftloom:hints_off"), "command": { "type": "riftloom:hints_off" },
        },
        {
            "type": "button", "id": "riftloom:dismiss_hint", "height": 32, "keys": ["riftloom:dismiss_hint"],
            "text": app.text("riftloom:hint_dismiss"), "command": hint.dismissal(),
        },
    ]);
    let tree = json!({ "type": "column", "id": "riftloom:hint", "style": "card", "width": WIDTH, "children": [
        { "type": "row", "gap": 10, "align": "start", "children": [
            { "type": "image", "sprite": "riftloom:hint", "width": 40 },
            { "type": "text", "text": hint.text, "grow": 1 },
        ]},
        { "type": "row", "justify": "between", "children": buttons },
    ]});
    Widget::with_controls(&tree, &|control| Ok(app.keys(control))).expect("a callout is valid")
}
