//! What differs between two loads of the same mods.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::content::Record;
use crate::script::Sources;

const MOST_LINES: usize = 4;

/// A field of a record, or some lines of a script. `None` is "not there".
pub struct Edit {
    pub subject: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl std::fmt::Display for Edit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [before, after] =
            [&self.before, &self.after].map(|value| value.as_deref().unwrap_or("∅").replace('\n', " "));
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
            let [old, new] = [&old, &new].map(|scripts| scripts.get(path).copied().unwrap_or_default());
            if old != new {
                edits.extend(changed_lines(path, old, new));
            }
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

/// Each line that was rewritten or, if lines came or went, the stretch from the first change to the last.
fn changed_lines(path: &str, old: &str, new: &str) -> Vec<Edit> {
    let [old, new]: [Vec<&str>; 2] = [old, new].map(|text| text.lines().collect());
    let edit = |index: usize, old: &[&str], new: &[&str]| {
        let [before, after] = [old, new].map(|lines| {
            let shown = lines.iter().take(MOST_LINES).map(|line| line.trim());
            let shown: Vec<&str> = shown.chain((lines.len() > MOST_LINES).then_some("…")).collect();
            (!shown.is_empty()).then(|| shown.join("\n"))
        });
        Edit { subject: format!("{path}:{}", index + 1), before, after }
    };
    if old.len() == new.len() {
        let changed = (0..old.len()).filter(|index| old[*index] != new[*index]);
        return changed.map(|index| edit(index, &old[index..=index], &new[index..=index])).collect();
    }
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    vec![edit(head, &old[head..old.len() - tail], &new[head..new.len() - tail])]
}

#[cfg(test)]
mod tests {
    use super::changed_lines;

    #[test]
    fn a_scripts_edits_are_its_changed_lines() {
        let edits = |old, new| changed_lines("a.lua", old, new).iter().map(ToString::to_string).collect::<Vec<_>>();
        assert_eq!(edits("a\nb\nc", "x\nb\ny"), ["a.lua:1: a → x", "a.lua:3: c → y"]);
        assert_eq!(edits("a\nc", "a\n  b\nc"), ["a.lua:2: ∅ → b"]);
        assert_eq!(edits("a\na\nb", "a\nb"), ["a.lua:2: a → ∅"]);
        assert_eq!(edits("", "1\n2\n3\n4\n5"), ["a.lua:1: ∅ → 1 2 3 4 …"]);
    }
}
