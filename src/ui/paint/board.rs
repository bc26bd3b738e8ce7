//! A board's frame, ground, cursor and minimap, and the order of its layers.

use std::f32::consts::FRAC_PI_2;

use super::Painter;
use crate::ui::color::Color;
use crate::ui::draw::Picture;
use crate::ui::geometry::{Rect, point, rect};
use crate::ui::layout::{BoardView, Node};
use crate::ui::theme::{THEME, named};
use crate::ui::widget::{Board, MarkStyle, TileLook};

/// Clockwise from the top.
pub const SIDES: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
/// The most room, in units, that a minimap takes.
const MINIMAP: (f32, f32) = (200.0, 140.0);
/// Under this many pixels, a tile has no grid and nothing is drawn beyond the board.
const SMALL_TILE: f32 = 12.0;

/// A number that looks random but is always the same for a seed.
pub fn scatter(seed: usize) -> usize {
    let mixed = (seed as u32).wrapping_add(1).wrapping_mul(0x9e37_79b9);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b) >> 13) as usize
}

impl Painter<'_> {
    pub(super) fn board(&mut self, node: &Node) {
        let ui = self.ui;
        let Some((board, mut view)) = ui.board_of(node) else { return };
        let is_staged = ui.staged == Some(node.identity);
        if is_staged {
            let shake = ui.player.shake() * view.tile;
            view.origin = view.origin + point(shake.x.round(), shake.y.round());
        }
        let frame = view.viewport.inset(-self.pixels(3.0));
        self.list.fill(frame, self.pixels(4.0), THEME.darkness);
        self.list.border(frame, self.pixels(4.0), self.pixels(1.6), THEME.panel.border);
        let clip = view.viewport.intersect(node.clip);
        self.list.clip(clip);
        if board.minimap && board.camera.is_none() {
            return self.minimap(board, view.square(point(0.0, 0.0)));
        }
        let marks = if ui.player.is_busy() { &[] } else { board.marks.as_slice() };
        let poses = ui.player.poses(board, is_staged);
        self.beyond(board, &view);
        self.ground(board, &view);
        self.flat_pieces(&poses, &view);
        self.shade(board, &view);
        for mark in marks.iter().filter(|mark| mark.style != MarkStyle::Target) {
            self.mark(mark, board, &view);
        }
        self.cursor(node, &view);
        // Tall pieces on the top row stand a little out of the frame.
        let headroom = if board.camera.is_some() { 0.0 } else { (view.tile * 0.4).round() };
        self.list.clip(view.viewport.inset(-headroom).intersect(node.clip));
        self.standing_pieces(&poses, &view);
        for mark in marks.iter().filter(|mark| mark.style == MarkStyle::Target) {
            self.mark(mark, board, &view);
        }
        if is_staged {
            self.effects(board, &view);
        }
        if board.minimap {
            self.corner_minimap(board, &view);
        }
    }

    fn beyond(&mut self, board: &Board, view: &BoardView) {
        let Some(look) = board.beyond.map(|place| &board.legend[place]).filter(|_| view.tile >= SMALL_TILE) else {
            return;
        };
        let seen = view.viewport.shift(view.origin * -1.0);
        let span = |from: f32, to: f32| (from / view.tile).floor() as isize..(to / view.tile).ceil() as isize;
        let (columns, rows) = (0..board.columns as isize, 0..board.rows as isize);
        for row in span(seen.y, seen.bottom()) {
            for column in span(seen.x, seen.right()).filter(|column| !(columns.contains(column) && rows.contains(&row)))
            {
                let seed = (row * columns.end + column).unsigned_abs();
                self.tile(look, view.square(point(column as f32, row as f32)), seed);
            }
        }
    }

    fn tile(&mut self, look: &TileLook, area: Rect, seed: usize) {
        match look.sprites.get(scatter(seed) % look.sprites.len().max(1)) {
            Some(sprite) => self.list.sprite(Picture::new(sprite, area, look.team)),
            None => self.list.fill(area, 0.0, look.color.unwrap_or(named("panel"))),
        }
    }

    fn ground(&mut self, board: &Board, view: &BoardView) {
        let looks = || view.visible_cells().filter_map(|cell| Some((cell, board.look(cell)?)));
        for (cell, look) in looks() {
            let area = view.cell(cell);
            self.tile(look, area, cell);
            let Some(edge) = &look.edge else { continue };
            for (turns, side) in SIDES.into_iter().enumerate() {
                let beside = board.neighbour(cell, side).and_then(|beside| board.look(beside));
                if beside.is_some_and(|beside| beside.edge != look.edge) {
                    self.list
                        .sprite(Picture { angle: turns as f32 * FRAC_PI_2, ..Picture::new(edge, area, look.team) });
                }
            }
        }
        self.grid(board, view);
        for (cell, look) in looks() {
            if let Some(over) = &look.over {
                self.list.sprite(Picture::new(over, view.cell(cell), look.team));
            }
        }
    }

    fn grid(&mut self, board: &Board, view: &BoardView) {
        if view.tile < SMALL_TILE {
            return;
        }
        let (seen, color) = (view.viewport, Color::BLACK.fade(0.13));
        let across =
            (1..board.columns).map(|column| rect(view.origin.x + column as f32 * view.tile, seen.y, 1.0, seen.height));
        let down = (1..board.rows).map(|row| rect(seen.x, view.origin.y + row as f32 * view.tile, seen.width, 1.0));
        for line in across.chain(down).filter(|line| line.overlaps(seen)) {
            self.list.fill(line, 0.0, color);
        }
    }

    fn shade(&mut self, board: &Board, view: &BoardView) {
        for cell in view.visible_cells().filter(|cell| board.shaded[*cell]) {
            self.list.fill(view.cell(cell), 0.0, THEME.darkness.fade(0.58));
        }
    }

    fn cursor(&mut self, node: &Node, view: &BoardView) {
        let Some(cell) = self.lit.filter(|_| self.is_lit(node) && !self.ui.player.is_busy()).and_then(|spot| spot.cell)
        else {
            return;
        };
        let (area, radius) = (view.cell(cell), view.tile * 0.08);
        self.list.fill(area, radius, Color::WHITE.fade(0.14));
        self.list.border(area, radius, self.pixels(2.0), Color::WHITE.fade(0.8));
        if self.ringed == Some(node.identity) {
            self.brackets(area.inset(-self.pixels(2.0)), THEME.focus);
        }
    }

    fn corner_minimap(&mut self, board: &Board, view: &BoardView) {
        let (columns, rows) = (board.columns as f32, board.rows as f32);
        let dot = ((MINIMAP.0 / columns).min(MINIMAP.1 / rows).min(6.0) * self.scale).floor().max(1.0);
        let margin = self.pixels(14.0);
        let area =
            rect(view.viewport.right() - margin - dot * columns, view.viewport.y + margin, dot * columns, dot * rows);
        let frame = area.inset(-self.pixels(5.0));
        self.list.fill(frame, self.pixels(5.0), THEME.darkness.fade(0.82));
        self.list.border(frame, self.pixels(5.0), self.pixels(1.0), THEME.panel.border);
        self.minimap(board, Rect { width: dot, height: dot, ..area });
        let (corner, shrink) = (view.viewport.origin() - view.origin, dot / view.tile);
        let seen =
            rect(corner.x * shrink, corner.y * shrink, view.viewport.width * shrink, view.viewport.height * shrink);
        self.list.border(seen.shift(area.origin()).intersect(area).snap(), 0.0, 1.0, Color::WHITE.fade(0.3));
    }

    /// The board in flat colours, given the first cell's square.
    fn minimap(&mut self, board: &Board, first: Rect) {
        let square = |cell: usize| first.shift(board.position(cell) * first.width);
        for cell in 0..board.tiles.len() {
            if let Some(look) = board.look(cell) {
                let color = look.color.unwrap_or(THEME.button.border);
                self.list.fill(square(cell), 0.0, if board.shaded[cell] { color.darken(0.35) } else { color });
            }
        }
        for piece in &board.pieces {
            let usual = named(if piece.flat { "accent" } else { "text" });
            self.list.fill(square(piece.cell), 0.0, piece.team.map_or(usual, |team| team.lighten(0.2)));
        }
        if let Some(camera) = board.camera {
            self.list.fill(square(camera.cell).inset(-1.0), 0.0, Color::WHITE);
        }
    }
}
