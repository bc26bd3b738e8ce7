//! Finds the exact mods that a lock names, whatever else has been installed since.

use std::collections::BTreeSet;
use std::path::Path;

use super::catalog::{self, Catalog, Places};
use super::files::FileCache;
use super::loader::Loader;
use super::selection::{Selection, Target};
use super::source::{Candidate, Wanted};
use super::{ENGINE_MOD, Lock, LockedMod, Mod, ModSet, order, store};
use crate::diagnostic::Diagnostic;

/// The mods of a lock, in its order, or `None` if one is no longer to be had. The engine's own mod holds no rules, so
/// it is always this engine's, whatever hash the lock gives it.
pub fn load_locked(
    selection: &Selection,
    lock: &Lock,
    cache: &mut FileCache,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<ModSet> {
    let places = Places::usual();
    let catalog = Catalog::scan(&places, cache);
    let target = Target::find(&selection.target, &places, &catalog, cache, &mut Vec::new()).ok();
    let extra = selection.extra.iter().filter(|path| path.exists());
    let extra: Vec<Candidate> = extra.map(|path| catalog::open_outsider(path, cache)).collect();
    let mut own = extra.clone();
    match &target {
        Some(Target::Mod(candidate)) => own.push((**candidate).clone()),
        Some(Target::Pack(file)) => own.extend(file.carried(cache)),
        None => {}
    }

    let (mut set, mut problems) = (ModSet::default(), Vec::new());
    let mut found = vec![catalog.pick(ENGINE_MOD, &[], cache)?.load(Wanted::Everything, cache, &mut problems)?];
    for locked in lock.mods.iter().filter(|locked| locked.id != ENGINE_MOD) {
        let (candidate, loaded) = find(locked, &own, &catalog, cache)?;
        set.watched.extend(candidate.source.path().map(ToOwned::to_owned));
        found.push(loaded);
    }
    let ids: Vec<String> = lock.mods.iter().map(|locked| locked.id.clone()).collect();
    set.mods = order::arrange(found, &ids, &mut BTreeSet::new(), &mut problems);
    if ids.iter().any(|id| set.get(id).is_none()) {
        return None;
    }

    let today = target.map(|target| {
        Loader { catalog: &catalog, cache, diagnostics: &mut Vec::new(), wanted: Wanted::Manifest }
            .assemble(&target, extra)
    });
    let is_loaded = |campaign: &String| campaign.split_once(':').is_some_and(|(owner, _)| set.get(owner).is_some());
    let by_manifest = || set.mods.iter().rev().find_map(|loaded| loaded.manifest.full_campaign());
    set.campaign = match today.as_ref().map(|today| today.campaign.clone()) {
        Some(campaign) if campaign.as_ref().is_none_or(is_loaded) => campaign,
        _ => by_manifest(),
    };
    set.is_pack = today.as_ref().is_some_and(|today| today.is_pack);
    set.name = today.map_or_else(|| likely_name(&selection.target), |today| today.name);
    diagnostics.extend(problems);
    cache.sweep();
    Some(set)
}

/// The copy of a mod that has a locked version and hash, looked for in `own` first.
pub(super) fn find(
    locked: &LockedMod,
    own: &[Candidate],
    catalog: &Catalog,
    cache: &mut FileCache,
) -> Option<(Candidate, Mod)> {
    let mut elsewhere = catalog.versions(&locked.id, cache);
    let reserved = store::reserved(&catalog.reserve, locked).filter(|path| path.is_file());
    elsewhere.extend(reserved.map(|path| catalog::open_outsider(&path, cache)));
    matching(locked, own.iter().chain(&elsewhere), cache)
}

pub(super) fn matching<'a>(
    locked: &LockedMod,
    copies: impl Iterator<Item = &'a Candidate>,
    cache: &mut FileCache,
) -> Option<(Candidate, Mod)> {
    copies.filter(|copy| copy.id == locked.id && copy.version() == Some(&locked.version)).find_map(|copy| {
        let loaded = copy.load(Wanted::Everything, cache, &mut Vec::new())?;
        (loaded.hash.to_string() == locked.hash).then(|| (copy.clone(), loaded))
    })
}

/// The id that a target which names nothing any more, such as `frost@0.1.0` or `/old/winter.ron`, probably had.
fn likely_name(target: &str) -> String {
    let name = Path::new(target).file_name().unwrap_or_default().to_string_lossy();
    name.split(['@', '.']).next().unwrap_or_default().to_owned()
}
