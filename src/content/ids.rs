//! Ids of the form `mod:name`.

/// Makes a bare name the mod's own.
pub(super) fn qualify(id: &str, mod_id: &str) -> String {
    if id.contains(':') { id.to_owned() } else { format!("{mod_id}:{id}") }
}
