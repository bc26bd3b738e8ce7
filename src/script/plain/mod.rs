//! Plain values, between Lua and JSON or widgets.
//!
//! Invariant: a value has one form. Maps are sorted, an empty table is a list, a whole number is an integer and `-0`
//! is 0, so equal states give equal hashes. `tests/engine/state.rs` pins each refusal.

mod read;
mod write;

use std::fmt;

use mlua::Function;
use serde_json::Value;

pub use read::{from_lua, to_text, to_widget, tooltip_at};
pub use write::to_lua;

pub const LARGEST_INTEGER: i64 = (1 << 53) - 1;

/// What a value is for, which decides how strictly it is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Kept and changed, so no table may be shared or frozen.
    State,
    /// Only read: an event, a command, a result.
    Message,
    /// A message whose lists may have gaps, and whose maps may have a list part, which becomes `children`.
    Widgets,
    /// Widgets whose tooltips are left unread: each table or function there becomes its trail, for [`tooltip_at`].
    Screen,
}

/// Why a value is not plain, and where.
#[derive(Debug)]
pub struct Breach {
    /// Innermost first.
    path: Vec<Step>,
    /// For a table that is stored twice, its first place.
    other_path: Vec<Step>,
    problem: String,
    /// The function that was found, if that is the problem: it knows where it was written.
    pub function: Option<Function>,
}

#[derive(Debug)]
enum Step {
    Key(String),
    Index(i64),
}

impl Breach {
    fn new(problem: impl Into<String>) -> Box<Breach> {
        Box::new(Breach { path: Vec::new(), other_path: Vec::new(), problem: problem.into(), function: None })
    }

    fn within(mut self: Box<Self>, step: Step) -> Box<Breach> {
        self.path.push(step);
        self
    }

    /// The innermost named key of each of its places.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        [&self.path, &self.other_path].into_iter().filter_map(|path| {
            path.iter().find_map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None })
        })
    }
}

fn spell(path: &[Step]) -> String {
    let steps = path.iter().rev().map(|step| match step {
        Step::Key(key) => format!(".{key}"),
        Step::Index(index) => format!("[{index}]"),
    });
    steps.collect::<String>().trim_start_matches('.').into()
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (spell(&self.path).as_str(), spell(&self.other_path).as_str()) {
            ("", _) => write!(f, "it {}", self.problem),
            (path, "") => write!(f, "`{path}` {}", self.problem),
            (path, other) => write!(f, "`{path}` is the same table as `{other}`; keep an id, or `rl.copy` it"),
        }
    }
}

pub fn hash(value: &Value) -> String {
    hash_bytes(value.to_string().as_bytes())
}

pub fn hash_bytes(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].into()
}

/// Refuses JSON from outside whose integers Lua would round.
pub fn check_exact(value: &Value) -> Result<(), String> {
    match value {
        Value::Number(number) if number.as_f64().is_none_or(|number| number.abs() > LARGEST_INTEGER as f64) => {
            Err(format!("the number {number} is past 2^53, where whole numbers stop being exact"))
        }
        Value::Array(items) => items.iter().try_for_each(check_exact),
        Value::Object(map) => map.values().try_for_each(check_exact),
        _ => Ok(()),
    }
}
