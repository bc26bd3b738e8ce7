//! What the user asked to load, and what those words name.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::catalog::{self, Catalog, Places};
use super::files::FileCache;
use super::manifest;
use super::pack::PackFile;
use super::source::Candidate;
use crate::diagnostic::Diagnostic;

/// A command's `TARGET` and its `--mod` paths.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub target: String,
    #[serde(default)]
    pub extra: Vec<PathBuf>,
}

impl Selection {
    pub fn new(target: impl Into<String>) -> Selection {
        Selection { target: target.into(), extra: Vec::new() }
    }

    /// The same selection, with its meaning kept in any working folder.
    pub fn absolute(&self) -> Selection {
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let is_path = names_a_path(&self.target) && Places::usual().pack(&self.target, &mut Vec::new()).is_none();
        Selection {
            target: if is_path { absolute(Path::new(&self.target)).display().to_string() } else { self.target.clone() },
            extra: self.extra.iter().map(|path| absolute(path)).collect(),
        }
    }
}

/// A word that could be an id is a path only if a mod is there: a stray file named `core` hides nothing.
fn names_a_path(target: &str) -> bool {
    let path = Path::new(target);
    if manifest::is_id(target) { path.join(manifest::FILE).exists() } else { path.exists() }
}

pub(super) enum Target {
    Pack(Box<PackFile>),
    Mod(Box<Candidate>),
}

impl Target {
    pub(super) fn at(path: &Path, cache: &mut FileCache) -> Target {
        match PackFile::at(path) {
            Some(pack) => Target::Pack(Box::new(pack)),
            None => Target::Mod(Box::new(catalog::open_outsider(path, cache))),
        }
    }

    pub(super) fn find(
        target: &str,
        places: &Places,
        catalog: &Catalog,
        cache: &mut FileCache,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Target, Diagnostic> {
        if let Some(pack) = places.pack(target, diagnostics) {
            if names_a_path(target) && places.installed_packs().iter().any(|installed| installed.id == target) {
                let warning = Diagnostic::warning(format!("`{target}` is the installed pack, not the folder here"));
                diagnostics.push(warning.help(format!("write `./{target}` for the folder")));
            }
            return Ok(Target::Pack(Box::new(pack)));
        }
        if !names_a_path(target) {
            if let Some(found) = catalog.pick(target, &[], cache) {
                return Ok(Target::Mod(Box::new(found)));
            }
            if let Some((id, version)) =
                target.split_once('@').filter(|(id, _)| catalog.ids().any(|known| known == *id))
            {
                return exact_version(id, version, catalog.versions(id, cache));
            }
        }
        let path = Path::new(target);
        if path.exists() {
            return Ok(Target::at(path, cache));
        }
        let packs = [places.bundled_packs(), places.installed_packs()].concat();
        let pack_ids: Vec<&str> = packs.iter().map(|pack| pack.id.as_str()).collect();
        Err(Diagnostic::error(format!("there is no pack, mod, folder or zip named `{target}`"))
            .note(format!("the packs are: {}", pack_ids.join(", ")))
            .suggest(target.split('@').next().unwrap_or(target), pack_ids.iter().copied().chain(catalog.ids())))
    }
}

fn exact_version(id: &str, version: &str, copies: Vec<Candidate>) -> Result<Target, Diagnostic> {
    let versions: Vec<String> = copies.iter().filter_map(|copy| Some(copy.version()?.to_string())).collect();
    // With no match, a copy whose version cannot be read may be the one meant, and its errors are the answer.
    let matching = copies.iter().find(|copy| copy.version().is_some_and(|found| found.to_string() == version));
    match matching.or_else(|| copies.iter().find(|copy| copy.version().is_none())) {
        Some(found) => Ok(Target::Mod(Box::new(found.clone()))),
        None => Err(Diagnostic::error(format!("version {version} of `{id}` is not installed"))
            .note(format!("found {}", versions.join(", ")))),
    }
}
