//! The default output through ALSA, which PulseAudio and PipeWire also answer to.
//!
//! Its library is found at run time, so the build needs no headers and a machine without it is merely silent.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;

use libloading::Library;

const RATE: u32 = 48_000;
const CHANNELS: usize = 2;
const LATENCY_MICROSECONDS: c_uint = 50_000;
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| Alsa::load().ok());

struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    set_error_handler: unsafe extern "C" fn(ErrorHandler) -> *mut c_void,
    _library: Library,
}

impl Alsa {
    fn load() -> Result<Alsa, libloading::Error> {
        // SAFETY: the types are those of ALSA's headers, and the library is kept for as long as they are.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            Ok(Alsa {
                open: *library.get("snd_pcm_open")?,
                set_params: *library.get("snd_pcm_set_params")?,
                write: *library.get("snd_pcm_writei")?,
                recover: *library.get("snd_pcm_recover")?,
                close: *library.get("snd_pcm_close")?,
                set_error_handler: *library.get("snd_lib_error_set_local")?,
                _library: library,
            })
        }
    }
}

/// Without this, ALSA explains a missing device at length on standard error.
extern "C" fn say_nothing(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {}

pub struct Device {
    alsa: &'static Alsa,
    pcm: Pcm,
}

impl Device {
    pub fn open() -> Option<Device> {
        let (alsa, mut pcm) = (ALSA.as_ref()?, std::ptr::null_mut());
        // SAFETY: `pcm` is used only if it was opened, and only by this thread.
        unsafe {
            (alsa.set_error_handler)(say_nothing);
            if (alsa.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) < 0 {
                return None;
            }
            let (device, channels, may_resample) = (Device { alsa, pcm }, CHANNELS as c_uint, 1);
            let (format, access) = (FORMAT_S16_LE, ACCESS_RW_INTERLEAVED);
            ((alsa.set_params)(pcm, format, access, channels, RATE, may_resample, LATENCY_MICROSECONDS) >= 0)
                .then_some(device)
        }
    }

    pub fn rate(&self) -> u32 {
        RATE
    }

    /// Waits until the device has room. `None` if it has gone.
    pub fn write(&mut self, samples: Vec<f32>) -> Option<()> {
        let frame = |sample: &f32| [((sample * f32::from(i16::MAX)) as i16).to_le(); CHANNELS];
        let frames: Vec<[i16; CHANNELS]> = samples.iter().map(frame).collect();
        let mut rest = &frames[..];
        while !rest.is_empty() {
            // SAFETY: the device is open, and reads no more frames than it is told that there are.
            let written = unsafe { (self.alsa.write)(self.pcm, rest.as_ptr().cast(), rest.len() as c_ulong) };
            if written <= 0 {
                // SAFETY: the device is open. After a gap, it has to be started again.
                let has_recovered = unsafe { (self.alsa.recover)(self.pcm, written as c_int, 1) } == 0;
                return (written < 0 && has_recovered).then_some(());
            }
            rest = rest.get(written as usize..)?;
        }
        Some(())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: it is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}
