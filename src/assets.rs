//! What sprites and sounds share: an id comes from a file's path, and a mod replaces another's only by saying so.

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostic;
use crate::mods::{Mod, within_compat};

/// Gathers the sprites or the sounds of mods, in load order.
pub struct Assets<'a, T> {
    /// "sprite" or "sound".
    noun: &'static str,
    pub by_id: BTreeMap<String, T>,
    paths: BTreeMap<String, &'a str>,
    replaced_by: BTreeMap<String, &'a Mod>,
}

impl<'a, T: Clone> Assets<'a, T> {
    pub fn new(noun: &'static str) -> Self {
        Assets { noun, by_id: BTreeMap::new(), paths: BTreeMap::new(), replaced_by: BTreeMap::new() }
    }

    pub fn add(&mut self, owner: &Mod, path: &'a str, asset: T, diagnostics: &mut Vec<Diagnostic>) {
        let id = format!("{}:{}", owner.id, name(path));
        if let Some(first) = self.paths.get(&id) {
            let message = format!("`{first}` and `{path}` are both the {} `{id}`", self.noun);
            diagnostics.push(Diagnostic::error(message).in_file(&owner.id, path).help("remove or rename one"));
        } else {
            self.paths.insert(id.clone(), path);
            self.by_id.insert(id, asset);
        }
    }

    /// Applies one mod's `replace_sprites` or `replace_sounds`, all at once, so that two can change places.
    pub fn replace(&mut self, author: &'a Mod, wanted: &BTreeMap<String, String>, diagnostics: &mut Vec<Diagnostic>) {
        let (field, mut replacements) = (format!("replace_{}s", self.noun), Vec::new());
        for (old, new) in wanted {
            let span = author.manifest_span(&[&field, old]);
            let (old, new) = (author.qualify(old), author.qualify(new));
            let find = |id: &str| {
                if !author.may_change(id.split(':').next().unwrap_or(id), id, &span)? {
                    return Ok(None);
                }
                let unknown = || Diagnostic::error(format!("there is no {} `{id}`", self.noun)).at(span.clone());
                self.by_id.get(id).map(Some).ok_or_else(|| unknown().suggest(id, self.by_id.keys().map(String::as_str)))
            };
            match find(&old).and_then(|found| if found.is_some() { find(&new) } else { Ok(None) }) {
                Ok(None) => {}
                Ok(Some(asset)) => {
                    let rival = self.replaced_by.insert(old.clone(), author);
                    if let Some(rival) = rival.filter(|rival| !author.can_see(&rival.id)) {
                        let message =
                            format!("`{}` and `{}` both replace `{old}`; the later one wins", rival.id, author.id);
                        let earlier = rival.manifest_span(&[&field, &old]);
                        diagnostics.push(Diagnostic::warning(message).at(span).also(earlier, "replaced here first"));
                    }
                    replacements.push((old, asset.clone()));
                }
                Err(error) => diagnostics.push(error),
            }
        }
        self.by_id.extend(replacements);
    }
}

/// `sprites/units/yeti.svg` is `units/yeti`.
pub fn name(path: &str) -> &str {
    let name = within_compat(path).split_once('/').map_or(path, |(_, name)| name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
