//! The structure of RON text, which need not parse: each word and string, and the brackets around it.

use std::ops::Range;

#[derive(Default)]
pub struct Outline<'t> {
    pub atoms: Vec<Atom<'t>>,
    /// In the order in which they open, so the first is the whole file's.
    pub groups: Vec<Group<'t>>,
}

/// A word, a number or a string.
pub struct Atom<'t> {
    /// Without quotes.
    pub text: &'t str,
    pub range: Range<usize>,
    pub is_quoted: bool,
    /// A colon follows.
    pub is_key: bool,
    pub seat: Seat<'t>,
}

pub struct Group<'t> {
    pub bracket: char,
    /// As in `Poison(..)`.
    pub name: Option<&'t str>,
    pub seat: Seat<'t>,
}

/// Where something stands in its group.
#[derive(Clone, Copy, Default)]
pub struct Seat<'t> {
    pub group: Option<usize>,
    pub key: Option<&'t str>,
    pub index: usize,
}

enum Token {
    Atom { range: Range<usize>, is_quoted: bool },
    Symbol(char),
}

impl<'t> Outline<'t> {
    /// A `cursor` between tokens becomes an empty word.
    pub fn read(text: &'t str, cursor: Option<usize>) -> Outline<'t> {
        let (mut outline, mut seat, mut name) = (Outline::default(), Seat::default(), None);
        let mut tokens = tokens(text, cursor).into_iter().peekable();
        while let Some(token) = tokens.next() {
            match token {
                Token::Atom { range, is_quoted } => {
                    let is_before =
                        |symbol: char, next: Option<&Token>| matches!(next, Some(Token::Symbol(it)) if *it == symbol);
                    let (text, is_key) = (&text[range.clone()], is_before(':', tokens.peek()));
                    let own_seat = Seat { key: seat.key.filter(|_| !is_key), ..seat };
                    outline.atoms.push(Atom { text, range, is_quoted, is_key, seat: own_seat });
                    if !is_quoted && is_before('(', tokens.peek()) {
                        name = Some(text).filter(|text| !text.is_empty());
                    } else {
                        seat.key = is_key.then_some(text);
                    }
                }
                Token::Symbol(bracket @ ('(' | '[' | '{')) => {
                    outline.groups.push(Group { bracket, name: name.take(), seat });
                    seat = Seat { group: Some(outline.groups.len() - 1), key: None, index: 0 };
                }
                Token::Symbol(')' | ']' | '}') => {
                    seat = Seat { key: None, ..seat.group.map_or(seat, |group| outline.groups[group].seat) };
                }
                Token::Symbol(',') => seat = Seat { key: None, index: seat.index + 1, ..seat },
                Token::Symbol(_) => {}
            }
        }
        outline
    }

    pub fn atoms_in(&self, group: usize) -> impl Iterator<Item = &Atom<'t>> {
        self.atoms.iter().filter(move |atom| atom.seat.group == Some(group))
    }

    /// The word or string that a field of a group has.
    pub fn value(&self, group: usize, key: &str) -> Option<&'t str> {
        self.atoms_in(group).find(|atom| atom.seat.key == Some(key)).map(|atom| atom.text)
    }

    /// The keys of a map that is a field of the whole file.
    pub fn keys_under(&self, field: &str) -> impl Iterator<Item = &Atom<'t>> {
        let group = self.groups.iter().position(|group| group.seat.group == Some(0) && group.seat.key == Some(field));
        group.into_iter().flat_map(|group| self.atoms_in(group)).filter(|atom| atom.is_key)
    }
}

fn tokens(text: &str, mut cursor: Option<usize>) -> Vec<Token> {
    let is_word = |letter: char| letter.is_alphanumeric() || "_.+-#".contains(letter);
    let (mut tokens, mut start) = (Vec::new(), 0);
    loop {
        let rest = &text[start..];
        if cursor == Some(start) && !rest.starts_with(|letter| is_word(letter) || letter == '"') {
            tokens.push(Token::Atom { range: start..start, is_quoted: false });
        }
        let Some(first) = rest.chars().next() else { return tokens };
        let length = if rest.starts_with("//") || rest.starts_with("#!") {
            rest.find('\n').map_or(rest.len(), |end| end + 1)
        } else if rest.starts_with("/*") {
            rest.find("*/").map_or(rest.len(), |end| end + 2)
        } else if let Some((inside, length)) = raw_string(rest).or_else(|| string(rest)) {
            tokens.push(Token::Atom { range: start + inside.start..start + inside.end, is_quoted: true });
            cursor = cursor.filter(|cursor| *cursor != start + length);
            length
        } else if is_word(first) {
            let length = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
            tokens.push(Token::Atom { range: start..start + length, is_quoted: false });
            cursor = cursor.filter(|cursor| *cursor != start + length);
            length
        } else {
            tokens.extend((!first.is_whitespace()).then_some(Token::Symbol(first)));
            first.len_utf8()
        };
        start += length;
    }
}

/// The inside and the whole length of the `r#".."#` that `text` starts with.
fn raw_string(text: &str) -> Option<(Range<usize>, usize)> {
    let body = text.strip_prefix('r')?.trim_start_matches('#').strip_prefix('"')?;
    let opening = text.len() - body.len();
    let closing = format!("\"{}", &text[1..opening - 1]);
    let end = opening + body.find(&closing)?;
    Some((opening..end, end + closing.len()))
}

/// The same for a plain string. If the next quote seems to open another, this one is still being typed, and ends
/// with its first word.
fn string(text: &str) -> Option<(Range<usize>, usize)> {
    let body = text.strip_prefix('"')?;
    let mut is_escaped = false;
    let closing = body.find(|letter| {
        let closes = letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        closes
    });
    let is_end = |end: &usize| !body[end + 1..].starts_with(|letter: char| letter.is_alphanumeric());
    Some(match closing.filter(is_end) {
        Some(end) => (1..end + 1, end + 2),
        None => {
            let end =
                1 + body.find(|letter: char| letter.is_whitespace() || ",)}".contains(letter)).unwrap_or(body.len());
            (1..end, end)
        }
    })
}
