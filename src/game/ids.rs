//! Finds, renames and removes the ids in a state by walking it. An id is told from other text by its form, `mod:name`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::rules::Rules;
use crate::diagnostic::Diagnostic;

/// For each kind or registry, the ids of it that a state holds, each with its name in English if it has one.
pub type Uses = BTreeMap<String, BTreeMap<String, String>>;

/// An id that a state uses and the rules do not have.
pub struct Lost {
    pub sort: String,
    pub id: String,
    pub name: String,
    path: String,
}

pub fn uses(state: &Value, rules: &Rules) -> Uses {
    let (content, mut uses) = (&rules.sources().content, Uses::new());
    for id in places(state, rules).keys() {
        for sort in rules.sorts_of(id) {
            let name = content.kind(sort).and_then(|kind| kind.records.get(*id)?.value["name"].as_str());
            uses.entry(sort.clone()).or_default().insert((*id).into(), name.unwrap_or(id).into());
        }
    }
    uses
}

/// Adds the ids that the old rules have and the new lack.
pub fn note_retired(retired: &mut Uses, old: &Rules, new: &Rules) {
    let records = old.sources().content.kinds().flat_map(|kind| kind.records.keys().map(|id| (&kind.id, id)));
    let scripts = old.catalogue.scripts.iter().flat_map(|(sort, ids)| ids.iter().map(move |id| (sort, id)));
    for (sort, id) in records.chain(scripts).filter(|(sort, id)| !new.defines(sort, id)) {
        retired.entry(sort.clone()).or_default().insert(id.clone(), id.clone());
    }
}

/// Of the ids that a state used, those that it still holds and the rules no longer have.
pub fn lost(uses: &Uses, state: &Value, rules: &Rules) -> Vec<Lost> {
    let places = places(state, rules);
    let all = uses.iter().flat_map(|(sort, ids)| ids.iter().map(move |(id, name)| (sort, id, name)));
    // A scenario only starts a run, and often has the id of its boss, which must not go with it.
    all.filter(|(sort, id, _)| *sort != "riftloom:scenario" && !rules.defines(sort, id))
        .filter_map(|(sort, id, name)| {
            Some(Lost {
                sort: sort.clone(),
                id: id.clone(),
                name: name.clone(),
                path: places.get(id.as_str())?.clone(),
            })
        })
        .collect()
}

impl Lost {
    /// With the rules that had it, the error points at the old record.
    pub fn explain(&self, before: Option<&Rules>) -> Diagnostic {
        let Lost { sort, id, path, .. } = self;
        let owner = id.split(':').next().unwrap_or_default();
        let error = Diagnostic::error(format!("the {sort} `{id}` is gone, but this run uses it"))
            .note(format!("it stands at `{path}` in the state"))
            .help(format!("put it back in mod `{owner}`, declare its new id in `renames`, or start a new run"));
        let record = before.and_then(|before| before.sources().content.kind(sort)?.records.get(id));
        record.into_iter().fold(error, |error, record| error.at(record.span.clone()).label("it was defined here"))
    }
}

/// Applies the manifests' `renames` to every id and key.
pub fn rename(value: &mut Value, renames: &BTreeMap<String, String>) {
    match value {
        Value::String(id) => *id = renames.get(id).unwrap_or(id).clone(),
        Value::Array(items) => items.iter_mut().for_each(|item| rename(item, renames)),
        Value::Object(map) => {
            let renamed =
                std::mem::take(map).into_iter().map(|(key, item)| (renames.get(&key).cloned().unwrap_or(key), item));
            map.extend(renamed);
            map.values_mut().for_each(|item| rename(item, renames));
        }
        _ => {}
    }
}

/// How much goes with a lost id.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Only its field, unless it is all that its table names: a ring goes, and its wearer stays.
    Field,
    /// The table that holds it: a unit goes with its class.
    Holder,
}

/// Takes lost ids out of the scenes' data and the stores.
pub fn remove(state: &mut Value, lost: &BTreeSet<&str>, reach: Reach) {
    for scene in state["scenes"].as_array_mut().into_iter().flatten() {
        must_go(&mut scene["data"], lost, reach);
    }
    for (_, store) in state["stores"].as_object_mut().into_iter().flatten() {
        must_go(store, lost, reach);
    }
}

/// Clears out what is inside a value, and says whether the value itself should go.
fn must_go(value: &mut Value, lost: &BTreeSet<&str>, reach: Reach) -> bool {
    match value {
        Value::String(id) => return lost.contains(id.as_str()),
        Value::Array(items) => items.retain_mut(|item| !must_go(item, lost, reach)),
        Value::Object(map) => {
            let ids: Vec<&str> = map.values().filter_map(Value::as_str).filter(|text| text.contains(':')).collect();
            let gone = ids.iter().filter(|id| lost.contains(*id)).count();
            let goes = gone > 0 && (reach == Reach::Holder || gone == ids.len());
            map.retain(|key, item| !lost.contains(key.as_str()) && !must_go(item, lost, reach));
            return goes;
        }
        _ => {}
    }
    false
}

#[derive(Clone)]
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

/// The first place of each id that matters to the rules. The store of an absent mod, and the setup's settings, only
/// wait for their mod to come back.
fn places<'a>(state: &'a Value, rules: &Rules) -> BTreeMap<&'a str, String> {
    let mut places = BTreeMap::new();
    for key in ["scenes", "profile"] {
        collect(&state[key], &mut vec![Step::Key(key)], &mut places);
    }
    for key in ["campaign", "difficulty"] {
        collect(&state["setup"][key], &mut vec![Step::Key("setup"), Step::Key(key)], &mut places);
    }
    let stores = state["stores"].as_object().into_iter().flatten();
    for (owner, store) in stores.filter(|(owner, _)| rules.sources().mods.get(owner).is_some()) {
        collect(store, &mut vec![Step::Key("stores"), Step::Key(owner)], &mut places);
    }
    places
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
pub fn first_difference(before: &Value, after: &Value) -> String {
    let (path, before, after) = differences(before, after, 1).pop().unwrap_or((String::new(), before, after));
    format!("`{path}` is {after}, not {before}")
}

/// The first few innermost places where two values differ, each with what both have there.
pub fn differences<'a>(before: &'a Value, after: &'a Value, most: usize) -> Vec<(String, &'a Value, &'a Value)> {
    let (mut found, mut waiting) = (Vec::new(), vec![(Vec::new(), before, after)]);
    while let Some((path, before, after)) = waiting.pop().filter(|_| found.len() < most) {
        let length = |value: &Value| value.as_array().map_or(0, Vec::len);
        let keys = [before, after].into_iter().filter_map(Value::as_object).flat_map(|map| map.keys());
        let by_key = keys.collect::<BTreeSet<_>>().into_iter().map(|key| (Step::Key(key), &before[key], &after[key]));
        let by_index = (0..length(before).max(length(after))).map(|at| (Step::Index(at), &before[at], &after[at]));
        let inner: Vec<_> = by_key.chain(by_index).filter(|(_, old, new)| old != new).take(most).collect();
        if inner.is_empty() && before != after {
            found.push((spell(&path), before, after));
        }
        waiting.extend(inner.into_iter().rev().map(|(step, old, new)| ([&path[..], &[step]].concat(), old, new)));
    }
    found
}
