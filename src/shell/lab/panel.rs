//! The lab's panel: the timeline's controls, and a tab under them.

use serde_json::{Value, json};

use super::{WIDTH, cost_tab, deeds, edit_tab, inspector};
use crate::game::Timeline;
use crate::shell::play::Play;
use crate::shell::widgets::{Words, clipped, text};

/// Mods' tools stand after the first.
const TABS: [&str; 5] = ["edit", "timeline", "state", "console", "cost"];
const TABS_IN_A_ROW: usize = 4;
const SCRUB_STOPS: usize = 60;
const MOST_TRACES: usize = 400;

impl Play {
    /// A layer for the overlay. While the lab is closed, it is only the keys that work anyway.
    pub(in crate::shell) fn lab_panel(&mut self) -> Value {
        let is_timeline = self.lab.is_open && self.lab.tab == "timeline";
        let scripted = if is_timeline { Some(self.timeline_tab()) } else { self.tool_tab() };
        let (words, lab, timeline) = (Words(self.sources()), &self.lab, &self.session.timeline);
        if !lab.is_open {
            let keys = [shortcut(words, "show", "riftloom:lab"), shortcut(words, "replay", "riftloom:replay")];
            return json!({ "type": "column", "children": keys });
        }
        let content = scripted.unwrap_or_else(|| match lab.tab.as_str() {
            "state" => inspector::widgets(&self.session.run.snapshot().state(), &lab.unfolded, words),
            "console" => lab.console.widgets(words),
            "cost" => cost_tab::widgets(lab, words),
            _ => edit_tab::widgets(lab, timeline, words),
        });
        let mut bot = button(words, "bot", json!({}), &["riftloom:bot"]);
        bot["selected"] = lab.bot_since.is_some().into();
        let mut restart = words.button("restart", "normal", &[]);
        restart["tooltip"] = words.say("lab.same_seed", json!({ "seed": self.setup().seed })).into();
        let title =
            [grown(words.text("lab.title", "title", "accent")), button(words, "toggle", json!({}), &["riftloom:lab"])];
        let children = json!([
            { "type": "row", "children": title },
            steps(timeline, words),
            scrubber(timeline, words),
            { "type": "row", "gap": 6, "children": [bot, grown(restart), grown(button(words, "reseed", json!({}), &[]))] },
            { "type": "column", "style": "inset", "padding": 5, "gap": 4, "children": self.tabs(words) },
            { "type": "column", "id": format!("lab:{}", lab.tab), "grow": 1, "scroll": true, "gap": 8, "children": content },
        ]);
        let panel = json!({ "type": "column", "style": "panel", "width": WIDTH, "children": children });
        // The Edit tab has it as a button.
        let replay = (lab.tab != "edit").then(|| shortcut(words, "replay", "riftloom:replay"));
        let children: Vec<Value> = replay.into_iter().chain([panel]).collect();
        json!({ "type": "row", "justify": "end", "align": "stretch", "children": children })
    }

    fn tabs(&self, words: Words) -> Vec<Value> {
        let mut own = TABS.iter().map(|tab| (*tab, words.say(&format!("lab.tab.{tab}"), Value::Null)));
        let tools = self.session.run.rules().catalogue.tools.iter();
        let tools = tools.map(|tool| (tool.id.as_str(), words.0.text(&tool.name, &Value::Null)));
        let tab = |(tab, name): (&str, String)| {
            json!({
                "type": "button", "id": format!("lab:tab:{tab}"), "text": clipped(&name), "height": 30, "grow": 1,
                "selected": self.lab.tab == tab, "action": request("tab", json!({ "tab": tab })),
            })
        };
        let tabs: Vec<Value> = own.next().into_iter().chain(tools).chain(own).map(tab).collect();
        tabs.chunks(TABS_IN_A_ROW).map(|tabs| json!({ "type": "row", "gap": 4, "children": tabs })).collect()
    }

    /// The content of the open tab, if it is a mod's tool.
    fn tool_tab(&mut self) -> Option<Vec<Value>> {
        let tools = &self.session.run.rules().catalogue.tools;
        let tool = tools.iter().find(|tool| self.lab.is_open && tool.id == self.lab.tab)?.id.clone();
        let traces = self.session.traces(MOST_TRACES);
        let view = self.session.run.tool_view(&tool, traces);
        Some(vec![match view {
            Ok(Value::Null) => Words(self.sources()).text("lab.nothing", "small", "muted"),
            Ok(tree) => addressed(tree, &tool),
            Err(error) => text(&error.render(), "code", "bad"),
        }])
    }
}

/// Makes each action in a tool's tree come back to that tool.
fn addressed(mut tree: Value, tool: &str) -> Value {
    if let Some(action) = tree.get_mut("action").filter(|action| action.is_object()) {
        *action = request("tool", json!({ "tool": tool, "action": action.take() }));
    }
    for child in tree.get_mut("children").and_then(Value::as_array_mut).into_iter().flatten() {
        *child = addressed(child.take(), tool);
    }
    tree
}

pub fn request(verb: &str, mut details: Value) -> Value {
    (details["type"], details["do"]) = ("riftloom:lab".into(), verb.into());
    details
}

pub fn button(words: Words, verb: &str, details: Value, keys: &[&str]) -> Value {
    let text = words.say(&format!("lab.button.{verb}"), Value::Null);
    json!({ "type": "button", "id": format!("lab:{verb}"), "text": text, "keys": keys, "action": request(verb, details) })
}

fn shortcut(words: Words, verb: &str, control: &str) -> Value {
    let mut shortcut = button(words, verb, json!({}), &[control]);
    shortcut["type"] = "shortcut".into();
    shortcut
}

pub fn grown(mut widget: Value) -> Value {
    widget["grow"] = 1.into();
    widget
}

/// A card under the heading with that key, and perhaps a button beside the heading.
pub fn card(words: Words, heading: &str, button: Option<Value>, mut children: Vec<Value>) -> Value {
    let head: Vec<Value> = [grown(words.text(heading, "heading", "accent"))].into_iter().chain(button).collect();
    children.insert(0, json!({ "type": "row", "children": head }));
    json!({ "type": "column", "style": "card", "gap": 6, "children": children })
}

fn steps(timeline: &Timeline, words: Words) -> Value {
    let (now, last) = (timeline.now, timeline.moments.len() - 1);
    let step = |(name, sign, to, keys): (&str, &str, usize, &[&str])| {
        json!({
            "type": "button", "id": format!("lab:{name}"), "text": sign, "keys": keys, "disabled": to == now,
            "tooltip": words.say(&format!("lab.step.{name}"), Value::Null), "action": request("seek", json!({ "to": to })),
        })
    };
    let [first, back, on, end] = [
        ("first", "◀◀", timeline.scene_start(), &[][..]),
        ("back", "◀", now.saturating_sub(1), &["riftloom:step_back"]),
        ("on", "▶", last.min(now + 1), &["riftloom:step_on"]),
        ("last", "▶▶", last, &[]),
    ]
    .map(step);
    let place = json!({ "type": "text", "text": format!("{now} / {last}"), "grow": 1, "align": "center" });
    json!({ "type": "row", "gap": 4, "children": [first, back, place, on, end] })
}

/// A strip to click along. A long timeline has several moments to each stop.
fn scrubber(timeline: &Timeline, words: Words) -> Value {
    let last = timeline.moments.len() - 1;
    let stops = last.min(SCRUB_STOPS);
    let stop = |stop: usize| {
        let to = (stop * last).checked_div(stops).unwrap_or_default();
        let about = format!("{to}  {}", deeds::title(timeline.moments[to].deed.as_ref(), words));
        json!({
            "type": "column", "grow": 1, "height": 14, "background": if to <= timeline.now { "accent" } else { "#ffffff22" },
            "tooltip": about, "action": request("seek", json!({ "to": to })),
        })
    };
    json!({ "type": "row", "gap": 1, "group": true, "children": (0..=stops).map(stop).collect::<Vec<_>>() })
}
