//! Asks the processor for the memory around each block that Luau allocates or frees.
//!
//! A simulation's garbage does not fit in the processor's caches, and Luau reads each block as it hands it out or takes
//! it back. It goes through neighbouring blocks in turn, downwards as it allocates and upwards as it frees, so one wait
//! for memory can serve them all.

use std::cell::Cell;
use std::ffi::{c_int, c_void};

use mlua::ffi;

const REGION_BYTES: usize = 1024;
const LINE_BYTES: usize = 64;
/// As many as are likely to be still in the cache.
const REGIONS_REMEMBERED: usize = 512;

thread_local! {
    static FETCHED: [Cell<usize>; REGIONS_REMEMBERED] = const { [const { Cell::new(0) }; REGIONS_REMEMBERED] };
}

pub(super) extern "C-unwind" fn on_allocate(
    _state: *mut ffi::lua_State,
    block: *mut c_void,
    _old_size: usize,
    _new_size: usize,
    _category: u8,
    _type: c_int,
    _tag: c_int,
) {
    let region = block.addr() / REGION_BYTES;
    fetch_region(region);
    fetch_region(region.saturating_sub(1));
}

pub(super) extern "C-unwind" fn on_free(_state: *mut ffi::lua_State, block: *mut c_void) {
    let region = block.addr() / REGION_BYTES;
    fetch_region(region);
    fetch_region(region + 1);
}

#[inline]
fn fetch_region(region: usize) {
    if FETCHED.with(|fetched| fetched[region % REGIONS_REMEMBERED].replace(region)) != region {
        (0..REGION_BYTES / LINE_BYTES).for_each(|line| fetch(region * REGION_BYTES + line * LINE_BYTES));
    }
}

#[cfg(target_arch = "x86_64")]
fn fetch(address: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has the instruction. It is only a hint, and no address makes it fault.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address)) }
}

#[cfg(not(target_arch = "x86_64"))]
fn fetch(_address: usize) {}
