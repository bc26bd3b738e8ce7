//! One sandboxed Lua state, and the single guarded way to call into it.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, LazyLock};

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Table, Value as LuaValue};
use serde_json::Value;

use super::blame::{self, Blame, RUNTIME_CHUNK};
use super::budget::{self, Budget, Counter};
use super::bytecode::Bytecode;
use super::plain::{self, Breach, Purpose};
use super::sources::{Sources, chunk_name};
use super::warming::Warming;
use super::{bytecode, chunks, natives, pacing, stack};
use crate::diagnostic::Diagnostic;
use crate::text_file::TextFile;

macro_rules! runtime {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("runtime/", $name, ".lua")))),*] };
}

/// Each after those that it requires. The sandbox comes first, and the entries last.
static RUNTIME: LazyLock<Vec<(&str, Bytecode)>> = LazyLock::new(|| {
    #[rustfmt::skip]
    let files = runtime![
        "sandbox", "values", "content", "context", "modules", "registries", "hooks", "dice", "definitions", "commands", "game",
        "machine", "api", "assertions", "testing", "console", "entries"
    ];
    files.map(|(name, text)| (name, bytecode::compiler().compile(text).expect("the runtime compiles").into())).into()
});

/// How scripts run. Both give the same results.
#[derive(Clone, Copy, PartialEq)]
pub enum Execution {
    /// Quick to start, for play and reloads.
    Interpreted,
    /// Compiled to machine code once they have run, for simulations.
    Native,
}

pub struct Vm {
    lua: Lua,
    pub(super) execution: Execution,
    /// Rises when work done in haste has to be done again, and falls when it does not.
    pub(super) wasted_haste: Cell<u32>,
    sources: Arc<Sources>,
    entries: Table,
    xpcall: Function,
    handler: Function,
    guest: RefCell<Option<Arc<TextFile>>>,
    calls: Cell<u64>,
    headroom: pacing::Headroom,
    warming: Option<Warming>,
}

impl Vm {
    /// A sandbox with the runtime in it, and no mod yet.
    pub(super) fn empty(sources: &Arc<Sources>, execution: Execution) -> mlua::Result<Vm> {
        bytecode::configure_luau();
        // The first handle collects garbage when it is dropped, which is wasted on a state that is about to close.
        let lua = Lua::clone(&Lua::new());
        // Nearly all that loading allocates is kept, so collecting during it is wasted work.
        lua.gc_stop();
        lua.enable_jit(false);
        let warming = if execution == Execution::Native { Warming::new(&lua)? } else { None };
        let to_compile = warming.as_ref().map(|warming| &warming.chunks);
        budget::refill(Budget::CALL);
        budget::install(&lua)?;
        let globals = lua.globals();
        let xpcall = globals.get("xpcall")?;

        let loaded =
            lua.create_table_from([("runtime.native", natives::table(&lua, sources, to_compile.cloned())?)])?;
        let require: Function =
            lua.load("local loaded = ... return function(name) return loaded[name] end").call(&loaded)?;
        let environment = lua.create_table_from([("require", require)])?;
        environment.set_metatable(Some(lua.create_table_from([("__index", &globals)])?))?;
        for (name, bytecode) in RUNTIME.iter() {
            let load = if *name == "sandbox" { chunks::load_whole } else { chunks::load };
            let chunk = load(&lua, bytecode, &format!("{RUNTIME_CHUNK}{name}"), environment.clone())?;
            to_compile.map_or(Ok(()), |chunks| chunks.raw_push(&chunk))?;
            loaded.set(format!("runtime.{name}"), chunk.call::<LuaValue>(())?)?;
            // From the sandbox on, Luau may look globals up once, as it builds a function.
            globals.set_readonly(true);
            globals.set_safeenv(true);
        }
        let (entries, handler) = (loaded.get("runtime.entries")?, stack::handler(&lua)?);
        let wasted_haste = Cell::new(0);
        Ok(Vm {
            lua,
            execution,
            wasted_haste,
            sources: sources.clone(),
            entries,
            xpcall,
            handler,
            guest: RefCell::default(),
            calls: Cell::new(0),
            headroom: pacing::Headroom::default(),
            warming,
        })
    }

    pub fn sources(&self) -> &Arc<Sources> {
        &self.sources
    }

    /// Calls one of `runtime/entries.lua`.
    pub fn call<R: FromLuaMulti>(&self, entry: &str, arguments: impl IntoLuaMulti) -> Result<R, Diagnostic> {
        self.call_within(Budget::CALL, entry, arguments)
    }

    pub(super) fn call_within<R: FromLuaMulti>(
        &self,
        budget: Budget,
        entry: &str,
        arguments: impl IntoLuaMulti,
    ) -> Result<R, Diagnostic> {
        let function: Function = self.check(self.entries.raw_get(entry))?;
        self.calls.update(|calls| calls + 1);
        stack::take_failure();
        budget::refill(budget);
        let (ok, mut results): (bool, MultiValue) =
            self.check(self.xpcall.call((function, &self.handler, arguments)))?;
        if ok {
            self.check(self.headroom.keep(&self.lua))?;
            return self.check(R::from_lua_multi(results, &self.lua));
        }
        let diagnostic = self.blame().for_error(&results.pop_front().unwrap_or_default(), &stack::take_failure());
        // What a runaway script left would otherwise count against the next one's memory, and building `recover`.
        if self.lua.used_memory() > budget::MEMORY_LIMIT / 8 {
            self.check(self.lua.gc_collect())?;
        }
        budget::for_free(|| self.check(self.entries.raw_get::<Function>("recover").and_then(|f| f.call::<()>(()))))?;
        Err(diagnostic)
    }

    pub(super) fn start_collecting(&self) {
        self.lua.gc_restart();
        if self.execution == Execution::Native {
            pacing::for_simulation(&self.lua);
        }
    }

    /// A simulation calls it between commands, for native code to be made when that is due.
    pub fn warm_up(&self) -> Result<(), Diagnostic> {
        self.check(self.warming.as_ref().map_or(Ok(()), |warming| warming.before_call(&self.lua)))
    }

    pub(super) fn counter(&self) -> mlua::Result<Counter<'_>> {
        Counter::of(&self.lua)
    }

    /// The steps that the last call took.
    pub fn steps_used(&self) -> i64 {
        Budget::CALL.0.saturating_sub(budget::left().0)
    }

    /// How often Lua has been entered.
    pub fn calls(&self) -> u64 {
        self.calls.get()
    }

    pub fn memory_used(&self) -> usize {
        self.lua.used_memory()
    }

    /// Compiles a script from outside any mod. With a run, it has `game`, `data` and `rl` as globals.
    pub fn guest(&self, file: &Arc<TextFile>, run: Option<&Table>) -> Result<Function, Diagnostic> {
        let bytecode = bytecode::compile(file)?;
        self.guest.replace(Some(file.clone()));
        let environment = self.call("console_environment", run)?;
        self.check(chunks::load(&self.lua, &bytecode, &chunk_name(file), environment))
    }

    /// Runs a script in the sandbox, with `input` as `...`.
    pub fn evaluate(&self, file: &Arc<TextFile>, input: &Value, budget: Budget) -> Result<Value, Diagnostic> {
        let result = self.call_within(budget, "evaluate", ("showing", self.guest(file, None)?, self.write(input)?))?;
        self.read(&result, Purpose::Message, "the result")
    }

    /// `what` names the value in an error.
    pub fn read(&self, value: &LuaValue, purpose: Purpose, what: &str) -> Result<Value, Diagnostic> {
        plain::from_lua(value, purpose).map_err(|breach| self.breach(what, &breach))
    }

    pub fn breach(&self, what: &str, breach: &Breach) -> Diagnostic {
        self.blame().for_breach(what, breach)
    }

    pub fn write(&self, value: &Value) -> Result<LuaValue, Diagnostic> {
        self.check(plain::to_lua(&self.lua, value, false))
    }

    /// An error in what a script returned or did, blamed on the function that ran last.
    pub fn fault(&self, message: &str) -> Diagnostic {
        self.blame().on_running(message)
    }

    /// For Lua's own operations, which fail only when scripts have used up the memory.
    pub fn check<T>(&self, result: mlua::Result<T>) -> Result<T, Diagnostic> {
        result.map_err(|error| self.fault(&blame::root_cause(&error)))
    }

    fn blame(&self) -> Blame<'_> {
        let running = self.entries.raw_get::<Table>("context").and_then(|context| context.raw_get("running"));
        Blame { sources: &self.sources, guest: self.guest.borrow().clone(), running: running.ok() }
    }
}
