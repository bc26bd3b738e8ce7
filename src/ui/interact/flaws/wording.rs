//! Text that was never meant for a player's eyes. It is told by its form, since a misspelt key is in no list.

use super::quoted;
use crate::ui::fonts::{Face, Font};

pub fn fault(text: &str) -> Option<String> {
    let is_undrawable = |letter: &char| {
        !letter.is_ascii() && !letter.is_control() && Font::new(Face::Sans, 1.0).glyph(*letter).index == 0
    };
    if let Some(letter) = text.chars().find(is_undrawable) {
        return Some(format!("{} has {letter:?}, which no font can draw", quoted(text)));
    }
    // What stands between backticks is an id on purpose.
    let mut words = text.split('`').step_by(2).flat_map(str::split_whitespace);
    words.find_map(|word| Some(format!("{} shows {} `{word}`", quoted(text), raw_form(word)?)))
}

fn raw_form(word: &str) -> Option<&'static str> {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if word.split('{').skip(1).any(|rest| rest.split_once('}').is_some_and(|(name, _)| is_name(name))) {
        return Some("the unfilled placeholder");
    }
    let bare = word.trim_matches(|letter: char| !letter.is_alphanumeric());
    let joins = |mark: u8| {
        let is_joint =
            |around: &[u8]| around[1] == mark && around[0].is_ascii_lowercase() && around[2].is_ascii_lowercase();
        bare.as_bytes().windows(3).any(is_joint)
    };
    if bare == "nil" {
        Some("Lua's")
    } else {
        (joins(b':') || (joins(b'_') && !word.contains(['/', '\\']))).then_some("the id or key")
    }
}
