//! JSON Schemas, compiled twice: by `jsonschema` to validate, and into shapes to walk beside a value.

mod bundle;
mod growth;
pub(super) mod json;
mod keywords;
mod library;
mod shape;
mod view;

use jsonschema::{PatternOptions, Validator};
use serde_json::Value;

use super::traced::Traced;
use crate::diagnostic::Diagnostic;
pub(super) use bundle::Compiled;
pub(super) use library::Library;
use shape::Shape;
pub(super) use shape::Types;
pub(super) use view::{View, is_variant_name};

/// Of one compiled pattern, in bytes.
const MAX_PATTERN_SIZE: usize = 1 << 20;

pub(super) struct Schema {
    pub json: Value,
    pub validator: Validator,
    /// The first is the root.
    shapes: Vec<Shape>,
    is_recursive: bool,
}

impl Schema {
    /// Takes a schema whose every `$ref` points into itself.
    pub fn compile(tree: &Traced) -> Result<Schema, Vec<Diagnostic>> {
        let mut shapes = shape::read_all(tree)?;
        let is_recursive = growth::check(&shapes).map_err(|error| vec![error])?;
        shape::link(&mut shapes);
        let json = tree.to_json();
        let validator = validator(&json).map_err(|error| {
            let place = tree.pointer(error.instance_path().as_str()).unwrap_or(tree);
            vec![Diagnostic::error(format!("this is not a valid schema: {error}")).at(place.span.clone())]
        })?;
        Ok(Schema { json, validator, shapes, is_recursive })
    }

    pub fn root(&self) -> View<'_> {
        View::of(&self.shapes, [0])
    }

    /// Whether validating would take exponential time, as a schema that refers to itself in two ways can.
    pub fn is_too_costly_for(&self, value: &Traced) -> bool {
        self.is_recursive && growth::is_too_costly(&self.shapes, value)
    }
}

/// Fetches nothing, and matches patterns in linear time.
fn validator(schema: &Value) -> Result<Validator, jsonschema::ValidationError<'static>> {
    jsonschema::options()
        .with_draft(jsonschema::Draft::Draft202012)
        .offline()
        .with_pattern_options(PatternOptions::regex().size_limit(MAX_PATTERN_SIZE))
        .build(schema)
}
