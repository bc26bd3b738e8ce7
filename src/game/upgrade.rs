//! Carries a save over to other mods than it was made with: what changed, what would be lost, and the state after.

use std::collections::BTreeSet;

use semver::Version;
use serde_json::Value;

use super::ids::{self, Lost, Reach};
use super::rules::Rules;
use super::run::Run;
use super::save::Save;
use super::transaction::Rejection;
use crate::diagnostic::Diagnostic;
use crate::mods::{ENGINE_MOD, Lock};
use crate::script::plain::Purpose;

/// How far a bot plays a state that lost something, before the player is offered it.
const TRIAL_COMMANDS: usize = 200;

/// A mod that was added (no `before`), removed (no `after`) or changed.
pub struct Change {
    pub id: String,
    pub before: Option<Version>,
    pub after: Option<Version>,
}

impl Change {
    /// The engine's own mod follows the program, and so is left out.
    pub fn between(before: &Lock, after: &Lock) -> Vec<Change> {
        let ids: BTreeSet<&str> = before.mods.iter().chain(&after.mods).map(|locked| locked.id.as_str()).collect();
        let change = |id: &str| {
            let [old, new] = [before, after].map(|lock| lock.mods.iter().find(|locked| locked.id == id));
            let [before, after] = [old, new].map(|locked| locked.map(|locked| locked.version.clone()));
            (old != new && id != ENGINE_MOD).then(|| Change { id: id.into(), before, after })
        };
        ids.into_iter().filter_map(change).collect()
    }
}

pub struct Upgrade {
    pub changes: Vec<Change>,
    pub lost: Vec<Lost>,
    /// After renames and migrations, and without what is lost.
    pub state: Result<Value, Diagnostic>,
}

impl Upgrade {
    pub fn of(save: &Save, rules: &Rules) -> Upgrade {
        let (changes, mut lost) = (Change::between(&save.lock, &rules.sources().mods.lock()), Vec::new());
        let state = migrated(save, rules).and_then(|state| {
            lost = ids::lost(&save.uses, &state, rules);
            match (&lost[..], &changes[..]) {
                ([], []) => Ok(state),
                ([], _) => draw(&state, rules).map(|()| state),
                _ => without(&lost, save, &state, rules),
            }
        });
        Upgrade { changes, lost, state }
    }
}

fn migrated(save: &Save, rules: &Rules) -> Result<Value, Diagnostic> {
    let mut state = save.state.clone();
    // The state itself remembers the migrations of absent mods, so that they do not run again when those come back.
    let remembered = state.as_object_mut().and_then(|state| state.remove("migrated"));
    let mut done: BTreeSet<String> = remembered.and_then(|ids| serde_json::from_value(ids).ok()).unwrap_or_default();
    done.extend(save.migrations.iter().cloned());
    let mut state = migrate("run", state, &done, rules)?;
    let absent: Vec<String> = done.into_iter().filter(|id| !rules.migrations().any(|known| known == id)).collect();
    if let Some(state) = state.as_object_mut().filter(|_| !absent.is_empty()) {
        state.insert("migrated".into(), absent.into());
    }
    Ok(state)
}

/// Applies the renames, then the `part` ("run" or "profile") of each migration that is not `done`.
pub(super) fn migrate(
    part: &str,
    mut value: Value,
    done: &BTreeSet<String>,
    rules: &Rules,
) -> Result<Value, Diagnostic> {
    rules.rename(&mut value);
    for id in rules.migrations().filter(|id| !done.contains(*id)) {
        let changed = rules.vm.call("migrate", (id, part, rules.vm.write(&value)?));
        let changed = changed.and_then(|changed| rules.vm.read(&changed, Purpose::State, "what it left"));
        value = changed.map_err(|error| error.note(format!("while running the migration `{id}`")))?;
    }
    Ok(value)
}

/// Takes out as little as leaves a run that plays.
fn without(lost: &[Lost], save: &Save, state: &Value, rules: &Rules) -> Result<Value, Diagnostic> {
    let attempt = |reach| {
        let mut state = state.clone();
        ids::remove(&mut state, &lost.iter().map(|lost| lost.id.as_str()).collect(), reach);
        match ids::lost(&save.uses, &state, rules).first() {
            Some(essential) => Err(essential.explain(None)),
            None => try_out(&state, rules).map(|()| state).map_err(|_| lost[0].explain(None)),
        }
    };
    attempt(Reach::Field).or_else(|_| attempt(Reach::Holder))
}

/// A state whose screen cannot be drawn is no update to offer.
fn draw(state: &Value, rules: &Rules) -> Result<(), Diagnostic> {
    let mut run = Run::open(rules, state)?;
    run.refit()?;
    run.view().map(drop)
}

fn try_out(state: &Value, rules: &Rules) -> Result<(), Rejection> {
    let mut run = Run::open(rules, state)?;
    run.refit()?.1.stuck.map_or(Ok(()), Err)?;
    for _ in 0..TRIAL_COMMANDS {
        run.view()?;
        match run.choose("random")? {
            Value::Null => break,
            command => run.submit_unchecked(&command)?,
        }
    }
    Ok(())
}
