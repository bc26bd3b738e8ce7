//! What a JSON Schema says of one place, over all of its `$ref`s and branches.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

#[derive(Clone, Default)]
pub struct Shape<'a>(Vec<Part<'a>>);

#[derive(Clone, Copy)]
struct Part<'a> {
    /// What its `$ref`s point into.
    root: &'a Value,
    schema: &'a Value,
    /// It is one of several alternatives.
    is_branch: bool,
}

impl<'a> Shape<'a> {
    pub fn of(root: &'a Value) -> Shape<'a> {
        Shape::within(root, root)
    }

    pub fn within(root: &'a Value, schema: &'a Value) -> Shape<'a> {
        Shape::gather([Part { root, schema, is_branch: false }])
    }

    fn gather(starts: impl IntoIterator<Item = Part<'a>>) -> Shape<'a> {
        let mut shape = Shape::default();
        starts.into_iter().for_each(|part| shape.add(part));
        let mut next = 0;
        while let Some(&part) = shape.0.get(next) {
            let listed = |keyword: &str| part.schema[keyword].as_array().into_iter().flatten();
            let pointer = part.schema["$ref"].as_str().map(|to| percent_decode(to.trim_start_matches('#')));
            for schema in pointer.and_then(|to| part.root.pointer(&to)).into_iter().chain(listed("allOf")) {
                shape.add(Part { schema, ..part });
            }
            for schema in listed("oneOf").chain(listed("anyOf")).chain([&part.schema["then"], &part.schema["else"]]) {
                shape.add(Part { schema, is_branch: true, ..part });
            }
            next += 1;
        }
        shape
    }

    fn add(&mut self, part: Part<'a>) {
        if part.schema.is_object() && !self.0.iter().any(|known| std::ptr::eq(known.schema, part.schema)) {
            self.0.push(part);
        }
    }

    fn descend(&self, pick: impl Fn(&'a Value) -> &'a Value) -> Shape<'a> {
        Shape::gather(self.0.iter().map(|part| Part { schema: pick(part.schema), is_branch: false, ..*part }))
    }

    fn all(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        self.0.iter().filter_map(move |part| part.schema.get(keyword))
    }

    pub fn join(mut self, other: &Shape<'a>) -> Shape<'a> {
        other.0.iter().for_each(|part| self.add(*part));
        self
    }

    /// Without the branches whose `const` field has another value.
    pub fn with_tag(mut self, field: &str, value: &str) -> Shape<'a> {
        let fits = |part: &Part| part.schema["properties"][field]["const"].as_str().is_none_or(|tag| tag == value);
        self.0.retain(|part| !part.is_branch || fits(part));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn keyword(&self, keyword: &str) -> Option<&'a Value> {
        self.all(keyword).next()
    }

    pub fn text(&self, keyword: &str) -> Option<&'a str> {
        self.keyword(keyword)?.as_str()
    }

    pub fn has_flag(&self, keyword: &str) -> bool {
        self.all(keyword).any(|flag| flag == true)
    }

    pub fn description(&self) -> &'a str {
        self.text("description").unwrap_or_default()
    }

    /// The fields that it lists.
    pub fn fields(&self) -> BTreeMap<&'a str, Shape<'a>> {
        let names = self.all("properties").filter_map(Value::as_object).flat_map(|fields| fields.keys());
        names.map(|name| (name.as_str(), self.listed_field(name))).collect()
    }

    pub fn listed_field(&self, name: &str) -> Shape<'a> {
        self.descend(|schema| &schema["properties"][name])
    }

    /// A field as a mod writes it, which may be the bare name of one from its own fragment.
    pub fn field(&self, name: &str, writer: &str) -> Shape<'a> {
        let mut listed = [name.to_owned(), format!("{writer}:{name}")].into_iter().map(|name| self.listed_field(&name));
        listed.find(|shape| !shape.is_empty()).unwrap_or_else(|| self.other_fields())
    }

    pub fn other_fields(&self) -> Shape<'a> {
        self.descend(|schema| &schema["additionalProperties"])
    }

    pub fn keys(&self) -> Shape<'a> {
        self.descend(|schema| &schema["propertyNames"])
    }

    pub fn item(&self, index: usize) -> Shape<'a> {
        self.descend(|schema| schema["prefixItems"].get(index).unwrap_or(&schema["items"]))
    }

    pub fn requires(&self, field: &str) -> bool {
        let mut lists = self.0.iter().filter(|part| !part.is_branch).filter_map(|it| it.schema["required"].as_array());
        lists.any(|names| names.iter().any(|name| name == field))
    }

    /// Every value that an `enum` or a `const` names.
    pub fn values(&self) -> Vec<&'a Value> {
        self.all("enum").filter_map(Value::as_array).flatten().chain(self.all("const")).collect()
    }

    /// The description that goes with one value or variant.
    pub fn description_of(&self, name: &str) -> &'a str {
        let is_meant = |schema: &&Value| schema["const"] == name || schema["required"][0] == name;
        let branch = self.0.iter().filter(|part| part.is_branch).map(|part| part.schema).find(is_meant);
        branch.and_then(|schema| schema["description"].as_str()).unwrap_or(self.listed_field(name).description())
    }

    /// The JSON types that it takes, beyond the listed `values`.
    pub fn types(&self) -> BTreeSet<&'a str> {
        let is_listing = |part: &&Part| part.schema.get("enum").or(part.schema.get("const")).is_some();
        let is_closed = self.0.iter().filter(is_listing).any(|part| !part.is_branch);
        let open = self.0.iter().filter(|part| !is_closed && !is_listing(part)).map(|part| &part.schema["type"]);
        let named = open.flat_map(|name| std::iter::once(name).chain(name.as_array().into_iter().flatten()));
        let implied = [("properties", "object"), ("items", "array"), ("x-ref", "string"), ("x-script", "string")];
        let implied = implied.into_iter().filter(|(keyword, _)| self.keyword(keyword).is_some()).map(|(_, name)| name);
        named.filter_map(Value::as_str).chain(implied).filter(|name| *name != "null").collect()
    }

    /// The name of the definition that it refers to, such as `core.mind.behaviour`. `kind` owns unshared ones.
    pub fn definition(&self, kind: &str) -> Option<String> {
        let pointer = percent_decode(self.0.first()?.schema["$ref"].as_str()?);
        let steps = pointer.split('/').skip(1).filter(|step| !["$defs", "definitions", "properties"].contains(step));
        let mut steps: Vec<&str> = steps.collect();
        if steps.first().is_none_or(|file| !file.contains(':')) {
            steps.insert(0, kind);
        }
        let stems = steps.iter().map(|step| step.trim_end_matches(".defs.json").trim_end_matches(".schema.json"));
        Some(stems.collect::<Vec<_>>().join(".").replace(':', "."))
    }

    /// Its type in words, as Markdown.
    pub fn summary(&self) -> String {
        self.summary_to_depth(3)
    }

    fn summary_to_depth(&self, depth: usize) -> String {
        let inner = |start: &str, shape: Shape| match depth.checked_sub(1).filter(|_| !shape.is_empty()) {
            Some(depth) => format!("{start} of {}", shape.summary_to_depth(depth)),
            None => start.to_owned(),
        };
        let words = self.types().into_iter().map(|name| match name {
            "string" => self.string_summary(),
            "array" => inner("list", self.item(0)),
            "object" if !self.fields().is_empty() => "struct".into(),
            "object" if self.keys().is_empty() || depth == 0 => inner("map", self.other_fields()),
            "object" => inner("map", self.other_fields()) + " by " + &self.keys().summary_to_depth(0),
            "integer" | "number" => match (self.keyword("minimum"), self.keyword("maximum")) {
                (Some(low), Some(high)) => format!("{name} from {low} to {high}"),
                (Some(low), None) => format!("{name} from {low}"),
                (None, Some(high)) => format!("{name} up to {high}"),
                (None, None) => name.into(),
            },
            _ => name.into(),
        });
        let all: Vec<String> = self.values().iter().map(|value| format!("`{value}`")).chain(words).collect();
        if all.is_empty() { "any".into() } else { all.join(" or ") }
    }

    fn string_summary(&self) -> String {
        match (self.text("x-ref"), self.text("x-script")) {
            (Some(kind), _) => format!("`{kind}` id"),
            (_, Some(registry)) => format!("`{registry}` script"),
            _ if self.has_flag("x-sprite") => "sprite".into(),
            _ if self.has_flag("x-sound") => "sound".into(),
            _ if self.has_flag("x-text") => "text".into(),
            _ => "string".into(),
        }
    }
}

pub fn percent_decode(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece.bytes().skip(2))),
            None => bytes.extend("%".bytes().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
