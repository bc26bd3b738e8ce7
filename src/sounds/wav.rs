//! Reads WAV files, within limits.

use hound::{SampleFormat, WavReader};

use super::Clip;
use crate::diagnostic::Diagnostic;
use crate::mods::BinaryFile;

const MOST_BYTES: usize = 16 << 20;
const MOST_SECONDS: u32 = 10;
const RATES: std::ops::RangeInclusive<u32> = 8_000..=192_000;
/// Both ends are faded for this long, in case the recording was cut in mid-wave.
const FADE_SECONDS: f32 = 0.002;

pub fn decode(file: &BinaryFile) -> Result<Clip, Diagnostic> {
    read(&file.bytes).map_err(|error| error.in_file(&file.mod_id, &file.path))
}

fn read(bytes: &[u8]) -> Result<Clip, Diagnostic> {
    if bytes.len() > MOST_BYTES {
        return Err(Diagnostic::error("this sound is larger than the limit of 16 MiB"));
    }
    let reader = WavReader::new(bytes).map_err(unreadable)?;
    let spec = reader.spec();
    let (rate, channels) = (spec.sample_rate, usize::from(spec.channels));
    if !RATES.contains(&rate) || channels > 2 || spec.bits_per_sample > 32 {
        let found = format!("this sound has {channels} channels of {} bits at {rate} Hz", spec.bits_per_sample);
        return Err(Diagnostic::error(found).help("export it in mono or stereo, 16-bit, at 8 to 192 kHz"));
    }
    if reader.duration() > MOST_SECONDS * rate {
        let seconds = (f64::from(reader.duration()) * 10.0 / f64::from(rate)).ceil() / 10.0;
        return Err(Diagnostic::error(format!("this sound lasts {seconds:.1} seconds; the limit is {MOST_SECONDS}")));
    }
    let full = (f32::from(spec.bits_per_sample) - 1.0).exp2();
    let samples: Result<Vec<f32>, _> = match spec.sample_format {
        SampleFormat::Float => reader.into_samples().collect(),
        SampleFormat::Int => reader.into_samples::<i32>().map(|sample| Ok(sample? as f32 / full)).collect(),
    };
    let samples = samples.map_err(unreadable)?;
    if samples.iter().any(|sample| !sample.is_finite()) {
        return Err(Diagnostic::error("this sound has samples that are not numbers"));
    }
    let frames = samples.len() / channels;
    let mono = |(index, frame): (usize, &[f32])| {
        let fade = (index.min(frames - 1 - index) as f32 / (FADE_SECONDS * rate as f32)).min(1.0);
        frame.iter().map(|sample| sample.clamp(-1.0, 1.0)).sum::<f32>() / channels as f32 * fade
    };
    Ok(Clip { samples: samples.chunks_exact(channels).enumerate().map(mono).collect(), rate, vary: 0.0 })
}

fn unreadable(error: hound::Error) -> Diagnostic {
    let reason = if let hound::Error::IoError(_) = error { "it is cut off".into() } else { error.to_string() };
    Diagnostic::error(format!("this is not a readable WAV file: {reason}")).help("export it as uncompressed 16-bit PCM")
}
