//! The format of `sounds/NAME.ron`. Its ranges add up to ten seconds at the most.

use schemars::JsonSchema;
use serde::Deserialize;

/// A sound for the synthesiser. Times are in seconds and pitches in hertz.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The voices, which are added together.
    #[schemars(length(min = 1, max = 16))]
    pub(super) layers: Vec<Layer>,
    /// Every recipe is brought to the same loudness, and then multiplied by this.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = 2))]
    pub(super) volume: f64,
    /// Each playing is up to this many semitones higher or lower, so that a frequent sound does not tire.
    #[serde(default)]
    #[schemars(range(min = 0, max = 6))]
    pub(super) vary: f64,
    #[serde(default)]
    pub(super) echo: Option<Echo>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Layer {
    pub wave: Wave,
    /// For `Noise`, the middle of its band.
    #[schemars(range(min = 20, max = 12000))]
    pub pitch: f64,
    /// The pitch that it has slid to by its end.
    #[serde(default)]
    #[schemars(range(min = 20, max = 12000))]
    pub slide_to: Option<f64>,
    /// The wait before it begins.
    #[serde(default)]
    #[schemars(range(min = 0, max = 3))]
    pub start: f64,
    /// How long it takes to swell.
    #[serde(default = "brief")]
    #[schemars(range(min = 0.001, max = 1))]
    pub attack: f64,
    /// How long it stays at its loudest.
    #[serde(default)]
    #[schemars(range(min = 0, max = 2))]
    pub hold: f64,
    /// How long it takes to die away.
    #[schemars(range(min = 0.005, max = 3))]
    pub decay: f64,
    /// Against the other layers.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = 1))]
    pub volume: f64,
    /// Muffles what is above this pitch.
    #[serde(default)]
    #[schemars(range(min = 20, max = 12000))]
    pub low_pass: Option<f64>,
    /// Thins out what is below this pitch.
    #[serde(default)]
    #[schemars(range(min = 20, max = 12000))]
    pub high_pass: Option<f64>,
    #[serde(default)]
    pub vibrato: Option<Vibrato>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
pub(super) enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
}

/// A wobble in the pitch.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Vibrato {
    /// Wobbles a second.
    #[schemars(range(min = 0, max = 200))]
    pub rate: f64,
    /// In semitones, each way.
    #[schemars(range(min = 0, max = 24))]
    pub depth: f64,
}

/// Four repeats of the whole sound.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Echo {
    /// From one to the next.
    #[schemars(range(min = 0.005, max = 0.25))]
    pub delay: f64,
    /// Of each, against the one before.
    #[schemars(range(min = 0, max = 0.9))]
    pub volume: f64,
}

fn one() -> f64 {
    1.0
}

fn brief() -> f64 {
    0.004
}
