//! The pieces on a board, with their bars, badges and labels.

use super::Painter;
use crate::ui::color::Color;
use crate::ui::draw::Picture;
use crate::ui::fonts::{Face, Font};
use crate::ui::geometry::{Rect, point, rect};
use crate::ui::layout::BoardView;
use crate::ui::player::Pose;
use crate::ui::theme::{THEME, named};
use crate::ui::widget::{Gauge, Piece};

const MOST_BADGES: usize = 6;

fn in_sight<'a>(poses: &'a [(&Piece, Pose)], view: &BoardView, flat: bool) -> Vec<(&'a Piece, &'a Pose)> {
    let near = view.viewport.inset(-2.0 * view.tile);
    let wanted = poses.iter().filter(|(piece, pose)| piece.flat == flat && view.square(pose.position).overlaps(near));
    wanted.map(|(piece, pose)| (*piece, pose)).collect()
}

impl Painter<'_> {
    pub(super) fn flat_pieces(&mut self, poses: &[(&Piece, Pose)], view: &BoardView) {
        for (piece, pose) in in_sight(poses, view, true) {
            self.figure(piece, pose, view);
            self.trappings(piece, pose, view);
        }
    }

    pub(super) fn standing_pieces(&mut self, poses: &[(&Piece, Pose)], view: &BoardView) {
        let mut standing = in_sight(poses, view, false);
        // Nearer rows overlap farther ones. The sort is stable, which keeps the order within a cell.
        standing.sort_by_key(|(_, pose)| pose.position.y.round() as i32);
        for (piece, pose) in &standing {
            self.figure(piece, pose, view);
        }
        for (piece, pose) in standing.iter().filter(|(_, pose)| pose.opacity > 0.7) {
            self.trappings(piece, pose, view);
        }
    }

    fn figure(&mut self, piece: &Piece, pose: &Pose, view: &BoardView) {
        let (square, size) = (view.square(pose.position), (view.tile * piece.scale).round());
        let mut area = Rect::around(square.center(), size, size);
        if !piece.flat {
            // A large piece keeps its feet in its cell, and all stand clear of their bars.
            area.y = area.y.min(square.bottom() - size) - if piece.bar.is_some() { view.tile * 0.07 } else { 0.0 };
        }
        let picture = Picture {
            zoom: pose.zoom,
            tint: Color::WHITE.fade(pose.opacity),
            flash: pose.flash,
            faded: piece.faded,
            ..Picture::new(&piece.sprite, area, piece.team)
        };
        self.list.sprite(picture.flipped(piece.flip));
    }

    fn trappings(&mut self, piece: &Piece, pose: &Pose, view: &BoardView) {
        let (square, tile) = (view.square(pose.position).snap(), view.tile);
        if let Some(gauge) = piece.bar {
            self.piece_bar(square, gauge, pose.bar.unwrap_or(gauge.value));
            self.side_sign(square, piece.team, gauge);
        }
        let badges = &piece.badges[..piece.badges.len().min(MOST_BADGES)];
        let size = (tile * 0.3).round();
        // Spread from corner to corner, so that one or two leave the face clear.
        let step = (tile - size) / (badges.len().max(2) - 1) as f32;
        for (place, badge) in badges.iter().enumerate() {
            let area = rect(square.x + place as f32 * step, square.y - tile * 0.06, size, size).snap();
            self.list.disc(area.center(), size * 0.54, THEME.darkness.fade(0.7));
            self.list.sprite(Picture::new(badge, area, piece.team));
        }
        if let Some(label) = &piece.label {
            let font = Font::new(Face::Bold, (tile * 0.22).max(10.0 * self.scale));
            let center = point(square.right() - tile * 0.05 - font.width(label) / 2.0, square.bottom() - tile * 0.28);
            self.list.outlined_text(label, center, font, Color::WHITE);
        }
    }

    /// At the head of the bar, so that sides differ in shape as well as colour: a disc, a spike or a square.
    fn side_sign(&mut self, square: Rect, team: Option<Color>, gauge: Gauge) {
        // A status may have tinted the piece, and then its bar tells.
        let by_team = ["ally", "enemy", "neutral"].into_iter().find(|side| team == Some(named(side)));
        let by_bar = || [("ally", "good"), ("enemy", "bad")].into_iter().find(|it| gauge.color == Some(named(it.1)));
        let Some(side) = by_team.or_else(|| team.and(by_bar()).map(|(side, _)| side)) else { return };
        let size = (square.width * 0.085).max(3.5 * self.scale);
        let center = point(square.x + square.width * 0.12, square.bottom() - (square.width * 0.09).max(size));
        let thin = self.pixels(1.2);
        for (size, color) in [(size + thin, THEME.darkness), (size, Color::WHITE), (size - thin, named(side))] {
            match side {
                "ally" => self.list.disc(center, size, color),
                "enemy" => {
                    let corners = [point(-1.3, -0.95), point(1.3, -0.95), point(0.0, 1.3)];
                    self.list.polygon(corners.map(|corner| center + corner * size).into(), color);
                }
                _ => self.list.fill(Rect::around(center, size * 1.8, size * 1.8), 0.0, color),
            }
        }
    }

    /// A loss shows at once, with a pale trail that drains after it. A gain slides.
    fn piece_bar(&mut self, square: Rect, gauge: Gauge, sliding: f32) {
        let (tile, color) = (square.width, gauge.color.unwrap_or(named("good")));
        let height = (tile * 0.075).round().max(3.0);
        let inside =
            rect(square.x + tile * 0.15, square.bottom() - height - (tile * 0.05).max(2.0), tile * 0.7, height).snap();
        let filled = |value: f32| Rect { width: (inside.width * gauge.fraction(value)).ceil(), ..inside };
        self.list.fill(inside.inset(-self.pixels(1.0)), self.pixels(2.0), THEME.darkness);
        self.list.fill(inside, 0.0, THEME.card.bottom);
        if sliding > gauge.value {
            self.list.fill(filled(sliding), 0.0, Color::WHITE);
        }
        self.list.gradient(filled(sliding.min(gauge.value)), 0.0, color.lighten(0.3), color.darken(0.12));
    }
}
