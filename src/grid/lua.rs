//! `require("riftloom.grid")`, as annotated in `data/lua/riftloom/grid.lua`.

mod arguments;
#[cfg(test)]
mod tests;

use std::ffi::c_int;

use mlua::{Lua, Result, Table, UserData, UserDataMethods, Value, ffi};

use super::{Cell, Grid as Kernels, MAX_RADIUS, Threat};
use arguments::Call;

/// A step budget cannot interrupt a call, so one that would touch more cells than this is refused.
const MAX_THREAT_WORK: usize = 30_000_000;

/// Clearing a scratch list costs about one step for this many cells.
const CELLS_CLEARED_PER_STEP: usize = 16;

/// Builds the module. `charge` is told about how many cells each call touched.
pub fn module(lua: &Lua, charge: fn(u64)) -> Result<Table> {
    let new = move |_: &Lua, spec: Value| {
        let kernels = Call("grid.new").grid(&spec)?;
        charge(kernels.size.cells() as u64);
        Ok(Grid { kernels, charge })
    };
    let area = move |lua: &Lua, (size, origin, shape): (Value, Value, Value)| {
        let call = Call("grid.area");
        let size = call.size(&call.table(&size, "size")?)?;
        let (origin, shape) = (call.cell(&origin, "origin", size)?, call.shape(&shape)?);
        let cells = size.area(origin, shape);
        charge(match shape {
            super::Shape::Ring { radius, .. } | super::Shape::Cone { length: radius, .. } => size.box_cells(radius),
            _ => cells.len(),
        } as u64);
        list(lua, &cells)
    };
    let line = move |lua: &Lua, (size, from, to): (Value, Value, Value)| {
        let call = Call("grid.line");
        let size = call.size(&call.table(&size, "size")?)?;
        let cells = size.line(call.cell(&from, "from", size)?, call.cell(&to, "to", size)?);
        charge(cells.len() as u64);
        list(lua, &cells)
    };
    let module = lua.create_table()?;
    module.raw_set("new", lua.create_function(new)?)?;
    module.raw_set("area", lua.create_function(area)?)?;
    module.raw_set("line", lua.create_function(line)?)?;
    module.set_readonly(true);
    Ok(module)
}

struct Grid {
    kernels: Kernels,
    charge: fn(u64),
}

impl UserData for Grid {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("reach", |lua, grid, query| grid.reach(lua, &query));
        methods.add_method("path", |lua, grid, query| grid.path(lua, &query));
        methods.add_method("distances", |lua, grid, query| grid.distances(lua, &query));
        methods.add_method("threat", |lua, grid, walkers| grid.threat(lua, &walkers));
        methods.add_method("sight", |lua, grid, (from, radius)| grid.sight(lua, &from, &radius));
        methods.add_method("sees", |_, grid, (from, to)| grid.sees(&from, &to));
        methods.add_method("regions", |lua, grid, ()| grid.regions(lua));
    }
}

impl Grid {
    fn reach(&self, lua: &Lua, query: &Value) -> Result<(Table, Option<Table>)> {
        let (walker, wants_costs) = Call("Grid:reach").walker(lua, query, "query", self.kernels.size)?;
        let stops = self.kernels.reach(&walker);
        self.charge(self.search_work(stops.len() + walker.blocked.len() + walker.occupied.len()));
        Ok((cells_of(lua, &stops)?, wants_costs.then(|| self.by_cell(lua, &stops)).transpose()?))
    }

    fn path(&self, lua: &Lua, query: &Value) -> Result<(Option<Table>, Option<f64>)> {
        let (call, size) = (Call("Grid:path"), self.kernels.size);
        let (from, to, budget, blocked) = call.fields(lua, query, "query", &[c"from", c"to", c"budget", c"blocked"])?;
        let (from, to) = (call.cell(&from, "from", size)?, call.cell(&to, "to", size)?);
        let (budget, blocked) = (call.budget(&budget)?, call.optional_cells(&blocked, "blocked", size)?);
        let found = self.kernels.path(from, to, budget, &blocked);
        // Every step costs at least 1, so the search stays within this many steps of its start.
        let radius = found.as_ref().map_or(budget, |(_, cost)| *cost).min(size.cells() as u64);
        self.charge(self.search_work(size.box_cells(radius as i32) + blocked.len()));
        match found {
            Some((walk, cost)) => Ok((Some(list(lua, &walk)?), Some(cost as f64))),
            None => Ok((None, None)),
        }
    }

    fn distances(&self, lua: &Lua, query: &Value) -> Result<Table> {
        let (call, size) = (Call("Grid:distances"), self.kernels.size);
        let (goals, budget, blocked) = call.fields(lua, query, "query", &[c"to", c"budget", c"blocked"])?;
        let (goals, blocked) = (call.cells(&goals, "to", size)?, call.optional_cells(&blocked, "blocked", size)?);
        let distances = self.kernels.distances(&goals, call.budget(&budget)?, &blocked);
        self.charge(self.search_work(distances.len() + goals.len() + blocked.len()));
        self.by_cell(lua, &distances)
    }

    fn threat(&self, lua: &Lua, walkers: &Value) -> Result<(Table, Table)> {
        let (call, size) = (Call("Grid:threat"), self.kernels.size);
        let mut threat = Threat::new(&self.kernels);
        let mut work = 0;
        self.charge(size.cells());
        call.each(walkers, "walkers", |query| {
            let (walker, _) = call.walker(lua, &query, "walkers[]", size)?;
            let query = call.table(&query, "walkers[]")?;
            let min_range = call.field(&query, "min_range", 0..=MAX_RADIUS)?;
            let max_range = call.field(&query, "max_range", 0..=MAX_RADIUS)?;
            let stops = self.kernels.reach(&walker);
            let searched = self.search_work(stops.len() + walker.blocked.len() + walker.occupied.len());
            let stamped = stops.len() * size.box_cells(max_range);
            // Searching a cell takes several times as long as stamping one.
            work += 8 * searched + stamped;
            self.charge(searched);
            if work > MAX_THREAT_WORK {
                return Err(call.error("too much work for one call; use fewer walkers, a budget or a shorter range"));
            }
            self.charge(stamped / 4);
            threat.add(&stops, min_range, max_range);
            Ok(())
        })?;
        let counts = threat.cells();
        Ok((cells_of(lua, &counts)?, self.by_cell(lua, &counts)?))
    }

    fn sight(&self, lua: &Lua, from: &Value, radius: &Value) -> Result<Table> {
        let (call, size) = (Call("Grid:sight"), self.kernels.size);
        let (from, radius) = (call.cell(from, "from", size)?, call.integer(radius, "radius", 0..=MAX_RADIUS)?);
        self.charge(size.box_cells(radius));
        list(lua, &self.kernels.sight(from, radius))
    }

    fn sees(&self, from: &Value, to: &Value) -> Result<bool> {
        let (call, size) = (Call("Grid:sees"), self.kernels.size);
        let (from, to) = (call.cell(from, "from", size)?, call.cell(to, "to", size)?);
        let (dx, dy) = size.offset(from, to);
        self.charge(2 * dx.abs().max(dy.abs()) as usize);
        Ok(self.kernels.sees(from, to))
    }

    fn regions(&self, lua: &Lua) -> Result<Table> {
        self.charge(self.kernels.size.cells());
        let regions = self.kernels.regions();
        let table = lua.create_table_with_capacity(regions.len(), 0)?;
        for region in regions {
            table.raw_push(list(lua, &region)?)?;
        }
        Ok(table)
    }

    fn charge(&self, cells: usize) {
        (self.charge)(cells as u64);
    }

    fn search_work(&self, touched: usize) -> usize {
        touched + self.kernels.size.cells() / CELLS_CLEARED_PER_STEP
    }

    fn by_cell(&self, lua: &Lua, values: &[(Cell, u64)]) -> Result<Table> {
        let cells = self.kernels.size.cells();
        let (array, hash) = if values.len() * 4 >= cells { (cells, 0) } else { (0, values.len()) };
        numbers(lua, (array, hash), values, |_, (cell, value)| (*cell, *value))
    }
}

fn list(lua: &Lua, cells: &[Cell]) -> Result<Table> {
    numbers(lua, (cells.len(), 0), cells, |index, cell| (index, *cell as u64 + 1))
}

/// The cells of a list of cells and figures.
fn cells_of(lua: &Lua, pairs: &[(Cell, u64)]) -> Result<Table> {
    numbers(lua, (pairs.len(), 0), pairs, |index, (cell, _)| (index, *cell as u64 + 1))
}

/// Builds a table in one protected call, where `mlua` would make one for each entry and take longer than the search
/// did. `entry` gives each item's place, from 0, and its value.
fn numbers<T>(
    lua: &Lua,
    (array, hash): (usize, usize),
    items: &[T],
    entry: fn(usize, &T) -> (usize, u64),
) -> Result<Table> {
    // SAFETY: it leaves one table, needs two stack slots, and holds nothing with a destructor if allocation fails.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_createtable(state, array as c_int, hash as c_int);
            for (index, item) in items.iter().enumerate() {
                let (place, value) = entry(index, item);
                ffi::lua_pushnumber(state, value as f64);
                ffi::lua_rawseti_(state, -2, place as c_int + 1);
            }
        })
    }
}
