//! The campaigns, scenarios and bots that mods defined, and how a player's choices among them become a setup.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::settings::{Preferences, Setting};
use crate::diagnostic::Diagnostic;
use crate::script::plain::Purpose;
use crate::script::{Sources, Vm};

const MOST_LISTED: usize = 24;

#[derive(Deserialize)]
pub struct Catalogue {
    pub campaigns: Vec<Campaign>,
    pub scenarios: Vec<Scenario>,
    bots: Vec<Bot>,
    pub tools: Vec<Tool>,
    #[serde(skip)]
    pub settings: BTreeMap<String, Setting>,
    /// The ids in each registry.
    pub scripts: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Deserialize)]
pub struct Campaign {
    pub id: String,
    #[serde(default, rename = "start")]
    pub has_start: bool,
    pub menu: Option<String>,
    #[serde(default)]
    pub files: Vec<String>,
    difficulties: Option<String>,
    default_difficulty: Option<String>,
    #[serde(default, deserialize_with = "lua_map")]
    options: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
pub struct Scenario {
    pub id: String,
    pub campaign: String,
    pub name: String,
    pub description: Option<String>,
    pub sprite: Option<String>,
}

#[derive(Deserialize)]
pub struct Tool {
    pub id: String,
    pub name: String,
}

#[derive(Deserialize)]
struct Bot {
    id: String,
    campaign: String,
}

/// What a run starts from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    #[serde(default)]
    pub campaign: String,
    pub seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    #[serde(default, deserialize_with = "lua_map")]
    pub options: BTreeMap<String, Value>,
    /// The settings that affect rules.
    #[serde(default, deserialize_with = "lua_map", skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
}

impl Setup {
    /// The state before the first scene starts.
    pub fn first_state(&self) -> Value {
        json!({ "setup": self, "scenes": [], "stores": {}, "dice": {} })
    }
}

/// What was asked for on the command line or in the launcher. An id may be given without its mod.
#[derive(Clone, Default)]
pub struct Choices {
    pub seed: u64,
    pub difficulty: Option<String>,
    pub scenario: Option<String>,
    pub options: Vec<(String, String)>,
    pub settings: Vec<(String, String)>,
}

impl Catalogue {
    pub(super) fn read(vm: &Vm, settings: BTreeMap<String, Setting>) -> Result<Catalogue, Diagnostic> {
        let listed = vm.read(&vm.call("catalogue", ())?, Purpose::Message, "a campaign")?;
        let catalogue: Catalogue = serde_path_to_error::deserialize(listed)
            .map_err(|error| Diagnostic::error(format!("a campaign is malformed: {error}")))?;
        for campaign in &catalogue.campaigns {
            campaign.difficulty(vm.sources(), campaign.default_difficulty.as_deref())?;
        }
        Ok(Catalogue { settings, ..catalogue })
    }

    /// The value of each setting that a run keeps.
    pub fn rule_settings(&self, preferences: &Preferences) -> BTreeMap<String, Value> {
        let mut values = preferences.values(&self.settings);
        values.retain(|id, _| self.settings[id].affects_rules);
        values
    }

    /// The one that the pack or a manifest names, or else that of the mod which loads last.
    pub fn main_campaign(&self, sources: &Sources) -> Result<&Campaign, Diagnostic> {
        if let Some(id) = &sources.mods.campaign {
            return self.campaign(id);
        }
        let place = |campaign: &&Campaign| sources.mods.mods.iter().position(|owner| owner.id == mod_of(&campaign.id));
        let none = || Diagnostic::error(format!("`{}` has no campaign to play", sources.mods.name));
        self.campaigns.iter().rev().max_by_key(place).ok_or_else(none)
    }

    /// The scripts of a registry.
    pub fn ids(&self, registry: &str) -> impl Iterator<Item = &str> {
        self.scripts.get(registry).into_iter().flatten().map(String::as_str)
    }

    pub fn has_scenario(&self, id: &str) -> bool {
        self.scenarios.iter().any(|scenario| scenario.id == id)
    }

    pub fn campaign(&self, id: &str) -> Result<&Campaign, Diagnostic> {
        pick("campaign", id, self.campaigns.iter(), |campaign| &campaign.id)
    }

    pub fn setup(&self, sources: &Sources, choices: &Choices) -> Result<Setup, Diagnostic> {
        let scenario = choices.scenario.as_ref().map(|id| pick("scenario", id, self.scenarios.iter(), |s| &s.id));
        let mut scenario = scenario.transpose()?;
        let campaign = scenario.map_or_else(|| self.main_campaign(sources), |s| self.campaign(&s.campaign))?;
        if !campaign.has_start {
            scenario = scenario.or(self.scenarios.iter().find(|scenario| scenario.campaign == campaign.id));
        }
        let mut options = BTreeMap::new();
        for (name, value) in &choices.options {
            let (name, values) = pick("option", name, campaign.options.iter(), |(name, _)| name)?;
            let value = pick(&format!("value of `{name}`"), value, values.iter(), |value| value)?;
            options.insert(name.clone(), value.as_str().into());
        }
        let mut settings = self.rule_settings(&Preferences::default());
        for (id, text) in &choices.settings {
            let of_rules = self.settings.iter().filter(|(_, setting)| setting.affects_rules);
            let (id, setting) = pick("setting of rules", id, of_rules, |(id, _)| id)?;
            let value =
                serde_json::from_str(text).ok().filter(|_| !setting.default().is_string()).unwrap_or(json!(text));
            if let Some(reason) = setting.refusal(&value) {
                return Err(Diagnostic::error(format!("the setting `{id}` {reason}")));
            }
            settings.insert(id.clone(), value);
        }
        Ok(Setup {
            settings,
            campaign: campaign.id.clone(),
            seed: choices.seed,
            difficulty: campaign.difficulty(sources, choices.difficulty.as_deref())?,
            scenario: scenario.map(|scenario| scenario.id.clone()),
            options,
            ..Setup::default()
        })
    }

    /// The setup of the run that a menu asked for with `game:begin`.
    pub fn requested(&self, sources: &Sources, menu: &Setup, request: Value, seed: u64) -> Result<Setup, Diagnostic> {
        let mut request = if request.is_object() { request } else { json!({}) };
        request["seed"] = request.get("seed").cloned().unwrap_or(seed.into());
        let setup: Setup = serde_json::from_value(request)
            .map_err(|error| Diagnostic::error(format!("the menu asked for a run that cannot be: {error}")))?;
        let difficulty = self.campaign(&menu.campaign)?.difficulty(sources, setup.difficulty.as_deref())?;
        let Setup { campaign, date, settings, .. } = menu.clone();
        Ok(Setup { campaign, date, settings, difficulty, ..setup })
    }

    /// The campaign's `skilled` bot if it has one.
    pub fn best_bot(&self, campaign: &str) -> String {
        self.bot(campaign, "skilled").unwrap_or("random".into())
    }

    /// The name that `Run::choose` takes.
    pub fn bot(&self, campaign: &str, name: &str) -> Result<String, Diagnostic> {
        let own = self.bots.iter().filter(|bot| bot.campaign == campaign).map(|bot| bot.id.as_str());
        pick("bot", name, own.chain(["random"]), |id| id).map(String::from)
    }
}

impl Campaign {
    pub fn difficulty(&self, sources: &Sources, wanted: Option<&str>) -> Result<Option<String>, Diagnostic> {
        let kind = self.difficulties.as_ref().and_then(|kind| sources.content.kind(kind));
        let ids = kind.into_iter().flat_map(|kind| kind.records.keys());
        let wanted = wanted.or(self.default_difficulty.as_deref());
        wanted.map(|wanted| pick("difficulty", wanted, ids, |id| id).cloned()).transpose()
    }
}

pub fn mod_of(id: &str) -> &str {
    id.split(':').next().unwrap_or_default()
}

/// The item with this id, or the only one whose id ends in this name.
pub fn pick<T: Copy>(
    what: &str,
    wanted: &str,
    items: impl Iterator<Item = T>,
    id: fn(&T) -> &str,
) -> Result<T, Diagnostic> {
    let items: Vec<T> = items.collect();
    let name = |item| id(item).rsplit(':').next().unwrap_or_default();
    let named: Vec<&T> = items.iter().filter(|item| name(item) == wanted).collect();
    if let Some(found) =
        items.iter().find(|item| id(item) == wanted).or(named.first().copied().filter(|_| named.len() == 1))
    {
        return Ok(*found);
    }
    let problem = if named.is_empty() { "there is no" } else { "there is more than one" };
    let choices: Vec<&str> = items.iter().map(id).collect();
    let note = match choices.len() {
        0 => "there are none".into(),
        1..=MOST_LISTED => format!("there are: {}", choices.join(", ")),
        _ => format!("there are: {}, …", choices[..MOST_LISTED].join(", ")),
    };
    let spellings = choices.iter().copied().chain(items.iter().map(name));
    Err(Diagnostic::error(format!("{problem} {what} `{wanted}`")).note(note).suggest(wanted, spellings))
}

/// Lua's empty table arrives as a list, even where a map is meant.
pub(super) fn lua_map<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    source: D,
) -> Result<BTreeMap<String, T>, D::Error> {
    match Value::deserialize(source)? {
        Value::Array(items) if items.is_empty() => Ok(BTreeMap::new()),
        other => serde_json::from_value(other).map_err(serde::de::Error::custom),
    }
}
