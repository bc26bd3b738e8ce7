//! Finishes the name before the caret.

use super::line::is_in_word;

/// What stands before the caret, such as `data.units[1].ma`.
#[derive(Debug, PartialEq)]
pub struct Unfinished<'a> {
    /// The table whose field is being typed. `None` for a name that stands alone.
    pub owner: Option<&'a str>,
    stem: &'a str,
}

impl<'a> Unfinished<'a> {
    /// `None` unless it is only names and indexes: finding what any other owner is would mean calling a function.
    pub fn before(text: &'a str) -> Option<Unfinished<'a>> {
        let (head, stem) = text.split_at(text.trim_end_matches(is_in_word).len());
        let Some(head) = head.strip_suffix(['.', ':']).filter(|head| !head.ends_with('.')) else {
            return is_name(stem).then_some(Unfinished { owner: None, stem });
        };
        let owner = &head[path_start(head)..];
        is_name(owner).then_some(Unfinished { owner: Some(owner), stem })
    }

    /// The letters that all the names which fit go on with, and those names in order.
    pub fn finish(&self, mut names: Vec<String>) -> (String, Vec<String>) {
        names.retain(|name| name.starts_with(self.stem) && is_name(name) && name.chars().all(is_in_word));
        names.sort();
        names.dedup();
        let [first, last] = [names.first(), names.last()].map(|name| name.map_or("", |name| &name[self.stem.len()..]));
        let shared = first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(letter, _)| letter);
        (shared.collect(), names)
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
}

/// Where the path that ends the text begins.
fn path_start(text: &str) -> usize {
    let (mut start, mut depth) = (text.len(), 0);
    for (place, letter) in text.char_indices().rev() {
        match letter {
            ']' => depth += 1,
            '[' if depth > 0 => depth -= 1,
            '(' | ')' | '{' | '}' => break,
            '.' if depth == 0 && (text[..place].ends_with('.') || text[place..].starts_with("..")) => break,
            _ if depth > 0 || letter == '.' || is_in_word(letter) => {}
            _ => break,
        }
        if depth == 0 {
            start = place;
        }
    }
    start
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_owner_is_the_path_before_the_last_dot_or_colon() {
        let parts = |text| Unfinished::before(text).map(|Unfinished { owner, stem }| (owner, stem));
        assert_eq!(parts("print(data.units[#data.units - 1].ma"), Some((Some("data.units[#data.units - 1]"), "ma")));
        assert_eq!(parts("data.units[hero."), Some((Some("hero"), "")));
        assert_eq!(parts("'ö'..game:"), Some((Some("game"), "")));
        assert_eq!(parts("x..da"), Some((None, "da")));
        for text in ["", "1 + ", "1.", "12", "game:store('a').", "f().a.b", "list[f()].a", "].a"] {
            assert_eq!(parts(text), None, "{text}");
        }
    }

    #[test]
    fn it_adds_what_all_the_names_that_fit_share() {
        let finish = |text| {
            let names = ["max_mp", "hp", "max_hp", "max hp", "max_hp"].map(String::from);
            let (letters, names) = Unfinished::before(text).unwrap().finish(names.into());
            format!("{letters} {names:?}")
        };
        assert_eq!(finish("a.m"), r#"ax_ ["max_hp", "max_mp"]"#);
        assert_eq!(finish("a.h"), r#"p ["hp"]"#);
        assert_eq!(finish("a.z"), " []");
    }
}
