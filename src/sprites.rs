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

use crate::diagnostic::Diagnostic;
use crate::mods::{BinaryFile, Mod, ModSet, within_compat};
use crate::text_file::TextFile;

/// An SVG's `currentColor` when no team is given.
const DEFAULT_TEAM: [u8; 3] = [0x3f, 0x7f, 0xe0];

#[derive(Clone, Default)]
pub struct Sprites(Arc<BTreeMap<String, Sprite>>);

/// Remembers which files were sound in the last load, so that a reload checks only those that changed.
#[derive(Default)]
pub struct SpriteCache {
    sound: HashSet<(&'static str, blake3::Hash)>,
}

#[derive(Clone)]
pub struct Sprite {
    file: Image,
    /// A faulty sprite keeps its id, so that each use of it is not one more error, and draws nothing.
    is_sound: bool,
}

#[derive(Clone)]
enum Image {
    Svg(Arc<TextFile>),
    Png(Arc<BinaryFile>),
}

impl Image {
    fn path(&self) -> &str {
        match self {
            Image::Svg(file) => &file.path,
            Image::Png(file) => &file.path,
        }
    }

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
        let known = std::mem::take(&mut cache.sound);
        let mut sprites: BTreeMap<String, Sprite> = BTreeMap::new();
        let mut replaced_by = BTreeMap::new();
        for owner in &mods.mods {
            let svgs = owner.texts("sprites", ".svg").cloned().map(Image::Svg);
            for file in svgs.chain(owner.binaries("sprites", ".png").cloned().map(Image::Png)) {
                let name = &within_compat(file.path())["sprites/".len()..];
                let id = format!("{}:{}", owner.id, name.rsplit_once('.').map_or(name, |(stem, _)| stem));
                let is_sound =
                    known.contains(&file.cache_key()) || file.check().map_err(|it| diagnostics.push(it)).is_ok();
                cache.sound.extend(is_sound.then(|| file.cache_key()));
                if let Some(first) = sprites.get(&id) {
                    let message = format!("`{}` and `{}` are both the sprite `{id}`", first.file.path(), file.path());
                    diagnostics
                        .push(Diagnostic::error(message).in_file(&owner.id, file.path()).help("remove or rename one"));
                } else {
                    sprites.insert(id, Sprite { file, is_sound });
                }
            }
            replace(owner, &mut sprites, &mut replaced_by, diagnostics);
        }
        Sprites(Arc::new(sprites))
    }

    pub fn get(&self, id: &str) -> Option<&Sprite> {
        self.0.get(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

/// Applies one mod's `replace_sprites`, all at once, so that two sprites can change places.
fn replace<'a>(
    author: &'a Mod,
    sprites: &mut BTreeMap<String, Sprite>,
    replaced_by: &mut BTreeMap<String, &'a Mod>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut replacements = Vec::new();
    for (old, new) in &author.manifest.replace_sprites {
        let span = author.manifest_span(&["replace_sprites", old]);
        let (old, new) = (author.qualify(old), author.qualify(new));
        let find = |id: &str| {
            if !author.may_change(id.split(':').next().unwrap_or(id), id, &span)? {
                return Ok(None);
            }
            let unknown = || Diagnostic::error(format!("there is no sprite `{id}`")).at(span.clone());
            sprites.get(id).map(Some).ok_or_else(|| unknown().suggest(id, sprites.keys().map(String::as_str)))
        };
        match find(&old).and_then(|found| if found.is_some() { find(&new) } else { Ok(None) }) {
            Ok(None) => {}
            Ok(Some(sprite)) => {
                if let Some(rival) = replaced_by.insert(old.clone(), author).filter(|rival| !author.can_see(&rival.id))
                {
                    let message =
                        format!("`{}` and `{}` both replace `{old}`; the later one wins", rival.id, author.id);
                    let earlier = rival.manifest_span(&["replace_sprites", &old]);
                    diagnostics.push(Diagnostic::warning(message).at(span).also(earlier, "replaced here first"));
                }
                replacements.push((old, sprite.clone()));
            }
            Err(error) => diagnostics.push(error),
        }
    }
    sprites.extend(replacements);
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
            _ if !self.is_sound => {}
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
