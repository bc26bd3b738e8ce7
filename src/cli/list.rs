//! `riftloom list`

use serde_json::{Value, json};

use super::output::{self, Failure, Format};
use crate::mods::{Inventory, Item, Mod};

pub fn run(format: Format) -> Result<(), Failure> {
    let Inventory { packs, mods, .. } = Inventory::scan();
    match format {
        Format::Json => output::print_json(&json!({
            "packs": packs.iter().map(pack_json).collect::<Value>(),
            "mods": mods.iter().map(mod_json).collect::<Value>(),
        })),
        Format::Text => {
            let size = |pack: &Item| output::count(pack.mods.len(), "mod");
            print_table("Packs", &packs, size);
            print_table("Mods", &mods, |item| match item.mods.first().map(Mod::locked) {
                Some(locked) => format!("{} ({})", locked.version, locked.short_hash()),
                None => "?".into(),
            });
        }
    }
    Ok(())
}

fn print_table(title: &str, items: &[Item], detail: impl Fn(&Item) -> String) {
    let width = |text: &dyn Fn(&Item) -> String| items.iter().map(|item| text(item).len().min(64)).max().unwrap_or(0);
    let (id_width, detail_width) = (width(&|item| item.listing.id.clone()), width(&detail));
    output::print(title);
    for item in items {
        let (listing, detail) = (&item.listing, detail(item));
        let origin = if listing.bundled { "bundled" } else { "installed" };
        let name = listing.name.lines().next().unwrap_or_default();
        output::print(format!("  {:id_width$}  {detail:detail_width$}  {origin:9}  {name}", listing.id));
        for problem in &listing.problems {
            output::print(format!("    broken: {}", problem.message()));
        }
    }
}

fn common_json(Item { listing, .. }: &Item) -> Value {
    json!({
        "id": listing.id, "name": listing.name, "description": listing.description, "target": listing.target,
        "bundled": listing.bundled, "path": listing.path.as_ref().map(|path| path.to_string_lossy()),
        "problems": output::to_json(&listing.problems),
    })
}

fn pack_json(pack: &Item) -> Value {
    let mut entry = common_json(pack);
    entry["mods"] = pack.mods.iter().map(|loaded| json!(loaded.locked())).collect();
    entry
}

fn mod_json(item: &Item) -> Value {
    let mut entry = common_json(item);
    entry["version"] = json!(item.listing.version);
    entry["hash"] = json!(item.mods.first().map(|loaded| loaded.hash.to_string()));
    entry
}
