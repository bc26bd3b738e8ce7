//! Riftloom: a data-driven modding engine for turn-based roguelikes. `docs/architecture.md` is the map.

mod assets;
pub mod cli;
pub mod content;
pub mod controls;
pub mod diagnostic;
pub mod editor;
pub mod fonts;
pub mod game;
pub mod grid;
pub mod locale;
pub mod mods;
pub mod paths;
pub mod report;
pub mod script;
pub mod sharing;
pub mod shell;
pub mod sounds;
pub mod sprites;
pub mod text_file;
pub mod ui;
pub mod watch;
