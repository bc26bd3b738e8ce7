//! Turns `ron2`'s syntax tree into [`Node`]s, refusing the values that JSON or Lua would misread.

use std::sync::Arc;

use ron2::ast::{Expr, NumberExpr, NumberKind, StructBody, StructExpr, StructField, TupleElement};

use super::{Entry, Node, NodeValue};
use crate::content::MAX_INTEGER;
use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;

pub(super) struct Builder<'a> {
    pub file: &'a Arc<TextFile>,
    pub problems: &'a mut Vec<Diagnostic>,
}

impl Builder<'_> {
    pub(super) fn node(&mut self, expression: Expr) -> Node {
        let span = super::span(self.file, expression.span());
        let value = match expression {
            Expr::Unit(_) => NodeValue::Struct { name: None, fields: Vec::new() },
            Expr::Bool(flag) => NodeValue::Bool(flag.value),
            Expr::Char(letter) => NodeValue::String(letter.value.into()),
            Expr::String(text) => NodeValue::String(text.value),
            Expr::Number(number) => read_number(&number).unwrap_or_else(|error| self.refuse(error, &span)),
            Expr::Option(option) => match option.value {
                Some(inner) => return self.node(inner.expr),
                None => NodeValue::None,
            },
            Expr::Seq(list) => NodeValue::List(list.items.into_iter().map(|item| self.node(item.expr)).collect()),
            Expr::Tuple(tuple) => NodeValue::List(self.elements(tuple.elements)),
            Expr::Map(map) => {
                let entries = map.entries.into_iter().filter_map(|entry| self.entry(entry.key, entry.value)).collect();
                NodeValue::Map(self.without_repeats(entries, "key"))
            }
            Expr::AnonStruct(body) => NodeValue::Struct { name: None, fields: self.fields(body.fields) },
            Expr::Struct(named) => self.named(named),
            Expr::Byte(_) | Expr::Bytes(_) => {
                self.refuse(Diagnostic::error("bytes cannot be used here").help("leave out the `b`"), &span)
            }
            Expr::Error(_) => self.refuse(Diagnostic::error("expected a value"), &span),
        };
        Node { span, value }
    }

    fn named(&mut self, named: StructExpr) -> NodeValue {
        let name = identifier(&named.name.name);
        match named.body {
            None => NodeValue::Variant { name, arguments: Vec::new() },
            Some(StructBody::Fields(body)) => NodeValue::Struct { name: Some(name), fields: self.fields(body.fields) },
            Some(StructBody::Tuple(body)) if body.elements.is_empty() => {
                NodeValue::Struct { name: Some(name), fields: Vec::new() }
            }
            Some(StructBody::Tuple(body)) => NodeValue::Variant { name, arguments: self.elements(body.elements) },
        }
    }

    fn elements(&mut self, elements: Vec<TupleElement>) -> Vec<Node> {
        elements.into_iter().map(|element| self.node(element.expr)).collect()
    }

    fn fields(&mut self, fields: Vec<StructField>) -> Vec<Entry> {
        let entry = |field: StructField| Entry {
            key: identifier(&field.name.name),
            key_span: super::span(self.file, &field.name.span),
            value: self.node(field.value),
        };
        let entries = fields.into_iter().map(entry).collect();
        self.without_repeats(entries, "field")
    }

    fn entry(&mut self, key: Expr, value: Expr) -> Option<Entry> {
        let Node { span: key_span, value: key } = self.node(key);
        let key = match key {
            NodeValue::String(text) => text,
            NodeValue::Integer(number) => number.to_string(),
            NodeValue::Bool(flag) => flag.to_string(),
            NodeValue::Variant { name, arguments } if arguments.is_empty() => name,
            NodeValue::Invalid => return None,
            _ => {
                self.refuse(Diagnostic::error("a map's key must be a string, a name or an integer"), &key_span);
                return None;
            }
        };
        Some(Entry { key, key_span, value: self.node(value) })
    }

    /// Keeps the first of each key.
    fn without_repeats(&mut self, entries: Vec<Entry>, noun: &str) -> Vec<Entry> {
        let mut order: Vec<usize> = (0..entries.len()).collect();
        order.sort_by_key(|&index| &entries[index].key);
        let mut repeats = std::collections::BTreeSet::new();
        for same in order.chunk_by(|&a, &b| entries[a].key == entries[b].key) {
            let first = &entries[same[0]];
            for &index in &same[1..] {
                self.problems.push(super::repeated(noun, &first.key, &first.key_span, &entries[index].key_span));
                repeats.insert(index);
            }
        }
        if repeats.is_empty() {
            return entries;
        }
        entries.into_iter().enumerate().filter(|(index, _)| !repeats.contains(index)).map(|(_, entry)| entry).collect()
    }

    fn refuse(&mut self, error: Diagnostic, span: &Span) -> NodeValue {
        self.problems.push(error.at(span.clone()));
        NodeValue::Invalid
    }
}

fn identifier(name: &str) -> String {
    name.strip_prefix("r#").unwrap_or(name).to_owned()
}

fn read_number(number: &NumberExpr) -> Result<NodeValue, Diagnostic> {
    let digits = number.raw.replace('_', "");
    let malformed = || Diagnostic::error(format!("`{}` is not a number", number.raw));
    if matches!(number.kind, NumberKind::Float | NumberKind::SpecialFloat) {
        let value: f64 = digits.parse().map_err(|_| malformed())?;
        if !value.is_finite() {
            return Err(Diagnostic::error(format!("`{}` is not a finite number", number.raw))
                .note("NaN and infinities cannot be saved or compared"));
        }
        // Adding zero turns -0 into 0.
        return Ok(NodeValue::Float(value + 0.0));
    }
    let unsigned = digits.trim_start_matches(['-', '+']);
    let (radix, magnitude) = match unsigned.get(..2) {
        Some("0x" | "0X") => (16, &unsigned[2..]),
        Some("0o" | "0O") => (8, &unsigned[2..]),
        Some("0b" | "0B") => (2, &unsigned[2..]),
        _ => (10, unsigned),
    };
    match i64::from_str_radix(magnitude, radix) {
        Ok(value) if value <= MAX_INTEGER => {
            Ok(NodeValue::Integer(if digits.starts_with('-') { -value } else { value }))
        }
        Err(error) if *error.kind() != std::num::IntErrorKind::PosOverflow => Err(malformed()),
        _ => Err(super::past_exact_integers()),
    }
}
