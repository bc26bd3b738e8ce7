//! The fonts that mods bring, under `fonts/`. They supply the characters that the built-in fonts lack.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, RwLock};

use fontdue::{Font, FontSettings};

use crate::diagnostic::Diagnostic;
use crate::mods::{BinaryFile, ModSet};

/// Every font that has been parsed, by its place in the list. A glyph refers to its font for as long as the window
/// may keep it, so none is ever dropped.
static PARSED: RwLock<Vec<&'static Font>> = RwLock::new(Vec::new());
static PLACES: LazyLock<Mutex<HashMap<blake3::Hash, Result<usize, &'static str>>>> = LazyLock::new(Mutex::default);

/// The fonts of the loaded mods, in load order.
#[derive(Clone, Default, PartialEq)]
pub struct ModFonts(pub Vec<usize>);

impl ModFonts {
    pub fn load(mods: &ModSet, diagnostics: &mut Vec<Diagnostic>) -> ModFonts {
        let files =
            mods.mods.iter().flat_map(|owner| owner.binaries("fonts", ".ttf").chain(owner.binaries("fonts", ".otf")));
        ModFonts(files.filter_map(|file| parse(file).map_err(|error| diagnostics.push(error)).ok()).collect())
    }

    pub fn covers(&self, letter: char) -> bool {
        self.0.iter().any(|place| outlines(*place).has_glyph(letter))
    }
}

pub fn outlines(place: usize) -> &'static Font {
    PARSED.read().expect("nothing panics while it holds the fonts")[place]
}

fn parse(file: &Arc<BinaryFile>) -> Result<usize, Diagnostic> {
    let mut places = PLACES.lock().expect("nothing panics while it holds the fonts");
    let place = places.entry(file.hash).or_insert_with(|| {
        let font = Font::from_bytes(&file.bytes[..], FontSettings { load_substitutions: false, ..Default::default() })?;
        let mut parsed = PARSED.write().expect("nothing panics while it holds the fonts");
        parsed.push(Box::leak(Box::new(font)));
        Ok(parsed.len() - 1)
    });
    place.map_err(|reason| {
        Diagnostic::error(format!("this is not a TrueType or OpenType font: {reason}"))
            .in_file(&file.mod_id, &file.path)
    })
}
