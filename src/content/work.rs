//! What resolving a kind gathers and spends.

use super::ids::Scope;
use super::references::Reference;
use super::traced::{Data, Traced};
use crate::diagnostic::{Diagnostic, Span};

/// The cost of copying one value. Cheaper work, such as one comparison, costs 1.
const VALUE_COST: usize = 16;
/// Of a [`Step`](super::Step) in a value's history.
pub(super) const STEP_COST: usize = 4;
const BASE_VALUES: usize = 2_000_000;
const MAX_VALUES: usize = 8_000_000;

/// Bounds the copying that `extends`, defaults and patches do in one load, which small files can multiply.
pub(super) struct Budget {
    pub left: usize,
    /// Once set, resolving stops, and nothing more is reported about it.
    pub is_exhausted: bool,
}

impl Budget {
    /// Grows by one value for each byte of data, so that an honest large load fits.
    pub fn for_data(bytes: usize) -> Budget {
        Budget { left: (BASE_VALUES + bytes).min(MAX_VALUES) * VALUE_COST, is_exhausted: false }
    }
}

pub(super) struct Work<'a> {
    pub scope: &'a Scope<'a>,
    pub budget: &'a mut Budget,
    pub problems: Vec<Diagnostic>,
    pub references: Vec<Reference>,
}

impl Work<'_> {
    /// Tells whether the work may go ahead; if not, `span` takes the blame.
    pub fn spend(&mut self, cost: usize, span: &Span) -> bool {
        match self.budget.left.checked_sub(cost) {
            Some(left) => self.budget.left = left,
            None => self.stop(
                Diagnostic::error("the content grows past its size limit here")
                    .at(span.clone())
                    .note("`extends`, defaults and patches copy values; look for a large one that is copied often"),
            ),
        }
        !self.budget.is_exhausted
    }

    pub fn stop(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.budget.is_exhausted, true) {
            self.problems.push(error);
        }
    }

    pub fn copy(&mut self, value: &Traced, span: &Span) -> Option<Traced> {
        (!self.budget.is_exhausted && self.spend(cost(value), span)).then(|| value.clone())
    }

    /// Tells whether the mod that wrote `id` may name it, and reports it if not.
    pub fn can_name(&mut self, id: &str, span: &Span) -> bool {
        self.scope.check(id, span).map_err(|error| self.problems.push(error)).is_ok()
    }
}

pub(super) fn cost(value: &Traced) -> usize {
    let contents = match &value.data {
        Data::Scalar(scalar) => scalar.as_str().map_or(0, |text| text.len() / 8),
        Data::List(items) => items.iter().map(cost).sum(),
        Data::Map(fields) => fields.iter().map(|field| field.key.len() / 8 + cost(&field.value)).sum(),
        Data::Invalid => 0,
    };
    VALUE_COST + value.steps.len() * STEP_COST + contents
}
