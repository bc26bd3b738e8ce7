//! Where a board's cells are.

use std::ops::Range;

use crate::ui::geometry::{Point, Rect, point, rect};
use crate::ui::widget::Board;

const FRAME: f32 = 3.0;

/// Tiles are a whole number of pixels and start on one, so that no seam shows between them.
#[derive(Clone, Copy)]
pub struct BoardView {
    /// The first cell's corner.
    pub origin: Point,
    pub tile: f32,
    /// The part of the window that shows cells.
    pub viewport: Rect,
    columns: usize,
    rows: usize,
}

impl BoardView {
    /// `looking_at` is the column and row that a camera has glided to.
    pub fn new(board: &Board, room: Rect, scale: f32, looking_at: Option<Point>) -> BoardView {
        let room = room.inset((FRAME * scale).round());
        let (columns, rows) = (board.columns as f32, board.rows as f32);
        let fitted = (room.width / columns).min(room.height / rows).floor();
        let tile = board.camera.map_or(fitted, |camera| (camera.tile_size * scale).round()).max(1.0);
        let mut whole = Rect::around(room.center(), tile * columns, tile * rows);
        if let Some(camera) = board.camera {
            let middle = looking_at.unwrap_or(board.position(camera.cell)) + point(0.5, 0.5);
            let wanted = room.center() - middle * tile;
            if whole.width > room.width {
                whole.x = wanted.x;
            }
            if whole.height > room.height {
                whole.y = wanted.y;
            }
        }
        let whole = whole.snap();
        let viewport = if board.camera.is_some() { room } else { whole.intersect(room) };
        BoardView { origin: whole.origin(), tile, viewport, columns: board.columns, rows: board.rows }
    }

    /// The square at a column and row, which may lie between cells.
    pub fn square(&self, position: Point) -> Rect {
        rect(self.origin.x + position.x * self.tile, self.origin.y + position.y * self.tile, self.tile, self.tile)
    }

    pub fn cell(&self, cell: usize) -> Rect {
        self.square(point((cell % self.columns) as f32, (cell / self.columns) as f32))
    }

    pub fn cell_at(&self, at: Point) -> Option<usize> {
        let whole = rect(self.origin.x, self.origin.y, self.columns as f32 * self.tile, self.rows as f32 * self.tile);
        let (column, row) = (((at.x - whole.x) / self.tile) as usize, ((at.y - whole.y) / self.tile) as usize);
        whole
            .intersect(self.viewport)
            .contains(at)
            .then(|| row.min(self.rows - 1) * self.columns + column.min(self.columns - 1))
    }

    pub fn shows(&self, cell: usize) -> bool {
        self.cell(cell).overlaps(self.viewport)
    }

    pub fn visible_cells(&self) -> impl Iterator<Item = usize> + use<> {
        let span = |from: f32, to: f32, count: usize| -> Range<usize> {
            (from / self.tile) as usize..((to / self.tile).ceil() as usize).min(count)
        };
        let seen = self.viewport.shift(self.origin * -1.0);
        let (across, columns) = (span(seen.x, seen.right(), self.columns), self.columns);
        span(seen.y, seen.bottom(), self.rows)
            .flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }
}
