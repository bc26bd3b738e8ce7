//! The ways into a game: its menu, a new run, or a save.

use std::path::PathBuf;

use super::slots;
use crate::diagnostic::Diagnostic;
use crate::game::{Loader, Profile, Reload, Rules, Save, Session, Setup};

pub enum Opening {
    /// The campaign's menu if it has one, and otherwise a run with this setup.
    Campaign(Setup),
    Run(Setup),
    Save(PathBuf),
}

#[derive(Default)]
pub struct PlayOptions {
    pub dev: bool,
    /// The player's profile and saves are neither read nor changed.
    pub scratch: bool,
    pub record: Option<PathBuf>,
}

pub(super) struct Begun {
    pub session: Session,
    pub fitted: Reload,
    pub profile: Profile,
    pub save_path: PathBuf,
}

impl Opening {
    /// `scratch_profile` stands in for the player's own when the options ask for that.
    pub(super) fn begin(
        self,
        loader: &Loader,
        rules: &Rules,
        options: &PlayOptions,
        scratch_profile: &Profile,
    ) -> Result<Begun, Vec<Diagnostic>> {
        let one = |error| vec![error];
        let (pack, record) = (&rules.sources().mods.name, options.record.as_ref().map(|_| &loader.selection));
        let profile_for = |setup: &Setup| match options.scratch || setup.scenario.is_some() {
            true => Ok(scratch_profile.clone()),
            false => rules.catalogue.campaign(&setup.campaign).and_then(Profile::open).map_err(one),
        };
        let (wants_menu, setup) = match self {
            Opening::Campaign(setup) => (true, setup),
            Opening::Run(setup) => (false, setup),
            Opening::Save(save_path) => {
                let (session, fitted) = Session::resume(rules, &Save::read(&save_path).map_err(one)?, record)?;
                return Ok(Begun { profile: profile_for(&session.run.setup())?, session, fitted, save_path });
            }
        };

        let (campaign, profile) = (rules.catalogue.campaign(&setup.campaign).map_err(one)?, profile_for(&setup)?);
        let state = if wants_menu && campaign.menu.is_some() {
            let today = jiff::Timestamp::now().strftime("%F").to_string();
            let menu = Setup { campaign: campaign.id.clone(), seed: setup.seed, date: Some(today), ..Setup::default() };
            profile.menu_state(campaign, &menu, &if options.scratch { Vec::new() } else { slots::saved(pack) })
        } else {
            setup.first_state()
        };
        let (session, progress) = Session::start(rules, state, record).map_err(one)?;
        let slot = if options.scratch { slots::SCRATCH_SLOT.into() } else { slots::slot_of(&setup) };
        Ok(Begun {
            session,
            fitted: Reload { progress, notices: Vec::new() },
            profile,
            save_path: slots::path(pack, &slot),
        })
    }
}
