//! Finds the records and scripts that can never come into play.
//!
//! Every string in a mod's `lib/` and `scripts/` is taken to be in use, and so is every record of a kind that a script
//! lists. What those name is in use in turn. A registry says through `reached_by` how its scripts come into play.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;

use super::index::{Index, Registry, Script, split};
use super::literal::Literal;
use crate::content::{Kind, OutsideTarget, Record};
use crate::diagnostic::{Diagnostic, Span};
use crate::mods::ENGINE_MOD;
use crate::script::Token;
use crate::text_file::TextFile;

const BY_ID: &str = "id";

/// Its registry's `reached_by`, a script, and where that is defined.
type Defined<'a> = (&'a str, &'a Script, Span);

pub(super) struct Reach<'a> {
    index: &'a Index,
    /// Every string in Lua that may be an id, a bare name or a kind that is listed.
    in_lua: BTreeSet<&'a str>,
    /// The starts of ids that scripts put together.
    prefixes: BTreeSet<&'a str>,
    /// Every string in the records that are in use,
    in_records: BTreeSet<&'a str>,
    /// and those of them under `params`, of which no schema says what they name.
    in_params: BTreeSet<&'a str>,
    /// The scripts that say how they are reached, by the file that defines them.
    defined_in: BTreeMap<(String, String), Vec<Defined<'a>>>,
    /// Where a script, by its id, writes that id or one of its groups. Saying so is no use of it.
    claims: BTreeMap<(&'a str, &'a str), Span>,
    /// A mod that others build on may offer more than those that are loaded take.
    built_on: BTreeSet<&'a str>,
}

impl<'a> Reach<'a> {
    pub fn new(index: &'a Index) -> Self {
        let mut defined_in = BTreeMap::<_, Vec<_>>::new();
        for registry in &index.registries {
            let Some(field) = registry.reached_by.as_deref() else { continue };
            for (script, origin) in registry.scripts.iter().filter_map(|script| Some((script, index.origin(script)?))) {
                defined_in.entry(key_of(&origin.file)).or_default().push((field, script, origin));
            }
        }
        let mods = &index.sources.mods.mods;
        let ids = mods.iter().map(|owner| owner.id.as_str());
        let built_on = ids.filter(|id| mods.iter().any(|other| other.id != *id && other.can_see(id))).collect();
        let (in_lua, prefixes, in_records, in_params, claims) = Default::default();
        Reach { index, in_lua, prefixes, in_records, in_params, defined_in, claims, built_on }
    }

    pub fn read(&mut self, file: &Arc<TextFile>, tokens: &[Token<'a>]) {
        let scripts = self.defined_in.remove(&key_of(file)).unwrap_or_default();
        for literal in Literal::all(tokens) {
            let claimant = scripts.iter().find(|(field, script, origin)| {
                (literal.text == script.id && *field == BY_ID || script.groups.iter().any(|id| id == literal.text))
                    && literal.start >= origin.range.start
                    && literal.is_value_of(field)
                    && !self.claims.contains_key(&(script.id.as_str(), literal.text))
            });
            match claimant {
                Some((_, script, _)) => {
                    drop(self.claims.insert((script.id.as_str(), literal.text), literal.span(file)))
                }
                None => self.add_literal(&literal),
            }
        }
    }

    fn add_literal(&mut self, literal: &Literal<'a, '_>) {
        let is_given_to = |function: &str| literal.follows(&["rl", ".", function, "("]);
        let is_kind =
            is_given_to("get") || is_given_to("check") || is_given_to("records") && literal.precedes(&[")", "["]);
        if is_kind && literal.stands_alone() {
            return;
        }
        self.in_lua.insert(literal.text);
        let start = literal.text.split('%').next().unwrap_or_default();
        if start.contains(':') && (start != literal.text || !literal.stands_alone() || start.ends_with([':', '_', '/']))
        {
            self.prefixes.insert(start);
        }
    }

    /// Also adds each string that is new to `fresh`.
    fn add_value(&mut self, value: &'a Value, is_param: bool, fresh: &mut Vec<&'a str>) {
        let mut add = |text: &'a str| {
            self.in_params.extend(is_param.then_some(text));
            fresh.extend(self.in_records.insert(text).then_some(text));
        };
        match value {
            Value::String(text) => add(text),
            Value::Array(items) => items.iter().for_each(|item| self.add_value(item, is_param, fresh)),
            Value::Object(fields) => {
                fields.keys().for_each(|name| add(name));
                fields.iter().for_each(|(name, field)| self.add_value(field, is_param || name == "params", fresh));
            }
            _ => {}
        }
    }

    fn lua_names(&self, id: &str) -> bool {
        self.in_lua.contains(id) || self.prefixes.iter().any(|start| id.starts_with(start))
    }

    pub fn warnings(mut self) -> Vec<Diagnostic> {
        let mut warnings = self.records();
        for registry in &self.index.registries {
            match registry.reached_by.as_deref() {
                Some(BY_ID) => warnings.extend(self.unnamed_scripts(registry)),
                Some(field) => {
                    warnings.extend(self.unused_groups(registry, field));
                    warnings.extend(self.empty_groups(registry, field));
                }
                None => {}
            }
        }
        warnings
    }

    /// Whether all of a kind's records may be in use, named or not.
    fn is_listed(&self, kind: &Kind) -> bool {
        let (owner, name) = split(&kind.id);
        let has_lua = |id| self.index.sources.mods.get(id).is_some_and(|it| it.paths().any(|p| p.ends_with(".lua")));
        // A kind's id can be put together too, from its mod and its bare name.
        let is_assembled = self.lua_names(&kind.id) && self.in_lua.contains(name);
        owner == ENGINE_MOD || !has_lua(owner) || self.in_lua.contains(kind.id.as_str()) || is_assembled
    }

    fn records(&mut self) -> Vec<Diagnostic> {
        let sources = &self.index.sources;
        let mut kept = BTreeSet::new();
        for owner in &sources.mods.mods {
            kept.extend(owner.manifest.renames.values().map(|id| owner.qualify(id)));
            // A finished record no longer names its parent, so that is read from the files.
            let after_extends = owner.texts("data", ".ron").flat_map(|file| file.text.split("extends").skip(1));
            let is_id = |piece: &&str| !piece.is_empty() && !piece.trim_start().starts_with(':');
            kept.extend(after_extends.filter_map(|rest| rest.split('"').find(is_id)).map(|id| owner.qualify(id)));
        }

        let (mut waiting, mut fresh) = (BTreeMap::<&str, Vec<(&Kind, &Record)>>::new(), Vec::new());
        for kind in sources.content.kinds() {
            let is_listed = self.is_listed(kind);
            for (id, record) in &kind.records {
                let (owner, name) = split(id);
                let is_offered = is_listed || self.built_on.contains(owner) || kept.contains(id);
                if is_offered || self.in_lua.contains(name) || self.lua_names(id) {
                    self.add_value(&record.value, false, &mut fresh);
                } else {
                    waiting.entry(id).or_default().push((kind, record));
                }
            }
        }
        while let Some(id) = fresh.pop() {
            for (_, record) in waiting.remove(id).unwrap_or_default() {
                self.add_value(&record.value, false, &mut fresh);
            }
        }
        let mut warnings = Vec::new();
        for (id, (kind, record)) in waiting.iter().flat_map(|(id, all)| all.iter().map(move |one| (id, one))) {
            let note = format!("no script or record in use names it, and no script lists `{}`", kind.id);
            warnings.push(unreached(&kind.id, id).note(note).at(record.span.clone()));
        }
        warnings
    }

    /// The mod that declares a registry offers its own scripts to others.
    fn suspects(&self, registry: &'a Registry) -> impl Iterator<Item = &'a Script> {
        let is_offered = move |owner: &str| owner == split(&registry.id).0 || self.built_on.contains(owner);
        registry.scripts.iter().filter(move |script| !is_offered(split(&script.id).0))
    }

    fn is_named(&self, registry: &Registry, id: &str) -> bool {
        let content = &self.index.sources.content;
        let is_of_registry = |target: &OutsideTarget| matches!(target, OutsideTarget::Script(of) if *of == registry.id);
        // A boss and its unit often share an id, and naming the one is no use of the other.
        let is_a_record_too = || content.kinds().any(|kind| kind.records.contains_key(id));
        self.lua_names(id)
            || self.in_params.contains(id)
            || self.in_records.contains(id) && !is_a_record_too()
            || content.outside_refs().any(|used| used.id == id && is_of_registry(&used.target))
    }

    fn unnamed(&self, registry: &Registry, script: &Script) -> Option<Diagnostic> {
        let origin = self.index.origin(script).filter(|_| !self.is_named(registry, &script.id))?;
        Some(unreached(&registry.id, &script.id).note("no record or other script names it").at(origin))
    }

    fn unnamed_scripts(&self, registry: &'a Registry) -> Vec<Diagnostic> {
        self.suspects(registry).filter_map(|script| self.unnamed(registry, script)).collect()
    }

    fn unused_groups(&self, registry: &'a Registry, field: &str) -> Vec<Diagnostic> {
        // Games put many ids together from `mod:` alone, which says nothing of their groups.
        let is_assembled =
            |group: &str| self.prefixes.iter().any(|start| !start.ends_with(':') && group.starts_with(start));
        let in_records =
            |group: &str| if group.contains(':') { &self.in_records } else { &self.in_params }.contains(group);
        let is_used = |group: &str| self.in_lua.contains(group) || is_assembled(group) || in_records(group);
        let is_absent = |group: &str| group.contains(':') && self.index.sources.mods.get(split(group).0).is_none();
        let mut warnings = Vec::new();
        for script in self.suspects(registry) {
            if script.groups.is_empty() {
                warnings.extend(self.unnamed(registry, script));
            }
            // It may also be meant for a game that is not loaded.
            let is_reached = script.groups.iter().any(|group| is_used(group));
            for group in script.groups.iter().filter(|group| !(is_used(group) || is_reached && is_absent(group))) {
                let (sort, id) = (split(&registry.id).1, &script.id);
                let known = groups_of(registry).filter(|other| is_used(other)).chain(self.in_params.iter().copied());
                let message = format!("nothing draws from `{group}`, which the {sort} `{id}` has in its `{field}`");
                let place = self.claims.get(&(id.as_str(), group.as_str())).cloned();
                let warning = Diagnostic::warning(message).suggest(group, known);
                warnings.extend(place.or_else(|| self.index.origin(script)).map(|place| warning.at(place)));
            }
        }
        warnings
    }

    /// The other side of a misspelling: `params` that draw from a group which has no script.
    fn empty_groups(&self, registry: &'a Registry, field: &str) -> Vec<Diagnostic> {
        let (known, mut warnings) = (groups_of(registry).collect::<BTreeSet<_>>(), Vec::new());
        let (mut seen, sort) = (BTreeSet::new(), split(&registry.id).1);
        for record in self.index.sources.content.kinds().flat_map(|kind| kind.records.values()) {
            let mut drawn = Vec::new();
            find_params(&record.value, field, &mut String::new(), &mut drawn);
            for (pointer, group) in drawn.into_iter().filter(|(_, group)| !known.contains(group)) {
                let span = record.span_at(&pointer).unwrap_or(&record.span);
                if !self.built_on.contains(span.file.mod_id.as_str()) && seen.insert(span.to_string()) {
                    let warning = Diagnostic::warning(format!("no {sort} has `{group}` in its `{field}`"));
                    warnings.push(warning.suggest(group, known.iter().copied()).at(span.clone()));
                }
            }
        }
        warnings
    }
}

/// Each string in a list `params.FIELD`, at any depth, with its JSON pointer.
fn find_params<'v>(value: &'v Value, field: &str, pointer: &mut String, found: &mut Vec<(String, &'v str)>) {
    let mut descend = |step: &dyn std::fmt::Display, inner: &'v Value| {
        if inner.is_array() || inner.is_object() {
            let length = pointer.len();
            pointer.push_str(&format!("/{step}"));
            find_params(inner, field, pointer, found);
            pointer.truncate(length);
        }
    };
    match value {
        Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| descend(&index, item)),
        Value::Object(fields) => fields.iter().for_each(|(name, inner)| descend(name, inner)),
        _ => {}
    }
    for (index, item) in value["params"][field].as_array().into_iter().flatten().enumerate() {
        found.extend(item.as_str().map(|text| (format!("{pointer}/params/{field}/{index}"), text)));
    }
}

fn key_of(file: &TextFile) -> (String, String) {
    (file.mod_id.clone(), file.path.clone())
}

fn groups_of(registry: &Registry) -> impl Iterator<Item = &str> {
    registry.scripts.iter().flat_map(|script| &script.groups).map(String::as_str)
}

fn unreached(sort: &str, id: &str) -> Diagnostic {
    Diagnostic::warning(format!("nothing can reach the {} `{id}`", split(sort).1))
        .help("name it where it should appear, or remove it")
}
