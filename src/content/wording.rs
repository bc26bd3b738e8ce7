//! The phrases that errors about values share.

use std::collections::BTreeSet;

use jsonschema::error::{TypeKind, ValidationErrorKind as Fault};
use serde_json::Value;

use super::traced::{Data, Form, Traced};
use crate::diagnostic::{Diagnostic, Span, nearest};

/// How the message of a missing field starts.
pub(super) const MISSING_FIELD: &str = "missing field";
const MAX_LISTED: usize = 24;

/// Completes "it must …".
pub(super) fn demand(fault: &Fault) -> Option<String> {
    Some(match fault {
        Fault::Type { kind } => format!("be {}", type_names(kind)),
        Fault::Constant { expected_value } => format!("be {expected_value}"),
        Fault::Minimum { limit } => format!("be at least {limit}"),
        Fault::Maximum { limit } => format!("be at most {limit}"),
        Fault::ExclusiveMinimum { limit } => format!("be more than {limit}"),
        Fault::ExclusiveMaximum { limit } => format!("be less than {limit}"),
        Fault::MultipleOf { multiple_of } => format!("be a multiple of {multiple_of}"),
        Fault::MinItems { limit } => format!("have at least {}", count(*limit, "item")),
        Fault::MaxItems { limit } => format!("have at most {}", count(*limit, "item")),
        Fault::MinLength { limit } => format!("have at least {}", count(*limit, "character")),
        Fault::MaxLength { limit } => format!("have at most {}", count(*limit, "character")),
        Fault::MinProperties { limit } => format!("have at least {}", count(*limit, "field")),
        Fault::MaxProperties { limit } => format!("have at most {}", count(*limit, "field")),
        Fault::Pattern { pattern } => format!("match the pattern `{pattern}`"),
        Fault::UniqueItems => "hold no item twice".into(),
        Fault::OneOfMultipleValid { .. } => "fit only one of the forms that its schema allows".into(),
        Fault::FalseSchema => "be left out".into(),
        _ => return None,
    })
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn type_names(kind: &TypeKind) -> String {
    let name = |json_type: jsonschema::JsonType| match json_type.to_string().as_str() {
        "null" => "`None`",
        "boolean" => "`true` or `false`",
        "integer" => "an integer",
        "number" => "a number",
        "string" => "a string",
        "array" => "a list",
        _ => "a struct or map",
    };
    match kind {
        TypeKind::Single(only) => name(*only).into(),
        TypeKind::Multiple(several) => several.iter().map(name).collect::<Vec<_>>().join(" or "),
    }
}

pub(super) fn describe(value: &Traced) -> String {
    match &value.data {
        Data::Scalar(Value::String(text)) if text.chars().nth(40).is_some() => {
            format!("\"{}…\"", text.chars().take(40).collect::<String>())
        }
        Data::Scalar(Value::Null) | Data::Invalid => "`None`".into(),
        Data::Scalar(scalar) => scalar.to_string(),
        Data::List(items) => format!("a list of {}", count(items.len() as u64, "item")),
        Data::Map(fields) if value.form != Form::Plain && fields.len() == 1 => format!("`{}(..)`", fields[0].key),
        Data::Map(_) => "a struct or map".into(),
    }
}

pub(super) fn not_an_option(subject: &str, value: &Traced, options: &[&Value]) -> Diagnostic {
    let names: BTreeSet<&str> = options.iter().filter_map(|option| option.as_str()).collect();
    let variant = value.fields().first().filter(|_| value.form != Form::Plain).map(|field| field.key.as_str());
    match value.as_str().or(variant) {
        Some(name) if names.contains(name) => {
            let problem = if variant.is_some() { "takes no value" } else { "needs a value in parentheses" };
            Diagnostic::error(format!("the variant `{name}` {problem}")).at(value.span.clone())
        }
        Some(name) if !names.is_empty() => unknown_name("variant", name, &value.span, &names),
        _ => {
            let listed: Vec<String> = options.iter().take(MAX_LISTED).map(ToString::to_string).collect();
            let message = format!("{subject} must be one of {}, found {}", listed.join(", "), describe(value));
            Diagnostic::error(message).at(value.span.clone())
        }
    }
}

pub(super) fn unknown_field(key: &str, span: &Span, known: &BTreeSet<&str>) -> Diagnostic {
    match known.iter().find(|name| name.split_once(':').is_some_and(|(_, bare)| bare == key)) {
        Some(full) => Diagnostic::error(format!("unknown field `{key}`"))
            .at(span.clone())
            .help(format!("another mod adds this field; write it in a map, as `{{ \"{full}\": .. }}`")),
        None => unknown_name("field", key, span, known),
    }
}

pub(super) fn unknown_name(noun: &str, name: &str, span: &Span, known: &BTreeSet<&str>) -> Diagnostic {
    let error = Diagnostic::error(format!("unknown {noun} `{name}`")).at(span.clone());
    if let Some(near) = nearest(name, known.iter().copied()) {
        return error.help(format!("did you mean `{near}`?"));
    }
    if known.is_empty() {
        return error;
    }
    let listed: Vec<String> = known.iter().take(MAX_LISTED).map(|name| format!("`{name}`")).collect();
    let more = if known.len() > MAX_LISTED { ", …" } else { "" };
    error.help(format!("expected one of {}{more}", listed.join(", ")))
}
