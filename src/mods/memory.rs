//! Mods made of text, for tests.

use super::files::{File, Files};
use super::{Manifest, Mod, ModSet, manifest, order};
use crate::diagnostic::Diagnostic;
use crate::text_file::TextFile;

impl ModSet {
    /// Loads exactly these mods. One with no `mod.ron` gets one that depends on every earlier mod.
    pub fn from_memory(mods: &[(&str, &[(&str, &str)])]) -> (ModSet, Vec<Diagnostic>) {
        let mut diagnostics = Vec::new();
        let mut set = ModSet { name: mods.last().map_or("", |(id, _)| id).into(), ..ModSet::default() };
        let mut found = Vec::new();
        for (index, (id, texts)) in mods.iter().enumerate() {
            let file = |path: &str, text: &str| (path.to_owned(), File::Text(TextFile::new(id, path, text)));
            let depends: String = mods[..index].iter().map(|(earlier, _)| format!("{earlier:?}: \"*\", ")).collect();
            let manifest = format!("(id: {id:?}, version: \"0.1.0\", depends: {{ {depends}}})");
            let mut files = Files::from([file(manifest::FILE, &manifest)]);
            files.extend(texts.iter().map(|(path, text)| file(path, text)));
            match Manifest::read(files[manifest::FILE].text().expect("it was added as text")) {
                Ok((manifest, document)) => found.push(Mod::new(manifest, document, files, None)),
                Err(errors) => {
                    diagnostics.extend(errors);
                    set.left_out.insert((*id).into());
                }
            }
        }
        let preferred: Vec<String> = mods.iter().map(|(id, _)| (*id).into()).collect();
        set.mods = order::arrange(found, &preferred, &mut set.left_out, &mut diagnostics);
        set.campaign = set.mods.iter().rev().find_map(|loaded| loaded.manifest.full_campaign());
        (set, diagnostics)
    }
}
