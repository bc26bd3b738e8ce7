//! Shorthand for the engine's own screens.

use serde_json::{Value, json};

use crate::diagnostic::Diagnostic;
use crate::mods::Listing;
use crate::script::Sources;
use crate::ui::Widget;

const MOST_ERRORS_SHOWN: usize = 20;
const LONGEST_TEXT: usize = 3000;

/// Builds widgets whose text comes from the engine's locale keys.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a Sources);

impl Words<'_> {
    pub fn say(self, key: &str, values: Value) -> String {
        self.0.text(&format!("riftloom:{key}"), &values)
    }

    pub fn text(self, key: &str, style: &str, color: &str) -> Value {
        text(&self.say(key, Value::Null), style, color)
    }

    /// A button that gives the engine's command of the same name.
    pub fn button(self, name: &str, style: &str, keys: &[&str]) -> Value {
        json!({
            "type": "button", "id": format!("riftloom:{name}"), "style": style, "keys": keys,
            "text": self.say(&format!("button.{name}"), Value::Null),
            "command": { "type": format!("riftloom:{name}") },
        })
    }

    /// Manifests and packs have one language, so the engine's locale speaks for those that ship with it.
    pub fn translate(self, listing: &mut Listing) {
        let sort = if listing.pack.is_some() { "pack" } else { "mod" };
        for (field, text) in [("name", &mut listing.name), ("description", &mut listing.description)] {
            let key = format!("riftloom:{sort}.{}.{field}", listing.id);
            if let Some(translated) = self.0.locale.template(&key).filter(|_| listing.bundled) {
                *text = translated.into();
            }
        }
    }

    /// For a tree that names controls. A mod may have removed one of the engine's, which then has no key.
    pub fn build(self, tree: &Value) -> Widget {
        let keys_of = |id: &str| Ok(self.0.controls.keys(id).unwrap_or_default());
        Widget::with_controls(tree, &keys_of).expect("the engine's own screens are valid")
    }

    /// Diagnostics as the terminal shows them, in a box that scrolls.
    pub fn errors(self, errors: &[Diagnostic], most_height: usize) -> Value {
        let mut shown: Vec<String> = errors.iter().take(MOST_ERRORS_SHOWN).map(Diagnostic::render).collect();
        if errors.len() > shown.len() {
            shown.push(self.say("more_errors", json!({ "count": errors.len() - shown.len() })));
        }
        let lines: usize = shown.iter().flat_map(|error| error.lines()).map(|line| 1 + line.len() / 100).sum();
        let height = (lines * 18 + shown.len() * 8 + 16).min(most_height);
        let children: Vec<Value> = shown.iter().map(|error| text(error, "code", "text")).collect();
        json!({ "type": "column", "style": "inset", "scroll": true, "height": height, "children": children })
    }
}

/// The text may be a mod's, of any length.
pub fn text(text: &str, style: &str, color: &str) -> Value {
    json!({ "type": "text", "text": clipped(text), "style": style, "color": color })
}

pub fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_TEXT)]
}

/// A panel in the middle of the screen that takes all input.
pub fn dialog(width: u32, children: Vec<Value>) -> Value {
    let panel = json!({ "type": "column", "style": "panel", "width": width, "gap": 12, "children": children });
    json!({ "type": "column", "modal": true, "align": "center", "justify": "center", "children": [panel] })
}

/// The scenery behind the engine's own screens: the first layer of a stack.
pub fn backdrop() -> Value {
    json!({ "type": "image", "sprite": "riftloom:backdrop" })
}

pub fn build(tree: &Value) -> Widget {
    Widget::from_json(tree).expect("the engine's own screens are valid")
}

/// Leaves room at the right of a tree.
pub fn beside(tree: Value, width: f32) -> Value {
    if width == 0.0 {
        return tree;
    }
    let children = json!([{ "type": "stack", "grow": 1, "children": [tree] }, { "type": "column", "width": width }]);
    json!({ "type": "row", "gap": 0, "align": "stretch", "children": children })
}
