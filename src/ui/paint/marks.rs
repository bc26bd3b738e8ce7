//! The marks on a board. Each style has a shape of its own, so that colour is never the only signal.

use std::collections::HashSet;

use super::Painter;
use super::board::SIDES;
use crate::ui::color::Color;
use crate::ui::geometry::{Point, Rect, point, rect};
use crate::ui::layout::BoardView;
use crate::ui::widget::{Board, Mark, MarkStyle};

impl Painter<'_> {
    pub(super) fn mark(&mut self, mark: &Mark, board: &Board, view: &BoardView) {
        let [red, green, blue] = mark.color.rgb();
        let solid = Color([red, green, blue, u8::MAX]);
        // A colour without an alpha of its own must still let the ground show.
        let wash = if mark.color.is_opaque() { solid.fade(0.34) } else { mark.color };
        let squares = mark.cells.iter().filter(|cell| view.shows(**cell)).map(|cell| view.cell(*cell));
        match mark.style {
            MarkStyle::Fill => {
                for square in squares.map(|square| square.inset((view.tile * 0.03).round())) {
                    self.list.gradient(square, view.tile * 0.08, wash.lighten(0.06), wash.darken(0.1));
                    self.list.border(square, view.tile * 0.08, self.pixels(1.0), solid.lighten(0.3).fade(0.75));
                }
            }
            MarkStyle::Hatch => {
                for square in squares {
                    self.list.fill(square, 0.0, wash.fade(0.15));
                    self.list.hatch(square, view.tile / 4.0, wash.fade(0.7));
                }
                self.perimeter(mark, board, view, self.pixels(1.6), solid.fade(0.85));
            }
            MarkStyle::Outline => {
                self.perimeter(mark, board, view, self.pixels(4.0), Color::BLACK.fade(0.25));
                self.perimeter(mark, board, view, self.pixels(2.6), mark.color);
            }
            MarkStyle::Path => {
                let points: Vec<Point> = mark.cells.iter().map(|cell| view.cell(*cell).center()).collect();
                self.arrow(&points, view.tile, self.pixels(2.0), solid.darken(0.7));
                self.arrow(&points, view.tile, 0.0, solid);
            }
            MarkStyle::Target => squares.for_each(|square| self.brackets(square.inset(self.pixels(1.0)), solid)),
        }
    }

    /// A line just inside the sides that do not touch another cell of the mark.
    fn perimeter(&mut self, mark: &Mark, board: &Board, view: &BoardView, width: f32, color: Color) {
        let inside: HashSet<usize> = mark.cells.iter().copied().collect();
        for &cell in mark.cells.iter().filter(|cell| view.shows(**cell)) {
            let Rect { x, y, width: tile, .. } = view.cell(cell);
            let far = tile - width;
            let strips = [
                rect(x, y, tile, width),
                rect(x + far, y, width, tile),
                rect(x, y + far, tile, width),
                rect(x, y, width, tile),
            ];
            for (side, strip) in SIDES.into_iter().zip(strips) {
                if board.neighbour(cell, side).is_none_or(|beside| !inside.contains(&beside)) {
                    self.list.fill(strip, 0.0, color);
                }
            }
        }
    }

    /// `swell` widens it on every side, for an outline.
    pub(super) fn arrow(&mut self, points: &[Point], tile: f32, swell: f32, color: Color) {
        let half = tile * 0.075 + swell;
        let [.., before, end] = *points else {
            return points.iter().for_each(|only| self.list.disc(*only, half * 1.5, color));
        };
        let forward = (end - before).direction();
        let neck = end - forward * (tile * 0.12);
        let joints = &points[..points.len() - 1];
        for (from, to) in joints.iter().zip(joints[1..].iter().chain([&(neck + forward)])) {
            self.list.disc(*from, half, color);
            self.list.line(*from, *to, half * 2.0, color);
        }
        let (base, wing) = (neck - forward * swell, forward.perpendicular() * (tile * 0.21 + swell * 2.2));
        self.list.polygon(vec![base - wing, end + forward * (tile * 0.18 + swell * 1.6), base + wing], color);
    }

    pub(super) fn brackets(&mut self, area: Rect, color: Color) {
        let (arm, thick) = ((area.width * 0.27).round(), (area.width * 0.06).round().max(2.0));
        for (swell, color) in [(self.pixels(1.0), Color::BLACK.fade(0.65)), (0.0, color)] {
            for corner in [point(0.0, 0.0), point(1.0, 0.0), point(1.0, 1.0), point(0.0, 1.0)] {
                for (width, height) in [(arm, thick), (thick, arm)] {
                    let at = area.at(corner);
                    let bar = rect(at.x - corner.x * width, at.y - corner.y * height, width, height);
                    self.list.fill(bar.inset(-swell), 0.0, color);
                }
            }
        }
    }
}
