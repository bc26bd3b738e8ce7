//! The lab's panel: the timeline's controls, and a tab under them.

use serde_json::{Value, json};

use super::{Lab, WIDTH, edit_tab, inspector};
use crate::game::{Deed, Timeline};
use crate::shell::play::Play;
use crate::shell::widgets::{Words, clipped, text};

const TABS: [&str; 5] = ["edit", "timeline", "state", "console", "cost"];
const SCRUB_STOPS: usize = 60;
const MOST_ROWS: usize = 200;
const MOST_TRACES: usize = 400;
const MOST_FUNCTIONS: usize = 20;

impl Play {
    /// A layer for the overlay. While the lab is closed, it is only the keys that work anyway.
    pub(in crate::shell) fn lab_panel(&mut self) -> Value {
        let tool = self.tool_tab();
        let (words, lab, timeline) = (Words(self.sources()), &self.lab, &self.session.timeline);
        if !lab.is_open {
            let shortcut = |mut button: Value| {
                button["type"] = "shortcut".into();
                button
            };
            let keys = [
                button(words, "toggle", json!({}), &["riftloom:lab"]),
                button(words, "replay", json!({}), &["riftloom:replay"]),
            ];
            return json!({ "type": "column", "children": keys.map(shortcut) });
        }
        let content = tool.unwrap_or_else(|| match lab.tab.as_str() {
            "timeline" => deeds(timeline, words),
            "state" => inspector::widgets(&self.session.run.snapshot().state(), &lab.unfolded),
            "console" => lab.console.widgets(words),
            "cost" => costs(lab, words),
            _ => edit_tab::widgets(lab, words),
        });
        let mut bot = button(words, "bot", json!({}), &["riftloom:bot"]);
        bot["selected"] = lab.bot_since.is_some().into();
        let restart = words.button("restart", "normal", &[]);
        let children = json!([
            { "type": "row", "children": [words.text("lab.title", "heading", "accent"), { "type": "spacer" }, button(words, "toggle", json!({}), &["riftloom:lab"])] },
            steps(timeline, words),
            scrubber(timeline),
            { "type": "row", "gap": 6, "children": [bot, restart, button(words, "reseed", json!({}), &[])] },
            { "type": "row", "gap": 4, "wrap": true, "children": self.tabs(words) },
            { "type": "column", "id": format!("lab:{}", lab.tab), "grow": 1, "scroll": true, "gap": 6, "children": content },
        ]);
        let panel = json!({ "type": "column", "style": "panel", "width": WIDTH, "children": children });
        json!({ "type": "row", "justify": "end", "align": "stretch", "children": [panel] })
    }

    fn tabs(&self, words: Words) -> Vec<Value> {
        let own = TABS.iter().map(|tab| (*tab, words.say(&format!("lab.tab.{tab}"), Value::Null)));
        let tools = self.session.run.rules().catalogue.tools.iter();
        let tools = tools.map(|tool| (tool.id.as_str(), words.0.text(&tool.name, &Value::Null)));
        let tab = |(tab, name): (&str, String)| {
            json!({
                "type": "button", "id": format!("lab:tab:{tab}"), "text": clipped(&name), "style": "flat",
                "selected": self.lab.tab == tab, "action": request("tab", json!({ "tab": tab })),
            })
        };
        own.chain(tools).map(tab).collect()
    }

    /// The content of the open tab, if it is a mod's tool.
    fn tool_tab(&mut self) -> Option<Vec<Value>> {
        let (tab, timeline) = (&self.lab.tab, &self.session.timeline);
        let tool = self
            .session
            .run
            .rules()
            .catalogue
            .tools
            .iter()
            .find(|tool| self.lab.is_open && tool.id == *tab)?
            .id
            .clone();
        let moments = timeline.moments.range(timeline.scene_start()..=timeline.now);
        let mut traces: Vec<Value> =
            moments.flat_map(|moment| moment.traces.iter()).rev().take(MOST_TRACES).cloned().collect();
        traces.reverse();
        let view = self.session.run.tool_view(&tool, traces.into());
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

pub fn table_row(name: &str, figures: &[String], color: &str) -> Value {
    let mut name = text(name, "small", "muted");
    name["grow"] = 1.into();
    let figure = |figure: &String| json!({ "type": "text", "text": figure, "style": "small", "color": color, "width": 118, "align": "end" });
    let children: Vec<Value> = [name].into_iter().chain(figures.iter().map(figure)).collect();
    json!({ "type": "row", "gap": 4, "children": children })
}

/// A command as its type and then its fields.
pub fn describe(deed: &Deed) -> String {
    let spell = |action: &Value| {
        let fields = action.as_object().into_iter().flatten().filter(|(key, _)| *key != "type");
        fields.fold(action["type"].as_str().unwrap_or_default().to_owned(), |text, (key, value)| {
            format!("{text} {key}={value}")
        })
    };
    let whole = match deed {
        Deed::Command(command) => spell(command),
        Deed::Lua(code) => format!("> {code}"),
        Deed::Tool(tool, action) => format!("{tool} {}", spell(action)),
    };
    whole.chars().take(60).collect()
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
fn scrubber(timeline: &Timeline) -> Value {
    let last = timeline.moments.len() - 1;
    let stops = last.min(SCRUB_STOPS);
    let stop = |stop: usize| {
        let to = (stop * last).checked_div(stops).unwrap_or_default();
        let about =
            timeline.moments[to].deed.as_ref().map_or(to.to_string(), |deed| format!("{to}  {}", describe(deed)));
        json!({
            "type": "column", "grow": 1, "height": 14, "background": if to <= timeline.now { "accent" } else { "#ffffff22" },
            "tooltip": about, "action": request("seek", json!({ "to": to })),
        })
    };
    json!({ "type": "row", "gap": 1, "children": (0..=stops).map(stop).collect::<Vec<_>>() })
}

fn deeds(timeline: &Timeline, words: Words) -> Vec<Value> {
    let around = timeline.moments.iter().enumerate().take(timeline.now + MOST_ROWS / 2).rev().take(MOST_ROWS);
    let rows = around.map(|(index, moment)| {
        let deed = moment.deed.as_ref().map_or_else(|| words.say("lab.start", Value::Null), describe);
        let line = text(&format!("{index:>3} {deed}"), "code", if index <= timeline.now { "text" } else { "muted" });
        json!({
            "type": "row", "id": format!("lab:moment:{index}"), "padding": 2, "selected": index == timeline.now,
            "action": request("seek", json!({ "to": index })), "children": [line],
        })
    });
    vec![json!({ "type": "column", "gap": 0, "children": rows.collect::<Vec<_>>() })]
}

fn costs(lab: &Lab, words: Words) -> Vec<Value> {
    let mut widgets = vec![words.text("lab.about_cost", "small", "muted"), button(words, "odds", json!({}), &[])];
    let Some(results) = lab.odds.as_ref().map(|odds| odds.results()) else { return widgets };
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    widgets.push(words.text("lab.by_mod", "heading", "accent"));
    widgets.extend(results.costs.by_mod().into_iter().map(|(id, share)| table_row(id, &[percent(share)], "text")));
    widgets.push(words.text("lab.by_function", "heading", "accent"));
    let functions = results.costs.by_function().into_iter().take(MOST_FUNCTIONS);
    widgets.extend(
        functions
            .map(|(name, own, total)| table_row(name, &[format!("{} / {}", percent(own), percent(total))], "text")),
    );
    widgets
}
