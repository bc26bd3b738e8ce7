//! Glyphs and sprites, packed into a few large textures so that a frame is a few draw calls.

use std::collections::HashMap;

use crate::sprites::Sprite;
use crate::ui::fonts::{Face, Glyph};
use crate::ui::geometry::{Point, Rect, point, rect};

pub const PAGE_SIZE: usize = 2048;
/// Past this many pages in one frame, further pictures are left out.
const MOST_PAGES: usize = 16;
/// A glyph is rasterised at this many positions within a pixel, which keeps letters evenly spaced.
pub const PHASES: f32 = 3.0;
/// Every page starts with a white block, for shapes of plain colour.
const WHITE_SIZE: usize = 4;
pub const WHITE: Point = point(2.0, 2.0);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Content {
    Glyph { face: Face, index: u16, size: u32, phase: usize },
    Sprite { hash: blake3::Hash, width: usize, height: usize, team: Option<[u8; 3]> },
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub page: usize,
    /// In texels.
    pub area: Rect,
    /// From a glyph's pen position to its corner.
    pub offset: Point,
}

/// Premultiplied RGBA that has yet to reach its texture.
pub struct Upload {
    pub page: usize,
    pub area: Rect,
    pub pixels: Vec<u8>,
}

struct Shelf {
    page: usize,
    top: usize,
    height: usize,
    used: usize,
}

#[derive(Default)]
pub struct Atlas {
    slots: HashMap<Content, Slot>,
    shelves: Vec<Shelf>,
    /// How much of each page's height is shelved.
    pages: Vec<usize>,
    /// How many pages the first frame after the last sweep needed.
    needed: Option<usize>,
    pub uploads: Vec<Upload>,
}

impl Atlas {
    /// Call between frames. Forgets everything once the unused pictures may fill two pages.
    pub fn sweep(&mut self) {
        let pages = self.pages.len();
        if pages > 0 && pages >= (*self.needed.get_or_insert(pages) + 2).min(MOST_PAGES) {
            *self = Atlas::default();
        }
        if self.pages.is_empty() {
            self.add_page();
        }
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn glyph(&mut self, glyph: &Glyph, size: f32, phase: usize) -> Option<Slot> {
        let content = Content::Glyph { face: glyph.face, index: glyph.index, size: size.to_bits(), phase };
        if let Some(slot) = self.slots.get(&content) {
            return Some(*slot);
        }
        let (metrics, thirds) = glyph.face.outlines().rasterize_indexed_subpixel(glyph.index, size);
        let width = metrics.width + 1;
        let mut pixels = Vec::with_capacity(width * metrics.height * 4);
        for row in thirds.chunks(metrics.width.max(1) * 3) {
            for column in 0..width {
                let covered = (0..3).filter_map(|third| row.get((column * 3 + third).checked_sub(phase)?));
                let coverage = covered.map(|third| f32::from(*third)).sum::<f32>() / (3.0 * 255.0);
                // Light text on a dark ground looks thin without this.
                pixels.extend([(coverage.powf(0.85) * 255.0) as u8; 4]);
            }
        }
        let offset = point(metrics.xmin as f32, -(metrics.ymin as f32) - metrics.height as f32);
        let slot = Slot { offset, ..self.allocate(width, pixels.len() / (width * 4))? };
        Some(self.fill(content, slot, pixels))
    }

    pub fn sprite(&mut self, sprite: &Sprite, area: Rect, team: Option<[u8; 3]>) -> Option<Slot> {
        let shrink = ((PAGE_SIZE - 2 * WHITE_SIZE) as f32 / area.width.max(area.height)).min(1.0);
        let (width, height) = (((area.width * shrink) as usize).max(1), ((area.height * shrink) as usize).max(1));
        let content = Content::Sprite { hash: sprite.hash(), width, height, team };
        if let Some(slot) = self.slots.get(&content) {
            return Some(*slot);
        }
        let slot = self.allocate(width, height)?;
        let mut pixels = sprite.rasterise(width as u32, height as u32, team);
        pixels.resize(width * height * 4, 0);
        for [red, green, blue, alpha] in pixels.as_chunks_mut().0.iter_mut().filter(|pixel| pixel[3] != u8::MAX) {
            for channel in [red, green, blue] {
                *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
            }
        }
        Some(self.fill(content, slot, pixels))
    }

    /// Uploads with a clear rim, since a page that is used again still holds older pictures.
    fn fill(&mut self, content: Content, slot: Slot, pixels: Vec<u8>) -> Slot {
        let row_bytes = slot.area.width as usize * 4;
        let mut rimmed = vec![0; (row_bytes + 8) * (slot.area.height as usize + 2)];
        for (from, to) in pixels.chunks(row_bytes).zip(rimmed.chunks_mut(row_bytes + 8).skip(1)) {
            to[4..4 + row_bytes].copy_from_slice(from);
        }
        self.uploads.push(Upload { page: slot.page, area: slot.area.inset(-1.0), pixels: rimmed });
        self.slots.insert(content, slot);
        slot
    }

    fn allocate(&mut self, width: usize, height: usize) -> Option<Slot> {
        let (wide, tall) = (width + 2, (height + 2).next_multiple_of(4));
        let fits = |shelf: &Shelf| (tall..=tall + tall / 4).contains(&shelf.height) && shelf.used + wide <= PAGE_SIZE;
        let shelf = self.shelves.iter().position(fits).or_else(|| self.add_shelf(tall))?;
        let shelf = &mut self.shelves[shelf];
        let area = rect(shelf.used as f32 + 1.0, shelf.top as f32 + 1.0, width as f32, height as f32);
        shelf.used += wide;
        Some(Slot { page: shelf.page, area, offset: Point::default() })
    }

    fn add_shelf(&mut self, height: usize) -> Option<usize> {
        let page = self.pages.iter().position(|used| used + height <= PAGE_SIZE).or_else(|| self.add_page())?;
        self.shelves.push(Shelf { page, top: self.pages[page], height, used: 0 });
        self.pages[page] += height;
        Some(self.shelves.len() - 1)
    }

    fn add_page(&mut self) -> Option<usize> {
        let page = Some(self.pages.len()).filter(|page| *page < MOST_PAGES)?;
        self.pages.push(WHITE_SIZE);
        let area = rect(0.0, 0.0, WHITE_SIZE as f32, WHITE_SIZE as f32);
        self.uploads.push(Upload { page, area, pixels: vec![u8::MAX; WHITE_SIZE * WHITE_SIZE * 4] });
        Some(page)
    }
}
