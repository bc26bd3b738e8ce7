//! Plain values, between Lua and JSON.
//!
//! Invariant: a value has one form. Maps are sorted, an empty table is a list, a whole number is an integer and `-0`
//! is 0, so equal states give equal hashes. `tests/engine/state.rs` pins each refusal.

use std::collections::HashMap;
use std::ffi::c_void;
use std::fmt::{self, Write};

use mlua::{Function, Lua, Table, Value as LuaValue, ffi};
use serde_json::{Map, Value};

pub const LARGEST_INTEGER: i64 = (1 << 53) - 1;
const DEEPEST: usize = 64;
const MOST_BYTES: usize = 16 << 20;
/// About what the smallest value takes in a save.
const BYTES_PER_VALUE: usize = 8;

/// What a value is for, which decides how strictly it is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Kept and changed, so no table may be shared or frozen.
    State,
    /// Only read: an event, a command, a result.
    Message,
    /// A message whose lists may have gaps, and whose maps may have a list part, which becomes `children`.
    Widgets,
}

/// Why a value is not plain, and where.
#[derive(Debug)]
pub struct Breach {
    /// Innermost first.
    path: Vec<Step>,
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
        Box::new(Breach { path: Vec::new(), problem: problem.into(), function: None })
    }

    fn within(mut self: Box<Self>, step: Step) -> Box<Breach> {
        self.path.push(step);
        self
    }

    /// The innermost named key.
    pub fn key(&self) -> Option<&str> {
        self.path.iter().find_map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None })
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut path = String::new();
        for step in self.path.iter().rev() {
            match step {
                Step::Key(key) => write!(path, ".{key}")?,
                Step::Index(index) => write!(path, "[{index}]")?,
            }
        }
        match path.trim_start_matches('.') {
            "" => write!(f, "it {}", self.problem),
            path => write!(f, "`{path}` {}", self.problem),
        }
    }
}

pub fn from_lua(value: &LuaValue, purpose: Purpose) -> Result<Value, Box<Breach>> {
    let mut reader = Reader { purpose, seen: HashMap::new(), bytes: 0, depth: 0 };
    reader.value(value)
}

pub fn hash(value: &Value) -> String {
    hash_bytes(value.to_string().as_bytes())
}

pub fn hash_bytes(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].into()
}

/// A table's list part, in any order.
type Indexed = Vec<(i64, Value)>;

struct Reader {
    purpose: Purpose,
    /// The tables met so far, and whether each is still being read.
    seen: HashMap<*const c_void, bool>,
    bytes: usize,
    depth: usize,
}

impl Reader {
    fn value(&mut self, value: &LuaValue) -> Result<Value, Box<Breach>> {
        self.spend(BYTES_PER_VALUE)?;
        match value {
            LuaValue::Nil => Ok(Value::Null),
            LuaValue::Boolean(flag) => Ok((*flag).into()),
            LuaValue::Integer(integer) => number(*integer as f64),
            LuaValue::Number(float) => number(*float),
            LuaValue::String(text) => Ok(self.text(text)?.into()),
            LuaValue::Table(table) => self.table(table),
            other => {
                let mut breach = Breach::new(format!("is a {}; keep an id in its place", other.type_name()));
                breach.function = other.as_function().cloned();
                Err(breach)
            }
        }
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Box<Breach>> {
        self.bytes += bytes;
        if self.bytes > MOST_BYTES { Err(Breach::new("takes the whole past the limit of 16 MiB")) } else { Ok(()) }
    }

    fn text(&mut self, text: &mlua::LuaString) -> Result<String, Box<Breach>> {
        let bytes = text.as_bytes();
        self.spend(bytes.len())?;
        str::from_utf8(&bytes).map(Into::into).map_err(|_| Breach::new("has text that is not UTF-8"))
    }

    fn table(&mut self, table: &Table) -> Result<Value, Box<Breach>> {
        let is_state = self.purpose == Purpose::State;
        let problem = match self.seen.insert(table.to_pointer(), true) {
            Some(true) => Some("contains itself, in a cycle"),
            Some(false) if is_state => Some("is a table that is also stored elsewhere; keep an id, or `rl.copy` it"),
            _ if is_state && table.is_readonly() => Some("is content or a constant; keep its id, or `rl.copy` it"),
            _ if table.has_metatable() => Some("has a metatable"),
            _ if self.depth >= DEEPEST => Some("is nested more than 64 deep"),
            _ => None,
        };
        if let Some(problem) = problem {
            return Err(Breach::new(problem));
        }
        self.depth += 1;
        let (list, map) = self.entries(table)?;
        self.depth -= 1;
        self.seen.insert(table.to_pointer(), false);
        self.assemble(list, map)
    }

    fn entries(&mut self, table: &Table) -> Result<(Indexed, Map<String, Value>), Box<Breach>> {
        let (mut list, mut map, mut breach) = (Vec::with_capacity(table.raw_len()), Map::new(), None);
        let mut read = |key: LuaValue, item: LuaValue| match key {
            LuaValue::Integer(index) => {
                list.push((index, self.value(&item).map_err(|breach| breach.within(Step::Index(index)))?));
                Ok(())
            }
            LuaValue::String(key) => {
                let key = self.text(&key)?;
                let item = self.value(&item).map_err(|breach| breach.within(Step::Key(key.clone())))?;
                map.insert(key, item);
                Ok(())
            }
            other => Err(Breach::new(format!("has a {} as a key; keys are strings, or 1, 2, 3…", other.type_name()))),
        };
        let walked = table.for_each(|key, item| {
            breach = read(key, item).err();
            if breach.is_some() { Err(mlua::Error::runtime("not plain")) } else { Ok(()) }
        });
        match (breach, walked) {
            (Some(breach), _) => Err(breach),
            (None, Err(error)) => Err(Breach::new(format!("cannot be read: {error}"))),
            (None, Ok(())) => Ok((list, map)),
        }
    }

    fn assemble(&self, mut list: Indexed, mut map: Map<String, Value>) -> Result<Value, Box<Breach>> {
        list.sort_by_key(|(index, _)| *index);
        if self.purpose != Purpose::Widgets {
            if let (Some((index, _)), Some(key)) = (list.first(), map.keys().next()) {
                return Err(Breach::new(format!("has mixed keys, [{index}] and `{key}`; use a list or a map")));
            }
            if let Some(((index, _), expected)) = list.iter().zip(1..).find(|((index, _), at)| index != at) {
                let advice = "keep lists dense, and key maps by strings";
                return Err(Breach::new(format!("is a list with a gap: it has [{index}] for [{expected}]; {advice}")));
            }
        }
        let mut items: Vec<Value> = list.into_iter().map(|(_, item)| item).collect();
        if map.is_empty() {
            return Ok(Value::Array(items));
        }
        if !items.is_empty() {
            items.extend(map.get("children").and_then(Value::as_array).cloned().unwrap_or_default());
            map.insert("children".into(), Value::Array(items));
        }
        Ok(Value::Object(map))
    }
}

fn number(value: f64) -> Result<Value, Box<Breach>> {
    if value.is_nan() {
        Err(Breach::new("is NaN, as from 0 / 0"))
    } else if value.is_infinite() {
        Err(Breach::new("is infinity, as from a division by 0"))
    } else if value.abs() > LARGEST_INTEGER as f64 {
        Err(Breach::new("is past 2^53, where whole numbers stop being exact"))
    } else if value.fract() == 0.0 {
        Ok((value as i64).into())
    } else {
        Ok(value.into())
    }
}

/// `null` becomes `nil`. With `frozen`, no table of the result can be changed.
///
/// The whole value is built in one protected call: `mlua` would make one for each string and field, which was a
/// seventh of the time of a reload.
pub fn to_lua(lua: &Lua, value: &Value, frozen: bool) -> mlua::Result<LuaValue> {
    // SAFETY: `push` leaves exactly one value, and `exec_raw` catches a failure to allocate.
    unsafe { lua.exec_raw((), |state| push(state, value, frozen)) }
}

/// A Lua error unwinds through this, so it must hold nothing that has a destructor.
unsafe fn push(state: *mut ffi::lua_State, value: &Value, frozen: bool) {
    // SAFETY: the state is live, and there is room on its stack for a table, a key and a value.
    unsafe {
        ffi::lua_rawcheckstack(state, 3);
        match value {
            Value::Null => ffi::lua_pushnil(state),
            Value::Bool(flag) => ffi::lua_pushboolean(state, (*flag).into()),
            Value::Number(number) => ffi::lua_pushnumber(state, number.as_f64().unwrap_or_default()),
            Value::String(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len()),
            Value::Array(items) => {
                ffi::lua_createtable(state, items.len().try_into().unwrap_or_default(), 0);
                for (item, index) in items.iter().zip(1..) {
                    push(state, item, frozen);
                    ffi::lua_rawseti(state, -2, index);
                }
                ffi::lua_setreadonly(state, -1, frozen.into());
            }
            Value::Object(map) => {
                ffi::lua_createtable(state, 0, map.len().try_into().unwrap_or_default());
                for (key, item) in map {
                    ffi::lua_pushlstring_(state, key.as_ptr().cast(), key.len());
                    push(state, item, frozen);
                    ffi::lua_rawset(state, -3);
                }
                ffi::lua_setreadonly(state, -1, frozen.into());
            }
        }
    }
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
