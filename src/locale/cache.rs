//! Keeps the last locale, since most edits change no text.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Locale;
use crate::diagnostic::Diagnostic;
use crate::mods::ModSet;

#[derive(Default)]
pub struct LocaleCache(Option<Loaded>);

struct Loaded {
    /// The mod, path and hash of each locale file, and of the manifests, which decide who may reword whom.
    files: Vec<(String, String, blake3::Hash)>,
    content_texts: BTreeMap<String, String>,
    language: String,
    locale: Arc<Locale>,
    problems: Vec<Diagnostic>,
}

impl LocaleCache {
    /// As [`Locale::load`].
    pub fn load(
        &mut self,
        mods: &ModSet,
        content_texts: &BTreeMap<String, String>,
        language: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Arc<Locale> {
        let files = mods.mods.iter().flat_map(|author| author.texts("locale", ".ron").chain(author.text("mod.ron")));
        let files: Vec<_> = files.map(|file| (file.mod_id.clone(), file.path.clone(), file.hash)).collect();
        self.0.take_if(|last| last.files != files || last.content_texts != *content_texts || last.language != language);
        let loaded = self.0.get_or_insert_with(|| {
            let mut problems = Vec::new();
            let locale = Arc::new(Locale::load(mods, content_texts, language, &mut problems));
            Loaded { files, content_texts: content_texts.clone(), language: language.into(), locale, problems }
        });
        diagnostics.extend_from_slice(&loaded.problems);
        loaded.locale.clone()
    }
}
