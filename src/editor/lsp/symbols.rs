//! The things that a string can name: kinds, records, scripts, sprites, sounds and mods.

use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};

use super::cursor::{Cursor, Expected, qualify};
use super::outline::Outline;
use super::protocol;
use crate::content::{Kind, Record};
use crate::diagnostic::Span;
use crate::editor::index::{Script, split};
use crate::editor::shape::Shape;
use crate::editor::sources::on_disk;
use crate::mods::{Mod, within_compat};
use crate::text_file::TextFile;

pub struct Symbol<'a> {
    pub id: String,
    pub meaning: Meaning<'a>,
}

pub enum Meaning<'a> {
    Kind(&'a Kind),
    /// It has no `record` if it is abstract, or does not load.
    Record {
        kind: &'a Kind,
        span: Span,
        record: Option<&'a Record>,
    },
    Script {
        registry: &'a str,
        script: &'a Script,
    },
    Sprite,
    Sound,
    Mod(&'a Mod),
}

/// All that a string of this shape can name, from the mod being edited.
pub fn fitting<'a>(cursor: &Cursor<'a>, shape: &Shape<'a>) -> Vec<Symbol<'a>> {
    let sources = &cursor.index.sources;
    let symbol = |id: &str, meaning| Symbol { id: id.to_owned(), meaning };
    if shape.has_flag("x-mod") {
        return sources.mods.without_engine().map(|loaded| symbol(&loaded.id, Meaning::Mod(loaded))).collect();
    }
    let mut found = Vec::new();
    if shape.has_flag("x-kind") {
        found.extend(sources.content.kinds().map(|kind| symbol(&kind.id, Meaning::Kind(kind))));
    }
    if shape.has_flag("x-sprite") {
        found.extend(sources.sprites.ids().map(|id| symbol(id, Meaning::Sprite)));
    }
    if shape.has_flag("x-sound") {
        found.extend(sources.sounds.ids().map(|id| symbol(id, Meaning::Sound)));
    }
    if let Some(registry) = shape.text("x-script") {
        let scripts = cursor.index.scripts(registry).iter();
        found.extend(scripts.map(|script| symbol(&script.id, Meaning::Script { registry, script })));
    }
    let own_kind = cursor.kind().filter(|_| shape.has_flag("x-own-kind"));
    if let Some(kind) = own_kind.or_else(|| sources.content.kind(shape.text("x-ref")?)) {
        found.extend(records(cursor, kind, own_kind.is_some()));
    }
    let writer = sources.mods.get(&cursor.file.mod_id);
    found.retain(|symbol| writer.is_none_or(|writer| writer.can_see(split(&symbol.id).0)));
    found
}

/// The loaded records, and those in the file being typed. Only the files tell of abstract ones.
fn records<'a>(cursor: &Cursor<'a>, kind: &'a Kind, with_abstract: bool) -> Vec<Symbol<'a>> {
    let loaded = kind.records.iter().map(|(id, record)| (id.clone(), record.span.clone()));
    let mut spans: std::collections::BTreeMap<String, Span> = loaded.collect();
    let is_other = |file: &&Arc<TextFile>| (&file.mod_id, &file.path) != (&cursor.file.mod_id, &cursor.file.path);
    let files = cursor.index.sources.mods.mods.iter().flat_map(|owner| owner.texts("data", ".ron"));
    let others = files.filter(is_other).filter(|file| with_abstract && file.text.contains("abstract"));
    for file in others.chain([cursor.file]) {
        let outline = Outline::read(&file.text, None);
        if outline.value(0, "kind").is_some_and(|id| qualify(id, &file.mod_id) == kind.id) {
            let span = |range: &Range<usize>| Span { file: file.clone(), range: range.clone() };
            spans.extend(outline.keys_under("define").map(|key| (qualify(key.text, &file.mod_id), span(&key.range))));
        }
    }
    let symbol = |(id, span): (String, Span)| {
        let record = kind.records.get(&id);
        Symbol { id, meaning: Meaning::Record { kind, span, record } }
    };
    spans.into_iter().map(symbol).collect()
}

/// What the string under the cursor names. Where no schema says what it is, a full id is looked for everywhere.
pub fn under<'a>(cursor: &Cursor<'a>) -> Vec<Symbol<'a>> {
    let atom = cursor.atom();
    let shape = match cursor.container() {
        Some(Expected::Value(shape)) if atom.is_key => shape.keys(),
        Some(container) if !atom.is_key => match cursor.at_seat(container, atom.seat) {
            Expected::Value(shape) => shape,
            _ => Shape::default(),
        },
        _ => Shape::default(),
    };
    let id = cursor.qualify(atom.text);
    let mut found = fitting(cursor, &shape);
    let is_marked = !found.is_empty();
    found.retain(|symbol| symbol.id == id || symbol.id == atom.text);
    if is_marked || !atom.text.contains(':') {
        return found;
    }
    let sources = &cursor.index.sources;
    let records = sources.content.kinds().filter_map(|kind| {
        kind.records.get(&id).map(|record| Meaning::Record { kind, span: record.span.clone(), record: Some(record) })
    });
    let scripts = cursor.index.registries.iter().filter_map(|registry| {
        let script = registry.scripts.iter().find(|script| script.id == id)?;
        Some(Meaning::Script { registry: &registry.id, script })
    });
    let sprite = sources.sprites.get(&id).map(|_| Meaning::Sprite);
    let sound = sources.sounds.get(&id).map(|_| Meaning::Sound);
    records.chain(scripts).chain(sprite).chain(sound).map(|meaning| Symbol { id: id.clone(), meaning }).collect()
}

pub fn definition(cursor: &Cursor) -> Option<Value> {
    let locations: Vec<Value> = under(cursor).iter().filter_map(|symbol| location(cursor, symbol)).collect();
    (!locations.is_empty()).then(|| locations.into())
}

fn location(cursor: &Cursor, symbol: &Symbol) -> Option<Value> {
    let mods = &cursor.index.sources.mods;
    let span = match &symbol.meaning {
        Meaning::Kind(kind) => kind.span.clone(),
        Meaning::Record { span, .. } => span.clone(),
        Meaning::Script { script, .. } => cursor.index.origin(script)?,
        Meaning::Mod(loaded) => loaded.manifest_span(&["id"]),
        Meaning::Sprite | Meaning::Sound => {
            let folder = if matches!(symbol.meaning, Meaning::Sprite) { "sprites/" } else { "sounds/" };
            let (owner, name) = (mods.get(split(&symbol.id).0)?, split(&symbol.id).1);
            let is_it = |path: &&str| within_compat(path).starts_with(folder) && crate::assets::name(path) == name;
            Span::whole_line(&TextFile::new(&owner.id, owner.paths().find(is_it)?, ""), 1)
        }
    };
    let path = on_disk(mods.get(&span.file.mod_id)?, &span.file.path).map_err(|error| eprintln!("{error}")).ok()?;
    Some(json!({ "uri": protocol::uri(&path), "range": protocol::range(&span.file, &span.range) }))
}
