//! The player's choices for how the window looks and sounds.

use std::collections::BTreeMap;

use serde_json::Value;

const VOLUME: &str = "riftloom:volume";
const REDUCED_MOTION: &str = "riftloom:reduced_motion";
const ANIMATION_SPEED: &str = "riftloom:animation_speed";

/// What the engine's own settings come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comfort {
    /// From 0 to 1.
    pub volume: f32,
    /// Against the size at which a screen just fills the window.
    pub ui_scale: f32,
    /// Whether the window fills the display.
    pub full_screen: bool,
    /// Nothing shakes, flashes or slides.
    pub reduced_motion: bool,
    /// How many times as long as usual a cue takes. At 0, none holds anything up.
    pub cue_length: f32,
}

impl Default for Comfort {
    fn default() -> Comfort {
        Comfort::of(&BTreeMap::new())
    }
}

impl Comfort {
    pub const UI_SCALE: &str = "riftloom:ui_scale";
    /// The id of that setting, and of the control that switches it.
    pub const FULL_SCREEN: &str = "riftloom:full_screen";

    /// The settings that it comes from, in the order in which they are offered.
    pub const SETTINGS: [&str; 5] = [VOLUME, Comfort::UI_SCALE, Comfort::FULL_SCREEN, REDUCED_MOTION, ANIMATION_SPEED];

    /// From the value of each setting. A mod may have patched or removed any of them.
    pub fn of(settings: &BTreeMap<String, Value>) -> Comfort {
        let value = |id: &str| settings.get(id).unwrap_or(&Value::Null);
        let fraction = |id: &str| value(id).as_f64().unwrap_or(100.0) as f32 / 100.0;
        Comfort {
            volume: fraction(VOLUME).clamp(0.0, 1.0),
            ui_scale: fraction(Comfort::UI_SCALE).clamp(0.5, 2.0),
            full_screen: *value(Comfort::FULL_SCREEN) == true,
            reduced_motion: *value(REDUCED_MOTION) == true,
            cue_length: match value(ANIMATION_SPEED).as_str() {
                Some("slow") => 1.6,
                Some("fast") => 0.5,
                Some("instant") => 0.0,
                _ => 1.0,
            },
        }
    }

    pub(super) fn is_instant(self) -> bool {
        self.cue_length == 0.0
    }
}
