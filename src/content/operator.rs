//! The patch operators, as they are written.

use super::path::Path;
use super::ron::{Entry, Node, NodeValue, decimal_comma};
use super::traced::Traced;
use super::wording::{describe, unknown_name};
use crate::diagnostic::{Diagnostic, Span};

/// Each operator with an example of its use.
pub(super) const OPERATORS: [(&str, &str); 8] = [
    ("Set", "Set(5)"),
    ("Unset", "Unset"),
    ("Add", "Add(1)"),
    ("Mul", "Mul(1.5)"),
    ("Append", "Append([\"item\"])"),
    ("Remove", "Remove([\"item\"])"),
    ("InsertBefore", "InsertBefore(\"anchor\", [\"item\"])"),
    ("InsertAfter", "InsertAfter(\"anchor\", [\"item\"])"),
];

#[derive(Debug)]
pub(super) enum Operator {
    Set(Traced),
    Unset,
    Add(f64),
    Mul(f64),
    Append(Vec<Traced>),
    Remove(Vec<Traced>),
    /// `offset` is 0 to insert before the anchor, and 1 after it.
    Insert {
        anchor: Traced,
        offset: usize,
        items: Vec<Traced>,
    },
}

#[derive(Debug)]
pub(super) struct Patch {
    pub path: Path,
    pub operator: Operator,
    pub name: &'static str,
    /// Of the operator with its arguments.
    pub span: Span,
}

impl Patch {
    /// `None` if an argument was already reported.
    pub fn parse(entry: &Entry) -> Result<Option<Patch>, Diagnostic> {
        let path = Path::parse(&entry.key, &entry.key_span)?;
        let node = &entry.value;
        let (written, arguments) = match &node.value {
            NodeValue::Variant { name, arguments } => (name, arguments.as_slice()),
            NodeValue::Struct { name: Some(name), .. } => (name, &[][..]),
            NodeValue::Invalid => return Ok(None),
            _ => return Err(no_operator(node)),
        };
        let Some(&(name, example)) = OPERATORS.iter().find(|(name, _)| name == written) else {
            return Err(unknown_name("operator", written, &node.span, &OPERATORS.map(|(name, _)| name).into()));
        };
        if arguments.iter().any(|argument| matches!(argument.value, NodeValue::Invalid)) {
            return Ok(None);
        }
        match operator(name, node, arguments) {
            Some(operator) => Ok(Some(Patch { path, operator, name, span: node.span.clone() })),
            None => Err(split_number(arguments).map_or_else(
                || {
                    Diagnostic::error(format!("`{name}` has the wrong arguments"))
                        .at(node.span.clone())
                        .help(format!("write it like `{example}`"))
                },
                decimal_comma,
            )),
        }
    }
}

fn operator(name: &str, node: &Node, arguments: &[Node]) -> Option<Operator> {
    let number = |node: &Node| Traced::from_node(node).scalar()?.as_f64();
    let items = |node: &Node| Some(node.items()?.iter().map(Traced::from_node).collect());
    Some(match (name, arguments) {
        ("Set", [Node { value: NodeValue::None, .. }]) => Operator::Unset,
        ("Set", [value]) => Operator::Set(Traced::from_node(value)),
        // `Set(min: 1)` is short for `Set((min: 1))`.
        ("Set", []) => {
            Operator::Set(Traced::from_entries(node.entries().filter(|fields| !fields.is_empty())?, node.span.clone()))
        }
        ("Unset", []) if node.entries().is_none_or(<[Entry]>::is_empty) => Operator::Unset,
        ("Add", [amount]) => Operator::Add(number(amount)?),
        ("Mul", [factor]) => Operator::Mul(number(factor)?),
        ("Append", [list]) => Operator::Append(items(list)?),
        ("Remove", [list]) => Operator::Remove(items(list)?),
        ("InsertBefore" | "InsertAfter", [anchor, list]) => Operator::Insert {
            anchor: Traced::from_node(anchor),
            offset: usize::from(name == "InsertAfter"),
            items: items(list)?,
        },
        _ => return None,
    })
}

/// The span of `1,5` in `Mul(1,5)`.
fn split_number(arguments: &[Node]) -> Option<Span> {
    let [whole, fraction] = arguments else { return None };
    let are_integers = matches!((&whole.value, &fraction.value), (NodeValue::Integer(_), NodeValue::Integer(_)));
    (are_integers && whole.span.range.end + 1 == fraction.span.range.start)
        .then(|| Span { file: whole.span.file.clone(), range: whole.span.range.start..fraction.span.range.end })
}

fn no_operator(node: &Node) -> Diagnostic {
    let written = Some(node.span.text()).filter(|text| text.len() <= 40).unwrap_or("..");
    Diagnostic::error(format!("expected a patch operator, found {}", describe(&Traced::from_node(node))))
        .at(node.span.clone())
        .help(format!("to replace the value, write `Set({written})`"))
}
