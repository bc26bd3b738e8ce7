//! The reference, as Markdown: for each mod a page of its kinds, registries and hooks, and one of the
//! modules that it exports.
//!
//! A page lists only what its own mod declares, and has no line numbers, so it changes rarely.

mod annotations;
mod kinds;

use std::path::Path;

use super::index::{Index, comment_above, split};
use super::sources::{embedded_files, write};
use crate::diagnostic::Diagnostic;
use crate::mods::{ENGINE_MOD, Mod};
use crate::script::tokens;

pub fn write_reference(index: &Index, out: &Path) -> Result<(), Diagnostic> {
    for owner in &index.sources.mods.mods {
        let content = [kinds::sections(&index.sources.content, &owner.id), registries(index, owner), hooks(owner)];
        let pages = [("", "kinds, registries and hooks", content.concat()), ("-lua", "Lua modules", modules(owner))];
        for (suffix, subject, body) in pages.iter().filter(|(_, _, body)| !body.is_empty()) {
            let heading = format!("# `{}`: {subject}\n\nWritten by `riftloom reference` from the sources.\n", owner.id);
            write(&out.join(format!("{}{suffix}.md", owner.id)), heading + &as_text(body))?;
        }
    }
    Ok(())
}

/// The registries that a mod declares, and the scripts that it adds to any.
fn registries(index: &Index, owner: &Mod) -> String {
    let mut text = String::new();
    for registry in &index.registries {
        let own = registry.scripts.iter().filter(|script| split(&script.id).0 == owner.id);
        let scripts = own.map(|script| {
            let params = script.params.iter().map(|(name, default)| format!("`{name} = {default}`"));
            vec![format!("`{}`", script.id), params.collect::<Vec<_>>().join(", "), index.summary(script)]
        });
        let scripts = table(&["Script", "Parameters", "Does"], scripts.collect());
        let is_declared_here = split(&registry.id).0 == owner.id;
        if is_declared_here || !scripts.is_empty() {
            text += &format!("\n### `{}`\n", registry.id);
        }
        if is_declared_here {
            let fields = registry.fields.iter().map(|(name, form)| format!("`{name}: {}`", form.trim_matches('"')));
            let open = registry.open.iter().map(|pattern| format!("functions whose names match `{pattern}`"));
            let fields: Vec<String> = fields.chain(open).collect();
            if !fields.is_empty() {
                text += &format!("\nA definition has {}.\n", fields.join(", "));
            }
        }
        text += &scripts;
    }
    section("Registries", text)
}

fn hooks(owner: &Mod) -> String {
    let mut rows = Vec::new();
    for file in owner.texts("lib", ".lua").chain(owner.texts("scripts", ".lua")) {
        for call in tokens(&file.text).windows(5) {
            if call.iter().map(|token| token.text).take(4).eq(["rl", ".", "hook", "("]) && call[4].text.contains(':') {
                let id = call[4].text.trim_matches(['"', '\'']);
                rows.push(vec![format!("`{id}`"), comment_above(&file.text, call[0].start)]);
            }
        }
    }
    rows.sort();
    section("Hooks", table(&["Hook", "Listener"], rows))
}

fn modules(owner: &Mod) -> String {
    let name = |path: &str| path.trim_end_matches(".lua").replace('/', ".");
    if owner.id == ENGINE_MOD {
        let files = embedded_files("data/lua").into_iter();
        return files.map(|(path, bytes)| annotations::module(&name(&path), &String::from_utf8_lossy(bytes))).collect();
    }
    let files = owner.texts("lib", ".lua").filter(|file| file.path.starts_with("lib/"));
    let named = files.map(|file| (format!("{}.{}", owner.id, name(&file.path)), file.text.as_str()));
    let (exported, private): (Vec<(String, &str)>, _) = named.partition(|(name, _)| owner.exports(name));
    let page: String = exported.iter().map(|(name, source)| annotations::module(name, source)).collect();
    let types = annotations::types_named_in(&page, private.iter().map(|(_, source)| *source));
    page + &section("Other types", types)
}

fn section(title: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("\n## {title}\n{body}") }
}

fn paragraph(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("\n{text}\n") }
}

/// Nothing, if there are no rows.
fn table(headings: &[&str], rows: Vec<Vec<String>>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let line = |cells: &Vec<String>| {
        let cells: Vec<String> = cells.iter().map(|cell| cell.replace('|', "\\|").replace('\n', " ")).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let body: String = rows.iter().map(line).collect();
    format!("\n| {} |\n{}|\n{body}", headings.join(" | "), "|---".repeat(headings.len()))
}

/// Keeps a mod's words from being read as HTML.
fn as_text(markdown: &str) -> String {
    let escape = |line: &str| {
        let pieces: Vec<&str> = line.split('`').collect();
        let is_plain = pieces.len() % 2 == 1 && !line.contains("``") && !line.contains("\\`");
        let escaped = pieces.iter().enumerate().map(|(index, piece)| match is_plain && index % 2 == 1 {
            true => (*piece).to_owned(),
            false => piece.replace('<', "&lt;"),
        });
        escaped.collect::<Vec<_>>().join("`") + "\n"
    };
    crate::diagnostic::printable(markdown).lines().map(escape).collect()
}
