//! The steps of an animation, as a scene's `present` returns them.

use serde_json::Value;

use super::color::Color;
use super::fields::{self, Fields, Read, amount, color, name, number, string, text};
use super::widget::{MAX_CELLS, Piece};
use crate::tree::Tree;

const TYPES: [&str; 14] = [
    "move", "warp", "strike", "float", "bar", "burst", "spawn", "remove", "tiles", "banner", "shake", "pause", "log",
    "sound",
];

/// One checked step of an animation.
#[derive(Clone, Debug)]
pub struct Cue {
    pub(super) effect: Effect,
    pub(super) together: bool,
    pub(super) sound: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Effect {
    Move { piece: String, path: Vec<usize> },
    Warp { piece: String, cell: usize, color: Option<Color> },
    Strike { piece: String, cell: usize, sprite: Option<String> },
    Float { cell: usize, text: String, color: Option<Color>, big: bool },
    Bar { piece: String, value: f32, max: Option<f32> },
    Burst { cells: Vec<usize>, color: Option<Color>, sprite: Option<String> },
    Spawn(Box<Piece>),
    Remove { piece: String },
    Tiles { cells: Vec<usize>, tile: String },
    Banner(Banner),
    Shake,
    Pause(f32),
    Log(LogLine),
    Sound,
}

#[derive(Clone, Debug)]
pub struct Banner {
    pub text: String,
    pub detail: Option<String>,
    pub color: Option<Color>,
    pub sprite: Option<String>,
}

#[derive(Clone, Debug)]
pub struct LogLine {
    pub text: String,
    pub color: Option<Color>,
}

impl Cue {
    /// A cue that only plays this sound.
    pub fn of_sound(id: &str) -> Cue {
        Cue { effect: Effect::Sound, together: true, sound: Some(id.into()) }
    }

    /// The id of the sound that it starts with.
    pub fn sound(&self) -> Option<&str> {
        self.sound.as_deref()
    }

    /// The text of a `log` cue.
    pub fn log_line(&self) -> Option<&str> {
        if let Effect::Log(line) = &self.effect { Some(&line.text) } else { None }
    }

    /// Checks a cue from Lua. An error names the field at fault.
    pub fn from_json(cue: &Value) -> Result<Cue, String> {
        let kind = cue["type"].as_str().filter(|kind| TYPES.contains(kind));
        read(&cue.into())
            .map_err(|fault| fault.within(kind.map_or("cue".into(), |kind| format!("cue({kind})"))).to_string())
    }
}

fn read(value: &Tree) -> Read<Cue> {
    let mut fields = Fields::of(value)?;
    let effect = effect(&mut fields)?;
    let sound = match effect {
        Effect::Sound => Some(fields.need("sound", string)?),
        _ => fields.get("sound", string)?,
    };
    let cue = Cue { effect, together: fields.flag("together")?, sound: sound.map(Into::into) };
    fields.finish(cue)
}

fn effect(fields: &mut Fields) -> Read<Effect> {
    let cell = fields::cell(MAX_CELLS);
    let cells = |value: &Tree| fields::list(value, cell);
    Ok(match fields.need("type", string)? {
        "move" => Effect::Move { piece: fields.need("piece", name)?, path: fields.need("path", cells)? },
        "warp" => Effect::Warp {
            piece: fields.need("piece", name)?,
            cell: fields.need("cell", cell)?,
            color: fields.get("color", color)?,
        },
        "strike" => Effect::Strike {
            piece: fields.need("piece", name)?,
            cell: fields.need("cell", cell)?,
            sprite: fields.get("sprite", text)?,
        },
        "float" => Effect::Float {
            cell: fields.need("cell", cell)?,
            text: fields.need("text", text)?,
            color: fields.get("color", color)?,
            big: fields.flag("big")?,
        },
        "bar" => Effect::Bar {
            piece: fields.need("piece", name)?,
            value: fields.need("value", amount)?,
            max: fields.get("max", amount)?,
        },
        "burst" => Effect::Burst {
            cells: fields.need("cells", cells)?,
            color: fields.get("color", color)?,
            sprite: fields.get("sprite", text)?,
        },
        "spawn" => Effect::Spawn(Box::new(fields.need("spawned", |piece| Piece::read(piece, MAX_CELLS))?)),
        "remove" => Effect::Remove { piece: fields.need("piece", name)? },
        "tiles" => Effect::Tiles { cells: fields.need("cells", cells)?, tile: fields.need("tile", name)? },
        "banner" => Effect::Banner(Banner {
            text: fields.need("text", text)?,
            detail: fields.get("detail", text)?,
            color: fields.get("color", color)?,
            sprite: fields.get("sprite", text)?,
        }),
        "shake" => Effect::Shake,
        "pause" => Effect::Pause(fields.get("seconds", number(0.0..=60.0))?.unwrap_or(0.3)),
        "log" => Effect::Log(LogLine { text: fields.need("text", text)?, color: fields.get("color", color)? }),
        "sound" => Effect::Sound,
        other => return Err(fields::unknown("cue type", other, &TYPES).into()),
    })
}
