//! The ways into a game: its menu, a new run, or a save.

use std::path::PathBuf;

use serde_json::Value;

use super::keeper::Keeper;
use super::slots;
use crate::diagnostic::Diagnostic;
use crate::game::{Loader, Profile, Reload, Rules, Session, Setup};

pub enum Opening {
    /// The campaign's menu if it has one, and otherwise a run with this setup.
    Campaign(Setup),
    Run(Setup),
    /// A save's state, which fits the rules.
    Saved {
        path: PathBuf,
        state: Value,
    },
}

#[derive(Clone, Default)]
pub struct PlayOptions {
    pub dev: bool,
    pub opens_lab: bool,
    /// The player's profile and saves are neither read nor changed.
    pub scratch: bool,
    /// The run stays on the mods of its save, which are not the ones that its pack loads now.
    pub locked: bool,
    pub record: Option<PathBuf>,
}

pub(super) struct Begun {
    pub session: Session,
    pub fitted: Reload,
    pub keeper: Keeper,
}

impl Opening {
    /// `scratch_profile` stands in for the player's own when the options ask for that.
    pub(super) fn begin(
        self,
        loader: &Loader,
        rules: &Rules,
        options: &PlayOptions,
        scratch_profile: &Profile,
    ) -> Result<Begun, Diagnostic> {
        let (pack, keep_all) = (&rules.sources().mods.name, options.record.is_some());
        let profile_for = |setup: &Setup| match options.scratch || setup.scenario.is_some() {
            true => Ok(scratch_profile.clone()),
            false => Profile::open(rules.catalogue.campaign(&setup.campaign)?, rules),
        };
        let path_for = |own: PathBuf| if options.scratch { slots::path(pack, slots::SCRATCH_SLOT) } else { own };
        let (wants_menu, mut setup) = match self {
            Opening::Campaign(setup) => (true, setup),
            Opening::Run(setup) => (false, setup),
            Opening::Saved { path, state } => {
                let (session, fitted) = Session::resume(rules, &state, &loader.selection, keep_all)?;
                let keeper = Keeper::new(profile_for(&session.run.setup())?, path_for(path), !options.scratch)?;
                return Ok(Begun { session, fitted, keeper });
            }
        };

        let (campaign, profile) = (rules.catalogue.campaign(&setup.campaign)?, profile_for(&setup)?);
        if !options.scratch {
            setup.settings = rules.catalogue.rule_settings(&loader.preferences);
        }
        let is_menu = wants_menu && campaign.menu.is_some();
        let state = if is_menu {
            let today = jiff::Timestamp::now().strftime("%F").to_string();
            let Setup { campaign: campaign_id, seed, settings, slot, .. } = setup.clone();
            let menu = Setup { campaign: campaign_id, seed, date: Some(today), settings, slot, ..Setup::default() };
            profile.menu_state(campaign, &menu, &if options.scratch { Vec::new() } else { slots::saved(pack) })
        } else {
            setup.first_state()
        };
        let save_path = path_for(slots::path(pack, &slots::slot_of(&setup)));
        let keeper = Keeper::new(profile, save_path, !options.scratch && !is_menu)?;
        let (session, progress) = Session::start(rules, state, &loader.selection, keep_all)?;
        Ok(Begun { session, fitted: Reload { progress, notices: Vec::new() }, keeper })
    }
}
