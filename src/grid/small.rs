//! Quicker floods and spreads for a small grid, which move a whole set of cells at once, as bits.

use std::array;
use std::ops::{BitAnd, BitOr, Not, RangeInclusive};

use super::{Cell, Scratch, Size};

const WORD: usize = u64::BITS as usize;
const WORDS: usize = 4;
/// A step must cost less than this, so that the rings still to come fit in as many places.
const RINGS: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
struct Cells([u64; WORDS]);

impl Cells {
    fn add(&mut self, cell: Cell) {
        self.0[cell / WORD] |= 1 << (cell % WORD);
    }

    fn remove(&mut self, cell: Cell) {
        self.0[cell / WORD] &= !(1 << (cell % WORD));
    }

    fn has(&self, cell: Cell) -> bool {
        self.0[cell / WORD] >> (cell % WORD) & 1 == 1
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// `by` is from 1 to 63, here and in `earlier`.
    fn later(self, by: usize) -> Cells {
        Cells(array::from_fn(|at| self.0[at] << by | at.checked_sub(1).map_or(0, |at| self.0[at] >> (WORD - by))))
    }

    fn earlier(self, by: usize) -> Cells {
        Cells(array::from_fn(|at| self.0[at] >> by | self.0.get(at + 1).map_or(0, |word| word << (WORD - by))))
    }

    fn each(self, mut visit: impl FnMut(Cell)) {
        for (at, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(at * WORD + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    fn bitand(self, other: Cells) -> Cells {
        Cells(array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for Cells {
    type Output = Cells;

    fn bitor(self, other: Cells) -> Cells {
        Cells(array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl Not for Cells {
    type Output = Cells;

    fn not(self) -> Cells {
        Cells(self.0.map(|word| !word))
    }
}

/// What it takes to move cells sideways without their wrapping to another row.
#[derive(Debug)]
struct Edges {
    width: usize,
    first_column: Cells,
    last_column: Cells,
}

impl Edges {
    /// `None` if the grid is too large.
    fn of(size: Size) -> Option<Edges> {
        let width = size.width as usize;
        if size.cells() > WORDS * WORD || width >= WORD {
            return None;
        }
        let mut first_column = Cells::default();
        (0..size.height as usize).for_each(|row| first_column.add(row * width));
        let last_column = if width > 1 { first_column.later(width - 1) } else { first_column };
        Some(Edges { width, first_column, last_column })
    }

    fn leftward(&self, cells: Cells) -> Cells {
        (cells & !self.first_column).earlier(1)
    }

    fn rightward(&self, cells: Cells) -> Cells {
        (cells & !self.last_column).later(1)
    }
}

#[derive(Debug)]
pub(super) struct SmallGrid {
    edges: Edges,
    diagonal: bool,
    passable: Cells,
    /// By what entering them costs, up to the dearest.
    by_cost: Vec<Cells>,
}

impl SmallGrid {
    /// `None` if it is too large, or a step too dear.
    pub(super) fn new(size: Size, costs: &[u32], diagonal: bool) -> Option<SmallGrid> {
        let (edges, dearest) = (Edges::of(size)?, *costs.iter().max()? as usize);
        if dearest >= RINGS {
            return None;
        }
        let mut by_cost = vec![Cells::default(); dearest + 1];
        costs.iter().enumerate().for_each(|(cell, &cost)| by_cost[cost as usize].add(cell));
        let passable = by_cost[1..].iter().fold(Cells::default(), |all, &cells| all | cells);
        Some(SmallGrid { edges, diagonal, passable, by_cost })
    }

    /// As [`super::Grid::flood`]. Each ring is in order of cell.
    pub(super) fn flood(
        &self,
        blocked: &[Cell],
        starts: &[(Cell, u64)],
        budget: u64,
        goal: Option<Cell>,
    ) -> Scratch<(Cell, u64)> {
        let (mut open, mut rings, mut found) = (self.passable, [Cells::default(); RINGS], Scratch::empty());
        blocked.iter().filter(|&&cell| Some(cell) != goal).for_each(|&cell| open.remove(cell));
        for &(cell, cost) in starts {
            open.remove(cell);
            rings[cost as usize].add(cell);
        }
        let (mut cost, mut last) = (0, self.by_cost.len());
        while cost <= last {
            let ring = std::mem::take(&mut rings[cost % RINGS]);
            if let Some(goal) = goal.filter(|&goal| ring.has(goal)) {
                found.push((goal, cost as u64));
                break;
            }
            ring.each(|cell| found.push((cell, cost as u64)));
            if (cost as u64) < budget && !ring.is_empty() {
                let entered = self.around(ring) & open;
                open = open & !entered;
                for (step, &cells) in self.by_cost.iter().enumerate().skip(1) {
                    let ring = &mut rings[(cost + step) % RINGS];
                    *ring = *ring | entered & cells;
                }
                last = last.max(cost + self.by_cost.len() - 1);
            }
            cost += 1;
        }
        found
    }

    /// It may hold cells past the end of the grid.
    fn around(&self, cells: Cells) -> Cells {
        let beside = self.edges.leftward(cells) | self.edges.rightward(cells);
        let row = if self.diagonal { cells | beside } else { cells };
        beside | row.later(self.edges.width) | row.earlier(self.edges.width)
    }
}

/// As [`Size::spread`], for a diamond on a small grid.
pub(super) fn spread_diamond(size: Size, origins: &[Cell], radii: RangeInclusive<usize>) -> Option<Scratch<Cell>> {
    let edges = Edges::of(size)?;
    let mut origin_set = Cells::default();
    origins.iter().for_each(|&cell| origin_set.add(cell));
    // The origins moved as far as `across` to either side, and then up and down by what is left of each radius.
    let (mut left, mut right, mut covered) = (origin_set, origin_set, Cells::default());
    for across in 0..=(*radii.end()).min(edges.width) {
        let (mut above, mut below) = (left | right, left | right);
        for down in 0..=(radii.end() - across).min(size.height as usize) {
            if radii.contains(&(across + down)) {
                covered = covered | above | below;
            }
            (above, below) = (above.earlier(edges.width), below.later(edges.width));
        }
        (left, right) = (edges.leftward(left), edges.rightward(right));
    }
    let mut cells = Scratch::empty();
    covered.each(|cell| cells.push(cell));
    let on_grid = cells.partition_point(|&cell| cell < size.cells());
    cells.truncate(on_grid);
    Some(cells)
}
