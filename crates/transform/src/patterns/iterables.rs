//! From any iterable to an array, with no work where the code shows that it is one already.

use crate::prelude::*;

/// Whether an expression gives an array whose iterator only reads its elements in turn.
pub(super) fn is_known_array(cx: &Context, node: NodeId) -> bool {
    let binding = cx.binding(cx.symbol(node));
    let declarator = cx.parent(binding.declaration);
    let is_array = cx.kind(node) == Kind::ArrayExpression
        || is_rest_array(cx, node)
        || binding.kind == BindingKind::Const && cx.kind(cx.init(declarator)) == Kind::ArrayExpression;
    let may_change_array_iterator = || cx.names.find("iterator").is_some() && cx.names.find("Array").is_some();
    is_array && !may_change_array_iterator()
}

/// Whether an expression is a variable that the source declares as `...name` in a list, and so an array without holes.
pub(super) fn is_rest_array(cx: &Context, node: NodeId) -> bool {
    let binding = cx.binding(cx.symbol(node));
    let rest = cx.parent(binding.declaration);
    cx.kind(rest) == Kind::RestElement
        && cx.kind(cx.parent(rest)) != Kind::ObjectPattern
        && !binding.is_reassigned
        && binding.kind != BindingKind::Var
}

/// A new array of all that `iterable` gives.
pub(super) fn all_values(cx: &mut Context, transform: Transform, iterable: NodeId) -> NodeId {
    match cx.assumes(transform, Assumptions::ARRAY_LIKE_IS_ITERABLE) {
        true => expr!(cx, "_maybeArrayLike(_toConsumableArray, $iterable)", iterable),
        false => expr!(cx, "_toConsumableArray($iterable)", iterable),
    }
}

/// An array that starts with the first `count` values of `iterable`.
pub(super) fn first_values(cx: &mut Context, iterable: NodeId, count: usize) -> NodeId {
    match cx.assumes(Transform::Destructuring, Assumptions::ARRAY_LIKE_IS_ITERABLE) {
        true => expr!(cx, "_maybeArrayLike(_slicedToArray, $iterable, $count)", iterable, count),
        false => expr!(cx, "_slicedToArray($iterable, $count)", iterable, count),
    }
}
