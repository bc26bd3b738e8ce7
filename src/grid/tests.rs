use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;

/// A small grid, a walker on it and one more cell.
fn scene() -> impl Strategy<Value = (Grid, Walker, Cell)> {
    scene_of((1..9, 1..9))
}

fn scene_of(sides: impl Strategy<Value = (i32, i32)>) -> impl Strategy<Value = (Grid, Walker, Cell)> {
    // A grid with a step of 8 is not flooded as a small one.
    (sides, prop::sample::select(vec![1, 3, 7, 8])).prop_flat_map(|((width, height), dearest)| {
        let size = Size::new(width, height).unwrap();
        let cell = || 0..size.cells();
        let tile = (prop::sample::select(vec![0, 1, 1, 1, 2, dearest]), prop::bool::weighted(0.25));
        let tiles = vec(tile.prop_map(|(cost, opaque)| Tile { cost, opaque }), size.cells());
        let grid = (tiles, any::<bool>()).prop_map(move |(tiles, diagonal)| Grid::new(size, tiles, diagonal));
        let walker =
            (cell(), 0..20_u64, vec(cell(), 0..4), vec(cell(), 0..4)).prop_map(|(from, budget, blocked, occupied)| {
                Walker { from, budget, blocked: Scratch::from_iter(blocked), occupied: Scratch::from_iter(occupied) }
            });
        (grid, walker, cell())
    })
}

fn all(grid: &Grid) -> std::ops::Range<Cell> {
    0..grid.size.cells()
}

fn distance(grid: &Grid, from: Cell, to: Cell) -> i32 {
    let (dx, dy) = grid.size.offset(from, to);
    if grid.diagonal { dx.abs().max(dy.abs()) } else { dx.abs() + dy.abs() }
}

/// The least cost and then fewest turns to each cell, by relaxing every step until nothing improves.
fn naive_walks(grid: &Grid, from: Cell, budget: u64, cost_of: impl Fn(Cell) -> u32) -> BTreeMap<Cell, (u64, usize)> {
    let mut best = BTreeMap::from([((from, (0, 0)), (0, 0))]);
    let mut improved = vec![(from, (0, 0))];
    while let Some((cell, heading)) = improved.pop() {
        let (cost, turns) = best[&(cell, heading)];
        for next in all(grid).filter(|&next| distance(grid, cell, next) == 1 && cost_of(next) > 0) {
            let step = grid.size.offset(cell, next);
            let score = (cost + u64::from(cost_of(next)), turns + usize::from(heading != (0, 0) && heading != step));
            if score.0 <= budget && best.get(&(next, step)).is_none_or(|known| score < *known) {
                best.insert((next, step), score);
                improved.insert(0, (next, step));
            }
        }
    }
    let mut by_cell = BTreeMap::new();
    for ((cell, _), score) in best {
        by_cell.entry(cell).and_modify(|known| *known = score.min(*known)).or_insert(score);
    }
    by_cell
}

fn entry_cost(grid: &Grid, blocked: &[Cell], cell: Cell) -> u32 {
    if blocked.contains(&cell) { 0 } else { grid.costs[cell] }
}

/// Whether the line between two centres passes through the middle of no opaque cell, or `None` if it grazes one.
fn naive_sees(grid: &Grid, from: Cell, to: Cell) -> Option<bool> {
    let (dx, dy) = grid.size.offset(from, to);
    let steps = dx.abs().max(dy.abs());
    let mut verdict = Some(true);
    for wall in all(grid).filter(|&cell| grid.opaque[cell]) {
        let (x, y) = grid.size.offset(from, wall);
        let along = if dx.abs() == steps { x * dx.signum() } else { y * dy.signum() };
        match (2 * (x * dy - y * dx).abs()).cmp(&steps) {
            _ if !(1..steps).contains(&along) => {}
            std::cmp::Ordering::Less => return Some(false),
            std::cmp::Ordering::Equal => verdict = None,
            std::cmp::Ordering::Greater => {}
        }
    }
    verdict
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn reach_lists_every_affordable_stop((grid, walker, _) in scene()) {
        let walks = naive_walks(&grid, walker.from, walker.budget, |cell| entry_cost(&grid, &walker.blocked, cell));
        let mut expected: Vec<_> = walks.into_iter().map(|(cell, (cost, _))| (cell, cost)).collect();
        expected.retain(|(cell, _)| *cell == walker.from || !walker.occupied.contains(cell));
        expected.sort_by_key(|&(cell, cost)| (cost, cell));
        prop_assert_eq!(grid.reach(&walker).to_vec(), expected);
    }

    #[test]
    fn a_path_is_cheapest_and_then_straightest((grid, walker, to) in scene()) {
        let cost_of = |cell| entry_cost(&grid, if cell == to { &[] } else { &walker.blocked[..] }, cell);
        let score = grid.path(walker.from, to, walker.budget, &walker.blocked).map(|(walk, cost)| {
            let cells = [&[walker.from], &walk[..]].concat();
            assert!(cells.windows(2).all(|pair| distance(&grid, pair[0], pair[1]) == 1 && cost_of(pair[1]) > 0));
            assert_eq!((cells.last(), cost), (Some(&to), walk.iter().map(|&cell| u64::from(cost_of(cell))).sum()));
            let is_turn = |trio: &&[Cell]| grid.size.offset(trio[0], trio[1]) != grid.size.offset(trio[1], trio[2]);
            (cost, cells.windows(3).filter(is_turn).count())
        });
        prop_assert_eq!(score, naive_walks(&grid, walker.from, walker.budget, cost_of).get(&to).copied());
    }

    #[test]
    fn distances_are_walks_to_the_nearest_goal((grid, walker, _) in scene()) {
        let Walker { from, budget, blocked, occupied: goals } = walker;
        let cost_of = |cell| entry_cost(&grid, &blocked, cell).max(u32::from(goals.contains(&cell)));
        let walks = naive_walks(&grid, from, budget, cost_of);
        let can_stand = grid.costs[from] > 0 || blocked.contains(&from) || goals.contains(&from);
        let expected = goals.iter().filter_map(|goal| Some(walks.get(goal)?.0)).min().filter(|_| can_stand);
        prop_assert_eq!(BTreeMap::from_iter(grid.distances(&goals, budget, &blocked).to_vec()).get(&from).copied(), expected);
    }

    #[test]
    fn a_small_grid_is_walked_as_a_large_one(
        (mut grid, walker, to) in scene_of(prop_oneof![(9..18, 9..18), (60..66, 1..5), (1..3, 120..130)]),
        budget in prop_oneof![0..20_u64, Just(u64::MAX)],
    ) {
        let walker = Walker { budget, ..walker };
        let answers = |grid: &Grid| {
            let mut distances = grid.distances(&walker.occupied, budget, &walker.blocked);
            distances.sort_unstable();
            (grid.reach(&walker), grid.path(walker.from, to, budget, &walker.blocked), distances)
        };
        let by_rings = answers(&grid);
        grid.small = None;
        prop_assert_eq!(by_rings, answers(&grid));
    }

    #[test]
    fn threat_counts_each_walker_once((grid, walker, other) in scene(), min in 0..4, max in 0..5) {
        let reaches = [grid.reach(&walker), grid.reach(&Walker { from: other, ..walker })];
        let mut threat = Threat::new(&grid);
        reaches.iter().for_each(|stops| threat.add(stops, min, max));
        let strikes = |stops: &[(Cell, u64)], cell| stops.iter().any(|stop| (min..=max).contains(&distance(&grid, stop.0, cell)));
        let counts = all(&grid).map(|cell| (cell, reaches.iter().filter(|stops| strikes(stops, cell)).count() as u64));
        prop_assert_eq!(threat.cells(), counts.filter(|count| count.1 > 0).collect::<Vec<_>>());
    }

    #[test]
    fn a_spread_is_the_areas_together((grid, walker, _) in scene_of((1..20, 1..20)), a in 0..12, b in 0..12, dx in -1..=1) {
        let ring = |metric| Shape::Ring { metric, min_radius: a / 2, radius: b };
        let (line, cone) = (Shape::Line { length: a, dx, dy: 1 }, Shape::Cone { length: a, dx, dy: -1 });
        for shape in [ring(Metric::Circle), ring(Metric::Diamond), line, cone, Shape::Rectangle { width: a, height: b }] {
            let areas: BTreeSet<_> = walker.blocked.iter().flat_map(|&origin| grid.size.area(origin, shape).to_vec()).collect();
            prop_assert_eq!(grid.size.spread(&walker.blocked, shape).to_vec(), Vec::from_iter(areas));
        }
    }

    #[test]
    fn sight_is_symmetric_and_agrees_with_sees((grid, _, _) in scene(), radius in 0..16) {
        for from in all(&grid) {
            let seen = all(&grid).filter(|&to| grid.sees(from, to) && distance(&grid, from, to) <= radius);
            prop_assert_eq!(grid.sight(from, radius), seen.collect::<Vec<_>>());
            for to in all(&grid).filter(|&to| !grid.opaque[from] && !grid.opaque[to]) {
                prop_assert_eq!(grid.sees(from, to), grid.sees(to, from));
                prop_assert!(naive_sees(&grid, from, to).is_none_or(|expected| grid.sees(from, to) == expected));
            }
        }
    }

    #[test]
    fn regions_are_what_can_be_walked((grid, _, cell) in scene()) {
        let regions = grid.regions();
        prop_assert!(regions.is_sorted_by_key(|region| (std::cmp::Reverse(region.len()), region[0])));
        let walked: Vec<_> = naive_walks(&grid, cell, u64::MAX, |cell| grid.costs[cell]).into_keys().collect();
        let holding: Vec<_> = regions.into_iter().filter(|region| region.contains(&cell)).collect();
        prop_assert_eq!(holding, if grid.costs[cell] > 0 { vec![walked] } else { vec![] });
    }

    #[test]
    fn a_line_is_unbroken_and_the_same_both_ways((grid, walker, to) in scene()) {
        let there = [vec![walker.from], grid.size.line(walker.from, to)].concat();
        let back = [vec![to], grid.size.line(to, walker.from)].concat();
        prop_assert!(there.iter().eq(back.iter().rev()));
        prop_assert!(there.windows(2).all(|pair| STEPS.contains(&grid.size.offset(pair[0], pair[1]))));
    }
}
