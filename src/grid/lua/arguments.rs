//! Reads the grid functions' arguments strictly: a bad one is named, never rounded or skipped.

use std::collections::HashMap;
use std::ffi::CStr;
use std::ops::RangeInclusive;

use mlua::{Error, FromLuaMulti, Lua, Result, Table, Value, ffi};

use crate::diagnostic::nearest;
use crate::grid::{Cell, Grid, MAX_CELLS, MAX_RADIUS, Metric, Shape, Size, Tile, Walker};

const MAX_COST: i32 = 1_000_000_000;
const MAX_LIST: usize = 4 * MAX_CELLS;
const MAX_SIDE: i32 = MAX_CELLS as i32;
const SHAPES: [&str; 6] = ["diamond", "square", "circle", "rectangle", "line", "cone"];

/// The name of the function being called, for its errors.
#[derive(Clone, Copy)]
pub(super) struct Call(pub(super) &'static str);

impl Call {
    pub(super) fn error(self, message: impl std::fmt::Display) -> Error {
        Error::runtime(format!("{}: {message}", self.0))
    }

    fn mismatch(self, name: &str, expected: &str, value: &Value) -> Error {
        self.error(format!("`{name}` must be {expected}, not {}", describe(value)))
    }

    pub(super) fn table(self, value: &Value, name: &str) -> Result<Table> {
        value.as_table().cloned().ok_or_else(|| self.mismatch(name, "a table", value))
    }

    pub(super) fn integer(self, value: &Value, name: &str, range: RangeInclusive<i32>) -> Result<i32> {
        whole(value).filter(|number| range.contains(number)).ok_or_else(|| {
            self.mismatch(name, &format!("a whole number from {} to {}", range.start(), range.end()), value)
        })
    }

    pub(super) fn field(self, table: &Table, name: &str, range: RangeInclusive<i32>) -> Result<i32> {
        self.integer(&table.get(name)?, name, range)
    }

    fn field_or_zero(self, table: &Table, name: &str, range: RangeInclusive<i32>) -> Result<i32> {
        match table.get(name)? {
            Value::Nil => Ok(0),
            value => self.integer(&value, name, range),
        }
    }

    fn flag(self, value: &Value, name: &str) -> Result<bool> {
        match value {
            Value::Nil => Ok(false),
            Value::Boolean(flag) => Ok(*flag),
            _ => Err(self.mismatch(name, "true or false", value)),
        }
    }

    pub(super) fn cell(self, value: &Value, name: &str, size: Size) -> Result<Cell> {
        cell(value, size).ok_or_else(|| self.mismatch(name, &format!("a cell from 1 to {}", size.cells()), value))
    }

    /// Visits the items of a list, refusing a map or a list with gaps.
    pub(super) fn each(self, list: &Value, name: &str, mut visit: impl FnMut(Value) -> Result<()>) -> Result<()> {
        let list = list.as_table().ok_or_else(|| self.mismatch(name, "a list", list))?;
        let length = list.raw_len();
        if length > MAX_LIST {
            return Err(self.error(format!("`{name}` has {length} items; the limit is {MAX_LIST}")));
        }
        let mut visited = 0;
        list.for_each_value(|item| {
            visited += 1;
            visit(item)
        })?;
        if visited < length || (length == 0 && !list.is_empty()) {
            return Err(self.error(format!("`{name}` must be a list without gaps, not a map")));
        }
        Ok(())
    }

    pub(super) fn cells(self, list: &Value, name: &str, size: Size) -> Result<Vec<Cell>> {
        let mut cells = Vec::with_capacity(16);
        self.each(list, name, |item| {
            cells.push(match cell(&item, size) {
                Some(cell) => cell,
                None => self.cell(&item, &format!("{name}[{}]", cells.len() + 1), size)?,
            });
            Ok(())
        })?;
        Ok(cells)
    }

    /// Several fields of a query in one protected call, where `mlua` would make one for each.
    pub(super) fn fields<R: FromLuaMulti>(self, lua: &Lua, query: &Value, name: &str, fields: &[&CStr]) -> Result<R> {
        let query = query.as_table().ok_or_else(|| self.mismatch(name, "a table", query))?;
        // SAFETY: the query is the only argument, and gives way to its fields. Nothing here has a destructor.
        unsafe {
            lua.exec_raw(query, |state| {
                ffi::lua_rawcheckstack(state, fields.len() as i32);
                for field in fields {
                    ffi::lua_getfield(state, 1, field.as_ptr());
                }
                ffi::lua_remove(state, 1);
            })
        }
    }

    pub(super) fn optional_cells(self, list: &Value, name: &str, size: Size) -> Result<Vec<Cell>> {
        if list.is_nil() { Ok(Vec::new()) } else { self.cells(list, name, size) }
    }

    pub(super) fn budget(self, value: &Value) -> Result<u64> {
        match number(value) {
            None if value.is_nil() => Ok(u64::MAX),
            Some(budget) if budget >= 0.0 && budget == budget.floor() => Ok(budget as u64),
            _ => Err(self.mismatch("budget", "a whole number from 0 up", value)),
        }
    }

    /// With whether it asks for costs.
    pub(super) fn walker(self, lua: &Lua, query: &Value, name: &str, size: Size) -> Result<(Walker, bool)> {
        let fields = [c"from", c"budget", c"blocked", c"occupied", c"with_costs"];
        let (from, budget, blocked, occupied, with_costs) = self.fields(lua, query, name, &fields)?;
        let walker = Walker {
            from: self.cell(&from, "from", size)?,
            budget: self.budget(&budget)?,
            blocked: self.optional_cells(&blocked, "blocked", size)?,
            occupied: self.optional_cells(&occupied, "occupied", size)?,
        };
        Ok((walker, self.flag(&with_costs, "with_costs")?))
    }

    pub(super) fn size(self, table: &Table) -> Result<Size> {
        let (width, height) = (self.field(table, "width", 1..=MAX_SIDE)?, self.field(table, "height", 1..=MAX_SIDE)?);
        Size::new(width, height)
            .ok_or_else(|| self.error(format!("a grid of {width} by {height} is over the limit of {MAX_CELLS} cells")))
    }

    pub(super) fn grid(self, spec: &Value) -> Result<Grid> {
        let spec = self.table(spec, "spec")?;
        let size = self.size(&spec)?;
        let tiles = match spec.get("tiles")? {
            Value::Nil => vec![Tile::OPEN; size.cells()],
            kinds => self.tiles(&spec, &kinds)?,
        };
        if tiles.len() != size.cells() {
            return Err(self.error(format!(
                "`tiles` has {} items, but the grid has {} cells",
                tiles.len(),
                size.cells()
            )));
        }
        Ok(Grid::new(size, tiles, self.flag(&spec.get("diagonal")?, "diagonal")?))
    }

    fn tiles(self, spec: &Table, kinds: &Value) -> Result<Vec<Tile>> {
        let optional = |name| match spec.get(name)? {
            Value::Nil => Ok(None),
            value => self.table(&value, name).map(Some),
        };
        let (costs, opaque) = (optional("costs")?, optional("opaque")?);
        let look_up =
            |table: &Option<Table>, kind: &Value| table.as_ref().map_or(Ok(Value::Nil), |table| table.get(kind));
        // Luau interns strings, so an address stands for a kind for as long as the entry keeps the string alive.
        let mut known: HashMap<(usize, Option<i32>), (Tile, Value)> = HashMap::new();
        let mut tiles = Vec::new();
        self.each(kinds, "tiles", |kind| {
            let key = (kind.to_pointer().addr(), whole(&kind));
            if let Some((tile, _)) = known.get(&key) {
                tiles.push(*tile);
                return Ok(());
            }
            if !kind.is_string() && key.1.is_none() {
                return Err(self.mismatch(&format!("tiles[{}]", tiles.len() + 1), "a string or a whole number", &kind));
            }
            let cost = match look_up(&costs, &kind)? {
                Value::Nil => 0,
                cost => self.integer(&cost, &format!("costs[{}]", describe(&kind)), 1..=MAX_COST)?,
            };
            let opaque = self.flag(&look_up(&opaque, &kind)?, "opaque[]")?;
            let tile = Tile { cost: cost.unsigned_abs(), opaque };
            known.insert(key, (tile, kind));
            tiles.push(tile);
            Ok(())
        })?;
        Ok(tiles)
    }

    pub(super) fn shape(self, shape: &Value) -> Result<Shape> {
        let shape = self.table(shape, "shape")?;
        let ring = |metric| {
            let min_radius = self.field_or_zero(&shape, "min_radius", 0..=MAX_RADIUS)?;
            Ok(Shape::Ring { metric, min_radius, radius: self.field(&shape, "radius", 0..=MAX_RADIUS)? })
        };
        let aim = || match (self.field_or_zero(&shape, "dx", -1..=1)?, self.field_or_zero(&shape, "dy", -1..=1)?) {
            (0, 0) => Err(self.error("a line or cone needs a direction, but `dx` and `dy` are both 0")),
            (dx, dy) => Ok((self.field(&shape, "length", 0..=MAX_RADIUS)?, dx, dy)),
        };
        let kind: Value = shape.get("type")?;
        match kind.as_string().map(|name| name.to_string_lossy()).unwrap_or_default().as_str() {
            "diamond" => ring(Metric::Diamond),
            "square" => ring(Metric::Square),
            "circle" => ring(Metric::Circle),
            "rectangle" => Ok(Shape::Rectangle {
                width: self.field(&shape, "width", 0..=MAX_SIDE)?,
                height: self.field(&shape, "height", 0..=MAX_SIDE)?,
            }),
            "line" => aim().map(|(length, dx, dy)| Shape::Line { length, dx, dy }),
            "cone" => aim().map(|(length, dx, dy)| Shape::Cone { length, dx, dy }),
            other => {
                let hint = nearest(other, SHAPES).map(|name| format!("; did you mean \"{name}\"?")).unwrap_or_default();
                Err(self.error(format!("`type` must be one of {}, not {}{hint}", SHAPES.join(", "), describe(&kind))))
            }
        }
    }
}

fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(integer) => Some(integer as f64),
        Value::Number(number) => Some(number),
        _ => None,
    }
}

fn whole(value: &Value) -> Option<i32> {
    number(value).filter(|number| f64::from(*number as i32) == *number).map(|number| number as i32)
}

fn cell(value: &Value, size: Size) -> Option<Cell> {
    usize::try_from(whole(value)?).ok()?.checked_sub(1).filter(|cell| *cell < size.cells())
}

fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(integer) => integer.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::String(text) => format!("{:?}", text.to_string_lossy().chars().take(40).collect::<String>()),
        other => format!("a {}", other.type_name()),
    }
}
