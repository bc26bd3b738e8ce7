//! Joins a kind's schema, its fragments and the files that they refer to into one document.
//!
//! Every `$ref` is rewritten to point inside that document, so the validator never has anything to fetch.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::keywords::{for_each_subschema, lint};
use super::library::{Library, name_of, path_of};
use super::shape::percent_decode;
use super::{Schema, json};
use crate::content::ids::{Named, Scope, check_name, qualify, split};
use crate::content::ron::repeated;
use crate::content::traced::{Data, Field, Traced, escape_segment, find};
use crate::diagnostic::{Diagnostic, Span, has_errors};
use crate::text_file::TextFile;

const FRAGMENT_KEYWORDS: [&str; 7] = ["properties", "$defs", "definitions", "$comment", "title", "description", "type"];
/// The keywords through which a schema can list its fields.
const FIELD_KEYWORDS: [&str; 6] = ["properties", "$ref", "allOf", "anyOf", "oneOf", "unevaluatedProperties"];

#[derive(Default)]
pub(in crate::content) struct Compiled {
    /// `None` if it has errors.
    pub schema: Option<Schema>,
    pub problems: Vec<Diagnostic>,
    /// By `x-ref`.
    pub kinds_named: Vec<Named>,
    /// Each file that a `$ref` asked for, and what was found.
    pub imports: BTreeMap<String, Option<Arc<TextFile>>>,
}

impl Compiled {
    pub fn new(source: &Arc<TextFile>, fragments: &[&Arc<TextFile>], library: &Library, scope: &Scope) -> Compiled {
        let mut bundler = Bundler { library, scope, root: source, pending: Vec::new(), out: Compiled::default() };
        let tree = bundler.bundle(fragments);
        let mut compiled = bundler.out;
        match tree.filter(|_| !has_errors(&compiled.problems)).map(|tree| Schema::compile(&tree)) {
            Some(Ok(schema)) => compiled.schema = Some(schema),
            Some(Err(errors)) => compiled.problems.extend(errors),
            None => {}
        }
        compiled
    }

    pub fn is_current(&self, library: &Library) -> bool {
        let identity = |file: &Arc<TextFile>| (file.hash, file.path.clone());
        let found_now = |name| library.by_name.get(name).map(|file| identity(file));
        self.imports.iter().all(|(name, file)| file.as_ref().map(identity) == found_now(name))
    }
}

struct Bundler<'a> {
    library: &'a Library<'a>,
    scope: &'a Scope<'a>,
    root: &'a Arc<TextFile>,
    pending: Vec<&'a Arc<TextFile>>,
    out: Compiled,
}

impl Bundler<'_> {
    fn bundle(&mut self, fragments: &[&Arc<TextFile>]) -> Option<Traced> {
        let mut root = self.read(self.root)?;
        if let Some(id) = root.get("properties").and_then(|properties| properties.field("id"))
            && self.root.path.ends_with(".schema.json")
        {
            let error = Diagnostic::error("a record cannot have a field `id`").at(id.key_span.clone());
            self.out.problems.push(error.note("its key under `define` is its id"));
        }
        for file in fragments {
            let Some(fragment) = self.read(file) else { continue };
            self.add_fragment(&mut root, &fragment);
            self.mount(&mut root, file, fragment);
        }
        while let Some(file) = self.pending.pop() {
            if let Some(document) = self.read(file) {
                self.mount(&mut root, file, document);
            }
        }
        Some(root)
    }

    fn read(&mut self, file: &Arc<TextFile>) -> Option<Traced> {
        let mut tree = json::parse(file).map_err(|error| self.out.problems.push(error)).ok()?;
        if !matches!(tree.data, Data::Map(_)) {
            self.out.problems.push(Diagnostic::error("a schema file must hold a JSON object").at(tree.span));
            return None;
        }
        for_each_subschema(&mut tree, &mut |keywords| self.rewrite(keywords, file));
        Some(tree)
    }

    fn rewrite(&mut self, keywords: &mut Vec<Field>, file: &Arc<TextFile>) {
        // They would change the draft, or what a `$ref` is relative to.
        keywords.retain(|field| field.key != "$schema" && field.key != "$id");
        read_tuple_as_draft_2020(keywords);
        for field in keywords {
            self.out.problems.extend(lint(field));
            let (Some(text), span) = (field.value.as_str(), &field.value.span) else { continue };
            let rewritten = match field.key.as_str() {
                "$ref" => self.reference(text, span, file).map_err(|error| error.at(span.clone())),
                "x-ref" => {
                    self.out.kinds_named.push(Named::new(text, span));
                    Ok(qualify(text, &file.mod_id))
                }
                "x-script" => {
                    let registry = qualify(text, &file.mod_id);
                    self.scope.check(&registry, span).map(|()| registry)
                }
                _ => continue,
            };
            match rewritten {
                Ok(text) => field.value.data = Data::Scalar(text.into()),
                Err(error) => self.out.problems.push(error),
            }
        }
    }

    fn reference(&mut self, written: &str, span: &Span, from: &Arc<TextFile>) -> Result<String, Diagnostic> {
        let (address, pointer) = written.split_once('#').unwrap_or((written, ""));
        if !pointer.is_empty() && !pointer.starts_with('/') {
            return Err(Diagnostic::error("a `$ref` cannot name an anchor").help("write a path, as in `#/$defs/name`"));
        }
        let target = if address.is_empty() { from.clone() } else { self.import(address, span, from)? };
        let pointer = percent_decode(pointer);
        if Arc::ptr_eq(&target, self.root) {
            return Ok(format!("#{}", percent_encode(&pointer)));
        }
        Ok(format!("#/$defs/{}", percent_encode(&(escape_segment(&mount_name(&target)) + pointer.as_str()))))
    }

    fn import(&mut self, address: &str, span: &Span, from: &TextFile) -> Result<Arc<TextFile>, Diagnostic> {
        let name = file_name(&percent_decode(address), from).ok_or_else(|| {
            Diagnostic::error(format!("`{address}` is outside the schemas of this mod and its dependencies"))
                .help("write `#/$defs/x`, `other.defs.json#/$defs/x` or `core:other.defs.json#/$defs/x`")
        })?;
        self.scope.check(&name, span)?;
        let found = self.library.by_name.get(&name).copied();
        if self.out.imports.insert(name.clone(), found.cloned()).is_none() {
            self.pending.extend(found.filter(|file| !Arc::ptr_eq(file, self.root)));
        }
        found.cloned().ok_or_else(|| {
            let (owner, path) = split(&name);
            let known = self.library.by_name.keys().map(String::as_str);
            Diagnostic::error(format!("`{owner}` has no schemas/{path}")).suggest(&name, known)
        })
    }

    fn add_fragment(&mut self, root: &mut Traced, fragment: &Traced) {
        for keyword in fragment.fields().iter().filter(|field| !FRAGMENT_KEYWORDS.contains(&field.key.as_str())) {
            let error =
                Diagnostic::error(format!("a fragment cannot have `{}`", keyword.key)).at(keyword.key_span.clone());
            self.out
                .problems
                .push(error.note("it may only add optional `properties`, so that other mods' records stay valid"));
        }
        for field in fragment.get("properties").map_or(&[][..], Traced::fields) {
            let key = qualify(&field.key, fragment.writer());
            let (owner, name) = split(&key);
            let checked = if owner == fragment.writer() {
                check_name(name)
            } else {
                Err(Diagnostic::error(format!("`{}` cannot add `{key}`, a field of `{owner}`", fragment.writer())))
            };
            match checked {
                Ok(()) => self.insert(root, "properties", Field { key, ..field.clone() }),
                Err(error) => self.out.problems.push(error.at(field.key_span.clone())),
            }
        }
    }

    fn mount(&mut self, root: &mut Traced, file: &TextFile, document: Traced) {
        self.insert(root, "$defs", Field { key: mount_name(file), key_span: document.span.clone(), value: document });
    }

    /// Adds a field to one of the root's maps, making the map if need be.
    fn insert(&mut self, root: &mut Traced, keyword: &str, field: Field) {
        let is_open = FIELD_KEYWORDS.iter().all(|keyword| root.get(keyword).is_none());
        let span = root.span.clone();
        let Data::Map(keywords) = &mut root.data else { return };
        let mut ensure = |key: &str| {
            find(keywords, key).unwrap_or_else(|index| {
                let value = Traced::map(Vec::new(), span.clone());
                keywords.insert(index, Field { key: key.into(), key_span: span.clone(), value });
                index
            })
        };
        // Listing a first property would close a kind that took any field.
        if is_open && keyword == "properties" {
            ensure("additionalProperties");
        }
        let index = ensure(keyword);
        let Data::Map(fields) = &mut keywords[index].value.data else { return };
        match find(fields, &field.key) {
            Ok(index) => {
                self.out.problems.push(repeated("field", &field.key, &fields[index].key_span, &field.key_span))
            }
            Err(index) => fields.insert(index, field),
        }
    }
}

/// Its key under the bundle's `$defs`. A mod can have a fragment of the same name under `compat/`.
fn mount_name(file: &TextFile) -> String {
    if file.path.ends_with(".fragment.json") { format!("{}:{}", file.mod_id, file.path) } else { name_of(file) }
}

/// Older drafts write a tuple's schemas under `items`.
fn read_tuple_as_draft_2020(keywords: &mut [Field]) {
    let is_tuple = find(keywords, "items").is_ok_and(|index| matches!(keywords[index].value.data, Data::List(_)));
    if !is_tuple || find(keywords, "prefixItems").is_ok() {
        return;
    }
    for field in keywords.iter_mut() {
        match field.key.as_str() {
            "items" => field.key = "prefixItems".into(),
            "additionalItems" => field.key = "items".into(),
            _ => {}
        }
    }
    keywords.sort_by(|a, b| a.key.cmp(&b.key));
}

/// The library's name for the file at an address, unless that leaves `schemas/`.
fn file_name(address: &str, from: &TextFile) -> Option<String> {
    let (owner, path, mut parts) = match address.split_once(':') {
        Some((owner, path)) => (owner, path, Vec::new()),
        None => {
            let folder = path_of(from).rsplit_once('/').map(|(folder, _)| folder.split('/').collect());
            (from.mod_id.as_str(), address, folder.unwrap_or_default())
        }
    };
    for part in path.split('/') {
        match part {
            "." => {}
            ".." => parts.truncate(parts.len().checked_sub(1)?),
            _ if part.is_empty() || part.contains(['\\', ':']) => return None,
            _ => parts.push(part),
        }
    }
    Some(format!("{owner}:{}", parts.join("/")))
}

fn percent_encode(pointer: &str) -> String {
    let encode = |byte: u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"/~$:._-".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    pointer.bytes().map(encode).collect()
}
