//! The content pipeline: RON files and JSON Schemas in, checked records out.

mod conform;
mod explain;
mod ids;
pub mod ron;
mod schema;
mod traced;
mod validate;

pub use traced::{Step, StepKind};
pub use validate::Mark;

/// How deep a file or a record may nest.
const MAX_DEPTH: usize = 64;
/// Lua numbers are doubles, which hold every integer only up to here.
const MAX_INTEGER: i64 = 1 << 53;
