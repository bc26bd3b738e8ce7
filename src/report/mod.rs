//! `sim --report`: one page that needs nothing else, not even a script. Every text from a mod is escaped.

mod chart;

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Measure, Rate, Tally, Verdict};
use chart::{Bar, escape, table};

const STYLE: &str = include_str!("style.css");
const MOST_ROWS: usize = 80;
const MOST_SEEDS: usize = 20;

/// The groups that the bundled games count, in the order shown: each with its title, and how it is drawn.
const KNOWN_GROUPS: [(&str, &str, Chart); 7] = [
    ("ended", "Where runs end", Chart::Share),
    ("gold", "Gold", Chart::Mean),
    ("level", "Levels", Chart::Mean),
    ("phase_reached", "Boss phases reached", Chart::Share),
    ("phase_turns", "Turns in each boss phase", Chart::Mean),
    ("unit", "Units: pick and win rates", Chart::Picks),
    ("item", "Items: pick and win rates", Chart::Picks),
];

#[derive(Clone, Copy, PartialEq)]
enum Chart {
    /// The share of runs that counted it.
    Share,
    /// Its mean over those runs.
    Mean,
    /// That share, and how many of those runs were won.
    Picks,
}

/// The runs under one set of rules.
pub struct Side<'a> {
    pub name: &'a str,
    /// The arguments of `riftloom sim` that give these runs, but for the seeds.
    pub arguments: &'a str,
    pub tally: &'a Tally,
}

pub fn page(sides: &[Side]) -> String {
    let title = escape(&sides.iter().map(|side| side.name).collect::<Vec<_>>().join(" against "));
    let key: String = (sides.iter().enumerate())
        .map(|(index, side)| {
            format!("<p><i class=s{index}></i><code>riftloom sim {}</code></p>", escape(side.arguments))
        })
        .collect();
    let sections = [outcomes(sides)].into_iter().chain(groups(sides)).chain([outliers(sides), failures(sides)]);
    format!(
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\">\
         <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\
         <title>{title}: balance report</title><style>{STYLE}</style><header><h1>{title}</h1>{key}\
         <p>These are a bot's results. Whiskers are 95% Wilson intervals. Add <code>--seed S --runs 1</code> to play one \
         run again.</p></header><main>{}</main></html>\n",
        sections.collect::<String>()
    )
}

fn section(title: &str, body: &str) -> String {
    format!("<section><h2>{}</h2>{body}</section>\n", escape(title))
}

fn outcomes(sides: &[Side]) -> String {
    let rates = sides.iter().map(|side| Bar::rate(side.tally.win_rate())).collect();
    let row = |side: &Side| {
        let counts = [Verdict::Win, Verdict::Loss, Verdict::Error, Verdict::Stall]
            .map(|verdict| side.tally.seeds(verdict).len());
        [side.name.into(), side.tally.runs().to_string()]
            .into_iter()
            .chain(counts.map(|count| count.to_string()))
            .collect()
    };
    let mut body = chart::bars(&[("Win rate".into(), vec![rates])], 1.0, &[]);
    body += &table(&["", "Runs", "Wins", "Losses", "Errors", "Stalls"], sides.iter().map(row));
    if let [ours, theirs] = sides {
        let only = |a: &Side, b: &Side| vec![format!("Won only in {}", a.name), seeds(&a.tally.gains_over(b.tally))];
        body += &table(&["", "Seeds"], [only(ours, theirs), only(theirs, ours)].into_iter());
    }
    section("Outcomes", &body)
}

fn groups(sides: &[Side]) -> Vec<String> {
    let mut groups: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (group, name) in
        sides.iter().flat_map(|side| side.tally.measures.keys()).filter_map(|name| name.split_once('/'))
    {
        groups.entry(group).or_default().insert(name);
    }
    let known = KNOWN_GROUPS.into_iter().filter(|(group, ..)| groups.contains_key(group));
    let others = groups.keys().filter(|group| KNOWN_GROUPS.iter().all(|(known, ..)| known != *group));
    let all = known.chain(others.map(|group| (*group, *group, Chart::Mean)));
    all.map(|(group, title, chart)| section(title, &draw(sides, group, &groups[group], chart))).collect()
}

fn draw(sides: &[Side], group: &str, names: &BTreeSet<&str>, chart: Chart) -> String {
    let measure = |side: &Side<'_>, name: &str| side.tally.measures.get(&format!("{group}/{name}")).cloned();
    let mut names: Vec<&str> = names.iter().copied().collect();
    match chart {
        Chart::Picks => {
            names.sort_by_cached_key(|name| std::cmp::Reverse(measure(&sides[0], name).map_or(0, |m| m.runs)))
        }
        _ => names.sort_by_cached_key(|name| natural(name)),
    }
    let bars = |name: &str, bar: &dyn Fn(&Side, Option<Measure>) -> Bar| {
        sides.iter().map(|side| bar(side, measure(side, name))).collect()
    };
    let share =
        |side: &Side, found: Option<Measure>| Bar::rate(Rate::of(found.map_or(0, |m| m.runs), side.tally.runs()));
    let wins = |_: &Side, found: Option<Measure>| found.map_or(Bar::absent(), |m| Bar::rate(Rate::of(m.wins, m.runs)));
    let mean = |_: &Side, found: Option<Measure>| found.map_or(Bar::absent(), |m| Bar::mean(m.mean(), m.runs));
    let row = |name: &&str| match chart {
        Chart::Share => (name.to_string(), vec![bars(name, &share)]),
        Chart::Mean => (name.to_string(), vec![bars(name, &mean)]),
        Chart::Picks => (name.to_string(), vec![bars(name, &share), bars(name, &wins)]),
    };
    let rows: Vec<(String, Vec<Vec<Bar>>)> = names.iter().take(MOST_ROWS).map(row).collect();
    let longest =
        rows.iter().flat_map(|(_, columns)| columns.iter().flatten()).map(|bar| bar.length).fold(0.0, f64::max);
    let headings: &[&str] = if chart == Chart::Picks { &["Runs that took it", "Won, of those"] } else { &[] };
    let rest = names.len().checked_sub(MOST_ROWS + 1).map(|rest| format!("<p>…and {} more.</p>", rest + 1));
    chart::bars(&rows, if chart == Chart::Mean { longest } else { 1.0 }, headings) + &rest.unwrap_or_default()
}

/// Sorts "floor 2" before "floor 10".
fn natural(name: &str) -> (String, u64) {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (stem.into(), name[stem.len()..].parse().unwrap_or_default())
}

fn outliers(sides: &[Side]) -> String {
    let rows = sides.iter().flat_map(|side| {
        let ungrouped = side.tally.measures.iter().filter(|(name, _)| !name.contains('/')).take(MOST_ROWS);
        ungrouped.map(move |(name, measure)| {
            let extreme = |(amount, seed): (f64, u64)| format!("{amount} (seed {seed})");
            let name = if sides.len() > 1 { format!("{name}, in {}", side.name) } else { name.clone() };
            vec![name, format!("{:.1}", measure.mean()), extreme(measure.least), extreme(measure.most)]
        })
    });
    section("Measures and their outliers", &table(&["", "Mean, where counted", "Least", "Most"], rows))
}

fn failures(sides: &[Side]) -> String {
    let mut body = String::new();
    for side in sides {
        for (verdict, what) in [(Verdict::Error, "Errors"), (Verdict::Stall, "Stalls")] {
            let found = side.tally.seeds(verdict);
            body.extend(
                (!found.is_empty()).then(|| format!("<p>{what} in {}: {}</p>", escape(side.name), seeds(&found))),
            );
        }
        let errors = side.tally.errors.values().take(MOST_SEEDS);
        body.extend(errors.map(|(seed, error)| format!("<p>Seed {seed}:</p><pre>{}</pre>", escape(error))));
    }
    section("Errors and stalls", if body.is_empty() { "<p>None.</p>" } else { &body })
}

fn seeds(all: &[u64]) -> String {
    let shown: Vec<String> = all.iter().take(MOST_SEEDS).map(u64::to_string).collect();
    match all.len() {
        0 => "none".into(),
        1..=MOST_SEEDS => shown.join(", "),
        count => format!("{}, … ({count} in all)", shown.join(", ")),
    }
}
