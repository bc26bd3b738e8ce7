//! Where walkers can go, and what it costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cell, Grid, Scratch};

const UNREACHED: u64 = u64::MAX;

#[derive(Debug)]
pub struct Walker {
    pub from: Cell,
    pub budget: u64,
    /// Cannot be entered.
    pub blocked: Scratch<Cell>,
    /// Can be crossed but not stopped on.
    pub occupied: Scratch<Cell>,
}

/// How many walkers can strike each cell.
pub struct Threat<'a> {
    grid: &'a Grid,
    counts: Vec<u64>,
}

impl<'a> Threat<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        Threat { grid, counts: vec![0; grid.size.cells()] }
    }

    /// Adds one walker, given the cells that it can strike from.
    pub fn add(&mut self, stops: &[(Cell, u64)], min_range: i32, max_range: i32) {
        let metric = self.grid.metric();
        let mut struck = vec![false; self.counts.len()];
        for &(stop, _) in stops {
            self.grid.size.visit_box(stop, -max_range..=max_range, -max_range..=max_range, |cell, dx, dy| {
                if !struck[cell] && metric.is_in_ring(dx, dy, min_range, max_range) {
                    struck[cell] = true;
                    self.counts[cell] += 1;
                }
            });
        }
    }

    /// The threatened cells in order, with their counts.
    pub fn cells(self) -> Vec<(Cell, u64)> {
        self.counts.into_iter().enumerate().filter(|&(_, count)| count > 0).collect()
    }
}

impl Grid {
    /// Everywhere a walker can stop, with its cost: cheapest first, then by cell.
    pub fn reach(&self, walker: &Walker) -> Scratch<(Cell, u64)> {
        let mut stops = self.flood(&walker.blocked, &[(walker.from, 0)], walker.budget, None);
        let affordable = stops.partition_point(|&(_, cost)| cost <= walker.budget);
        stops.truncate(affordable);
        if !walker.occupied.is_empty() {
            let occupied = self.mask(&walker.occupied);
            stops.retain(|&(cell, _)| cell == walker.from || !occupied[cell]);
        }
        // A small grid's flood has them in order already.
        if self.small.is_none() {
            stops.chunk_by_mut(|a, b| a.1 == b.1).for_each(|ring| ring.sort_unstable_by_key(|stop| stop.0));
        }
        stops
    }

    /// The cost of walking from each cell to the nearest goal, in no order. An impassable cell has one only if it is a
    /// goal, or is blocked, since something stands there.
    pub fn distances(&self, goals: &[Cell], budget: u64, blocked: &[Cell]) -> Scratch<(Cell, u64)> {
        let mut costs = self.costs_without(blocked);
        goals.iter().for_each(|&goal| costs[goal] = costs[goal].max(1));
        // The flood runs against the walk, so its figure for a cell is that of a walk which first enters the cell.
        let starts: Scratch<_> = goals.iter().map(|&goal| (goal, costs[goal].into())).collect();
        let mut found = self.flood(blocked, &starts, budget.saturating_add(1), None);
        let mut beside_blocked = Vec::new();
        if !blocked.is_empty() {
            let mut entered = vec![UNREACHED; costs.len()];
            found.iter().for_each(|&(cell, cost)| entered[cell] = cost);
            for (cell, _) in self.mask(blocked).iter().enumerate().filter(|&(cell, &is)| is && costs[cell] == 0) {
                beside_blocked.extend(self.neighbours(cell).map(|next| entered[next]).min().map(|cost| (cell, cost)));
            }
        }
        found.iter_mut().for_each(|(cell, cost)| *cost -= u64::from(costs[*cell]));
        found.extend(beside_blocked);
        found.retain(|&(_, cost)| cost <= budget && cost != UNREACHED);
        found
    }

    /// The connected groups of passable cells: largest first, then by first cell.
    pub fn regions(&self) -> Vec<Vec<Cell>> {
        let mut unclaimed: Vec<bool> = self.costs.iter().map(|&cost| cost > 0).collect();
        let mut regions = Vec::new();
        for first in 0..unclaimed.len() {
            if !std::mem::take(&mut unclaimed[first]) {
                continue;
            }
            let mut region = vec![first];
            let mut explored = 0;
            while let Some(&cell) = region.get(explored) {
                explored += 1;
                region.extend(self.neighbours(cell).filter(|&next| std::mem::take(&mut unclaimed[next])));
            }
            region.sort_unstable();
            regions.push(region);
        }
        regions.sort_by_key(|region| Reverse(region.len()));
        regions
    }

    fn costs_without(&self, blocked: &[Cell]) -> Scratch<u32> {
        let mut costs = Scratch::from_iter(self.costs.iter().copied());
        blocked.iter().for_each(|&cell| costs[cell] = 0);
        costs
    }

    /// Dijkstra's search from some cells and their costs, which lists cells by cost, up to `goal`. It goes on from
    /// each that costs less than `budget`, so the last may cost more. `goal` can be entered even if it is blocked. A
    /// start costs no more than the dearest step, or 1.
    pub(super) fn flood(
        &self,
        blocked: &[Cell],
        starts: &[(Cell, u64)],
        budget: u64,
        goal: Option<Cell>,
    ) -> Scratch<(Cell, u64)> {
        match &self.small {
            Some(small) => small.flood(blocked, starts, budget, goal),
            None => self.flood_by_cell(blocked, starts, budget, goal),
        }
    }

    /// A cell costs the same from any side, so the first way to it is the best, and it is struck from `open` at once.
    fn flood_by_cell(
        &self,
        blocked: &[Cell],
        starts: &[(Cell, u64)],
        budget: u64,
        goal: Option<Cell>,
    ) -> Scratch<(Cell, u64)> {
        let mut open = self.costs_without(blocked);
        goal.into_iter().for_each(|goal| open[goal] = self.costs[goal]);
        // Each is struck out again below, so one that is blocked still counts, and one given twice counts once.
        starts.iter().for_each(|&(cell, _)| open[cell] = 1);
        // Most steps cost 1, and those join the end of `found` already in order. Only dearer ones wait in a heap.
        let (mut found, mut dearer) = (Scratch::empty(), BinaryHeap::new());
        let least = starts.iter().map(|(_, cost)| *cost).min();
        for &(cell, cost) in starts.iter().filter(|&&(cell, _)| std::mem::take(&mut open[cell]) > 0) {
            if Some(cost) == least { found.push((cell, cost)) } else { dearer.push(Reverse((cost, cell))) }
        }
        for index in 0.. {
            while let Some(&Reverse((cost, cell))) = dearer.peek()
                && found.get(index).is_none_or(|&(_, in_hand): &(Cell, u64)| cost <= in_hand + 1)
            {
                dearer.pop();
                found.push((cell, cost));
            }
            let Some(&(cell, cost)) = found.get(index) else { break };
            if goal == Some(cell) {
                found.truncate(index + 1);
                break;
            }
            if cost >= budget {
                continue;
            }
            for next in self.neighbours(cell) {
                let step = u64::from(std::mem::take(&mut open[next]));
                // Whether a cell is open is too hard to predict to branch on.
                let kept = found.len() + usize::from(step == 1);
                found.push((next, cost + 1));
                found.truncate(kept);
                if step > 1 {
                    dearer.push(Reverse((cost + step, next)));
                }
            }
        }
        found
    }
}
