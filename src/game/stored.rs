//! The RON files that the engine writes for itself: saves, recordings and profiles.

use std::path::Path;

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::diagnostic::Diagnostic;
use crate::paths;

/// Goes up when older versions could no longer read these files.
pub const FORMAT: u32 = 1;
/// Room for a state 64 deep, since `ron` counts more than once for each level.
const RECURSION_LIMIT: usize = 400;

fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(RECURSION_LIMIT)
}

pub fn to_text(value: &impl Serialize) -> String {
    let layout = PrettyConfig::new().depth_limit(2).new_line("\n");
    options().to_string_pretty(value, layout).expect("plain values always have a RON form") + "\n"
}

/// `what` is "save", "recording" or "profile".
pub fn from_text<T: DeserializeOwned>(text: &str, what: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |error: ron::error::SpannedError| {
        format!("it is cut off, damaged or not a {what} (line {}: {})", error.span.start.line, error.code)
    };
    match options().from_str::<Header>(text).map_err(damaged)?.format {
        FORMAT => options().from_str(text).map_err(damaged),
        other => {
            Err(format!("it has format {other}, but this version of Riftloom reads format {FORMAT}; update Riftloom"))
        }
    }
}

pub fn read<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T, Diagnostic> {
    let text = std::fs::read(path).map_err(|error| error.to_string());
    let text = text.and_then(|bytes| String::from_utf8(bytes).map_err(|_| "it is not UTF-8 text".into()));
    text.and_then(|text| from_text(&text, what))
        .map_err(|problem| Diagnostic::error(format!("cannot open the {what} {}: {problem}", path.display())))
}

pub fn write(path: &Path, value: &impl Serialize, what: &str) -> Result<(), Diagnostic> {
    paths::write_atomic(path, to_text(value))
        .map_err(|error| Diagnostic::error(format!("cannot write the {what} {}: {error}", path.display())))
}
