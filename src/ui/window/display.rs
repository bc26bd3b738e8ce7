//! Finds out whether a window can open, since trying without a display panics.

/// Whether there is a display that accepts a connection.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn display_available() -> bool {
    use macroquad::miniquad::native::linux_x11::libx11::LibX11;

    let Ok(x11) = LibX11::try_load() else { return false };
    // SAFETY: a null name means $DISPLAY, and `XInitThreads` comes before any other call, as Xlib asks.
    let display = unsafe {
        (x11.XInitThreads)();
        (x11.XOpenDisplay)(std::ptr::null())
    };
    // The connection stays open: a server resets when its last client leaves, and would then refuse the window.
    std::mem::forget(x11);
    !display.is_null()
}

/// Whether there is a display that accepts a connection.
#[cfg(not(target_os = "linux"))]
pub fn display_available() -> bool {
    std::env::var_os("SSH_CONNECTION").is_none()
}
