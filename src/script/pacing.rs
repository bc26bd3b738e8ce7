//! When garbage is collected. Each collection walks all the rules, so a simulation spends memory on having fewer.

use mlua::Lua;
use mlua::state::{GcIncParams, GcMode};

use super::budget::MEMORY_LIMIT;

/// The heap that the rules alone may grow to between collections. Runs add to it.
const HEAP_BYTES: usize = 38 << 20;
const LEAST_PERCENT: usize = 300;
const MOST_PERCENT: usize = 800;

/// Call it once the rules are loaded. It also collects in fewer and longer steps, which disturb the caches less.
pub(super) fn for_simulation(lua: &Lua) {
    let percent = (100 * HEAP_BYTES / lua.used_memory()).clamp(LEAST_PERCENT, MOST_PERCENT);
    lua.gc_set_mode(GcMode::Incremental(
        GcIncParams::default().goal(percent as i32).step_multiplier(600).step_size(32),
    ));
}

/// Luau does not collect before it fails for want of memory, and a large state times its goal could pass the limit.
pub(super) fn keep_from_the_limit(lua: &Lua) -> mlua::Result<()> {
    if lua.used_memory() > MEMORY_LIMIT / 2 { lua.gc_collect() } else { Ok(()) }
}
