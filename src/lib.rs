//! Riftloom: a data-driven modding engine for turn-based roguelikes. `docs/architecture.md` is the map.

mod assets;
mod cli;
mod content;
mod controls;
mod diagnostic;
mod editor;
mod fonts;
mod game;
mod grid;
mod locale;
mod mods;
mod paths;
mod report;
mod script;
mod sharing;
mod shell;
mod sounds;
mod sprites;
mod text_file;
mod threads;
mod tree;
mod ui;
mod watch;

pub use cli::main;

/// What `tests/` and `benches/` reach for. It is no interface: any version may change it.
#[doc(hidden)]
pub mod internals {
    pub use crate::cli::grammar;
    pub use crate::game::{Choices, Loader, Outcome, Recording, Rules, Run, Save, Session, Setup, Snapshot};
    pub use crate::mods::Selection;
    pub use crate::shell::{Opening, Play, PlayOptions, Shell};
    pub use crate::text_file::TextFile;
    pub use crate::ui::{App, Event, Input, Point, Report, Ui};

    pub mod paths {
        pub use crate::paths::{saves, settings, write_atomic};
    }

    pub mod ron {
        pub use crate::content::ron::parse;
    }

    pub mod text {
        pub use crate::ui::text::render;
    }
}
