//! `riftloom uninstall`

use serde_json::{Value, json};

use super::output::{self, Failure, Format};
use crate::diagnostic::Diagnostic;
use crate::mods::Inventory;
use crate::sharing::{Doomed, Removal};

#[derive(clap::Args)]
pub struct Arguments {
    /// An installed pack, or a mod in all its versions; ID@VERSION for one version
    id: String,
    /// Say what would go and what needs it, and remove nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(Arguments { id, dry_run }: Arguments, format: Format) -> Result<(), Failure> {
    let removal = Removal::named(&Inventory::scan(), &id).map_err(Failure::Usage)?;
    let saves: Vec<String> = removal.saves.iter().map(|path| path.display().to_string()).collect();
    let mut warnings = Vec::new();
    for save in &saves {
        let warning = Diagnostic::warning(format!("the save `{save}` needs `{id}`"));
        warnings.push(warning.note("the save is kept, and loads as it was once that is installed again"));
    }
    for (kind, users) in [("pack", &removal.needed_by_packs), ("mod", &removal.needed_by_mods)] {
        warnings.extend(users.iter().map(|user| Diagnostic::warning(format!("the {kind} `{user}` needs `{id}`"))));
    }
    if !dry_run {
        removal.carry_out()?;
    }
    output::complain(&warnings);

    let removed = removal.packs.iter().map(|pack| ("pack", pack)).chain(removal.mods.iter().map(|it| ("mod", it)));
    match format {
        Format::Json => {
            let entry = |(kind, it): (&str, &Doomed)| json!({ "kind": kind, "id": it.id, "version": it.version });
            output::print_json(&json!({
                "removed": removed.map(entry).collect::<Value>(),
                "needed_by": { "saves": saves, "packs": removal.needed_by_packs, "mods": removal.needed_by_mods },
                "diagnostics": output::to_json(&warnings),
            }));
        }
        Format::Text => {
            let verb = if dry_run { "would remove" } else { "removed" };
            for (kind, Doomed { id, version, .. }) in removed {
                let version = version.as_ref().map(|version| format!(" {version}")).unwrap_or_default();
                output::print(format!("{verb} the {kind} `{id}`{version}"));
            }
        }
    }
    Ok(())
}
