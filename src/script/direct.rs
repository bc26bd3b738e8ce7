//! Functions that Lua calls with nothing in between. `mlua` makes a handle for each value and a protected call for each
//! table, which costs several times as much as a search of a map.
//!
//! Each method checks the type of what it touches. An error that Luau raises unwinds through them as an exception.

use std::ffi::{CStr, c_int};
use std::marker::PhantomData;
use std::mem;

use mlua::{Function, Lua, Variadic, ffi};

/// `mlua` keeps the tags below this.
const OBJECT_TAG: c_int = 2;

/// How many of the values on top of the stack are the results, or what is wrong.
pub type Answer = Result<c_int, String>;

/// `body` is a function item, or a closure that captures nothing. `keys` are the fields that it reads, which are made
/// into Lua strings once: that costs more than reading one.
pub fn function<F: Fn(Stack) -> Answer + Copy + 'static>(lua: &Lua, _body: F, keys: &[&str]) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn call<F: Fn(Stack) -> Answer>(state: *mut ffi::lua_State) -> c_int {
        const { assert!(size_of::<F>() == 0) };
        // SAFETY: `F` has no bytes, and is a copy of `_body`. Luau passes a live state.
        unsafe {
            mem::zeroed::<F>()(Stack { state, call: PhantomData }).unwrap_or_else(|problem| {
                ffi::lua_rawcheckstack(state, 1);
                ffi::lua_pushlstring_(state, problem.as_ptr().cast(), problem.len());
                ffi::lua_error(state)
            })
        }
    }
    let count = u8::try_from(keys.len()).map_err(mlua::Error::runtime)?;
    // SAFETY: `call` keeps to the calling convention of a Lua C function, and the keys are all that is on the stack.
    unsafe {
        lua.exec_raw(Variadic::from_iter(keys.iter().copied()), |state| {
            ffi::lua_pushcclosure(state, call::<F>, count.into())
        })
    }
}

/// The one Rust type that scripts can hold.
pub type Object = crate::grid::Grid;

pub fn set_object_metatable(lua: &Lua, metatable: mlua::Table) -> mlua::Result<()> {
    unsafe extern "C" fn free(_: *mut ffi::lua_State, object: *mut std::ffi::c_void) {
        // SAFETY: only `push_object` makes userdata with this tag, and Luau frees each once.
        unsafe { object.cast::<Object>().drop_in_place() }
    }
    // SAFETY: the metatable is the one thing on the stack.
    unsafe {
        lua.exec_raw(metatable, |state| {
            ffi::lua_setuserdatametatable(state, OBJECT_TAG);
            ffi::lua_setuserdatadtor(state, OBJECT_TAG, Some(free));
        })
    }
}

/// The arguments of a call, and above them its results.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    state: *mut ffi::lua_State,
    call: PhantomData<&'a ()>,
}

/// One value on the stack.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    stack: Stack<'a>,
    index: c_int,
}

// SAFETY, for all that follows: the state is live for `'a`, and `room` comes before every push.
impl<'a> Stack<'a> {
    /// The missing ones are nil.
    pub fn arguments<const N: usize>(self) -> [Slot<'a>; N] {
        unsafe { ffi::lua_settop(self.room(N as c_int), N as c_int) };
        std::array::from_fn(|index| Slot { stack: self, index: index as c_int + 1 })
    }

    pub fn push_boolean(self, flag: bool) {
        unsafe { ffi::lua_pushboolean(self.room(1), flag.into()) }
    }

    pub fn push_number(self, number: f64) {
        unsafe { ffi::lua_pushnumber(self.room(1), number) }
    }

    pub fn push_nil(self) {
        unsafe { ffi::lua_pushnil(self.room(1)) }
    }

    /// Pushes a new table, with room for so many in its list part and its hashed part, or else `reused`, emptied.
    pub fn push_table(self, (listed, hashed): (usize, usize), reused: Option<Table>) -> Table<'a> {
        let state = self.room(1);
        match reused {
            Some(Table(Slot { index, .. })) => unsafe {
                ffi::lua_cleartable(state, index);
                ffi::lua_pushvalue(state, index);
            },
            None => unsafe { ffi::lua_createtable(state, listed as c_int, hashed as c_int) },
        }
        Table(self.top())
    }

    pub fn push_list(self, numbers: impl ExactSizeIterator<Item = f64>, reused: Option<Table>) {
        self.push_table((numbers.len(), 0), reused).fill(numbers.enumerate());
    }

    pub fn push_lists<L: ExactSizeIterator<Item = f64>>(self, lists: impl Iterator<Item = L>) {
        self.push_table((0, 0), None);
        for (list, place) in lists.zip(1..) {
            self.push_list(list, None);
            unsafe { ffi::lua_rawseti_(self.state, -2, place) };
        }
    }

    pub fn push_object(self, object: Object) {
        const { assert!(align_of::<Object>() <= 8) };
        let size = size_of::<Object>();
        unsafe {
            ffi::lua_newuserdatataggedwithmetatable(self.room(1), size, OBJECT_TAG).cast::<Object>().write(object)
        }
    }

    fn room(self, slots: c_int) -> *mut ffi::lua_State {
        unsafe { ffi::lua_rawcheckstack(self.state, slots) };
        self.state
    }

    fn top(self) -> Slot<'a> {
        Slot { stack: self, index: unsafe { ffi::lua_gettop(self.state) } }
    }
}

impl<'a> Slot<'a> {
    fn is(self, kind: c_int) -> bool {
        unsafe { ffi::lua_type(self.stack.state, self.index) == kind }
    }

    pub fn is_nil(self) -> bool {
        self.is(ffi::LUA_TNIL)
    }

    pub fn type_name(self) -> &'static str {
        let name = unsafe { ffi::lua_typename(self.stack.state, ffi::lua_type(self.stack.state, self.index)) };
        unsafe { CStr::from_ptr(name) }.to_str().unwrap_or_default()
    }

    pub fn boolean(self) -> Option<bool> {
        self.is(ffi::LUA_TBOOLEAN).then(|| unsafe { ffi::lua_toboolean(self.stack.state, self.index) != 0 })
    }

    pub fn number(self) -> Option<f64> {
        self.is(ffi::LUA_TNUMBER).then(|| unsafe { ffi::lua_tonumber(self.stack.state, self.index) })
    }

    /// Luau interns strings, so equal ones have the same address for as long as one is alive.
    pub fn string_address(self) -> Option<usize> {
        self.is(ffi::LUA_TSTRING).then(|| unsafe { ffi::lua_topointer(self.stack.state, self.index) }.addr())
    }

    pub fn bytes(self) -> Option<Vec<u8>> {
        self.read_bytes(<[u8]>::to_vec)
    }

    /// Which of some words it is.
    pub fn word<'w>(self, words: &[&'w str]) -> Option<&'w str> {
        self.read_bytes(|bytes| words.iter().copied().find(|word| word.as_bytes() == bytes))?
    }

    /// `read` must not call Lua, which could free them.
    fn read_bytes<T>(self, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
        let mut length = 0;
        self.is(ffi::LUA_TSTRING).then(|| unsafe {
            let start = ffi::lua_tolstring(self.stack.state, self.index, &mut length);
            read(std::slice::from_raw_parts(start.cast::<u8>(), length))
        })
    }

    pub fn table(self) -> Option<Table<'a>> {
        self.is(ffi::LUA_TTABLE).then_some(Table(self))
    }

    pub fn object(self) -> Option<&'a Object> {
        unsafe { ffi::lua_touserdatatagged(self.stack.state, self.index, OBJECT_TAG).cast::<Object>().as_ref() }
    }
}

/// A slot that holds a table.
#[derive(Clone, Copy)]
pub struct Table<'a>(Slot<'a>);

impl<'a> Table<'a> {
    /// `key` is a place in the keys that the running [`function`] was made with.
    pub fn field(self, key: impl Into<u8>) -> Slot<'a> {
        unsafe {
            ffi::lua_pushvalue(self.0.stack.room(1), ffi::lua_upvalueindex(c_int::from(key.into()) + 1));
            ffi::lua_gettable(self.0.stack.state, self.0.index);
        }
        self.0.stack.top()
    }

    /// It asks no metatable, so no script runs.
    pub fn raw_get(self, key: Slot) -> Slot<'a> {
        unsafe {
            ffi::lua_pushvalue(self.0.stack.room(1), key.index);
            ffi::lua_rawget(self.0.stack.state, self.0.index);
        }
        self.0.stack.top()
    }

    /// Sets numbers by their places from 0.
    pub fn fill(self, numbers: impl Iterator<Item = (usize, f64)>) {
        let state = self.0.stack.room(1);
        for (place, number) in numbers {
            unsafe {
                ffi::lua_pushnumber(state, number);
                ffi::lua_rawseti_(state, self.0.index, place as c_int + 1);
            }
        }
    }

    pub fn length(self) -> usize {
        unsafe { ffi::lua_objlen(self.0.stack.state, self.0.index) }
    }

    pub fn is_empty(self) -> bool {
        let has_entry = unsafe { ffi::lua_rawiter(self.0.stack.room(2), self.0.index, 0) } >= 0;
        if has_entry {
            unsafe { ffi::lua_pop(self.0.stack.state, 2) };
        }
        !has_entry
    }

    /// Visits the numbers from 1 on, up to `length` or to the first value that is no number or that `visit` refuses.
    /// It is quicker than `each`.
    pub fn each_number(self, length: usize, mut visit: impl FnMut(f64) -> bool) {
        const BETWEEN_POPS: c_int = 16;
        let Slot { stack, index: below } = self.0.stack.top();
        let state = stack.room(BETWEEN_POPS);
        for place in 1..=length as c_int {
            unsafe {
                if ffi::lua_rawgeti_(state, self.0.index, place) != ffi::LUA_TNUMBER
                    || !visit(ffi::lua_tonumber(state, -1))
                {
                    break;
                }
                if place % BETWEEN_POPS == 0 {
                    ffi::lua_settop(state, below);
                }
            }
        }
        unsafe { ffi::lua_settop(state, below) };
    }

    /// Visits the values at 1 to `length`. `visit` must keep no slot that it makes: each is popped after it.
    pub fn each<E>(self, length: usize, mut visit: impl FnMut(Slot) -> Result<(), E>) -> Result<(), E> {
        let Slot { stack, index: below } = self.0.stack.top();
        stack.room(1);
        for place in 1..=length as c_int {
            unsafe { ffi::lua_rawgeti_(stack.state, self.0.index, place) };
            visit(Slot { stack, index: below + 1 })?;
            unsafe { ffi::lua_settop(stack.state, below) };
        }
        Ok(())
    }
}
