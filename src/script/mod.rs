//! Runs mods' Lua in a sandbox.
//!
//! Invariant: a [`Vm`] holds nothing that a run needs, so it can be thrown away between commands; `sim --verify`
//! notices a breach. Invariant: every failure leaves here as a diagnostic that names a mod, a file and a line.
//! The parts of the engine that scripts call most often are in Lua themselves, under `runtime/`.

mod access;
mod blame;
mod budget;
mod bytecode;
mod chunks;
mod direct;
mod grid;
mod haste;
mod loading;
mod loops;
mod natives;
mod pacing;
pub mod plain;
mod prefetch;
mod profiler;
mod random;
mod sources;
mod stack;
mod vm;
mod warming;

pub use budget::Budget;
pub(crate) use bytecode::{as_chunk, is_expression};
pub use haste::Haste;
pub use loading::TestResult;
pub(crate) use loops::{Token, tokens};
pub use profiler::Costs;
pub use sources::{SourceCaches, Sources};
pub use vm::{Execution, Vm};
