//! Keeps Babel's objects in JavaScript in step with a native tree. Only what has changed crosses, in either direction.

use std::ops::Range;

use rustc_hash::FxHashMap;
use shinar_ast::{Flags, Kind, NodeId, Snapshot, Tree};
use shinar_parser::Token;

use crate::Options;
use crate::comments::Attachments;
use crate::records::{Builder, Records};
use crate::twins::twins;
use crate::writer::Writer;

/// Which object stands for which node.
pub(crate) struct Numbers {
    /// By object. It is [`NodeId::NONE`] for a comment, and for a type that the native tree has dropped.
    pub nodes: Vec<NodeId>,
    /// By node. It is 0 for one that JavaScript does not have.
    objects: Vec<u32>,
    value_count: u32,
}

impl Default for Numbers {
    fn default() -> Self {
        Self { nodes: vec![NodeId::NONE], objects: Vec::new(), value_count: 1 }
    }
}

impl Numbers {
    #[inline]
    pub fn of(&self, node: NodeId) -> u32 {
        self.objects.get(node.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn add_value(&mut self) -> u32 {
        self.value_count += 1;
        self.value_count - 1
    }

    #[inline]
    pub fn add_object(&mut self) -> u32 {
        self.nodes.push(NodeId::NONE);
        self.last_object()
    }

    #[inline]
    pub fn last_object(&self) -> u32 {
        self.nodes.len() as u32 - 1
    }

    #[inline]
    pub fn give_last_object_to(&mut self, node: NodeId) {
        if self.objects.len() <= node.index() {
            self.objects.resize(2 * node.index(), 0);
        }
        let number = self.last_object();
        (self.objects[node.index()], self.nodes[number as usize]) = (number, node);
    }
}

/// A set of kinds of node.
#[derive(Clone, Copy)]
pub struct Kinds([bool; Kind::ALL.len()]);

impl Kinds {
    /// The kinds that have one of these types in Babel's AST, or hold a node that has.
    pub fn of_babel_types(types: &[String]) -> Self {
        let has = |name: &str| types.iter().any(|other| other == name);
        Self(std::array::from_fn(|index| match Kind::ALL[index] {
            Kind::ImportExpression => ["ImportExpression", "CallExpression", "Import"].into_iter().any(has),
            // A helper may have nearly any kind inside it.
            Kind::Verbatim => !types.is_empty(),
            kind => has(kind.info().babel_name) || crate::babel_8::types_of(kind).iter().any(|name| has(name)),
        }))
    }

    #[inline]
    pub fn contains(&self, kind: Kind) -> bool {
        self.0[kind as usize]
    }
}

/// The flags that show in Babel's objects.
const VISIBLE_FLAGS: Flags = Flags::from_bits_retain(Flags::PARENTHESIZED.bits() - 1).union(Flags::PURE);

#[derive(Default)]
pub struct Mirror {
    pub(crate) numbers: Numbers,
    /// The tree as JavaScript has it, while the transforms have gone further.
    snapshot: Snapshot,
    is_behind: bool,
    /// Nodes that JavaScript has wrong, although no transform may touch them.
    pub(crate) outdated: Vec<NodeId>,
    /// The comments that plugins have given to each node, as indexes of [`Tree::comments`].
    pub(crate) added_comments: FxHashMap<NodeId, Range<usize>>,
    /// What has been written last.
    pub records: Records,
}

impl Mirror {
    /// Forgets the last file, and keeps the memory.
    pub fn reset(&mut self) {
        self.numbers.nodes.truncate(1);
        self.numbers.objects.clear();
        self.numbers.value_count = 1;
        self.is_behind = false;
        self.outdated.clear();
        self.added_comments.clear();
    }

    /// The number of the object that stands for a node, or 0.
    pub fn number_of(&self, node: NodeId) -> u32 {
        self.numbers.of(node)
    }

    /// Writes a whole `File`. With `stripped`, `tree` is only a view with types, and the objects mirror the nodes of
    /// that other tree, which is to be compiled without them.
    pub fn write_file(
        &mut self,
        tree: &Tree,
        stripped: Option<&Tree>,
        tokens: Option<&[Token]>,
        options: &Options,
        known_shapes: usize,
    ) {
        let twins = stripped.map(|stripped| twins(tree, stripped));
        self.numbers.objects.resize(stripped.unwrap_or(tree).node_count(), 0);
        let mut builder = Builder::new(tree, &mut self.numbers, std::mem::take(&mut self.records.words));
        builder.twins = twins.as_deref();
        let mut writer = Writer::new(tree, options, builder);
        writer.file(tokens);
        let file = writer.sink.take_last();
        self.records = writer.sink.finish(file, [&[]; 3], known_shapes);
    }

    /// Call this before the transforms edit the tree, if [`Mirror::write_changes`] may follow.
    pub fn fall_behind(&mut self, tree: &Tree) {
        if !std::mem::replace(&mut self.is_behind, true) {
            self.snapshot.take(tree, VISIBLE_FLAGS);
        }
    }

    /// Undoes [`Mirror::fall_behind`], where the tree has not been edited after all.
    pub fn stay_in_step(&mut self) {
        self.is_behind = false;
    }

    /// Writes what the transforms have changed. Unless `is_needed`, it does so only if they have made a node of a
    /// `wanted` kind. Tells whether it has written.
    pub fn write_changes(
        &mut self,
        tree: &Tree,
        wanted: &Kinds,
        is_needed: bool,
        options: &Options,
        known_shapes: usize,
    ) -> bool {
        let is_wanted = |node| {
            wanted.contains(tree.kind(node))
                && (self.numbers.of(node) == 0 || self.snapshot.kind(node) != tree.kind(node))
        };
        // This also looks at nodes that are not in the program, but it is many times as fast as the walk.
        if !is_needed && !tree.all_nodes().any(is_wanted) {
            return false;
        }

        // A node that is not in the program has no parent here, and the root is its own.
        let (mut parents, mut changed) = (vec![NodeId::NONE; tree.node_count()], self.outdated.clone());
        let (mut wanted_nodes, mut unvisited) = (Vec::new(), vec![tree.root()]);
        parents[tree.root().index()] = tree.root();
        while let Some(node) = unvisited.pop() {
            if self.numbers.of(node) != 0 && self.snapshot.differs(tree, node) {
                changed.push(node);
            }
            if is_wanted(node) {
                wanted_nodes.push(node);
            }
            tree.for_each_child(node, |child| {
                parents[child.index()] = node;
                unvisited.push(child);
            });
        }
        if !is_needed && wanted_nodes.is_empty() {
            return false;
        }
        if !std::mem::take(&mut self.outdated).is_empty() {
            changed.retain(|&node| parents[node.index()].is_some() && self.numbers.of(node) != 0);
            changed.sort_unstable();
            changed.dedup();
        }

        // The transforms may have taken these apart. If a plugin puts one back, it comes as a new node.
        let mut forgotten = Vec::new();
        for (number, node) in (0..).zip(&mut self.numbers.nodes) {
            if node.is_some() && parents[node.index()].is_none() {
                self.numbers.objects[std::mem::take(node).index()] = 0;
                forgotten.push(number);
            }
        }

        let builder = Builder::new(tree, &mut self.numbers, std::mem::take(&mut self.records.words));
        let mut writer = Writer::with_attachments(tree, options, builder, Attachments::default());
        for node in changed {
            writer.node_object(node);
            let numbers = [writer.sink.numbers.of(node), writer.sink.take_last()];
            writer.sink.changed.push(numbers);
        }
        writer.node(tree.root());
        let root = writer.sink.take_last();

        let numbers = &writer.sink.numbers;
        let wanted: Vec<_> = wanted_nodes.into_iter().map(|node| numbers.of(node)).collect();
        let parents: Vec<_> = numbers.nodes.iter().map(|node| numbers.of(parents[node.index()])).collect();
        self.records = writer.sink.finish(root, [&forgotten, &wanted, &parents], known_shapes);
        self.is_behind = false;
        true
    }
}
