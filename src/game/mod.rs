//! A run: its state, commands, undo, saves, recordings and reloads. It knows no rule of any game, and no window.

mod catalogue;
mod edits;
mod flock;
mod ids;
mod measures;
mod odds;
mod profile;
mod recording;
mod rules;
mod run;
mod save;
mod session;
mod settings;
mod sim;
mod snapshot;
mod stored;
mod tally;
#[cfg(test)]
mod tests;
mod timeline;
mod transaction;
mod upgrade;
mod view;

pub use catalogue::{Choices, Scenario, Setup, mod_of, pick};
pub use edits::Edit;
pub use ids::differences;
pub use measures::{Chart, Measures, Table};
pub use odds::{Odds, Results};
pub use profile::{Profile, Recovery};
pub use recording::{Attempt, Recording, Report};
pub use rules::{Loader, Rules};
pub use run::{Notice, Outcome, Run};
pub use save::Save;
pub use session::{Divergence, Reload, Session};
pub use settings::{HintChoices, Preferences, Schema, Setting};
pub use sim::{MOST_COMMANDS, Simulation};
pub use snapshot::Snapshot;
pub use stored::Claim;
pub use tally::{Rate, Sum, Tally, Verdict, decimals, rounded};
pub use timeline::{Deed, Moment, Timeline};
pub use transaction::{Progress, Rejection};
pub use upgrade::{Change, Upgrade};
