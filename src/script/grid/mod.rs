//! `require("riftloom.grid")`, as annotated in `data/lua/riftloom/grid.lua`. Each call is charged for the cells it touches.

mod arguments;
mod keys;
#[cfg(test)]
mod tests;

use mlua::Lua;

use super::budget;
use super::direct::{self, Answer, Slot, Stack, Table};
use crate::grid::{Cell, Grid, MAX_RADIUS, Shape, Size, Threat};
use arguments::Call;
use keys::Key;

/// A step budget cannot interrupt a call, so one that would touch more cells than this is refused.
const MAX_WORK: usize = 30_000_000;

/// Clearing a scratch list costs about one step for this many cells.
const CELLS_CLEARED_PER_STEP: usize = 16;

pub fn module(lua: &Lua) -> mlua::Result<mlua::Table> {
    macro_rules! frozen {
        ($($name:ident),*) => {{
            let table = lua.create_table_from([$((stringify!($name), direct::function(lua, $name, Key::NAMES)?)),*])?;
            table.set_readonly(true);
            table
        }};
    }
    let metatable =
        lua.create_table_from([("__index", frozen![reach, path, distances, threat, sight, sees, regions])])?;
    metatable.set("__tostring", lua.create_function(|_, ()| Ok("Grid"))?)?;
    metatable.set_readonly(true);
    direct::set_object_metatable(lua, metatable)?;
    Ok(frozen![new, area, line])
}

fn new(stack: Stack) -> Answer {
    let [spec] = stack.arguments();
    let grid = Call("grid.new").grid(spec)?;
    charge(grid.size().cells());
    stack.push_object(grid);
    Ok(1)
}

fn area(stack: Stack) -> Answer {
    let (call, [size, origin, shape, into]) = (Call("grid.area"), stack.arguments());
    let (size, shape) = (call.size(call.table(size, "size")?)?, call.shape(shape)?);
    let into = reused(call, into)?;
    if origin.table().is_some() {
        let origins = call.cells(origin, "origin", size)?;
        let stamped = (origins.len() + 1) * 4 * size.box_cells(shape.radius());
        if stamped > MAX_WORK {
            return Err(call.error("too much work for one call; use fewer origins or a smaller shape"));
        }
        charge(search_work(size, stamped / 16));
        return list(stack, &size.spread(&origins, shape), into);
    }
    let cells = size.area(call.cell(origin, "origin", size)?, shape);
    charge(match shape {
        Shape::Ring { .. } | Shape::Cone { .. } => size.box_cells(shape.radius()),
        _ => cells.len(),
    });
    list(stack, &cells, into)
}

fn line(stack: Stack) -> Answer {
    let (call, [size, from, to]) = (Call("grid.line"), stack.arguments());
    let size = call.size(call.table(size, "size")?)?;
    let cells = size.line(call.cell(from, "from", size)?, call.cell(to, "to", size)?);
    charge(cells.len());
    list(stack, &cells, None)
}

fn reach(stack: Stack) -> Answer {
    let (call, [grid, query, into]) = (Call("Grid:reach"), stack.arguments());
    let (grid, query) = (call.receiver(grid)?, call.table(query, "query")?);
    let (walker, wants_costs) =
        (call.walker(query, grid.size())?, call.flag(query.field(Key::WithCosts), "with_costs")?);
    let stops = grid.reach(&walker);
    charge(search_work(grid.size(), stops.len() + walker.blocked.len() + walker.occupied.len()));
    stack.push_list(stops.iter().map(|(cell, _)| in_lua(cell)), reused(call, into)?);
    if wants_costs {
        by_cell(stack, grid, &stops, None)
    } else {
        stack.push_nil()
    }
    Ok(2)
}

fn path(stack: Stack) -> Answer {
    let (call, [grid, query]) = (Call("Grid:path"), stack.arguments());
    let (grid, query) = (call.receiver(grid)?, call.table(query, "query")?);
    let size = grid.size();
    let (from, to) = (call.cell(query.field(Key::From), "from", size)?, call.cell(query.field(Key::To), "to", size)?);
    let budget = call.budget(query.field(Key::Budget))?;
    let blocked = call.optional_cells(query.field(Key::Blocked), "blocked", size)?;
    let found = grid.path(from, to, budget, &blocked);
    // Every step costs at least 1, so the search stays within this many steps of its start.
    let radius = found.as_ref().map_or(budget, |(_, cost)| *cost).min(size.cells() as u64);
    charge(search_work(size, size.box_cells(radius as i32) + blocked.len()));
    match found {
        Some((walk, cost)) => {
            stack.push_list(walk.iter().map(in_lua), None);
            stack.push_number(cost as f64);
        }
        None => (0..2).for_each(|_| stack.push_nil()),
    }
    Ok(2)
}

fn distances(stack: Stack) -> Answer {
    let (call, [grid, query, into]) = (Call("Grid:distances"), stack.arguments());
    let (grid, query) = (call.receiver(grid)?, call.table(query, "query")?);
    let goals = call.cells(query.field(Key::To), "to", grid.size())?;
    let blocked = call.optional_cells(query.field(Key::Blocked), "blocked", grid.size())?;
    let distances = grid.distances(&goals, call.budget(query.field(Key::Budget))?, &blocked);
    charge(search_work(grid.size(), distances.len() + goals.len() + blocked.len()));
    by_cell(stack, grid, &distances, reused(call, into)?);
    Ok(1)
}

fn threat(stack: Stack) -> Answer {
    let (call, [grid, walkers]) = (Call("Grid:threat"), stack.arguments());
    let grid = call.receiver(grid)?;
    let (size, mut threat, mut work) = (grid.size(), Threat::new(grid), 0);
    charge(size.cells());
    call.each(walkers, "walkers", |query| {
        let query = call.table(query, "walkers[]")?;
        let walker = call.walker(query, size)?;
        let min_range = call.field(query, Key::MinRange, 0..=MAX_RADIUS)?;
        let max_range = call.field(query, Key::MaxRange, 0..=MAX_RADIUS)?;
        let stops = grid.reach(&walker);
        let searched = search_work(size, stops.len() + walker.blocked.len() + walker.occupied.len());
        let stamped = stops.len() * size.box_cells(max_range);
        // Searching a cell takes several times as long as stamping one.
        work += 8 * searched + stamped;
        charge(searched);
        if work > MAX_WORK {
            return Err(call.error("too much work for one call; use fewer walkers, a budget or a shorter range"));
        }
        charge(stamped / 4);
        threat.add(&stops, min_range, max_range);
        Ok(())
    })?;
    let counts = threat.cells();
    stack.push_list(counts.iter().map(|(cell, _)| in_lua(cell)), None);
    by_cell(stack, grid, &counts, None);
    Ok(2)
}

fn sight(stack: Stack) -> Answer {
    let (call, [grid, from, radius]) = (Call("Grid:sight"), stack.arguments());
    let grid = call.receiver(grid)?;
    let (from, radius) = (call.cell(from, "from", grid.size())?, call.integer(radius, "radius", 0..=MAX_RADIUS)?);
    charge(grid.size().box_cells(radius));
    list(stack, &grid.sight(from, radius), None)
}

fn sees(stack: Stack) -> Answer {
    let (call, [grid, from, to]) = (Call("Grid:sees"), stack.arguments());
    let grid = call.receiver(grid)?;
    let (from, to) = (call.cell(from, "from", grid.size())?, call.cell(to, "to", grid.size())?);
    let (dx, dy) = grid.size().offset(from, to);
    charge(2 * dx.abs().max(dy.abs()) as usize);
    stack.push_boolean(grid.sees(from, to));
    Ok(1)
}

fn regions(stack: Stack) -> Answer {
    let [grid] = stack.arguments();
    let grid = Call("Grid:regions").receiver(grid)?;
    charge(grid.size().cells());
    stack.push_lists(grid.regions().iter().map(|region| region.iter().map(in_lua)));
    Ok(1)
}

fn charge(cells: usize) {
    budget::charge(cells as u64);
}

fn search_work(size: Size, touched: usize) -> usize {
    touched + size.cells() / CELLS_CLEARED_PER_STEP
}

fn in_lua(cell: &Cell) -> f64 {
    (*cell as u32 + 1).into()
}

/// The table to empty and fill in place of a new one.
fn reused<'a>(call: Call, into: Slot<'a>) -> Result<Option<Table<'a>>, String> {
    let table = call.optional_table(into, "into")?;
    charge(table.map_or(0, Table::length) / CELLS_CLEARED_PER_STEP);
    Ok(table)
}

fn list(stack: Stack, cells: &[Cell], into: Option<Table>) -> Answer {
    stack.push_list(cells.iter().map(in_lua), into);
    Ok(1)
}

fn by_cell(stack: Stack, grid: &Grid, values: &[(Cell, u64)], into: Option<Table>) {
    let cells = grid.size().cells();
    let room = if values.len() * 4 >= cells { (cells, 0) } else { (0, values.len()) };
    stack.push_table(room, into).fill(values.iter().map(|&(cell, value)| (cell, value as f64)));
}
