//! A copy of a tree's nodes, which tells later which of them have been edited.

use crate::layout::{RARE_SLOT, SLOTS};
use crate::tree::Node;
use crate::{FieldType, Flags, Kind, NodeId, Tree};

/// Taking one is a plain copy of memory, so edits need not keep a log.
#[derive(Default)]
pub struct Snapshot {
    nodes: Vec<Node>,
    side: Vec<NodeId>,
}

impl Snapshot {
    pub fn take(&mut self, tree: &Tree) {
        self.nodes.clone_from(&tree.nodes);
        self.side.clone_from(&tree.side);
    }

    pub fn kind(&self, node: NodeId) -> Kind {
        self.nodes[node.index()].kind
    }

    /// Whether a node has another kind, operator, text or child than it had, or differs in one of `flags`.
    /// Edits further down do not count, and neither do links to symbols.
    pub fn differs(&self, tree: &Tree, node: NodeId, flags: Flags) -> bool {
        let (old, new) = (self.nodes[node.index()], *tree.node(node));
        let has_text = new.kind.info().fields.first().is_some_and(|first| first.field.field_type() == FieldType::Name);
        if old.kind != new.kind || old.op != new.op || (old.flags ^ new.flags).intersects(flags) {
            return true;
        }
        let differs_at = |(position, is_list): (usize, bool)| {
            let word = match position.checked_sub(SLOTS) {
                None => old.slots[position],
                Some(rare) => self.side[old.slots[RARE_SLOT] as usize + rare].0,
            };
            let now = tree.word_at(node, position);
            if is_list { self.items(word) != tree.items(crate::List(now)) } else { word != now }
        };
        has_text && old.slots[0] != new.slots[0] || tree.child_positions(node).any(differs_at)
    }

    fn items(&self, list: u32) -> &[NodeId] {
        let start = list as usize + 1;
        &self.side[start..start + self.side[start - 1].index()]
    }
}
