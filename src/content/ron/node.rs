use crate::diagnostic::Span;

/// A RON value as it was written. `Some(x)` is `x`, and a character is a string.
#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub value: NodeValue,
}

#[derive(Clone, Debug)]
pub enum NodeValue {
    None,
    Bool(bool),
    Integer(i64),
    Float(f64),
    String(String),
    /// A list or a tuple.
    List(Vec<Node>),
    Map(Vec<Entry>),
    /// `(dmg: 5)` or `Poison(dmg: 5)`.
    Struct {
        name: Option<String>,
        fields: Vec<Entry>,
    },
    /// `Sword`, `Add(1)` or `Between(1, 2)`.
    Variant {
        name: String,
        arguments: Vec<Node>,
    },
    /// Stands for a value that was reported as faulty. [`parse`](super::parse) never returns one.
    Invalid,
}

/// A field of a struct or an entry of a map.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub key_span: Span,
    pub value: Node,
}

impl Node {
    /// The fields of a struct or the entries of a map, in the order written.
    pub fn entries(&self) -> Option<&[Entry]> {
        match &self.value {
            NodeValue::Map(entries) | NodeValue::Struct { fields: entries, .. } => Some(entries),
            _ => None,
        }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries()?.iter().find(|entry| entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value)
    }

    pub fn items(&self) -> Option<&[Node]> {
        match &self.value {
            NodeValue::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            NodeValue::String(text) => Some(text),
            _ => None,
        }
    }
}
