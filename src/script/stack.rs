//! Reads Lua's call stack at the moment of a failure. It allocates nothing in Lua, whose memory may be what ran out.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_int};

use mlua::{Function, Lua, ffi};

/// Runaway recursion leaves thousands of frames, of which the innermost tell the story.
const MOST_FRAMES: c_int = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// "mod/path.lua" for a mod's script.
    pub chunk: String,
    pub line: usize,
    /// Where its function starts.
    pub first_line: c_int,
    pub function: Option<String>,
}

thread_local! {
    static FAILURE: RefCell<Option<Vec<Frame>>> = const { RefCell::new(None) };
}

/// The frames of the first failure since the last call, innermost first.
pub fn take_failure() -> Vec<Frame> {
    FAILURE.take().unwrap_or_default()
}

/// A message handler for `xpcall` that records the stack, and passes the error on as it is.
pub fn handler(lua: &Lua) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn record(state: *mut ffi::lua_State) -> c_int {
        // SAFETY: Luau passes a live state, with the error on top of its stack.
        unsafe { record_failure(state, 0) };
        1
    }
    // SAFETY: `record` keeps to the calling convention of a Lua C function.
    unsafe { lua.create_c_function(record) }
}

/// Keeps the frames from `first_level` outwards, unless a failure is already on record.
///
/// # Safety
/// `state` must be a live Lua state.
pub unsafe fn record_failure(state: *mut ffi::lua_State, first_level: c_int) {
    if FAILURE.with_borrow(Option::is_some) {
        return;
    }
    // SAFETY: passed on to the caller.
    FAILURE.set(Some(unsafe { frames(state, first_level) }));
}

/// The Lua frames from `first_level` outwards.
///
/// # Safety
/// `state` must be a live Lua state.
pub unsafe fn frames(state: *mut ffi::lua_State, first_level: c_int) -> Vec<Frame> {
    let mut frames = Vec::new();
    for level in first_level..first_level + MOST_FRAMES {
        // SAFETY: `lua_Debug` is plain data, and its strings live as long as the frame that they describe.
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            if ffi::lua_getinfo(state, level, c"sln".as_ptr(), &mut info) == 0 {
                break;
            }
            if let (Some(source), Ok(line)) = (text(info.source), usize::try_from(info.currentline)) {
                let chunk = source.trim_start_matches('=').into();
                frames.push(Frame { chunk, line, first_line: info.linedefined, function: text(info.name) });
            }
        }
    }
    frames
}

unsafe fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller passes null or a C string.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}
