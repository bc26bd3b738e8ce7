//! Loads compiled files. A function is built from its bytecode when it is first called, and most never are.

use std::ffi::{CString, c_void};

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Table, ffi};

use super::bytecode::Bytecode;

/// Luau's category for the memory of the functions that it builds.
pub(super) const FUNCTION_MEMORY: u8 = 1;

pub(super) fn load(lua: &Lua, bytecode: &Bytecode, name: &str, environment: Table) -> mlua::Result<Function> {
    unsafe extern "C" fn release(owner: *mut c_void) {
        // SAFETY: it is the box made below, which Luau gives back once.
        drop(unsafe { Box::from_raw(owner.cast::<Bytecode>()) })
    }
    let name = CString::new(format!("={name}")).map_err(mlua::Error::runtime)?;
    // A promise to Luau that globals never change, which its fast paths need.
    environment.set_safeenv(true);
    // SAFETY: the bytecode is our compiler's, and `owner` keeps it in place. The environment is all that is on the stack.
    unsafe {
        lua.exec_raw(environment, |state| {
            let (start, owner) = (bytecode.as_ptr().cast(), Box::into_raw(Box::new(bytecode.clone())).cast());
            ffi::lua_setmemcat(state, FUNCTION_MEMORY.into());
            let status = ffi::luau_loadlazy(state, name.as_ptr(), start, bytecode.len(), 1, owner, Some(release));
            ffi::lua_setmemcat(state, 0);
            if status != 0 {
                ffi::lua_error(state);
            }
            ffi::lua_remove(state, 1);
        })
    }
}

/// For a file that changes the globals: a function finds those that it names as it is built.
pub(super) fn load_whole(lua: &Lua, bytecode: &Bytecode, name: &str, environment: Table) -> mlua::Result<Function> {
    environment.set_safeenv(true);
    let chunk = lua.load(&**bytecode).set_name(format!("={name}")).set_mode(ChunkMode::Binary);
    chunk.set_environment(environment).into_function()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::script::budget::{self, Budget};
    use crate::script::bytecode::compiler;

    fn loaded(lua: &Lua, code: &str) -> (Function, Bytecode) {
        let bytecode: Bytecode = compiler().compile(code).unwrap().into();
        (load(lua, &bytecode, "test", lua.globals()).unwrap().call(()).unwrap(), bytecode)
    }

    #[test]
    fn a_functions_first_call_takes_as_many_steps_as_its_second() {
        let lua = Lua::new();
        budget::install(&lua).unwrap();
        let (fill, _) = loaded(&lua, "return function(n) local t = { a = 'new text' } t[1] = table.create(n) end");
        let steps = [0, 0, 1000].map(|slots| {
            budget::refill(Budget::CALL);
            fill.call::<()>(slots).unwrap();
            Budget::CALL.0 - budget::left().0
        });
        assert_eq!(steps, [steps[1], steps[1], steps[1] + 1000]);
    }

    #[test]
    fn bytecode_is_held_until_its_last_function_is_built_or_the_state_is_closed() {
        let lua = Lua::new();
        let [(called, first), (_uncalled, second)] = [(); 2].map(|()| loaded(&lua, "return function() return 7 end"));
        assert_eq!(called.call::<u8>(()).unwrap(), 7);
        assert_eq!([&first, &second].map(Arc::strong_count), [1, 2]);
        drop(lua);
        assert_eq!(Arc::strong_count(&second), 1);
    }
}
