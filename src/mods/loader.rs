//! From a selection to a set of mods.

use std::collections::{BTreeMap, BTreeSet};

use semver::VersionReq;

use super::catalog::{self, Catalog, Places};
use super::document::Document;
use super::files::FileCache;
use super::pack::{Pack, PackFile};
use super::selection::{Selection, Target};
use super::source::{Candidate, Wanted};
use super::{ENGINE_MOD, Mod, ModSet, locked, order};
use crate::diagnostic::Diagnostic;

type Chosen = BTreeMap<String, Candidate>;

/// Fails only when the target or a `--mod` path names nothing. A broken mod is reported and left out, with those that
/// depend on it, and the others load.
pub fn load(
    selection: &Selection,
    cache: &mut FileCache,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<ModSet, Diagnostic> {
    load_from(&Places::usual(), selection, cache, diagnostics)
}

pub(super) fn load_from(
    places: &Places,
    selection: &Selection,
    cache: &mut FileCache,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<ModSet, Diagnostic> {
    if let Some(path) = selection.extra.iter().find(|path| !path.exists()) {
        return Err(Diagnostic::error(format!("`--mod` names no folder or zip: `{}`", path.display())));
    }
    let catalog = Catalog::scan(places, cache);
    let target = Target::find(&selection.target, places, &catalog, cache, diagnostics)?;
    let extra = selection.extra.iter().map(|path| catalog::open_outsider(path, cache)).collect();
    let set = Loader { catalog: &catalog, cache, diagnostics, wanted: Wanted::Everything }.assemble(&target, extra);
    cache.sweep();
    Ok(set)
}

pub(super) struct Loader<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) cache: &'a mut FileCache,
    pub(super) diagnostics: &'a mut Vec<Diagnostic>,
    pub(super) wanted: Wanted,
}

impl Loader<'_> {
    pub(super) fn assemble(&mut self, target: &Target, extra: Vec<Candidate>) -> ModSet {
        let mut set = ModSet::default();
        let mut given = self.by_id(extra);
        let (pack, preferred) = match target {
            Target::Mod(candidate) => {
                set.name = candidate.id.clone();
                given.entry(candidate.id.clone()).or_insert_with(|| (**candidate).clone());
                (None, vec![candidate.id.clone()])
            }
            Target::Pack(file) => {
                (set.name, set.is_pack) = (file.id.clone(), true);
                set.watched.extend(file.path.clone());
                let pack = file.read.as_ref().map_err(|errors| self.diagnostics.extend_from_slice(errors)).ok();
                set.left_out = self.pin(file, &mut given);
                (pack, pack.map(|(pack, _)| pack.order.clone()).unwrap_or_default())
            }
        };
        let mut chosen = self.choose(&given, pack.map(|(pack, _)| pack));
        chosen.retain(|id, _| !set.left_out.contains(id));
        if let Some((pack, document)) = pack {
            let unmet = self.unmet_by(pack, document, &chosen, &set.left_out);
            set.left_out.extend(unmet);
        }
        let mut found = Vec::new();
        for (id, candidate) in &chosen {
            set.watched.extend(candidate.source.path().map(ToOwned::to_owned));
            if pack.is_none_or(|(pack, _)| pack.pinned(id).is_none()) {
                self.diagnostics.extend(self.catalog.passed_over(candidate));
            }
            match candidate.load(self.wanted, self.cache, self.diagnostics) {
                Some(loaded) => found.push(loaded),
                None => drop(set.left_out.insert(id.clone())),
            }
        }
        set.mods = order::arrange(found, &preferred, &mut set.left_out, self.diagnostics);

        // A mod added on top never changes which game is played.
        let is_asked_for =
            |loaded: &&Mod| preferred.iter().filter_map(|id| set.get(id)).any(|top| top.can_see(&loaded.id));
        let by_manifest = set.mods.iter().rev().filter(is_asked_for).find_map(|loaded| loaded.manifest.full_campaign());
        set.campaign = pack.and_then(|(pack, _)| pack.campaign.clone()).or(by_manifest);
        set
    }

    /// Adds the mods that a pack locks or holds, but for those already given. Returns the ids that it cannot find.
    fn pin(&mut self, file: &PackFile, given: &mut Chosen) -> BTreeSet<String> {
        let mut missing = BTreeSet::new();
        let Ok((pack, document)) = &file.read else { return missing };
        let mut carried: Chosen = file.carried(self.cache).into_iter().map(|copy| (copy.id.clone(), copy)).collect();
        for wanted in &pack.lock.mods {
            let (id, version) = (&wanted.id, &wanted.version);
            let (found, problem, help) = match carried.remove(id) {
                _ if given.contains_key(id) => continue,
                Some(own) => (
                    locked::matching(wanted, [&own].into_iter(), self.cache),
                    format!("the copy of `{id}` in the pack `{}` does not match its lock", pack.id),
                    "it was damaged or edited after it was exported; export it again",
                ),
                None => (
                    locked::find(wanted, &[], self.catalog, self.cache),
                    format!(
                        "the pack `{}` needs `{id}` {version} ({}), which is not installed",
                        pack.id,
                        wanted.short_hash()
                    ),
                    "install the pack, or that mod, again",
                ),
            };
            if let Some((candidate, _)) = found {
                given.insert(id.clone(), candidate);
            } else {
                self.diagnostics.push(Diagnostic::error(problem).at(document.span(&["mods", id])).help(help));
                missing.insert(id.clone());
            }
        }
        for (id, candidate) in carried {
            given.entry(id).or_insert(candidate);
        }
        missing
    }

    fn by_id(&mut self, extra: Vec<Candidate>) -> Chosen {
        let mut given = Chosen::new();
        for candidate in extra {
            let real_path = |candidate: &Candidate| candidate.source.path()?.canonicalize().ok();
            match given.get(&candidate.id).map(|first| (real_path(first), real_path(&candidate))) {
                None => drop(given.insert(candidate.id.clone(), candidate)),
                Some((Some(first), Some(second))) if first != second => {
                    let error =
                        Diagnostic::error(format!("two mods given with `--mod` have the id `{}`", candidate.id))
                            .note(format!("they are `{}` and `{}`", first.display(), second.display()));
                    self.diagnostics.push(match &candidate.header {
                        Ok(header) => error.at(header.document.span(&["id"])),
                        Err(_) => error.in_file(&candidate.id, ""),
                    });
                }
                Some(_) => {}
            }
        }
        given
    }

    /// Follows `depends` from the given mods and the pack's. A requirement met late can change an earlier choice of
    /// version, so the walk repeats until it learns of no new one.
    fn choose(&mut self, given: &Chosen, pack: Option<&Pack>) -> Chosen {
        let listed = pack.into_iter().flat_map(|pack| &pack.mods);
        let mut requirements: BTreeMap<String, Vec<VersionReq>> =
            listed.map(|(id, needed)| (id.clone(), vec![needed.clone()])).collect();
        let roots: Vec<String> = requirements.keys().chain(given.keys()).cloned().chain([ENGINE_MOD.into()]).collect();
        loop {
            let mut chosen = Chosen::new();
            let mut must_repeat = false;
            let mut waiting = roots.clone();
            while let Some(id) = waiting.pop() {
                if chosen.contains_key(&id) {
                    continue;
                }
                let needed = requirements.get(&id).map_or(&[][..], Vec::as_slice);
                let Some(candidate) = given.get(&id).cloned().or_else(|| self.catalog.pick(&id, needed, self.cache))
                else {
                    continue;
                };
                if let Ok(header) = &candidate.header {
                    waiting.extend(header.manifest.depends.keys().cloned());
                    for (other, needed) in header.manifest.depends.iter().chain(&header.manifest.optional) {
                        let known = requirements.entry(other.clone()).or_default();
                        if !known.contains(needed) {
                            known.push(needed.clone());
                            let version = chosen.get(other).and_then(Candidate::version);
                            must_repeat |= version.is_some_and(|version| !order::accepts(needed, version));
                        }
                    }
                }
                chosen.insert(id, candidate);
            }
            if !must_repeat {
                return chosen;
            }
        }
    }

    /// Reports the pack's mods that are missing or of another version, and returns their ids.
    fn unmet_by(
        &mut self,
        pack: &Pack,
        document: &Document,
        chosen: &Chosen,
        reported: &BTreeSet<String>,
    ) -> Vec<String> {
        let mut unmet = Vec::new();
        for (id, needed) in pack.mods.iter().filter(|(id, _)| !reported.contains(*id)) {
            let error = |found: &dyn std::fmt::Display| {
                Diagnostic::error(format!("the pack `{}` needs `{id}` {needed}, but found {found}", pack.id))
                    .at(document.span(&["mods", id]))
            };
            self.diagnostics.push(match chosen.get(id).map(Candidate::version) {
                None => error(&"no such mod")
                    .suggest(id, self.catalog.ids())
                    .help("install it, or add it with `--mod PATH`"),
                Some(Some(version)) if !order::accepts(needed, version) => error(version),
                Some(_) => continue,
            });
            unmet.push(id.clone());
        }
        unmet
    }
}
