//! Where scripts spent their time in the bots' fights.

use serde_json::{Value, json};

use super::Lab;
use super::panel::{button, card, grown};
use crate::shell::widgets::{Words, text};

const MOST_FUNCTIONS: usize = 20;

pub fn widgets(lab: &Lab, words: Words) -> Vec<Value> {
    let about = [grown(words.text("lab.about_cost", "small", "muted")), button(words, "odds", json!({}), &[])];
    let mut widgets = vec![json!({ "type": "row", "children": about })];
    let Some(results) = lab.odds.batch.as_ref().map(|odds| odds.results()) else { return widgets };
    let name = |id: &str| text(words.0.mods.get(id).map_or(id, |found| found.name()), "small", "text");
    let mods = results.costs.by_mod().into_iter().map(|(id, share)| cost(name(id), percent(share), share, share));
    let mut functions = results.costs.by_function();
    functions.sort_by(|a, b| b.1.total_cmp(&a.1));
    let functions = functions.into_iter().take(MOST_FUNCTIONS);
    let functions = functions.map(|(place, own, total)| {
        cost(text(place, "code", "text"), format!("{} / {}", percent(own), percent(total)), own, total)
    });
    widgets.push(card(words, "lab.by_mod", None, mods.collect()));
    widgets.push(card(words, "lab.by_function", None, functions.collect()));
    widgets
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// The time of what it calls is hatched.
fn cost(name: Value, figures: String, own: f64, total: f64) -> Value {
    let line = json!({ "type": "row", "children": [grown(name), text(&figures, "small", "accent")] });
    let [own, total] = [own, total].map(|share| (100.0 * share).round());
    let bar = json!({ "type": "bar", "value": total, "loss": total - own, "max": 100, "height": 6, "color": "info" });
    json!({ "type": "column", "gap": 2, "children": [line, bar] })
}
