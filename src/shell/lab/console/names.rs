//! The names that the console's lines have given to expressions.
//!
//! Seeking and reloading replace every table of the state, so a name that held its value would go stale unseen. Its
//! line is run again ahead of each that uses it, which also makes that code whole for a replay.

use std::collections::HashSet;

use super::line::is_in_word;
use crate::script::{as_chunk, is_expression, tokens};

/// A line that does nothing but name something: `boss = data.units[7]`, or a `function`, with or without `local`.
struct Declaration {
    names: Vec<String>,
    /// With its `local`.
    code: String,
    /// The words of its value, any of which may be an earlier name.
    mentions: Vec<String>,
}

impl Declaration {
    fn parse(line: &str) -> Option<Declaration> {
        let tokens = tokens(line);
        let tokens = &tokens[usize::from(tokens.first()?.text == "local")..];
        let start = tokens.first()?.start;
        let (names, value) = match tokens {
            [keyword, name, open, ..] if keyword.text == "function" => {
                (name.text, format!("function{}", &line[open.start..]))
            }
            _ => line[start..].split_once('=').map(|(names, value)| (names, value.to_owned()))?,
        };
        let names: Vec<String> = names.split(',').map(|name| name.trim().into()).collect();
        let code = format!("local {}", &line[start..]);
        let is_sound = names.iter().all(|name| words(name) == [name.as_str()])
            && is_expression(&value)
            && is_expression(&format!("function() {code}\nend"));
        is_sound.then(|| Declaration { names, code, mentions: words(&value) })
    }
}

/// Without strings and the names of fields. The lexer takes an interpolated string whole, so all of its words count.
fn words(code: &str) -> Vec<String> {
    let tokens: Vec<&str> = tokens(code).iter().map(|token| token.text).collect();
    let is_field = |index: usize| matches!(tokens[..index], [.., before, "." | ":"] if before != ".");
    let kept = tokens.iter().enumerate().filter(|(index, text)| !is_field(*index) && !text.starts_with(['"', '\'']));
    let parts = kept.flat_map(|(_, text)| text.split(|letter| !is_in_word(letter)));
    parts.filter(|part| !part.is_empty()).map(String::from).collect()
}

#[derive(Default)]
pub struct Names(Vec<Declaration>);

impl Names {
    /// The Lua to run for a line. That of a declaration returns what it names.
    pub fn code_for(&self, line: &str) -> String {
        let (own, mentions) = match Declaration::parse(line) {
            Some(Declaration { names, code, mentions }) => (format!("{code}\nreturn {}", names.join(", ")), mentions),
            None => (as_chunk(line), words(line)),
        };
        let (mut lines, mut wanted) = (vec![own.as_str()], HashSet::<&String>::from_iter(&mentions));
        for Declaration { names, code, mentions } in self.0.iter().rev() {
            if names.iter().any(|name| wanted.contains(name)) {
                lines.push(code);
                wanted.retain(|name| !names.contains(name));
                wanted.extend(mentions);
            }
        }
        lines.reverse();
        lines.join("\n")
    }

    pub fn all(&self) -> impl Iterator<Item = String> {
        self.0.iter().flat_map(|declaration| declaration.names.clone())
    }

    /// For a line that ran. One that changed the state would do so again at each use, so its names become `nil`.
    pub fn learn(&mut self, line: &str, changed_state: bool) -> Result<(), Vec<String>> {
        match Declaration::parse(line) {
            Some(Declaration { names, .. }) if changed_state => {
                let code = format!("local {} = nil", names.join(", "));
                self.0.push(Declaration { names: names.clone(), code, mentions: Vec::new() });
                return Err(names);
            }
            declaration => self.0.extend(declaration),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code_after(earlier: &[&str], line: &str) -> String {
        let mut names = Names::default();
        earlier.iter().for_each(|line| names.learn(line, false).unwrap());
        names.code_for(line)
    }

    #[test]
    fn a_line_gets_only_the_declarations_that_it_needs() {
        let earlier = ["a = 1", "local b, c = 2, 3 -- two", "a = 4", "a = a + b", "function f() return c end"];
        assert_eq!(code_after(&earlier, "a"), "local b, c = 2, 3 -- two\nlocal a = 4\nlocal a = a + b\nreturn a");
        assert_eq!(code_after(&earlier, "`{f()}`").lines().nth(1), Some("local function f() return c end"));
        assert_eq!(code_after(&earlier, "data.a = 'a'"), "data.a = 'a'");
        assert_eq!(code_after(&["a = 1"], "2 .. a"), "local a = 1\nreturn 2 .. a");
        assert_eq!(code_after(&["a = 1"], "-- One.\na"), "local a = 1\nreturn -- One.\na");
        assert_eq!(code_after(&earlier, "a = 5"), "local a = 5\nreturn a");
    }

    #[test]
    fn a_line_that_does_more_than_name_is_not_kept() {
        let lines =
            ["local u = data; u.hp = 3", "u.hp = 3", "u == 3", "u += 1", "u =", "function u.f() end", "u[1] = 2"];
        for line in lines.into_iter().chain(["function u() end u()", "local u", "u, 1 = 2", "for u = 1, 2 do end"]) {
            assert_eq!(code_after(&[line], "u"), "return u", "{line}");
        }
    }
}
