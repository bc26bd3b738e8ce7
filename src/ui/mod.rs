//! The widget tree that Lua returns, and the two front ends that show it.
//!
//! Only [`window`] knows macroquad. Layout, input, animation and the draw list live in [`Ui`], which needs no display.

mod color;
mod comfort;
mod cue;
mod draw;
mod fields;
mod fonts;
mod geometry;
mod interact;
mod key;
mod layout;
#[cfg(test)]
mod monkey;
mod paint;
mod player;
#[cfg(test)]
mod testing;
pub mod text;
mod theme;
mod widget;
pub mod window;

use std::rc::Rc;

use serde_json::Value;

pub use comfort::Comfort;
pub use cue::Cue;
pub use fonts::{fall_back_on, is_built_in};
pub use geometry::Point;
pub use interact::{Event, Report, Ui};
pub use key::{FIXED_KEYS, Key, MENU};
pub use widget::{Unread, Widget};

use crate::sounds::Sounds;
use crate::sprites::Sprites;

/// What the player asked for, with `cell` or `dragged` already merged in.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A widget's `command`, for the rules.
    Command(Value),
    /// A widget's `action`, `hover` or `drop`, for the scene's `input`.
    Action(Value),
    /// A file that was dropped on the window.
    File(std::path::PathBuf),
}

/// What a front end shows and drives.
pub trait App {
    /// Called once a frame, and about every 20 ms while the text front end waits.
    fn poll(&mut self);
    /// The same `Rc` until something changes: a front end lays out again only then.
    fn screen(&mut self) -> Rc<Widget>;
    /// The engine's own layer; cues hold back only its `wait` widgets. Unless it is modal, clicks fall through its
    /// unstyled boxes and its keys are tried after the screen's.
    fn overlay(&mut self) -> Option<Rc<Widget>>;
    /// Handles one press, hover or drop.
    fn input(&mut self, input: Input);
    /// The cues that have arisen since the last call.
    fn take_cues(&mut self) -> Vec<Cue>;
    /// Changes when another run starts, which clears the log, the cues and the board.
    fn session(&self) -> u64;
    /// The sprites that widgets name.
    fn sprites(&self) -> &Sprites;
    /// The sounds that cues name.
    fn sounds(&self) -> &Sounds;
    /// How the player wants the window to look and sound.
    fn comfort(&self) -> Comfort;
    /// The key for full screen was pressed.
    fn toggle_full_screen(&mut self) {}
    /// The text for a locale key, with its `{placeholders}` left in.
    fn text(&self, key: &str) -> String;
    /// How many units at the right are the engine's own, on top of the 1280 that a game can count on.
    fn side_width(&self) -> f32 {
        0.0
    }
    /// While this holds, every key goes to [`App::type_key`] and to no widget.
    fn is_typing(&self) -> bool {
        false
    }
    /// A character, or the name of a key.
    fn type_key(&mut self, _key: &str) {}
    /// While this holds, the next key goes to [`App::take_key`] and to no widget.
    fn awaits_key(&self) -> bool {
        false
    }
    /// The key that was awaited.
    fn take_key(&mut self, _key: Key) {}
    /// The keys that a control has now.
    fn keys(&self, _control: &str) -> Vec<Key> {
        Vec::new()
    }
    /// Whether a hint is still to be shown. A change to the answer comes with a new screen or overlay.
    fn wants_hint(&self, _id: &str) -> bool {
        false
    }
    /// Says whether cues are still playing, for an app that acts by itself.
    fn set_animating(&mut self, _animating: bool) {}
    /// The window's close button was pressed. An app that says no has put a question on screen.
    fn may_close(&mut self) -> bool {
        true
    }
    /// The window is being closed, or the input has ended.
    fn close(&mut self);
    /// Whether the front end should stop.
    fn finished(&self) -> bool;
}
