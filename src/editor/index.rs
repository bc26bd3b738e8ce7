//! What the loaded mods define, including whatever loaded in spite of errors.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::diagnostic::{Diagnostic, Span};
use crate::game::Loader;
use crate::mods::Selection;
use crate::script::plain::Purpose;
use crate::script::{Sources, Vm};

pub struct Index {
    pub(super) sources: Arc<Sources>,
    pub(super) registries: Vec<Registry>,
}

#[derive(Deserialize)]
pub(super) struct Registry {
    pub id: String,
    /// Each with its type, in quotes.
    pub fields: Vec<(String, String)>,
    /// A Lua pattern for the names of further functions.
    pub open: Option<String>,
    /// "id", or the field that lists the groups which its scripts are drawn from.
    pub reached_by: Option<String>,
    pub scripts: Vec<Script>,
}

#[derive(Deserialize)]
pub(super) struct Script {
    pub id: String,
    /// "mod/path.lua"
    file: String,
    line: usize,
    /// Each with its default.
    pub params: Vec<(String, String)>,
    /// What it has in the field that its registry is `reached_by`.
    pub groups: Vec<String>,
}

impl Index {
    /// `Err` means that the target names nothing.
    pub fn load(selection: &Selection, diagnostics: &mut Vec<Diagnostic>) -> Result<Index, Diagnostic> {
        Index::of(&Loader::new(selection.clone()).draft(BTreeMap::new(), diagnostics)?)
    }

    pub fn of(vm: &Vm) -> Result<Index, Diagnostic> {
        let outline = vm.read(&vm.call("outline", ())?, Purpose::Message, "a registry")?;
        let registries = serde_json::from_value(outline)
            .map_err(|error| Diagnostic::error(format!("a registry is malformed: {error}")))?;
        Ok(Index { sources: vm.sources().clone(), registries })
    }

    /// Keeps the scripts of an earlier load that did not run in this one, as when they read a half-typed file.
    pub(super) fn fill_from(&mut self, earlier: Index) {
        for mut registry in earlier.registries {
            match self.registries.iter_mut().find(|current| current.id == registry.id) {
                Some(current) => {
                    registry.scripts.retain(|old| current.scripts.iter().all(|script| script.id != old.id));
                    current.scripts.append(&mut registry.scripts);
                }
                None => self.registries.push(registry),
            }
        }
    }

    pub(super) fn scripts(&self, registry: &str) -> &[Script] {
        self.registries.iter().find(|found| found.id == registry).map_or(&[], |found| &found.scripts)
    }

    /// Where a script was defined, or last changed.
    pub(super) fn origin(&self, script: &Script) -> Option<Span> {
        let (mod_id, path) = script.file.split_once('/')?;
        Some(Span::whole_line(self.sources.mods.get(mod_id)?.text(path)?, script.line))
    }

    /// The comment above a script, or else the one that opens its file if the file is named after it.
    pub(super) fn summary(&self, script: &Script) -> String {
        let Some(origin) = self.origin(script) else { return String::new() };
        let above = comment_above(&origin.file.text, origin.range.start);
        let has_own_file = origin.file.path.ends_with(&format!("/{}.lua", split(&script.id).1));
        if above.is_empty() && has_own_file { opening_comment(&origin.file.text) } else { above }
    }
}

/// The mod and the name of an id.
pub(super) fn split(id: &str) -> (&str, &str) {
    id.split_once(':').unwrap_or(("", id))
}

/// The prose of the Lua comment just above the line that holds an offset.
pub(super) fn comment_above(text: &str, offset: usize) -> String {
    let before = &text[..text[..offset].rfind('\n').map_or(0, |newline| newline + 1)];
    let mut lines: Vec<&str> = before.lines().rev().take_while(is_comment).collect();
    lines.reverse();
    prose(lines.into_iter())
}

pub(super) fn opening_comment(text: &str) -> String {
    let is_preamble =
        |line: &&str| line.is_empty() || ["---@meta", "--#", "--!"].iter().any(|mark| line.starts_with(mark));
    prose(text.lines().skip_while(is_preamble).take_while(|line| line.starts_with("-- ")))
}

fn is_comment(line: &&str) -> bool {
    line.trim_start().starts_with("--")
}

fn prose<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let words = lines.map(|line| line.trim_start().trim_start_matches('-').trim());
    words.filter(|line| !line.starts_with(['@', '#']) && !line.starts_with("stylua:")).collect::<Vec<_>>().join(" ")
}
