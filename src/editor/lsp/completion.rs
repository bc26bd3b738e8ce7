//! What could be written at the cursor.

use serde_json::{Value, json};

use super::cursor::{Cursor, Expected, operators};
use super::symbols::{self, Meaning};
use super::{hover, protocol};
use crate::editor::index::split;
use crate::editor::shape::Shape;

/// How many fields deep the paths on offer go, past what has been typed.
const PATH_DEPTH: usize = 2;

/// The protocol's `CompletionItemKind`.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Field = 5,
    Id = 18,
    Variant = 20,
}

struct Offer {
    label: String,
    sort: Sort,
    is_key: bool,
    needs_quotes: bool,
    detail: String,
    documentation: String,
}

impl Offer {
    fn new(label: &str, sort: Sort, documentation: &str) -> Offer {
        let is_word = label.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let (is_key, needs_quotes) = (sort == Sort::Field, sort == Sort::Id || !is_word);
        let (label, documentation) = (label.to_owned(), documentation.to_owned());
        Offer { label, sort, is_key, needs_quotes, detail: String::new(), documentation }
    }

    fn field(name: &str, shape: &Shape) -> Offer {
        Offer { detail: shape.summary().replace('`', ""), ..Offer::new(name, Sort::Field, shape.description()) }
    }
}

pub fn complete(cursor: &Cursor) -> Option<Value> {
    let (atom, container) = (cursor.atom(), cursor.container()?);
    let group = atom.seat.group?;
    let bracket = cursor.outline.groups[group].bracket;
    let mut offers = Vec::new();
    if atom.seat.key.is_none() && bracket != '[' {
        let keys = cursor.outline.atoms_in(group).filter(|other| other.is_key && other.range != atom.range);
        let written: Vec<&str> = keys.map(|key| key.text).collect();
        offers.extend(keys_of(cursor, &container).into_iter().filter(|offer| !written.contains(&offer.label.as_str())));
    }
    if !atom.is_key {
        match cursor.at_seat(container, atom.seat) {
            Expected::Value(shape) => offers.extend(values_of(cursor, &shape)),
            Expected::Operator(field) => offers.extend(operators_for(cursor, &field)),
            _ => {}
        }
    }
    // A quote's own place is outside the atom, and an edit must hold the cursor.
    if !(atom.range.start..=atom.range.end).contains(&cursor.offset) || atom.text.contains('\n') {
        return None;
    }
    let range = protocol::range(cursor.file, &atom.range);
    let item = |offer: Offer| {
        let is_quoted = !atom.is_quoted && (offer.needs_quotes || (offer.is_key && bracket == '{'));
        let text = if is_quoted { json!(offer.label).to_string() } else { offer.label.clone() };
        let colon = if offer.is_key && !atom.is_key && !atom.is_quoted { ": " } else { "" };
        json!({
            "label": offer.label,
            "kind": offer.sort as u8,
            "detail": offer.detail,
            "documentation": { "kind": "markdown", "value": offer.documentation },
            "textEdit": { "range": range, "newText": text + colon },
        })
    };
    Some(offers.into_iter().map(item).collect())
}

fn keys_of<'a>(cursor: &Cursor<'a>, container: &Expected<'a>) -> Vec<Offer> {
    match container {
        Expected::Value(shape) | Expected::Payload(shape) => {
            let fields = shape.fields().into_iter().filter(|(name, _)| !is_variant(name));
            let fields = fields.map(|(name, field)| Offer::field(as_written(cursor, name), &field));
            let ids = if shape.keys().has_flag("x-new") { Vec::new() } else { values_of(cursor, &shape.keys()) };
            fields.chain(ids.into_iter().map(|offer| Offer { is_key: true, ..offer })).collect()
        }
        Expected::Paths { .. } => {
            let typed = cursor.atom().text;
            let parent = typed.rfind(['.', ']']).map_or("", |end| typed[..=end].trim_end_matches('.'));
            let mut offers = Vec::new();
            add_paths(cursor, parent, PATH_DEPTH, &mut offers);
            offers
        }
        Expected::Parameters(script) => {
            let offer = |(name, default): &(String, String)| Offer::new(name, Sort::Field, &hover::default_of(default));
            script.params.iter().map(offer).collect()
        }
        Expected::Operator(_) | Expected::Insertion(_) => Vec::new(),
    }
}

fn add_paths(cursor: &Cursor, parent: &str, depth: usize, offers: &mut Vec<Offer>) {
    for (name, field) in cursor.follow(parent).fields() {
        let name = as_written(cursor, name);
        let path = if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") };
        offers.push(Offer { needs_quotes: true, ..Offer::field(&path, &field) });
        if depth > 1 {
            add_paths(cursor, &path, depth - 1, offers);
        }
    }
}

fn values_of<'a>(cursor: &Cursor<'a>, shape: &Shape<'a>) -> Vec<Offer> {
    let named = shape.values().into_iter().filter_map(Value::as_str);
    let variants = named.chain(shape.fields().into_keys().filter(|name| is_variant(name)));
    let mut offers: Vec<Offer> = variants
        .map(|name| Offer {
            needs_quotes: !is_variant(name),
            ..Offer::new(name, Sort::Variant, shape.description_of(name))
        })
        .collect();
    if shape.types().contains("boolean") && !cursor.atom().is_quoted {
        offers.extend(["true", "false"].map(|word| Offer::new(word, Sort::Variant, "")));
    }
    for symbol in symbols::fitting(cursor, shape) {
        let detail = match &symbol.meaning {
            Meaning::Record { record: Some(record), .. } => record.value["name"].as_str().unwrap_or_default(),
            _ => "",
        };
        let documentation = hover::describe(cursor, &symbol);
        offers.push(Offer { detail: detail.into(), ..Offer::new(&symbol.id, Sort::Id, &documentation) });
    }
    offers
}

fn operators_for<'a>(cursor: &Cursor<'a>, field: &Shape) -> Vec<Offer> {
    let types = field.types();
    let takes = |names: &[&str]| types.is_empty() || names.iter().any(|name| types.contains(name));
    let fits = |offer: &Offer| match offer.label.as_str() {
        "Add" | "Mul" => takes(&["integer", "number"]),
        "Append" | "InsertBefore" | "InsertAfter" => takes(&["array"]),
        "Remove" => takes(&["array", "object"]),
        _ => true,
    };
    values_of(cursor, &operators()).into_iter().filter(fits).collect()
}

/// A mod writes the fields of its own fragments bare.
fn as_written<'n>(cursor: &Cursor, field: &'n str) -> &'n str {
    if split(field).0 == cursor.file.mod_id { split(field).1 } else { field }
}

fn is_variant(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphanumeric)
}
