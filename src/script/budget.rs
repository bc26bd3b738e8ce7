//! The step budget. A step is a call, a return, a turn of a loop, or a few bytes allocated; nothing is timed.
//!
//! It hooks into Luau directly, because `mlua`'s own interrupt costs several times as much as a typical step.

use std::cell::Cell;
use std::ffi::{CStr, c_int, c_void};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use mlua::{Lua, ffi};

use super::chunks::FUNCTION_MEMORY;
use super::profiler::{self, STEPS_BETWEEN_SAMPLES};
use super::{prefetch, stack};

pub const MEMORY_LIMIT: usize = 512 << 20;
pub const OVERRUN: &CStr = c"the script ran past its budget of steps";
const BYTES_PER_STEP: usize = 16;
/// The last steps of a budget are watched, to tell the function that loops from those that it calls.
const WATCHED_STEPS: i64 = 2_000_000;

/// A number of steps.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Budget(pub i64);

impl Budget {
    /// For one command, automatic step, view or file.
    pub const CALL: Budget = Budget(50_000_000);
    /// For one test or tool, which may play whole runs.
    pub const TOOL: Budget = Budget(40 * Budget::CALL.0);
}

thread_local! {
    static LEFT: Cell<i64> = const { Cell::new(i64::MAX) };
    static SHALLOWEST: Cell<c_int> = const { Cell::new(c_int::MAX) };
    /// The value of `LEFT` under which the profiler takes its next sample; far out of reach while it is off.
    static NEXT_SAMPLE: Cell<i64> = const { Cell::new(i64::MIN) };
}

pub fn install(lua: &Lua) -> mlua::Result<()> {
    lua.set_memory_limit(MEMORY_LIMIT)?;
    let counter = Counter::of(lua)?;
    counter.count_steps(true);
    counter.count_allocations(true);
    Ok(())
}

/// Switches the counting of one Lua state, from any thread.
pub(super) struct Counter<'a> {
    interrupt: &'a AtomicPtr<c_void>,
    on_allocate: &'a AtomicPtr<c_void>,
    on_free: &'a AtomicPtr<c_void>,
}

impl<'a> Counter<'a> {
    pub(super) fn of(lua: &'a Lua) -> mlua::Result<Counter<'a>> {
        let mut callbacks = ptr::null_mut();
        // SAFETY: the callback table lives as long as the state, and each of these fields is one aligned pointer, which
        // only this type writes. Luau allows the interrupt to be set while another thread runs a script.
        unsafe {
            lua.exec_raw::<()>((), |state| callbacks = ffi::lua_callbacks(state))?;
            Ok(Counter {
                interrupt: AtomicPtr::from_ptr((&raw mut (*callbacks).interrupt).cast()),
                on_allocate: AtomicPtr::from_ptr((&raw mut (*callbacks).onallocate).cast()),
                on_free: AtomicPtr::from_ptr((&raw mut (*callbacks).onfree).cast()),
            })
        }
    }

    pub(super) fn count_steps(&self, on: bool) {
        self.interrupt.store(if on { on_step as *mut c_void } else { ptr::null_mut() }, Ordering::Relaxed);
    }

    /// While they are not counted, their callbacks serve [`prefetch`].
    pub(super) fn count_allocations(&self, on: bool) {
        let (allocating, freeing) = if on {
            (on_allocate as *mut c_void, ptr::null_mut())
        } else {
            (prefetch::on_allocate as *mut c_void, prefetch::on_free as *mut c_void)
        };
        self.on_allocate.store(allocating, Ordering::Relaxed);
        self.on_free.store(freeing, Ordering::Relaxed);
    }
}

pub fn sample_from_now(on: bool) {
    NEXT_SAMPLE.set(if on { LEFT.get() } else { i64::MIN });
}

pub fn refill(budget: Budget) {
    if NEXT_SAMPLE.get() != i64::MIN {
        // The count to the next sample runs on across calls, or short ones would never be sampled.
        NEXT_SAMPLE.set(budget.0 - LEFT.get().saturating_sub(NEXT_SAMPLE.get()).clamp(0, STEPS_BETWEEN_SAMPLES));
    }
    LEFT.set(budget.0);
    SHALLOWEST.set(c_int::MAX);
}

pub fn left() -> Budget {
    Budget(LEFT.get())
}

/// Pays for work done outside the interpreter. An overrun is raised at the script's next step.
pub fn charge(steps: u64) {
    LEFT.set(LEFT.get().saturating_sub_unsigned(steps));
}

/// Does work that depends on what the VM has cached, and so must not count.
pub fn for_free<T>(work: impl FnOnce() -> T) -> T {
    let before = LEFT.replace(i64::MAX);
    let result = work();
    LEFT.set(before);
    result
}

unsafe extern "C-unwind" fn on_step(state: *mut ffi::lua_State, collector_state: c_int) {
    // The collector interrupts too, at moments that are not repeatable and cannot survive an error.
    if collector_state >= 0 {
        return;
    }
    let left = LEFT.get().saturating_sub(1);
    LEFT.set(left);
    if left < NEXT_SAMPLE.get() {
        NEXT_SAMPLE.set(left.saturating_sub(STEPS_BETWEEN_SAMPLES));
        // SAFETY: Luau passes a live state.
        profiler::sample(&unsafe { stack::frames(state, 0) });
    }
    if left < WATCHED_STEPS {
        // SAFETY: Luau passes a live state.
        unsafe { near_the_end(state, left) }
    }
}

/// Once the budget is spent every step fails, so `pcall` cannot keep a script going.
#[cold]
unsafe fn near_the_end(state: *mut ffi::lua_State, left: i64) {
    // SAFETY: raising is allowed at this interrupt, and no Rust value with a destructor is live when it happens.
    unsafe {
        let depth = ffi::lua_stackdepth(state);
        SHALLOWEST.set(SHALLOWEST.get().min(depth));
        if left < 0 {
            stack::record_failure(state, depth - SHALLOWEST.get());
            ffi::lua_rawcheckstack(state, 1);
            ffi::lua_pushstring(state, OVERRUN.as_ptr());
            ffi::lua_error(state);
        }
    }
}

unsafe extern "C-unwind" fn on_allocate(
    _state: *mut ffi::lua_State,
    _block: *mut c_void,
    _old_size: usize,
    new_size: usize,
    category: u8,
    _type: c_int,
    _tag: c_int,
) {
    // Which functions are built already depends on what the VM has run before.
    if category != FUNCTION_MEMORY {
        charge((new_size / BYTES_PER_STEP) as u64);
    }
}
