//! What cues draw over a board: projectiles, sparks and flashes.

use std::f32::consts::{PI, TAU};

use super::Painter;
use super::board::scatter;
use crate::ui::color::Color;
use crate::ui::cue::Effect;
use crate::ui::draw::Picture;
use crate::ui::geometry::{Point, Rect, point};
use crate::ui::layout::BoardView;
use crate::ui::player::{Playing, ease_out};
use crate::ui::theme::named;
use crate::ui::widget::Board;

impl Painter<'_> {
    pub(super) fn effects(&mut self, board: &Board, view: &BoardView) {
        for playing in &self.ui.player.playing {
            if self.ui.player.shows_stills() { self.still(playing, view) } else { self.effect(playing, view) }
        }
        self.floats(board, view);
    }

    fn effect(&mut self, playing: &Playing, view: &BoardView) {
        let progress = playing.progress();
        let home = playing.before.as_ref().map(|piece| view.cell(piece.cell));
        match (&playing.effect, home) {
            (Effect::Strike { cell, sprite: Some(sprite), .. }, Some(home)) => {
                self.projectile(sprite, home, view.cell(*cell).center(), progress);
            }
            (Effect::Strike { cell, .. }, Some(home)) if progress > 0.45 => {
                self.slash(home.center(), view.cell(*cell), (progress - 0.45) / 0.55);
            }
            (Effect::Warp { cell, color, .. }, Some(home)) => {
                let color = color.unwrap_or(named("magic"));
                self.beam(home, color, progress / 0.65);
                self.beam(view.cell(*cell), color, (progress - 0.35) / 0.65);
            }
            (Effect::Bar { value, .. }, Some(home)) => {
                let was = playing.before.as_ref().and_then(|piece| piece.bar).map_or(*value, |bar| bar.value);
                if was != *value {
                    self.sparks(home, named(if *value < was { "accent" } else { "good" }), progress);
                }
            }
            (Effect::Remove { .. }, Some(home)) => {
                self.sparks(home, Color::WHITE, progress);
                self.cross(home, (progress * PI).sin() * 1.5);
            }
            (Effect::Spawn(piece), None) => {
                self.ring(view.cell(piece.cell), piece.team.unwrap_or(Color::WHITE), progress)
            }
            (Effect::Burst { cells, color, sprite }, _) => {
                for cell in cells.iter().filter(|cell| view.shows(**cell)) {
                    self.burst(view.cell(*cell), *color, sprite.as_deref(), progress);
                }
            }
            (Effect::Tiles { cells, .. }, _) => {
                for cell in cells.iter().filter(|cell| view.shows(**cell)) {
                    self.list.fill(view.cell(*cell), 0.0, Color::WHITE.fade(0.7 * (1.0 - ease_out(progress))));
                }
            }
            _ => {}
        }
    }

    fn projectile(&mut self, sprite: &str, home: Rect, target: Point, progress: f32) {
        let from = home.center();
        let at =
            |along: f32| from.lerp(target, along) - point(0.0, (along * PI).sin() * (target.x - from.x).abs() * 0.1);
        for (lag, opacity) in [(0.2, 0.15), (0.1, 0.35), (0.0, 1.0)] {
            let along = (progress - lag).max(0.0);
            let heading = at(along + 0.01) - at(along);
            let picture = Picture::new(sprite, Rect::around(at(along), home.width, home.width), None);
            self.list.sprite(Picture {
                angle: heading.y.atan2(heading.x),
                tint: Color::WHITE.fade(opacity),
                ..picture
            });
        }
    }

    fn slash(&mut self, from: Point, target: Rect, progress: f32) {
        let forward = (target.center() - from).direction();
        let along =
            (forward.perpendicular() + forward * 0.6).direction() * (target.width * (0.3 + 0.35 * ease_out(progress)));
        let across = along.direction().perpendicular() * (target.width * 0.11 * (1.0 - progress));
        let center = target.center();
        self.list.polygon(vec![center - along, center - across, center + along, center + across], Color::WHITE);
    }

    fn sparks(&mut self, square: Rect, color: Color, progress: f32) {
        let seed = (square.x + square.y * 31.0).abs() as usize;
        for spark in 0..10 {
            let luck = (scatter(seed + spark) % 100) as f32 / 100.0;
            let heading = Point::from_angle((spark as f32 + luck) / 10.0 * TAU);
            let tip = square.center() + heading * (square.width * (0.2 + (0.3 + 0.35 * luck) * ease_out(progress)));
            let tail = tip - heading * (square.width * 0.22 * (1.0 - progress));
            self.list.line(tail, tip, square.width * 0.045, color.lighten(luck * 0.6).fade((1.0 - progress) * 2.0));
        }
    }

    fn ring(&mut self, square: Rect, color: Color, progress: f32) {
        let size = square.width * (0.4 + 0.9 * ease_out(progress));
        let width = square.width * 0.1 * (1.0 - progress);
        self.list.border(
            Rect::around(square.center(), size, size),
            size / 2.0,
            width,
            color.lighten(0.4).fade(1.0 - progress),
        );
    }

    fn beam(&mut self, square: Rect, color: Color, progress: f32) {
        if !(0.0..1.0).contains(&progress) {
            return;
        }
        let strength = (progress * PI).sin();
        for (width, color) in [(0.8, color.fade(0.6)), (0.3, color.lighten(0.75))] {
            let (width, height) = (square.width * width * strength, square.height * 1.9);
            let column = Rect { x: square.center().x - width / 2.0, y: square.bottom() - height, width, height };
            self.list.gradient(column, width / 2.0, color.fade(0.0), color.fade(strength));
        }
        self.ring(square, color, progress);
    }

    fn burst(&mut self, square: Rect, color: Option<Color>, sprite: Option<&str>, progress: f32) {
        let tone = color.unwrap_or(named("warning"));
        self.list.fill(square, square.width * 0.1, tone.lighten(0.6 * (1.0 - progress)).fade(0.75 * (1.0 - progress)));
        self.ring(square, tone, progress);
        if let Some(sprite) = sprite {
            let (zoom, tint) = (0.6 + 0.6 * ease_out(progress), Color::WHITE.fade((1.0 - progress) * 2.5));
            self.list.sprite(Picture { zoom: point(zoom, zoom), tint, ..Picture::new(sprite, square, color) });
        }
    }
}
