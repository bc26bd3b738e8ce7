//! Reads a written value the way its schema means it, before it is merged with or compared to another.

use serde_json::Value;

use super::MAX_INTEGER;
use super::ids::qualify;
use super::ron::{past_exact_integers, repeated};
use super::schema::View;
use super::traced::{Data, Field, Form, Traced};
use super::validate::Mark;
use crate::diagnostic::Diagnostic;

/// Qualifies bare ids, drops the names of plain structs, and makes `5.0` an integer where one is wanted.
/// `base` is what the value will be merged over, which may hold the tag that picks a `oneOf` branch.
pub(super) fn conform(value: &mut Traced, view: &View, base: Option<&Traced>, problems: &mut Vec<Diagnostic>) {
    if view.is_free() {
        return;
    }
    if value.form == Form::NamedStruct
        && let Data::Map(fields) = &mut value.data
        && view.ignores_name(&fields[0].key)
    {
        *value = fields.remove(0).value;
    }
    let view = view.narrow(value, base);
    match &mut value.data {
        Data::Scalar(Value::String(id)) if view.mark().is_some_and(Mark::is_id) && !id.contains(':') => {
            *id = qualify(id, &value.span.file.mod_id);
        }
        Data::Scalar(scalar) if scalar.is_f64() && view.types().is_integer() => {
            let number = scalar.as_f64().unwrap_or_default();
            if number.abs() > MAX_INTEGER as f64 {
                problems.push(past_exact_integers().at(value.span.clone()));
                value.data = Data::Invalid;
            } else if number.fract() == 0.0 {
                *scalar = Value::from(number as i64);
            }
        }
        Data::List(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                conform(item, &view.item(index), None, problems);
            }
        }
        Data::Map(fields) if !view.is_free() => {
            qualify_keys(fields, &view, problems);
            for Field { key, value, .. } in fields {
                conform(value, &view.field(key), base.and_then(|base| base.get(key)), problems);
            }
        }
        _ => {}
    }
}

fn qualify_keys(fields: &mut Vec<Field>, view: &View, problems: &mut Vec<Diagnostic>) {
    let mut changed = false;
    for field in fields.iter_mut() {
        if let Some(key) = view.qualified_key(&field.key, &field.key_span.file.mod_id) {
            field.key = key;
            changed = true;
        }
    }
    if changed {
        fields.sort_by(|a, b| (&a.key, a.key_span.range.start).cmp(&(&b.key, b.key_span.range.start)));
        fields.dedup_by(|second, first| {
            let is_repeat = first.key == second.key;
            problems.extend(is_repeat.then(|| repeated("key", &first.key, &first.key_span, &second.key_span)));
            is_repeat
        });
    }
}
