//! Paths, distances, sight and shapes on a square grid.
//!
//! Nothing here knows a game rule, and every tie is broken the same way each time. Cells count from 0 here and from
//! 1 in Lua. The tests compare each kernel with a naive version.

mod path;
mod scratch;
mod shape;
mod sight;
mod small;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::RangeInclusive;

pub use scratch::Scratch;
pub use shape::{Metric, Shape};
use small::SmallGrid;
pub use walk::{Threat, Walker};

pub const MAX_CELLS: usize = 65_536;
pub const MAX_RADIUS: i32 = 256;

/// A square's place in a row-by-row list.
pub type Cell = usize;

/// The four straight steps, then the four diagonal ones. Ties go to the earlier.
const STEPS: [(i32, i32); 8] = [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];

#[derive(Clone, Copy, Debug)]
pub struct Size {
    width: i32,
    height: i32,
}

impl Size {
    /// `None` if the grid would be empty or too large.
    pub fn new(width: i32, height: i32) -> Option<Size> {
        let cells = i64::from(width) * i64::from(height);
        (width > 0 && height > 0 && cells <= MAX_CELLS as i64).then_some(Size { width, height })
    }

    pub fn cells(self) -> usize {
        (self.width * self.height) as usize
    }

    fn position(self, cell: Cell) -> (i32, i32) {
        ((cell as u32 % self.width as u32) as i32, (cell as u32 / self.width as u32) as i32)
    }

    fn cell(self, x: i32, y: i32) -> Option<Cell> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as Cell)
    }

    pub fn offset(self, from: Cell, to: Cell) -> (i32, i32) {
        let ((from_x, from_y), (to_x, to_y)) = (self.position(from), self.position(to));
        (to_x - from_x, to_y - from_y)
    }

    /// Visits the cells of a box around `origin` that lie on the grid, in order, with their offsets.
    fn visit_box(
        self,
        origin: Cell,
        across: RangeInclusive<i32>,
        down: RangeInclusive<i32>,
        mut visit: impl FnMut(Cell, i32, i32),
    ) {
        let (x, y) = self.position(origin);
        for dy in (*down.start()).max(-y)..(*down.end() + 1).min(self.height - y) {
            for dx in (*across.start()).max(-x)..(*across.end() + 1).min(self.width - x) {
                visit(((y + dy) * self.width + x + dx) as Cell, dx, dy);
            }
        }
    }

    /// The most cells that a box of this radius can cover.
    pub fn box_cells(self, radius: i32) -> usize {
        ((2 * radius + 1).min(self.width) * (2 * radius + 1).min(self.height)) as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// What entering it costs; 0 is impassable.
    pub cost: u32,
    pub opaque: bool,
}

impl Tile {
    pub const OPEN: Tile = Tile { cost: 1, opaque: false };
}

#[derive(Debug)]
pub struct Grid {
    size: Size,
    costs: Vec<u32>,
    opaque: Vec<bool>,
    /// For each cell, a bit for each of `STEPS` that stays on the grid.
    exits: Vec<u8>,
    diagonal: bool,
    /// A quicker way to flood it, if it is small.
    small: Option<SmallGrid>,
}

impl Grid {
    /// There must be a tile for each cell.
    pub fn new(size: Size, tiles: Vec<Tile>, diagonal: bool) -> Grid {
        assert_eq!(tiles.len(), size.cells());
        let (costs, opaque): (Vec<_>, _) = tiles.iter().map(|tile| (tile.cost, tile.opaque)).unzip();
        let staying = |at: i32, length: i32, part: fn(&(i32, i32)) -> i32| {
            let stays = STEPS.iter().map(|step| (0..length).contains(&(at + part(step))));
            stays.enumerate().fold(0, |bits, (bit, stays)| bits | u8::from(stays) << bit)
        };
        let columns: Vec<u8> = (0..size.width).map(|x| staying(x, size.width, |step| step.0)).collect();
        let mut exits = Vec::with_capacity(size.cells());
        for row in (0..size.height).map(|y| staying(y, size.height, |step| step.1)) {
            exits.extend(columns.iter().map(|column| column & row));
        }
        let small = SmallGrid::new(size, &costs, diagonal);
        Grid { size, costs, opaque, exits, diagonal, small }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Every step costs at least 1, so no walk between two cells costs less.
    fn fewest_steps(&self, from: Cell, to: Cell) -> u64 {
        let (dx, dy) = self.size.offset(from, to);
        (if self.diagonal { dx.abs().max(dy.abs()) } else { dx.abs() + dy.abs() }) as u64
    }

    fn metric(&self) -> Metric {
        if self.diagonal { Metric::Square } else { Metric::Diamond }
    }

    fn steps(&self) -> &'static [(i32, i32)] {
        if self.diagonal { &STEPS } else { &STEPS[..4] }
    }

    /// By each of its `steps`. One that would leave the grid gives the cell itself.
    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (exits, width) = (i32::from(self.exits[cell]), self.size.width);
        let next = move |(bit, (dx, dy)): (usize, &(i32, i32))| cell as i32 + (exits >> bit & 1) * (dx + dy * width);
        self.steps().iter().enumerate().map(next).map(|next| next as Cell)
    }

    fn mask(&self, cells: &[Cell]) -> Scratch<bool> {
        let mut mask = Scratch::filled(false, self.size.cells());
        for &cell in cells {
            mask[cell] = true;
        }
        mask
    }
}
