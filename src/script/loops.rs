//! Puts every `for ... in` loop in a fixed order.
//!
//! Luau walks a bare table (`for k, v in t do`) in an order that depends on the table's history, which a save does
//! not keep. So a loop's subject is wrapped in the sandbox's `__ordered`, which leaves line numbers as they are.

use std::borrow::Cow;

pub fn with_ordered_loops(source: &str) -> Cow<'_, str> {
    let tokens = tokens(source);
    let mut insertions = Vec::new();
    for (index, _) in tokens.iter().enumerate().filter(|(_, token)| token.text == "in") {
        let rest = &tokens[index + 1..];
        if let Some(length) = subject_length(rest).filter(|&length| !is_already_ordered(&rest[..length])) {
            insertions.extend([(rest[0].start, " __ordered("), (rest[length].start, ")")]);
        }
    }
    if insertions.is_empty() {
        return Cow::Borrowed(source);
    }
    insertions.sort_unstable();
    let (mut result, mut copied) = (String::with_capacity(source.len() + 64), 0);
    for (offset, text) in insertions {
        result.extend([&source[copied..offset], text]);
        copied = offset;
    }
    Cow::Owned(result + &source[copied..])
}

pub struct Token<'a> {
    pub start: usize,
    pub text: &'a str,
}

/// The number of tokens before the loop's `do`. `None` if the subject is a function literal, or is malformed.
fn subject_length(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "{" | "[" => depth += 1,
            ")" | "}" | "]" => depth -= 1,
            "function" | "for" | "in" if depth <= 0 => return None,
            "do" if depth <= 0 => return (index > 0).then_some(index),
            _ => {}
        }
    }
    None
}

/// Luau has a fast path for `ipairs`, which wrapping would hide from it.
fn is_already_ordered(subject: &[Token]) -> bool {
    matches!(subject, [name, open, ..] if matches!(name.text, "ipairs" | "pairs") && open.text == "(")
}

/// Words, strings and single symbols, without comments.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let comment = rest.strip_prefix("--");
        let length = match (comment, first) {
            (Some(comment), _) => 2 + long_bracket(comment).or(comment.find('\n')).unwrap_or(comment.len()),
            (_, '"' | '\'' | '`') => quoted(rest),
            (_, '[') => long_bracket(rest).unwrap_or(1),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        if comment.is_none() && !first.is_whitespace() {
            tokens.push(Token { start, text: &rest[..length] });
        }
        start += length;
    }
    tokens
}

/// The length of the `[==[ ... ]==]` that `text` starts with.
fn long_bracket(text: &str) -> Option<usize> {
    let after_level = text.strip_prefix('[')?.trim_start_matches('=');
    let body = after_level.strip_prefix('[')?;
    let opening = text.len() - body.len();
    let closing = format!("]{}]", "=".repeat(opening - 2));
    Some(body.find(&closing).map_or(text.len(), |end| opening + end + closing.len()))
}

fn quoted(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut index = 1;
    while index < bytes.len() && bytes[index] != bytes[0] {
        index += if bytes[index] == b'\\' { 2 } else { 1 };
    }
    (index + 1).min(text.len())
}

#[cfg(test)]
mod tests {
    use super::with_ordered_loops;

    #[test]
    fn wraps_the_subject_of_each_loop() {
        assert_eq!(with_ordered_loops("for k in t do end"), "for k in  __ordered(t )do end");
        assert_eq!(with_ordered_loops("for k in{1}do end"), "for k in __ordered({1})do end");
        assert_eq!(with_ordered_loops("for k in t -- do\ndo end"), "for k in  __ordered(t -- do\n)do end");
        assert_eq!(
            with_ordered_loops("for a in f(function() for b in u do end end) do end"),
            "for a in  __ordered(f(function() for b in  __ordered(u )do end end) )do end"
        );
    }

    #[test]
    fn leaves_strings_comments_and_ordered_loops_alone() {
        for source in [
            "for i, v in ipairs(t) do end",
            "for v in function() do end end do end",
            "local s = 'é for k in t do' .. \"\\\" in t do\" .. [==[ ]] in t do ]==]",
            "-- for k in t do\n--[[ for k in t do ]]",
            "for k in do 'unfinished \\",
        ] {
            assert_eq!(with_ordered_loops(source), source);
        }
    }
}
