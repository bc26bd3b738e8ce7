//! The files that an editor has open, and the mods that they belong to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::outline::Outline;
use super::protocol;
use crate::diagnostic::{Diagnostic, has_errors};
use crate::editor::{Index, review};
use crate::game::Loader;
use crate::mods::{ENGINE_MOD, Selection};
use crate::text_file::TextFile;

const MANIFEST: &str = "mod.ron";

#[derive(Default)]
pub struct Workspace {
    texts: BTreeMap<PathBuf, String>,
    /// As the editor spelt them.
    uris: BTreeMap<PathBuf, String>,
    projects: BTreeMap<Home, Project>,
    /// What the editor shows for each file.
    published: BTreeMap<PathBuf, Vec<Value>>,
    is_stale: bool,
    has_news: bool,
}

/// A mod's folder and, for a file under `compat/`, the optional mod to load with it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Home {
    folder: PathBuf,
    compat: Option<String>,
}

struct Project {
    loader: Loader,
    mod_id: String,
    index: Option<Index>,
    diagnostics: Vec<Diagnostic>,
}

impl Workspace {
    pub fn set(&mut self, uri: &str, text: &str) {
        let Some(path) = protocol::path(uri) else { return };
        self.texts.insert(path.clone(), text.into());
        self.uris.insert(path, uri.into());
        self.touch();
    }

    pub fn close(&mut self, uri: &str) {
        protocol::path(uri).and_then(|path| self.texts.remove(&path));
        self.touch();
    }

    pub fn touch(&mut self) {
        (self.is_stale, self.has_news) = (true, true);
    }

    pub fn has_news(&self) -> bool {
        self.has_news
    }

    /// An open RON file, with the mods as they last loaded.
    pub fn open_file(&mut self, uri: &str, needs_fresh_load: bool) -> Option<(&Index, Arc<TextFile>)> {
        let path = protocol::path(uri).filter(|path| path.extension().is_some_and(|ending| ending == "ron"))?;
        let (home, inside) = self.home_of(&path)?;
        if needs_fresh_load || !self.projects.contains_key(&home) {
            self.reload();
        }
        let project = self.projects.get(&home)?;
        Some((project.index.as_ref()?, TextFile::new(&project.mod_id, &inside, self.texts.get(&path)?)))
    }

    /// The diagnostics of each file that has any, or had some.
    pub fn news(&mut self) -> Vec<Value> {
        if !std::mem::take(&mut self.has_news) {
            return Vec::new();
        }
        self.reload();
        let mut by_file: BTreeMap<PathBuf, Vec<Value>> =
            self.published.keys().chain(self.texts.keys()).map(|path| (path.clone(), Vec::new())).collect();
        for (home, project) in &self.projects {
            for (path, problem) in project.diagnostics.iter().map(|problem| project.place(problem, &home.folder)) {
                let known = by_file.entry(path).or_default();
                known.extend((!known.contains(&problem)).then_some(problem));
            }
        }
        let uri = |path: &PathBuf| self.uris.get(path).cloned().unwrap_or_else(|| protocol::uri(path));
        let news =
            by_file.iter().map(|(path, problems)| json!({ "uri": uri(path), "diagnostics": problems })).collect();
        by_file.retain(|_, problems| !problems.is_empty());
        self.published = by_file;
        news
    }

    fn reload(&mut self) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let homes: BTreeSet<Home> = self.texts.keys().filter_map(|path| Some(self.home_of(path)?.0)).collect();
        self.projects.retain(|home, _| homes.contains(home));
        for home in homes {
            let (mod_id, selection) = self.selection(&home);
            let project = self.projects.entry(home.clone()).or_insert_with(|| Project {
                loader: Loader::new(Selection::default()),
                mod_id: String::new(),
                index: None,
                diagnostics: Vec::new(),
            });
            (project.mod_id, project.loader.selection) = (mod_id, selection);
            project.load(&self.texts);
        }
    }

    /// Also gives the path within the mod.
    fn home_of(&self, path: &Path) -> Option<(Home, String)> {
        let is_mod =
            |folder: &&Path| folder.join(MANIFEST).is_file() || self.texts.contains_key(&folder.join(MANIFEST));
        let folder = path.ancestors().skip(1).find(is_mod)?;
        let inside = path.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        let compat = inside.strip_prefix("compat/").and_then(|rest| rest.split_once('/')).map(|(id, _)| id.to_owned());
        Some((Home { folder: folder.to_owned(), compat }, inside))
    }

    /// A mod's id and what to load for it. A dependency in a folder beside it wins over an installed one.
    fn selection(&self, home: &Home) -> (String, Selection) {
        let (mod_id, mut waiting) = self.manifest(&home.folder).unwrap_or_default();
        if mod_id == ENGINE_MOD {
            return (mod_id, Selection::new(ENGINE_MOD));
        }
        let mut selection = Selection { target: home.folder.display().to_string(), extra: vec![home.folder.clone()] };
        if let Some(id) = &home.compat {
            let beside = home.folder.with_file_name(id);
            selection.target = if beside.join(MANIFEST).is_file() { beside.display().to_string() } else { id.clone() };
            waiting.push(id.clone());
        }
        while let Some(id) = waiting.pop() {
            let beside = home.folder.with_file_name(&id);
            if let Some((_, depends)) = self.manifest(&beside).filter(|(found, _)| *found == id)
                && !selection.extra.contains(&beside)
            {
                selection.extra.push(beside);
                waiting.extend(depends);
            }
        }
        (mod_id, selection)
    }

    /// The id and the dependencies, even from a manifest that does not parse.
    fn manifest(&self, folder: &Path) -> Option<(String, Vec<String>)> {
        let path = folder.join(MANIFEST);
        let text = self.texts.get(&path).cloned().or_else(|| std::fs::read_to_string(path).ok())?;
        let outline = Outline::read(&text, None);
        let depends = outline.keys_under("depends").map(|key| key.text.to_owned()).collect();
        Some((outline.value(0, "id").unwrap_or_default().to_owned(), depends))
    }
}

impl Project {
    fn load(&mut self, unsaved: &BTreeMap<PathBuf, String>) {
        self.diagnostics.clear();
        let loaded = self.loader.draft(unsaved.clone(), &mut self.diagnostics).and_then(|vm| Index::of(&vm));
        let Ok(mut index) = loaded.map_err(|error| self.diagnostics.push(error)) else { return };
        if !has_errors(&self.diagnostics) {
            self.diagnostics.extend(review(&index));
        } else if let Some(earlier) = self.index.take() {
            match index.sources.mods.get(&self.mod_id) {
                Some(_) => index.fill_from(earlier),
                // Its manifest is broken for now.
                None => index = earlier,
            }
        }
        self.index = Some(index);
    }

    /// The file to show a problem in. One in a mod that has no folder goes on the manifest of the mod being edited.
    fn place(&self, problem: &Diagnostic, folder: &Path) -> (PathBuf, Value) {
        let folder_of = |id: &str| match id == self.mod_id || self.mod_id.is_empty() {
            true => Some(folder.to_owned()),
            false => self.index.as_ref()?.sources.mods.get(id)?.folder.clone(),
        };
        let file = problem.file().filter(|(_, path)| !path.is_empty());
        let path = file.and_then(|(id, path)| Some(folder_of(id)?.join(path)));
        let start = json!({ "line": 0, "character": 0 });
        let range = match problem.span().filter(|_| path.is_some()) {
            Some(span) => protocol::range(&span.file, &span.range),
            None => json!({ "start": start, "end": start }),
        };
        let elsewhere = file
            .filter(|_| path.is_none())
            .map(|(id, path)| problem.span().map_or_else(|| format!("{id}/{path}: "), |span| format!("{span}: ")));
        let message = elsewhere.unwrap_or_default() + &problem.full_message();
        let severity = if problem.is_error() { 1 } else { 2 };
        let shown = json!({ "range": range, "severity": severity, "source": "riftloom", "message": message });
        (path.unwrap_or_else(|| folder.join(MANIFEST)), shown)
    }
}
