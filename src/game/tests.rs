//! What no result of a simulation can show.

use std::ffi::c_int;
use std::sync::atomic::AtomicBool;

use mlua::{IntoLua, Lua, ffi};

use super::{Choices, Loader, Simulation};
use crate::mods::Selection;
use crate::script::Execution;
use crate::text_file::TextFile;

/// A function that gives 1 if its caller is native code, and otherwise 0.
struct Probe;

impl IntoLua for Probe {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        unsafe extern "C-unwind" fn probe(state: *mut ffi::lua_State) -> c_int {
            // SAFETY: Luau passes a live state, with room for a result.
            unsafe { ffi::lua_pushnumber(state, ffi::lua_incustomexecution(state, 1).into()) };
            1
        }
        // SAFETY: `probe` keeps to the calling convention of a Lua C function.
        unsafe { lua.create_c_function(probe) }.map(mlua::Value::Function)
    }
}

/// Without this, the tests that compare native code with the interpreter would pass if none were made.
#[test]
fn a_simulation_makes_native_code_of_a_mods_function_unless_it_is_interpreted() {
    let mut loader = Loader::new(Selection::new("emblem"));
    let rules = loader.rules().unwrap();
    let choices = Choices { scenario: Some("ford".into()), ..Choices::default() };
    let setup = rules.catalogue.setup(rules.sources(), &choices).unwrap();
    let bot = rules.catalogue.best_bot(&setup.campaign);
    let mut simulation = Simulation::new(&rules, &loader.selection, setup, bot);
    let asking = TextFile::new("", "probe.lua", "return select(2, require('core.lib.list').best({ 1 }, ...))");
    // SAFETY: it only asks the processor.
    let is_supported = unsafe { ffi::luau_codegen_supported() } != 0;

    // A profiled simulation counts its steps, and any other plays in haste.
    for (execution, profile) in [(Execution::Native, false), (Execution::Native, true), (Execution::Interpreted, false)]
    {
        simulation.profile = profile;
        let rules = simulation.rules(execution).unwrap();
        let is_native = || {
            let chunk = rules.vm.guest(&asking, None).unwrap();
            rules.vm.call::<u8>("evaluate", ("showing", chunk, Probe)).unwrap() == 1
        };
        assert!(!is_native());
        simulation.trial(&rules, 0, &AtomicBool::new(false));
        assert_eq!(is_native(), is_supported && execution == Execution::Native, "with `profile` {profile}");
    }
}
