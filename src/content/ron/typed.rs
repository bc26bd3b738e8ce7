//! Reads one of the engine's own formats into its Rust type.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;

use super::Node;
use crate::content::conform::conform;
use crate::content::schema::{self, Schema};
use crate::content::traced::Traced;
use crate::content::validate::{Extent, validate};
use crate::diagnostic::Diagnostic;
use crate::text_file::TextFile;

/// Checks the file against the type's schema first, so that every problem is reported and not only serde's first.
pub fn read<T: DeserializeOwned + JsonSchema>(file: &Arc<TextFile>) -> Result<(T, Node), Vec<Diagnostic>> {
    let mut problems = Vec::new();
    let Some(node) = super::parse_leniently(file, &mut problems) else { return Err(problems) };
    let schema = schema_of::<T>();
    let mut tree = Traced::from_node(&node);
    conform(&mut tree, &schema.root(), None, &mut problems);
    let checked = validate(&mut tree, &schema, Extent::Whole);
    problems.extend(checked.problems);
    match serde_path_to_error::deserialize(checked.value) {
        Ok(value) if problems.is_empty() => return Ok((value, node)),
        Ok(_) => {}
        Err(error) => add_serde_error(&error, &tree, &mut problems),
    }
    problems.sort_by_key(|problem| problem.span().map(|span| span.range.start));
    Err(problems)
}

/// Serde adds what a schema cannot say, such as why a string is no version.
fn add_serde_error(
    error: &serde_path_to_error::Error<serde_json::Error>,
    tree: &Traced,
    problems: &mut Vec<Diagnostic>,
) {
    let mut place = tree;
    for segment in error.path() {
        let child = match segment {
            Segment::Seq { index } => place.child(&index.to_string()),
            Segment::Map { key } | Segment::Enum { variant: key } => place.child(key),
            Segment::Unknown => None,
        };
        place = child.unwrap_or(place);
    }
    let reason = error.inner().to_string();
    let is_about_shape = ["invalid type", "unknown ", "missing field"].iter().any(|start| reason.starts_with(start));
    if problems.is_empty() || (place.as_str().is_some() && !is_about_shape) {
        problems.retain(|problem| problem.span() != Some(&place.span));
        problems.push(Diagnostic::error(format!("`{}` is not valid: {reason}", error.path())).at(place.span.clone()));
    }
}

fn schema_of<T: JsonSchema>() -> Arc<Schema> {
    static COMPILED: Mutex<BTreeMap<String, Arc<Schema>>> = Mutex::new(BTreeMap::new());
    let compile = || {
        let text = schemars::schema_for!(T).as_value().to_string();
        let file = TextFile::new(crate::mods::ENGINE_MOD, &T::schema_name(), &text);
        let tree = schema::json::parse(&file).expect("schemars writes sound JSON");
        Arc::new(Schema::compile(&tree).expect("schemars writes sound schemas"))
    };
    COMPILED.lock().unwrap_or_else(PoisonError::into_inner).entry(T::schema_id().into()).or_insert_with(compile).clone()
}
