//! Where walkers can go, and what it costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cell, Grid};

const UNREACHED: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub struct Walker {
    pub from: Cell,
    pub budget: u64,
    /// Cannot be entered.
    pub blocked: Vec<Cell>,
    /// Can be crossed but not stopped on.
    pub occupied: Vec<Cell>,
}

/// How many walkers can strike each cell.
pub struct Threat<'a> {
    grid: &'a Grid,
    counts: Vec<u64>,
}

impl<'a> Threat<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        Threat { grid, counts: vec![0; grid.tiles.len()] }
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
    pub fn reach(&self, walker: &Walker) -> Vec<(Cell, u64)> {
        let (blocked, occupied) = (self.mask(&walker.blocked), self.mask(&walker.occupied));
        let step = |_, to: Cell| if blocked[to] { 0 } else { self.tiles[to].cost };
        let mut stops = self.flood(&[walker.from], walker.budget, None, step);
        stops.retain(|&(cell, _)| cell == walker.from || !occupied[cell]);
        stops.chunk_by_mut(|a, b| a.1 == b.1).for_each(|level| level.sort_unstable_by_key(|stop| stop.0));
        stops
    }

    /// The cost of walking from each cell to the nearest goal, cheapest first. An impassable cell has one only if it is
    /// a goal, or is blocked, since something stands there.
    pub fn distances(&self, goals: &[Cell], budget: u64, blocked: &[Cell]) -> Vec<(Cell, u64)> {
        let (is_goal, blocked) = (self.mask(goals), self.mask(blocked));
        // The flood runs against the walk, so a step pays for the cell that the flood leaves.
        self.flood(goals, budget, None, |entered, left| {
            if self.tiles[left].cost == 0 && !blocked[left] {
                0
            } else if blocked[entered] || self.tiles[entered].cost == 0 {
                u32::from(is_goal[entered])
            } else {
                self.tiles[entered].cost
            }
        })
    }

    /// The connected groups of passable cells: largest first, then by first cell.
    pub fn regions(&self) -> Vec<Vec<Cell>> {
        let mut unclaimed: Vec<bool> = self.tiles.iter().map(|tile| tile.cost > 0).collect();
        let mut regions = Vec::new();
        for first in 0..unclaimed.len() {
            if !std::mem::take(&mut unclaimed[first]) {
                continue;
            }
            let mut region = vec![first];
            let mut explored = 0;
            while let Some(&cell) = region.get(explored) {
                explored += 1;
                self.visit_neighbours(cell, |next| {
                    if std::mem::take(&mut unclaimed[next]) {
                        region.push(next);
                    }
                });
            }
            region.sort_unstable();
            regions.push(region);
        }
        regions.sort_by_key(|region| Reverse(region.len()));
        regions
    }

    /// Dijkstra's search, which lists cells by cost, up to `goal`. A step that costs 0 is barred.
    pub(super) fn flood(
        &self,
        starts: &[Cell],
        budget: u64,
        goal: Option<Cell>,
        step_cost: impl Fn(Cell, Cell) -> u32,
    ) -> Vec<(Cell, u64)> {
        let mut costs = vec![UNREACHED; self.tiles.len()];
        // Most steps cost 1, and those join the end of the list already in order. Only dearer ones wait in a heap.
        let (mut found, mut dearer) = (Vec::with_capacity(128), BinaryHeap::new());
        for &start in starts {
            if std::mem::replace(&mut costs[start], 0) == UNREACHED {
                found.push((start, 0));
            }
        }
        for index in 0.. {
            while let Some(&Reverse((cost, cell))) = dearer.peek()
                && found.get(index).is_none_or(|(_, in_hand)| cost <= in_hand + 1)
            {
                dearer.pop();
                found.extend((cost == costs[cell]).then_some((cell, cost)));
            }
            let Some(&(cell, cost)) = found.get(index) else { break };
            if goal == Some(cell) {
                found.truncate(index + 1);
                break;
            }
            if cost == budget {
                continue;
            }
            self.visit_neighbours(cell, |next| {
                if costs[next] <= cost + 1 {
                    return;
                }
                let total = cost + u64::from(step_cost(cell, next));
                let least = || total + goal.map_or(0, |goal| self.fewest_steps(next, goal));
                if total > cost && total < costs[next] && least() <= budget {
                    costs[next] = total;
                    if total == cost + 1 { found.push((next, total)) } else { dearer.push(Reverse((total, next))) }
                }
            });
        }
        found
    }
}
