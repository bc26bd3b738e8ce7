//! Turns a draw list into triangles.

use std::collections::HashMap;
use std::ops::Range;

use super::atlas::{Atlas, PAGE_SIZE, PHASES, Slot, WHITE};
use crate::sprites::Sprites;
use crate::ui::color::Color;
use crate::ui::draw::{DrawList, Picture, Shape};
use crate::ui::fonts::Font;
use crate::ui::geometry::{Point, Rect, point};
use crate::ui::theme::named;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 2],
    pub uv: [f32; 2],
    /// Straight alpha.
    pub color: [u8; 4],
    /// How far it is washed to white, and to grey.
    pub wash: [u8; 4],
}

/// Triangles that share a texture and a clip.
pub struct Batch {
    pub page: usize,
    pub clip: Rect,
    pub indices: Range<usize>,
}

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub batches: Vec<Batch>,
    /// The hash of each sprite that was drawn, or none for one that was missing.
    pub sprites: HashMap<String, Option<blake3::Hash>>,
}

impl Mesh {
    pub fn new(list: &DrawList, window: Rect, atlas: &mut Atlas, sprites: &Sprites) -> Mesh {
        let mut mesh = Mesh::default();
        mesh.batches.push(Batch { page: 0, clip: window, indices: 0..0 });
        for shape in &list.shapes {
            match shape {
                Shape::Clip(clip) => mesh.switch(None, Some(clip.intersect(window))),
                Shape::Fill { area, radius, top, bottom, blur } => mesh.fill(*area, *radius, *top, *bottom, *blur),
                Shape::Border { area, radius, width, color } => mesh.border(*area, *radius, *width, *color),
                Shape::Polygon { points, color } => mesh.polygon(points, *color),
                Shape::Text { text, start, font, color } => mesh.text(text, *start, *font, *color, atlas),
                Shape::Sprite(picture) => mesh.picture(picture, atlas, sprites),
            }
        }
        mesh.end_batch();
        mesh
    }

    fn end_batch(&mut self) {
        if let Some(batch) = self.batches.last_mut() {
            batch.indices.end = self.indices.len();
        }
    }

    fn switch(&mut self, page: Option<usize>, clip: Option<Rect>) {
        let Some(last) = self.batches.last() else { return };
        let (page, clip) = (page.unwrap_or(last.page), clip.unwrap_or(last.clip));
        if (page, clip) != (last.page, last.clip) {
            self.end_batch();
            self.batches.push(Batch { page, clip, indices: self.indices.len()..self.indices.len() });
        }
    }

    /// Adds a vertex of plain colour.
    pub fn vertex(&mut self, at: Point, color: Color) {
        self.vertices.push(Vertex { position: [at.x, at.y], uv: uv(WHITE), color: color.0, wash: [0; 4] });
    }

    pub fn next_index(&self) -> u32 {
        self.vertices.len() as u32
    }

    pub fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend_from_slice(&[a, b, c, a, c, d]);
    }

    fn textured(&mut self, corners: [Point; 4], slot: Slot, color: Color, wash: [u8; 4]) {
        self.switch(Some(slot.page), None);
        let first = self.next_index();
        for (at, texel) in corners.into_iter().zip(slot.area.corners()) {
            self.vertices.push(Vertex { position: [at.x, at.y], uv: uv(texel), color: color.0, wash });
        }
        self.quad([first, first + 1, first + 2, first + 3]);
    }

    fn text(&mut self, text: &str, start: Point, font: Font, color: Color, atlas: &mut Atlas) {
        let mut pen = start.x;
        for letter in text.chars() {
            let glyph = font.glyph(letter);
            let steps = (pen * PHASES).round();
            if !letter.is_whitespace()
                && let Some(slot) = atlas.glyph(&glyph, font.size, steps.rem_euclid(PHASES) as usize)
            {
                let corner = point(steps.div_euclid(PHASES), start.y) + slot.offset;
                self.textured(Rect { x: corner.x, y: corner.y, ..slot.area }.corners(), slot, color, [0; 4]);
            }
            pen += glyph.advance;
        }
    }

    fn picture(&mut self, picture: &Picture, atlas: &mut Atlas, sprites: &Sprites) {
        let sprite = sprites.get(&picture.id);
        if !self.sprites.contains_key(&picture.id) {
            self.sprites.insert(picture.id.clone(), sprite.map(|sprite| sprite.hash()));
        }
        let Some(sprite) = sprite else { return self.placeholder(picture) };
        let Some(slot) = atlas.sprite(sprite, picture.area, picture.team.map(Color::rgb)) else { return };
        let (center, turn) = (picture.area.center(), Point::from_angle(picture.angle));
        let corners = picture.area.corners().map(|corner| {
            let arm = corner - center;
            center + turn * (arm.x * picture.zoom.x) + turn.perpendicular() * (arm.y * picture.zoom.y)
        });
        let (tint, grey) = if picture.faded { (picture.tint.darken(0.27), 205) } else { (picture.tint, 0) };
        self.textured(corners, slot, tint, [(picture.flash * 255.0) as u8, grey, 0, 0]);
    }

    fn placeholder(&mut self, picture: &Picture) {
        let side = picture.area.width.min(picture.area.height) * 0.7;
        let area = Rect::around(picture.area.center(), side, side).snap();
        let color = picture.team.unwrap_or(named("muted")).fade(f32::from(picture.tint.0[3]) / 255.0);
        self.fill(area, side * 0.2, color.fade(0.5), color.darken(0.4).fade(0.5), 0.0);
        self.border(area, side * 0.2, 1.0, color);
    }
}

fn uv(texel: Point) -> [f32; 2] {
    [texel.x / PAGE_SIZE as f32, texel.y / PAGE_SIZE as f32]
}
