//! The default output through `cpal`.

use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

const BLOCKS_AHEAD: usize = 4;
const PAUSE: Duration = Duration::from_millis(4);
/// A device that takes nothing through this many pauses has gone.
const MOST_PAUSES: usize = 250;

pub struct Device {
    blocks: SyncSender<Vec<f32>>,
    rate: u32,
    _stream: cpal::Stream,
}

impl Device {
    pub fn open() -> Option<Device> {
        let output = cpal::default_host().default_output_device()?;
        let config = output.default_output_config().ok()?.config();
        let (rate, channels) = (config.sample_rate, usize::from(config.channels).max(1));
        let (blocks, waiting) = sync_channel::<Vec<f32>>(BLOCKS_AHEAD);
        let mut block = Vec::new().into_iter();
        let fill = move |frames: &mut [f32], _: &cpal::OutputCallbackInfo| {
            for frame in frames.chunks_mut(channels) {
                if block.len() == 0 {
                    block = waiting.try_recv().unwrap_or_default().into_iter();
                }
                frame.fill(block.next().unwrap_or_default());
            }
        };
        let stream = output.build_output_stream(config, fill, drop, None).ok()?;
        stream.play().ok()?;
        Some(Device { blocks, rate, _stream: stream })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Waits until the device has room. `None` if it has gone.
    pub fn write(&mut self, mut samples: Vec<f32>) -> Option<()> {
        for _ in 0..MOST_PAUSES {
            match self.blocks.try_send(samples) {
                Err(TrySendError::Full(unsent)) => samples = unsent,
                sent => return sent.ok(),
            }
            std::thread::sleep(PAUSE);
        }
        None
    }
}
