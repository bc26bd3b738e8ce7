//! Shapes as triangles. Edges are smoothed by a strip that fades out, since multisampling is slow without a GPU.

use std::f32::consts::FRAC_PI_2;

use super::mesh::Mesh;
use crate::ui::color::Color;
use crate::ui::geometry::{Point, Rect};

/// A point of an outline, and the way out from it.
type Rim = (Point, Point);

fn rounded_outline(area: Rect, radius: f32) -> Vec<Rim> {
    let radius = radius.max(0.5).min(area.width.min(area.height) / 2.0);
    let steps = (radius.sqrt() * 1.5).ceil().max(1.0) as usize;
    let mut outline = Vec::with_capacity(4 * (steps + 1));
    for (corner, center) in area.inset(radius).corners().into_iter().enumerate() {
        for step in 0..=steps {
            let outward = Point::from_angle((corner as f32 + 2.0 + step as f32 / steps as f32) * FRAC_PI_2);
            outline.push((center + outward * radius, outward));
        }
    }
    outline
}

impl Mesh {
    pub fn fill(&mut self, area: Rect, radius: f32, top: Color, bottom: Color, blur: f32) {
        if radius <= 0.0 && blur <= 0.0 {
            let first = self.next_index();
            area.corners().into_iter().zip([top, top, bottom, bottom]).for_each(|(at, color)| self.vertex(at, color));
            return self.quad([first, first + 1, first + 2, first + 3]);
        }
        let color = |at: Point| if top == bottom { top } else { top.mix(bottom, (at.y - area.y) / area.height) };
        self.solid(&rounded_outline(area, radius), blur.max(1.0) / 2.0, color);
    }

    pub fn border(&mut self, area: Rect, radius: f32, width: f32, color: Color) {
        let outline = rounded_outline(area, radius.max(width));
        let clear = color.fade(0.0);
        let bands = [(0.5, clear), (-0.5, color), (0.5 - width, color), (-0.5 - width, clear)];
        let rings = bands.map(|(out, color)| self.ring(&outline, out, |_| color));
        for pair in rings.windows(2) {
            self.strip(pair[0], pair[1], outline.len() as u32);
        }
    }

    pub fn polygon(&mut self, points: &[Point], color: Color) {
        let count = points.len();
        let edge = |from: usize| (points[(from + 1) % count] - points[from % count]).direction().perpendicular();
        let turning: f32 = (0..count).map(|index| points[index].perpendicular().dot(points[(index + 1) % count])).sum();
        let rim = |index: usize| {
            let between = (edge(index + count - 1) + edge(index)) * 0.5;
            (points[index], between * (-turning.signum() / between.dot(between).max(0.5)))
        };
        self.solid(&(0..count).map(rim).collect::<Vec<_>>(), 0.5, |_| color);
    }

    /// Fills a convex outline, fading from `feather` inside it to `feather` outside.
    fn solid(&mut self, outline: &[Rim], feather: f32, color: impl Fn(Point) -> Color) {
        let count = outline.len() as u32;
        let inner = self.ring(outline, -feather, &color);
        let outer = self.ring(outline, feather, |at| color(at).fade(0.0));
        for corner in 2..count {
            self.indices.extend_from_slice(&[inner, inner + corner - 1, inner + corner]);
        }
        self.strip(inner, outer, count);
    }

    /// Adds the outline's points, moved outwards, and returns the first one's index.
    fn ring(&mut self, outline: &[Rim], out: f32, color: impl Fn(Point) -> Color) -> u32 {
        let first = self.next_index();
        outline.iter().for_each(|(at, outward)| self.vertex(*at + *outward * out, color(*at)));
        first
    }

    fn strip(&mut self, one: u32, other: u32, count: u32) {
        for corner in 0..count {
            let next = (corner + 1) % count;
            self.quad([one + corner, one + next, other + next, other + corner]);
        }
    }
}
