//! What the schemas expect at the place of the cursor.

use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};

use super::outline::{Atom, Outline, Seat};
use crate::content::{Kind, data_file_schema};
use crate::editor::index::{Index, Script};
use crate::editor::shape::Shape;
use crate::mods::{Manifest, within_compat};
use crate::text_file::TextFile;

/// A data file's schema, with marks where the file's own kind takes over.
static DATA_FILE: LazyLock<Value> = LazyLock::new(|| {
    let mut schema = data_file_schema();
    let own_id = json!({ "x-own-kind": true });
    schema["properties"]["kind"]["x-kind"] = true.into();
    schema["properties"]["define"]["propertyNames"] = json!({ "x-own-kind": true, "x-new": true });
    schema["properties"]["patch"]["propertyNames"] = own_id.clone();
    schema["properties"]["patch"]["additionalProperties"]["x-paths"] = "operators".into();
    schema["properties"]["remove"]["items"] = own_id;
    schema["$defs"]["Definition"]["x-record"] = true.into();
    schema["$defs"]["Definition"]["properties"]["extends"]["x-own-kind"] = true.into();
    schema["$defs"]["PatchWhere"]["properties"]["where"]["x-paths"] = "values".into();
    schema["$defs"]["PatchWhere"]["properties"]["patch"]["x-paths"] = "operators".into();
    schema
});

static MANIFEST: LazyLock<Value> = LazyLock::new(|| {
    let mut schema = schemars::schema_for!(Manifest).to_value();
    for field in ["depends", "optional", "conflicts"] {
        schema["properties"][field]["propertyNames"] = json!({ "x-mod": true });
    }
    schema["properties"]["campaign"]["x-script"] = "riftloom:campaign".into();
    for (field, mark) in [("replace_sprites", "x-sprite"), ("replace_sounds", "x-sound")] {
        schema["properties"][field]["propertyNames"] = json!({ mark: true });
        schema["properties"][field]["additionalProperties"][mark] = true.into();
    }
    schema
});

static RECIPE: LazyLock<Value> = LazyLock::new(|| schemars::schema_for!(crate::sounds::Recipe).to_value());

pub fn operators() -> Shape<'static> {
    Shape::within(&DATA_FILE, &DATA_FILE["$defs"]["Operator"])
}

#[derive(Clone)]
pub enum Expected<'a> {
    Value(Shape<'a>),
    /// What is between the brackets of `Heal(3)`, `Poison(dmg: 5)` or `Some(..)`.
    Payload(Shape<'a>),
    /// A map whose keys are paths into a record.
    Paths {
        has_operators: bool,
    },
    /// A change to a field of this shape.
    Operator(Shape<'a>),
    /// The arguments of `InsertBefore` or `InsertAfter` on this list.
    Insertion(Shape<'a>),
    Parameters(&'a Script),
}

pub struct Cursor<'a> {
    pub index: &'a Index,
    pub file: &'a Arc<TextFile>,
    pub outline: Outline<'a>,
    pub offset: usize,
    /// The full id that the file's `kind` names.
    pub kind_id: String,
    atom: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(index: &'a Index, file: &'a Arc<TextFile>, offset: usize) -> Option<Cursor<'a>> {
        let outline = Outline::read(&file.text, Some(offset));
        let atom = outline.atoms.iter().position(|atom| {
            let quote = usize::from(atom.is_quoted);
            (atom.range.start - quote..=atom.range.end + quote).contains(&offset)
        })?;
        let kind_id = qualify(outline.value(0, "kind").unwrap_or_default(), &file.mod_id);
        Some(Cursor { index, file, outline, offset, kind_id, atom })
    }

    pub fn atom(&self) -> &Atom<'a> {
        &self.outline.atoms[self.atom]
    }

    pub fn kind(&self) -> Option<&'a Kind> {
        self.index.sources.content.kind(&self.kind_id)
    }

    pub fn qualify(&self, id: &str) -> String {
        qualify(id, &self.file.mod_id)
    }

    /// The groups around the cursor, outermost first.
    pub fn ancestors(&self) -> Vec<usize> {
        let outer = |group: &usize| self.outline.groups[*group].seat.group;
        let mut groups: Vec<usize> = std::iter::successors(self.atom().seat.group, outer).collect();
        groups.reverse();
        groups
    }

    /// What the brackets around the cursor should hold.
    pub fn container(&self) -> Option<Expected<'a>> {
        let root = match within_compat(&self.file.path) {
            "mod.ron" => &MANIFEST,
            path if path.starts_with("data/") => &DATA_FILE,
            path if path.starts_with("sounds/") => &RECIPE,
            _ => return None,
        };
        let mut expected = None;
        for id in self.ancestors() {
            let group = &self.outline.groups[id];
            let outside = expected.map_or(Expected::Value(Shape::of(root)), |outer| self.at_seat(outer, group.seat));
            expected = Some(match (outside, group.name) {
                (Expected::Operator(list), Some("InsertBefore" | "InsertAfter")) => Expected::Insertion(list),
                (Expected::Operator(shape), _) | (Expected::Value(shape), Some("Some")) => Expected::Payload(shape),
                (Expected::Value(shape), Some(name)) if !shape.listed_field(name).is_empty() => {
                    Expected::Payload(shape.listed_field(name))
                }
                (Expected::Value(shape), _) => {
                    let others = self.outline.atoms_in(id).filter(|atom| atom.range != self.atom().range);
                    let tags = others.filter_map(|atom| Some((atom.seat.key?, atom.text)));
                    Expected::Value(tags.fold(shape, |shape, (field, value)| shape.with_tag(field, value)))
                }
                (other, _) => other,
            });
        }
        expected
    }

    /// What should stand at one seat of a container.
    pub fn at_seat(&self, container: Expected<'a>, seat: Seat) -> Expected<'a> {
        let shape = match (container, seat.key) {
            (Expected::Value(shape) | Expected::Payload(shape), Some(key)) => match self.script_beside(&shape, seat) {
                Some(script) if key == "params" => return Expected::Parameters(script),
                _ => shape.field(key, &self.file.mod_id),
            },
            (Expected::Value(shape), None) => shape.item(seat.index),
            (Expected::Payload(shape), None) if shape.keyword("prefixItems").is_some() => {
                shape.item(seat.index).join(&shape)
            }
            (Expected::Payload(shape), None) => shape,
            (Expected::Paths { has_operators: true }, Some(path)) => return Expected::Operator(self.follow(path)),
            (Expected::Paths { .. }, Some(path)) => self.follow(path).join(&self.follow(path).item(0)),
            (Expected::Insertion(list), _) if seat.index == 0 => list.item(0),
            (Expected::Insertion(list), _) => list,
            _ => Shape::default(),
        };
        match shape.text("x-paths") {
            Some(values) => Expected::Paths { has_operators: values == "operators" },
            None if shape.has_flag("x-record") => Expected::Value(shape.join(&self.follow(""))),
            None => Expected::Value(shape),
        }
    }

    /// The shape at a patch's path. The empty path is the whole record.
    pub fn follow(&self, path: &str) -> Shape<'a> {
        let record = self.kind().map(|kind| Shape::of(&kind.schema)).unwrap_or_default();
        path.split(['.', '[', ']']).filter(|step| !step.is_empty()).fold(record, |shape, step| {
            let item = shape.item(step.parse().unwrap_or(usize::MAX));
            if item.is_empty() { shape.field(step, &self.file.mod_id) } else { item }
        })
    }

    /// The script that the `id` next to a seat names.
    fn script_beside(&self, shape: &Shape, seat: Seat) -> Option<&'a Script> {
        let id = self.qualify(self.outline.value(seat.group?, "id")?);
        self.index.scripts(shape.listed_field("id").text("x-script")?).iter().find(|script| script.id == id)
    }
}

pub fn qualify(id: &str, mod_id: &str) -> String {
    if id.contains(':') { id.to_owned() } else { format!("{mod_id}:{id}") }
}
