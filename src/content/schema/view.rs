//! The subschemas that apply at one place in a value.
//!
//! Ids are qualified and defaults filled in before a value is whole, so a `oneOf` branch cannot be picked by
//! validating. It is picked by type, by `const` and `enum` fields, and by which fields are there.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde_json::Value;

use super::shape::{Shape, ShapeId, Types, Union};
use crate::content::traced::{Data, Traced, same_scalar};
use crate::content::validate::Mark;

#[derive(Clone)]
pub(in crate::content) struct View<'s> {
    all: &'s [Shape],
    ids: Cow<'s, [ShapeId]>,
    choice: Choice,
}

/// How picking the branches went.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Choice {
    Made,
    Ambiguous,
    NothingFits,
}

/// How far a value is from a branch; the least is the best.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
struct Misfit {
    missing: usize,
    unknown: usize,
    /// The branch does not name this very value.
    is_general: bool,
}

impl<'s> View<'s> {
    pub(super) fn of(all: &'s [Shape], ids: impl IntoIterator<Item = ShapeId>) -> View<'s> {
        let mut view = View { all, ids: Cow::Borrowed(&[]), choice: Choice::Made };
        ids.into_iter().for_each(|id| view.add(id));
        view
    }

    fn add(&mut self, id: ShapeId) {
        let closure = &self.all[id].closure;
        if self.ids.is_empty() {
            self.ids = Cow::Borrowed(closure);
            return;
        }
        for member in closure {
            if !self.ids.contains(member) {
                self.ids.to_mut().push(*member);
            }
        }
    }

    fn shapes(&self) -> impl Iterator<Item = &'s Shape> {
        self.ids.iter().map(|&id| &self.all[id])
    }

    /// Whether the schema has nothing to say here, or says that the value is to be left alone.
    pub fn is_free(&self) -> bool {
        self.ids.is_empty() || self.shapes().any(|shape| shape.is_free)
    }

    pub fn field(&self, key: &str) -> View<'s> {
        let is_free = self.is_free();
        View::of(self.all, self.shapes().filter(|_| !is_free).flat_map(|shape| shape.field(key)))
    }

    pub fn item(&self, index: usize) -> View<'s> {
        View::of(self.all, self.shapes().filter_map(|shape| shape.item(index)))
    }

    pub fn mark(&self) -> Option<&'s Mark> {
        self.shapes().find_map(|shape| shape.mark.as_ref())
    }

    /// What a key of this map refers to.
    pub fn key_mark(&self, key: &str) -> Option<&'s Mark> {
        let names = View::of(self.all, self.shapes().filter_map(|shape| shape.property_names)).widen();
        let mark = names.mark().filter(|mark| mark.is_id())?;
        let is_fixed = self.shapes().any(|shape| shape.properties.contains_key(key))
            || names.values().any(|value| value.as_str() == Some(key));
        (!is_fixed).then_some(mark)
    }

    /// The full form of a key that a mod wrote: an id, or the name of a field from its own fragment.
    pub fn qualified_key(&self, key: &str, mod_id: &str) -> Option<String> {
        if key.contains(':') || self.shapes().any(|shape| shape.properties.contains_key(key)) {
            return None;
        }
        let qualified = format!("{mod_id}:{key}");
        (self.key_mark(key).is_some() || self.declares(&qualified)).then_some(qualified)
    }

    pub fn declares(&self, key: &str) -> bool {
        self.shapes().any(|shape| shape.declared(key).next().is_some())
    }

    pub fn field_names(&self) -> BTreeSet<&'s str> {
        self.shapes().flat_map(|shape| shape.properties.keys()).map(String::as_str).collect()
    }

    /// Whether a map may have this key. One that lists `properties` is closed unless it says otherwise.
    pub fn allows(&self, key: &str) -> bool {
        // An `if` is judged roughly, so the fields of both outcomes pass.
        let outcomes = || View::of(self.all, self.shapes().flat_map(|shape| shape.outcomes).flatten()).widen();
        self.declares(key)
            || self.choice != Choice::Made
            || self.is_free()
            || self.shapes().any(|shape| shape.other_properties.is_some())
            || !self.shapes().any(|shape| shape.lists_its_fields)
            || outcomes().declares(key)
    }

    /// Each field that has a default, with the first default given.
    pub fn defaults(&self) -> impl Iterator<Item = (&'s str, &'s Traced)> {
        let all = self.all;
        self.shapes().flat_map(|shape| &shape.properties).filter_map(move |(key, &id)| {
            Some((key.as_str(), all[id].closure.iter().find_map(|&member| all[member].default.as_ref())?))
        })
    }

    /// Every value that an `enum` or `const` names.
    pub fn values(&self) -> impl Iterator<Item = &'s Value> {
        self.shapes().flat_map(|shape| shape.values.iter().flatten())
    }

    pub fn types(&self) -> Types {
        self.shapes().filter_map(|shape| shape.types).fold(Types::ANY, |a, b| Types(a.0 & b.0))
    }

    /// Whether the name in `Name(field: 1)` is only decoration here.
    pub fn ignores_name(&self, name: &str) -> bool {
        let wide = self.widen();
        if wide.is_free() || wide.declares(name) {
            return false;
        }
        let fields = wide.field_names();
        if !fields.is_empty() {
            return !fields.iter().all(|field| is_variant_name(field));
        }
        // A map of numbers cannot be meant to hold the struct under its name.
        !wide.field(name).types().meets(Types::MAP) || wide.shapes().any(|shape| shape.lists_its_fields)
    }

    pub fn has_branches(&self) -> bool {
        self.shapes().any(|shape| shape.alternatives().next().is_some())
    }

    /// With every branch, for a place that has no value yet.
    pub fn widen(&self) -> View<'s> {
        let mut view = self.clone();
        let mut next = 0;
        while let Some(&id) = view.ids.get(next) {
            self.all[id].alternatives().for_each(|branch| view.add(branch));
            next += 1;
        }
        view
    }

    /// With the branches that fit `value`, which is about to be merged over `base`.
    pub fn narrow(&self, value: &Traced, base: Option<&Traced>) -> View<'s> {
        let mut view = self.clone();
        let mut next = 0;
        while let Some(&id) = view.ids.get(next) {
            let shape = &self.all[id];
            for union in &shape.unions {
                match self.choose(union, value, base) {
                    Ok(branches) => branches.into_iter().for_each(|branch| view.add(branch)),
                    Err(choice) => view.choice = view.choice.max(choice),
                }
            }
            if let Some(condition) = shape.condition {
                let holds = View::of(self.all, [condition]).misfit(value, base).is_some_and(|fit| fit.missing == 0);
                shape.outcomes[usize::from(!holds)].into_iter().for_each(|outcome| view.add(outcome));
            }
            next += 1;
        }
        view
    }

    /// Whether the value has a type, and a spelling, that can stand here.
    pub fn could_hold(&self, value: &Traced) -> bool {
        self.misfit(value, None).is_some()
    }

    fn choose(&self, union: &Union, value: &Traced, base: Option<&Traced>) -> Result<Vec<ShapeId>, Choice> {
        let rate = |&branch: &ShapeId| Some((View::of(self.all, [branch]).misfit(value, base)?, branch));
        let mut fits: Vec<(Misfit, ShapeId)> = union.branches.iter().filter_map(rate).collect();
        fits.sort_by_key(|(fit, _)| (fit.missing + fit.unknown, *fit));
        match fits.as_slice() {
            [] => Err(Choice::NothingFits),
            [(best, _), (second, _), ..] if best == second && best.missing > 0 => Err(Choice::Ambiguous),
            // The branches of an `anyOf` can share out a map's fields.
            [(best, _), ..] if !union.is_exclusive && best.missing == 0 && best.unknown > 0 => {
                Ok(fits.iter().filter(|(fit, _)| fit.missing == 0).map(|(_, branch)| *branch).collect())
            }
            [(_, branch), ..] => Ok(vec![*branch]),
        }
    }

    /// `None` if the value cannot be meant for this view.
    fn misfit(&self, value: &Traced, base: Option<&Traced>) -> Option<Misfit> {
        let view = self.narrow(value, base);
        if view.choice == Choice::NothingFits || !view.types().meets(Types::of(value)) || view.excludes(value) {
            return None;
        }
        let is_general = view.values().next().is_none();
        let mut misfit = Misfit { missing: usize::from(view.choice == Choice::Ambiguous), unknown: 0, is_general };
        if !matches!(value.data, Data::Map(_)) {
            return Some(misfit);
        }
        let get = |key: &str| value.get(key).or_else(|| base?.get(key));
        for shape in view.shapes() {
            for key in shape.required.iter().filter(|key| get(key).is_none()) {
                if is_variant_name(key) {
                    return None;
                }
                misfit.missing += usize::from(!view.defaults().any(|(name, _)| name == key));
            }
            for (key, &id) in &shape.properties {
                let field = View::of(self.all, [id]);
                if get(key).is_some_and(|tag| field.excludes(tag)) {
                    // One allowed value makes the field a tag; a miss among several may be a slip of the pen.
                    field.values().nth(1)?;
                    misfit.missing += 1;
                }
            }
        }
        misfit.unknown = value.fields().iter().filter(|field| !view.allows(&field.key)).count();
        Some(misfit)
    }

    fn excludes(&self, value: &Traced) -> bool {
        let mut lists = self.shapes().filter_map(|shape| shape.values.as_ref());
        lists.any(|values| match &value.data {
            Data::Scalar(scalar) => !values.iter().any(|allowed| same_scalar(allowed, scalar)),
            Data::List(_) | Data::Map(_) => !values.contains(&value.to_json()),
            Data::Invalid => false,
        })
    }
}

/// Variants are capitalised, and fields are not.
pub(in crate::content) fn is_variant_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}
