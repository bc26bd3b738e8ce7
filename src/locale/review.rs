//! What `check` says of texts that load but would not read well: gaps in a translation, and characters with no glyph.

use std::collections::{BTreeMap, BTreeSet};

use super::{ENGLISH, Line, Locale, read_mod};
use crate::diagnostic::{Diagnostic, Span};
use crate::mods::ModSet;

const MOST_LISTED: usize = 40;

impl Locale {
    /// `has_glyph` tells whether any font has a character.
    pub fn review(&self, mods: &ModSet, has_glyph: impl Fn(char) -> bool) -> Vec<Diagnostic> {
        let lines: Vec<Line> = mods.mods.iter().flat_map(|author| read_mod(author, &mut Vec::new())).collect();
        let texts = self.templates.values().chain(lines.iter().map(|line| &line.template));
        let mut letters: BTreeSet<char> = texts.flat_map(|text| text.chars()).filter(|c| !c.is_ascii()).collect();
        letters.retain(|letter| !letter.is_control() && !has_glyph(*letter));
        self.gaps(&lines).into_iter().chain(undrawable(mods, &letters)).collect()
    }

    /// A language need not translate every mod; but one that it has begun should be whole.
    fn gaps(&self, lines: &[Line]) -> Vec<Diagnostic> {
        let owner = |key: &str| key.split(':').next().unwrap_or_default().to_owned();
        let mut begun: BTreeMap<(&str, String), &Span> = BTreeMap::new();
        let mut translated = BTreeSet::new();
        for line in lines.iter().filter(|line| !line.language.starts_with(ENGLISH)) {
            begun.entry((&line.language, owner(&line.key))).or_insert(&line.key_span);
            translated.insert((line.language.as_str(), line.key.as_str()));
        }
        let gap = |((language, mod_id), span): ((&str, String), &Span)| {
            let base = language.split('-').next().unwrap_or(language);
            let is_missing = |key: &&str| !translated.contains(&(language, key)) && !translated.contains(&(base, key));
            let missing: Vec<&str> = self.keys().filter(|key| owner(key) == mod_id).filter(is_missing).collect();
            let message =
                format!("`{language}` lacks {} of the texts of `{mod_id}`, which stay in English", missing.len());
            (!missing.is_empty()).then(|| Diagnostic::warning(message).at(span.clone()).note(listed(missing)))
        };
        begun.into_iter().filter_map(gap).collect()
    }
}

/// One warning for each file that has any of the letters.
fn undrawable(mods: &ModSet, letters: &BTreeSet<char>) -> Vec<Diagnostic> {
    let files = mods.mods.iter().flat_map(|owner| owner.texts("locale", ".ron").chain(owner.texts("data", ".ron")));
    let warn = |file: &std::sync::Arc<crate::text_file::TextFile>| {
        let (start, first) = file.text.char_indices().find(|(_, letter)| letters.contains(letter))?;
        let own: BTreeSet<char> = file.text.chars().filter(|letter| letters.contains(letter)).collect();
        let names: Vec<String> = own.iter().map(|letter| format!("{letter} (U+{:04X})", *letter as u32)).collect();
        let warning = Diagnostic::warning(format!("no font has {} of the characters in this file", own.len()))
            .at(Span { file: file.clone(), range: start..start + first.len_utf8() });
        Some(warning.note(listed(names.iter().map(String::as_str).collect())).help("add a .ttf or .otf under fonts/"))
    };
    files.filter(|_| !letters.is_empty()).filter_map(warn).collect()
}

fn listed(items: Vec<&str>) -> String {
    let rest = items.len().checked_sub(MOST_LISTED).filter(|rest| *rest > 0);
    items[..items.len().min(MOST_LISTED)].join(", ")
        + &rest.map(|rest| format!(", and {rest} more")).unwrap_or_default()
}
