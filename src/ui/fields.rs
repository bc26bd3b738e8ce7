//! Reads the plain tables that Lua returns, with errors that say where the fault is and what was meant.

use std::fmt;
use std::ops::RangeInclusive;

use super::color::Color;
use super::theme::THEME;
use crate::diagnostic::nearest;
use crate::tree::{Field, Tree};

const MAX_TEXT_BYTES: usize = 65_536;
const MAX_LIST: usize = 65_536;

/// A fault in a tree. The path is gathered on the way out, so that a good tree pays nothing for it.
#[derive(Debug)]
pub struct Fault {
    path: Vec<String>,
    message: String,
}

pub type Read<T> = Result<T, Fault>;

impl Fault {
    pub fn within(mut self, step: impl Into<String>) -> Fault {
        self.path.push(step.into());
        self
    }
}

impl From<String> for Fault {
    fn from(message: String) -> Fault {
        Fault { path: Vec::new(), message }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.path.iter().rev().try_for_each(|step| out.write_str(step))?;
        write!(out, ": {}", self.message)
    }
}

/// Says that `name` is not one of `known`, and which of them is nearest.
pub fn unknown(what: &str, name: &str, known: &[&str]) -> String {
    let name: String = name.chars().take(60).collect();
    match nearest(&name, known.iter().copied()) {
        Some(best) => format!("unknown {what} {name:?}; did you mean {best:?}?"),
        None => format!("unknown {what} {name:?}; expected one of {}", known.join(", ")),
    }
}

pub fn expected(what: &str, found: &Tree) -> Fault {
    let found = match found {
        Tree::Nil => "nil".into(),
        Tree::List(_) => "a list".into(),
        Tree::Map(_) => "a table with named fields".into(),
        other => other.to_json().to_string().chars().take(60).collect::<String>(),
    };
    format!("expected {what}, found {found}").into()
}

/// The fields of one table. Those that nobody asks for are errors at [`Fields::finish`].
pub struct Fields<'a> {
    map: &'a [Field<'a>],
    /// The [`fingerprint`] of each key. Most fields are absent, and this says so without a search.
    present: u128,
    asked: Vec<&'static str>,
    found: usize,
}

impl<'a> Fields<'a> {
    pub fn of(value: &'a Tree<'a>) -> Read<Fields<'a>> {
        let map = table(value)?;
        let present = map.iter().fold(0, |bits, (key, _)| bits | fingerprint(key));
        Ok(Fields { map, present, asked: Vec::with_capacity(32), found: 0 })
    }

    #[inline]
    pub fn get<T>(&mut self, name: &'static str, read: impl FnOnce(&'a Tree<'a>) -> Read<T>) -> Read<Option<T>> {
        self.asked.push(name);
        if self.present & fingerprint(name) == 0 {
            return Ok(None);
        }
        let Some((_, value)) = self.map.iter().find(|(key, _)| *key == name) else { return Ok(None) };
        self.found += 1;
        if matches!(value, Tree::Nil) {
            return Ok(None);
        }
        match read(value) {
            Ok(read) => Ok(Some(read)),
            // Lua's `condition and value` gives false for "none".
            Err(_) if matches!(value, Tree::Flag(false)) => Ok(None),
            Err(fault) => Err(fault.within(format!(".{name}"))),
        }
    }

    pub fn need<T>(&mut self, name: &'static str, read: impl FnOnce(&'a Tree<'a>) -> Read<T>) -> Read<T> {
        self.get(name, read)?.ok_or_else(|| {
            match self.unasked().filter(|key| strsim::damerau_levenshtein(key, name) == 1).min() {
                Some(key) => unknown("field", key, &[name]).into(),
                None => format!("missing field {name:?}").into(),
            }
        })
    }

    pub fn flag(&mut self, name: &'static str) -> Read<bool> {
        let flag = |value: &Tree| match value {
            Tree::Flag(flag) => Ok(*flag),
            _ => Err(expected("true or false", value)),
        };
        Ok(self.get(name, flag)?.unwrap_or(false))
    }

    /// An optional list.
    pub fn list<T>(&mut self, name: &'static str, read: impl FnMut(&'a Tree<'a>) -> Read<T>) -> Read<Vec<T>> {
        Ok(self.get(name, |value| list(value, read))?.unwrap_or_default())
    }

    pub fn choice<T: Copy>(&mut self, name: &'static str, options: &[(&str, T)]) -> Read<Option<T>> {
        self.get(name, |value| {
            let word = string(value)?;
            let found = options.iter().find(|option| option.0 == word).map(|option| option.1);
            found.ok_or_else(|| unknown(name, word, &options.iter().map(|option| option.0).collect::<Vec<_>>()).into())
        })
    }

    pub fn finish<T>(self, result: T) -> Read<T> {
        if self.found == self.map.len() {
            return Ok(result);
        }
        match self.unasked().min() {
            Some(key) => Err(unknown("field", key, &self.asked).into()),
            None => Ok(result),
        }
    }

    /// In no fixed order.
    fn unasked(&self) -> impl Iterator<Item = &str> {
        self.map.iter().map(|(key, _)| *key).filter(|key| !self.asked.iter().any(|asked| asked == key))
    }
}

fn fingerprint(name: &str) -> u128 {
    1 << ((name.len() * 27 + usize::from(name.bytes().next().unwrap_or_default())) % 128)
}

/// An empty Lua table arrives as a list.
pub fn table<'a>(value: &'a Tree) -> Read<&'a [Field<'a>]> {
    match value {
        Tree::Map(map) => Ok(map),
        Tree::List(items) if items.is_empty() => Ok(&[]),
        _ => Err(expected("a table with named fields", value)),
    }
}

pub fn list<'a, T>(value: &'a Tree<'a>, mut read: impl FnMut(&'a Tree<'a>) -> Read<T>) -> Read<Vec<T>> {
    let items = match value {
        Tree::List(items) => items.as_slice(),
        Tree::Map(map) if map.is_empty() => &[],
        _ => return Err(expected("a list", value)),
    };
    if items.len() > MAX_LIST {
        return Err(format!("a list has at most {MAX_LIST} items, found {}", items.len()).into());
    }
    let mut all = Vec::with_capacity(items.len());
    for (item, place) in items.iter().zip(1..) {
        all.push(read(item).map_err(|fault| fault.within(format!("[{place}]")))?);
    }
    Ok(all)
}

pub fn string<'a>(value: &Tree<'a>) -> Read<&'a str> {
    match value.as_str() {
        Some(text) if text.len() <= MAX_TEXT_BYTES => Ok(text),
        Some(text) => Err(format!("a text has at most {MAX_TEXT_BYTES} bytes, found {}", text.len()).into()),
        None => Err(expected("a string", value)),
    }
}

pub fn text(value: &Tree) -> Read<String> {
    string(value).map(str::to_owned)
}

/// A string or a whole number, as pieces and tiles are named.
pub fn name(value: &Tree) -> Read<String> {
    match value.as_f64() {
        Some(number) if number.fract() == 0.0 => Ok((number as i64).to_string()),
        _ if value.as_str().is_some() => text(value),
        _ => Err(expected("a string or a whole number", value)),
    }
}

pub fn number(range: RangeInclusive<f32>) -> impl Fn(&Tree) -> Read<f32> {
    move |value| {
        let found = value.as_f64().map(|number| number as f32).filter(|number| range.contains(number));
        found.ok_or_else(|| expected(&format!("a number from {} to {}", range.start(), range.end()), value))
    }
}

/// A bar's value, which may be out of the bar's range.
pub fn amount(value: &Tree) -> Read<f32> {
    value.as_f64().map(|number| number.clamp(-1e15, 1e15) as f32).ok_or_else(|| expected("a number", value))
}

pub fn length(value: &Tree) -> Read<f32> {
    number(0.0..=16_384.0)(value)
}

/// A whole number from 1 to `most`.
pub fn counted(what: &str, most: usize, value: &Tree) -> Read<usize> {
    let found =
        value.as_f64().filter(|number| (1.0..=most as f64).contains(number) && *number as usize as f64 == *number);
    found.map(|number| number as usize).ok_or_else(|| expected(&format!("{what} from 1 to {most}"), value))
}

/// A cell of a board with `count` cells. Lua counts them from 1; the result counts from 0.
pub fn cell(count: usize) -> impl Fn(&Tree) -> Read<usize> + Copy {
    move |value| counted("a cell", count, value).map(|cell| cell - 1)
}

pub fn color(value: &Tree) -> Read<Color> {
    let word = string(value)?;
    if word.starts_with('#') {
        return Color::from_hex(word).ok_or_else(|| expected("\"#rrggbb\" or \"#rrggbbaa\"", value));
    }
    let names = || THEME.palette.keys().map(String::as_str).collect::<Vec<_>>();
    THEME.palette.get(word).copied().ok_or_else(|| unknown("colour", word, &names()).into())
}
