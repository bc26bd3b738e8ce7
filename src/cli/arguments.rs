//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use super::output::{self, Failure};
use crate::diagnostic::Diagnostic;
use crate::game::{Choices, Loader, Rules, Setup, pick};
use crate::mods::{self, Selection};
use crate::script::plain::LARGEST_INTEGER;

#[derive(clap::Args)]
pub struct ExtraMods {
    /// Add a mod's folder or zip on top, or in place of the mod with its id
    #[arg(long = "mod", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct Target {
    /// A pack's id or file, or a mod's id, folder or zip
    target: String,
    #[command(flatten)]
    extra: ExtraMods,
}

impl Target {
    pub fn load(&self) -> Result<(Loader, Rules), Failure> {
        load(Loader::new(self.selection()))
    }

    pub fn selection(&self) -> Selection {
        Selection { target: self.target.clone(), extra: self.extra.paths.clone() }
    }
}

#[derive(clap::Args)]
pub struct OptionalTarget {
    /// A pack's id or file, or a mod's id, folder or zip [default: every bundled pack]
    target: Option<String>,
    #[command(flatten)]
    extra: ExtraMods,
}

impl OptionalTarget {
    pub fn selections(&self) -> Vec<Selection> {
        let bundled = || mods::packs().into_iter().filter(|pack| pack.bundled).map(|pack| pack.id).collect();
        let targets: Vec<String> = self.target.clone().map_or_else(bundled, |target| vec![target]);
        targets.into_iter().map(|target| Selection { target, extra: self.extra.paths.clone() }).collect()
    }
}

pub fn load(mut loader: Loader) -> Result<(Loader, Rules), Failure> {
    let mut diagnostics = Vec::new();
    let rules = loader.load(&mut diagnostics).map_err(Failure::Usage)?;
    let Some(rules) = rules else { return Err(diagnostics.into()) };
    // Warnings about files are left to `check`. The rest say that other mods were loaded than one might think.
    diagnostics.retain(|warning| warning.file().is_none());
    output::complain(&diagnostics);
    Ok((loader, rules))
}

#[derive(Clone, clap::Args)]
pub struct Start {
    /// The seed of the run
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u64).range(..=LARGEST_INTEGER as u64))]
    seed: Option<u64>,
    /// A difficulty of the campaign, whether unlocked or not
    #[arg(long, value_name = "ID")]
    difficulty: Option<String>,
    /// A named starting point, such as emblem_rift:temporal_guardian
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,
    /// One of the campaign's own options
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    /// A mod's setting that affects rules
    #[arg(long = "setting", value_name = "ID=VALUE", value_parser = name_and_value)]
    settings: Vec<(String, String)>,
}

/// The ids of the arguments in [`Start`], which a save has already settled.
pub const START_ARGUMENTS: [&str; 5] = ["seed", "difficulty", "scenario", "options", "settings"];

impl Start {
    pub fn is_given(&self) -> bool {
        self.seed.is_some()
            || self.difficulty.is_some()
            || self.scenario.is_some()
            || self.options.len() + self.settings.len() > 0
    }

    /// Without the settings that these rules lack.
    pub fn fitted_to(&self, rules: &Rules) -> Start {
        let mut start = self.clone();
        start.settings.retain(|(id, _)| pick("setting", id, rules.catalogue.settings.keys(), |id| id).is_ok());
        start
    }

    pub fn setup(&self, rules: &Rules, default_seed: u64) -> Result<Setup, Failure> {
        let choices = Choices {
            seed: self.seed.unwrap_or(default_seed),
            difficulty: self.difficulty.clone(),
            scenario: self.scenario.clone(),
            options: self.options.clone(),
            settings: self.settings.clone(),
        };
        rules.catalogue.setup(rules.sources(), &choices).map_err(Failure::Usage)
    }
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("write it as NAME=VALUE")
}

/// A path on the command line that names no file is wrong usage.
pub fn existing(path: &Path) -> Result<&Path, Failure> {
    let missing = || Failure::Usage(Diagnostic::error(format!("there is no file {}", path.display())));
    path.is_file().then_some(path).ok_or_else(missing)
}
