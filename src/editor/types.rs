//! Sets a mod's folder up for `lua-language-server`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::classes::{self, class_name};
use super::index::Index;
use super::sources::{embedded_files, write, write_mod};
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::mods::{Mod, Selection};

/// Marks a folder whose `lua/` and `mods/` are ours to replace.
const MARKER: &str = ".riftloom-types";

/// Writes the engine's annotations, a class for each kind and the sources of the target's dependencies, and a
/// `.luarc.json` if there is none. `out` is by default `.riftloom` in the mod's folder. Gives the folder written.
pub fn write_types(selection: &Selection, out: Option<&Path>) -> Result<PathBuf, Vec<Diagnostic>> {
    let mut diagnostics = Vec::new();
    let index = Index::load(selection, &mut diagnostics).map_err(|error| vec![error])?;
    write_types_of(&index, selection, out, diagnostics)
}

/// A mod with errors needs its editor most, so the load's `diagnostics` matter only if a mod was left out.
pub fn write_types_of(
    index: &Index,
    selection: &Selection,
    out: Option<&Path>,
    diagnostics: Vec<Diagnostic>,
) -> Result<PathBuf, Vec<Diagnostic>> {
    let mods = &index.sources.mods;
    if !mods.left_out.is_empty() || mods.without_engine().next().is_none() {
        return Err(diagnostics);
    }
    let named = Path::new(selection.target.strip_suffix("mod.ron").unwrap_or(&selection.target));
    let is_folder = named.join("mod.ron").is_file();
    let workspace = if is_folder { named } else { Path::new("") };
    let out = out.map_or_else(|| workspace.join(".riftloom"), Path::to_owned);
    let own = mods.get(&mods.name).filter(|_| is_folder);
    write_library(index, own, &out).and_then(|()| configure(workspace, &out)).map_err(|error| vec![error])?;
    Ok(out)
}

fn write_library(index: &Index, own: Option<&Mod>, out: &Path) -> Result<(), Diagnostic> {
    clear(out)?;
    let content = &index.sources.content;
    for (path, bytes) in embedded_files("data/lua") {
        write(&out.join("lua").join(path), with_typed_getters(&String::from_utf8_lossy(bytes), content))?;
    }
    write(&out.join("lua/riftloom/kinds.lua"), classes::declare_all(content))?;
    for loaded in index.sources.mods.without_engine() {
        let folder = out.join("mods").join(&loaded.id);
        if own.is_none_or(|own| own.id != loaded.id) {
            write_mod(loaded, &folder)?;
            continue;
        }
        // `require` starts with the mod's id, which no path inside its folder does. These lead to the live files.
        for module in loaded.paths().filter_map(|path| path.strip_suffix(".lua")) {
            let text = format!("local module = require({:?})\nreturn module\n", module.replace('/', "."));
            write(&folder.join(format!("{module}.lua")), text)?;
        }
    }
    Ok(())
}

/// Removes what an earlier call wrote, and nothing else.
fn clear(out: &Path) -> Result<(), Diagnostic> {
    if !out.exists() {
        write(&out.join(".gitignore"), "*\n")?;
    }
    for folder in [out.join("lua"), out.join("mods")].iter().filter(|folder| folder.exists()) {
        if !out.join(MARKER).exists() {
            let message = format!("`{}` exists, and `riftloom types` did not write it", folder.display());
            return Err(Diagnostic::error(message).help("choose another folder with `--out`"));
        }
        fs::remove_dir_all(folder)
            .map_err(|error| Diagnostic::error(format!("cannot replace `{}`: {error}", folder.display())))?;
    }
    write(&out.join(MARKER), "`riftloom types` replaces lua/ and mods/ here.\n")
}

/// Adds an overload for each kind to the functions that give records.
fn with_typed_getters(annotations: &str, content: &Content) -> String {
    let getters = [("get", ", id: string", "{}"), ("list", "", "{}[]"), ("records", "", "table<string, {}>")];
    getters.iter().fold(annotations.to_owned(), |text, (name, more, result)| {
        let overloads = content.kinds().map(|kind| {
            format!("---@overload fun(kind: {:?}{more}): {}\n", kind.id, result.replace("{}", &class_name(&kind.id)))
        });
        let declaration = format!("function rl.{name}(");
        text.replace(&declaration, &(overloads.collect::<String>() + &declaration))
    })
}

fn configure(workspace: &Path, out: &Path) -> Result<(), Diagnostic> {
    if [".luarc.json", ".luarc.jsonc"].iter().any(|name| workspace.join(name).exists()) {
        return Ok(());
    }
    let real = |path: &Path| Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.to_owned());
    let out = real(out);
    let library = out.strip_prefix(real(workspace)).unwrap_or(&out);
    let folders = ["lua", "mods"].map(|name| library.join(name).to_string_lossy().into_owned());
    let settings = json!({
        "runtime.version": "Lua 5.4",
        "runtime.path": ["?.lua"],
        "runtime.pathStrict": true,
        "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable", "coroutine": "disable" },
        "diagnostics.globals": ["bit32"],
        "diagnostics.libraryFiles": "Disable",
        "workspace.library": folders,
        "workspace.ignoreDir": [library.to_string_lossy()],
        "workspace.checkThirdParty": false,
    });
    write(&workspace.join(".luarc.json"), format!("{settings:#}\n"))
}
