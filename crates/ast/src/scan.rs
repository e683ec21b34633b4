//! Going through nodes in the order of the arena, and not of the tree.

use crate::{Flags, Kind, Name, NodeId, Span, Tree};

impl Tree {
    /// Every node in the arena, including those that edits have left behind. A scan is much cheaper than a walk.
    pub fn all_nodes(&self) -> impl Iterator<Item = NodeId> + use<> {
        (1..self.nodes.len() as u32).map(NodeId)
    }

    /// Whether the parser made a node. It may have been edited since.
    pub fn is_parsed(&self, node: NodeId) -> bool {
        node.0 < self.parsed_count
    }

    /// Those of [`Tree::all_nodes`] that the parser made.
    pub fn parsed_nodes(&self) -> impl Iterator<Item = NodeId> + use<> {
        (1..self.parsed_count).map(NodeId)
    }

    /// How many nodes the arena has, which is the index that the next one will get.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The nodes that have been made since the arena had `count`.
    pub fn nodes_since(&self, count: usize) -> impl Iterator<Item = NodeId> + use<> {
        (count as u32..self.nodes.len() as u32).map(NodeId)
    }

    /// The span and flags of each of [`Tree::all_nodes`].
    #[inline]
    pub fn all_spans(&self) -> impl Iterator<Item = (Span, Flags)> {
        self.nodes[1..].iter().map(|node| (node.span, node.flags))
    }

    /// Those of [`Tree::all_nodes`] that pass `test`, which is given a node's kind and what would be its name.
    ///
    /// The processor cannot predict which kind comes next, so the loop has no branch on the result. For the same reason,
    /// write `test` with `&` and `|`, and not with `&&` and `||`.
    #[inline]
    pub fn scan(&self, test: impl Fn(Kind, Name) -> bool) -> Vec<NodeId> {
        self.scan_through(NodeId(self.nodes.len() as u32 - 1), test)
    }

    /// [`Tree::scan`], as far as `last`.
    #[inline]
    pub fn scan_through(&self, last: NodeId, test: impl Fn(Kind, Name) -> bool) -> Vec<NodeId> {
        const BATCH: usize = 256;
        let (mut found, mut batch) = (Vec::with_capacity(last.index() / 8), [NodeId::NONE; BATCH]);
        let last_name = self.names.count() as u32 - 1;
        for (first, nodes) in (0..).step_by(BATCH).zip(self.nodes[..=last.index()].chunks(BATCH)) {
            let mut count = 0;
            for (id, node) in (first..).zip(nodes) {
                batch[count % BATCH] = NodeId(id);
                count += usize::from(test(node.kind, Name(node.slots[0].min(last_name))));
            }
            found.extend_from_slice(&batch[..count]);
        }
        found
    }

    /// A node after which the arena has no variable of this name. It is nearly always the last such variable, but after
    /// the parser has backtracked it may be any node.
    #[inline]
    pub fn last_mention(&self, name: Name) -> NodeId {
        self.names.last_mention(name).min(NodeId(self.nodes.len() as u32 - 1))
    }

    /// Keeps [`Tree::last_mention`] right for a node that has just been made, or has got another kind or name.
    pub(crate) fn note_mention(&mut self, node: NodeId) {
        if self.kind(node).is_variable() {
            let name = self.name(node);
            self.names.set_last_mention(name, node.max(self.last_mention(name)));
        }
    }

    /// Prefetches the nodes that a walk will reach soon after `node`. Nodes lie roughly in the order of the source, but
    /// the processor cannot tell that from a walk, and would wait for each node of a tree that outgrows its cache.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub fn look_ahead(&self, node: NodeId) {
        #[cfg(target_arch = "x86_64")]
        if self.nodes.len() > 1 << 16 {
            // A dozen cache lines, as a walk that skips subtrees comes here only that often.
            for offset in (0..12).map(|line| line * 64) {
                use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                let ahead = self.nodes.as_ptr().wrapping_add(node.index() + 128).wrapping_byte_add(offset);
                // SAFETY: It reads nothing, and takes any address. Every x86-64 has it.
                unsafe { _mm_prefetch::<_MM_HINT_T0>(ahead.cast()) };
            }
        }
    }
}
