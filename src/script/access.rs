//! Which modules a script may `require`.

use super::blame;
use super::sources::{Sources, hint};
use crate::diagnostic::Diagnostic;
use crate::mods::Mod;

const BUILT_IN: [&str; 3] = ["riftloom", "riftloom.grid", "riftloom.test"];

/// `from` is empty for a script outside any mod, which may require them all.
pub fn permit(sources: &Sources, name: &str, from: &str, is_test: bool) -> Result<(), String> {
    if name.contains(['/', '\\']) || name.split('.').any(str::is_empty) {
        return Err(format!(
            "`{name}` is a path, but `require` reaches only inside mods, by names such as `core.lib.list`"
        ));
    }
    let owner = name.split('.').next().unwrap_or_default();
    let (lender, borrower) = (sources.mods.get(owner), sources.mods.get(from));
    if lender.is_some() && borrower.is_some_and(|borrower| !borrower.can_see(owner)) {
        return Err(format!(
            "mod `{from}` cannot require `{name}`, since it does not depend on `{owner}`; add that to its mod.ron"
        ));
    }
    if !sources.modules.contains_key(name) {
        return Err(no_such_module(sources, name, owner, from));
    }
    let is_outsider = borrower.is_some() && from != owner && !is_test;
    match lender.filter(|lender| is_outsider && !lender.exports(name)) {
        Some(lender) => Err(not_exported(lender, name, from)),
        None => Ok(()),
    }
}

fn no_such_module(sources: &Sources, name: &str, owner: &str, from: &str) -> String {
    // The mod's name, or the way through `compat/`, may have been left out.
    let (start, end) = (format!("{from}."), format!(".{}", name.strip_prefix(&format!("{from}.")).unwrap_or(name)));
    let own = sources.modules.keys().filter(|known| known.starts_with(&start) && known.ends_with(&end));
    if let Some(own) = own.min_by_key(|known| (known.len(), *known)) {
        return format!("there is no module `{name}`; did you mean `{own}`?");
    }
    let advice = match hint(name, sources.modules.keys().map(String::as_str).chain(BUILT_IN)) {
        none if none.is_empty() && sources.mods.get(owner).is_none() => {
            format!("; its first part names a mod, and `{owner}` is not one that `{from}` depends on")
        }
        hint => hint,
    };
    format!("there is no module `{name}`{advice}")
}

fn not_exported(lender: &Mod, name: &str, from: &str) -> String {
    let offer = match lender.manifest.exports.as_deref().unwrap_or_default() {
        [] => "it exports no modules".into(),
        names => format!("under `{}.lib` it exports {}", lender.id, names.join(", ")),
    };
    format!("mod `{from}` cannot require `{name}`, since `{}` does not export it; {offer}", lender.id)
}

/// An error for each of a manifest's `exports` that names no file.
pub fn check_exports(owner: &Mod, diagnostics: &mut Vec<Diagnostic>) {
    let in_lib = owner.paths().filter_map(|path| path.strip_prefix("lib/")?.strip_suffix(".lua"));
    let modules: Vec<String> = in_lib.map(|path| path.replace('/', ".")).collect();
    for name in owner.manifest.exports.iter().flatten().filter(|name| !modules.contains(name)) {
        let error = Diagnostic::error(format!("`exports` names `{name}`, which is no module under lib/"))
            .at(blame::narrow(owner.manifest_span(&["exports"]), &format!("`{name}`")))
            .note("lib/map/rooms.lua is written \"map.rooms\"");
        diagnostics.push(error.suggest(name, modules.iter().map(String::as_str)));
    }
}
