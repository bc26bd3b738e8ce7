//! The cheapest walk between two cells and, among equals, the one that turns least.

use super::{Cell, Grid, STEPS, Scratch};

const NEVER: u32 = u32::MAX - 1;

/// For each step by which a cheapest walk can arrive at a cell, the fewest turns that it takes.
type Turns = [u32; STEPS.len()];

impl Grid {
    /// The walk without `from`, and its cost. `to` can be entered even if it is blocked.
    pub fn path(&self, from: Cell, to: Cell, budget: u64, blocked: &[Cell]) -> Option<(Scratch<Cell>, u64)> {
        let settled = self.flood(blocked, &[(from, 0)], budget, Some(to));
        let &(_, whole_cost) = settled.last().filter(|&&(last, cost)| last == to && cost <= budget)?;

        let mut ranks = Scratch::filled(NEVER, self.size.cells());
        for (rank, &(cell, _)) in settled.iter().enumerate() {
            ranks[cell] = rank as u32;
        }
        let rank_before = |cell: Cell, step: usize| {
            let (x, y) = self.size.position(cell);
            let rank = ranks[self.size.cell(x - STEPS[step].0, y - STEPS[step].1)?];
            (rank != NEVER).then_some(rank as usize)
        };

        let mut turns: Scratch<Turns> = Scratch::filled([0; STEPS.len()], 1);
        for &(cell, cost) in &settled[1..] {
            let mut arrivals = [NEVER; STEPS.len()];
            // Most cells are too far out of the way to matter.
            let steps = if cost + self.fewest_steps(cell, to) <= whole_cost { self.steps().len() } else { 0 };
            for (step, arrival) in arrivals.iter_mut().enumerate().take(steps) {
                if let Some(before) = rank_before(cell, step)
                    && settled[before].1 + u64::from(self.costs[cell]) == cost
                {
                    *arrival = best_arrival(&turns[before], Some(step)).0;
                }
            }
            turns.push(arrivals);
        }

        let mut walk = Scratch::empty();
        let (mut rank, mut next_step) = (settled.len() - 1, None);
        while rank > 0 {
            let (cell, step) = (settled[rank].0, best_arrival(&turns[rank], next_step).1);
            walk.push(cell);
            (rank, next_step) = (rank_before(cell, step)?, Some(step));
        }
        walk.reverse();
        Some((walk, whole_cost))
    }
}

/// The fewest turns, counting one on to `next_step`, and the step to arrive by.
fn best_arrival(turns: &Turns, next_step: Option<usize>) -> (u32, usize) {
    let with_turn =
        |(step, turns): (usize, &u32)| (turns + u32::from(next_step.is_some_and(|next| next != step)), step);
    turns.iter().enumerate().map(with_turn).min().expect("there are steps")
}
