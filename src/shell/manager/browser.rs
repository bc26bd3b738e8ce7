//! A file browser made of our own widgets, so that it also works in a terminal.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Action;
use super::dialogs::answers;
use super::parts::{button, column, doing, label, line, row, say, with};
use crate::mods::names::is_leftover;
use crate::shell::widgets::{Words, text};

const PAGE: usize = 200;

pub enum Purpose {
    Install,
    /// Chooses the folder for this target's zip.
    Export(String),
}

pub struct Browser {
    pub purpose: Purpose,
    places: Vec<(&'static str, PathBuf)>,
    folder: PathBuf,
    /// Zips, the newest first, and then folders by name.
    entries: Result<Vec<Entry>, String>,
    page: usize,
}

struct Entry {
    path: PathBuf,
    /// `None` for a folder.
    bytes: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub enum Step {
    Place(usize),
    Entry(usize),
    Up,
    Page(usize),
    ThisFolder,
}

impl Browser {
    pub fn new(purpose: Purpose) -> Browser {
        let home = std::env::home_dir().unwrap_or_default();
        let mut places = vec![("downloads", home.join("Downloads")), ("desktop", home.join("Desktop")), ("home", home)];
        places.extend(std::env::current_dir().map(|folder| ("here", folder)));
        if cfg!(windows) {
            places.extend(('C'..='Z').map(|letter| ("drive", PathBuf::from(format!("{letter}:\\")))));
        }
        places.retain(|(_, folder)| folder.is_absolute() && folder.is_dir());
        let first = places.first().map(|(_, folder)| folder.clone()).unwrap_or_default();
        let mut browser = Browser { purpose, places, folder: PathBuf::new(), entries: Ok(Vec::new()), page: 0 };
        browser.enter(first);
        browser
    }

    /// Gives the path once one has been chosen.
    pub fn take(&mut self, step: Step) -> Option<PathBuf> {
        match step {
            Step::ThisFolder => return Some(self.folder.clone()),
            Step::Place(index) => self.enter(self.places.get(index)?.1.clone()),
            Step::Up => self.enter(self.folder.parent()?.to_owned()),
            Step::Page(page) => self.page = page,
            Step::Entry(index) => match self.entries.as_ref().ok()?.get(index)? {
                Entry { path, bytes: Some(_) } => return Some(path.clone()),
                Entry { path, .. } => self.enter(path.clone()),
            },
        }
        None
    }

    fn enter(&mut self, folder: PathBuf) {
        self.entries = list(&folder, matches!(self.purpose, Purpose::Install)).map_err(|error| error.to_string());
        (self.folder, self.page) = (folder, 0);
    }

    pub fn view(&self, words: Words) -> Vec<Value> {
        let place = |(index, (key, folder)): (usize, &(&str, PathBuf))| {
            let text = say(words, &format!("place.{key}"), json!({ "path": folder.to_string_lossy() }));
            json!({
                "type": "button", "id": format!("place:{index}"), "text": text, "selected": *folder == self.folder,
                "action": step(Step::Place(index)),
            })
        };
        let places =
            with(column(self.places.iter().enumerate().map(place).collect()), json!({ "width": 170, "scroll": true }));
        let up = json!({ "keys": ["backspace"], "disabled": self.folder.parent().is_none() });
        let address = row(vec![
            with(button(words, "up", Action::Browse(Step::Up)), up),
            with(text(&self.folder.to_string_lossy(), "small", "muted"), json!({ "grow": 1 })),
        ]);
        // Each folder and page has an id of its own, so that it opens at its top.
        let id = format!("files:{}:{}", self.page, blake3::hash(self.folder.as_os_str().as_encoded_bytes()));
        let files = json!({ "id": id, "style": "inset", "height": 360, "scroll": true, "gap": 2 });
        let files = with(column(vec![address, with(column(self.rows(words)), files)]), json!({ "grow": 1 }));

        let choose = |key| with(button(words, key, Action::Browse(Step::ThisFolder)), json!({ "style": "primary" }));
        let (title, choices) = match self.purpose {
            Purpose::Export(_) => ("pick_folder", vec![with(choose("export_here"), json!({ "focus": true }))]),
            Purpose::Install => {
                let is_installable = ["mod.ron", "pack.ron"].iter().any(|name| self.folder.join(name).is_file());
                ("pick_file", Vec::from_iter(is_installable.then(|| choose("install_folder"))))
            }
        };
        let body = with(row(vec![places, files]), json!({ "align": "start", "gap": 14 }));
        vec![line(words, title, "heading", "accent"), body, answers(words, "cancel", choices)]
    }

    fn rows(&self, words: Words) -> Vec<Value> {
        let entries = match &self.entries {
            Ok(entries) if entries.is_empty() => return vec![line(words, "folder_empty", "body", "muted")],
            Ok(entries) => entries,
            Err(reason) => return vec![text(&say(words, "folder_closed", json!({ "reason": reason })), "body", "bad")],
        };
        let shown = entries.iter().enumerate().skip(self.page * PAGE).take(PAGE);
        let entry_row = |(index, entry): (usize, &Entry)| {
            let name = label(&entry.path.file_name().unwrap_or_default().to_string_lossy());
            let sprite = if entry.bytes.is_some() { "riftloom:parcel" } else { "riftloom:folder" };
            json!({
                "type": "button", "style": "flat", "id": format!("file:{name}"), "text": name, "sprite": sprite,
                "detail": entry.bytes.map_or("/".into(), size), "action": step(Step::Entry(index)),
                "focus": index == self.page * PAGE && matches!(self.purpose, Purpose::Install),
            })
        };
        let turn = |key, page| button(words, key, Action::Browse(Step::Page(page)));
        let before = self.page.checked_sub(1).map(|page| turn("previous_page", page));
        let after = (entries.len() > (self.page + 1) * PAGE).then(|| turn("next_page", self.page + 1));
        before.into_iter().chain(shown.map(entry_row)).chain(after).collect()
    }
}

fn step(step: Step) -> Value {
    doing(Action::Browse(step))
}

fn list(folder: &Path, with_zips: bool) -> std::io::Result<Vec<Entry>> {
    let mut found: Vec<(Option<SystemTime>, Entry)> = Vec::new();
    for entry in fs::read_dir(folder)?.flatten().filter(|entry| !is_leftover(&entry.file_name().to_string_lossy())) {
        let path = entry.path();
        let Ok(about) = fs::metadata(&path) else { continue };
        if about.is_dir() {
            found.push((None, Entry { path, bytes: None }));
        } else if with_zips && about.is_file() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) {
            found.push((about.modified().ok(), Entry { path, bytes: Some(about.len()) }));
        }
    }
    found.sort_by_cached_key(|(time, entry)| (Reverse(*time), entry.path.to_string_lossy().to_lowercase()));
    Ok(found.into_iter().map(|(_, entry)| entry).collect())
}

fn size(bytes: u64) -> String {
    if bytes < 1_000_000 { format!("{} kB", bytes.div_ceil(1000)) } else { format!("{:.1} MB", bytes as f64 / 1e6) }
}
