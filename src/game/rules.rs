//! Loads a selection of mods into rules, keeping what makes the next load quick.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::catalogue::Catalogue;
use crate::content::{Content, ContentCache};
use crate::diagnostic::{Diagnostic, has_errors};
use crate::locale::{ENGLISH, Locale};
use crate::mods::{self, FileCache, ModSet, Selection};
use crate::script::{BytecodeCache, Execution, Sources, Vm};
use crate::sprites::{SpriteCache, Sprites};

/// Content and scripts that loaded without an error.
#[derive(Clone)]
pub struct Rules {
    pub vm: Rc<Vm>,
    pub catalogue: Arc<Catalogue>,
}

impl Rules {
    /// The same rules in a VM of their own.
    pub fn rebuild(
        sources: &Arc<Sources>,
        catalogue: &Arc<Catalogue>,
        execution: Execution,
    ) -> Result<Rules, Diagnostic> {
        Ok(Rules { vm: Rc::new(Vm::new(sources, execution)?), catalogue: catalogue.clone() })
    }

    pub fn sources(&self) -> &Arc<Sources> {
        self.vm.sources()
    }
}

pub struct Loader {
    pub selection: Selection,
    /// What the last load read from disk, whether or not it succeeded.
    pub watched: Vec<PathBuf>,
    files: FileCache,
    content: ContentCache,
    sprites: SpriteCache,
    bytecode: BytecodeCache,
}

impl Loader {
    pub fn new(selection: Selection) -> Loader {
        let (files, content, sprites, bytecode) = Default::default();
        Loader { selection, watched: Vec::new(), files, content, sprites, bytecode }
    }

    /// Adds every problem to `diagnostics`, and gives rules if none is an error. `Err` means that the target names
    /// nothing.
    pub fn load(&mut self, diagnostics: &mut Vec<Diagnostic>) -> Result<Option<Rules>, Diagnostic> {
        let mods = mods::load(&self.selection, &mut self.files, diagnostics)?;
        self.watched = mods.watched();
        Ok(self.build(mods, diagnostics))
    }

    /// For callers that treat every failure alike.
    pub fn rules(&mut self) -> Result<Rules, Vec<Diagnostic>> {
        let mut diagnostics = Vec::new();
        let rules = self.load(&mut diagnostics).map_err(|error| vec![error])?;
        diagnostics.retain(Diagnostic::is_error);
        rules.ok_or(diagnostics)
    }

    /// The engine's own text and sprites, for when no pack loads.
    pub fn engine_only() -> Arc<Sources> {
        let (mut loader, mut ignored) = (Loader::new(Selection::new(mods::ENGINE_MOD)), Vec::new());
        let mods = mods::load(&loader.selection, &mut loader.files, &mut ignored).unwrap_or_default();
        loader.sources(mods, &mut ignored)
    }

    fn sources(&mut self, mods: ModSet, diagnostics: &mut Vec<Diagnostic>) -> Arc<Sources> {
        let content = Content::load(&mods, &mut self.content, diagnostics);
        let locale = Locale::load(&mods, content.texts(), ENGLISH, diagnostics);
        let sprites = Sprites::load(&mods, &mut self.sprites, diagnostics);
        Arc::new(Sources::new((mods, content, locale, sprites), &mut self.bytecode, diagnostics))
    }

    fn build(&mut self, mods: ModSet, diagnostics: &mut Vec<Diagnostic>) -> Option<Rules> {
        let sources = self.sources(mods, diagnostics);
        let vm = Vm::load(&sources, diagnostics).map_err(|error| diagnostics.push(error)).ok()?;
        if has_errors(diagnostics) {
            return None;
        }
        let catalogue = Catalogue::read(&vm).map_err(|error| diagnostics.push(error)).ok()?;
        Some(Rules { vm: Rc::new(vm), catalogue: Arc::new(catalogue) })
    }
}
