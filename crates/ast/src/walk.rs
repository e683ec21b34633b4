//! The depth-first walk.

use std::borrow::BorrowMut;

use crate::{Features, Flags, Kind, List, NodeId, Place, Tree};

/// What to do at the nodes of a [`walk`]. `C` is the tree, or anything that holds one.
///
/// Both callbacks may edit the tree at will, with [`Tree::replace`], [`Tree::remove`], [`Tree::insert_before`],
/// [`Tree::temporary`] and the setters.
pub trait Visitor<C = Tree> {
    /// The walk enters only nodes that contain one of these.
    fn wants(&self) -> Features {
        Features::ANY
    }

    /// Called before the children. If it replaces the node, the replacement is entered in turn, so it must not
    /// wrap the node in something that leads back to the same decision.
    fn enter(&mut self, _cx: &mut C, _node: NodeId) {}

    /// Called after the children. A replacement is not visited.
    fn exit(&mut self, _cx: &mut C, _node: NodeId) {}
}

/// A node that the walker is at or inside.
pub(crate) struct Frame {
    /// If the visitor replaces the node, this becomes the replacement.
    pub node: NodeId,
    pub place: Place,
    /// The frame in which the temporaries of this one are declared. It is found on first use.
    pub owner: Option<u32>,
    skips_children: bool,
}

/// Visits `root` and the nodes below it, and gives the node that then stands in the place of `root`.
/// A visitor may start another walk, of any subtree.
pub fn walk<C: BorrowMut<Tree>, V: Visitor<C>>(cx: &mut C, root: NodeId, visitor: &mut V) -> NodeId {
    let wants = visitor.wants();
    let tree: &mut Tree = cx.borrow_mut();
    if !tree.contains(root, wants) {
        return root;
    }
    let outer = tree.frame_of(root);
    let place = match outer {
        Some(frame) => tree.path[frame].place,
        None => tree.search_children(tree.node(root).parent, root).unwrap_or(Place::NOWHERE),
    };
    let result = Walker { cx, visitor, wants }.visit(root, place);
    let tree: &mut Tree = cx.borrow_mut();
    if let Some(frame) = outer.filter(|_| result.is_some()) {
        tree.path[frame].node = result;
        tree.node_mut(result).flags |= Flags::ON_PATH;
    }
    result
}

struct Walker<'a, C, V> {
    cx: &'a mut C,
    visitor: &'a mut V,
    wants: Features,
}

impl<C: BorrowMut<Tree>, V: Visitor<C>> Walker<'_, C, V> {
    #[inline(always)]
    fn tree(&mut self) -> &mut Tree {
        self.cx.borrow_mut()
    }

    fn visit(&mut self, mut node: NodeId, place: Place) -> NodeId {
        let wants = self.wants;
        let depth = self.tree().path.len();
        self.tree().look_ahead(node);
        self.tree().path.push(Frame { node, place, owner: None, skips_children: false });
        self.tree().node_mut(node).flags |= Flags::ON_PATH;
        loop {
            let is_real = self.tree().kind(node) != Kind::Splice;
            if is_real {
                self.visitor.enter(self.cx, node);
            }
            let Frame { node: standing, skips_children, .. } = self.tree().path[depth];
            if standing != node {
                node = standing;
                if skips_children || !self.tree().contains(node, wants) {
                    break;
                }
                continue;
            }
            if !skips_children {
                self.visit_children(node);
            }
            if is_real && self.tree().path[depth].node == node {
                self.tree().finish_lists(node);
                self.visitor.exit(self.cx, node);
            }
            break;
        }
        self.tree().leave_frame(depth)
    }

    #[inline(always)]
    fn visit_children(&mut self, parent: NodeId) {
        let wants = self.wants;
        for (position, is_list) in self.tree().child_positions(parent) {
            let mut word = self.tree().word_at(parent, position);
            if !is_list {
                if self.tree().contains(NodeId(word), wants) {
                    self.visit(NodeId(word), Place::new(parent, position, None));
                }
                continue;
            }
            let mut next = 0;
            while let Some(index) = self.tree().next_wanted(List(word), next, wants) {
                let child = self.tree().items(List(word))[index];
                let standing = self.visit(child, Place::new(parent, position, Some(index)));
                next = index + 1;
                if word != self.tree().word_at(parent, position) {
                    // The visitor gave the parent another list.
                    word = self.tree().word_at(parent, position);
                    let moved_to = self.tree().items(List(word)).iter().position(|&item| item == standing);
                    next = moved_to.map_or(next, |index| index + 1);
                }
            }
        }
    }
}

impl Tree {
    /// From `enter`: do not visit the children of the current node, or what has replaced it.
    pub fn skip_children(&mut self) {
        if let Some(frame) = self.path.last_mut() {
            frame.skips_children = true;
        }
    }

    /// The node that the walker is at, and then those that it is inside, up to the root. Unlike [`Tree::parent`],
    /// this still holds after the current node has been moved into its replacement-to-be.
    pub fn walk_path(&self) -> impl Iterator<Item = NodeId> {
        self.path.iter().rev().map(|frame| frame.node).filter(|&node| self.kind(node) != Kind::Splice)
    }

    #[inline]
    pub(crate) fn frame_of(&self, node: NodeId) -> Option<usize> {
        if self.has(node, Flags::ON_PATH) { self.path.iter().rposition(|frame| frame.node == node) } else { None }
    }

    #[inline(always)]
    fn next_wanted(&self, list: List, from: usize, wants: Features) -> Option<usize> {
        Some(from + self.items(list).get(from..)?.iter().position(|&item| self.contains(item, wants))?)
    }

    #[inline(always)]
    fn finish_lists(&mut self, node: NodeId) {
        if self.has(node, Flags::SPLICED) && self.kind(node) != Kind::Splice {
            self.dissolve_splices(node);
        }
    }

    #[inline(always)]
    fn leave_frame(&mut self, depth: usize) -> NodeId {
        self.finish_lists(self.path[depth].node);
        if self.hoisted.last().is_some_and(|hoisted| hoisted.frame as usize >= depth) {
            self.declare_hoisted(depth);
        }
        let node = self.path[depth].node;
        self.path.truncate(depth);
        self.node_mut(node).flags -= Flags::ON_PATH;
        node
    }
}
