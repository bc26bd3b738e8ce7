//! `riftloom new`: fills in the templates of `data/templates/`, whose README gives their form.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::arguments;
use super::output::{self, Failure, Format};
use crate::diagnostic::{Diagnostic, has_errors};
use crate::game::Loader;
use crate::mods::{self, FileCache, ModSet, Selection};
use crate::{editor, paths};

/// The name of the scenario that every template of a whole mod has.
const FIRST_SCENARIO: &str = "greeting";
const PARTS: [&str; 5] = ["event", "node", "act", "boss", "behaviour"];

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// A mod, set up for an editor
    Mod {
        /// Its folder, whose name becomes its id
        dir: PathBuf,
        /// The pack or mod that it adds to
        #[arg(long = "for", value_name = "PACK", default_value_t = default_pack())]
        pack: String,
    },
    /// An event with choices
    Event(Part),
    /// A type of node on the map
    Node(Part),
    /// An act
    Act(Part),
    /// A boss with phases
    Boss(Part),
    /// A behaviour, and an enemy that has it
    Behaviour(Part),
}

#[derive(clap::Args)]
pub struct Part {
    /// Its id, such as frost_giant
    name: String,
    /// The mod's folder
    #[arg(long = "in", value_name = "DIR")]
    dir: PathBuf,
}

pub fn run(arguments: Arguments, format: Format) -> Result<(), Failure> {
    match arguments {
        Arguments::Mod { dir, pack } => new_mod(&dir, &pack, format),
        Arguments::Event(part) => new_part("event", &part, format),
        Arguments::Node(part) => new_part("node", &part, format),
        Arguments::Act(part) => new_part("act", &part, format),
        Arguments::Boss(part) => new_part("boss", &part, format),
        Arguments::Behaviour(part) => new_part("behaviour", &part, format),
    }
}

fn new_mod(dir: &Path, pack: &str, format: Format) -> Result<(), Failure> {
    let folder = dir.canonicalize().or_else(|_| std::path::absolute(dir)).unwrap_or_default();
    let id = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase().replace([' ', '-', '.'], "_");
    check_id(&id)?;
    let base = load(&Selection::new(pack))?;
    if base.get(&id).is_some() {
        return Err(usage(format!("`{pack}` already has a mod `{id}`"), "give the folder another name"));
    }
    // A pack's namesake is its game, and the rest are expansions that the new mod can do without.
    let needed = base.without_engine().filter(|loaded| base.get(&base.name).is_none() || loaded.id == base.name);
    let depends: Vec<String> =
        needed.map(|on| format!("\"{}\": \"^{}.{}\"", on.id, on.version.major, on.version.minor)).collect();
    let start = game_of(&base).and_then(|game| template(&format!("{game}/mod")));
    let start = match start {
        Some(start) => Some(start),
        None => match campaign_of(pack)? {
            Some(campaign) => template("plain").map(|text| text.replace("@campaign@", &campaign)),
            None => template("game"),
        },
    };
    let text = [template("mod"), start].into_iter().flatten().collect::<String>();
    let files = write(dir, &fill(&text, &id, &id).replace("@depends@", &depends.join(", ")))?;
    editor::write_types(&Selection::new(folder.to_string_lossy()), None)?;
    report(dir, &format!("{id}:{FIRST_SCENARIO}"), &files, format);
    Ok(())
}

fn new_part(part: &str, Part { name, dir }: &Part, format: Format) -> Result<(), Failure> {
    check_id(name)?;
    if !dir.join("mod.ron").is_file() {
        return Err(usage(format!("there is no mod in {}", dir.display()), "make one with `riftloom new mod DIR`"));
    }
    // As a bare word, the folder could be taken for a pack's id.
    let selection = Selection::new(Path::new(".").join(dir).to_string_lossy());
    let mods = load(&selection)?;
    let no_game = || usage(format!("`{}` adds to no game that has templates", mods.name), "see `depends` in `mod.ron`");
    let game = game_of(&mods).ok_or_else(no_game)?;
    let text = template(&format!("{game}/{part}")).ok_or_else(|| {
        let help = format!("for `{game}`, `new` can write: {}", parts_of(game).join(", "));
        usage(format!("there is no `{part}` template for `{game}`"), help)
    })?;
    let files = write(dir, &fill(&text, &mods.name, name))?;
    if !dir.join(".riftloom").exists() {
        editor::write_types(&selection, None)?;
    }
    report(dir, &format!("{}:{name}", mods.name), &files, format);
    Ok(())
}

fn usage(message: String, help: impl Into<String>) -> Failure {
    Failure::Usage(Diagnostic::error(message).help(help))
}

fn check_id(id: &str) -> Result<(), Failure> {
    let help = "an id is 1 to 64 lower-case letters, digits and `_`, and starts with a letter";
    mods::is_id(id).then_some(()).ok_or_else(|| usage(format!("`{id}` is not a valid id"), help))?;
    mods::names::unportable(id).map_or(Ok(()), |error| Err(Failure::Usage(error)))
}

fn load(selection: &Selection) -> Result<ModSet, Failure> {
    let mut diagnostics = Vec::new();
    let mods = mods::load(selection, &mut FileCache::default(), &mut diagnostics).map_err(Failure::Usage)?;
    if has_errors(&diagnostics) { Err(diagnostics.into()) } else { Ok(mods) }
}

fn template(name: &str) -> Option<String> {
    paths::bundled(&format!("data/templates/{name}.in")).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn default_pack() -> String {
    template("default_pack").unwrap_or_default().trim().to_owned()
}

/// None, if the pack is only a library, on which the new mod will be a game.
fn campaign_of(pack: &str) -> Result<Option<String>, Failure> {
    let (_, rules) = arguments::load(Loader::new(Selection::new(pack)))?;
    let catalogue = &rules.catalogue;
    Ok(catalogue.main_campaign(rules.sources()).ok().or(catalogue.campaigns.first()).map(|found| found.id.clone()))
}

fn parts_of(game: &str) -> Vec<&'static str> {
    PARTS.into_iter().filter(|part| template(&format!("{game}/{part}")).is_some()).collect()
}

/// The mod whose templates fit: the owner of the campaign, or else the first that has any.
fn game_of(mods: &ModSet) -> Option<&str> {
    let owner = mods.campaign.as_deref().and_then(|campaign| campaign.split(':').next());
    owner.into_iter().chain(mods.mods.iter().map(|loaded| loaded.id.as_str())).find(|id| !parts_of(id).is_empty())
}

fn fill(template: &str, mod_id: &str, name: &str) -> String {
    let words = name.split('_').filter(|word| !word.is_empty());
    let title: Vec<String> = words.map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    template.replace("@mod@", mod_id).replace("@name@", name).replace("@title@", &title.join(" "))
}

/// Writes the files of a filled template, or none of them if one is there already.
fn write(dir: &Path, filled: &str) -> Result<Vec<PathBuf>, Failure> {
    let sections = filled.split("==> ").filter_map(|section| section.split_once('\n'));
    let files: Vec<(PathBuf, &str)> = sections.map(|(path, text)| (dir.join(path.trim()), text)).collect();
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(usage(format!("{} exists, so nothing was written", taken.display()), "choose another name"));
    }
    for (path, text) in &files {
        paths::write_atomic(path, format!("{}\n", text.trim_end())).map_err(Diagnostic::unwritten(path))?;
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

fn report(dir: &Path, scenario: &str, files: &[PathBuf], format: Format) {
    let files: Vec<_> = files.iter().map(|path| path.to_string_lossy()).collect();
    if format == Format::Json {
        return output::print_json(&json!({ "folder": dir.to_string_lossy(), "files": files, "scenario": scenario }));
    }
    files.iter().for_each(|file| output::print(format!("wrote {file}")));
    let folder = dir.display().to_string();
    let is_a_pack_too = crate::mods::packs().iter().any(|pack| pack.id == folder);
    let folder = if is_a_pack_too { format!("./{folder}") } else { folder };
    let folder = if folder.contains(' ') { format!("\"{folder}\"") } else { folder };
    output::print(format!("play it: riftloom play {folder} --dev --scenario {scenario}"));
    output::print(format!("test it: riftloom test {folder}"));
}
