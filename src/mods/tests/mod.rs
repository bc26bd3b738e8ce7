mod files;
mod mutation;
mod order;
mod selection;
mod zips;

use std::path::PathBuf;

use super::catalog::Places;
use super::*;

/// A scratch folder with its own installed mods and packs. The bundled ones come from the binary.
pub(crate) struct Home(tempfile::TempDir);

impl Home {
    pub(crate) fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), bytes).unwrap();
    }

    fn places(&self) -> Places {
        Places { root: Some(self.path("root")), mods: self.path("mods"), packs: self.path("packs") }
    }

    /// A target that starts with `./` is a path in this folder.
    fn selection(&self, target: &str, extra: &[&str]) -> Selection {
        let target = target.strip_prefix("./").map_or(target.into(), |path| self.path(path).display().to_string());
        Selection { target, extra: extra.iter().map(|path| self.path(path)).collect() }
    }

    pub(crate) fn load(&self, target: &str, extra: &[&str]) -> (ModSet, Vec<Diagnostic>) {
        self.load_with(&self.selection(target, extra), &mut FileCache::default()).unwrap()
    }

    fn load_with(&self, selection: &Selection, cache: &mut FileCache) -> Result<(ModSet, Vec<Diagnostic>), Diagnostic> {
        let mut diagnostics = Vec::new();
        loader::load_from(&self.places(), selection, cache, &mut diagnostics).map(|set| (set, diagnostics))
    }
}

pub(crate) fn manifest(id: &str, version: &str, rest: &str) -> String {
    format!("(id: {id:?}, version: {version:?}, {rest})")
}

/// There must be one diagnostic for each list, in order, whose text has all of that list's parts.
#[track_caller]
pub(crate) fn assert_reported(diagnostics: &[Diagnostic], expected: &[&[&str]]) {
    let texts: Vec<String> = diagnostics.iter().map(Diagnostic::render).collect();
    assert_eq!(texts.len(), expected.len(), "expected {expected:?}, got:\n{}", texts.join("\n"));
    for (text, parts) in texts.iter().zip(expected) {
        assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in:\n{text}");
    }
}

fn ids(set: &ModSet) -> Vec<&str> {
    set.mods.iter().map(|loaded| loaded.id.as_str()).collect()
}

#[test]
fn the_published_schemas_are_current() {
    let schemas = [
        ("mod", schemars::schema_for!(Manifest)),
        ("pack", schemars::schema_for!(pack::Pack)),
        ("sound", schemars::schema_for!(crate::sounds::Recipe)),
        ("lock", schemars::schema_for!(Lock)),
    ];
    for (name, schema) in schemas {
        let path = format!("{}/schemas/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
        let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        if std::env::var_os("RIFTLOOM_BLESS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let published = std::fs::read_to_string(&path).unwrap_or_default().replace('\r', "");
        assert!(published == text, "{path} is stale; run the tests with RIFTLOOM_BLESS=1");
    }
}
