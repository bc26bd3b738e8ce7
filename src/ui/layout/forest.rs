//! Taffy's nodes, kept from one view to the next so that it sizes only what has changed.
//!
//! Invariant: what was laid out before makes no difference to a result. `ui/monkey.rs` notices a breach.

use std::collections::HashMap;

use taffy::{NodeId, Style, TaffyTree, TraversePartialTree};

use super::Identity;
use super::label::Label;

pub const WELL_FORMED: &str = "taffy is given only its own nodes";

pub struct Forest {
    pub(super) tree: TaffyTree<Label>,
    /// Those of the last layout that this one has not asked for yet.
    spare: HashMap<Identity, NodeId>,
    used: Vec<(Identity, NodeId)>,
}

impl Default for Forest {
    fn default() -> Forest {
        Forest { tree: TaffyTree::new(), spare: HashMap::new(), used: Vec::new() }
    }
}

impl Forest {
    /// Children come before their parents. Taffy forgets what it knows of a node whenever any part of it is set.
    pub(super) fn node(
        &mut self,
        identity: Identity,
        style: Style,
        label: Option<Label>,
        children: &[NodeId],
    ) -> NodeId {
        let tree = &mut self.tree;
        let node = match self.spare.remove(&identity) {
            // Taffy never clears a leaf's list of absolute children, which may be gone.
            Some(node) if children.is_empty() && !tree.hoisted_children(node).expect(WELL_FORMED).is_empty() => {
                tree.remove(node).and_then(|_| tree.new_leaf(style)).expect(WELL_FORMED)
            }
            Some(node) if *tree.style(node).expect(WELL_FORMED) == style => node,
            Some(node) => tree.set_style(node, style).map(|()| node).expect(WELL_FORMED),
            None => tree.new_leaf(style).expect(WELL_FORMED),
        };
        if tree.get_node_context(node) != label.as_ref() {
            tree.set_node_context(node, label).expect(WELL_FORMED);
        }
        if !tree.child_ids(node).eq(children.iter().copied()) {
            tree.set_children(node, children).expect(WELL_FORMED);
        }
        self.used.push((identity, node));
        node
    }

    /// Drops the nodes that were not asked for, and keeps the rest for the next layout.
    pub(super) fn prune(&mut self) {
        for (_, node) in self.spare.drain() {
            self.tree.remove(node).expect(WELL_FORMED);
        }
        self.spare.extend(self.used.drain(..));
    }
}
