//! Refuses schemas whose `$ref`s would make compiling or validating run away.

use std::collections::BTreeMap;

use super::shape::{Shape, ShapeId};
use crate::content::traced::Traced;
use crate::diagnostic::Diagnostic;

/// The most subschemas, with every `$ref` written out, and how deep they may nest.
const WHOLE_LIMITS: (usize, usize) = (50_000, 128);
/// The same for the subschemas that test one value.
const IN_PLACE_LIMITS: (usize, usize) = (2_000, 32);
/// Of subschemas applied to one record.
const MAX_TESTS: usize = 2_000_000;

/// Tells whether the schema is recursive.
pub(super) fn check(shapes: &[Shape]) -> Result<bool, Diagnostic> {
    let mut in_place = Measure::new(shapes, false);
    for id in 0..shapes.len() {
        in_place.visit(id, 0)?;
    }
    let mut whole = Measure::new(shapes, true);
    whole.visit(0, 0)?;
    Ok(whole.is_recursive)
}

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    Open,
    Done { size: usize, height: usize },
}

struct Measure<'a> {
    shapes: &'a [Shape],
    /// Whether to enter fields and items, where a loop is sound because each turn takes a smaller value.
    descends: bool,
    visits: Vec<Visit>,
    is_recursive: bool,
}

impl<'a> Measure<'a> {
    fn new(shapes: &'a [Shape], descends: bool) -> Self {
        Measure { shapes, descends, visits: vec![Visit::NotYet; shapes.len()], is_recursive: false }
    }

    fn visit(&mut self, id: ShapeId, depth: usize) -> Result<(usize, usize), Diagnostic> {
        let shape = &self.shapes[id];
        let error = |message: String| Diagnostic::error(message).at(shape.span.clone());
        let descends = self.descends;
        let (max_size, max_height) = if descends { WHOLE_LIMITS } else { IN_PLACE_LIMITS };
        let too_deep = || error(format!("this schema's `$ref`s nest deeper than the limit of {max_height}"));
        match self.visits[id] {
            Visit::Done { size, height } => return Ok((size, height)),
            Visit::Open if descends => {
                self.is_recursive = true;
                return Ok((1, 1));
            }
            Visit::Open => {
                return Err(error("this schema's `$ref`s form a cycle".into())
                    .note("a schema may refer to itself only for a field or an item"));
            }
            Visit::NotYet if depth > max_height => return Err(too_deep()),
            Visit::NotYet => self.visits[id] = Visit::Open,
        }
        let (mut size, mut height) = (1, 1);
        for child in shape.in_place().chain(shape.nested().filter(|_| descends)) {
            let (child_size, child_height) = self.visit(child, depth + 1)?;
            size += child_size;
            height = height.max(child_height + 1);
        }
        if height > max_height {
            return Err(too_deep());
        }
        if size > max_size {
            return Err(error(format!("this schema's `$ref`s expand past the limit of {max_size} subschemas")));
        }
        self.visits[id] = Visit::Done { size, height };
        Ok((size, height))
    }
}

pub(super) fn is_too_costly(shapes: &[Shape], value: &Traced) -> bool {
    count_tests(shapes, value, BTreeMap::from([(0, 1)]), &mut { MAX_TESTS }).is_none()
}

/// `entered` counts the ways in which each shape is reached. Gives up when `left` runs out.
fn count_tests(shapes: &[Shape], value: &Traced, entered: BTreeMap<ShapeId, usize>, left: &mut usize) -> Option<()> {
    let mut applied = BTreeMap::<ShapeId, usize>::new();
    let mut pending = Vec::from_iter(entered);
    while let Some((id, ways)) = pending.pop() {
        *left = left.checked_sub(ways)?;
        *applied.entry(id).or_default() += ways;
        pending.extend(shapes[id].in_place().map(|other| (other, ways)));
    }
    let fields = value.fields().iter().map(|field| (Some(field.key.as_str()), 0, &field.value));
    let items = value.items().iter().enumerate().map(|(index, item)| (None, index, item));
    for (key, index, child) in fields.chain(items) {
        let mut entered = BTreeMap::new();
        for (&id, ways) in &applied {
            let shape = &shapes[id];
            let own = key.map_or_else(|| Vec::from_iter(shape.item(index)), |key| shape.field(key).collect());
            for &next in own.iter().chain(&shape.other_child_tests) {
                *entered.entry(next).or_default() += ways;
            }
        }
        count_tests(shapes, child, entered, left)?;
    }
    Some(())
}
