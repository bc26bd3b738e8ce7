//! Help for those who write mods: a language server, Lua types, the reference, and warnings of likely slips.
//!
//! All of it is derived from the loaded mods' schemas and annotations, so it knows no kind by name and serves a
//! stranger's mod as it does ours. `docs/editors.md` is its manual.

mod classes;
mod index;
mod literal;
mod lsp;
mod reach;
mod reference;
mod review;
mod shape;
mod sources;
mod types;
mod unanswered;

pub use index::Index;
pub use lsp::serve;
pub use reference::write_reference;
pub use review::review;
pub use sources::write_bundled;
pub use types::{write_types, write_types_of};
