//! Everything that a VM is built from. It is shared between threads, and only the keys of its controls change.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::access::check_exports;
use super::bytecode::{Bytecode, BytecodeCache};
use crate::content::Content;
use crate::controls::Controls;
use crate::diagnostic::{Diagnostic, Span, has_errors, nearest};
use crate::fonts::ModFonts;
use crate::locale::{Locale, LocaleCache};
use crate::mods::ModSet;
use crate::sounds::{SoundCache, Sounds};
use crate::sprites::{SpriteCache, Sprites};
use crate::text_file::TextFile;
use crate::threads::both;
use crate::ui::{self, Cue, Widget};

pub struct Sources {
    pub mods: ModSet,
    pub content: Content,
    pub locale: Arc<Locale>,
    pub sprites: Sprites,
    pub sounds: Sounds,
    pub fonts: ModFonts,
    pub controls: Controls,
    /// The value of each setting, as the player has it now. A run keeps its own copy of those that affect rules.
    pub settings: Settings,
    /// Whether something other than a script failed to load, which scripts' own errors may follow from.
    pub(super) incomplete: bool,
    /// The mods that such failures are in.
    pub(super) faulty: BTreeSet<String>,
    /// By the name that `require` knows.
    pub(super) modules: BTreeMap<String, Module>,
}

pub(super) struct Module {
    pub file: Arc<TextFile>,
    /// `None` after a syntax error.
    pub bytecode: Option<Bytecode>,
}

/// What one load leaves for the next.
#[derive(Default)]
pub struct SourceCaches {
    locale: LocaleCache,
    sprites: SpriteCache,
    sounds: SoundCache,
    bytecode: BytecodeCache,
}

type Settings = BTreeMap<String, serde_json::Value>;

impl Sources {
    /// Scripts and sprites need nothing of the content, so they are read while `load_content` runs.
    pub fn new(
        mods: ModSet,
        language: &str,
        caches: &mut SourceCaches,
        diagnostics: &mut Vec<Diagnostic>,
        load_content: impl FnOnce(&ModSet, &mut Vec<Diagnostic>) -> (Content, Settings),
    ) -> Sources {
        let (mut of_scripts, mut of_sprites) = (Vec::new(), Vec::new());
        let scripts = || compile_modules(&mods, &mut caches.bytecode, &mut of_scripts);
        let sprites = || Sprites::load(&mods, &mut caches.sprites, &mut of_sprites);
        let data = || {
            let (content, settings) = load_content(&mods, diagnostics);
            (caches.locale.load(&mods, content.texts(), language, diagnostics), content, settings)
        };
        let (modules, (sprites, (locale, content, settings))) = both(scripts, || both(sprites, data));
        diagnostics.extend(of_sprites);
        let sounds = Sounds::load(&mods, &mut caches.sounds, diagnostics);
        let fonts = ModFonts::load(&mods, diagnostics);
        let controls = Controls::load(&content, diagnostics);
        let incomplete = has_errors(diagnostics);
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let faulty = errors.filter_map(|error| Some(error.file()?.0.to_owned())).collect();
        diagnostics.extend(of_scripts);
        Sources { mods, content, locale, sprites, sounds, fonts, controls, settings, incomplete, faulty, modules }
    }

    /// The script that a stack frame or an error message names.
    pub(super) fn script(&self, chunk: &str) -> Option<&Arc<TextFile>> {
        let (mod_id, path) = chunk.split_once('/')?;
        self.mods.get(mod_id)?.text(path)
    }

    /// The text for a key, with its placeholders filled from a plain map. An unknown key stands for itself.
    pub fn text(&self, key: &str, values: &serde_json::Value) -> String {
        let value_of = |name: &str| values.get(name).map(|value| value.as_str().map_or(value.to_string(), Into::into));
        self.locale.format(key, value_of).unwrap_or_else(|| key.into())
    }

    /// The text for a key, with its placeholders left in.
    pub fn template(&self, key: &str) -> String {
        self.locale.template(key).unwrap_or(key).into()
    }

    /// Checks a tree, and gives its controls the player's keys.
    pub fn widget(&self, tree: &serde_json::Value) -> Result<Widget, String> {
        Widget::with_controls(tree, &|id| self.controls.keys(id))
    }

    /// A control's first key, as a button shows it.
    pub fn key_caption(&self, control: &str) -> Result<String, String> {
        let first = self.controls.keys(control)?.first().map(|key| key.caption());
        Ok(first.unwrap_or_else(|| self.template("riftloom:controls.unbound")))
    }

    /// A screen as the text front end shows it.
    pub fn render(&self, screen: &Widget) -> String {
        ui::text::render(screen, &|key| self.template(key))
    }

    /// What to say if a screen names a sprite that no mod has.
    pub fn missing_sprite(&self, screen: &Widget) -> Option<String> {
        let id = screen.sprites().into_iter().find(|id| self.sprites.get(id).is_none())?;
        Some(format!("there is no sprite `{id}`{}", hint(id, self.sprites.ids())))
    }

    /// What to say if a cue names a sound that no mod has.
    pub fn missing_sound(&self, cue: &Cue) -> Option<String> {
        let id = cue.sound().filter(|id| self.sounds.get(id).is_none())?;
        Some(format!("there is no sound `{id}`{}", hint(id, self.sounds.ids())))
    }
}

fn compile_modules(
    mods: &ModSet,
    cache: &mut BytecodeCache,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<String, Module> {
    cache.begin();
    let mut modules = BTreeMap::new();
    for owner in &mods.mods {
        check_exports(owner, diagnostics);
        for file in owner.paths().filter(|path| path.ends_with(".lua")).filter_map(|path| owner.text(path)) {
            let bytecode = cache.get(file).map_err(|error| diagnostics.push(error)).ok();
            if let Some(other) = modules.insert(module_name(file), Module { file: file.clone(), bytecode }) {
                let message = format!("this file and `{}` have the same name for `require`", other.file.path);
                diagnostics.push(Diagnostic::error(message).at(Span::whole_line(file, 1)));
            }
        }
    }
    modules
}

/// `lib/list.lua` of `core` is `core.lib.list`.
pub(super) fn module_name(file: &TextFile) -> String {
    format!("{}.{}", file.mod_id, file.path.trim_end_matches(".lua").replace('/', "."))
}

pub(super) fn chunk_name(file: &TextFile) -> String {
    format!("{}/{}", file.mod_id, file.path)
}

pub(super) fn hint<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, candidates).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
}
