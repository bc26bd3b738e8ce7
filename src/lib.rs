
pub mod content;
pub mod diagnostic;
pub mod mods;
pub mod text_file;
pub mod grid;
pub mod locale;
pub mod paths;
pub mod sprites;
pub mod watch;
pub mod ui;
