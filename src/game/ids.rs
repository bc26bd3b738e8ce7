//! Finds things in a state by walking it. An id is told from other text by its form, `mod:name`.

use std::collections::BTreeMap;

use serde_json::Value;

use super::rules::Rules;
use crate::diagnostic::Diagnostic;

/// For each kind or registry, the ids of it that a state holds, and one place where each stands.
pub type Uses = BTreeMap<String, BTreeMap<String, String>>;

pub fn uses(state: &Value, rules: &Rules) -> Uses {
    let mut places = BTreeMap::new();
    collect(state, &mut Vec::new(), &mut places);
    let mut uses = Uses::new();
    for sort in rules.sources().content.kinds().map(|kind| &kind.id).chain(rules.catalogue.scripts.keys()) {
        for (id, path) in places.iter().filter(|(id, _)| defines(rules, sort, id)) {
            uses.entry(sort.clone()).or_default().insert((*id).into(), path.clone());
        }
    }
    uses
}

/// An error for each id that the rules no longer have. With the rules that had it, it points at the old record.
pub fn lost(uses: &Uses, rules: &Rules, before: Option<&Rules>) -> Vec<Diagnostic> {
    let all = uses.iter().flat_map(|(sort, ids)| ids.iter().map(move |(id, path)| (sort, id, path)));
    all.filter(|(sort, id, _)| !defines(rules, sort, id))
        .map(|(sort, id, path)| {
            let owner = id.split(':').next().unwrap_or_default();
            let error = Diagnostic::error(format!("the {sort} `{id}` is gone, but this run uses it"))
                .note(format!("it stands at `{path}` in the state"))
                .help(format!("put it back in mod `{owner}`, or start a new run"));
            let record = before.and_then(|before| before.sources().content.kind(sort)?.records.get(id));
            record.into_iter().fold(error, |error, record| error.at(record.span.clone()).label("it was defined here"))
        })
        .collect()
}

fn defines(rules: &Rules, sort: &str, id: &str) -> bool {
    rules.sources().content.kind(sort).is_some_and(|kind| kind.records.contains_key(id))
        || rules.catalogue.scripts.get(sort).is_some_and(|ids| ids.contains(id))
}

enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// As Lua would write it, counting from 1.
fn spell(path: &[Step]) -> String {
    let steps = path.iter().map(|step| match step {
        Step::Key(key) => format!(".{key}"),
        Step::Index(index) => format!("[{}]", index + 1),
    });
    steps.collect::<String>().trim_start_matches('.').into()
}

fn collect<'a>(value: &'a Value, path: &mut Vec<Step<'a>>, places: &mut BTreeMap<&'a str, String>) {
    let mut descend = |step, item| {
        if let Step::Key(key) = step
            && key.contains(':')
        {
            places.entry(key).or_insert_with(|| spell(path));
        }
        path.push(step);
        collect(item, path, places);
        path.pop();
    };
    match value {
        Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| descend(Step::Index(index), item)),
        Value::Object(map) => map.iter().for_each(|(key, item)| descend(Step::Key(key), item)),
        Value::String(text) if text.contains(':') => drop(places.entry(text).or_insert_with(|| spell(path))),
        _ => {}
    }
}

/// Where two states first differ, in words.
pub fn first_difference(mut before: &Value, mut after: &Value) -> String {
    let mut path = Vec::new();
    loop {
        let length = |value: &Value| value.as_array().map_or(0, Vec::len);
        let keys = [before, after].into_iter().filter_map(Value::as_object).flat_map(|map| map.keys());
        let by_key = keys.map(|key| (Step::Key(key), &before[key], &after[key]));
        let by_index = (0..length(before).max(length(after))).map(|at| (Step::Index(at), &before[at], &after[at]));
        match by_key.chain(by_index).find(|(_, old, new)| old != new) {
            Some((step, old, new)) => {
                path.push(step);
                (before, after) = (old, new);
            }
            None => return format!("`{}` is {after}, not {before}", spell(&path)),
        }
    }
}
