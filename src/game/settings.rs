//! The settings that mods declare, and the player's choices for them and for the language.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::stored::{self, FORMAT, Stored};
use crate::content::{Content, Record};
use crate::controls::Bindings;
use crate::diagnostic::Diagnostic;
use crate::locale::ENGLISH;
use crate::paths;
use crate::ui::Comfort;

pub const KIND: &str = "riftloom:setting";

/// A record of [`KIND`]. Its texts are locale keys.
#[derive(Deserialize)]
pub struct Setting {
    pub name: String,
    pub description: Option<String>,
    pub affects_rules: bool,
    pub schema: Schema,
    #[serde(default)]
    pub labels: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Schema {
    Boolean {
        default: Value,
    },
    Integer {
        default: Value,
        minimum: i64,
        maximum: i64,
        #[serde(rename = "multipleOf")]
        step: Option<i64>,
    },
    String {
        default: Value,
        #[serde(rename = "enum")]
        choices: Vec<String>,
    },
}

impl Setting {
    /// Every well-formed setting by id; the others are reported.
    pub fn all(content: &Content, diagnostics: &mut Vec<Diagnostic>) -> BTreeMap<String, Setting> {
        let records = content.kind(KIND).into_iter().flat_map(|kind| &kind.records);
        records
            .filter_map(|(id, record)| {
                Some((id.clone(), Setting::read(id, record).map_err(|e| diagnostics.push(e)).ok()?))
            })
            .collect()
    }

    fn read(id: &str, record: &Record) -> Result<Setting, Diagnostic> {
        let error = |pointer, problem: String| {
            let span = record.span_at(pointer).unwrap_or(&record.span).clone();
            Diagnostic::error(format!("the setting `{id}`: {problem}")).at(span)
        };
        let setting: Setting =
            serde_json::from_value(record.for_scripts()).map_err(|e| error("/schema", e.to_string()))?;
        match setting.refusal(setting.default()) {
            Some(reason) => Err(error("/schema/default", format!("its default {reason}"))),
            None => Ok(setting),
        }
    }

    pub fn default(&self) -> &Value {
        let (Schema::Boolean { default } | Schema::Integer { default, .. } | Schema::String { default, .. }) =
            &self.schema;
        default
    }

    /// Why the setting cannot take a value, as the end of a sentence.
    pub fn refusal(&self, value: &Value) -> Option<String> {
        let (fits, wanted) = match &self.schema {
            Schema::Boolean { .. } => (value.is_boolean(), "true or false".into()),
            Schema::Integer { minimum, maximum, step, .. } => {
                let fits =
                    |number: i64| (*minimum..=*maximum).contains(&number) && number % step.unwrap_or(1).max(1) == 0;
                let kind = step.map_or("a whole number".into(), |step| format!("a multiple of {step}"));
                (value.as_i64().is_some_and(fits), format!("{kind} from {minimum} to {maximum}"))
            }
            Schema::String { choices, .. } => {
                (choices.iter().any(|choice| value == choice), format!("one of {}", choices.join(", ")))
            }
        };
        (!fits).then(|| format!("must be {wanted}, not {value}"))
    }
}

/// What the player has chosen. It keeps the choices for mods that are not loaded.
#[derive(Clone, Serialize, Deserialize)]
pub struct Preferences {
    format: u32,
    pub language: String,
    pub settings: BTreeMap<String, Value>,
    #[serde(default)]
    pub keys: Bindings,
    #[serde(default)]
    pub hints: HintChoices,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HintChoices {
    pub off: bool,
    pub dismissed: BTreeSet<String>,
}

impl Default for Preferences {
    fn default() -> Preferences {
        let (settings, keys, hints) = Default::default();
        Preferences { format: FORMAT, language: ENGLISH.into(), settings, keys, hints }
    }
}

impl Stored for Preferences {
    const WHAT: &str = "settings file";
}

impl Preferences {
    fn path() -> PathBuf {
        paths::settings().join("settings.ron")
    }

    /// A file that cannot be read gives way to the one before it or the defaults, and is set aside by the next write.
    pub fn read() -> Preferences {
        let previous = |_| stored::read(&stored::previous(&Preferences::path()));
        Preferences::read_latest().or_else(previous).unwrap_or_default()
    }

    pub fn read_latest() -> Result<Preferences, Diagnostic> {
        let path = Preferences::path();
        if path.exists() { stored::read(&path) } else { Ok(Preferences::default()) }
    }

    pub fn write(&self) -> Result<(), Diagnostic> {
        stored::replace(&Preferences::path(), self)
    }

    /// Edits the file as it is now, since other screens and processes write it too.
    pub fn change(edit: impl FnOnce(&mut Preferences)) -> Result<Preferences, Diagnostic> {
        let mut preferences = Preferences::read();
        edit(&mut preferences);
        preferences.write().map(|()| preferences)
    }

    /// What the engine's own settings come to.
    pub fn comfort(&self, content: &Content) -> Comfort {
        Comfort::of(&self.values(&Setting::all(content, &mut Vec::new())))
    }

    /// The value of each setting: the player's if it still fits, and otherwise the default.
    pub fn values(&self, settings: &BTreeMap<String, Setting>) -> BTreeMap<String, Value> {
        let value = |(id, setting): (&String, &Setting)| {
            let chosen = self.settings.get(id).filter(|value| setting.refusal(value).is_none());
            (id.clone(), chosen.unwrap_or(setting.default()).clone())
        };
        settings.iter().map(value).collect()
    }
}
