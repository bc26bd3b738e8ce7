//! A board in glyphs, with column letters, row numbers and a key.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Locale;
use super::page::wrap;
use crate::ui::widget::{Board, Mark, MarkStyle, Piece, TileLook};

/// The most columns and rows that a board with a camera shows.
const CAMERA_VIEW: (usize, usize) = (31, 23);
/// A mark with more cells than this is left to its glyph.
const LISTED_CELLS: usize = 6;

/// a to z, then aa, ab and so on.
fn column_name(column: usize) -> String {
    let letter = char::from(b'a' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_name(column / 26 - 1)) }
}

pub fn cell_name(board: &Board, cell: usize) -> String {
    format!("{}{}", column_name(cell % board.columns), cell / board.columns + 1)
}

pub fn cell_named(board: &Board, name: &str) -> Option<usize> {
    let (letters, digits) = name.split_at(name.find(|letter: char| letter.is_ascii_digit())?);
    let column = (0..board.columns).find(|column| column_name(*column).eq_ignore_ascii_case(letters))?;
    let row = digits.parse::<usize>().ok()?.checked_sub(1).filter(|row| *row < board.rows)?;
    Some(row * board.columns + column)
}

fn first_letter(text: Option<&str>) -> Option<char> {
    text?.chars().next().filter(|letter| !letter.is_control())
}

fn piece_glyph(piece: &Piece) -> char {
    first_letter(piece.glyph.as_deref()).or(first_letter(piece.name.as_deref())).unwrap_or('@')
}

fn tile_glyph(look: &TileLook) -> char {
    first_letter(look.glyph.as_deref()).unwrap_or('.')
}

fn mark_glyph(mark: &Mark) -> char {
    first_letter(mark.glyph.as_deref()).unwrap_or(match mark.style {
        MarkStyle::Fill => '*',
        MarkStyle::Hatch => '/',
        MarkStyle::Outline => '\'',
        MarkStyle::Path => '+',
        MarkStyle::Target => '<',
    })
}

/// The columns and rows in view.
fn view(board: &Board) -> (Range<usize>, Range<usize>) {
    let Some(camera) = board.camera else { return (0..board.columns, 0..board.rows) };
    let around = |middle: usize, most: usize, count: usize| {
        let start = middle.saturating_sub(most / 2).min(count.saturating_sub(most));
        start..(start + most).min(count)
    };
    (
        around(camera.cell % board.columns, CAMERA_VIEW.0, board.columns),
        around(camera.cell / board.columns, CAMERA_VIEW.1, board.rows),
    )
}

pub fn lines(board: &Board, locale: Locale) -> Vec<String> {
    let mut glyphs: Vec<[char; 2]> =
        (0..board.tiles.len()).map(|cell| [board.look(cell).map_or(' ', tile_glyph), ' ']).collect();
    let (flat, standing): (Vec<&Piece>, Vec<&Piece>) = board.pieces.iter().partition(|piece| piece.flat);
    for piece in flat.into_iter().chain(standing) {
        glyphs[piece.cell][0] = piece_glyph(piece);
    }
    for mark in &board.marks {
        mark.cells.iter().for_each(|cell| glyphs[*cell][1] = mark_glyph(mark));
    }
    let (columns, rows) = view(board);
    let header: String = columns.clone().map(|column| format!("{:<3}", column_name(column))).collect();
    let mut lines = vec![format!("    {header}")];
    for row in rows {
        let cells = columns.clone().map(|column| glyphs[row * board.columns + column]);
        lines.push(format!(
            "{:>3} {}",
            row + 1,
            cells.flat_map(|[glyph, mark]| [glyph, mark, ' ']).collect::<String>()
        ));
    }
    lines.extend(key(board, locale));
    lines
}

fn key(board: &Board, locale: Locale) -> Vec<String> {
    let used: BTreeSet<usize> = board.tiles.iter().flatten().copied().collect();
    let looks = used.iter().map(|place| &board.legend[*place]);
    let terrain: BTreeSet<String> =
        looks.filter_map(|look| Some(format!("{} {}", tile_glyph(look), look.name.as_ref()?))).collect();
    let mut lines = wrap(&Vec::from_iter(terrain).join("   "));
    for piece in &board.pieces {
        lines.push(format!(
            "{} {:<4}{}",
            piece_glyph(piece),
            cell_name(board, piece.cell),
            describe_piece(piece, locale)
        ));
    }
    for mark in board.marks.iter().filter(|mark| !mark.cells.is_empty()) {
        let mut cells: Vec<String> = mark.cells.iter().take(LISTED_CELLS).map(|cell| cell_name(board, *cell)).collect();
        if mark.cells.len() > LISTED_CELLS {
            cells.push(format!("+{}", mark.cells.len() - LISTED_CELLS));
        }
        let name = mark.name.as_ref().map_or(String::new(), |name| format!("{name}: "));
        lines.push(format!("{} {name}{}", mark_glyph(mark), cells.join(" ")));
    }
    lines
}

fn describe_piece(piece: &Piece, locale: Locale) -> String {
    let bar = piece.bar.map(|bar| format!("{}/{}", bar.value, bar.max));
    let faded = piece.faded.then(|| format!("({})", locale("riftloom:text_faded")));
    [piece.name.clone(), bar, piece.label.clone(), faded]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
        .replace('\n', " ")
}

/// The cell's name, its terrain and its pieces.
pub fn describe_cell(board: &Board, cell: usize, locale: Locale) -> String {
    let pieces = board.pieces.iter().filter(|piece| piece.cell == cell).map(|piece| describe_piece(piece, locale));
    let parts: Vec<String> = board.look(cell).and_then(|look| look.name.clone()).into_iter().chain(pieces).collect();
    format!("{}: {}", cell_name(board, cell), parts.join(", "))
}
