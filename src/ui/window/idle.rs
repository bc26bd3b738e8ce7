//! Sleeps until the system has an event for the window.
//!
//! miniquad presents a frame on every turn of its loop. Its blocking mode is no cure: on X11 it ignores exposure, and
//! nothing but input wakes it. So an idle window does not hand the turn back, and waits on miniquad's connection.

use std::time::Duration;

pub struct Idle(Option<x11::Connection>);

impl Idle {
    /// Call it once the window is open.
    pub fn new() -> Idle {
        Idle(x11::Connection::current())
    }

    /// Returns whether there may be an event. Where that cannot be known, it sleeps the whole time and says yes.
    pub fn wait(&self, longest: Duration) -> bool {
        self.0.as_ref().map(|connection| connection.wait(longest)).unwrap_or_else(|| {
            std::thread::sleep(longest);
            true
        })
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod x11 {
    use std::ffi::c_int;
    use std::time::{Duration, Instant};

    use libloading::Library;
    use macroquad::miniquad::native::linux_x11::libx11::{Display, XEvent};

    /// miniquad asks for the mouse's raw motion, which arrives as these wherever on the desktop the pointer is.
    const GENERIC_EVENT: c_int = 35;

    type Ask = unsafe extern "C" fn(*mut Display) -> c_int;
    type Fetch = unsafe extern "C" fn(*mut Display, *mut XEvent) -> c_int;

    pub struct Connection {
        display: *mut Display,
        socket: c_int,
        pending: Ask,
        peek: Fetch,
        take: Fetch,
        _xlib: Library,
    }

    impl Connection {
        /// The connection of this thread's OpenGL context, unless that was made through EGL.
        pub fn current() -> Option<Connection> {
            // SAFETY: miniquad has loaded both libraries, and the types are those of their headers.
            unsafe {
                let (gl, xlib) = (Library::new("libGL.so.1").ok()?, Library::new("libX11.so.6").ok()?);
                let display = gl.get::<unsafe extern "C" fn() -> *mut Display>("glXGetCurrentDisplay").ok()?();
                if display.is_null() {
                    return None;
                }
                Some(Connection {
                    display,
                    socket: xlib.get::<Ask>("XConnectionNumber").ok()?(display),
                    pending: *xlib.get("XPending").ok()?,
                    peek: *xlib.get("XPeekEvent").ok()?,
                    take: *xlib.get("XNextEvent").ok()?,
                    _xlib: xlib,
                })
            }
        }

        pub fn wait(&self, longest: Duration) -> bool {
            let end = Instant::now() + longest;
            while !self.has_event() {
                let left = end.saturating_duration_since(Instant::now()).as_millis() as c_int;
                if left == 0 {
                    return false;
                }
                let mut socket = libc::pollfd { fd: self.socket, events: libc::POLLIN, revents: 0 };
                // SAFETY: the list is one entry long.
                unsafe { libc::poll(&mut socket, 1, left) };
            }
            true
        }

        fn has_event(&self) -> bool {
            // SAFETY: the display stays open while miniquad calls the window, and an event is plain data.
            unsafe {
                let mut event: XEvent = std::mem::zeroed();
                while (self.pending)(self.display) > 0 {
                    (self.peek)(self.display, &mut event);
                    if event.type_0 != GENERIC_EVENT {
                        return true;
                    }
                    (self.take)(self.display, &mut event);
                }
            }
            false
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod x11 {
    pub enum Connection {}

    impl Connection {
        pub fn current() -> Option<Connection> {
            None
        }

        pub fn wait(&self, _longest: std::time::Duration) -> bool {
            match *self {}
        }
    }
}
