//! The colours and type sizes in `data/theme.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::color::Color;

/// A vertical gradient with a border.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surface {
    pub top: Color,
    pub bottom: Color,
    pub border: Color,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sizes {
    pub title: f32,
    pub heading: f32,
    pub body: f32,
    pub small: f32,
    pub code: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub palette: BTreeMap<String, Color>,
    pub backdrop: Surface,
    pub panel: Surface,
    pub card: Surface,
    pub inset: Surface,
    pub button: Surface,
    pub primary: Surface,
    pub tooltip: Surface,
    pub callout: Surface,
    pub darkness: Color,
    pub focus: Color,
    pub sizes: Sizes,
}

/// Read once. A theme on disk that is broken gives way to the built-in one, so that the window still opens.
pub static THEME: LazyLock<Theme> = LazyLock::new(|| {
    let bytes = crate::paths::bundled("data/theme.ron").unwrap_or_default();
    ron::from_str(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}')).unwrap_or_else(|error| {
        eprintln!("warning: data/theme.ron:{error}; using the built-in theme");
        ron::from_str(include_str!("../../data/theme.ron")).expect("the built-in theme is valid")
    })
});

/// A colour of the palette that the front end itself uses.
pub fn named(name: &str) -> Color {
    THEME.palette.get(name).copied().unwrap_or(Color::WHITE)
}
