//! Symmetric shadowcasting, in exact fractions.
//!
//! A clear cell is seen if light reaches its centre, and an opaque one if light reaches any of it.

use super::{Cell, Grid, STEPS};

/// Columns across over rows deep; the second is positive.
type Slope = (i64, i64);

/// The lit part of one row of a quadrant.
struct Beam {
    depth: i64,
    start: Slope,
    end: Slope,
}

impl Grid {
    /// The cells seen from one, itself included, in order.
    pub fn sight(&self, from: Cell, radius: i32) -> Vec<Cell> {
        let mut seen = vec![from];
        for &facing in &STEPS[..4] {
            self.cast(from, facing, radius, Beam { depth: 1, start: (-1, 1), end: (1, 1) }, |cell| {
                let (dx, dy) = self.size.offset(from, cell);
                if self.metric().is_in_ring(dx, dy, 0, radius) {
                    seen.push(cell);
                }
            });
        }
        seen.sort_unstable();
        seen.dedup();
        seen
    }

    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        let (dx, dy) = self.size.offset(from, to);
        let mut seen = from == to;
        for &facing in &STEPS[..4] {
            let (depth, column) = (dx * facing.0 + dy * facing.1, dx * facing.1 + dy * facing.0);
            if !seen && depth >= column.abs() {
                // Only the light that passes near the target matters.
                let slope = |column: i32| (i64::from(column.clamp(-depth, depth)), i64::from(depth));
                let beam = Beam { depth: 1, start: slope(column - 1), end: slope(column + 1) };
                self.cast(from, facing, depth, beam, |cell| seen |= cell == to);
            }
        }
        seen
    }

    fn cast(&self, from: Cell, facing: (i32, i32), max_depth: i32, beam: Beam, mut reveal: impl FnMut(Cell)) {
        let (x, y) = self.size.position(from);
        let mut beams = vec![beam];
        while let Some(Beam { depth, mut start, end }) = beams.pop() {
            if depth > i64::from(max_depth) {
                continue;
            }
            let first = (2 * depth * start.0 + start.1).div_euclid(2 * start.1);
            let last = -(end.1 - 2 * depth * end.0).div_euclid(2 * end.1);
            let mut was_opaque = None;
            for column in first..=last {
                let (ahead, aside) = (depth as i32, column as i32);
                let cell =
                    self.size.cell(x + ahead * facing.0 + aside * facing.1, y + ahead * facing.1 + aside * facing.0);
                let opaque = cell.is_none_or(|cell| self.opaque[cell]);
                let centre_is_lit = column * start.1 >= depth * start.0 && column * end.1 <= depth * end.0;
                if let Some(cell) = cell.filter(|_| opaque || centre_is_lit) {
                    reveal(cell);
                }
                let near_edge = (2 * column - 1, 2 * depth);
                match (was_opaque, opaque) {
                    (Some(true), false) => start = near_edge,
                    (Some(false), true) => beams.push(Beam { depth: depth + 1, start, end: near_edge }),
                    _ => {}
                }
                was_opaque = Some(opaque);
            }
            if was_opaque == Some(false) {
                beams.push(Beam { depth: depth + 1, start, end });
            }
        }
    }
}
