//! What the last edit changed, what it does to the fight so far, and what it does to the odds.

use serde_json::{Value, json};

use super::panel::{button, describe, table_row};
use super::{Lab, Replay};
use crate::game::{Results, Tally, Verdict};
use crate::shell::widgets::{Words, text};

const MOST_EDITS: usize = 30;
const MOST_LINES: usize = 8;

pub fn widgets(lab: &Lab, words: Words) -> Vec<Value> {
    let mut widgets = vec![words.text("lab.changes", "heading", "accent")];
    widgets.extend(lab.edits.iter().take(MOST_EDITS).map(|edit| text(&edit.to_string(), "code", "text")));
    match lab.edits.len() {
        0 => widgets.push(words.text("lab.no_changes", "small", "muted")),
        1..=MOST_EDITS => {}
        count => widgets.push(text(&words.say("lab.more", json!({ "count": count - MOST_EDITS })), "small", "muted")),
    }
    let mut buttons = vec![button(words, "replay", json!({}), &["riftloom:replay"])];
    buttons.extend(lab.replay.as_ref().map(|_| button(words, "return", json!({}), &[])));
    widgets.push(json!({ "type": "row", "children": buttons }));
    widgets.extend(lab.replay.iter().flat_map(|replay| replayed(replay, words)));

    let title = [
        words.text("lab.odds", "heading", "accent"),
        json!({ "type": "spacer" }),
        button(words, "odds", json!({}), &[]),
    ];
    widgets.extend([json!({ "type": "divider" }), json!({ "type": "row", "children": title })]);
    match &lab.odds {
        Some(odds) => widgets.extend(odds_table(&odds.results(), odds.runs, words)),
        None => widgets.push(words.text("lab.no_odds", "small", "muted")),
    }
    widgets
}

fn replayed(replay: &Replay, words: Words) -> Vec<Value> {
    let Some((index, deed, sides)) = &replay.difference else {
        return vec![words.text("lab.same", "body", "good")];
    };
    let side = |(title, lines): (&str, &Vec<String>)| {
        let line = |(index, line): (usize, &String)| text(line, "small", if index == 0 { "warning" } else { "text" });
        let lines = lines.iter().take(MOST_LINES).enumerate().map(line);
        let children: Vec<Value> = [words.text(title, "small", "muted")].into_iter().chain(lines).collect();
        json!({ "type": "column", "style": "inset", "grow": 1, "gap": 2, "children": children })
    };
    let sides: Vec<Value> = ["lab.before", "lab.after"].into_iter().zip(sides).map(side).collect();
    vec![
        text(&words.say("lab.differs", json!({ "index": index, "deed": describe(deed) })), "body", "warning"),
        json!({ "type": "row", "align": "stretch", "children": sides }),
    ]
}

fn odds_table(results: &Results, runs: u64, words: Words) -> Vec<Value> {
    let Results { before, after, .. } = results;
    let say = |key: &str| words.say(key, Value::Null);
    let row = |name: &str, figure: &dyn Fn(&Tally) -> String| {
        table_row(name, &before.iter().chain([after]).map(figure).collect::<Vec<_>>(), "text")
    };
    let headings: Vec<String> = before.iter().map(|_| say("lab.before")).chain([say("lab.after")]).collect();
    let mut widgets = vec![
        json!({ "type": "bar", "value": after.runs(), "max": runs, "color": "info" }),
        table_row(&words.say("lab.fights", json!({ "done": after.runs(), "all": runs })), &headings, "muted"),
    ];
    if after.runs() == 0 {
        return widgets;
    }
    widgets.push(row(&say("lab.win_rate"), &|tally| tally.win_rate().to_string()));
    for (name, measure) in [("lab.turns", "turns"), ("lab.losses", "losses")] {
        widgets.push(row(&say(name), &|tally| format!("{:.1}", tally.per_run(measure))));
    }
    let measures = before.iter().chain([after]).flat_map(|tally| tally.measures.keys());
    for measure in measures.filter(|name| name.starts_with("phase_turns/")).collect::<std::collections::BTreeSet<_>>() {
        let name = words.say("lab.in_phase", json!({ "phase": measure.rsplit(' ').next() }));
        widgets.push(row(&name, &|tally| format!("{:.1}", tally.per_run(measure))));
    }
    if let Some(before) = before {
        let (gained, lost) = (after.gains_over(before).len(), before.gains_over(after).len());
        let (key, color) = match lost.cmp(&gained) {
            std::cmp::Ordering::Greater => ("lab.harder", "bad"),
            std::cmp::Ordering::Less => ("lab.easier", "good"),
            std::cmp::Ordering::Equal => ("lab.even", "muted"),
        };
        widgets.push(text(&words.say(key, json!({ "gained": gained, "lost": lost })), "body", color));
    }
    let failed = after.seeds(Verdict::Error).len() + after.seeds(Verdict::Stall).len();
    widgets.extend((failed > 0).then(|| text(&words.say("lab.failed", json!({ "count": failed })), "body", "bad")));
    widgets.extend(after.errors.values().take(1).map(|(_, error)| text(error, "code", "bad")));
    widgets
}
