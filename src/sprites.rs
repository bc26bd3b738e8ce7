//! Sprites by id: `sprites/a/b.svg` or `.png` is `mod:a/b`.
//!
//! A sprite is checked when it loads, so drawing one cannot fail, read a file or run away.

mod png;
mod svg;
mod svg_limits;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};

use crate::assets::Assets;
use crate::diagnostic::Diagnostic;
use crate::mods::{BinaryFile, ModSet};
use crate::text_file::TextFile;

/// An SVG's `currentColor` when no team is given.
const DEFAULT_TEAM: [u8; 3] = [0x3f, 0x7f, 0xe0];

#[derive(Clone, Default)]
pub struct Sprites(Arc<BTreeMap<String, Sprite>>);

/// Remembers which files were valid in the last load, so that a reload checks only those that changed.
#[derive(Default)]
pub struct SpriteCache {
    valid: HashSet<(&'static str, blake3::Hash)>,
}

#[derive(Clone)]
pub struct Sprite {
    file: Image,
    /// A faulty sprite keeps its id, so that each use of it is not one more error, and draws nothing.
    is_valid: bool,
}

#[derive(Clone)]
enum Image {
    Svg(Arc<TextFile>),
    Png(Arc<BinaryFile>),
}

impl Image {
    fn cache_key(&self) -> (&'static str, blake3::Hash) {
        match self {
            Image::Svg(file) => ("svg", file.hash),
            Image::Png(file) => ("png", file.hash),
        }
    }

    fn check(&self) -> Result<(), Diagnostic> {
        match self {
            Image::Svg(file) => svg::check(file),
            Image::Png(file) => png::decode(file).map(drop),
        }
    }
}

impl Sprites {
    pub fn load(mods: &ModSet, cache: &mut SpriteCache, diagnostics: &mut Vec<Diagnostic>) -> Sprites {
        let known = std::mem::take(&mut cache.valid);
        let mut sprites = Assets::new("sprite");
        for owner in &mods.mods {
            let svgs = owner.texts("sprites", ".svg").map(|file| (&file.path, Image::Svg(file.clone())));
            let pngs = owner.binaries("sprites", ".png").map(|file| (&file.path, Image::Png(file.clone())));
            for (path, file) in svgs.chain(pngs) {
                let is_valid =
                    known.contains(&file.cache_key()) || file.check().map_err(|it| diagnostics.push(it)).is_ok();
                cache.valid.extend(is_valid.then(|| file.cache_key()));
                sprites.add(owner, path, Sprite { file, is_valid }, diagnostics);
            }
            sprites.replace(owner, &owner.manifest.replace_sprites, diagnostics);
        }
        Sprites(Arc::new(sprites.by_id))
    }

    /// These and the others together.
    pub fn with(&self, others: &Sprites) -> Sprites {
        let both = others.0.iter().chain(self.0.iter());
        Sprites(Arc::new(both.map(|(id, sprite)| (id.clone(), sprite.clone())).collect()))
    }

    pub fn get(&self, id: &str) -> Option<&Sprite> {
        self.0.get(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl Sprite {
    /// Changes whenever the picture does.
    pub fn hash(&self) -> blake3::Hash {
        self.file.cache_key().1
    }

    /// Straight RGBA, with the picture fitted and centred. `team` is an SVG's `currentColor`.
    pub fn rasterise(&self, width: u32, height: u32, team: Option<[u8; 3]>) -> Vec<u8> {
        let Some(mut canvas) = Pixmap::new(width, height) else { return Vec::new() };
        match &self.file {
            _ if !self.is_valid => {}
            Image::Svg(file) => svg::draw(file, team.unwrap_or(DEFAULT_TEAM), &mut canvas),
            Image::Png(file) => png::draw(file, &mut canvas),
        }
        canvas.take_demultiplied()
    }
}

/// Scales a picture to fit the canvas, and centres it.
fn fit(width: f32, height: f32, canvas: &Pixmap) -> Transform {
    let (room_x, room_y) = (canvas.width() as f32, canvas.height() as f32);
    let scale = (room_x / width).min(room_y / height);
    Transform::from_scale(scale, scale).post_translate((room_x - width * scale) / 2.0, (room_y - height * scale) / 2.0)
}
