//! `sim --report`: one page that needs nothing else, not even a script. Every text from a mod is escaped.

mod chart;

use crate::game::{Chart, Measures, Sum, Table, Tally, Verdict};
use chart::{Bar, Row, escape, extreme, figure, table};

const STYLE: &str = include_str!("style.css");
/// The rest of a chart is folded away.
const ROWS_IN_SIGHT: usize = 40;
const MOST_ROWS: usize = 1000;
const MOST_SEEDS: usize = 20;

/// The runs under one set of rules.
pub struct Side<'a> {
    pub name: &'a str,
    /// The arguments of `riftloom sim` that give these runs, but for the seeds.
    pub arguments: String,
    pub tally: &'a Tally,
}

pub fn page(sides: &[Side], measures: &Measures) -> String {
    let title = escape(&sides.iter().map(|side| side.name).collect::<Vec<_>>().join(" against "));
    let key: String = (sides.iter().enumerate())
        .map(|(index, side)| {
            format!("<p><i class=s{index}></i><code>riftloom sim {}</code></p>", escape(&side.arguments))
        })
        .collect();
    let tallies: Vec<&Tally> = sides.iter().map(|side| side.tally).collect();
    let is_one_mean = |table: &Table| table.is_whole && table.measure.chart == Chart::Mean;
    let (wholes, charts): (Vec<_>, Vec<_>) = measures.tables(&tallies).into_iter().partition(is_one_mean);
    let draw_all = |is_wide: bool| -> String {
        let chosen = charts.iter().filter(|table| (table.measure.chart == Chart::Picks) == is_wide);
        chosen.map(|table| section(&table.measure.name, &draw(sides, table))).collect()
    };
    let narrow = format!("<div class=charts>{}</div>", draw_all(false));
    let sections = [outcomes(sides), failures(sides), narrow, outliers(sides, &wholes), draw_all(true)];
    format!(
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\">\
         <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\
         <title>{title}: balance report</title><style>{STYLE}</style><header><h1>{title}</h1>{key}\
         <p>These are a bot's results. Whiskers are 95% Wilson intervals. Hover over a name for its id, and over a bar \
         for its runs. Add <code>--seed S --runs 1</code> to play one run again.</p></header><main>{}</main></html>\n",
        sections.concat()
    )
}

fn section(title: &str, body: &str) -> String {
    format!("<section><h2>{}</h2>{body}</section>\n", escape(title))
}

fn outcomes(sides: &[Side]) -> String {
    let rates = sides.iter().map(|side| Bar::rate(side.tally.seeds(Verdict::Win).len(), side.tally.runs())).collect();
    let row = |side: &Side| {
        [side.name.into(), ranges(side.tally.verdicts.keys().copied().collect()), side.tally.runs().to_string()]
            .into_iter()
            .chain(side.tally.counts().map(|count| count.to_string()))
            .collect()
    };
    let mut body = chart::bars(&[Row { heading: None, name: "Win rate", id: "wins", columns: vec![rates] }], 1.0, &[]);
    body += &table(&["", "Seeds", "Runs", "Wins", "Losses", "Errors", "Stalls"], sides.iter().map(row));
    if let [ours, theirs] = sides {
        let only = |a: &Side, b: &Side| vec![format!("Won only in {}", a.name), seeds(&a.tally.gains_over(b.tally))];
        body += &table(&["", "Seeds"], [only(ours, theirs), only(theirs, ours)].into_iter());
        let amount = if ours.tally.differs_clearly_from(theirs.tally) { "more" } else { "no more" };
        body += &format!("<p>The two win rates differ by {amount} than chance would explain.</p>");
    }
    section("Outcomes", &body)
}

fn draw(sides: &[Side], table: &Table) -> String {
    let chart = table.measure.chart;
    let share = |side: &Side, sum: Option<&Sum>| match sum {
        Some(sum) => Bar::rate(sum.runs, side.tally.measured_runs()).with_seed(sum.most.1),
        None => Bar::rate(0, side.tally.measured_runs()),
    };
    let wins = |_: &Side, sum: Option<&Sum>| sum.map_or(Bar::absent(), |sum| Bar::rate(sum.wins, sum.runs));
    let mean = |_: &Side, sum: Option<&Sum>| sum.map_or(Bar::absent(), Bar::mean);
    let rows = table.rows.iter().take(MOST_ROWS).map(|(key, label)| {
        let bars = |bar: &dyn Fn(&Side, Option<&Sum>) -> Bar| {
            sides.iter().map(|side| bar(side, side.tally.sums.get(*key))).collect()
        };
        let columns = match chart {
            Chart::Mean => vec![bars(&mean)],
            Chart::Share => vec![bars(&share)],
            Chart::Picks => vec![bars(&share), bars(&wins)],
        };
        let name = if table.is_whole { &table.measure.name } else { &label.name };
        Row { heading: label.heading.as_deref(), name, id: key, columns }
    });
    let rows: Vec<Row> = rows.collect();
    let longest =
        rows.iter().flat_map(|row| row.columns.iter().flatten()).map(|bar| bar.length.abs()).fold(0.0, f64::max);
    let (full, headings): (f64, &[&str]) = match chart {
        Chart::Mean => (longest, &["Mean, in the runs that counted it"]),
        Chart::Share => (1.0, &["Share of runs"]),
        Chart::Picks => (1.0, &["Runs that had it", "Won, of those"]),
    };
    let (first, rest) = rows.split_at(rows.len().min(ROWS_IN_SIGHT));
    let mut body: String = table.measure.description.iter().map(|text| format!("<p>{}</p>", escape(text))).collect();
    body += &chart::bars(first, full, headings);
    if !rest.is_empty() {
        body +=
            &format!("<details><summary>{} more</summary>{}</details>", rest.len(), chart::bars(rest, full, headings));
    }
    if table.rows.len() > rows.len() {
        body += &format!("<p>…and {} more, in the JSON.</p>", table.rows.len() - rows.len());
    }
    body
}

fn outliers(sides: &[Side], wholes: &[Table]) -> String {
    let mut rows = Vec::new();
    for (table, side) in wholes.iter().take(MOST_ROWS).flat_map(|table| sides.iter().map(move |side| (table, side))) {
        let Some(sum) = side.tally.sums.get(table.rows[0].0) else { continue };
        let name = &table.measure.name;
        let name = if sides.len() > 1 { format!("{name}, in {}", side.name) } else { name.clone() };
        rows.push(vec![name, sum.runs.to_string(), figure(sum.mean()), extreme(sum.least), extreme(sum.most)]);
    }
    let mut body = table(&["", "Runs that counted it", "Mean", "Least", "Most"], rows.into_iter());
    for Table { measure, .. } in wholes.iter().take(MOST_ROWS) {
        body.extend(
            measure.description.iter().map(|text| format!("<p>{}: {}</p>", escape(&measure.name), escape(text))),
        );
    }
    section("Outliers", &body)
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
    if sides.iter().any(|side| !side.tally.errors.is_empty()) {
        body += "<p>A run with an error is not a win, and is left out of all that follows.</p>";
    }
    if body.is_empty() { body } else { section("Errors and stalls", &body) }
}

fn seeds(all: &[u64]) -> String {
    listed(all.iter().map(u64::to_string), "in all")
}

fn ranges(seeds: Vec<u64>) -> String {
    let range = |unbroken: &[u64]| match unbroken {
        [first, .., last] => format!("{first} to {last}"),
        _ => unbroken[0].to_string(),
    };
    listed(seeds.chunk_by(|seed, next| next - seed == 1).map(range), "ranges")
}

fn listed(items: impl Iterator<Item = String>, after_count: &str) -> String {
    let items: Vec<String> = items.collect();
    match items.len() {
        0 => "none".into(),
        1..=MOST_SEEDS => items.join(", "),
        count => format!("{}, … ({count} {after_count})", items[..MOST_SEEDS].join(", ")),
    }
}
