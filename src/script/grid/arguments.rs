//! Reads the grid functions' arguments strictly: a bad one is named, never rounded or skipped.

use std::ops::RangeInclusive;

use super::keys::Key;
use crate::diagnostic::nearest;
use crate::grid::{Cell, Grid, MAX_CELLS, MAX_RADIUS, Metric, Scratch, Shape, Size, Tile, Walker};
use crate::script::direct::{Slot, Table};

type Result<T> = std::result::Result<T, String>;

const MAX_COST: i32 = 1_000_000_000;
const MAX_LIST: usize = 4 * MAX_CELLS;
const MAX_SIDE: i32 = MAX_CELLS as i32;
const KINDS_REMEMBERED: usize = 16;
const SHAPES: [&str; 6] = ["diamond", "square", "circle", "rectangle", "line", "cone"];

/// The name of the function being called, for its errors.
#[derive(Clone, Copy)]
pub(super) struct Call(pub(super) &'static str);

impl Call {
    pub(super) fn error(self, message: impl std::fmt::Display) -> String {
        format!("{}: {message}", self.0)
    }

    fn mismatch(self, name: &str, expected: &str, value: Slot) -> String {
        self.error(format!("`{name}` must be {expected}, not {}", describe(value)))
    }

    pub(super) fn receiver<'a>(self, value: Slot<'a>) -> Result<&'a Grid> {
        value.object().ok_or_else(|| self.error("a grid's methods are called with a colon, as in `map:reach(query)`"))
    }

    pub(super) fn table<'a>(self, value: Slot<'a>, name: &str) -> Result<Table<'a>> {
        value.table().ok_or_else(|| self.mismatch(name, "a table", value))
    }

    pub(super) fn optional_table<'a>(self, value: Slot<'a>, name: &str) -> Result<Option<Table<'a>>> {
        (!value.is_nil()).then(|| self.table(value, name)).transpose()
    }

    pub(super) fn integer(self, value: Slot, name: &str, range: RangeInclusive<i32>) -> Result<i32> {
        whole(value).filter(|number| range.contains(number)).ok_or_else(|| {
            self.mismatch(name, &format!("a whole number from {} to {}", range.start(), range.end()), value)
        })
    }

    pub(super) fn field(self, table: Table, key: Key, range: RangeInclusive<i32>) -> Result<i32> {
        self.integer(table.field(key), key.name(), range)
    }

    fn field_or_zero(self, table: Table, key: Key, range: RangeInclusive<i32>) -> Result<i32> {
        let value = table.field(key);
        if value.is_nil() { Ok(0) } else { self.integer(value, key.name(), range) }
    }

    pub(super) fn flag(self, value: Slot, name: &str) -> Result<bool> {
        let flag = value.boolean().or(value.is_nil().then_some(false));
        flag.ok_or_else(|| self.mismatch(name, "true or false", value))
    }

    pub(super) fn cell(self, value: Slot, name: &str, size: Size) -> Result<Cell> {
        value
            .number()
            .and_then(|number| cell(number, size))
            .ok_or_else(|| self.mismatch(name, &format!("a cell from 1 to {}", size.cells()), value))
    }

    /// Visits the items of a list, refusing a map or a list with gaps.
    pub(super) fn each(self, list: Slot, name: &str, mut visit: impl FnMut(Slot) -> Result<()>) -> Result<()> {
        let list = list.table().ok_or_else(|| self.mismatch(name, "a list", list))?;
        let has_gap = || Err(self.error(format!("`{name}` must be a list without gaps, not a map")));
        match list.length() {
            0 if !list.is_empty() => has_gap(),
            length if length > MAX_LIST => {
                Err(self.error(format!("`{name}` has {length} items; the limit is {MAX_LIST}")))
            }
            length => list
                .each(length, |item| visit(item).or_else(|error| if item.is_nil() { has_gap() } else { Err(error) })),
        }
    }

    pub(super) fn cells(self, list: Slot, name: &str, size: Size) -> Result<Scratch<Cell>> {
        let mut cells = Scratch::empty();
        if let Some(table) = list.table()
            && let length @ 1..=MAX_LIST = table.length()
        {
            table.each_number(length, |number| cell(number, size).map(|cell| cells.push(cell)).is_some());
            if cells.len() == length {
                return Ok(cells);
            }
        }
        // It is empty, or at fault.
        let mut place = 0;
        self.each(list, name, |item| {
            place += 1;
            self.cell(item, &format!("{name}[{place}]"), size).map(drop)
        })?;
        Ok(cells)
    }

    pub(super) fn optional_cells(self, list: Slot, name: &str, size: Size) -> Result<Scratch<Cell>> {
        if list.is_nil() { Ok(Scratch::empty()) } else { self.cells(list, name, size) }
    }

    pub(super) fn budget(self, value: Slot) -> Result<u64> {
        match value.number() {
            None if value.is_nil() => Ok(u64::MAX),
            Some(budget) if budget >= 0.0 && budget == budget.floor() => Ok(budget as u64),
            _ => Err(self.mismatch("budget", "a whole number from 0 up", value)),
        }
    }

    pub(super) fn walker(self, query: Table, size: Size) -> Result<Walker> {
        Ok(Walker {
            from: self.cell(query.field(Key::From), "from", size)?,
            budget: self.budget(query.field(Key::Budget))?,
            blocked: self.optional_cells(query.field(Key::Blocked), "blocked", size)?,
            occupied: self.optional_cells(query.field(Key::Occupied), "occupied", size)?,
        })
    }

    pub(super) fn size(self, table: Table) -> Result<Size> {
        let (width, height) =
            (self.field(table, Key::Width, 1..=MAX_SIDE)?, self.field(table, Key::Height, 1..=MAX_SIDE)?);
        Size::new(width, height)
            .ok_or_else(|| self.error(format!("a grid of {width} by {height} is over the limit of {MAX_CELLS} cells")))
    }

    pub(super) fn grid(self, spec: Slot) -> Result<Grid> {
        let spec = self.table(spec, "spec")?;
        let (size, kinds) = (self.size(spec)?, spec.field(Key::Tiles));
        let tiles = if kinds.is_nil() { vec![Tile::OPEN; size.cells()] } else { self.tiles(spec, kinds, size)? };
        if tiles.len() != size.cells() {
            return Err(self.error(format!(
                "`tiles` has {} items, but the grid has {} cells",
                tiles.len(),
                size.cells()
            )));
        }
        Ok(Grid::new(size, tiles, self.flag(spec.field(Key::Diagonal), "diagonal")?))
    }

    fn tiles(self, spec: Table, kinds: Slot, size: Size) -> Result<Vec<Tile>> {
        let costs = self.optional_table(spec.field(Key::Costs), "costs")?;
        let opaque = self.optional_table(spec.field(Key::Opaque), "opaque")?;
        let (mut tiles, mut recent) = (Vec::with_capacity(size.cells()), Vec::new());
        self.each(kinds, "tiles", |kind| {
            let key = kind.string_address().ok_or_else(|| whole(kind));
            if let Some(&(_, tile)) = recent.iter().find(|(known, _)| *known == key) {
                tiles.push(tile);
                return Ok(());
            }
            if key == Err(None) {
                return Err(self.mismatch(&format!("tiles[{}]", tiles.len() + 1), "a string or a whole number", kind));
            }
            let cost = match costs.map(|costs| costs.raw_get(kind)).filter(|cost| !cost.is_nil()) {
                None => 0,
                Some(cost) => match whole(cost) {
                    Some(cost @ 1..=MAX_COST) => cost,
                    _ => self.integer(cost, &format!("costs[{}]", describe(kind)), 1..=MAX_COST)?,
                },
            };
            let opaque = opaque.map_or(Ok(false), |opaque| self.flag(opaque.raw_get(kind), "opaque[]"))?;
            let tile = Tile { cost: cost.unsigned_abs(), opaque };
            recent.truncate(KINDS_REMEMBERED - 1);
            recent.push((key, tile));
            tiles.push(tile);
            Ok(())
        })?;
        Ok(tiles)
    }

    pub(super) fn shape(self, shape: Slot) -> Result<Shape> {
        let shape = self.table(shape, "shape")?;
        let ring = |metric| {
            let min_radius = self.field_or_zero(shape, Key::MinRadius, 0..=MAX_RADIUS)?;
            Ok(Shape::Ring { metric, min_radius, radius: self.field(shape, Key::Radius, 0..=MAX_RADIUS)? })
        };
        let aim = || match (self.field_or_zero(shape, Key::Dx, -1..=1)?, self.field_or_zero(shape, Key::Dy, -1..=1)?) {
            (0, 0) => Err(self.error("a line or cone needs a direction, but `dx` and `dy` are both 0")),
            (dx, dy) => Ok((self.field(shape, Key::Length, 0..=MAX_RADIUS)?, dx, dy)),
        };
        let kind = shape.field(Key::Type);
        match kind.word(&SHAPES).unwrap_or_default() {
            "diamond" => ring(Metric::Diamond),
            "square" => ring(Metric::Square),
            "circle" => ring(Metric::Circle),
            "rectangle" => Ok(Shape::Rectangle {
                width: self.field(shape, Key::Width, 0..=MAX_SIDE)?,
                height: self.field(shape, Key::Height, 0..=MAX_SIDE)?,
            }),
            "line" => aim().map(|(length, dx, dy)| Shape::Line { length, dx, dy }),
            "cone" => aim().map(|(length, dx, dy)| Shape::Cone { length, dx, dy }),
            _ => {
                let given = String::from_utf8_lossy(&kind.bytes().unwrap_or_default()).into_owned();
                let hint =
                    nearest(&given, SHAPES).map(|name| format!("; did you mean \"{name}\"?")).unwrap_or_default();
                Err(self.error(format!("`type` must be one of {}, not {}{hint}", SHAPES.join(", "), describe(kind))))
            }
        }
    }
}

fn whole(value: Slot) -> Option<i32> {
    exactly(value.number()?)
}

fn exactly(number: f64) -> Option<i32> {
    (f64::from(number as i32) == number).then_some(number as i32)
}

fn cell(number: f64, size: Size) -> Option<Cell> {
    usize::try_from(exactly(number)?).ok()?.checked_sub(1).filter(|cell| *cell < size.cells())
}

fn describe(value: Slot) -> String {
    match (value.boolean(), value.number(), value.bytes()) {
        (Some(flag), ..) => flag.to_string(),
        (_, Some(number), _) => number.to_string(),
        (.., Some(text)) => format!("{:?}", String::from_utf8_lossy(&text).chars().take(40).collect::<String>()),
        _ if value.is_nil() => "nil".into(),
        _ => format!("a {}", value.type_name()),
    }
}
