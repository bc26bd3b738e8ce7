//! A board and what stands on it. Cells count from 0 here, and from 1 in Lua.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::tree::Tree;
use crate::ui::color::Color;
use crate::ui::fields::{self, Fields, Read, amount, cell, color, counted, name, number, text};
use crate::ui::geometry::{Point, point};

pub const MAX_CELLS: usize = 65_536;
/// A prime, to spread addresses.
const RECENT_TILES: usize = 61;

#[derive(Clone, Debug)]
pub struct Board {
    pub columns: usize,
    pub rows: usize,
    /// For each cell, its place in `legend`, or `None` for darkness.
    pub tiles: Vec<Option<usize>>,
    /// Sorted by key.
    pub legend: Vec<TileLook>,
    /// The place in `legend` of what a camera sees past the edges.
    pub beyond: Option<usize>,
    pub shaded: Vec<bool>,
    pub marks: Vec<Mark>,
    pub pieces: Vec<Piece>,
    pub camera: Option<Camera>,
    pub minimap: bool,
    pub cursor: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct TileLook {
    pub key: String,
    pub sprites: Vec<String>,
    pub over: Option<String>,
    pub edge: Option<String>,
    pub team: Option<Color>,
    pub glyph: Option<String>,
    pub name: Option<String>,
    pub color: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkStyle {
    Fill,
    Hatch,
    Outline,
    Path,
    Target,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub cells: Vec<usize>,
    pub color: Color,
    pub style: MarkStyle,
    pub glyph: Option<String>,
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    pub value: f32,
    pub max: f32,
    pub color: Option<Color>,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub id: String,
    /// The id as Lua gave it: a string or a number.
    pub given_id: Value,
    pub cell: usize,
    pub sprite: String,
    pub team: Option<Color>,
    pub flip: bool,
    pub faded: bool,
    pub flat: bool,
    pub scale: f32,
    pub bar: Option<Gauge>,
    pub badges: Vec<String>,
    pub label: Option<String>,
    pub glyph: Option<String>,
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub cell: usize,
    pub tile_size: f32,
}

impl Board {
    pub(super) fn read(fields: &mut Fields) -> Read<Board> {
        let columns = fields.need("columns", |value| counted("a whole number", MAX_CELLS, value))?;
        let rows = fields.need("rows", |value| counted("a whole number", MAX_CELLS, value))?;
        let count = columns.saturating_mul(rows);
        if count > MAX_CELLS {
            return Err(format!("a board has at most {MAX_CELLS} cells, found {columns} by {rows}").into());
        }
        let legend = fields.need("legend", legend)?;
        let place = |key: &str| legend.binary_search_by(|look| look.key.as_str().cmp(key)).ok();
        // Like tiles from Lua share their string, so most are told by its address.
        let mut recent: [Option<(&str, Option<usize>)>; RECENT_TILES] = [None; RECENT_TILES];
        let tile = |key| {
            let Some(key) = Tree::as_str(key) else { return Ok(place(&name(key)?)) };
            let slot = &mut recent[key.as_ptr().addr() % RECENT_TILES];
            slot.take_if(|(known, _)| !std::ptr::eq(*known, key));
            Ok(slot.get_or_insert_with(|| (key, place(key))).1)
        };
        let tiles = fields.need("tiles", |tiles| fields::list(tiles, tile))?;
        if tiles.len() != count {
            return Err(format!("a board of {columns} by {rows} needs {count} tiles, found {}", tiles.len()).into());
        }
        let beyond = fields.get("beyond", name)?.and_then(|key| place(&key));
        let mut shaded = vec![false; count];
        for cell in fields.list("shaded", cell(count))? {
            shaded[cell] = true;
        }
        Ok(Board {
            columns,
            rows,
            tiles,
            legend,
            beyond,
            shaded,
            marks: fields.list("marks", |value| mark(value, count))?,
            pieces: fields.list("pieces", |value| Piece::read(value, count))?,
            camera: fields.get("camera", |value| camera(value, count))?,
            minimap: fields.flag("minimap")?,
            cursor: fields.get("cursor", cell(count))?,
        })
    }

    /// A rough count of what drawing it takes.
    pub(super) fn bulk(&self) -> usize {
        let marks = self.marks.iter().map(|mark| mark.cells.len());
        let pieces = self.pieces.iter().map(|piece| 20 + piece.badges.len());
        self.tiles.len() + marks.chain(pieces).sum::<usize>()
    }

    pub(super) fn sprites(&self) -> impl Iterator<Item = &str> {
        let tiles = self.legend.iter().flat_map(|look| look.sprites.iter().chain(&look.over).chain(&look.edge));
        let pieces = self.pieces.iter().flat_map(|piece| piece.badges.iter().chain([&piece.sprite]));
        tiles.chain(pieces).map(String::as_str)
    }

    pub fn look(&self, cell: usize) -> Option<&TileLook> {
        self.legend.get((*self.tiles.get(cell)?)?)
    }

    /// A cell's column and row.
    pub fn position(&self, cell: usize) -> Point {
        point((cell % self.columns) as f32, (cell / self.columns) as f32)
    }

    /// The cell that is this many columns and rows away, if it is on the board.
    pub fn neighbour(&self, cell: usize, (across, down): (isize, isize)) -> Option<usize> {
        let column = (cell % self.columns).checked_add_signed(across).filter(|column| *column < self.columns)?;
        let row = (cell / self.columns).checked_add_signed(down).filter(|row| *row < self.rows)?;
        Some(row * self.columns + column)
    }
}

impl Gauge {
    pub(super) fn read(fields: &mut Fields) -> Read<Gauge> {
        let (value, max) = (fields.need("value", amount)?, fields.need("max", amount)?);
        Ok(Gauge { value, max, color: fields.get("color", color)? })
    }

    /// How far along the bar `value` lies, from 0 to 1.
    pub fn fraction(self, value: f32) -> f32 {
        if self.max > 0.0 { (value / self.max).clamp(0.0, 1.0) } else { 0.0 }
    }
}

impl Piece {
    pub fn read(value: &Tree, cells: usize) -> Read<Piece> {
        let bar = |value: &Tree| {
            let mut fields = Fields::of(value)?;
            let gauge = Gauge::read(&mut fields)?;
            fields.finish(gauge)
        };
        let mut fields = Fields::of(value)?;
        let piece = Piece {
            id: fields.need("id", name)?,
            given_id: value.field("id").to_json(),
            cell: fields.need("cell", cell(cells))?,
            sprite: fields.need("sprite", text)?,
            team: fields.get("team", color)?,
            flip: fields.flag("flip")?,
            faded: fields.flag("faded")?,
            flat: fields.flag("flat")?,
            scale: fields.get("scale", number(0.0..=16.0))?.unwrap_or(1.0),
            bar: fields.get("bar", bar)?,
            badges: fields.list("badges", text)?,
            label: fields.get("label", text)?.map(|label| label.chars().take(12).collect()),
            glyph: fields.get("glyph", text)?,
            name: fields.get("name", text)?,
        };
        fields.finish(piece)
    }
}

fn legend(value: &Tree) -> Read<Vec<TileLook>> {
    // A table whose keys are 1, 2, 3 arrives as a list.
    let entries: BTreeMap<String, &Tree> = match value {
        Tree::List(looks) => looks.iter().zip(1..).map(|(look, key): (_, usize)| (key.to_string(), look)).collect(),
        _ => fields::table(value)?.iter().map(|(key, look)| ((*key).to_owned(), look)).collect(),
    };
    entries.iter().map(|(key, look)| tile_look(key, look).map_err(|fault| fault.within(format!("[{key:?}]")))).collect()
}

fn tile_look(key: &str, value: &Tree) -> Read<TileLook> {
    let mut fields = Fields::of(value)?;
    let look = TileLook {
        key: key.to_owned(),
        sprites: fields.list("sprites", text)?,
        over: fields.get("over", text)?,
        edge: fields.get("edge", text)?,
        team: fields.get("team", color)?,
        glyph: fields.get("glyph", text)?,
        name: fields.get("name", text)?,
        color: fields.get("color", color)?,
    };
    fields.finish(look)
}

fn mark(value: &Tree, count: usize) -> Read<Mark> {
    use MarkStyle::{Fill, Hatch, Outline, Path, Target};
    let styles = [("fill", Fill), ("hatch", Hatch), ("outline", Outline), ("path", Path), ("target", Target)];
    let mut fields = Fields::of(value)?;
    let mark = Mark {
        cells: fields.need("cells", |cells| fields::list(cells, cell(count)))?,
        color: fields.need("color", color)?,
        style: fields.choice("style", &styles)?.unwrap_or(Fill),
        glyph: fields.get("glyph", text)?,
        name: fields.get("name", text)?,
    };
    fields.finish(mark)
}

fn camera(value: &Tree, count: usize) -> Read<Camera> {
    let mut fields = Fields::of(value)?;
    let (cell, tile_size) = (fields.need("cell", cell(count))?, fields.need("tile_size", number(4.0..=512.0))?);
    fields.finish(Camera { cell, tile_size })
}
