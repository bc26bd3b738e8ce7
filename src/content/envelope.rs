//! The JSON Schema of a data file, for editors. `data_file` reads the same format with positions.

#![expect(dead_code, reason = "these types only describe the format")]

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde_json::Value;

pub fn data_file_schema() -> Value {
    schemars::schema_for!(DataFile).to_value()
}

/// A `.ron` file under a mod's `data/`, holding records of one kind. A bare id is the mod's own.
#[derive(JsonSchema)]
#[schemars(title = "Riftloom data file", deny_unknown_fields)]
struct DataFile {
    /// The kind of every record in the file, such as `emblem:weapon`.
    kind: String,
    /// New records, by id.
    define: Option<BTreeMap<String, Definition>>,
    /// Changes to records, by id and then by path.
    patch: Option<BTreeMap<String, BTreeMap<String, Operator>>>,
    /// Changes to every matching record of any mod, made after all other patches.
    patch_where: Option<Vec<PatchWhere>>,
    /// The ids of records to take out.
    remove: Option<Vec<String>>,
}

/// A record. Its other fields are those of the kind's schema.
#[derive(JsonSchema)]
struct Definition {
    /// The id of a record of the same kind to start from.
    extends: Option<String>,
    /// Makes the record only a parent for others.
    r#abstract: Option<bool>,
    #[schemars(flatten)]
    fields: BTreeMap<String, Value>,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct PatchWhere {
    /// The value that a record must have at each path.
    r#where: BTreeMap<String, Value>,
    /// The changes, by path.
    patch: BTreeMap<String, Operator>,
}

/// A change at a path such as `range.max`, `items[0]` or `phases[cracked].speed`.
#[derive(JsonSchema)]
enum Operator {
    /// Replaces the value, or adds the field.
    Set(Value),
    /// Takes out the field or the list item.
    Unset,
    /// Adds to a number.
    Add(f64),
    /// Multiplies a number. An integer field rounds half away from zero.
    Mul(f64),
    /// Adds items to the end of a list.
    Append(Vec<Value>),
    /// Takes items out of a list, by value or id, or keys out of a map.
    Remove(Vec<Value>),
    /// Adds items before the one with this value or id.
    InsertBefore(Value, Vec<Value>),
    /// Adds items after the one with this value or id.
    InsertAfter(Value, Vec<Value>),
}
