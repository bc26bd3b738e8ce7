//! Makes native code of the functions that a simulation has called: soon at first, and then ever more rarely.

use std::cell::Cell;

use mlua::{Function, Lua, Table, ffi};

use super::profiler;

/// How many calls come before the first compiling, and by what factor that grows from each to the next.
const FIRST_AT: u64 = 4;
const BACKING_OFF: u64 = 8;

pub(super) struct Warming {
    /// The function of each file.
    pub chunks: Table,
    calls: Cell<u64>,
    next_at: Cell<u64>,
}

impl Warming {
    /// `None` on a processor for which Luau makes no native code.
    pub(super) fn new(lua: &Lua) -> mlua::Result<Option<Warming>> {
        let (chunks, calls, next_at) = (lua.create_table()?, Cell::new(0), Cell::new(FIRST_AT));
        // SAFETY: it only asks the processor.
        Ok((unsafe { ffi::luau_codegen_supported() } != 0).then_some(Warming { chunks, calls, next_at }))
    }

    pub(super) fn before_call(&self, lua: &Lua) -> mlua::Result<()> {
        self.calls.update(|calls| calls + 1);
        if self.calls < self.next_at {
            return Ok(());
        }
        self.next_at.update(|at| at * BACKING_OFF);
        for chunk in self.chunks.sequence_values::<Function>() {
            // SAFETY: a file's function is on top. Luau passes over those in it that are not built, or are native already.
            unsafe { lua.exec_raw::<()>(chunk?, |state| ffi::luau_codegen_compile(state, -1))? }
        }
        profiler::skip_to_now();
        Ok(())
    }
}
