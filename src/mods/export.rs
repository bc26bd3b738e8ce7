//! A pack as one zip: `pack.ron` with its lock, and every mod but the engine's under `mods/`.

use std::collections::BTreeMap;

use semver::Version;

use super::catalog::{Catalog, Places};
use super::files::FileCache;
use super::pack::{self, Pack};
use super::selection::{Selection, Target};
use super::{ModSet, archive, store};
use crate::diagnostic::Diagnostic;

pub struct Export {
    pub pack: Pack,
    pub zip: Vec<u8>,
}

pub(super) fn engine_version() -> Version {
    env!("CARGO_PKG_VERSION").parse().expect("Cargo checks the version")
}

/// Exports `set`, which was loaded from `selection`, to be played in `campaign`.
pub fn export(selection: &Selection, set: &ModSet, campaign: Option<String>) -> Result<Export, Diagnostic> {
    let mut pack = Pack { campaign, engine: Some(engine_version()), ..cover(selection, set)? };
    let mut files = BTreeMap::new();
    for loaded in set.without_engine() {
        pack.add(&loaded.id, &loaded.version);
        pack.lock.mods.push(loaded.locked());
        let contents = store::contents(loaded).into_iter();
        files.extend(contents.map(|(path, bytes)| (format!("mods/{}/{path}", loaded.id), bytes)));
    }
    if pack.mods.is_empty() {
        return Err(Diagnostic::error("there is no mod to export"));
    }
    files.insert(pack::FILE.into(), pack.to_ron().into_bytes());
    Ok(Export { zip: archive::write(&files)?, pack })
}

/// The pack's id, name, description and picture.
fn cover(selection: &Selection, set: &ModSet) -> Result<Pack, Diagnostic> {
    let (places, mut cache) = (Places::usual(), FileCache::default());
    let catalog = Catalog::scan(&places, &mut cache);
    let mut cover = Pack { id: set.name.clone(), ..Pack::default() };
    let (name, description, sprite) =
        match Target::find(&selection.target, &places, &catalog, &mut cache, &mut vec![])? {
            Target::Pack(file) => {
                file.pack().map(|pack| (pack.name.clone(), pack.description.clone(), pack.sprite.clone()))
            }
            Target::Mod(_) => {
                set.get(&set.name).map(|top| (top.manifest.name.clone(), top.manifest.description.clone(), top.cover()))
            }
        }
        .unwrap_or_default();
    (cover.name, cover.description, cover.sprite) = (name, description, sprite);

    // A bundled game with mods on top is another game, and must not go by the same id.
    if catalog.bundled.contains_key(&cover.id) || places.bundled_packs().iter().any(|file| file.id == cover.id) {
        for added in set.without_engine().filter(|loaded| !catalog.bundled.contains_key(&loaded.id)) {
            cover.id += &format!("_{}", added.id);
            cover.name += &format!(" + {}", added.name());
        }
        if cover.id.len() > 64 {
            cover.id = store::marked_id(&cover.id, &cover.id);
        }
    }
    Ok(cover)
}
