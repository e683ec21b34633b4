//! Pairs the nodes of a tree that has its types with those of the same source without them.
//!
//! Plugins see types, but the parser is at its best when it drops them. So a typed file is parsed both ways, and the
//! objects that are made from the one tree mirror the nodes of the other.

use shinar_ast::{FieldType, Kind, NodeId, Tree, names};

/// By node of `view`: the node of `stripped` that it stands for. Casts and types stand for none.
pub(crate) fn twins(view: &Tree, stripped: &Tree) -> Vec<NodeId> {
    let mut twins = vec![NodeId::NONE; view.node_count()];
    let mut unvisited = vec![(view.root(), stripped.root())];
    while let Some((node, twin)) = unvisited.pop() {
        let (node, twin) = (without_casts(view, node), without_casts(stripped, twin));
        let kind = view.kind(node);
        if kind != stripped.kind(twin) || kind == Kind::Missing {
            continue;
        }
        twins[node.index()] = twin;
        if kind.is_type_only() {
            continue;
        }
        for info in kind.info().fields {
            match info.field.field_type() {
                FieldType::Node => unvisited.push((view.child(node, info.field), stripped.child(twin, info.field))),
                FieldType::List => {
                    let (items, others) = (view.child_list(node, info.field), stripped.child_list(twin, info.field));
                    let has_this = items.len() > others.len() && view.name(items[0]) == names::THIS;
                    unvisited.extend(items[usize::from(has_this)..].iter().copied().zip(others.iter().copied()));
                }
                FieldType::Name | FieldType::Symbol => {}
            }
        }
        unvisited
            .extend(view.decorators_if_any(node).iter().copied().zip(stripped.decorators_if_any(twin).iter().copied()));
    }
    twins
}

/// The expression inside any casts and parentheses.
#[inline]
pub(crate) fn without_casts(tree: &Tree, mut node: NodeId) -> NodeId {
    while tree.kind(node).is_type_wrapper() || tree.kind(node) == Kind::ParenthesizedExpression {
        node = tree.expression(node);
    }
    node
}
