//! A JSON value in which every part remembers who wrote it.

use serde_json::Value;

use super::ron::{Entry, Node, NodeValue};
use crate::diagnostic::Span;

/// One thing that happened to a value on its way into a record.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub kind: StepKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StepKind {
    Defined,
    /// From the record with this id; the span is the `extends`.
    Inherited(std::sync::Arc<str>),
    Default,
    /// With the operator of this name.
    Patched(&'static str),
}

impl std::fmt::Display for StepKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            StepKind::Defined => formatter.write_str("defined"),
            StepKind::Inherited(parent) => write!(formatter, "inherited from {parent}"),
            StepKind::Default => formatter.write_str("default"),
            StepKind::Patched(operator) => write!(formatter, "patched with {operator}"),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Traced {
    pub data: Data,
    /// The last place that wrote this value, which takes the blame for it.
    pub span: Span,
    pub form: Form,
    /// Empty for a value that was only defined, as most are.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(super) enum Data {
    Scalar(Value),
    List(Vec<Traced>),
    /// Sorted by key.
    Map(Vec<Field>),
    /// Already reported; nothing more is said about it.
    Invalid,
}

/// How a map with a single key was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Plain,
    /// `Name(field: 1)`: a variant, or a struct that only carries its name.
    NamedStruct,
    /// `Name(1)`.
    Variant,
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub key: String,
    pub key_span: Span,
    pub value: Traced,
}

impl Traced {
    pub fn new(data: Data, span: Span) -> Traced {
        Traced { data, span, form: Form::Plain, steps: Vec::new() }
    }

    pub fn map(mut fields: Vec<Field>, span: Span) -> Traced {
        fields.sort_by(|a, b| a.key.cmp(&b.key));
        Traced::new(Data::Map(fields), span)
    }

    /// Maps RON to JSON as serde would.
    pub fn from_node(node: &Node) -> Traced {
        let span = || node.span.clone();
        let scalar = |value: Value| Traced::new(Data::Scalar(value), span());
        let list = |items: &[Node]| Traced::new(Data::List(items.iter().map(Traced::from_node).collect()), span());
        let named = |name: &str, value: Traced, form: Form| {
            let start = node.span.range.start;
            let key_span = Span { file: node.span.file.clone(), range: start..start + name.len() };
            Traced { form, ..Traced::map(vec![Field { key: name.into(), key_span, value }], span()) }
        };
        match &node.value {
            NodeValue::None => scalar(Value::Null),
            NodeValue::Bool(flag) => scalar((*flag).into()),
            NodeValue::Integer(number) => scalar((*number).into()),
            NodeValue::Float(number) => scalar((*number).into()),
            NodeValue::String(text) => scalar(text.as_str().into()),
            NodeValue::List(items) => list(items),
            NodeValue::Map(fields) | NodeValue::Struct { name: None, fields } => Traced::from_entries(fields, span()),
            NodeValue::Struct { name: Some(name), fields } => {
                named(name, Traced::from_entries(fields, span()), Form::NamedStruct)
            }
            NodeValue::Variant { name, arguments } => match arguments.as_slice() {
                [] => scalar(name.as_str().into()),
                [only] => named(name, Traced::from_node(only), Form::Variant),
                several => named(name, list(several), Form::Variant),
            },
            NodeValue::Invalid => Traced::new(Data::Invalid, span()),
        }
    }

    pub fn from_entries(entries: &[Entry], span: Span) -> Traced {
        let present = entries.iter().filter(|entry| !matches!(entry.value.value, NodeValue::None));
        let mut fields = Vec::with_capacity(entries.len());
        fields.extend(present.map(|entry| Field {
            key: entry.key.clone(),
            key_span: entry.key_span.clone(),
            value: Traced::from_node(&entry.value),
        }));
        Traced::map(fields, span)
    }

    pub fn to_json(&self) -> Value {
        match &self.data {
            Data::Scalar(value) => value.clone(),
            Data::List(items) => items.iter().map(Traced::to_json).collect(),
            Data::Map(fields) => fields.iter().map(|field| (field.key.clone(), field.value.to_json())).collect(),
            Data::Invalid => Value::Null,
        }
    }

    /// Compares values alone, not who wrote them.
    pub fn equals(&self, other: &Traced) -> bool {
        match (&self.data, &other.data) {
            (Data::Scalar(a), Data::Scalar(b)) => same_scalar(a, b),
            (Data::List(a), Data::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.equals(b)),
            (Data::Map(a), Data::Map(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.key == b.key && a.value.equals(&b.value))
            }
            _ => false,
        }
    }

    pub fn add_step(&mut self, step: Step) {
        if self.steps.is_empty() {
            self.steps.reserve_exact(2);
            self.steps.push(Step { kind: StepKind::Defined, span: self.span.clone() });
        }
        self.steps.push(step);
    }

    /// Visits this value and everything in it.
    pub fn for_each_part(&mut self, visit: &mut impl FnMut(&mut Traced)) {
        visit(self);
        match &mut self.data {
            Data::List(items) => items.iter_mut().for_each(|item| item.for_each_part(visit)),
            Data::Map(fields) => fields.iter_mut().for_each(|field| field.value.for_each_part(visit)),
            Data::Scalar(_) | Data::Invalid => {}
        }
    }

    pub fn is_none(&self) -> bool {
        self.scalar().is_some_and(Value::is_null)
    }

    /// The mod that wrote this value.
    pub fn writer(&self) -> &str {
        &self.span.file.mod_id
    }

    pub fn scalar(&self) -> Option<&Value> {
        match &self.data {
            Data::Scalar(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.scalar()?.as_str()
    }

    /// Empty unless this is a list.
    pub fn items(&self) -> &[Traced] {
        match &self.data {
            Data::List(items) => items,
            _ => &[],
        }
    }

    /// Empty unless this is a map.
    pub fn fields(&self) -> &[Field] {
        match &self.data {
            Data::Map(fields) => fields,
            _ => &[],
        }
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        find(self.fields(), key).ok().map(|index| &self.fields()[index])
    }

    pub fn get(&self, key: &str) -> Option<&Traced> {
        self.field(key).map(|field| &field.value)
    }

    /// A field by its key, or an item by its index.
    pub fn child(&self, name: &str) -> Option<&Traced> {
        self.get(name).or_else(|| self.items().get(name.parse::<usize>().ok()?))
    }

    pub fn pointer(&self, pointer: &str) -> Option<&Traced> {
        segments(pointer).try_fold(self, |parent, name| parent.child(&name))
    }
}

/// The index of a key, or where it belongs.
pub(super) fn find(fields: &[Field], key: &str) -> Result<usize, usize> {
    fields.binary_search_by(|field| field.key.as_str().cmp(key))
}

/// The keys and indexes in a JSON pointer.
pub(super) fn segments(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|name| name.replace("~1", "/").replace("~0", "~"))
}

pub(super) fn escape_segment(key: &str) -> std::borrow::Cow<'_, str> {
    if key.contains(['~', '/']) { key.replace('~', "~0").replace('/', "~1").into() } else { key.into() }
}

/// Equality in which `2` and `2.0` are one number.
pub(super) fn same_scalar(a: &Value, b: &Value) -> bool {
    a == b || (a.is_number() && a.as_f64() == b.as_f64())
}
