//! A plain value that borrows its text, from Lua or from JSON. Making one costs an allocation for each table, where
//! JSON costs one for each key and string as well.

use serde::{Serialize, Serializer};
use serde_json::{Number, Value};

/// The way from a screen to one of its widgets: places in lists, and `None` for `children`.
pub type Trail = [Option<i64>];

pub type Field<'a> = (&'a str, Tree<'a>);

#[derive(Debug, PartialEq)]
pub enum Tree<'a> {
    Nil,
    Flag(bool),
    Number(Number),
    Text(&'a str),
    List(Vec<Tree<'a>>),
    Map(Vec<Field<'a>>),
    /// The tooltip of the widget at the end of this trail, which has been left in Lua.
    Unread(Box<Trail>),
}

impl<'a> Tree<'a> {
    pub fn as_str(&self) -> Option<&'a str> {
        if let Tree::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_f64(&self) -> Option<f64> {
        if let Tree::Number(number) = self { number.as_f64() } else { None }
    }

    /// `Nil` if there is no such field.
    pub fn field(&self, name: &str) -> &Tree<'a> {
        let Tree::Map(fields) = self else { return &Tree::Nil };
        fields.iter().find(|(key, _)| *key == name).map_or(&Tree::Nil, |(_, value)| value)
    }

    pub fn to_json(&self) -> Value {
        match self {
            Tree::Nil | Tree::Unread(_) => Value::Null,
            Tree::Flag(flag) => Value::Bool(*flag),
            Tree::Number(number) => Value::Number(number.clone()),
            Tree::Text(text) => Value::from(*text),
            Tree::List(items) => items.iter().map(Tree::to_json).collect(),
            Tree::Map(fields) => fields.iter().map(|(key, value)| (*key, value.to_json())).collect(),
        }
    }
}

impl<'a> From<&'a Value> for Tree<'a> {
    fn from(value: &'a Value) -> Tree<'a> {
        match value {
            Value::Null => Tree::Nil,
            Value::Bool(flag) => Tree::Flag(*flag),
            Value::Number(number) => Tree::Number(number.clone()),
            Value::String(text) => Tree::Text(text),
            Value::Array(items) => Tree::List(items.iter().map(Tree::from).collect()),
            Value::Object(map) => Tree::Map(map.iter().map(|(key, value)| (key.as_str(), value.into())).collect()),
        }
    }
}

impl Serialize for Tree<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Tree::Nil | Tree::Unread(_) => out.serialize_unit(),
            Tree::Flag(flag) => out.serialize_bool(*flag),
            Tree::Number(number) => number.serialize(out),
            Tree::Text(text) => out.serialize_str(text),
            Tree::List(items) => out.collect_seq(items),
            Tree::Map(fields) => out.collect_map(fields.iter().map(|(key, value)| (key, value))),
        }
    }
}
