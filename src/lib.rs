
pub mod content;
pub mod diagnostic;
pub mod mods;
pub mod text_file;
