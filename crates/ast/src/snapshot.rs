//! A fingerprint of each node of a tree, which tells later which of them have been edited.

use crate::layout::{ChildPositions, SLOTS};
use crate::{FieldType, Flags, Kind, List, NodeId, Tree};

/// With it, edits need not keep a log.
#[derive(Default)]
pub struct Snapshot {
    /// The flags that count.
    flags: Flags,
    /// By node.
    kinds: Vec<Kind>,
    fingerprints: Vec<u64>,
}

impl Snapshot {
    /// Of all flags, only a change to one of `flags` will count as an edit.
    pub fn take(&mut self, tree: &Tree, flags: Flags) {
        self.flags = flags;
        self.kinds.clear();
        self.kinds.extend(tree.nodes.iter().map(|node| node.kind));
        self.fingerprints.clear();
        self.fingerprints.extend((0..tree.nodes.len() as u32).map(|index| fingerprint(tree, NodeId(index), flags)));
    }

    pub fn kind(&self, node: NodeId) -> Kind {
        self.kinds[node.index()]
    }

    /// Whether a node has another kind, operator, flag, text or child than it had.
    /// Edits further down do not count, and neither do links to symbols.
    pub fn differs(&self, tree: &Tree, node: NodeId) -> bool {
        self.fingerprints[node.index()] != fingerprint(tree, node, self.flags)
    }
}

/// By kind: whether its first slot has a name or a spelling.
static HAS_TEXT: [bool; Kind::ALL.len()] = {
    let mut table = [false; Kind::ALL.len()];
    let mut index = 0;
    while index < table.len() {
        table[index] = matches!(Kind::ALL[index].info().fields, [first, ..] if matches!(first.field.field_type(), FieldType::Name));
        index += 1;
    }
    table
};

#[inline]
fn fingerprint(tree: &Tree, id: NodeId, flags: Flags) -> u64 {
    let node = *tree.node(id);
    let mut hash = u64::from((node.flags & flags).bits()) << 16 | (node.op as u64) << 8 | node.kind as u64;
    // Each step is one-to-one, so two nodes that differ in a single word never have the same fingerprint.
    let mut add = |word: u64| hash = (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)) ^ word;
    let ChildPositions { all, lists } = tree.child_positions(id);
    // Most nodes have nothing but these, which take no branch.
    let plain = all & !lists | u16::from(HAS_TEXT[node.kind as usize]);
    for (position, word) in node.slots.into_iter().enumerate() {
        add(u64::from(word) * u64::from(plain >> position & 1));
    }
    // An empty field adds nothing here, as a node may or may not have room for its rare fields.
    for (position, is_list) in (ChildPositions { all: all & (lists | u16::MAX << SLOTS), lists }) {
        let (word, tag) = (tree.word_at(id, position), (position as u64) << 32);
        if is_list {
            tree.items(List(word)).iter().for_each(|item| add(tag | u64::from(item.0)));
        } else if word != 0 {
            add(tag | u64::from(word));
        }
    }
    hash
}
