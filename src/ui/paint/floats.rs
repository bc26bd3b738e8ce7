//! The words and numbers that rise from a board's cells.

use std::f32::consts::PI;

use super::Painter;
use crate::ui::color::Color;
use crate::ui::cue::Effect;
use crate::ui::fonts::{Face, Font};
use crate::ui::geometry::{Point, Rect, point};
use crate::ui::layout::BoardView;
use crate::ui::player::{Playing, ease_out};
use crate::ui::theme::THEME;
use crate::ui::widget::Board;

const LONGEST_TEXT: usize = 40;

struct Float {
    text: String,
    font: Font,
    color: Color,
    is_big: bool,
    /// Its plate, or the body of its star.
    area: Rect,
    opacity: f32,
    /// How far, from 0 to 1, older floats have moved out of its way.
    claim: f32,
}

impl Painter<'_> {
    pub(super) fn floats(&mut self, board: &Board, view: &BoardView) {
        let mut placed: Vec<Float> = Vec::new();
        for mut float in self.ui.player.playing.iter().rev().filter_map(|playing| self.float(playing, board, view)) {
            for newer in &placed {
                float.area.y += step_aside(float.area, newer.area, view.viewport) * newer.claim;
            }
            placed.push(float);
        }
        for Float { text, font, color, is_big, area, opacity, .. } in placed.into_iter().rev() {
            if is_big {
                let reach = point(area.width / 2.0 + font.size * 0.5, font.size * 1.05);
                self.star(area.center(), reach * 1.12, color.lighten(0.3).fade(opacity));
                self.star(area.center(), reach, color.darken(0.72).fade(opacity));
            } else {
                self.list.fill(area, area.height * 0.35, THEME.darkness.fade(0.66 * opacity));
            }
            self.list.outlined_text(&text, area.center(), font, color.lighten(0.1).fade(opacity));
        }
    }

    fn float(&self, playing: &Playing, board: &Board, view: &BoardView) -> Option<Float> {
        let Effect::Float { cell, text, color, big } = &playing.effect else { return None };
        if *cell >= board.tiles.len() || !view.shows(*cell) {
            return None;
        }
        let text: String = text.chars().take(LONGEST_TEXT).collect();
        let age = if self.ui.player.comfort.reduced_motion { 0.2 } else { playing.progress() };
        let size = (view.tile * 0.42).clamp(17.0 * self.scale, 28.0 * self.scale) * if *big { 1.45 } else { 1.0 };
        // Two sizes, not a smooth pop, since each size has glyphs of its own to rasterise.
        let font = Font::new(Face::Bold, (size * if age < 0.1 { 1.3 } else { 1.0 }).round());
        let center = view.cell(*cell).at(point(0.5, 0.25 - ease_out(age) * 0.55));
        let (width, height) = (font.width(&text) + font.size * 0.4, font.size * if *big { 1.9 } else { 1.1 });
        Some(Float {
            text,
            font,
            color: color.unwrap_or(Color::WHITE),
            is_big: *big,
            area: Rect::around(center, width, height).kept_inside(view.viewport),
            opacity: ((1.0 - playing.progress()) * 4.0).min(1.0),
            claim: ease_out(age * 12.0),
        })
    }

    /// The jagged shape behind a big number. It is drawn a point at a time, since a polygon must be convex.
    fn star(&mut self, center: Point, reach: Point, color: Color) {
        const POINTS: usize = 11;
        let at = |half_steps: usize, length: f32| {
            let heading = Point::from_angle(half_steps as f32 * PI / POINTS as f32) * length;
            center + point(heading.x * reach.x, heading.y * reach.y)
        };
        for tip in 0..POINTS {
            self.list.polygon(vec![at(2 * tip, 0.7), at(2 * tip + 1, 1.0), at(2 * tip + 2, 0.7)], color);
        }
        self.list.polygon((0..POINTS).map(|notch| at(2 * notch, 0.72)).collect(), color);
    }
}

/// How far down an area must move to clear another. It goes up, unless it is clearly the lower or has no room.
fn step_aside(area: Rect, other: Rect, bounds: Rect) -> f32 {
    if !area.overlaps(other) {
        return 0.0;
    }
    let goes_up = area.center().y < other.bottom() && other.y - area.height >= bounds.y;
    if goes_up { other.y - area.bottom() } else { other.bottom() - area.y }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::geometry::rect;

    #[test]
    fn a_float_steps_up_out_of_the_way_unless_it_is_lower_or_at_the_top() {
        let at = |y: f32| rect(0.0, y, 40.0, 20.0);
        let step = |own: f32, other: f32| step_aside(at(own), at(other), rect(0.0, 0.0, 200.0, 200.0));
        assert_eq!([step(50.0, 50.0), step(65.0, 50.0), step(0.0, 0.0), step(20.0, 50.0)], [-20.0, 5.0, 20.0, 0.0]);
    }
}
