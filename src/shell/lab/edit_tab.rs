//! What the last edit changed, what it does to the fight so far, and what it does to the odds.

use serde_json::{Value, json};

use super::deeds;
use super::panel::{button, card, grown};
use super::replay::{Difference, WayBack};
use super::{Lab, odds_table};
use crate::game::{Edit, Moment, Timeline};
use crate::shell::widgets::{Words, text};

const MOST_EDITS: usize = 200;
/// More than these scroll, so that the odds stay in sight.
const EDITS_IN_SIGHT: usize = 3;
const EDITS_HEIGHT: u32 = 118;
/// An edit with more letters than this takes a line for each side.
const LONGEST_ON_ONE_LINE: usize = 20;
const MOST_LINES: usize = 3;
/// It grows from this. With no width, a long word would widen it past the panel.
const SIDE_WIDTH: u32 = 150;

pub fn widgets(lab: &Lab, timeline: &Timeline, words: Words) -> Vec<Value> {
    let mut buttons = vec![grown(button(words, "replay", json!({}), &["riftloom:replay"]))];
    let WayBack { replay, others } = &lab.way_back;
    let is_from_replay = lab.way_back.is_bare_replay(timeline);
    buttons.extend((replay.is_some() || !others.is_empty()).then(|| way_back(is_from_replay, words)));
    let mut edit = vec![changes(&lab.edits, words), json!({ "type": "row", "children": buttons })];
    if let Some((replay, finding)) = replay.as_ref().and_then(|replay| Some((replay, replay.finding(timeline)?))) {
        edit.extend(
            finding.as_ref().map_or_else(|| vec![unchanged(&replay.left, words)], |found| differing(found, words)),
        );
    }
    let odds = match &lab.odds.batch {
        Some(odds) => {
            let scene = lab.odds.start.iter().map(|start| scene_fought(start, timeline, words));
            scene.chain(odds_table::widgets(odds, words)).collect()
        }
        None => vec![words.text("lab.no_odds", "body", "muted")],
    };
    vec![
        card(words, "lab.changes", None, edit),
        card(words, "lab.odds", Some(button(words, "odds", json!({}), &[])), odds),
    ]
}

fn way_back(is_from_replay: bool, words: Words) -> Value {
    let mut button = button(words, "return", json!({}), &[]);
    button["tooltip"] = words.say(if is_from_replay { "lab.to_as_played" } else { "lab.to_other" }, Value::Null).into();
    button
}

/// Outside a scenario the bots play whatever scene was on top, which may be no fight, or one that is over.
fn scene_fought(start: &Moment, timeline: &Timeline, words: Words) -> Value {
    let (key, color) =
        if timeline.stays_in_scene_of(start) { ("lab.this_scene", "muted") } else { ("lab.earlier_scene", "warning") };
    json!({ "type": "row", "children": [grown(words.text(key, "small", color)), text(start.top_scene(), "code", color)] })
}

fn changes(edits: &[Edit], words: Words) -> Value {
    if edits.is_empty() {
        return words.text("lab.no_changes", "body", "muted");
    }
    let mut rows: Vec<Value> = edits.iter().take(MOST_EDITS).map(change).collect();
    let rest = edits.len() - rows.len();
    rows.extend((rest > 0).then(|| text(&words.say("lab.more", json!({ "count": rest })), "small", "muted")));
    let mut list = json!({ "type": "column", "id": "lab:edits", "style": "inset", "gap": 6, "children": rows });
    if edits.len() > EDITS_IN_SIGHT {
        (list["scroll"], list["height"]) = (true.into(), EDITS_HEIGHT.into());
    }
    list
}

fn change(edit: &Edit) -> Value {
    let subject = text(&format!("{}:", edit.subject), "code", "text");
    match (&edit.before, &edit.after) {
        (Some(before), Some(after)) if before.len() + after.len() <= LONGEST_ON_ONE_LINE => {
            let parts = [text(before, "body", "bad"), text("→", "body", "muted"), text(after, "body", "good")];
            let children: Vec<Value> = [grown(subject)].into_iter().chain(parts).collect();
            json!({ "type": "row", "gap": 6, "children": children })
        }
        (before, after) => {
            let sides = [("−", before, "bad"), ("+", after, "good")].into_iter().flat_map(|(sign, side, color)| {
                side.iter()
                    .flat_map(|side| side.lines())
                    .map(move |line| text(&format!("{sign} {line}"), "code", color))
            });
            json!({ "type": "column", "gap": 1, "children": ([subject].into_iter().chain(sides).collect::<Vec<_>>()) })
        }
    }
}

/// It names the scene, which outside a scenario may be no fight.
fn unchanged(played: &Timeline, words: Words) -> Value {
    let range = json!({ "first": played.scene_start() + 1, "last": played.scene_end() });
    let scene = text(played.moments[played.now].top_scene(), "code", "good");
    json!({ "type": "row", "children": [grown(text(&words.say("lab.same", range), "body", "good")), scene] })
}

fn differing((index, deed, sides): &Difference, words: Words) -> Vec<Value> {
    let side = |((title, lines), others): ((&str, &Vec<String>), &Vec<String>)| {
        let line = |(index, line): (usize, &String)| {
            text(line, "small", if others.get(index) == Some(line) { "text" } else { "warning" })
        };
        let mut children = vec![words.text(title, "small", "muted")];
        children.extend(lines.iter().take(MOST_LINES).enumerate().map(line));
        children.extend(lines.is_empty().then(|| words.text("lab.nothing_more", "small", "warning")));
        json!({ "type": "column", "style": "inset", "width": SIDE_WIDTH, "grow": 1, "gap": 2, "children": children })
    };
    let sides: Vec<Value> =
        ["lab.as_played", "lab.after"].into_iter().zip(sides).zip(sides.iter().rev()).map(side).collect();
    vec![
        text(
            &words.say("lab.differs", json!({ "index": index, "deed": deeds::title(Some(deed), words) })),
            "body",
            "warning",
        ),
        json!({ "type": "row", "align": "stretch", "children": sides }),
    ]
}
