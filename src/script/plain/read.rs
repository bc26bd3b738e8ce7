//! From Lua to JSON, refusing whatever is not plain.

use std::collections::HashSet;
use std::ffi::{CStr, c_int, c_void};

use mlua::{Value as LuaValue, WeakLua, ffi};
use serde_json::{Map, Value};

use super::{Breach, LARGEST_INTEGER, Purpose, Step};
use crate::ui::UNREAD;

const DEEPEST: usize = 64;
const MOST_BYTES: usize = 16 << 20;
/// About what the smallest value takes in a save.
const BYTES_PER_VALUE: usize = 8;

/// The whole value is read in one call, straight from Luau's stack: a handle from `mlua` for each string and table
/// cost more than the view that made them.
pub fn from_lua(value: &LuaValue, purpose: Purpose) -> Result<Value, Box<Breach>> {
    let Some(lua) = value.weak_lua().map(WeakLua::upgrade) else {
        return match value {
            LuaValue::Nil => Ok(Value::Null),
            LuaValue::Boolean(flag) => Ok((*flag).into()),
            LuaValue::Integer(integer) => number(*integer as f64),
            LuaValue::Number(float) => number(*float),
            other => Err(foreign(other.type_name())),
        };
    };
    let mut read = Ok(Value::Null);
    // SAFETY: the value is the one thing on the stack. `Reader` raises no Lua error, and after a breach it leaves the
    // value at fault on top, which is the one result.
    let culprit: mlua::Result<LuaValue> = unsafe {
        lua.exec_raw(value, |state| {
            ffi::lua_rawcheckstack(state, 2 * DEEPEST as c_int + 4);
            read =
                Reader { state, purpose, open: Vec::new(), seen: HashSet::new(), trail: Vec::new(), bytes: 0 }.value();
            ffi::lua_insert(state, 1);
            ffi::lua_settop(state, 1);
        })
    };
    let culprit = culprit.map_err(|error| Breach::new(format!("cannot be read: {error}")))?;
    read.map_err(|mut breach| {
        breach.function = culprit.as_function().filter(|_| breach.problem == foreign("function").problem).cloned();
        breach
    })
}

const UNREAD_TYPES: [c_int; 2] = [ffi::LUA_TTABLE, ffi::LUA_TFUNCTION];

/// The tooltip that reading `screen` left behind at `path`.
pub fn tooltip_at(screen: &LuaValue, path: &Value) -> Option<LuaValue> {
    let mut table = screen.as_table()?.clone();
    for step in path.as_array()? {
        table = step.as_i64().map_or_else(|| table.raw_get("children"), |place| table.raw_get(place)).ok()?;
    }
    table.raw_get("tooltip").ok()
}

fn foreign(type_name: &str) -> Box<Breach> {
    Breach::new(format!("is a {type_name}; keep an id in its place"))
}

/// A table's list part, in any order.
type Indexed = Vec<(i64, Value)>;

/// It only looks at `state`, whose stack has room for a key and a value at each depth.
struct Reader {
    state: *mut ffi::lua_State,
    purpose: Purpose,
    /// The tables that are being read, outermost first.
    open: Vec<*const c_void>,
    /// Every table so far, in a state.
    seen: HashSet<*const c_void>,
    /// In a screen, the way to this widget: places in lists, and `None` for `children`. It stops at any other field.
    trail: Vec<Option<i64>>,
    bytes: usize,
}

impl Reader {
    /// The value on top of the stack.
    fn value(&mut self) -> Result<Value, Box<Breach>> {
        self.spend(BYTES_PER_VALUE)?;
        // SAFETY: the state is live, and each value is read as the type that it has.
        unsafe {
            match ffi::lua_type(self.state, -1) {
                ffi::LUA_TNIL => Ok(Value::Null),
                ffi::LUA_TBOOLEAN => Ok((ffi::lua_toboolean(self.state, -1) != 0).into()),
                ffi::LUA_TNUMBER => number(ffi::lua_tonumber(self.state, -1)),
                ffi::LUA_TINTEGER => number(ffi::lua_tointeger64(self.state, -1, std::ptr::null_mut()) as f64),
                ffi::LUA_TSTRING => Ok(self.text(-1)?.into()),
                ffi::LUA_TTABLE => self.table(),
                _ => Err(foreign(&self.type_name(-1))),
            }
        }
    }

    /// Whether the table that is being read is a widget of a screen, or a list of them.
    fn is_on_trail(&self) -> bool {
        self.purpose == Purpose::Screen && self.trail.len() + 1 == self.open.len()
    }

    fn child(&mut self, step: Option<i64>) -> Result<Value, Box<Breach>> {
        if !self.is_on_trail() {
            return self.value();
        }
        self.trail.push(step);
        let child = self.value();
        self.trail.pop();
        child
    }

    fn field(&mut self, key: &str) -> Result<Value, Box<Breach>> {
        match key {
            "children" => self.child(None),
            // SAFETY: the state is live.
            "tooltip" if self.is_on_trail() && UNREAD_TYPES.contains(&unsafe { ffi::lua_type(self.state, -1) }) => {
                self.spend(BYTES_PER_VALUE * self.open.len())?;
                Ok(Value::Object(Map::from_iter([(UNREAD.to_owned(), Value::from(self.trail.clone()))])))
            }
            _ => self.value(),
        }
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Box<Breach>> {
        self.bytes += bytes;
        if self.bytes > MOST_BYTES { Err(Breach::new("takes the whole past the limit of 16 MiB")) } else { Ok(()) }
    }

    fn type_name(&self, place: c_int) -> String {
        // SAFETY: the names of types are static C strings.
        unsafe { CStr::from_ptr(ffi::lua_typename(self.state, ffi::lua_type(self.state, place))) }
            .to_string_lossy()
            .into()
    }

    /// There must be a string at this place on the stack.
    unsafe fn text(&mut self, place: c_int) -> Result<String, Box<Breach>> {
        let mut length = 0;
        // SAFETY: the stack keeps the string alive until it has been copied.
        let bytes = unsafe {
            let start = ffi::lua_tolstring(self.state, place, &mut length);
            std::slice::from_raw_parts(start.cast::<u8>(), length)
        };
        self.spend(length)?;
        str::from_utf8(bytes).map(Into::into).map_err(|_| Breach::new("has text that is not UTF-8"))
    }

    /// There must be a table on top of the stack.
    unsafe fn table(&mut self) -> Result<Value, Box<Breach>> {
        let (state, is_state) = (self.state, self.purpose == Purpose::State);
        // SAFETY: each of these takes a table.
        let (address, is_frozen, has_metatable) = unsafe {
            (ffi::lua_topointer(state, -1), ffi::lua_getreadonly(state, -1) != 0, ffi::lua_getmetatable(state, -1) != 0)
        };
        let problem = match () {
            _ if self.open.contains(&address) => Some("contains itself, in a cycle"),
            _ if is_state && !self.seen.insert(address) => {
                Some("is a table that is also stored elsewhere; keep an id, or `rl.copy` it")
            }
            _ if is_state && is_frozen => Some("is content or a constant; keep its id, or `rl.copy` it"),
            _ if has_metatable => Some("has a metatable"),
            _ if self.open.len() >= DEEPEST => Some("is nested more than 64 deep"),
            _ => None,
        };
        if let Some(problem) = problem {
            return Err(Breach::new(problem));
        }
        self.open.push(address);
        // SAFETY: the table is still on top, since it has no metatable to push.
        let (list, map) = unsafe { self.entries()? };
        self.open.pop();
        self.assemble(list, map)
    }

    /// There must be a table on top of the stack.
    unsafe fn entries(&mut self) -> Result<(Indexed, Map<String, Value>), Box<Breach>> {
        let state = self.state;
        // SAFETY: `lua_rawiter` pushes a key and a value, which are popped before the table is asked again.
        unsafe {
            let (mut list, mut map) = (Vec::with_capacity(ffi::lua_objlen(state, -1)), Map::new());
            let mut next = ffi::lua_rawiter(state, -1, 0);
            while next >= 0 {
                match ffi::lua_type(state, -2) {
                    ffi::LUA_TSTRING => {
                        let key = self.text(-2)?;
                        match self.field(&key) {
                            Ok(item) => drop(map.insert(key, item)),
                            Err(breach) => return Err(breach.within(Step::Key(key))),
                        }
                    }
                    ffi::LUA_TNUMBER if ffi::lua_tonumber(state, -2).fract() == 0.0 => {
                        let index = ffi::lua_tonumber(state, -2) as i64;
                        list.push((
                            index,
                            self.child(Some(index)).map_err(|breach| breach.within(Step::Index(index)))?,
                        ));
                    }
                    _ => {
                        let sort = self.type_name(-2);
                        return Err(Breach::new(format!("has a {sort} as a key; keys are strings, or 1, 2, 3…")));
                    }
                }
                ffi::lua_pop(state, 2);
                next = ffi::lua_rawiter(state, -1, next);
            }
            Ok((list, map))
        }
    }

    fn assemble(&self, mut list: Indexed, mut map: Map<String, Value>) -> Result<Value, Box<Breach>> {
        list.sort_by_key(|(index, _)| *index);
        if matches!(self.purpose, Purpose::State | Purpose::Message) {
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
            if let Some(Value::Array(more)) = map.get_mut("children") {
                items.append(more);
            }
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
