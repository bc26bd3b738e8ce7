//! The bots' results so far: the win rate, and each measure that its mod declares `live`.

use serde_json::{Value, json};

use super::panel::grown;
use crate::game::{Odds, Results, Table, Tally, Verdict, decimals, rounded};
use crate::shell::widgets::{Words, text};

const MOST_ROWS: usize = 24;
const FIGURE_WIDTH: u32 = 64;
const RATE_WIDTH: u32 = 146;

pub fn widgets(odds: &Odds, words: Words) -> Vec<Value> {
    let Results { before, after, .. } = &*odds.results();
    let fights = words.say("lab.fights", json!({ "done": after.runs(), "all": odds.runs }));
    let progress = json!({ "type": "bar", "value": after.runs(), "max": odds.runs, "height": 4, "color": "muted" });
    let mut widgets = vec![json!({ "type": "row", "children": [text(&fights, "small", "muted"), progress] })];
    if after.runs() == 0 {
        return widgets;
    }
    let failed = after.seeds(Verdict::Error).into_iter().chain(after.seeds(Verdict::Stall));
    let failures = failed.clone().min().map(|seed| json!({ "count": failed.count(), "seed": seed }));
    widgets.extend(failures.map(|values| text(&words.say("lab.failed", values), "body", "bad")));
    widgets.extend(after.errors.values().take(1).map(|(_, error)| text(error, "code", "bad")));
    // An error ends its fight early, and would pass for a loss.
    if !after.errors.is_empty() {
        return widgets;
    }
    widgets.extend(
        before.iter().filter(|old| !old.errors.is_empty()).map(|_| words.text("lab.failed_before", "body", "warning")),
    );
    let before = &before.as_ref().filter(|before| before.errors.is_empty());
    widgets.push(words.text("lab.win_rate", "body", "text"));
    widgets.extend(before.iter().map(|before| win_rate(words.say("lab.before", Value::Null), before, "warning")));
    widgets.push(win_rate(words.say("lab.after", Value::Null), after, "info"));
    widgets.extend(before.iter().map(|before| verdict(before, after, words)));

    let titles = before.iter().map(|_| "lab.before").chain(["lab.after"]).chain(before.iter().map(|_| "lab.change"));
    let titles = titles.map(|key| figure(words.text(key, "small", "muted")));
    let mut rows = vec![json!({ "type": "divider" }), row(words.text("lab.mean", "small", "muted"), titles)];
    let tallies: Vec<&Tally> = [after].into_iter().chain(*before).collect();
    let tables = odds.measures.tables(&tallies);
    let live = tables.iter().filter(|table| table.measure.live);
    rows.extend(live.flat_map(|table| measure(table, *before, after)).take(MOST_ROWS));
    widgets.push(json!({ "type": "column", "gap": 3, "children": rows }));
    widgets
}

/// The notches are the ends of the interval.
fn win_rate(name: String, tally: &Tally, color: &str) -> Value {
    let rate = tally.win_rate();
    let (mut name, mut figure) = (text(&name, "small", "muted"), figure(text(&rate.to_string(), "body", "text")));
    (name["width"], figure["width"]) = (50.into(), RATE_WIDTH.into());
    let [share, low, high] = [rate.share, rate.low, rate.high].map(|share| (100.0 * share).round());
    let bar =
        json!({ "type": "bar", "value": share, "max": 100, "notches": [low, high], "height": 16, "color": color });
    json!({ "type": "row", "children": [name, bar, figure] })
}

fn verdict(before: &Tally, after: &Tally, words: Words) -> Value {
    let (gained, lost) = (after.gains_over(before).len(), before.gains_over(after).len());
    let (key, color) = match after.differs_clearly_from(before) {
        true if lost > gained => ("lab.harder", "bad"),
        true => ("lab.easier", "good"),
        false => ("lab.even", "muted"),
    };
    text(&words.say(key, json!({ "gained": gained, "lost": lost })), "body", color)
}

fn measure(table: &Table, before: Option<&Tally>, after: &Tally) -> Vec<Value> {
    let (mut rows, mut last_heading) = (Vec::new(), None);
    for (key, label) in &table.rows {
        if !table.is_whole && last_heading.replace(&label.heading) != Some(&label.heading) {
            let of = label.heading.as_ref().map_or(String::new(), |heading| format!(" · {heading}"));
            rows.push(text(&format!("{}{of}", table.measure.name), "small", "accent"));
        }
        let largest = before.into_iter().chain([after]).map(|tally| tally.per_run(key).abs()).fold(0.0, f64::max);
        let places = decimals(largest);
        // Rounded first, so that the change is the difference of the figures beside it.
        let mean = |tally: &Tally| rounded(tally.per_run(key), places);
        let (old, new) = (before.map(mean), mean(after));
        let means = old.into_iter().chain([new]).map(|mean| text(&format!("{mean:.places$}"), "body", "text"));
        let change = old.map(|old| match new - old {
            0.0 => text("–", "body", "muted"),
            change => text(&format!("{change:+.places$}"), "body", "accent"),
        });
        let name = text(if table.is_whole { &table.measure.name } else { &label.name }, "body", "text");
        rows.push(row(name, means.chain(change).map(figure)));
    }
    rows
}

fn figure(mut text: Value) -> Value {
    (text["width"], text["align"]) = (FIGURE_WIDTH.into(), "end".into());
    text
}

fn row(name: Value, figures: impl Iterator<Item = Value>) -> Value {
    json!({ "type": "row", "gap": 4, "children": ([grown(name)].into_iter().chain(figures).collect::<Vec<_>>()) })
}
