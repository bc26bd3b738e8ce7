//! What differs between two loads of the same mods.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::content::Record;
use crate::script::Sources;

/// A field of a record, or a file that is not content. `None` is "not there".
pub struct Edit {
    pub subject: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl std::fmt::Display for Edit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [before, after] = [&self.before, &self.after].map(|value| value.as_deref().unwrap_or("∅"));
        write!(f, "{}: {before} → {after}", self.subject)
    }
}

impl Edit {
    pub fn between(before: &Sources, after: &Sources) -> Vec<Edit> {
        let (old, new, mut edits) = (records(before), records(after), Vec::new());
        for key @ (_, id) in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            match (old.get(key), new.get(key)) {
                (Some(old), Some(new)) if old.value == new.value => {}
                (Some(old), Some(new)) => edits.extend(fields(id, old, new)),
                (old, new) => {
                    let [before, after] = [old, new].map(|record| record.map(|_| key.0.to_owned()));
                    edits.push(Edit { subject: (*id).into(), before, after });
                }
            }
        }
        let (old, new) = (scripts(before), scripts(after));
        for path in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            edits.extend(first_changed_line(path, old.get(path).copied(), new.get(path).copied()));
        }
        edits
    }
}

/// By kind and id.
fn records(sources: &Sources) -> BTreeMap<(&str, &str), &Record> {
    let kinds = sources.content.kinds();
    kinds.flat_map(|kind| kind.records.iter().map(|(id, record)| ((kind.id.as_str(), id.as_str()), record))).collect()
}

fn fields(id: &str, old: &Record, new: &Record) -> Vec<Edit> {
    let leaves = |record: &Record| -> BTreeMap<String, Value> {
        record.why().into_iter().map(|field| (field.path, field.value)).collect()
    };
    let (old, new) = (leaves(old), leaves(new));
    let paths: BTreeSet<&String> =
        old.keys().chain(new.keys()).filter(|path| old.get(*path) != new.get(*path)).collect();
    let edit = |path: &String| {
        let [before, after] = [&old, &new].map(|leaves| leaves.get(path).map(Value::to_string));
        Edit { subject: format!("{id} {path}"), before, after }
    };
    paths.into_iter().map(edit).collect()
}

fn scripts(sources: &Sources) -> BTreeMap<String, &str> {
    let files =
        sources.mods.mods.iter().flat_map(|owner| owner.texts("lib", ".lua").chain(owner.texts("scripts", ".lua")));
    files.map(|file| (format!("{}/{}", file.mod_id, file.path), file.text.as_str())).collect()
}

fn first_changed_line(path: &str, old: Option<&str>, new: Option<&str>) -> Option<Edit> {
    if old == new {
        return None;
    }
    let index =
        old.unwrap_or_default().lines().zip(new.unwrap_or_default().lines()).take_while(|(a, b)| a == b).count();
    let [before, after] = [old, new].map(|text| Some(text?.lines().nth(index)?.trim().to_owned()));
    Some(Edit { subject: format!("{path}:{}", index + 1), before, after })
}
