//! The manager's screen: the shelf on the left, the chosen item in the middle, the selection on the right.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::parts::{button, column, doing, label, line, notes, picture, row, say, with};
use super::{Action, Manager, Tab, mix};
use crate::mods::Mod;
use crate::shell::widgets::{Words, build, text};
use crate::ui::Widget;

/// Keeps a screen within the limit on widgets.
const MOST_ROWS: usize = 600;

impl Manager {
    pub fn screen(&self, words: Words) -> Widget {
        let subtitle = match self.status.is_empty() {
            true => line(words, "hint", "body", "muted"),
            false => text(&self.status, "body", "good"),
        };
        let header = vec![
            json!({ "type": "image", "sprite": "riftloom:logo", "width": 64, "height": 64 }),
            with(column(vec![line(words, "title", "title", "accent"), subtitle]), json!({ "gap": 0, "grow": 1 })),
            with(button(words, "browse", Action::BrowseToInstall), json!({ "keys": ["i"] })),
            with(button(words, "back", Action::Leave), json!({ "keys": ["escape"] })),
        ];
        let panels = vec![self.shelf(words), self.details(words), self.selection(words)];
        let body = with(row(panels), json!({ "grow": 1, "gap": 14, "align": "stretch" }));
        let page =
            with(column(vec![with(row(header), json!({ "gap": 14 })), body]), json!({ "padding": 24, "gap": 14 }));
        let layers: Vec<Value> = [page].into_iter().chain(self.dialog(words)).collect();
        build(&json!({ "type": "stack", "children": layers }))
    }

    /// The items to list: installed ones first, and of each mod the copy that is chosen, or on, or the newest.
    pub(super) fn rows(&self) -> Vec<usize> {
        let items = self.items();
        let mut rows: Vec<usize> = (0..items.len()).collect();
        if self.tab == Tab::Mods {
            rows.sort_by_key(|&index| {
                let is_on = items[index].mods.iter().any(|copy| self.mix.has(copy));
                (index == self.chosen, is_on, items[index].listing.bundled, &items[index].listing.version)
            });
            let by_id: BTreeMap<&str, usize> = rows.iter().map(|&index| (&*items[index].listing.id, index)).collect();
            rows = by_id.into_values().collect();
        }
        rows.sort_by_key(|&index| items[index].listing.bundled);
        rows
    }

    fn shelf(&self, words: Words) -> Value {
        let tab = |key: &str, tab: Tab, shortcut: &str| {
            with(
                button(words, key, Action::Show(tab)),
                json!({ "grow": 1, "selected": self.tab == tab, "keys": [shortcut] }),
            )
        };
        let rows: Vec<Value> =
            self.rows().into_iter().take(MOST_ROWS).map(|index| self.shelf_row(index, words)).collect();
        let id = if self.tab == Tab::Mods { "manager:mod_list" } else { "manager:pack_list" };
        let list = with(column(rows), json!({ "id": id, "grow": 1, "scroll": true, "padding": 3 }));
        let tabs = row(vec![tab("mods", Tab::Mods, "m"), tab("packs", Tab::Packs, "p")]);
        with(column(vec![tabs, list]), json!({ "style": "panel", "width": 400 }))
    }

    fn shelf_row(&self, index: usize, words: Words) -> Value {
        let item = &self.items()[index];
        let listing = &item.listing;
        let other_copy = self.mix.get(&listing.id).filter(|on| item.mods.iter().all(|copy| copy.hash != on.hash));
        let caption = match (listing.problems.is_empty(), other_copy.zip(listing.version.as_ref())) {
            (false, _) => line(words, "cannot_load", "small", "bad"),
            (true, Some((on, version))) if self.tab == Tab::Mods => {
                let versions = json!({ "version": version.to_string(), "other": on.version.to_string() });
                text(&label(&say(words, "other_is_on", versions)), "small", "warning")
            }
            (true, _) => text(&self.caption(item, words), "small", "muted"),
        };
        let names =
            with(column(vec![text(&label(&listing.name), "body", "text"), caption]), json!({ "gap": 0, "grow": 1 }));
        let card = json!({
            "style": "card", "padding": 7, "gap": 10, "grow": 1, "id": format!("choose:{}", label(&listing.id)),
            "selected": index == self.chosen, "action": doing(Action::Choose(index)),
        });
        let mut parts = vec![with(row(vec![picture(item, 42), names]), card)];
        if self.tab == Tab::Mods {
            let is_on = item.mods.iter().any(|copy| self.mix.has(copy));
            let switch = json!({
                "id": format!("toggle:{}", label(&listing.id)), "width": 60, "selected": is_on,
                "color": if is_on { "good" } else { "muted" }, "disabled": !mix::is_usable(&self.inventory, item),
            });
            parts.push(with(button(words, if is_on { "on" } else { "off" }, Action::Toggle(index)), switch));
        }
        row(parts)
    }

    fn selection(&self, words: Words) -> Value {
        let (mods, verdict) = (&self.mix.mods, &self.verdict);
        let mut heading = vec![with(line(words, "selection", "heading", "accent"), json!({ "grow": 1 }))];
        let mut body = Vec::new();
        if mods.is_empty() {
            body.push(line(words, "selection_empty", "body", "muted"));
        } else {
            heading.push(with(button(words, "clear", Action::Clear), json!({ "style": "flat", "color": "muted" })));
            body.extend(notes(&verdict.sentences, if verdict.is_playable { "warning" } else { "bad" }));
            if !verdict.diagnostics.is_empty() {
                body.push(with(
                    button(words, "faults", Action::ShowFaults),
                    json!({ "style": "flat", "color": "info" }),
                ));
            }
            body.push(line(words, "order", "small", "muted"));
            body.extend(mods.iter().enumerate().take(MOST_ROWS).map(|(place, it)| self.order_row(place, it, words)));
        }
        let ready = |key, action| with(button(words, key, action), json!({ "disabled": !verdict.is_playable }));
        let keep = [ready("save", Action::AskName), ready("export_mix", Action::BrowseToExportMix)];
        let children = vec![
            row(heading),
            with(column(body), json!({ "id": "manager:order", "grow": 1, "scroll": true, "gap": 6 })),
            with(ready("play_mix", Action::PlayMix), json!({ "style": "primary" })),
            row(keep.map(|button| with(button, json!({ "grow": 1 }))).into()),
        ];
        with(column(children), json!({ "style": "panel", "width": 340 }))
    }

    fn order_row(&self, place: usize, picked: &Mod, words: Words) -> Value {
        let arrow = |key: &str, swapped: Option<usize>| {
            let swapped = swapped.filter(|&first| first + 1 < self.mix.mods.len());
            let id = format!("{key}:{}", picked.id);
            let mut arrow = button(words, key, Action::Swap(swapped.unwrap_or(place)));
            if let Some(first) = swapped.filter(|&first| !self.mix.can_swap(first)) {
                let [first, second] = [first, first + 1].map(|place| label(self.mix.mods[place].name()));
                arrow["tooltip"] = say(words, "fixed_order", json!({ "name": second, "other": first })).into();
            }
            let can_swap = swapped.is_some_and(|first| self.mix.can_swap(first));
            with(arrow, json!({ "id": id, "style": "flat", "width": 28, "disabled": !can_swap }))
        };
        let item = self.inventory.mods.iter().find(|item| item.mods.iter().any(|copy| copy.hash == picked.hash));
        let mut parts = Vec::from_iter(item.map(|item| picture(item, 28)));
        parts.extend([
            with(text(&label(picked.name()), "body", "text"), json!({ "grow": 1 })),
            text(&label(&picked.version.to_string()), "small", "muted"),
            arrow("earlier", place.checked_sub(1)),
            arrow("later", Some(place)),
        ]);
        with(row(parts), json!({ "style": "card", "padding": 5, "gap": 6 }))
    }
}
