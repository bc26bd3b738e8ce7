//! What scripts count, what mods declare about it, and how the two are laid out as tables.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::run::Run;
use super::tally::Tally;
use crate::diagnostic::Diagnostic;
use crate::script::Sources;
use crate::script::plain::Purpose;

const KIND: &str = "riftloom:measure";
/// The measures that every game shares go by their bare names, such as `player_actions`.
const UNSAID: &str = "core:";
/// After every measure that is declared.
const UNDECLARED_ORDER: i64 = i64::MAX;

/// A record of [`KIND`], with its texts in words.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Measure {
    #[serde(default)]
    id: String,
    pub name: String,
    pub description: Option<String>,
    pub chart: Chart,
    pub sort: Sort,
    order: i64,
    pub live: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Chart {
    /// The mean over the runs that counted it.
    #[default]
    Mean,
    /// The share of runs that counted it.
    Share,
    /// That share, and how many of those runs were won.
    Picks,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    #[default]
    Play,
    Most,
}

/// The declared measures, in load order. They are kept with results, so that `merge` needs no mods.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Measures(Vec<Measure>);

/// What one run counted under one name.
pub struct Count {
    pub key: String,
    pub total: f64,
    pub label: Label,
}

/// Labels compare in the order of play. Of those that runs give a row, the least is kept.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Label {
    order: Option<i64>,
    /// How many of its measure's headings, and how many of its rows, the run had counted before it.
    place: (usize, usize),
    pub heading: Option<String>,
    pub name: String,
}

/// One measure with its rows. One that is counted whole has a single row, with an empty name.
pub struct Table<'a> {
    pub measure: Measure,
    pub is_whole: bool,
    /// Each with the name that it is counted under.
    pub rows: Vec<(&'a str, &'a Label)>,
}

impl Measures {
    pub fn of(sources: &Sources) -> Measures {
        let records = sources.content.kind(KIND).into_iter().flat_map(|kind| &kind.records);
        let declared = records.filter_map(|(id, record)| {
            let measure: Measure = serde_json::from_value(record.for_scripts()).ok()?;
            let say = |key: &str| sources.text(key, &Value::Null);
            let (name, description) = (say(&measure.name), measure.description.as_deref().map(say));
            Some(Measure { id: id.clone(), name, description, ..measure })
        });
        let mut all: Vec<Measure> = declared.collect();
        let mods = &sources.mods.mods;
        all.sort_by_key(|measure| mods.iter().position(|owner| measure.id.split(':').next() == Some(&owner.id)));
        Measures(all)
    }

    /// A bare name means the first measure that has it.
    fn declared(&self, name: &str) -> Option<&Measure> {
        self.0.iter().find(|measure| measure.id == name || measure.id.rsplit(':').next() == Some(name))
    }

    /// One spelling for all that mean the same: the measure's id, less [`UNSAID`].
    fn spelling(&self, key: &str) -> String {
        let (name, _) = split(key);
        let Some(Measure { id, .. }) = self.declared(name) else { return key.into() };
        let bare = id.strip_prefix(UNSAID).filter(|bare| self.declared(bare).is_some_and(|meant| meant.id == *id));
        format!("{}{}", bare.unwrap_or(id), &key[name.len()..])
    }

    /// Adds up what was counted under two spellings of one name.
    fn unite(&self, counts: Vec<Counted>) -> Vec<Counted> {
        let (mut united, mut places) = (Vec::new(), HashMap::new());
        for count in counts {
            let (key, total) = (self.spelling(&count.key), count.total);
            let place = *places.entry(key.clone()).or_insert_with(|| {
                united.push(Counted { key, total: 0.0, ..count });
                united.len() - 1
            });
            united[place].total += total;
        }
        united
    }

    fn find(&self, name: &str) -> Measure {
        let undeclared = || Measure { name: name.into(), order: UNDECLARED_ORDER, ..Measure::default() };
        self.declared(name).cloned().unwrap_or_else(undeclared)
    }

    /// Adds the measures that only the other declares.
    pub fn and(&self, other: &Measures) -> Measures {
        Measures(self.0.iter().chain(&other.0).cloned().collect())
    }

    /// All that any of the tallies counted, in the order to show it. Rows that go by size go by the first tally.
    pub fn tables<'a>(&self, tallies: &[&'a Tally]) -> Vec<Table<'a>> {
        let mut groups: BTreeMap<(&str, bool), BTreeMap<&str, &Label>> = BTreeMap::new();
        for (key, sum) in tallies.iter().flat_map(|tally| &tally.sums) {
            let (name, row) = split(key);
            groups.entry((name, row.is_none())).or_default().entry(key).or_insert(&sum.label);
        }
        let table = |((name, is_whole), rows): ((&str, bool), BTreeMap<&'a str, &'a Label>)| {
            let mut table = Table { measure: self.find(name), is_whole, rows: rows.into_iter().collect() };
            table.sort(tallies[0]);
            table
        };
        let mut tables: Vec<Table> = groups.into_iter().map(table).collect();
        tables.sort_by_key(|table| table.measure.order);
        tables
    }
}

impl Table<'_> {
    fn sort(&mut self, tally: &Tally) {
        let Table { measure, rows, .. } = self;
        rows.sort_by_key(|(_, label)| *label);
        let mut headings = BTreeMap::new();
        for (index, (_, label)) in rows.iter().enumerate() {
            headings.entry(&label.heading).or_insert(index);
        }
        if measure.sort == Sort::Most {
            let length = |key: &str| match (tally.sums.get(key), measure.chart) {
                (None, _) => f64::NEG_INFINITY,
                (Some(sum), Chart::Mean) => sum.mean(),
                (Some(sum), _) => sum.runs as f64,
            };
            rows.sort_by(|a, b| length(b.0).total_cmp(&length(a.0)).then(a.1.name.cmp(&b.1.name)));
        }
        rows.sort_by_key(|(_, label)| headings[&label.heading]);
    }
}

/// A counted name as its measure and its row.
fn split(key: &str) -> (&str, Option<&str>) {
    key.split_once('/').map_or((key, None), |(name, row)| (name, Some(row)))
}

/// As `runtime/game.lua` keeps a count.
#[derive(Deserialize)]
struct Counted {
    key: String,
    total: f64,
    name: Option<String>,
    #[serde(default)]
    values: Value,
    heading: Option<String>,
    order: Option<i64>,
}

impl Run {
    /// What scripts have counted since this `Run` was opened.
    pub fn measures(&self, declared: &Measures) -> Result<Vec<Count>, Diagnostic> {
        let as_counted: Vec<Counted> = serde_json::from_value(self.get("counts", Purpose::Message, "a measure")?)
            .map_err(|error| self.vm().fault(&format!("a measure is malformed: {error}")))?;
        let sources = self.rules.sources();
        let counted = declared.unite(as_counted);
        let mut met: BTreeMap<&str, (BTreeMap<&Option<String>, usize>, usize)> = BTreeMap::new();
        let mut counts = Vec::new();
        for Counted { key, total, name, values, heading, order } in &counted {
            let (measure, row) = split(key);
            let (headings, rows) = met.entry(measure).or_default();
            let next = headings.len();
            let place = (*headings.entry(heading).or_insert(next), *rows);
            *rows += 1;
            let name = match (row, name) {
                (None, _) => String::new(),
                (_, Some(name)) => sources.text(name, values),
                (Some(row), None) => record_name(sources, row).unwrap_or_else(|| row.into()),
            };
            let heading = heading.as_ref().map(|heading| sources.text(heading, values));
            counts.push(Count {
                key: key.clone(),
                total: *total,
                label: Label { order: *order, place, heading, name },
            });
        }
        Ok(counts)
    }
}

fn record_name(sources: &Sources, id: &str) -> Option<String> {
    let mut records = sources.content.kinds().filter_map(|kind| kind.records.get(id));
    records.find_map(|record| record.value["name"].as_str()).map(String::from)
}
