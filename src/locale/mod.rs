//! Every text that a player reads, by key, in one language.
//!
//! English defines which keys exist and which placeholders each has. Every language is checked against it at load,
//! whichever is in use.

mod cache;
mod review;

use std::collections::{BTreeMap, BTreeSet};

use crate::content::ron::{self, Entry};
use crate::diagnostic::{Diagnostic, Span};
use crate::mods::{Mod, ModSet, within_compat};
pub use cache::LocaleCache;

pub const ENGLISH: &str = "en";
const LANGUAGE_NAME: &str = "riftloom:language_name";

#[derive(Clone, Debug, Default)]
pub struct Locale {
    templates: BTreeMap<String, String>,
    /// Each language that any mod has a text in, with what it calls itself.
    languages: BTreeMap<String, String>,
}

/// One entry of a locale file.
struct Line {
    language: String,
    key: String,
    key_span: Span,
    template: String,
    template_span: Span,
    /// Whether this is the English text of one of its own mod's keys.
    defines: bool,
}

impl Locale {
    /// `content_texts` are the English texts of content, by full key. `pt-BR` falls back to `pt`, then to English.
    pub fn load(
        mods: &ModSet,
        content_texts: &BTreeMap<String, String>,
        language: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Locale {
        let mut lines: Vec<Line> = mods.mods.iter().flat_map(|author| read_mod(author, diagnostics)).collect();
        let mut templates = content_texts.clone();
        let mut origins = BTreeMap::new();
        for line in lines.extract_if(.., |line| line.defines) {
            origins.insert(line.key.clone(), line.template_span);
            templates.insert(line.key, line.template);
        }
        lines.retain(|line| {
            let problem = line.compare_with(&templates, origins.get(&line.key));
            problem.map(|problem| diagnostics.push(problem)).is_none()
        });
        let mut languages: BTreeMap<_, _> =
            lines.iter().map(|line| (line.language.clone(), line.language.clone())).collect();
        languages.insert(ENGLISH.into(), templates.get(LANGUAGE_NAME).cloned().unwrap_or(ENGLISH.into()));
        let names = lines.iter().filter(|line| line.key == LANGUAGE_NAME);
        languages.extend(names.map(|line| (line.language.clone(), line.template.clone())));
        let language = normal_language(language);
        for wanted in [ENGLISH, language.split('-').next().unwrap_or(ENGLISH), &language] {
            let chosen = lines.iter().filter(|line| line.language == wanted);
            templates.extend(chosen.map(|line| (line.key.clone(), line.template.clone())));
        }
        Locale { templates, languages }
    }

    /// Codes and names.
    pub fn languages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.languages.iter().map(|(code, name)| (code.as_str(), name.as_str()))
    }

    pub fn template(&self, key: &str) -> Option<&str> {
        self.templates.get(key).map(String::as_str)
    }

    /// `None` if there is no such key. A placeholder that has no argument is left as written.
    pub fn format(&self, key: &str, argument: impl Fn(&str) -> Option<String>) -> Option<String> {
        let mut text = String::new();
        for piece in pieces(self.template(key)?) {
            match piece {
                Piece::Text(literal) => text.push_str(literal),
                Piece::Placeholder(name) => text.push_str(&argument(name).unwrap_or_else(|| format!("{{{name}}}"))),
                Piece::StrayBrace => text.push('{'),
            }
        }
        Some(text)
    }

    /// A template as text and the names of placeholders by turns, with text first and last.
    pub fn split(&self, key: &str) -> Option<Vec<String>> {
        let (mut parts, mut text) = (Vec::new(), String::new());
        for piece in pieces(self.template(key)?) {
            match piece {
                Piece::Text(literal) => text.push_str(literal),
                Piece::Placeholder(name) => parts.extend([std::mem::take(&mut text), name.into()]),
                Piece::StrayBrace => text.push('{'),
            }
        }
        parts.push(text);
        Some(parts)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.templates.keys().map(String::as_str)
    }
}

fn normal_language(language: &str) -> String {
    language.to_lowercase().replace('_', "-")
}

fn read_mod(author: &Mod, diagnostics: &mut Vec<Diagnostic>) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut written: BTreeMap<(&str, String, String), Span> = BTreeMap::new();
    for file in author.texts("locale", ".ron") {
        let path = within_compat(&file.path);
        // A `compat/` folder may reword what its own mod says.
        let layer = &file.path[..file.path.len() - path.len()];
        let language = normal_language(path.split('/').nth(1).unwrap_or_default().trim_end_matches(".ron"));
        let Ok(node) = ron::parse(file).map_err(|errors| diagnostics.extend(errors)) else { continue };
        if !matches!(language.split('-').next().unwrap_or_default().len(), 2 | 3) {
            let error = Diagnostic::error(format!("`{language}` is not a language code")).at(Span::whole_line(file, 1));
            diagnostics
                .push(error.help("name the file like `locale/en.ron`, `locale/pt-BR.ron` or `locale/en/menus.ron`"));
            continue;
        }
        let Some(entries) = node.entries() else {
            let error = Diagnostic::error("a locale file is a map of keys to texts").at(node.span.clone());
            diagnostics.push(error.help("write `{ \"greeting\": \"Hello, {name}\" }`"));
            continue;
        };
        for entry in entries {
            let place = (layer, language.clone(), author.qualify(&entry.key));
            if let Some(first) = written.insert(place, entry.key_span.clone()) {
                let error = Diagnostic::error(format!("the key `{}` is written twice", entry.key));
                diagnostics.push(error.at(entry.key_span.clone()).also(first, "first written here"));
            }
            match Line::read(author, &language, entry) {
                Ok(line) => lines.extend(line),
                Err(error) => diagnostics.push(error),
            }
        }
    }
    lines
}

impl Line {
    /// `None` for a key of an optional mod that is absent.
    fn read(author: &Mod, language: &str, entry: &Entry) -> Result<Option<Line>, Diagnostic> {
        let (key, template_span) = (author.qualify(&entry.key), entry.value.span.clone());
        let Some(template) = entry.value.as_str() else {
            return Err(Diagnostic::error(format!("the text of `{key}` must be a string")).at(template_span));
        };
        if pieces(template).any(|piece| matches!(piece, Piece::StrayBrace)) {
            return Err(Diagnostic::error(format!("a `{{` in the text of `{key}` opens no placeholder"))
                .at(template_span)
                .help("write a placeholder as `{name}`, and a brace itself as `{{`"));
        }
        let owner = key.split(':').next().unwrap_or_default();
        Ok(author.may_change(owner, &key, &entry.key_span)?.then(|| Line {
            language: language.into(),
            defines: language == ENGLISH && owner == author.id,
            key: key.clone(),
            key_span: entry.key_span.clone(),
            template: template.into(),
            template_span,
        }))
    }

    fn compare_with(&self, english: &BTreeMap<String, String>, origin: Option<&Span>) -> Option<Diagnostic> {
        let Some(original) = english.get(&self.key) else {
            // Only a warning: another mod may have removed the record that this text was for.
            let warning =
                Diagnostic::warning(format!("`{}` has no English text, so this one is never shown", self.key));
            return Some(warning.at(self.key_span.clone()).suggest(&self.key, english.keys().map(String::as_str)));
        };
        let (found, expected) = (placeholders(&self.template), placeholders(original));
        if found == expected {
            return None;
        }
        let error = Diagnostic::error(format!("this text for `{}` has other placeholders than the original", self.key))
            .at(self.template_span.clone())
            .label(format!("has {found}"));
        Some(match origin {
            Some(origin) => error.also(origin.clone(), format!("the original has {expected}")),
            None => error.note(format!("the original has {expected}")),
        })
    }
}

/// A template's placeholders, sorted and without repeats, as words for an error.
fn placeholders(template: &str) -> String {
    let name = |piece| if let Piece::Placeholder(name) = piece { Some(format!("{{{name}}}")) } else { None };
    let names = Vec::from_iter(pieces(template).filter_map(name).collect::<BTreeSet<_>>());
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

enum Piece<'a> {
    Text(&'a str),
    Placeholder(&'a str),
    StrayBrace,
}

fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, length) = match rest.as_bytes() {
            [] => return None,
            [b'{', b'{', ..] | [b'}', b'}', ..] => (Piece::Text(&rest[..1]), 2),
            [b'}', ..] => (Piece::Text("}"), 1),
            [b'{', ..] => match rest[1..].find(|letter: char| !letter.is_alphanumeric() && letter != '_') {
                Some(end @ 1..) if rest[1 + end..].starts_with('}') => (Piece::Placeholder(&rest[1..=end]), end + 2),
                _ => (Piece::StrayBrace, 1),
            },
            _ => {
                let end = rest.find(['{', '}']).unwrap_or(rest.len());
                (Piece::Text(&rest[..end]), end)
            }
        };
        rest = &rest[length..];
        Some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mods::tests::assert_reported;

    const BASE: (&str, &[(&str, &str)]) =
        ("base", &[("locale/en.ron", r#"{ "hit": "{who} hits {{{amount}}}", "bye": "Bye", "wait": "Wait" }"#)]);

    fn load(files: &[(&str, &str)], language: &str) -> (Locale, Vec<Diagnostic>) {
        let (mods, mut diagnostics) = ModSet::from_memory(&[BASE, ("extra", files)]);
        let content = BTreeMap::from([("base:sword.name".into(), "Sword".into())]);
        (Locale::load(&mods, &content, language, &mut diagnostics), diagnostics)
    }

    #[test]
    fn placeholders_are_filled_once() {
        let (locale, _) = load(&[], "en");
        let text = locale.format("base:hit", |name| (name == "who").then(|| "Zoë {amount}".into()));
        assert_eq!(text.unwrap(), "Zoë {amount} hits {{amount}}");
        assert_eq!(locale.split("base:hit").unwrap(), ["", "who", " hits {", "amount", "}"]);
        assert_eq!(locale.format("base:absent", |_| None), None);
    }

    #[test]
    fn a_region_falls_back_to_its_language_and_then_to_english() {
        let files = [
            ("locale/en.ron", r#"{ "base:wait": "Hold", "own": "Mine" }"#),
            ("locale/pt/items.ron", r#"{ "base:sword.name": "Espada", "base:bye": "Adeus" }"#),
            ("locale/pt-BR.ron", r#"{ "base:bye": "Tchau" }"#),
        ];
        let (locale, diagnostics) = load(&files, "pt_BR");
        assert_reported(&diagnostics, &[]);
        let texts = ["base:bye", "base:sword.name", "base:wait", "extra:own"].map(|key| locale.template(key).unwrap());
        assert_eq!(texts, ["Tchau", "Espada", "Hold", "Mine"]);
    }

    #[test]
    fn every_language_is_checked_whichever_is_in_use() {
        let files = [
            ("locale/en.ron", "{\n\"own\": \"A\",\n\"open\": \"a { b\",\n\"count\": 3,\n\"other:x\": \"X\" }"),
            ("locale/en/more.ron", r#"{ "extra:own": "B" }"#),
            ("locale/fr.ron", "{\n\"base:hit\": \"{qui} frappe\",\n\"base:byee\": \"Salut\" }"),
            ("locale/french.ron", "{}"),
        ];
        assert_reported(
            &load(&files, "en").1,
            &[
                &["extra/locale/en.ron:3", "opens no placeholder"],
                &["extra/locale/en.ron:4", "must be a string"],
                &["extra/locale/en.ron:5", "`other`, which is not a dependency of `extra`"],
                &["extra/locale/en/more.ron:1", "extra/locale/en.ron:2", "twice"],
                &["`french` is not a language code"],
                &["extra/locale/fr.ron:2", "has {qui}", "base/locale/en.ron:1", "has {amount}, {who}"],
                &["warning", "extra/locale/fr.ron:3", "did you mean `base:bye`?"],
            ],
        );
    }

    #[test]
    fn texts_for_an_absent_optional_mod_are_skipped() {
        let manifest = r#"(id: "extra", version: "1.0.0", optional: { "absent": "*" })"#;
        let (locale, diagnostics) = load(&[("mod.ron", manifest), ("locale/fr.ron", r#"{ "absent:a": "A" }"#)], "fr");
        assert_reported(&diagnostics, &[]);
        assert_eq!(locale.template("absent:a"), None);
    }
}
