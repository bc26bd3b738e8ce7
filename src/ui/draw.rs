//! The draw list: what a frame shows, in window pixels, with no word of how it is drawn.

use super::color::Color;
use super::fonts::Font;
use super::geometry::{Point, Rect, point};
use super::theme::Surface;

#[derive(Clone, Debug)]
pub enum Shape {
    /// Limits the shapes that follow.
    Clip(Rect),
    /// A rectangle with round corners and a vertical gradient, whose edge fades over `blur` pixels.
    Fill {
        area: Rect,
        radius: f32,
        top: Color,
        bottom: Color,
        blur: f32,
    },
    /// A line along the inside of a rectangle with round corners.
    Border {
        area: Rect,
        radius: f32,
        width: f32,
        color: Color,
    },
    /// A convex polygon.
    Polygon {
        points: Vec<Point>,
        color: Color,
    },
    /// One line of text, from the left end of its baseline.
    Text {
        text: String,
        start: Point,
        font: Font,
        color: Color,
    },
    Sprite(Picture),
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub id: String,
    /// It is rasterised at this size, so animation changes `zoom` and leaves the size alone.
    pub area: Rect,
    pub team: Option<Color>,
    pub zoom: Point,
    /// Clockwise, in radians.
    pub angle: f32,
    pub tint: Color,
    /// How far it is washed to white, from 0 to 1.
    pub flash: f32,
    pub faded: bool,
}

impl Picture {
    pub fn new(id: &str, area: Rect, team: Option<Color>) -> Picture {
        let (id, area) = (id.to_owned(), area.snap());
        Picture { id, area, team, zoom: point(1.0, 1.0), angle: 0.0, tint: Color::WHITE, flash: 0.0, faded: false }
    }

    pub fn flipped(mut self, flip: bool) -> Picture {
        self.zoom.x *= if flip { -1.0 } else { 1.0 };
        self
    }
}

/// The shapes of one frame, back to front.
#[derive(Debug, Default)]
pub struct DrawList {
    pub(super) shapes: Vec<Shape>,
    clip: Option<Rect>,
}

impl DrawList {
    pub(super) fn clip(&mut self, area: Rect) {
        if self.clip.replace(area) != Some(area) {
            self.shapes.push(Shape::Clip(area));
        }
    }

    pub(super) fn fill(&mut self, area: Rect, radius: f32, color: Color) {
        self.gradient(area, radius, color, color);
    }

    pub(super) fn gradient(&mut self, area: Rect, radius: f32, top: Color, bottom: Color) {
        if !area.is_empty() {
            self.shapes.push(Shape::Fill { area, radius, top, bottom, blur: 0.0 });
        }
    }

    /// A shadow or a halo.
    pub(super) fn glow(&mut self, area: Rect, radius: f32, blur: f32, color: Color) {
        self.shapes.push(Shape::Fill { area, radius, top: color, bottom: color, blur });
    }

    pub(super) fn border(&mut self, area: Rect, radius: f32, width: f32, color: Color) {
        if !area.is_empty() {
            self.shapes.push(Shape::Border { area, radius, width: width.round().max(1.0), color });
        }
    }

    pub(super) fn surface(&mut self, area: Rect, radius: f32, border: f32, surface: Surface) {
        self.gradient(area, radius, surface.top, surface.bottom);
        self.border(area, radius, border, surface.border);
    }

    pub(super) fn disc(&mut self, center: Point, radius: f32, color: Color) {
        self.fill(Rect::around(center, radius * 2.0, radius * 2.0), radius, color);
    }

    pub(super) fn polygon(&mut self, points: Vec<Point>, color: Color) {
        self.shapes.push(Shape::Polygon { points, color });
    }

    pub(super) fn line(&mut self, from: Point, to: Point, width: f32, color: Color) {
        let side = (to - from).direction().perpendicular() * (width / 2.0);
        self.polygon(vec![from - side, to - side, to + side, from + side], color);
    }

    pub(super) fn diamond(&mut self, center: Point, width: f32, height: f32, color: Color) {
        let (across, down) = (point(width / 2.0, 0.0), point(0.0, height / 2.0));
        self.polygon(vec![center - down, center + across, center + down, center - across], color);
    }

    /// Diagonal stripes, half of `period` wide, that line up with those of neighbouring areas.
    pub(super) fn hatch(&mut self, area: Rect, period: f32, color: Color) {
        // Where the diagonal x + y = sum enters the area at its top or right, and leaves at its left or bottom.
        let upper = |sum: f32| {
            if sum <= area.right() + area.y {
                point(sum - area.y, area.y)
            } else {
                point(area.right(), sum - area.right())
            }
        };
        let lower = |sum: f32| {
            if sum <= area.x + area.bottom() {
                point(area.x, sum - area.x)
            } else {
                point(sum - area.bottom(), area.bottom())
            }
        };
        let (first, last) = (area.x + area.y, area.right() + area.bottom());
        let period = period.max(4.0);
        for stripe in (first / period).floor() as i32..(last / period).ceil() as i32 {
            let (from, to) = ((stripe as f32 * period).max(first), ((stripe as f32 + 0.4) * period).min(last));
            if to - from > 0.5 {
                self.polygon(vec![upper(from), upper(to), lower(to), lower(from)], color);
            }
        }
    }

    /// One line that starts at `left` and is centred on it vertically.
    pub(super) fn text(&mut self, text: &str, left: Point, font: Font, color: Color) {
        let start = point(left.x.round(), font.baseline(left.y));
        self.shapes.push(Shape::Text { text: text.to_owned(), start, font, color });
    }

    /// One line around `center` with a dark outline, which reads on any ground.
    pub(super) fn outlined_text(&mut self, text: &str, center: Point, font: Font, color: Color) {
        let left = center - point(font.width(text) / 2.0, 0.0);
        let thickness = (font.size / 13.0).round().max(1.0);
        let ink = Color([16, 10, 24, 255]).fade((f32::from(color.0[3]) / 255.0).powi(3));
        for step in 0..8 {
            self.text(text, left + Point::from_angle(step as f32 * std::f32::consts::FRAC_PI_4) * thickness, font, ink);
        }
        self.text(text, left, font, color);
    }

    pub(super) fn sprite(&mut self, picture: Picture) {
        if !picture.area.is_empty() {
            self.shapes.push(Shape::Sprite(picture));
        }
    }
}
