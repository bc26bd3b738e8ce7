//! How the lab words what was done.

use serde_json::Value;

use crate::game::Deed;
use crate::shell::widgets::Words;

const LONGEST_TITLE: usize = 40;
const LONGEST_SPELLING: usize = 200;

/// Commands have no names for players, so `end_turn` is "End turn". `None` is the start of the run.
pub fn title(deed: Option<&Deed>, words: Words) -> String {
    let action = match deed {
        None => return words.say("lab.start", Value::Null),
        Some(Deed::Lua(_) | Deed::Typed(_)) => return words.say("lab.tab.console", Value::Null),
        Some(Deed::Command(action) | Deed::Tool(_, action)) => action,
    };
    let name = action["type"].as_str().and_then(|id| id.rsplit(':').next()).unwrap_or_default().replace('_', " ");
    let mut letters = name.chars().take(LONGEST_TITLE);
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Exactly: a command as its type and then its fields.
pub fn spelling(deed: &Deed) -> String {
    let spell = |action: &Value| {
        let fields = action.as_object().into_iter().flatten().filter(|(key, _)| *key != "type");
        fields.fold(action["type"].as_str().unwrap_or_default().to_owned(), |text, (key, value)| {
            format!("{text} {key}={value}")
        })
    };
    let whole = match deed {
        Deed::Command(command) => spell(command),
        Deed::Lua(code) | Deed::Typed(code) => format!("> {code}"),
        Deed::Tool(tool, action) => format!("{tool} {}", spell(action)),
    };
    whole.chars().take(LONGEST_SPELLING).collect()
}
