//! What the manager asks and answers, over its screen.

use serde_json::{Value, json};

use super::parts::{button, column, cut, doing, label, line, listed, notes, picture, row, say, with};
use super::{Action, Dialog, Manager, trouble};
use crate::diagnostic::Diagnostic;
use crate::mods::{self, Placement};
use crate::sharing::{Arrival, Removal};
use crate::shell::widgets::{Words, dialog, text};

const MOST_WARNINGS: usize = 6;
const KEYBOARD: [&str; 3] = ["abcdefghijklm", "nopqrstuvwxyz", "0123456789-'+"];

impl Manager {
    pub(super) fn dialog(&self, words: Words) -> Option<Value> {
        Some(match self.dialog.as_ref()? {
            Dialog::Browse(browser) => dialog(820, browser.view(words)),
            Dialog::Installed(arrival) => dialog(640, self.installed(arrival, words)),
            Dialog::Uninstall(removal) => dialog(640, self.uninstall(removal, words)),
            Dialog::Name(name) => dialog(640, self.naming(name, words)),
            Dialog::Exported(zip) => {
                let path =
                    with(column(vec![text(&zip.display().to_string(), "code", "text")]), json!({ "style": "inset" }));
                let (title, advice) =
                    (line(words, "exported", "heading", "accent"), line(words, "send_it", "body", "text"));
                dialog(640, vec![title, path, advice, answers(words, "close", Vec::new())])
            }
            Dialog::Failed(key, errors) => {
                let (title, sum) =
                    (line(words, key, "heading", "bad"), line(words, &format!("{key}_so"), "body", "text"));
                dialog(900, vec![title, sum, words.errors(errors, 380), answers(words, "close", Vec::new())])
            }
        })
    }

    fn installed(&self, Arrival { installed, problems, is_playable }: &Arrival, words: Words) -> Vec<Value> {
        let item = self.item().filter(|item| item.listing.id == installed.id);
        let title = say(words, "is_installed", json!({ "name": label(&installed.name) }));
        let mut about = vec![text(&title, "heading", "accent")];
        about.extend(item.map(|item| text(&cut(&item.listing.description, 320), "body", "text")));
        let mut heading = Vec::from_iter(item.map(|item| picture(item, 88)));
        heading.push(with(column(about), json!({ "grow": 1, "gap": 4 })));
        let mut children = vec![with(row(heading), json!({ "gap": 14 }))];

        let placed = |placement| {
            let ids = installed.mods.iter().filter(move |placed| placed.placement == placement);
            listed(ids.map(|placed| trouble::name_of(&placed.locked.id, &self.inventory).to_owned()))
        };
        if let Some(names) = placed(Placement::Added).filter(|_| installed.is_pack) {
            children.push(text(&say(words, "added", json!({ "names": names })), "small", "muted"));
        }
        let warnings = installed.warnings.iter().take(MOST_WARNINGS).map(Diagnostic::sentence);
        children.extend(notes(&warnings.collect::<Vec<_>>(), "warning"));
        children.extend(item.and_then(|item| notes(&trouble::explain(item, problems, &self.inventory, words), "bad")));

        let mut buttons = Vec::new();
        if !installed.is_pack && item.is_some_and(|item| item.mods.iter().any(|copy| !self.mix.has(copy))) {
            buttons.push(button(words, "enable_new", Action::Toggle(self.chosen)));
        }
        if *is_playable {
            let play = button(words, "play_new", Action::Play(installed.target.clone()));
            buttons.push(with(play, json!({ "style": "primary", "focus": true })));
        }
        children.push(answers(words, "close", buttons));
        children
    }

    fn uninstall(&self, removal: &Removal, words: Words) -> Vec<Value> {
        let name = self.name_and_version();
        let pack_name = |id: &String| {
            let pack = self.inventory.packs.iter().find(|pack| pack.listing.id == *id);
            pack.map_or(id, |pack| &pack.listing.name).clone()
        };
        let save_name = |path: &std::path::PathBuf| {
            let part = |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().to_string_lossy().into_owned();
            format!("{} ({})", pack_name(&part(path.parent().and_then(|it| it.file_name()))), part(path.file_stem()))
        };
        let mod_name = |id: &String| trouble::name_of(id, &self.inventory).to_owned();
        let users = [
            ("saves_need_it", listed(removal.saves.iter().map(save_name))),
            ("packs_need_it", listed(removal.needed_by_packs.iter().map(pack_name))),
            ("mods_need_it", listed(removal.needed_by_mods.iter().map(mod_name))),
        ];
        let warnings: Vec<String> =
            users.into_iter().filter_map(|(key, names)| Some(say(words, key, json!({ "names": names? })))).collect();
        let effect = match removal.mods.first() {
            None => "pack_goes",
            Some(doomed) if doomed.path.is_dir() => "folder_goes",
            Some(_) => "mod_goes",
        };
        let title = text(&say(words, "ask_uninstall", json!({ "name": name })), "heading", "accent");
        let mut children = vec![title, line(words, effect, "body", "text")];
        children.extend(notes(&warnings, "warning"));
        let confirm = with(button(words, "uninstall", Action::Uninstall), json!({ "color": "bad" }));
        children.push(answers(words, "cancel", vec![confirm]));
        children
    }

    /// A name is typed, or spelt out with the buttons.
    fn naming(&self, name: &str, words: Words) -> Vec<Value> {
        let field = with(column(vec![text(&format!("{name}_"), "heading", "text")]), json!({ "style": "inset" }));
        let mut children = vec![line(words, "name_it", "heading", "accent"), field];
        let id = mods::own_pack_id(name.trim());
        if let Some(earlier) = self.inventory.packs.iter().find(|pack| pack.listing.id == id) {
            children
                .extend(notes(&[say(words, "replaces", json!({ "name": label(&earlier.listing.name) }))], "warning"));
        }
        let starts_a_word = name.is_empty() || name.ends_with(' ');
        let key = |letter: char| {
            let letter = if starts_a_word { letter.to_ascii_uppercase() } else { letter };
            json!({ "type": "button", "text": letter, "grow": 1, "action": doing(Action::Type(letter)) })
        };
        let mut keys =
            Vec::from(KEYBOARD.map(|letters| with(row(letters.chars().map(key).collect()), json!({ "gap": 4 }))));
        keys.push(row(vec![
            with(button(words, "space", Action::Type(' ')), json!({ "grow": 1, "keys": ["space"] })),
            with(button(words, "erase", Action::Erase), json!({ "keys": ["backspace"] })),
            with(button(words, "erase_all", Action::EraseAll), json!({ "keys": ["delete"] })),
        ]));
        children.push(with(column(keys), json!({ "gap": 4 })));
        let shortcut = |letter: char| {
            let key = if letter == ' ' { "space".into() } else { letter.to_string() };
            json!({ "type": "shortcut", "keys": [key], "action": doing(Action::Type(letter)) })
        };
        let typed = (' '..='~').chain('À'..='ÿ').map(shortcut).collect();
        children.insert(0, with(column(typed), json!({ "gap": 0 })));
        let fields =
            json!({ "style": "primary", "keys": ["enter"], "focus": true, "disabled": name.trim().is_empty() });
        children.push(answers(words, "cancel", vec![with(button(words, "confirm_save", Action::SaveMix), fields)]));
        children
    }
}

/// A dialog's last row, which starts with the way out.
pub fn answers(words: Words, way_out: &str, mut buttons: Vec<Value>) -> Value {
    buttons.insert(0, with(button(words, way_out, Action::Dismiss), json!({ "keys": ["escape"] })));
    with(row(buttons), json!({ "justify": "end" }))
}
