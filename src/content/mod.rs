//! The content pipeline: RON files and JSON Schemas in, checked records out.
//!
//! A record is its resolved parent, then its own fields, then defaults, then its patches in load order, then every
//! `patch_where` that matches. Each part of it keeps the place that wrote it, and errors point there.
//!
//! A kind is resolved from its schema, its data files and the manifests alone, so an unchanged kind is reused on a
//! reload. Whatever crosses kinds is checked afterwards, in `references`. `tests::cache` notices a breach.

mod arithmetic;
mod cache;
mod conflicts;
mod conform;
mod data_file;
mod envelope;
mod explain;
mod finish;
mod ids;
mod load;
mod merge;
mod operator;
mod patch;
mod patch_where;
mod path;
mod record;
mod references;
mod resolve;
pub mod ron;
mod schema;
#[cfg(test)]
mod tests;
mod traced;
mod validate;
mod wording;
mod work;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::diagnostic::Diagnostic;
use crate::mods::ModSet;
pub use cache::ContentCache;
pub use envelope::data_file_schema;
pub use record::{Kind, OutsideRef, OutsideTarget, Provenance, Record};
use resolve::Resolved;
pub use traced::Step;

/// How deep a file, a path or a chain of `extends` may go.
const MAX_DEPTH: usize = 64;
/// Lua numbers are doubles, which hold every integer only up to here.
const MAX_INTEGER: i64 = 1 << 53;

/// Every record of a set of mods. After a load with errors, some may be missing or break their schema.
#[derive(Clone, Default)]
pub struct Content {
    kinds: BTreeMap<String, Arc<Resolved>>,
    texts: OnceLock<BTreeMap<String, String>>,
}

impl Content {
    /// Adds every problem to `diagnostics`, in load order and then by file and line.
    pub fn load(mods: &ModSet, cache: &mut ContentCache, diagnostics: &mut Vec<Diagnostic>) -> Content {
        Content { kinds: load::load(mods, cache, diagnostics), texts: OnceLock::new() }
    }

    /// In the order of their ids.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.kinds.values().map(|resolved| &resolved.kind)
    }

    pub fn kind(&self, id: &str) -> Option<&Kind> {
        self.kinds.get(id).map(|resolved| &resolved.kind)
    }

    /// The ids of scripts, sprites and sounds that records name. Each is of a mod that its writer can see.
    pub fn outside_refs(&self) -> impl Iterator<Item = &OutsideRef> {
        self.kinds.values().flat_map(|resolved| &resolved.outside_refs)
    }

    /// The English text of every `x-text` field, by locale key.
    pub fn texts(&self) -> &BTreeMap<String, String> {
        self.texts.get_or_init(|| {
            let texts = self.kinds().flat_map(|kind| kind.records.values()).flat_map(Record::texts);
            texts.map(|(key, text)| (key.to_owned(), text.to_owned())).collect()
        })
    }
}
