//! Reads a value from Lua, refusing whatever is not plain.

use std::collections::HashSet;
use std::ffi::{CStr, c_int, c_void};
use std::rc::Rc;

use mlua::{Table, Value as LuaValue, WeakLua, ffi};
use serde_json::{Number, Value};

use super::{Breach, LARGEST_INTEGER, Purpose, Step};
use crate::controls::Controls;
use crate::tree::{Field, Trail, Tree};
use crate::ui::{Unread, Widget};

const DEEPEST: usize = 64;
const MOST_BYTES: usize = 16 << 20;
const STORED_TWICE: &str = "is a table that is also stored elsewhere; keep an id, or `rl.copy` it";
/// About what the smallest value takes in a save.
const BYTES_PER_VALUE: usize = 8;

pub fn from_lua(value: &LuaValue, purpose: Purpose) -> Result<Value, Box<Breach>> {
    // SAFETY: the tree is only copied.
    unsafe { tree(value, purpose) }.map(|tree| tree.to_json())
}

/// What [`from_lua`] would give, as compact JSON.
pub fn to_text(value: &LuaValue, purpose: Purpose) -> Result<String, Box<Breach>> {
    // SAFETY: the tree is only copied.
    unsafe { tree(value, purpose) }.map(|tree| serde_json::to_string(&tree).expect("a tree's keys are strings"))
}

/// With `unread`, tooltips are left in Lua. The inner error is for a tree that is plain, but is no widget.
pub fn to_widget(
    value: &LuaValue,
    controls: &Controls,
    unread: Option<&Rc<Unread>>,
) -> Result<Result<Widget, String>, Box<Breach>> {
    let purpose = if unread.is_some() { Purpose::Screen } else { Purpose::Widgets };
    // SAFETY: a widget copies its text, and no tooltip is built until it has been read.
    unsafe { tree(value, purpose) }.map(|tree| Widget::read(&tree, &|id| controls.keys(id), unread))
}

/// The whole value is read in one call, straight from Luau's stack: a handle from `mlua` for each string and table
/// cost more than the view that made them.
///
/// The tree borrows Luau's own strings, which never move and live while `value` holds them. So no script may run, and
/// no table be changed, until it is dropped.
unsafe fn tree(value: &LuaValue, purpose: Purpose) -> Result<Tree<'_>, Box<Breach>> {
    let Some(lua) = value.weak_lua().map(WeakLua::upgrade) else {
        return match value {
            LuaValue::Nil => Ok(Tree::Nil),
            LuaValue::Boolean(flag) => Ok(Tree::Flag(*flag)),
            LuaValue::Integer(integer) => number(*integer as f64),
            LuaValue::Number(float) => number(*float),
            other => Err(foreign(other.type_name())),
        };
    };
    let mut read = Ok(Tree::Nil);
    // SAFETY: the value is the one thing on the stack. `Reader` raises no Lua error, and after a breach it leaves the
    // value at fault on top, which is the one result.
    let culprit: mlua::Result<LuaValue> = unsafe {
        lua.exec_raw(value, |state| {
            ffi::lua_rawcheckstack(state, 2 * DEEPEST as c_int + 4);
            let (open, seen, trail, fields) = Default::default();
            read = Reader { state, purpose, open, seen, trail, fields, bytes: 0 }.value();
            ffi::lua_insert(state, 1);
            ffi::lua_settop(state, 1);
        })
    };
    let culprit = culprit.map_err(|error| Breach::new(format!("cannot be read: {error}")))?;
    read.map_err(|mut breach| {
        breach.function = culprit.as_function().filter(|_| breach.problem == foreign("function").problem).cloned();
        if let Some((whole, shared)) = value.as_table().zip(culprit.as_table())
            && breach.problem == STORED_TWICE
        {
            breach.other_path = first_path(whole, shared).unwrap_or_default();
        }
        breach
    })
}

/// Innermost first. It walks in the reader's order, so all that comes before `wanted` is known to be plain.
fn first_path(within: &Table, wanted: &Table) -> Option<Vec<Step>> {
    if within == wanted {
        return Some(Vec::new());
    }
    within.pairs::<LuaValue, LuaValue>().map_while(Result::ok).find_map(|(key, item)| {
        let mut path = first_path(item.as_table()?, wanted)?;
        path.push(match key {
            LuaValue::String(key) => Step::Key(key.to_string_lossy()),
            index => Step::Index(index.as_i64()?),
        });
        Some(path)
    })
}

const UNREAD_TYPES: [c_int; 2] = [ffi::LUA_TTABLE, ffi::LUA_TFUNCTION];

/// The tooltip that reading `screen` left behind at the end of `trail`.
pub fn tooltip_at(screen: &LuaValue, trail: &Trail) -> Option<LuaValue> {
    let mut table = screen.as_table()?.clone();
    for step in trail {
        table = step.map_or_else(|| table.raw_get("children"), |place| table.raw_get(place)).ok()?;
    }
    table.raw_get("tooltip").ok()
}

fn foreign(type_name: &str) -> Box<Breach> {
    Breach::new(format!("is a {type_name}; keep an id in its place"))
}

/// A table's list part.
struct Items<'a> {
    /// From 1 on, as they nearly always come.
    in_order: Vec<Tree<'a>>,
    /// The rest, with their places.
    strays: Vec<(i64, Tree<'a>)>,
}

impl<'a> Items<'a> {
    fn add(&mut self, index: i64, item: Tree<'a>) {
        if index == self.in_order.len() as i64 + 1 && self.strays.is_empty() {
            self.in_order.push(item);
        } else {
            self.strays.extend((1..).zip(self.in_order.drain(..)).chain([(index, item)]));
        }
    }
}

/// It only looks at `state`, whose stack has room for a key and a value at each depth.
struct Reader<'a> {
    state: *mut ffi::lua_State,
    purpose: Purpose,
    /// The tables that are being read, outermost first.
    open: Vec<*const c_void>,
    /// Every table so far, in a state.
    seen: HashSet<*const c_void>,
    /// In a screen, the [`Trail`] to this widget. It stops at any other field.
    trail: Vec<Option<i64>>,
    /// Those read so far of each open table, so that a map is allocated once, at its size.
    fields: Vec<Field<'a>>,
    bytes: usize,
}

impl<'a> Reader<'a> {
    /// The value on top of the stack.
    fn value(&mut self) -> Result<Tree<'a>, Box<Breach>> {
        self.spend(BYTES_PER_VALUE)?;
        // SAFETY: the state is live, and each value is read as the type that it has.
        unsafe {
            match ffi::lua_type(self.state, -1) {
                ffi::LUA_TNIL => Ok(Tree::Nil),
                ffi::LUA_TBOOLEAN => Ok(Tree::Flag(ffi::lua_toboolean(self.state, -1) != 0)),
                ffi::LUA_TNUMBER => number(ffi::lua_tonumber(self.state, -1)),
                ffi::LUA_TSTRING => self.text(-1).map(Tree::Text),
                ffi::LUA_TTABLE => self.table(),
                _ => Err(foreign(&self.type_name(-1))),
            }
        }
    }

    /// Whether the table that is being read is a widget of a screen, or a list of them.
    fn is_on_trail(&self) -> bool {
        self.purpose == Purpose::Screen && self.trail.len() + 1 == self.open.len()
    }

    fn child(&mut self, step: Option<i64>) -> Result<Tree<'a>, Box<Breach>> {
        if !self.is_on_trail() {
            return self.value();
        }
        self.trail.push(step);
        let child = self.value();
        self.trail.pop();
        child
    }

    fn field(&mut self, key: &str) -> Result<Tree<'a>, Box<Breach>> {
        match key {
            "children" => self.child(None),
            // SAFETY: the state is live.
            "tooltip" if self.is_on_trail() && UNREAD_TYPES.contains(&unsafe { ffi::lua_type(self.state, -1) }) => {
                self.spend(BYTES_PER_VALUE * self.open.len())?;
                Ok(Tree::Unread(self.trail[..].into()))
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
    unsafe fn text(&mut self, place: c_int) -> Result<&'a str, Box<Breach>> {
        let mut length = 0;
        // SAFETY: the string lives as long as the value that is being read.
        let bytes = unsafe {
            let start = ffi::lua_tolstring(self.state, place, &mut length);
            std::slice::from_raw_parts(start.cast::<u8>(), length)
        };
        self.spend(length)?;
        str::from_utf8(bytes).map_err(|_| Breach::new("has text that is not UTF-8"))
    }

    /// There must be a table on top of the stack.
    unsafe fn table(&mut self) -> Result<Tree<'a>, Box<Breach>> {
        let (state, is_state) = (self.state, self.purpose == Purpose::State);
        // SAFETY: each of these takes a table.
        let (address, is_frozen, has_metatable) = unsafe {
            (ffi::lua_topointer(state, -1), ffi::lua_getreadonly(state, -1) != 0, ffi::lua_getmetatable(state, -1) != 0)
        };
        let problem = match () {
            _ if self.open.contains(&address) => Some("contains itself, in a cycle"),
            _ if is_state && !self.seen.insert(address) => Some(STORED_TWICE),
            _ if is_state && is_frozen => Some("is content or a constant; keep its id, or `rl.copy` it"),
            _ if has_metatable => Some("has a metatable"),
            _ if self.open.len() >= DEEPEST => Some("is nested more than 64 deep"),
            _ => None,
        };
        if let Some(problem) = problem {
            return Err(Breach::new(problem));
        }
        self.open.push(address);
        let first_field = self.fields.len();
        // SAFETY: the table is still on top, since it has no metatable to push.
        let items = unsafe { self.entries()? };
        self.open.pop();
        let fields = self.fields.drain(first_field..).collect();
        self.assemble(items, fields)
    }

    /// There must be a table on top of the stack. Its named fields are added to `fields`.
    unsafe fn entries(&mut self) -> Result<Items<'a>, Box<Breach>> {
        let state = self.state;
        // SAFETY: `lua_rawiter` pushes a key and a value, which are popped before the table is asked again.
        unsafe {
            let mut items = Items { in_order: Vec::with_capacity(ffi::lua_objlen(state, -1)), strays: Vec::new() };
            let mut next = ffi::lua_rawiter(state, -1, 0);
            while next >= 0 {
                let key_type = ffi::lua_type(state, -2);
                let place = (key_type == ffi::LUA_TNUMBER).then(|| ffi::lua_tonumber(state, -2));
                match place {
                    Some(place) if is_whole(place) => {
                        let index = place as i64;
                        items.add(index, self.child(Some(index)).map_err(|breach| breach.within(Step::Index(index)))?);
                    }
                    None if key_type == ffi::LUA_TSTRING => {
                        let key = self.text(-2)?;
                        let item = self.field(key).map_err(|breach| breach.within(Step::Key(key.into())))?;
                        self.fields.push((key, item));
                    }
                    _ => {
                        let sort = self.type_name(-2);
                        return Err(Breach::new(format!("has a {sort} as a key; keys are strings, or 1, 2, 3…")));
                    }
                }
                ffi::lua_pop(state, 2);
                next = ffi::lua_rawiter(state, -1, next);
            }
            Ok(items)
        }
    }

    fn assemble(&self, items: Items<'a>, mut fields: Vec<Field<'a>>) -> Result<Tree<'a>, Box<Breach>> {
        let Items { in_order: mut items, mut strays } = items;
        strays.sort_by_key(|(index, _)| *index);
        if matches!(self.purpose, Purpose::State | Purpose::Message) {
            fields.sort_unstable_by_key(|(key, _)| *key);
            let first = items.first().map(|_| 1).or(strays.first().map(|(index, _)| *index));
            if let (Some(index), Some((key, _))) = (first, fields.first()) {
                return Err(Breach::new(format!("has mixed keys, [{index}] and `{key}`; use a list or a map")));
            }
            if let Some(((index, _), expected)) = strays.iter().zip(1..).find(|((index, _), at)| index != at) {
                let advice = "keep lists dense, and key maps by strings";
                return Err(Breach::new(format!("is a list with a gap: it has [{index}] for [{expected}]; {advice}")));
            }
        }
        items.extend(strays.into_iter().map(|(_, item)| item));
        if fields.is_empty() {
            return Ok(Tree::List(items));
        }
        if !items.is_empty() {
            let named = fields.iter().position(|(key, _)| *key == "children");
            if let Some((_, Tree::List(more))) = named.map(|place| fields.swap_remove(place)) {
                items.extend(more);
            }
            fields.push(("children", Tree::List(items)));
        }
        Ok(Tree::Map(fields))
    }
}

/// Unlike `fract`, this needs no call into the maths library.
fn is_whole(value: f64) -> bool {
    value as i64 as f64 == value
}

fn number(value: f64) -> Result<Tree<'static>, Box<Breach>> {
    if value.is_nan() {
        Err(Breach::new("is NaN, as from 0 / 0"))
    } else if value.is_infinite() {
        Err(Breach::new("is infinity, as from a division by 0"))
    } else if value.abs() > LARGEST_INTEGER as f64 {
        Err(Breach::new("is past 2^53, where whole numbers stop being exact"))
    } else if is_whole(value) {
        Ok(Tree::Number((value as i64).into()))
    } else {
        Ok(Number::from_f64(value).map_or(Tree::Nil, Tree::Number))
    }
}
