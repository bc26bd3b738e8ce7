//! Plays sounds on a thread of its own, which holds the device only while there is something to hear.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::Sound;
use super::device::Device;
use super::mixer::Mixer;

const BLOCKS_A_SECOND: u32 = 100;
/// The device stays open through this many silent blocks, since opening it takes a moment.
const LINGERS_FOR: u32 = 3 * BLOCKS_A_SECOND;
/// How long to stay silent before looking again for a device.
const RETRY_AFTER: Duration = Duration::from_secs(5);
const MOST_WAITING: usize = 16;

type Request = (Sound, f32);

/// It costs nothing until the first sound, never blocks, and is silent if there is no device.
#[derive(Default)]
pub struct Speaker(Option<SyncSender<Request>>);

impl Speaker {
    /// `volume` is from 0 to 1.
    pub fn play(&mut self, sound: &Sound, volume: f32) {
        if volume <= 0.0 {
            return;
        }
        let thread = self.0.get_or_insert_with(|| {
            let (sender, requests) = sync_channel(MOST_WAITING);
            let _ = std::thread::Builder::new().name("sound".into()).spawn(move || serve(&requests));
            sender
        });
        // Squared, so that equal steps of the setting sound roughly equal.
        let _ = thread.try_send((sound.clone(), volume * volume));
    }
}

fn serve(requests: &Receiver<Request>) {
    let (mut mixer, mut next_try) = (Mixer::default(), Instant::now());
    for (sound, gain) in requests {
        if Instant::now() < next_try {
            continue;
        }
        mixer.start(&sound, gain);
        if play_until_quiet(&mut mixer, requests).is_none() {
            (mixer, next_try) = (Mixer::default(), Instant::now() + RETRY_AFTER);
        }
    }
}

/// `None` if there is no device, or it went away.
fn play_until_quiet(mixer: &mut Mixer, requests: &Receiver<Request>) -> Option<()> {
    let (mut device, mut silent_blocks) = (Device::open()?, 0);
    while silent_blocks < LINGERS_FOR {
        requests.try_iter().for_each(|(sound, gain)| mixer.start(&sound, gain));
        silent_blocks = if mixer.is_silent() { silent_blocks + 1 } else { 0 };
        let rate = device.rate();
        device.write(mixer.mix((rate / BLOCKS_A_SECOND) as usize, rate))?;
    }
    Some(())
}
