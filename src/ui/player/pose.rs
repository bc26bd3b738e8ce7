//! How the cues that are playing displace, squash and fade a piece.

use std::f32::consts::PI;

use super::{Player, Playing};
use crate::ui::cue::Effect;
use crate::ui::geometry::{Point, point};
use crate::ui::widget::{Board, Piece};

pub struct Pose {
    /// In columns and rows.
    pub position: Point,
    pub zoom: Point,
    pub opacity: f32,
    pub flash: f32,
    /// The value that its bar is sliding from, as far as it has got.
    pub bar: Option<f32>,
}

pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

impl Pose {
    pub fn resting(piece: &Piece, board: &Board) -> Pose {
        Pose { position: board.position(piece.cell), zoom: point(1.0, 1.0), opacity: 1.0, flash: 0.0, bar: None }
    }

    fn bend(&mut self, playing: &Playing, board: &Board) {
        let progress = playing.progress();
        let start = playing.before.as_ref().map(|piece| piece.cell);
        match (&playing.effect, start) {
            (Effect::Move { path, .. }, Some(start)) => self.position = walk(board, start, path, progress),
            (Effect::Warp { .. }, Some(start)) => {
                if progress < 0.5 {
                    self.position = board.position(start);
                }
                let gone = (1.0 - (progress * 2.0 - 1.0).abs()).powi(2);
                (self.zoom, self.flash, self.opacity) =
                    (point(1.0 - gone, 1.0 + gone * 0.7), gone.sqrt(), 1.0 - gone * gone);
            }
            (Effect::Strike { cell, sprite, .. }, _) => {
                let towards = (board.position(*cell) - self.position).direction();
                let reach = if sprite.is_some() { -0.1 * (progress * PI).sin() } else { lunge(progress) };
                self.position = self.position + towards * reach;
            }
            (Effect::Bar { value, .. }, _) => {
                let Some(from) = playing.before.as_ref().and_then(|piece| piece.bar).map(|bar| bar.value) else {
                    return;
                };
                self.bar = Some(from + (value - from) * progress * progress);
                if *value < from {
                    let force = (1.0 - progress).powi(2);
                    self.position.x += (progress * 5.0 * PI).sin() * 0.12 * force;
                    (self.zoom, self.flash) = (point(1.0 + 0.14 * force, 1.0 - 0.12 * force), force);
                }
            }
            (Effect::Spawn(_), Some(_)) => self.flash = 1.0 - progress,
            (Effect::Spawn(_), None) => {
                self.zoom = self.zoom * (0.5 + 0.5 * ease_out(progress) + 0.12 * (progress * PI).sin());
                (self.opacity, self.flash) = (ease_out(progress), 1.0 - progress);
            }
            (Effect::Remove { .. }, _) => {
                self.position.y -= 0.2 * progress * progress;
                self.zoom = point(1.0 - 0.4 * progress * progress, 1.0 + 0.2 * progress);
                (self.opacity, self.flash) = (1.0 - progress * progress, ease_out(progress));
            }
            _ => {}
        }
    }
}

/// Draws back a little, strikes home at the halfway point, and returns.
fn lunge(progress: f32) -> f32 {
    let out = progress * 2.0;
    if out < 1.0 { 0.5 * out * out * (3.2 * out - 2.2) } else { 0.5 * (1.0 - ease_out(out - 1.0)) }
}

fn walk(board: &Board, start: usize, path: &[usize], progress: f32) -> Point {
    // On a board that already shows the walk's end, the start is not known.
    let start = if path.last() == Some(&start) { path[0] } else { start };
    let eased = (progress + progress * progress * (3.0 - 2.0 * progress)) / 2.0;
    let steps = eased * path.len() as f32;
    let step = (steps as usize).min(path.len() - 1);
    let from = step.checked_sub(1).map_or(start, |previous| path[previous]);
    let along = steps - step as f32;
    board.position(from).lerp(board.position(path[step]), along) - point(0.0, 0.06 * (along * PI).sin())
}

impl Player {
    /// The board's pieces, and those that are fading from it, each as it is at this moment.
    pub fn poses<'a>(&'a self, board: &'a Board, is_staged: bool) -> Vec<(&'a Piece, Pose)> {
        let playing =
            if is_staged && self.stage.is_some() && !self.shows_stills() { self.playing.as_slice() } else { &[] };
        let leaving = playing.iter().filter(|playing| matches!(playing.effect, Effect::Remove { .. }));
        let pieces = board.pieces.iter().chain(leaving.filter_map(|playing| playing.before.as_ref()));
        let posed = |piece: &'a Piece| {
            let mut pose = Pose::resting(piece, board);
            let own = playing.iter().filter(|playing| playing.effect.piece() == Some(&piece.id));
            own.for_each(|playing| pose.bend(playing, board));
            (piece, pose)
        };
        pieces.map(posed).collect()
    }

    /// How far the board is thrown from its place, in tiles.
    pub fn shake(&self) -> Point {
        let shake = self.playing.iter().rfind(|playing| matches!(playing.effect, Effect::Shake));
        let shake = shake.filter(|_| !self.shows_stills());
        shake.map(Playing::progress).map_or(Point::default(), |progress| {
            point((progress * 38.0).cos(), (progress * 29.0).sin() * 0.6) * (0.14 * (1.0 - progress))
        })
    }
}
