//! The panel about the chosen mod or pack.

use serde_json::{Value, json};

use super::parts::{button, column, doing, label, line, notes, picture, row, say, with};
use super::{Action, Manager, Tab, mix, trouble};
use crate::mods::{ENGINE_MOD, Item, Mod};
use crate::shell::widgets::{Words, text};

const MOST_LISTED: usize = 200;

impl Manager {
    /// An item's version or size, and where it came from.
    pub(super) fn caption(&self, item: &Item, words: Words) -> String {
        let listing = &item.listing;
        let origin = match &listing.pack {
            _ if listing.bundled => "bundled",
            Some(pack) if pack.engine.is_none() => "own",
            _ => "installed",
        };
        let size =
            || say(words, if item.mods.len() == 1 { "size_one" } else { "size" }, json!({ "count": item.mods.len() }));
        let detail = listing.version.as_ref().map(ToString::to_string).or(listing.pack.as_ref().map(|_| size()));
        let parts: Vec<String> = detail.into_iter().chain([say(words, origin, Value::Null)]).collect();
        label(&parts.join(" · "))
    }

    pub(super) fn details(&self, words: Words) -> Value {
        let panel = json!({ "style": "panel", "grow": 1, "gap": 10 });
        let Some(item) = self.item() else { return with(column(Vec::new()), panel) };
        let listing = &item.listing;
        let subject = item.mods.first().filter(|_| self.tab == Tab::Mods);

        let mut names =
            vec![text(&label(&listing.name), "heading", "accent"), text(&self.caption(item, words), "small", "muted")];
        if let Some(authors) = subject.map(|subject| &subject.manifest.authors).filter(|authors| !authors.is_empty()) {
            names.push(text(&say(words, "by", json!({ "authors": label(&authors.join(", ")) })), "small", "muted"));
        }
        let license = subject.map(|subject| &subject.manifest.license).filter(|license| !license.is_empty());
        names.extend(license.map(|license| text(&label(license), "small", "muted")));
        let framed = with(column(vec![picture(item, 104)]), json!({ "style": "inset", "padding": 6 }));
        let heading =
            with(row(vec![framed, with(column(names), json!({ "gap": 2, "grow": 1 }))]), json!({ "gap": 14 }));

        let mut body = Vec::from_iter(notes(&trouble::explain(item, &listing.problems, &self.inventory, words), "bad"));
        body.extend((!listing.description.is_empty()).then(|| text(&listing.description, "body", "text")));
        match (self.tab, subject) {
            (Tab::Packs, _) => {
                let entries = item.mods.iter().map(|held| fact(held.name(), &held.version.to_string()));
                body.extend(section(words, "holds", entries));
            }
            (Tab::Mods, Some(subject)) => body.extend(self.relations(subject, words)),
            (Tab::Mods, None) => {}
        }
        if self.tab == Tab::Mods {
            body.extend(self.other_versions(item, words));
        }
        let body = with(column(body), json!({ "grow": 1, "scroll": true, "gap": 10 }));
        with(column(vec![heading, body, self.item_buttons(item, words)]), panel)
    }

    fn relations(&self, subject: &Mod, words: Words) -> Vec<Value> {
        let manifest = &subject.manifest;
        let lists =
            [("needs", &manifest.depends), ("works_with", &manifest.optional), ("conflicts", &manifest.conflicts)];
        let sections = lists.into_iter().filter_map(|(key, list)| {
            let entries = list.iter().filter(|(id, _)| *id != ENGINE_MOD);
            let entry = |(id, needed): (&String, _)| {
                fact(trouble::name_of(id, &self.inventory), &trouble::wanted(needed, words))
            };
            section(words, key, entries.map(entry))
        });
        let users = self.inventory.packs.iter().filter(|pack| pack.mods.iter().any(|held| held.hash == subject.hash));
        sections.chain(section(words, "used_by", users.map(|pack| fact(&pack.listing.name, "")))).collect()
    }

    fn other_versions(&self, item: &Item, words: Words) -> Option<Value> {
        let copies = self.inventory.mods.iter().enumerate().filter(|(_, copy)| copy.listing.id == item.listing.id);
        let choice = |(index, copy): (usize, &Item)| {
            let mark = copy.mods.first().map(|loaded| loaded.locked().short_hash().to_owned()).unwrap_or_default();
            json!({
                "type": "button", "id": format!("version:{index}"), "text": self.caption(copy, words), "detail": mark,
                "selected": index == self.chosen, "action": doing(Action::Choose(index)),
            })
        };
        let choices: Vec<Value> = copies.map(choice).collect();
        if choices.len() > 1 { section(words, "versions", choices.into_iter()) } else { None }
    }

    fn item_buttons(&self, item: &Item, words: Words) -> Value {
        let (target, is_broken) = (&item.listing.target, !item.listing.problems.is_empty());
        let mut buttons = match self.tab {
            Tab::Mods => {
                let key = if item.mods.iter().any(|copy| self.mix.has(copy)) { "disable" } else { "enable" };
                let is_unusable = !mix::is_usable(&self.inventory, item);
                vec![with(button(words, key, Action::Toggle(self.chosen)), json!({ "disabled": is_unusable }))]
            }
            Tab::Packs => vec![
                with(button(words, "play", Action::Play(target.clone())), json!({ "disabled": is_broken })),
                with(
                    button(words, "adopt", Action::Adopt),
                    json!({
                        "disabled": item.listing.pack.is_none(), "tooltip": say(words, "adopt_tip", Value::Null),
                    }),
                ),
                with(button(words, "export", Action::BrowseToExport(target.clone())), json!({ "disabled": is_broken })),
            ],
        };
        if !item.listing.bundled {
            buttons.push(json!({ "type": "spacer" }));
            buttons.push(with(button(words, "ask_uninstall", Action::AskUninstall), json!({ "color": "bad" })));
        }
        with(row(buttons), json!({ "wrap": true }))
    }
}

fn fact(name: &str, detail: &str) -> Value {
    row(vec![with(text(&label(name), "body", "text"), json!({ "grow": 1 })), text(&label(detail), "small", "muted")])
}

/// Nothing, if there are no entries.
fn section(words: Words, key: &str, entries: impl Iterator<Item = Value>) -> Option<Value> {
    let heading = [json!({ "type": "divider" }), line(words, key, "small", "accent")];
    let children: Vec<Value> = heading.into_iter().chain(entries.take(MOST_LISTED)).collect();
    (children.len() > 2).then(|| with(column(children), json!({ "gap": 4 })))
}
