//! Reads a file under `data/`: what it defines, patches and removes. No schema is needed yet.

use std::sync::Arc;

use super::ids::{Named, check_name, split};
use super::operator::Patch;
use super::path::Path;
use super::ron::{self, Entry, Node, NodeValue};
use super::traced::{Data, Traced, find};
use super::wording::{MISSING_FIELD, describe, unknown_name};
use crate::diagnostic::{Diagnostic, Span, nearest};
use crate::text_file::TextFile;

pub(super) const SECTIONS: [&str; 5] = ["kind", "define", "patch", "patch_where", "remove"];

pub(super) struct DataFile {
    pub source: Arc<TextFile>,
    pub kind: Option<Named>,
    pub definitions: Vec<Definition>,
    pub patches: Vec<(Named, Vec<Patch>)>,
    pub patches_where: Vec<PatchWhere>,
    pub removals: Vec<Named>,
    pub problems: Vec<Diagnostic>,
}

pub(super) struct Definition {
    pub name: Named,
    pub parent: Option<Named>,
    pub is_abstract: bool,
    /// Something about it was reported, so fields may be missing through no further fault.
    pub is_damaged: bool,
    /// Without `extends` and `abstract`.
    pub body: Traced,
}

pub(super) struct PatchWhere {
    pub span: Span,
    pub conditions: Vec<(Path, Traced)>,
    pub patches: Vec<Patch>,
}

impl DataFile {
    pub fn read(source: &Arc<TextFile>) -> DataFile {
        let mut file = DataFile {
            source: source.clone(),
            kind: None,
            definitions: Vec::new(),
            patches: Vec::new(),
            patches_where: Vec::new(),
            removals: Vec::new(),
            problems: Vec::new(),
        };
        if let Some(root) = ron::parse_leniently(source, &mut file.problems) {
            file.read_sections(&root);
        }
        file
    }

    fn read_sections(&mut self, root: &Node) {
        let [kind, define, patch, patch_where, remove] = self.fields(root, "a data file", SECTIONS, 1);
        self.kind = kind.and_then(|kind| self.id(kind, "`kind`"));
        for entry in define.map_or(&[][..], |node| self.entries(node, "`define`")) {
            self.define(entry);
        }
        for entry in patch.map_or(&[][..], |node| self.entries(node, "`patch`")) {
            let patches = self.patches(&entry.value);
            self.patches.push((Named::new(&entry.key, &entry.key_span), patches));
        }
        self.refuse_repeated_targets();
        for node in patch_where.map_or(&[][..], |node| self.items(node, "`patch_where`")) {
            self.patch_where(node);
        }
        for node in remove.map_or(&[][..], |node| self.items(node, "`remove`")) {
            let id = self.id(node, "an id to remove");
            self.removals.extend(id);
        }
    }

    fn define(&mut self, entry: &Entry) {
        let name = Named::new(&entry.key, &entry.key_span);
        let (owner, bare) = split(&name.id);
        let writer = &self.source.mod_id;
        if owner != writer {
            let error = Diagnostic::error(format!("`{writer}` cannot define `{}`, an id of `{owner}`", name.id));
            let help = format!("change that record with `patch`, or define your own as \"{bare}\"");
            return self.problems.push(error.at(name.span).help(help));
        }
        if let Err(error) = check_name(bare) {
            self.problems.push(error.at(name.span.clone()));
        }
        let problems_before = self.problems.len();
        let (mut parent, mut is_abstract) = (None, false);
        let is_record = entry.value.entries().is_some();
        for Entry { key, key_span, value } in self.entries(&entry.value, "a record") {
            match (key.as_str(), &value.value) {
                (_, NodeValue::None) => {}
                ("extends", _) => parent = self.id(value, "`extends`"),
                ("abstract", NodeValue::Bool(flag)) => is_abstract = *flag,
                ("abstract", _) => self.wrong_type(value, "`abstract`", "`true` or `false`"),
                ("id", _) => self.problems.push(
                    Diagnostic::error("a record cannot have a field `id`")
                        .at(key_span.clone())
                        .note("its key under `define` is its id"),
                ),
                _ => {}
            }
        }
        let body = if is_record { body(&entry.value) } else { Traced::map(Vec::new(), entry.value.span.clone()) };
        let is_damaged = !is_record || self.problems.len() > problems_before;
        self.definitions.push(Definition { name, parent, is_abstract, is_damaged, body });
    }

    fn patches(&mut self, node: &Node) -> Vec<Patch> {
        let entries = self.entries(node, "a patch");
        entries
            .iter()
            .filter_map(|entry| Patch::parse(entry).map_err(|error| self.problems.push(error)).ok()?)
            .collect()
    }

    /// `"axe"` and `"my_mod:axe"` are one id.
    fn refuse_repeated_targets(&mut self) {
        let mut targets: Vec<&Named> = self.patches.iter().map(|(target, _)| target).collect();
        targets.sort_by_key(|target| &target.id);
        let repeats = targets.windows(2).filter(|pair| pair[0].id == pair[1].id);
        self.problems.extend(repeats.map(|pair| ron::repeated("id", &pair[0].id, &pair[0].span, &pair[1].span)));
    }

    fn patch_where(&mut self, node: &Node) {
        let problems_before = self.problems.len();
        let [filter, patch] = self.fields(node, "an item of `patch_where`", ["where", "patch"], 2);
        let mut conditions = Vec::new();
        for entry in filter.map_or(&[][..], |node| self.entries(node, "`where`")) {
            match Path::parse(&entry.key, &entry.key_span) {
                Ok(path) => conditions.push((path, Traced::from_node(&entry.value))),
                Err(error) => self.problems.push(error),
            }
        }
        // With a condition lost, the patch would reach records that it was not meant for.
        let is_sound = self.problems.len() == problems_before;
        let patches = patch.map(|node| self.patches(node)).unwrap_or_default();
        if is_sound {
            self.patches_where.push(PatchWhere { span: node.span.clone(), conditions, patches });
        }
    }

    /// The fields of a struct by name. The first `required` names must be there.
    fn fields<'n, const N: usize>(
        &mut self,
        node: &'n Node,
        what: &str,
        names: [&str; N],
        required: usize,
    ) -> [Option<&'n Node>; N] {
        let mut misspelt = Vec::new();
        for entry in self.entries(node, what).iter().filter(|entry| !names.contains(&entry.key.as_str())) {
            misspelt.extend(nearest(&entry.key, names));
            self.problems.push(unknown_name("field", &entry.key, &entry.key_span, &names.into()));
        }
        let found = names.map(|name| node.get(name).filter(|value| !matches!(value.value, NodeValue::None)));
        for (name, value) in names.iter().zip(found).take(required) {
            if value.is_none() && node.entries().is_some() && !misspelt.contains(name) {
                self.problems
                    .push(Diagnostic::error(format!("{MISSING_FIELD} `{name}` in {what}")).at(node.span.clone()));
            }
        }
        found
    }

    fn entries<'n>(&mut self, node: &'n Node, what: &str) -> &'n [Entry] {
        node.entries().unwrap_or_else(|| {
            self.wrong_type(node, what, "a struct or map");
            &[]
        })
    }

    fn items<'n>(&mut self, node: &'n Node, what: &str) -> &'n [Node] {
        node.items().unwrap_or_else(|| {
            self.wrong_type(node, what, "a list");
            &[]
        })
    }

    fn id(&mut self, node: &Node, what: &str) -> Option<Named> {
        if node.as_str().is_none() {
            self.wrong_type(node, what, "an id in quotes");
        }
        Some(Named::new(node.as_str()?, &node.span))
    }

    fn wrong_type(&mut self, node: &Node, what: &str, wanted: &str) {
        if !matches!(node.value, NodeValue::Invalid) {
            let message = format!("{what} must be {wanted}, found {}", describe(&Traced::from_node(node)));
            self.problems.push(Diagnostic::error(message).at(node.span.clone()));
        }
    }
}

/// A record's own fields. The name of a named struct stays, since the kind may be an enum.
fn body(node: &Node) -> Traced {
    let mut body = Traced::from_node(node);
    let is_named = matches!(node.value, NodeValue::Struct { name: Some(_), .. });
    let data = match &mut body.data {
        Data::Map(wrapper) if is_named => &mut wrapper[0].value.data,
        data => data,
    };
    if let Data::Map(fields) = data {
        for word in super::path::RESERVED {
            if let Ok(index) = find(fields, word) {
                fields.remove(index);
            }
        }
    }
    body
}
