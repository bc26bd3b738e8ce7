//! Sounds by id: `sounds/a/b.ron`, a recipe for the synthesiser, or `sounds/a/b.wav` is `mod:a/b`.
//!
//! A sound is checked when it loads, so playing one cannot fail or run away. Samples are made only by a [`Speaker`],
//! and only the window has one.

mod device;
mod mixer;
mod recipe;
mod speaker;
mod synth;
#[cfg(test)]
mod tests;
mod wav;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub use recipe::Recipe;
pub use speaker::Speaker;

use crate::assets::Assets;
use crate::content::ron;
use crate::diagnostic::Diagnostic;
use crate::mods::{BinaryFile, ModSet};

/// A button was pressed.
pub const PRESS: &str = "riftloom:press";
/// A command was refused, or a disabled button pressed.
pub const REFUSE: &str = "riftloom:refuse";

#[derive(Clone, Default)]
pub struct Sounds(Arc<BTreeMap<String, Sound>>);

/// The good files of the last load, so that a reload reads only those that changed.
#[derive(Default)]
pub struct SoundCache(HashMap<(&'static str, blake3::Hash), Source>);

#[derive(Clone)]
pub struct Sound {
    hash: blake3::Hash,
    /// A faulty sound keeps its id, so that each use of it is not one more error, and is silent.
    source: Option<Source>,
}

#[derive(Clone)]
enum Source {
    Recipe(Arc<Recipe>),
    Wav(Arc<BinaryFile>),
}

/// One channel of samples, from -1 to 1.
struct Clip {
    samples: Vec<f32>,
    /// Samples a second.
    rate: u32,
    /// How many semitones higher or lower it may be played.
    vary: f32,
}

impl Sounds {
    pub fn load(mods: &ModSet, cache: &mut SoundCache, diagnostics: &mut Vec<Diagnostic>) -> Sounds {
        let known = std::mem::take(&mut cache.0);
        let mut sounds = Assets::new("sound");
        for owner in &mods.mods {
            let mut add = |path, key, read: &dyn Fn() -> Result<Source, Vec<Diagnostic>>| {
                let source = known.get(&key).cloned().map_or_else(read, Ok);
                let source = source.map_err(|errors| diagnostics.extend(errors)).ok();
                cache.0.extend(source.clone().map(|source| (key, source)));
                sounds.add(owner, path, Sound { hash: key.1, source }, diagnostics);
            };
            for file in owner.texts("sounds", ".ron") {
                add(&file.path, ("ron", file.hash), &|| Ok(Source::Recipe(Arc::new(ron::read(file)?.0))));
            }
            for file in owner.binaries("sounds", ".wav") {
                add(&file.path, ("wav", file.hash), &|| {
                    wav::decode(file).map(|_| Source::Wav(file.clone())).map_err(|error| vec![error])
                });
            }
            sounds.replace(owner, &owner.manifest.replace_sounds, diagnostics);
        }
        Sounds(Arc::new(sounds.by_id))
    }

    pub fn get(&self, id: &str) -> Option<&Sound> {
        self.0.get(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl Sound {
    fn clip(&self) -> Option<Clip> {
        match self.source.as_ref()? {
            Source::Recipe(recipe) => Some(synth::render(recipe)),
            Source::Wav(file) => wav::decode(file).ok(),
        }
    }
}
