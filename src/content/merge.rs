//! Inheritance and defaults.

use super::MAX_DEPTH;
use super::conform::conform;
use super::schema::View;
use super::traced::{Data, Field, Form, Step, StepKind, Traced, find};
use super::work::Work;
use crate::diagnostic::Diagnostic;

/// Puts `own` over `base`: maps merge, and all else replaces.
pub(super) fn merge(base: &mut Traced, own: Traced) {
    let is_variant = base.form != Form::Plain || own.form != Form::Plain;
    let is_other_variant = is_variant && !own.fields().iter().all(|field| base.field(&field.key).is_some());
    match (&mut base.data, own.data) {
        (Data::Map(fields), Data::Map(own_fields)) if !is_other_variant => {
            let mut added = Vec::new();
            for field in own_fields {
                match find(fields, &field.key) {
                    Ok(index) => {
                        fields[index].key_span = field.key_span;
                        merge(&mut fields[index].value, field.value);
                    }
                    Err(_) => added.push(field),
                }
            }
            fields.append(&mut added);
            fields.sort_by(|a, b| a.key.cmp(&b.key));
            (base.span, base.steps) = (own.span, own.steps);
        }
        (_, data) => *base = Traced { data, span: own.span, form: own.form, steps: own.steps },
    }
}

/// Adds the default of every absent field, at any depth.
pub(super) fn fill_defaults(value: &mut Traced, view: &View, work: &mut Work) {
    fill(value, view, 0, work);
}

fn fill(value: &mut Traced, view: &View, depth: usize, work: &mut Work) {
    if value.scalar().is_some() || view.is_free() || work.budget.is_exhausted {
        return;
    }
    if depth > MAX_DEPTH {
        let error = Diagnostic::error(format!("defaults nest deeper than the limit of {MAX_DEPTH}"));
        return work.stop(error.at(value.span.clone()).help("a default cannot hold a value of its own schema"));
    }
    // The tag that picks a branch may itself be a default.
    add_absent_fields(value, view, work);
    let narrow = view.narrow(value, None);
    if narrow.is_free() {
        return;
    }
    if view.has_branches() {
        add_absent_fields(value, &narrow, work);
    }
    match &mut value.data {
        Data::List(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                fill(item, &narrow.item(index), depth + 1, work);
            }
        }
        Data::Map(fields) => {
            for field in fields.iter_mut().filter(|field| field.value.scalar().is_none()) {
                fill(&mut field.value, &narrow.field(&field.key), depth + 1, work);
            }
        }
        Data::Scalar(_) | Data::Invalid => {}
    }
}

fn add_absent_fields(value: &mut Traced, view: &View, work: &mut Work) {
    let Data::Map(fields) = &mut value.data else { return };
    for (key, default) in view.defaults() {
        if let Err(index) = find(fields, key)
            && !default.is_none()
            && let Some(mut value) = work.copy(default, &default.span)
        {
            conform(&mut value, &view.field(key), None, &mut work.problems);
            value.for_each_part(&mut |part| {
                part.steps = vec![Step { kind: StepKind::Default, span: part.span.clone() }]
            });
            fields.insert(index, Field { key: key.into(), key_span: default.span.clone(), value });
        }
    }
}
