//! The system's default output. `cpal` would need ALSA's headers on Linux, so it serves only the other systems.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(not(target_os = "linux"))]
mod portable;

#[cfg(target_os = "linux")]
pub use alsa::Device;
#[cfg(not(target_os = "linux"))]
pub use portable::Device;
