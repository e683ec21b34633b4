//! From any iterable to an array, with no work where the code shows that it is one already.

use crate::prelude::*;

/// Whether an expression gives an array whose iterator only reads its elements in turn.
pub(super) fn is_known_array(cx: &Context, node: NodeId) -> bool {
    let value = constant_value(cx, node).unwrap_or(node);
    let is_array = cx.kind(value) == Kind::ArrayExpression || is_dense_array(cx, value);
    let may_change_array_iterator = || cx.names.find("iterator").is_some() && cx.names.find("Array").is_some();
    is_array && !may_change_array_iterator()
}

/// Whether an expression gives an array without holes: it lists an object's keys or the like, or it is a variable that
/// the source declares as `...name` in a list.
pub(super) fn is_dense_array(cx: &Context, node: NodeId) -> bool {
    if cx.kind(node) == Kind::CallExpression {
        let (callee, class) = (cx.callee(node), cx.object_if_any(cx.callee(node)));
        let is_built_in = cx.symbol_if_any(class) == Symbol::GLOBAL && !cx.has(callee, Flags::COMPUTED);
        let name = (cx.name_text_if_any(class), cx.name_text_if_any(cx.property_if_any(callee)));
        return is_built_in && matches!(name, ("Object", "keys" | "values" | "entries") | ("Array", "from"));
    }
    let binding = cx.binding(cx.symbol_if_any(node));
    let rest = cx.parent(binding.declaration);
    cx.kind(rest) == Kind::RestElement
        && cx.kind(cx.parent(rest)) != Kind::ObjectPattern
        && !binding.is_reassigned
        && binding.kind != BindingKind::Var
}

/// The expression that a variable is declared with, if it can never hold anything else.
fn constant_value(cx: &Context, node: NodeId) -> Option<NodeId> {
    let binding = cx.binding(cx.symbol_if_any(node));
    let is_constant = matches!(binding.kind, BindingKind::Const | BindingKind::Let) && !binding.is_reassigned;
    cx.init_if_any(cx.parent(binding.declaration)).get().filter(|_| is_constant)
}

/// A new array of all that `iterable` gives.
pub(super) fn all_values(cx: &mut Context, transform: Transform, iterable: NodeId) -> NodeId {
    match cx.assumes(transform, Assumptions::ARRAY_LIKE_IS_ITERABLE) {
        true => expr!(cx, "_maybeArrayLike(_toConsumableArray, $iterable)", iterable),
        false => expr!(cx, "_toConsumableArray($iterable)", iterable),
    }
}

/// An array, perhaps `iterable` itself, that starts with its first `count` values, or else has them all.
pub(super) fn first_values(cx: &mut Context, transform: Transform, iterable: NodeId, count: Option<usize>) -> NodeId {
    let count = count.map(|count| cx.number(count as f64));
    match cx.assumes(transform, Assumptions::ARRAY_LIKE_IS_ITERABLE) {
        true => expr!(cx, "_maybeArrayLike(_slicedToArray, $iterable, $count)", iterable, count),
        false => expr!(cx, "_slicedToArray($iterable, $count)", iterable, count),
    }
}
