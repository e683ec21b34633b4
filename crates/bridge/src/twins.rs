//! Pairs the nodes of a tree that has its types with those of the same source without them.
//!
//! Plugins see types, but the parser is at its best when it drops them. So a typed file is parsed both ways, and the
//! objects that are made from the one tree mirror the nodes of the other.

use shinar_ast::{FieldType, Kind, NodeId, Tree, names};

/// By node of `view`: the node of `stripped` that it stands for. Casts and types stand for none.
pub(crate) fn twins(view: &Tree, stripped: &Tree) -> Vec<NodeId> {
    let mut pairing = Pairing { view, stripped, twins: vec![NodeId::NONE; view.node_count()] };
    pairing.pair(view.root(), stripped.root());
    pairing.twins
}

struct Pairing<'a> {
    view: &'a Tree,
    stripped: &'a Tree,
    twins: Vec<NodeId>,
}

impl Pairing<'_> {
    /// Half of all nodes are names. Inlining gives each caller its own test for them, which the processor predicts better.
    #[inline(always)]
    fn pair(&mut self, node: NodeId, twin: NodeId) {
        let kind = self.view.kind(node);
        let is_name =
            matches!(kind, Kind::Identifier | Kind::IdentifierName | Kind::JSXIdentifier | Kind::JSXReference);
        if is_name && kind == self.stripped.kind(twin) && !self.view.may_have_rare_fields(node) {
            self.twins[node.index()] = twin;
        } else if kind != Kind::Missing {
            self.pair_branches(without_casts(self.view, node), without_casts(self.stripped, twin));
        }
    }

    fn pair_branches(&mut self, node: NodeId, twin: NodeId) {
        let (view, stripped, kind) = (self.view, self.stripped, self.view.kind(node));
        if kind != stripped.kind(twin) {
            return;
        }
        self.twins[node.index()] = twin;
        if kind.is_type_only() {
            return;
        }
        for info in kind.info().fields {
            match info.field.field_type() {
                FieldType::Node => self.pair(view.child(node, info.field), stripped.child(twin, info.field)),
                FieldType::List => {
                    let (items, others) = (view.child_list(node, info.field), stripped.child_list(twin, info.field));
                    let has_this = items.len() > others.len() && view.name(items[0]) == names::THIS;
                    self.pair_lists(&items[usize::from(has_this)..], others);
                }
                FieldType::Name | FieldType::Symbol => {}
            }
        }
        if view.may_have_rare_fields(node) {
            self.pair_lists(view.decorators_if_any(node), stripped.decorators_if_any(twin));
        }
    }

    fn pair_lists(&mut self, nodes: &[NodeId], twins: &[NodeId]) {
        nodes.iter().zip(twins).for_each(|(&node, &twin)| self.pair(node, twin));
    }
}

/// The expression inside any casts and parentheses.
#[inline]
pub(crate) fn without_casts(tree: &Tree, mut node: NodeId) -> NodeId {
    while tree.kind(node).is_type_wrapper() || tree.kind(node) == Kind::ParenthesizedExpression {
        node = tree.expression(node);
    }
    node
}
