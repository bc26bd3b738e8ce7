//! Resolves one kind: who defines and removes what, then each record after its parent.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::MAX_DEPTH;
use super::conform::conform;
use super::data_file::{DataFile, Definition};
use super::finish::Finisher;
use super::ids::{Named, Scope};
use super::merge::{fill_defaults, merge};
use super::operator::Patch;
use super::patch::{self, Draft, IfAbsent};
use super::patch_where::Rules;
use super::record::{Kind, OutsideRef};
use super::references::{Reference, Standing, Usage};
use super::schema::{Schema, View};
use super::traced::{Data, Form, Step, StepKind};
use super::work::{Budget, Work};
use crate::diagnostic::{Diagnostic, Span};

pub(super) struct Resolved {
    pub kind: Kind,
    /// Every id that was defined, even if the record has errors.
    pub ids: HashMap<String, Standing>,
    pub references: Vec<Reference>,
    pub outside_refs: Vec<OutsideRef>,
    pub problems: Vec<Diagnostic>,
    /// Of the load's budget.
    pub cost: usize,
}

/// Without a schema, only the ids are gathered.
pub(super) fn resolve(
    name: &Named,
    schema: Option<&Schema>,
    files: &[Arc<DataFile>],
    scope: &Scope,
    budget: &mut Budget,
) -> Resolved {
    let left_before = budget.left;
    let work = Work { scope, budget, problems: Vec::new(), references: Vec::new() };
    let mut resolver = Resolver { kind: name.id.as_str().into(), work, slots: Vec::new(), by_id: HashMap::new() };
    resolver.gather(files);
    let ids = resolver.slots.iter().map(|slot| (slot.definition.name.id.clone(), slot.standing())).collect();
    let (records, outside_refs) = schema.map(|schema| resolver.build_all(schema, files)).unwrap_or_default();
    let schema = schema.map(|schema| schema.json.clone()).unwrap_or_default();
    let Work { problems, references, budget, .. } = resolver.work;
    let kind = Kind { id: name.id.clone(), schema, span: name.span.clone(), records };
    Resolved { kind, ids, references, outside_refs, problems, cost: left_before - budget.left }
}

struct Slot<'a> {
    definition: &'a Definition,
    parent: Option<usize>,
    patches: Vec<&'a Patch>,
    removed_at: Option<&'a Span>,
    /// An error in it or in an ancestor may have cost it fields.
    is_damaged: bool,
    ancestors: usize,
    draft: Option<Draft<'a>>,
}

impl Slot<'_> {
    fn standing(&self) -> Standing {
        match self.removed_at {
            Some(span) => Standing::Removed(span.clone()),
            None if self.definition.is_abstract => Standing::Abstract,
            None => Standing::Listed,
        }
    }
}

struct Resolver<'a> {
    kind: Arc<str>,
    work: Work<'a>,
    slots: Vec<Slot<'a>>,
    by_id: HashMap<&'a str, usize>,
}

impl<'a> Resolver<'a> {
    fn gather(&mut self, files: &'a [Arc<DataFile>]) {
        files.iter().flat_map(|file| &file.definitions).for_each(|definition| self.define(definition));
        for target in files.iter().flat_map(|file| &file.removals) {
            if let Some(index) = self.find(target, Usage::Mention) {
                self.slots[index].removed_at.get_or_insert(&target.span);
            }
        }
        for (target, patches) in files.iter().flat_map(|file| &file.patches) {
            if let Some(index) = self.find(target, Usage::Patch) {
                self.slots[index].patches.extend(patches);
            }
        }
        for index in 0..self.slots.len() {
            let Slot { definition, removed_at, .. } = self.slots[index];
            let Some(parent) = &definition.parent else { continue };
            let parent = self.find(parent, if removed_at.is_some() { Usage::Mention } else { Usage::Parent });
            self.slots[index].parent = parent;
            self.slots[index].is_damaged |= parent.is_none();
        }
    }

    fn define(&mut self, definition: &'a Definition) {
        let Named { id, span } = &definition.name;
        let index = *self.by_id.entry(id).or_insert(self.slots.len());
        match self.slots.get(index) {
            Some(first) => self.work.problems.push(
                Diagnostic::error(format!("`{id}` is defined twice"))
                    .at(span.clone())
                    .also(first.definition.name.span.clone(), "first defined here"),
            ),
            None => self.slots.push(Slot {
                definition,
                parent: None,
                patches: Vec::new(),
                removed_at: None,
                is_damaged: definition.is_damaged,
                ancestors: 0,
                draft: None,
            }),
        }
    }

    /// An unknown or removed id is reported later, with the references from other kinds.
    fn find(&mut self, target: &Named, usage: Usage) -> Option<usize> {
        if !self.work.can_name(&target.id, &target.span) {
            return None;
        }
        self.work.references.push(Reference { kind: self.kind.clone(), target: target.clone(), usage });
        self.by_id.get(target.id.as_str()).copied()
    }

    fn build_all(
        &mut self,
        schema: &Schema,
        files: &[Arc<DataFile>],
    ) -> (BTreeMap<String, super::Record>, Vec<OutsideRef>) {
        let root = schema.root();
        let order = self.parents_first();
        order.iter().for_each(|&index| self.build(index, &root));
        let mut rules = Rules::default();
        files.iter().flat_map(|file| &file.patches_where).for_each(|rule| rules.add(rule, &root, &mut self.work));
        let mut finisher = Finisher::new(&self.kind, schema);
        for index in order {
            let slot = &mut self.slots[index];
            let Some(mut draft) = slot.draft.take().filter(|_| slot.removed_at.is_none()) else { continue };
            if !slot.definition.is_abstract {
                rules.apply(&mut draft, &root, &mut self.work);
            }
            if self.work.budget.is_exhausted {
                break;
            }
            finisher.finish(slot.definition, draft.tree, slot.is_damaged, &mut self.work);
        }
        (finisher.records.into_iter().collect(), finisher.outside_refs)
    }

    /// Cuts each cycle of `extends` on the way.
    fn parents_first(&mut self) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.slots.len());
        let mut reached_from = vec![None; self.slots.len()];
        for start in 0..self.slots.len() {
            let mut chain = Vec::new();
            let mut next = Some(start);
            while let Some(index) = next.filter(|&index| reached_from[index].is_none()) {
                reached_from[index] = Some(start);
                chain.push(index);
                next = self.slots[index].parent;
            }
            if let Some(position) = chain.iter().position(|&index| Some(index) == next) {
                self.cut_cycle(&chain[position..]);
            }
            order.extend(chain.into_iter().rev());
        }
        order
    }

    fn cut_cycle(&mut self, cycle: &[usize]) {
        let ids: Vec<&str> =
            cycle.iter().chain(&cycle[..1]).map(|&index| &*self.slots[index].definition.name.id).collect();
        self.cut(cycle[cycle.len() - 1], format!("`extends` forms a cycle: {}", ids.join(" -> ")));
    }

    fn cut(&mut self, index: usize, message: String) {
        let slot = &mut self.slots[index];
        let extends = slot.definition.parent.as_ref().unwrap_or(&slot.definition.name);
        self.work.problems.push(Diagnostic::error(message).at(extends.span.clone()));
        (slot.parent, slot.is_damaged) = (None, true);
    }

    /// Everything but `patch_where`, which a child must not get twice.
    fn build(&mut self, index: usize, root: &View) {
        let definition = self.slots[index].definition;
        let inherited = self.inherit(index);
        let mut tree = definition.body.clone();
        // A record's name is decoration even where the schema leaves its fields open.
        if let Data::Map(wrapper) = &mut tree.data
            && tree.form == Form::NamedStruct
            && !root.widen().declares(&wrapper[0].key)
        {
            tree = wrapper.remove(0).value;
        }
        conform(&mut tree, root, inherited.as_ref(), &mut self.work.problems);
        tree.span = definition.name.span.clone();
        if let Some(mut base) = inherited {
            merge(&mut base, tree);
            tree = base;
        }
        fill_defaults(&mut tree, root, &mut self.work);
        let mut draft = Draft { id: &definition.name.id, tree, assignments: Default::default(), unset: Vec::new() };
        let slot = &mut self.slots[index];
        for patch in slot.patches.iter().filter(|_| slot.removed_at.is_none()) {
            if let Some((path, _)) = patch.path.locate(root, &mut self.work) {
                let if_absent = if slot.is_damaged { IfAbsent::Skip } else { IfAbsent::Report };
                patch::apply(patch, &path, &mut draft, root, if_absent, &mut self.work);
            }
        }
        slot.draft = Some(draft);
    }

    fn inherit(&mut self, index: usize) -> Option<super::traced::Traced> {
        let extends = self.slots[index].definition.parent.as_ref()?;
        let parent = &self.slots[self.slots[index].parent?];
        let (ancestors, is_damaged) = (parent.ancestors + 1, parent.is_damaged || parent.removed_at.is_some());
        let copy = parent.draft.as_ref().filter(|_| ancestors <= MAX_DEPTH);
        let copy = copy.and_then(|draft| self.work.copy(&draft.tree, &extends.span));
        self.slots[index].ancestors = ancestors;
        self.slots[index].is_damaged |= is_damaged || copy.is_none();
        if ancestors == MAX_DEPTH + 1 {
            self.cut(index, format!("this chain of `extends` is longer than the limit of {MAX_DEPTH}"));
        }
        let mut tree = copy?;
        let step = Step { kind: StepKind::Inherited(extends.id.as_str().into()), span: extends.span.clone() };
        tree.for_each_part(&mut |part| part.add_step(step.clone()));
        Some(tree)
    }
}
