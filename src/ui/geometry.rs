//! Points and rectangles.

use std::ops::{Add, Mul, Sub};

/// A position or an offset, with y pointing down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub(super) fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub(super) fn direction(self) -> Point {
        self * (1.0 / self.length().max(1e-6))
    }

    pub(super) fn perpendicular(self) -> Point {
        point(-self.y, self.x)
    }

    pub(super) fn dot(self, other: Point) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn lerp(self, other: Point, amount: f32) -> Point {
        self + (other - self) * amount
    }

    pub(super) fn from_angle(radians: f32) -> Point {
        point(radians.cos(), radians.sin())
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;
    fn mul(self, factor: f32) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

pub const fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { x, y, width, height }
}

impl Rect {
    pub fn around(center: Point, width: f32, height: f32) -> Rect {
        rect(center.x - width / 2.0, center.y - height / 2.0, width, height)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn origin(self) -> Point {
        point(self.x, self.y)
    }

    pub fn center(self) -> Point {
        self.at(point(0.5, 0.5))
    }

    /// The point at these fractions of the width and height.
    pub fn at(self, fractions: Point) -> Point {
        point(self.x + self.width * fractions.x, self.y + self.height * fractions.y)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [self.origin(), point(self.right(), self.y), point(self.right(), self.bottom()), point(self.x, self.bottom())]
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0.0 || self.height <= 0.0
    }

    pub fn contains(self, at: Point) -> bool {
        at.x >= self.x && at.x < self.right() && at.y >= self.y && at.y < self.bottom()
    }

    /// Smaller by `margin` on every side; a negative margin grows it.
    pub fn inset(self, margin: f32) -> Rect {
        Rect::around(self.center(), (self.width - 2.0 * margin).max(0.0), (self.height - 2.0 * margin).max(0.0))
    }

    pub fn shift(self, by: Point) -> Rect {
        rect(self.x + by.x, self.y + by.y, self.width, self.height)
    }

    pub fn intersect(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        rect(x, y, (self.right().min(other.right()) - x).max(0.0), (self.bottom().min(other.bottom()) - y).max(0.0))
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// On whole pixels.
    pub fn snap(self) -> Rect {
        rect(self.x.round(), self.y.round(), self.width.round(), self.height.round())
    }

    /// Moved as little as it takes to lie inside `bounds`; the top left wins if it cannot.
    pub fn kept_inside(self, bounds: Rect) -> Rect {
        let x = self.x.min(bounds.right() - self.width).max(bounds.x);
        let y = self.y.min(bounds.bottom() - self.height).max(bounds.y);
        rect(x, y, self.width, self.height)
    }
}
