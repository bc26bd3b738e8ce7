//! Areas and lines, which ignore terrain.

use super::{Cell, Scratch, Size, small};

/// A way to measure distance, named for the shape of what is within a radius.
#[derive(Clone, Copy, Debug)]
pub enum Metric {
    Diamond,
    Square,
    Circle,
}

impl Metric {
    /// Whether an offset is within `radius` but not within `min_radius - 1`.
    pub(super) fn is_in_ring(self, dx: i32, dy: i32, min_radius: i32, radius: i32) -> bool {
        let is_within = |radius: i32| match self {
            Metric::Diamond => dx.abs() + dy.abs() <= radius,
            Metric::Square => dx.abs().max(dy.abs()) <= radius,
            Metric::Circle => radius >= 0 && dx * dx + dy * dy <= radius * radius,
        };
        is_within(radius) && !is_within(min_radius - 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Ring {
        metric: Metric,
        min_radius: i32,
        radius: i32,
    },
    /// Centred; an even size reaches further right and down.
    Rectangle {
        width: i32,
        height: i32,
    },
    /// `length` counts the origin.
    Line {
        length: i32,
        dx: i32,
        dy: i32,
    },
    /// A quarter turn wide.
    Cone {
        length: i32,
        dx: i32,
        dy: i32,
    },
}

impl Shape {
    /// No cell of it is further across or down from its origin.
    pub fn radius(self) -> i32 {
        match self {
            Shape::Ring { radius, .. } => radius,
            Shape::Rectangle { width, height } => width.max(height) / 2,
            Shape::Line { length, .. } | Shape::Cone { length, .. } => length,
        }
    }
}

impl Size {
    /// The cells of a shape that lie on the grid: a line from its origin outward, any other in order.
    pub fn area(self, origin: Cell, shape: Shape) -> Scratch<Cell> {
        let mut cells = Scratch::empty();
        let mut within = |radius: i32, covers: &dyn Fn(i32, i32) -> bool| {
            self.visit_box(origin, -radius..=radius, -radius..=radius, |cell, x, y| {
                cells.extend(covers(x, y).then_some(cell));
            });
        };
        match shape {
            Shape::Ring { metric, min_radius, radius } => {
                within(radius, &|x, y| metric.is_in_ring(x, y, min_radius, radius));
            }
            Shape::Cone { length, dx, dy } => within(length - 1, &|x, y| x * dx + y * dy >= (x * dy - y * dx).abs()),
            Shape::Rectangle { width, height } => {
                let centred = |side: i32| side / 2 + 1 - side..=side / 2;
                self.visit_box(origin, centred(width), centred(height), |cell, _, _| cells.push(cell));
            }
            Shape::Line { length, dx, dy } => {
                let (x, y) = self.position(origin);
                cells.extend((0..length).map_while(|step| self.cell(x + step * dx, y + step * dy)));
            }
        }
        cells
    }

    /// The cells that a shape covers from any of several origins, in order.
    pub fn spread(self, origins: &[Cell], shape: Shape) -> Scratch<Cell> {
        if let Shape::Ring { metric: Metric::Diamond, min_radius, radius } = shape
            && let Some(cells) = small::spread_diamond(self, origins, min_radius as usize..=radius as usize)
        {
            return cells;
        }
        // The shape is drawn once, on a grid that has room for all of it that can matter, and is then stamped.
        let (across, down) = (shape.radius().min(self.width - 1), shape.radius().min(self.height - 1));
        let stamp = Size { width: 2 * across + 1, height: 2 * down + 1 };
        let middle = stamp.cells() / 2;
        let offsets: Scratch<_> = stamp.area(middle, shape).iter().map(|&cell| stamp.offset(middle, cell)).collect();
        let mut covered = Scratch::filled(false, self.cells());
        for &origin in origins {
            let (x, y) = self.position(origin);
            offsets.iter().filter_map(|(dx, dy)| self.cell(x + dx, y + dy)).for_each(|cell| covered[cell] = true);
        }
        // A branch on each cell would be mispredicted too often.
        let (mut cells, mut count) = (Scratch::filled(0, self.cells()), 0);
        for (cell, &is_covered) in covered.iter().enumerate() {
            cells[count] = cell;
            count += usize::from(is_covered);
        }
        cells.truncate(count);
        cells
    }

    /// A straight line without `from`. It crosses the same cells in both directions.
    pub fn line(self, from: Cell, to: Cell) -> Vec<Cell> {
        let ((x, y), (dx, dy)) = (self.position(from), self.offset(from, to));
        let steps = i64::from(dx.abs().max(dy.abs()));
        let rounded = |delta: i32, step: i64| (2 * i64::from(delta) * step + steps).div_euclid(2 * steps) as i32;
        (1..=steps).filter_map(|step| self.cell(x + rounded(dx, step), y + rounded(dy, step))).collect()
    }
}
