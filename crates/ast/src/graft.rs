//! Edits that were made to a copy of the tree, as those of plugins in JavaScript are.
//!
//! They arrive in any order, and may put one node in two places or even inside itself. So they are first written down
//! without a look at the rest of the tree, and then [`Tree::repair`] makes the whole tree sound again.

use crate::layout::ABSENT;
use crate::{Error, Features, Field, Flags, Kind, List, MAX_HEIGHT, NodeId, Op, Part, Span, Tree};

/// What [`Tree::repair`] has found.
#[derive(Default)]
pub struct Repair {
    /// The nodes of the program that were written to, and the copies of shared nodes. Children come before parents.
    pub edited: Vec<NodeId>,
    /// The nodes that have been given a copy in place of a child that stands elsewhere too.
    pub given_copies: Vec<NodeId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Pending,
    PendingAndEdited,
    Open,
    Done,
}

impl Tree {
    /// Gives a node another kind, operator and flags. With another kind, all of its fields become empty.
    pub fn write_head(&mut self, node: NodeId, kind: Kind, op: Op, flags: Flags) {
        let node = self.node_mut(node);
        if node.kind != kind {
            (node.slots, node.features) = ([0; _], Features::ANY | Features::CHANGED);
        }
        (node.kind, node.op, node.flags) = (kind, op, flags);
    }

    pub fn write_span(&mut self, node: NodeId, span: Span) {
        self.node_mut(node).span = span;
    }

    /// Sets a field, and tells neither the children nor the ancestors.
    pub fn write_field(&mut self, node: NodeId, field: Field, value: Part) {
        let position = self.position(node, field);
        assert!(position != ABSENT, "{:?} has no field {field:?}", self.kind(node));
        self.set_word_at(node, position.into(), value.word());
    }

    /// Makes `root` the program, after the nodes in `written` have been written to. It sets every parent, gives each
    /// further place of a shared node a copy, and derives the features again. Names then say what identifiers mean,
    /// so all links to symbols are dropped.
    pub fn repair(&mut self, root: NodeId, written: &[NodeId]) -> Result<Repair, Error> {
        self.unlink_symbols();
        let mut visits = vec![Visit::Pending; self.nodes.len()];
        for &node in written {
            visits[node.index()] = Visit::PendingAndEdited;
        }
        let mut repairer = Repairer { tree: self, visits, found: Repair::default() };
        repairer.visit(root, NodeId::NONE, 0)?;
        let found = repairer.found;
        self.root = root;
        self.is_in_source_order = false;
        self.has_shared_source |= !found.given_copies.is_empty();
        Ok(found)
    }

    /// The features that a node has apart from those of its children.
    pub fn features_of_its_own(&self, node: NodeId) -> Features {
        self.own_features(self.kind(node), self.node(node))
    }
}

struct Repairer<'a> {
    tree: &'a mut Tree,
    visits: Vec<Visit>,
    found: Repair,
}

impl Repairer<'_> {
    fn visit(&mut self, node: NodeId, parent: NodeId, depth: u32) -> Result<(), Error> {
        if depth > MAX_HEIGHT {
            return Err(Error::new(Span::NONE, format!("The tree is deeper than the limit of {MAX_HEIGHT} levels.")));
        }
        let is_edited = std::mem::replace(&mut self.visits[node.index()], Visit::Open) == Visit::PendingAndEdited;
        self.tree.node_mut(node).parent = parent;
        let mut is_changed = is_edited || self.tree.contains(node, Features::CHANGED);
        for (position, is_list) in self.tree.child_positions(node) {
            let word = self.tree.word_at(node, position);
            if !is_list {
                let child = self.child(NodeId(word), node, depth)?;
                is_changed |= self.tree.contains(child, Features::CHANGED);
                if child.0 != word {
                    self.tree.set_word_at(node, position, child.0);
                }
                continue;
            }
            for index in 0..self.tree.items(List(word)).len() {
                let child = self.child(self.tree.items(List(word))[index], node, depth)?;
                is_changed |= self.tree.contains(child, Features::CHANGED);
                self.tree.side[word as usize + 1 + index] = child;
            }
        }
        if is_changed {
            self.tree.node_mut(node).features = self.tree.derive_features(node) | Features::CHANGED;
        }
        if is_edited {
            self.tree.note_mention(node);
            self.found.edited.push(node);
        }
        self.visits[node.index()] = Visit::Done;
        Ok(())
    }

    /// Gives the node that is to stand in the place of `child`.
    #[inline]
    fn child(&mut self, child: NodeId, parent: NodeId, depth: u32) -> Result<NodeId, Error> {
        match self.visits[child.index()] {
            _ if child.is_none() => {}
            Visit::Pending | Visit::PendingAndEdited => self.visit(child, parent, depth + 1)?,
            Visit::Open => {
                let kind = self.tree.kind(child).info().babel_name;
                return Err(Error::new(self.tree.span(child), format!("A plugin has put a {kind} inside itself.")));
            }
            Visit::Done => {
                let copy = self.tree.duplicate(child);
                self.tree.node_mut(copy).parent = parent;
                self.found.edited.extend((copy.0..self.tree.nodes.len() as u32).rev().map(NodeId));
                self.found.given_copies.push(parent);
                return Ok(copy);
            }
        }
        Ok(child)
    }
}
