//! What cues draw over a board under reduced motion: marks that neither move nor flash, and only fade.

use super::Painter;
use crate::ui::color::Color;
use crate::ui::cue::Effect;
use crate::ui::draw::Picture;
use crate::ui::geometry::{Point, Rect};
use crate::ui::layout::BoardView;
use crate::ui::player::Playing;
use crate::ui::theme::named;

impl Painter<'_> {
    pub(super) fn still(&mut self, playing: &Playing, view: &BoardView) {
        let opacity = ((1.0 - playing.progress()) * 3.0).min(1.0);
        let home = playing.before.as_ref().map(|piece| view.cell(piece.cell));
        match (&playing.effect, home) {
            // A single step needs no trail, and a dungeon is made of them.
            (Effect::Move { path, .. }, Some(home)) if path.len() > 1 => {
                let steps = path[..path.len() - 1].iter().map(|cell| view.cell(*cell));
                for square in [home].into_iter().chain(steps) {
                    self.list.disc(square.center(), view.tile * 0.13, Color::BLACK.fade(0.6 * opacity));
                    self.list.disc(square.center(), view.tile * 0.09, Color::WHITE.fade(opacity));
                }
            }
            (Effect::Strike { cell, .. }, Some(home)) => {
                self.pointer_between(home, view.cell(*cell), Color::WHITE.fade(opacity));
            }
            (Effect::Warp { cell, color, .. }, Some(home)) => {
                let color = color.unwrap_or(named("magic")).lighten(0.3).fade(opacity);
                for square in [home, view.cell(*cell)] {
                    self.list.border(square, view.tile / 2.0, view.tile * 0.07, color);
                }
                self.pointer_between(home, view.cell(*cell), color);
            }
            (Effect::Remove { .. }, Some(home)) => self.cross(home, opacity),
            (Effect::Spawn(piece), None) => {
                let color = piece.team.unwrap_or(Color::WHITE).lighten(0.4).fade(opacity);
                self.list.border(view.cell(piece.cell), view.tile / 2.0, view.tile * 0.07, color);
            }
            (Effect::Burst { cells, color, sprite }, _) => {
                let tone = color.unwrap_or(named("warning")).fade(opacity);
                for square in cells.iter().filter(|cell| view.shows(**cell)).map(|cell| view.cell(*cell)) {
                    self.list.hatch(square, view.tile / 4.0, tone.fade(0.5));
                    self.list.border(square, view.tile * 0.1, self.pixels(2.0), tone);
                    if let Some(sprite) = sprite {
                        let picture = Picture::new(sprite, square, *color);
                        self.list.sprite(Picture { tint: Color::WHITE.fade(opacity), ..picture });
                    }
                }
            }
            (Effect::Tiles { cells, .. }, _) => {
                for cell in cells.iter().filter(|cell| view.shows(**cell)) {
                    self.list.border(view.cell(*cell), 0.0, self.pixels(2.0), Color::WHITE.fade(0.7 * opacity));
                }
            }
            _ => {}
        }
    }

    /// An arrow that stops short of the middle of either cell.
    fn pointer_between(&mut self, from: Rect, to: Rect, color: Color) {
        let gap = (to.center() - from.center()).direction() * (from.width * 0.3);
        let points: [Point; 2] = [from.center() + gap * 0.8, to.center() - gap * 1.2];
        if from != to {
            self.arrow(&points, from.width * 0.8, self.pixels(1.5), color.darken(0.85));
            self.arrow(&points, from.width * 0.8, 0.0, color);
        }
    }

    /// The sign of a piece that has gone.
    pub(super) fn cross(&mut self, square: Rect, opacity: f32) {
        let [a, b, c, d] = square.inset(square.width * 0.3).corners();
        for (width, color) in [(0.14, Color::BLACK.fade(0.7)), (0.08, Color::WHITE)] {
            self.list.line(a, c, square.width * width, color.fade(opacity));
            self.list.line(b, d, square.width * width, color.fade(opacity));
        }
    }
}
