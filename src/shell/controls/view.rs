//! The Controls screen's widgets: the mods on the left, and one mod's controls on the right.

use serde_json::{Value, json};

use super::{Action, Capture, ControlsScreen};
use crate::controls::{Control, MOST_KEYS};
use crate::mods::ENGINE_MOD;
use crate::shell::widgets::{Words, clipped, dialog, text};
use crate::ui::{Key, Widget};

/// Keeps the screen within the limits of a view.
const MOST_ROWS: usize = 300;
const LONGEST_NAME: usize = 120;
const KEY_WIDTH: usize = 92;

/// The way here from Settings.
pub fn settings_row(words: Words) -> Value {
    let about = json!({ "type": "column", "grow": 1, "children": [words.text("controls.row", "body", "text")] });
    json!({ "type": "row", "style": "card", "children": [about, words.button("controls", "normal", &[])] })
}

fn doing(action: Action) -> Value {
    json!({ "type": "riftloom:controls", "do": action })
}

impl ControlsScreen {
    pub(super) fn view(&self) -> Widget {
        let words = Words(&self.sources);
        let mut reset = words.button("reset_controls", "normal", &[]);
        reset["command"] = doing(Action::ResetAll);
        reset["disabled"] = self.sources.controls.all().iter().all(|it| self.keys(it) == it.defaults).into();
        let names = [words.text("controls.title", "title", "accent"), words.text("controls.about", "body", "muted")];
        let header = json!({ "type": "row", "gap": 14, "children": [
            { "type": "image", "sprite": "riftloom:logo", "width": 64, "height": 64 },
            { "type": "column", "gap": 0, "grow": 1, "children": names },
            reset,
            words.button("back", "primary", &["escape"]),
        ]});
        let tabs: Vec<Value> = self.owners().into_iter().take(MOST_ROWS).map(|owner| self.tab(words, owner)).collect();
        let rows: Vec<Value> = self.controls_of(&self.owner).take(MOST_ROWS).map(|it| self.row(words, it)).collect();
        let list = json!({
            "type": "column", "id": format!("controls:list:{}", self.owner), "grow": 1, "scroll": true, "gap": 6,
            "children": rows,
        });
        let body = json!({ "type": "row", "grow": 1, "gap": 14, "align": "stretch", "children": [
            { "type": "column", "style": "panel", "width": 260, "scroll": true, "children": tabs },
            { "type": "column", "style": "panel", "grow": 1, "children": [list] },
        ]});
        let mut page = vec![header, body];
        page.extend(self.failure.as_ref().map(|error| words.errors(std::slice::from_ref(error), 80)));
        let mut layers = vec![json!({ "type": "column", "padding": 24, "gap": 14, "children": page })];
        layers.extend(self.capture.as_ref().map(|capture| self.prompt(words, capture)));
        words.build(&json!({ "type": "stack", "children": layers }))
    }

    fn name(&self, id: &str) -> String {
        let key = self.sources.controls.get(id).map_or(id, |control| &control.name);
        self.sources.text(key, &Value::Null).chars().take(LONGEST_NAME).collect()
    }

    fn tab(&self, words: Words, owner: &str) -> Value {
        let name = match self.sources.mods.get(owner).filter(|_| owner != ENGINE_MOD) {
            Some(found) => found.name().chars().take(LONGEST_NAME).collect(),
            None => words.say("controls.engine", Value::Null),
        };
        let controls = self.controls_of(owner).take(MOST_ROWS);
        let count = controls.filter(|control| !self.sources.controls.conflicts(control).is_empty()).count();
        json!({
            "type": "button", "id": format!("controls:tab:{owner}"), "text": name, "selected": owner == self.owner,
            "detail": (count > 0).then(|| words.say("controls.conflicts", json!({ "count": count }))),
            "color": (count > 0).then_some("bad"), "focus": self.owners().first() == Some(&owner),
            "action": doing(Action::Show(owner.into())),
        })
    }

    fn row(&self, words: Words, control: &Control) -> Value {
        let (id, keys) = (&control.id, self.keys(control));
        let conflicts = self.sources.controls.conflicts(control);
        let mut about = vec![text(&self.name(id), "body", "text")];
        if let Some((key, other)) = conflicts.first() {
            let values = json!({ "key": key.caption(), "other": self.name(&other.id) });
            about.push(text(&words.say("controls.conflict", values), "small", "bad"));
        } else if keys != control.defaults && !control.defaults.is_empty() {
            let defaults: Vec<String> = control.defaults.iter().map(|key| key.caption()).collect();
            about.push(text(&words.say("controls.changed", json!({ "keys": defaults.join(", ") })), "small", "muted"));
        }
        // The button that adds a key has the id of the one that takes its place, which so keeps the focus.
        let place = |place: usize, label: String| {
            json!({
                "type": "button", "id": format!("key:{id}:{place}"), "text": label,
                "action": doing(Action::Capture(id.clone(), place)),
            })
        };
        let bound = |(index, key): (usize, &Key)| {
            let color = if conflicts.iter().any(|(it, _)| it == key) { "bad" } else { "accent" };
            let mut cap = place(index, key.caption());
            cap["color"] = color.into();
            if control.fixed.contains(key) {
                cap = json!({
                    "type": "row", "style": "inset", "height": 36, "justify": "center",
                    "tooltip": words.say("controls.fixed", Value::Null), "children": [text(&key.caption(), "body", color)],
                });
            }
            cap["width"] = (key.caption().chars().count() <= 6).then_some(KEY_WIDTH).into();
            cap
        };
        let mut buttons: Vec<Value> = keys.iter().enumerate().map(bound).collect();
        if keys.len() < MOST_KEYS {
            let mut add = place(keys.len(), "+".into());
            (add["width"], add["tooltip"]) = (40.into(), words.say("controls.add", Value::Null).into());
            buttons.push(add);
        }
        let tool = |name: &str, action: Action, applies: bool| {
            json!({
                "type": "button", "id": format!("{name}:{id}"), "style": "flat", "disabled": !applies,
                "text": words.say(&format!("controls.{name}"), Value::Null), "action": doing(action),
            })
        };
        json!({ "type": "row", "style": "card", "padding": 6, "gap": 10, "children": [
            { "type": "column", "width": 0 },
            { "type": "column", "grow": 4, "gap": 0, "children": about },
            { "type": "row", "grow": 5, "gap": 6, "children": buttons },
            tool("clear", Action::Clear(id.clone()), keys != control.fixed),
            tool("reset", Action::Reset(id.clone()), keys != control.defaults),
        ]})
    }

    fn prompt(&self, words: Words, capture: &Capture) -> Value {
        let centred = |line: &str, style: &str, color: &str| json!({ "type": "text", "text": clipped(line), "style": style, "color": color, "align": "center" });
        let request = match capture.refused {
            Some((key, keeper)) => {
                let values = json!({ "key": key.caption(), "other": self.name(keeper) });
                centred(&words.say("controls.refused", values), "body", "warning")
            }
            None => centred(&words.say("controls.capture", Value::Null), "body", "text"),
        };
        let mut cancel = words.button("cancel", "normal", &["escape"]);
        cancel["command"] = doing(Action::Cancel);
        let well = json!({ "type": "column", "style": "inset", "padding": 22, "children": [request] });
        dialog(440, vec![centred(&self.name(&capture.control), "heading", "accent"), well, cancel])
    }
}
