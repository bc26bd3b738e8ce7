//! A run: its state, commands, undo, saves, recordings and reloads. It knows no rule of any game, and no window.

mod catalogue;
mod edits;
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
mod stored;
mod tally;
mod timeline;
mod upgrade;
mod view;

pub use catalogue::{Campaign, Catalogue, Choices, Scenario, Setup, pick};
pub use edits::Edit;
pub use measures::{Chart, Measures, Table};
pub use odds::{Odds, Results};
pub use profile::Profile;
pub use recording::{Attempt, Recording, Replayed, Report};
pub use rules::{Loader, Rules};
pub use run::{Notice, Outcome, Progress, Rejection, Run, Snapshot};
pub use save::Save;
pub use session::{Divergence, Reload, Session};
pub use settings::{HintChoices, Preferences, Schema, Setting};
pub use sim::{MOST_COMMANDS, Simulation, Trial};
pub use stored::Claim;
pub use tally::{Rate, Sum, Tally, Verdict};
pub use timeline::{Deed, Timeline};
pub use upgrade::{Change, Upgrade};
