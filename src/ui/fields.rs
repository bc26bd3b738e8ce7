//! Reads the plain tables that Lua returns, with errors that say where the fault is and what was meant.

use std::fmt;
use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::color::Color;
use super::theme::THEME;
use crate::diagnostic::nearest;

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

pub fn expected(what: &str, found: &Value) -> Fault {
    let found = match found {
        Value::Null => "nil".into(),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "a table with named fields".into(),
        other => other.to_string().chars().take(60).collect::<String>(),
    };
    format!("expected {what}, found {found}").into()
}

/// The fields of one table. Those that nobody asks for are errors at [`Fields::finish`].
pub struct Fields<'a> {
    map: Option<&'a Map<String, Value>>,
    /// The [`fingerprint`] of each key. Most fields are absent, and this says so without a search.
    present: u128,
    asked: Vec<&'static str>,
    found: usize,
}

impl<'a> Fields<'a> {
    pub fn of(value: &'a Value) -> Read<Fields<'a>> {
        let map = table(value)?;
        let present = map.into_iter().flat_map(Map::keys).fold(0, |bits, key| bits | fingerprint(key));
        Ok(Fields { map, present, asked: Vec::with_capacity(32), found: 0 })
    }

    pub fn get<T>(&mut self, name: &'static str, read: impl FnOnce(&'a Value) -> Read<T>) -> Read<Option<T>> {
        self.asked.push(name);
        let map = self.map.filter(|_| self.present & fingerprint(name) != 0);
        let Some(value) = map.and_then(|map| map.get(name)) else { return Ok(None) };
        self.found += 1;
        if value.is_null() {
            return Ok(None);
        }
        match read(value) {
            Ok(read) => Ok(Some(read)),
            // Lua's `condition and value` gives false for "none".
            Err(_) if *value == Value::Bool(false) => Ok(None),
            Err(fault) => Err(fault.within(format!(".{name}"))),
        }
    }

    pub fn need<T>(&mut self, name: &'static str, read: impl FnOnce(&'a Value) -> Read<T>) -> Read<T> {
        self.get(name, read)?.ok_or_else(|| {
            let mut keys = self.map.into_iter().flat_map(Map::keys);
            match keys.find(|key| !self.asked.contains(&key.as_str()) && strsim::damerau_levenshtein(key, name) == 1) {
                Some(key) => unknown("field", key, &[name]).into(),
                None => format!("missing field {name:?}").into(),
            }
        })
    }

    pub fn flag(&mut self, name: &'static str) -> Read<bool> {
        Ok(self.get(name, |value| value.as_bool().ok_or_else(|| expected("true or false", value)))?.unwrap_or(false))
    }

    /// An optional list.
    pub fn list<T>(&mut self, name: &'static str, read: impl FnMut(&'a Value) -> Read<T>) -> Read<Vec<T>> {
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
        let Some(map) = self.map.filter(|map| map.len() > self.found) else { return Ok(result) };
        match map.keys().find(|key| !self.asked.contains(&key.as_str())) {
            Some(key) => Err(unknown("field", key, &self.asked).into()),
            None => Ok(result),
        }
    }
}

fn fingerprint(name: &str) -> u128 {
    1 << ((name.len() * 27 + usize::from(name.bytes().next().unwrap_or_default())) % 128)
}

/// A map, or `None` for an empty Lua table, which arrives as a list.
pub fn table(value: &Value) -> Read<Option<&Map<String, Value>>> {
    match value {
        Value::Object(map) => Ok(Some(map)),
        Value::Array(items) if items.is_empty() => Ok(None),
        _ => Err(expected("a table with named fields", value)),
    }
}

pub fn list<'a, T>(value: &'a Value, mut read: impl FnMut(&'a Value) -> Read<T>) -> Read<Vec<T>> {
    let items = match value {
        Value::Array(items) => items.as_slice(),
        Value::Object(map) if map.is_empty() => &[],
        _ => return Err(expected("a list", value)),
    };
    if items.len() > MAX_LIST {
        return Err(format!("a list has at most {MAX_LIST} items, found {}", items.len()).into());
    }
    let place = |index: usize| format!("[{}]", index + 1);
    items.iter().enumerate().map(|(index, item)| read(item).map_err(|fault| fault.within(place(index)))).collect()
}

pub fn string(value: &Value) -> Read<&str> {
    match value.as_str() {
        Some(text) if text.len() <= MAX_TEXT_BYTES => Ok(text),
        Some(text) => Err(format!("a text has at most {MAX_TEXT_BYTES} bytes, found {}", text.len()).into()),
        None => Err(expected("a string", value)),
    }
}

pub fn text(value: &Value) -> Read<String> {
    string(value).map(str::to_owned)
}

/// A string or a whole number, as pieces and tiles are named.
pub fn name(value: &Value) -> Read<String> {
    match value.as_f64() {
        Some(number) if number.fract() == 0.0 => Ok((number as i64).to_string()),
        _ if value.is_string() => text(value),
        _ => Err(expected("a string or a whole number", value)),
    }
}

pub fn number(range: RangeInclusive<f32>) -> impl Fn(&Value) -> Read<f32> {
    move |value| {
        let found = value.as_f64().map(|number| number as f32).filter(|number| range.contains(number));
        found.ok_or_else(|| expected(&format!("a number from {} to {}", range.start(), range.end()), value))
    }
}

/// A bar's value, which may be out of the bar's range.
pub fn amount(value: &Value) -> Read<f32> {
    value.as_f64().map(|number| number.clamp(-1e15, 1e15) as f32).ok_or_else(|| expected("a number", value))
}

pub fn length(value: &Value) -> Read<f32> {
    number(0.0..=16_384.0)(value)
}

/// A whole number from 1 to `most`.
pub fn counted(what: &str, most: usize, value: &Value) -> Read<usize> {
    let found = value.as_f64().filter(|number| number.fract() == 0.0 && (1.0..=most as f64).contains(number));
    found.map(|number| number as usize).ok_or_else(|| expected(&format!("{what} from 1 to {most}"), value))
}

/// A cell of a board with `count` cells. Lua counts them from 1; the result counts from 0.
pub fn cell(count: usize) -> impl Fn(&Value) -> Read<usize> + Copy {
    move |value| counted("a cell", count, value).map(|cell| cell - 1)
}

pub fn color(value: &Value) -> Read<Color> {
    let word = string(value)?;
    if word.starts_with('#') {
        return Color::from_hex(word).ok_or_else(|| expected("\"#rrggbb\" or \"#rrggbbaa\"", value));
    }
    let names = || THEME.palette.keys().map(String::as_str).collect::<Vec<_>>();
    THEME.palette.get(word).copied().ok_or_else(|| unknown("colour", word, &names()).into())
}
