//! `mod.ron`.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use semver::{Version, VersionReq};
use serde::Deserialize;

use super::document::Document;
use crate::content::ron::{self, NodeValue};
use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;

pub(super) const FILE: &str = "mod.ron";

/// The newest version of the modding API that this engine offers.
const API: u32 = 1;

/// A mod's `mod.ron`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// Lower-case letters, digits and `_`, starting with a letter; at most 64 of them.
    pub id: String,
    /// A semantic version, such as "0.1.0".
    #[schemars(with = "String")]
    pub version: Version,
    /// The name that players see.
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub authors: Vec<String>,
    #[serde(default)]
    pub license: String,
    /// The version of the modding API that the mod was written for.
    #[serde(default = "first_api")]
    pub api: u32,
    /// Mods that must load first, each with a version requirement such as "^0.1".
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub depends: BTreeMap<String, VersionReq>,
    /// Mods that load first if they are present.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub optional: BTreeMap<String, VersionReq>,
    /// Mods that this one cannot load with.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub conflicts: BTreeMap<String, VersionReq>,
    /// The modules under `lib/` that other mods may require, such as "map.rooms" for `lib/map/rooms.lua`. All, if absent.
    #[serde(default)]
    pub exports: Option<Vec<String>>,
    /// The campaign to play, when several are loaded.
    #[serde(default)]
    pub campaign: Option<String>,
    /// Sprites of dependencies, each with the sprite that takes its place.
    #[serde(default)]
    pub replace_sprites: BTreeMap<String, String>,
    /// Sounds of dependencies, each with the sound that takes its place.
    #[serde(default)]
    pub replace_sounds: BTreeMap<String, String>,
    /// Ids that this mod no longer has, each with the id that saves and profiles should use in its place.
    #[serde(default)]
    pub renames: BTreeMap<String, String>,
}

fn first_api() -> u32 {
    1
}

impl Manifest {
    pub(super) fn read(file: &Arc<TextFile>) -> Result<(Manifest, Document), Vec<Diagnostic>> {
        let read = Document::read::<Manifest>(file);
        // Whatever else this engine cannot read of such a manifest is beside the point.
        if !read.as_ref().is_ok_and(|(manifest, _)| manifest.api <= API)
            && let Some(error) = needs_a_newer_api(file)
        {
            return Err(vec![error]);
        }
        let (manifest, document) = read?;
        let errors = manifest.problems(&document);
        if errors.is_empty() { Ok((manifest, document)) } else { Err(errors) }
    }

    pub(super) fn full_campaign(&self) -> Option<String> {
        let campaign = self.campaign.as_ref()?;
        Some(if campaign.contains(':') { campaign.clone() } else { format!("{}:{campaign}", self.id) })
    }

    fn problems(&self, document: &Document) -> Vec<Diagnostic> {
        let mut errors = Vec::from_iter(check_id(&self.id, document.span(&["id"])));
        if self.api == 0 {
            errors.push(Diagnostic::error("there is no api 0; the first is 1").at(document.span(&["api"])));
        }
        let mut listed = BTreeMap::new();
        for (field, mods) in [("depends", &self.depends), ("optional", &self.optional), ("conflicts", &self.conflicts)]
        {
            for id in mods.keys() {
                let span = document.span(&[field, id]);
                errors.extend(check_id(id, span.clone()));
                // A conflict may rule out some versions of a dependency.
                if field != "conflicts"
                    && let Some(first) = listed.insert(id, span.clone())
                {
                    let message = format!("`{id}` is in both `depends` and `optional`");
                    errors.push(Diagnostic::error(message).at(span).also(first, "required here"));
                }
            }
        }
        errors
    }
}

fn needs_a_newer_api(file: &Arc<TextFile>) -> Option<Diagnostic> {
    let manifest = ron::parse(file).ok()?;
    let (id, api) = (manifest.get("id")?.as_str()?, manifest.get("api")?);
    let NodeValue::Integer(number) = api.value else { return None };
    let error = Diagnostic::error(format!("`{id}` needs api {number}, newer than this engine's api {API}"));
    (number > API.into()).then(|| error.at(api.span.clone()).help("update Riftloom"))
}

/// The id of a manifest that may not parse.
pub(super) fn skim_id(text: &str) -> Option<&str> {
    let code = text.lines().map(|line| line.split("//").next().unwrap_or(line));
    code.flat_map(|line| line.split(['(', ','])).find_map(|field| {
        let value = field.trim_start().strip_prefix("id")?.trim_start().strip_prefix(':')?.trim_start();
        value.strip_prefix('"')?.split('"').next().filter(|id| is_id(id))
    })
}

pub(crate) fn is_id(id: &str) -> bool {
    id.len() <= 64
        && id.starts_with(|first: char| first.is_ascii_lowercase())
        && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

pub(super) fn check_id(id: &str, span: Span) -> Option<Diagnostic> {
    if is_id(id) {
        return None;
    }
    let error = Diagnostic::error(format!("`{id}` is not a valid id"))
        .at(span)
        .note("an id is 1 to 64 lower-case letters, digits and `_`, and starts with a letter");
    let mended = id.to_lowercase().replace([' ', '-', '.'], "_");
    Some(if is_id(&mended) { error.help(format!("write `{mended}`")) } else { error })
}
