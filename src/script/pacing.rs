//! When garbage is collected. Each collection walks all the rules, so a simulation spends memory on having fewer.

use std::cell::Cell;

use mlua::Lua;
use mlua::state::{GcIncParams, GcMode};

use super::budget::MEMORY_LIMIT;

/// What the heap as loaded may grow to between collections. Runs add to it, and so do the functions that they call.
const HEAP_BYTES: usize = 26 << 20;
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
#[derive(Default)]
pub(super) struct Headroom {
    /// The least that the heap has been since it was last collected here.
    lowest: Cell<usize>,
}

impl Headroom {
    pub(super) fn keep(&self, lua: &Lua) -> mlua::Result<()> {
        if self.is_short(lua.used_memory()) {
            lua.gc_collect()?;
            self.lowest.set(lua.used_memory());
        }
        Ok(())
    }

    /// A heap that is large because so much is alive must have grown too, or it would be walked after every call.
    fn is_short(&self, used: usize) -> bool {
        self.lowest.update(|lowest| lowest.min(used));
        used > MEMORY_LIMIT / 2 && used > self.lowest.get() + MEMORY_LIMIT / 32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heap_over_half_the_limit_is_collected_each_time_that_it_has_grown() {
        let headroom = Headroom::default();
        let is_short = |mebibytes: usize| headroom.is_short(mebibytes << 20);
        assert_eq!([256, 257].map(is_short), [false, true]);
        headroom.lowest.set(300 << 20);
        assert_eq!([301, 316, 317, 100, 257].map(is_short), [false, false, true, false, true]);
    }
}
