//! From JSON to Lua.

use mlua::{Lua, Value as LuaValue, ffi};
use serde_json::Value;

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
