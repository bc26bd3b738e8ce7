//! What the pipeline needs to know of each subschema, with `$ref`s turned into indexes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jsonschema::Validator;
use serde_json::{Value, json};

use crate::content::traced::{Data, Traced};
use crate::content::validate::Mark;
use crate::diagnostic::{Diagnostic, Span};

const MAX_PATTERNS: usize = 256;

pub(super) type ShapeId = usize;

/// A set of JSON types.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::content) struct Types(pub u8);

impl Types {
    pub const NAMES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];
    pub const ANY: Types = Types(127);
    pub const INTEGER: Types = Types(4);
    /// Numbers that are not whole.
    pub const FRACTION: Types = Types(8);
    pub const LIST: Types = Types(32);
    pub const MAP: Types = Types(64);

    fn named(name: &str) -> Types {
        match Types::NAMES.iter().position(|known| *known == name) {
            Some(_) if name == "number" => Types(Types::INTEGER.0 | Types::FRACTION.0),
            Some(index) => Types(1 << index),
            None => Types::ANY,
        }
    }

    pub fn of(value: &Traced) -> Types {
        match &value.data {
            Data::Scalar(Value::Null) => Types::named("null"),
            Data::Scalar(Value::Bool(_)) => Types::named("boolean"),
            Data::Scalar(Value::String(_)) => Types::named("string"),
            Data::Scalar(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => Types::INTEGER,
            Data::Scalar(_) => Types::FRACTION,
            Data::List(_) => Types::LIST,
            Data::Map(_) => Types::MAP,
            Data::Invalid => Types::ANY,
        }
    }

    pub fn is_integer(self) -> bool {
        self.meets(Types::INTEGER) && !self.meets(Types::FRACTION)
    }

    pub fn meets(self, other: Types) -> bool {
        self.0 & other.0 != 0
    }
}

/// A `oneOf` or an `anyOf`.
pub(super) struct Union {
    pub branches: Vec<ShapeId>,
    pub is_exclusive: bool,
}

pub(super) struct Shape {
    pub span: Span,
    pub types: Option<Types>,
    /// From `enum` or `const`.
    pub values: Option<Vec<Value>>,
    pub default: Option<Traced>,
    pub mark: Option<Mark>,
    pub is_free: bool,
    pub required: Vec<String>,
    pub properties: BTreeMap<String, ShapeId>,
    /// It has `properties`, or forbids additional ones.
    pub lists_its_fields: bool,
    pub pattern_properties: Vec<(Validator, ShapeId)>,
    pub other_properties: Option<ShapeId>,
    pub property_names: Option<ShapeId>,
    pub prefix_items: Vec<ShapeId>,
    pub items: Option<ShapeId>,
    /// From `allOf` and `$ref`.
    pub all_of: Vec<ShapeId>,
    pub unions: Vec<Union>,
    pub condition: Option<ShapeId>,
    /// `then` and `else`.
    pub outcomes: [Option<ShapeId>; 2],
    /// Subschemas that only the validator follows, for this value and for its children.
    pub other_tests: Vec<ShapeId>,
    pub other_child_tests: Vec<ShapeId>,
    /// This shape and all that apply with it, whatever the value.
    pub closure: Vec<ShapeId>,
}

impl Shape {
    /// The subschemas that depend on the value.
    pub fn alternatives(&self) -> impl Iterator<Item = ShapeId> {
        self.unions.iter().flat_map(|union| &union.branches).chain(self.outcomes.iter().flatten()).copied()
    }

    /// The subschemas that test the same value.
    pub fn in_place(&self) -> impl Iterator<Item = ShapeId> {
        self.all_of.iter().chain(&self.condition).chain(&self.other_tests).copied().chain(self.alternatives())
    }

    /// The subschemas that test its fields or items.
    pub fn nested(&self) -> impl Iterator<Item = ShapeId> {
        let single = [&self.other_properties, &self.property_names, &self.items].into_iter().flatten();
        let patterns = self.pattern_properties.iter().map(|(_, id)| id);
        self.properties
            .values()
            .chain(patterns)
            .chain(single)
            .chain(&self.prefix_items)
            .chain(&self.other_child_tests)
            .copied()
    }

    pub fn declared(&self, key: &str) -> impl Iterator<Item = ShapeId> {
        let matching = self.pattern_properties.iter().filter(move |(pattern, _)| pattern.is_valid(&key.into()));
        self.properties.get(key).into_iter().chain(matching.map(|(_, id)| id)).copied()
    }

    pub fn field(&self, key: &str) -> impl Iterator<Item = ShapeId> {
        let mut declared = self.declared(key);
        declared.next().or(self.other_properties).into_iter().chain(declared)
    }

    pub fn item(&self, index: usize) -> Option<ShapeId> {
        self.prefix_items.get(index).copied().or(self.items)
    }
}

/// Reads the subschemas that the root can reach.
pub(super) fn read_all(root: &Traced) -> Result<Vec<Shape>, Vec<Diagnostic>> {
    let mut reader =
        Reader { root, found: Vec::new(), ids: HashMap::new(), patterns: BTreeSet::new(), problems: vec![] };
    reader.id(root);
    let mut shapes = Vec::new();
    while let Some(&schema) = reader.found.get(shapes.len()) {
        shapes.push(reader.shape(schema));
    }
    if reader.problems.is_empty() { Ok(shapes) } else { Err(reader.problems) }
}

/// Fills in each shape's closure.
pub(super) fn link(shapes: &mut [Shape]) {
    for id in 0..shapes.len() {
        let mut closure = vec![id];
        let mut seen = BTreeSet::from([id]);
        let mut next = 0;
        while let Some(&member) = closure.get(next) {
            closure.extend(shapes[member].all_of.iter().filter(|&&other| seen.insert(other)));
            next += 1;
        }
        shapes[id].closure = closure;
    }
}

struct Reader<'a> {
    root: &'a Traced,
    found: Vec<&'a Traced>,
    ids: HashMap<*const Traced, ShapeId>,
    patterns: BTreeSet<&'a str>,
    problems: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn id(&mut self, schema: &'a Traced) -> ShapeId {
        *self.ids.entry(schema).or_insert_with(|| {
            self.found.push(schema);
            self.found.len() - 1
        })
    }

    fn one(&mut self, schema: &'a Traced, keyword: &str) -> Option<ShapeId> {
        schema.get(keyword).map(|child| self.id(child))
    }

    fn list(&mut self, schema: &'a Traced, keyword: &str) -> Vec<ShapeId> {
        schema.get(keyword).map_or(&[][..], Traced::items).iter().map(|child| self.id(child)).collect()
    }

    fn shape(&mut self, schema: &'a Traced) -> Shape {
        let fields = |keyword| schema.get(keyword).map_or(&[][..], Traced::fields);
        let flag = |keyword| schema.get(keyword).and_then(Traced::scalar).and_then(Value::as_bool);
        let is_closed = flag("additionalProperties").or(flag("unevaluatedProperties")) == Some(false);
        let other_properties = self.one(schema, "additionalProperties").or(self.one(schema, "unevaluatedProperties"));
        let unions = [("oneOf", true), ("anyOf", false)]
            .map(|(keyword, is_exclusive)| Union { branches: self.list(schema, keyword), is_exclusive });
        let mut all_of = self.list(schema, "allOf");
        all_of.extend(schema.get("$ref").and_then(|reference| self.target(reference)));
        let mut other_tests = Vec::from_iter(self.one(schema, "not"));
        let dependent = fields("dependentSchemas").iter().chain(fields("dependencies"));
        other_tests.extend(dependent.map(|field| self.id(&field.value)));
        if let Some(pattern) = schema.get("pattern") {
            self.pattern(pattern.as_str().unwrap_or_default(), &pattern.span);
        }
        Shape {
            span: schema.span.clone(),
            types: types(schema),
            values: values(schema),
            default: schema.get("default").cloned(),
            mark: mark(schema),
            is_free: flag("x-free") == Some(true),
            required: strings(schema.get("required")).map(String::from).collect(),
            properties: fields("properties").iter().map(|field| (field.key.clone(), self.id(&field.value))).collect(),
            lists_its_fields: is_closed || schema.get("properties").is_some(),
            pattern_properties: fields("patternProperties")
                .iter()
                .filter_map(|field| Some((self.pattern(&field.key, &field.key_span)?, self.id(&field.value))))
                .collect(),
            other_properties: other_properties.filter(|_| !is_closed),
            property_names: self.one(schema, "propertyNames"),
            prefix_items: self.list(schema, "prefixItems"),
            items: self.one(schema, "items"),
            all_of,
            unions: unions.into_iter().filter(|union| !union.branches.is_empty()).collect(),
            condition: self.one(schema, "if"),
            outcomes: [self.one(schema, "then"), self.one(schema, "else")],
            other_tests,
            other_child_tests: ["contains", "unevaluatedItems", "unevaluatedProperties"]
                .into_iter()
                .filter_map(|keyword| self.one(schema, keyword))
                .collect(),
            closure: Vec::new(),
        }
    }

    fn target(&mut self, reference: &Traced) -> Option<ShapeId> {
        let pointer = reference.as_str().and_then(|text| text.strip_prefix('#')).map(percent_decode);
        let target = pointer.and_then(|pointer| self.root.pointer(&pointer));
        if target.is_none() {
            self.problems.push(Diagnostic::error("this `$ref` points at nothing").at(reference.span.clone()));
        }
        Some(self.id(target?))
    }

    fn pattern(&mut self, pattern: &'a str, span: &Span) -> Option<Validator> {
        let is_new = self.patterns.insert(pattern);
        if self.patterns.len() > MAX_PATTERNS {
            if is_new && self.patterns.len() == MAX_PATTERNS + 1 {
                let message = format!("this schema has more than the limit of {MAX_PATTERNS} patterns");
                self.problems.push(Diagnostic::error(message).at(span.clone()));
            }
            return None;
        }
        let validator = super::validator(&json!({ "pattern": pattern })).ok();
        if validator.is_none() {
            let error = Diagnostic::error("this pattern is not valid, or is too large").at(span.clone());
            self.problems.push(error.note("look-around and back-references are not supported"));
        }
        validator
    }
}

fn strings(list: Option<&Traced>) -> impl Iterator<Item = &str> {
    list.into_iter().flat_map(|list| list.as_str().into_iter().chain(list.items().iter().filter_map(Traced::as_str)))
}

fn types(schema: &Traced) -> Option<Types> {
    if schema.scalar() == Some(&Value::Bool(false)) {
        return Some(Types(0));
    }
    strings(schema.get("type")).map(Types::named).reduce(|a, b| Types(a.0 | b.0))
}

fn values(schema: &Traced) -> Option<Vec<Value>> {
    match schema.get("const") {
        Some(only) => Some(vec![only.to_json()]),
        None => Some(schema.get("enum")?.items().iter().map(Traced::to_json).collect()),
    }
}

fn mark(schema: &Traced) -> Option<Mark> {
    let id = |keyword| {
        let value = schema.get(keyword)?;
        Some(crate::content::ids::qualify(value.as_str()?, value.writer()).into())
    };
    let is_set = |keyword| schema.get(keyword).and_then(Traced::scalar) == Some(&Value::Bool(true));
    id("x-ref")
        .map(Mark::Record)
        .or_else(|| id("x-script").map(Mark::Script))
        .or_else(|| is_set("x-sprite").then_some(Mark::Sprite))
        .or_else(|| is_set("x-sound").then_some(Mark::Sound))
        .or_else(|| is_set("x-text").then_some(Mark::Text))
}

pub(super) fn percent_decode(text: &str) -> String {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend(std::iter::once(byte).chain(part[2..].bytes())),
            None => bytes.extend(std::iter::once(b'%').chain(part.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
