//! A run: its state, commands, undo, saves, recordings and reloads. It knows no rule of any game, and no window.

mod catalogue;
mod ids;
mod profile;
mod recording;
mod rules;
mod run;
mod save;
mod session;
mod settings;
mod sim;
mod stored;
mod upgrade;
mod view;

pub use catalogue::{Campaign, Catalogue, Choices, Scenario, Setup, pick};
pub use profile::Profile;
pub use recording::{Attempt, Recording, Replayed, Report};
pub use rules::{Loader, Rules};
pub use run::{Notice, Outcome, Progress, Rejection, Run, Snapshot};
pub use save::Save;
pub use session::{Reload, Session};
pub use settings::{Preferences, Schema, Setting};
pub use sim::{Ending, Simulation, Trial};
pub use stored::Claim;
pub use upgrade::{Change, Upgrade};
