//! Puts `jsonschema`'s errors in a modder's terms, at the place that wrote the faulty value.

use std::collections::BTreeSet;

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Fault;
use serde_json::Value;

use super::schema::{Schema, is_variant_name};
use super::traced::{Data, Form, Traced, escape_segment, segments};
use super::validate::{Extent, push_item, push_key};
use super::wording::{MISSING_FIELD, demand, describe, not_an_option, type_names, unknown_field, unknown_name};
use crate::diagnostic::{Diagnostic, nearest};

pub(super) struct Explainer<'a> {
    pub tree: &'a Traced,
    pub schema: &'a Schema,
    pub extent: Extent,
    /// The pointers of the fields that were already reported as unknown.
    pub unknown: BTreeSet<String>,
    pub problems: &'a mut Vec<Diagnostic>,
}

impl Explainer<'_> {
    pub fn explain(&mut self, error: &ValidationError) {
        let pointer = error.instance_path().as_str();
        let place = self.tree.pointer(pointer).unwrap_or(self.tree);
        let is_about_form = matches!(error.kind(), Fault::Type { .. } | Fault::Enum { .. });
        if matches!(place.data, Data::Invalid) || (self.extent == Extent::Part && !is_about_form) {
            return;
        }
        match error.kind() {
            Fault::AnyOf { context } | Fault::OneOfNotValid { context } => self.union(pointer, place, context),
            Fault::Required { property } => self.missing(pointer, place, property.as_str().unwrap_or_default()),
            Fault::AdditionalProperties { unexpected } | Fault::UnevaluatedProperties { unexpected } => {
                unexpected.iter().for_each(|key| self.unexpected(pointer, place, key));
            }
            Fault::PropertyNames { error } => self.bad_key(place, error),
            Fault::Enum { options } => {
                let options = Vec::from_iter(options.as_array().into_iter().flatten());
                self.problems.push(not_an_option(&self.subject(pointer), place, &options));
            }
            Fault::FalseSchema if !place.fields().is_empty() && self.has_unknown_fields(pointer) => {}
            fault => {
                let message = match demand(fault) {
                    Some(demand) => format!("{} must {demand}, found {}", self.subject(pointer), describe(place)),
                    None => format!("{} is not valid: {}", self.subject(pointer), error.masked_with("it")),
                };
                self.problems.push(Diagnostic::error(message).at(place.span.clone()));
            }
        }
    }

    fn has_unknown_fields(&self, pointer: &str) -> bool {
        let prefix = format!("{pointer}/");
        self.unknown.range(prefix.clone()..).next().is_some_and(|unknown| unknown.starts_with(&prefix))
    }

    fn missing(&mut self, pointer: &str, place: &Traced, name: &str) {
        let is_misspelt = place.fields().iter().any(|field| {
            self.unknown.contains(&child_pointer(pointer, &field.key)) && nearest(&field.key, [name]).is_some()
        });
        if !is_misspelt {
            let within = if pointer.is_empty() { String::new() } else { format!(" in {}", self.subject(pointer)) };
            self.problems.push(Diagnostic::error(format!("{MISSING_FIELD} `{name}`{within}")).at(place.span.clone()));
        }
    }

    fn unexpected(&mut self, pointer: &str, place: &Traced, key: &str) {
        // A closed schema that the root takes in through `$ref` has never heard of the fragments.
        let is_from_fragment = pointer.is_empty() && key.contains(':') && self.schema.root().declares(key);
        if let Some(field) = place.field(key).filter(|_| !is_from_fragment)
            && self.unknown.insert(child_pointer(pointer, key))
        {
            self.problems.push(unknown_field(key, &field.key_span, &BTreeSet::new()));
        }
    }

    fn bad_key(&mut self, map: &Traced, error: &ValidationError) {
        let key = error.instance().as_str().unwrap_or_default();
        let span = map.field(key).map_or(&map.span, |field| &field.key_span);
        self.problems.push(match error.kind() {
            Fault::Enum { options } => unknown_name(
                "key",
                key,
                span,
                &options.as_array().into_iter().flatten().filter_map(Value::as_str).collect(),
            ),
            fault => {
                let demand = demand(fault).unwrap_or_else(|| "be one that the schema allows".into());
                Diagnostic::error(format!("the key `{key}` must {demand}")).at(span.clone())
            }
        });
    }

    /// Reports the errors of the branch that the value was meant for, or else what the branches are.
    fn union(&mut self, pointer: &str, place: &Traced, branches: &[Vec<ValidationError>]) {
        let meant = branches.iter().filter(|errors| !errors.iter().any(|error| rules_out(error, pointer)));
        if let Some(errors) = meant.min_by_key(|errors| errors.len()) {
            return errors.iter().for_each(|error| self.explain(error));
        }
        let variants = self.variants_with_data(pointer);
        let mut offers = Offers { values: variants.iter().collect(), ..Offers::default() };
        branches.iter().for_each(|errors| offers.add(errors, pointer));
        let tag = offers.tags.first().and_then(|(pointer, _)| Some((*pointer, self.tree.pointer(pointer)?)));
        let is_named = place.scalar().is_some_and(|value| !value.is_null()) || place.form != Form::Plain;
        let problem = if let Some((tag_pointer, tag)) = tag {
            let options = offers.tags.iter().filter(|(other, _)| *other == tag_pointer).map(|(_, value)| *value);
            not_an_option(&self.subject(tag_pointer), tag, &options.collect::<Vec<_>>())
        } else if !offers.values.is_empty() && (is_named || offers.types.is_empty()) {
            not_an_option(&self.subject(pointer), place, &offers.values)
        } else {
            let wanted = Vec::from_iter(offers.types).join(" or ");
            let message = format!("{} must be {wanted}, found {}", self.subject(pointer), describe(place));
            Diagnostic::error(message).at(place.span.clone())
        };
        self.problems.push(problem);
    }

    /// The validator says only that their branches want a map, so their names come from the schema.
    fn variants_with_data(&self, pointer: &str) -> Vec<Value> {
        let (mut place, mut view) = (self.tree, self.schema.root());
        for name in segments(pointer) {
            let Some(child) = place.child(&name) else { break };
            view = view.narrow(place, None);
            view = match name.parse() {
                Ok(index) if !place.items().is_empty() => view.item(index),
                _ => view.field(&name),
            };
            place = child;
        }
        view.widen().field_names().into_iter().filter(|name| is_variant_name(name)).map(Value::from).collect()
    }

    fn subject(&self, pointer: &str) -> String {
        let mut path = String::new();
        let mut place = self.tree;
        for name in segments(pointer) {
            let Some(child) = place.child(&name) else { break };
            match name.parse() {
                Ok(index) if !place.items().is_empty() => push_item(&mut path, child, index, false),
                _ => push_key(&mut path, &name),
            }
            place = child;
        }
        if path.is_empty() { "this value".into() } else { format!("`{path}`") }
    }
}

/// What the branches of a union would have taken.
#[derive(Default)]
struct Offers<'e> {
    types: BTreeSet<String>,
    /// Constants, and the names of variants with data.
    values: Vec<&'e Value>,
    /// The pointer and value of each field that tells the branches apart.
    tags: Vec<(&'e str, &'e Value)>,
}

impl<'e> Offers<'e> {
    fn add(&mut self, errors: &'e [ValidationError], pointer: &str) {
        for error in errors.iter().filter(|error| rules_out(error, pointer)) {
            let at = error.instance_path().as_str();
            match error.kind() {
                Fault::Type { kind } => self.types.extend([type_names(kind)]),
                Fault::Required { property } => self.values.push(property),
                Fault::AnyOf { context } | Fault::OneOfNotValid { context } => {
                    context.iter().for_each(|errors| self.add(errors, pointer));
                }
                fault if at == pointer => self.values.extend(allowed_values(fault)),
                fault => self.tags.extend(allowed_values(fault).iter().map(|value| (at, value))),
            }
        }
    }
}

fn allowed_values(fault: &Fault) -> &[Value] {
    match fault {
        Fault::Constant { expected_value } => std::slice::from_ref(expected_value),
        Fault::Enum { options } => options.as_array().map_or(&[], Vec::as_slice),
        _ => &[],
    }
}

/// Whether the error shows that the value at `pointer` was not meant for this branch at all.
fn rules_out(error: &ValidationError, pointer: &str) -> bool {
    let depth = error.instance_path().as_str().strip_prefix(pointer).map(|rest| rest.matches('/').count());
    match (error.kind(), depth) {
        (Fault::Type { .. } | Fault::Enum { .. } | Fault::Constant { .. }, Some(0)) => true,
        (Fault::Required { property }, Some(0)) => property.as_str().is_some_and(is_variant_name),
        (Fault::AnyOf { context } | Fault::OneOfNotValid { context }, Some(0)) => {
            context.iter().all(|errors| errors.iter().any(|error| rules_out(error, pointer)))
        }
        (fault, Some(1)) => allowed_values(fault).len() == 1,
        _ => false,
    }
}

fn child_pointer(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", escape_segment(key))
}
