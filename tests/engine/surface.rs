//! No name that a release offered to mods goes away: modules, functions, fields, hooks, scripts and ids.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use riftloom::internals::{Loader, Selection};

use crate::support::checkout;

/// By what holds them.
type Names = BTreeMap<String, BTreeSet<String>>;

/// The name in the backticks that start a heading or a row, without its parameters or type.
fn name_in(text: &str) -> Option<&str> {
    let quoted = text.strip_prefix('`')?.split('`').next()?;
    Some(quoted.split(['(', ' ']).next()?.trim_end_matches(['?', ':']))
}

fn add_page(names: &mut Names, page: &str, text: &str) {
    let (mut section, mut holder) = (String::new(), None);
    for line in text.lines() {
        if let Some(title) = line.strip_prefix("## ") {
            section = format!("{page} {}", title.replace('`', ""));
            holder = Some(section.clone());
        } else if let Some(name) = line.strip_prefix("### ").and_then(name_in) {
            names.entry(section.clone()).or_default().insert(name.into());
            // A function's rows are its parameters, whose names no caller uses.
            holder = (!line.contains('(')).then(|| format!("{section} {name}"));
        } else if let Some((holder, name)) = holder.as_ref().zip(line.strip_prefix("| ").and_then(name_in)) {
            names.entry(holder.clone()).or_default().insert(name.into());
        }
    }
}

fn add_ids(names: &mut Names, pack: &str) {
    let rules = Loader::new(Selection::new(pack)).rules().unwrap_or_else(|errors| panic!("{}", errors[0].render()));
    let sources = rules.sources();
    for kind in sources.content.kinds() {
        names.entry(format!("records {}", kind.id)).or_default().extend(kind.records.keys().cloned());
    }
    names.entry("sprites".into()).or_default().extend(sources.sprites.ids().map(String::from));
    names.entry("sounds".into()).or_default().extend(sources.sounds.ids().map(String::from));
}

fn offered() -> Names {
    let mut names = Names::new();
    for page in fs::read_dir(checkout().join("docs/reference")).unwrap().map(|entry| entry.unwrap().path()) {
        add_page(&mut names, page.file_stem().unwrap().to_str().unwrap(), &fs::read_to_string(&page).unwrap());
    }
    ["emblem", "crossroads"].iter().for_each(|pack| add_ids(&mut names, pack));
    names.retain(|holder, held| !held.is_empty() && !holder.starts_with("README"));
    names
}

#[test]
fn every_released_name_is_still_offered() {
    let (path, offered) = (checkout().join("tests/fixtures/names.txt"), offered());
    let released = fs::read_to_string(&path).unwrap();
    let lost: Vec<String> = (released.lines().map(|line| line.split_once(" = ").unwrap()))
        .flat_map(|(holder, held)| held.split(' ').map(move |name| (holder, name)))
        .filter(|(holder, name)| !offered.get(*holder).is_some_and(|held| held.contains(*name)))
        .map(|(holder, name)| format!("{name} in {holder}"))
        .collect();
    assert!(lost.is_empty(), "mods may use these, so they must stay: {lost:#?}");

    let line = |(holder, held): (String, BTreeSet<String>)| format!("{holder} = {}\n", Vec::from_iter(held).join(" "));
    let text: String = offered.into_iter().map(line).collect();
    if std::env::var_os("RIFTLOOM_BLESS").is_some() {
        fs::write(path, text).unwrap();
    } else {
        assert!(text == released, "there are new names; if they are to be kept, run this test with RIFTLOOM_BLESS=1");
    }
}
