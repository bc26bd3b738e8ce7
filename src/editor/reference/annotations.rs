//! The reference of a Lua module, from its LuaCATS annotations.

use std::collections::BTreeMap;

use super::{paragraph, table};
use crate::editor::index::opening_comment;

/// Its aliases, classes and functions in the order written, or nothing if it has none.
pub fn module(name: &str, source: &str) -> String {
    let body: String = blocks(source).iter().map(|(block, code)| entry(block, code)).collect();
    if body.is_empty() { body } else { format!("\n## `{name}`\n{}{body}", paragraph(&opening_comment(source))) }
}

/// The aliases and classes of these sources that a page names as types, and those that they name in turn.
pub fn types_named_in<'a>(page: &str, sources: impl Iterator<Item = &'a str>) -> String {
    let mut unnamed = BTreeMap::new();
    for (block, _) in sources.flat_map(blocks) {
        let declared = block.iter().find_map(|line| line.strip_prefix("@class ").or(line.strip_prefix("@alias ")));
        if let Some(name) = declared.and_then(|rest| rest.split([' ', ':']).next()) {
            unnamed.insert(name, entry(&block, ""));
        }
    }
    let (mut named, mut unread) = (BTreeMap::new(), vec![page.to_owned()]);
    while let Some(text) = unread.pop() {
        let code = text.lines().flat_map(|line| line.split('`').skip(1).step_by(2));
        for word in code.flat_map(|code| code.split(|letter: char| !letter.is_alphanumeric() && letter != '.')) {
            if let Some((name, entry)) = unnamed.remove_entry(word) {
                unread.push(entry.clone());
                named.insert(name, entry);
            }
        }
    }
    named.into_values().collect()
}

/// Each line of code, with the `---` comments just above it.
fn blocks(source: &str) -> Vec<(Vec<&str>, &str)> {
    let (mut blocks, mut block) = (Vec::new(), Vec::new());
    for line in source.lines().chain([""]) {
        match line.strip_prefix("---") {
            Some(comment) => block.push(comment.trim()),
            None => blocks.push((std::mem::take(&mut block), line)),
        }
    }
    blocks
}

/// One block of comments, with the line of code under it.
fn entry(block: &[&str], code: &str) -> String {
    let tagged = |tag: &'static str| block.iter().filter_map(move |line| line.strip_prefix(tag));
    let prose: Vec<&str> = block.iter().copied().filter(|line| !line.starts_with('@')).collect();
    let named_row = |line: &str| {
        let (name, rest) = take_type(line);
        let (lua_type, meaning) = take_type(rest);
        vec![format!("`{name}`"), format!("`{lua_type}`"), meaning.to_owned()]
    };
    let (heading, details) = if let Some(signature) = code.strip_prefix("function ") {
        let results = tagged("@return ").map(|line| {
            let (lua_type, rest) = take_type(line);
            let (name, meaning) = rest.split_once(' ').unwrap_or((rest, ""));
            vec![format!("returns {name}").trim_end().to_owned(), format!("`{lua_type}`"), meaning.to_owned()]
        });
        let rows = tagged("@param ").map(named_row).chain(results).collect();
        (signature.split_inclusive(')').next().unwrap_or(signature), table(&["Value", "Type", "Meaning"], rows))
    } else if let Some(class) = tagged("@class ").next() {
        (class, table(&["Field", "Type", "Meaning"], tagged("@field ").map(named_row).collect()))
    } else if let Some((name, lua_type)) = tagged("@alias ").next().map(take_type) {
        (name, paragraph(&if lua_type.is_empty() { String::new() } else { format!("Stands for `{lua_type}`.") }))
    } else {
        return String::new();
    };
    format!("\n### `{heading}`\n{}{details}", paragraph(&prose.join(" ")))
}

/// Splits a type from the words after it. A space inside brackets, or after a colon, comma or bar, is part of it.
fn take_type(text: &str) -> (&str, &str) {
    let (mut depth, mut last) = (0, ' ');
    let end = text.find(|letter: char| {
        depth += i32::from("([{<".contains(letter)) - i32::from(")]}>".contains(letter));
        let is_end = letter == ' ' && depth <= 0 && !":,|".contains(last);
        last = letter;
        is_end
    });
    let (lua_type, rest) = text.split_at(end.unwrap_or(text.len()));
    (lua_type, rest.trim_start_matches([' ', '#']))
}
