//! ```js
//! function f(...a) { return a; }
//! // becomes
//! function f() {
//!   for (var _count = arguments.length, a = Array(_count), _i = 0; _i < _count; _i++) a[_i] = arguments[_i];
//!   return a;
//! }
//! ```
//!
//! No array is made for a parameter that is only counted or passed on.

use super::parameters::Prologue;
use crate::prelude::*;

/// Lowers the rest parameter of `function`, which is at `index`.
pub(super) fn lower(cx: &mut Context, function: NodeId, index: usize, uses_arguments: bool, prologue: &mut Prologue) {
    let target = cx.argument(cx.params(function)[index]);
    let is_variable = cx.kind(target) == Kind::Identifier;
    if is_variable && !uses_arguments && replace_with_arguments(cx, function, cx.symbol(target), index) {
        return;
    }
    let rest = if is_variable { cx.symbol(target) } else { cx.fresh_symbol("rest") };
    let copy = match index {
        0 => stmt!(
            cx,
            "for (var count = arguments.length, $rest = Array(count), i = 0; i < count; i++) $rest[i] = arguments[i];",
            rest
        ),
        _ => stmt!(
            cx,
            "for (var count = arguments.length, $rest = Array(count > $index ? count - $index : 0), i = $index;
               i < count; i++) $rest[i - $index] = arguments[i];",
            rest,
            index
        ),
    };
    prologue.run(cx, copy);
    if !is_variable {
        let value = cx.reference(rest);
        prologue.declare(cx, target, value);
    }
}

/// Does so if `arguments` can serve for every use of `rest`.
fn replace_with_arguments(cx: &mut Context, function: NodeId, rest: Symbol, index: usize) -> bool {
    let binding = cx.binding(rest);
    let has_closures = cx.params(function).iter().any(|&param| cx.contains(param, Features::FUNCTION));
    // One that has been split from a `var` of the body is newer than the counts.
    let is_counted = binding.kind == BindingKind::Parameter;
    if !is_counted
        || binding.is_captured
        || binding.is_reassigned
        || has_closures
        || index > 0 && binding.references > 0
    {
        return false;
    }
    let may_read_it = |node| cx.symbol_if_any(node) == rest || cx.name_if_any(node) == names::EVAL;
    let uses = cx.find_all(cx.body(function), Features::ANY, may_read_it);
    let is_served = |&node: &NodeId| {
        let (parent, user) = (cx.parent(node), cx.parent(cx.parent(node)));
        let is_counted = cx.kind(parent) == Kind::MemberExpression
            && cx.static_key(parent).is_some_and(|key| key == *"length")
            && !cx.is_assignment_target(parent);
        let is_passed_on =
            cx.kind(parent) == Kind::SpreadElement && cx.kind(user).is_call() && cx.arguments(user) == [parent];
        let owner = cx.ancestors(node).find(|&ancestor| cx.kind(ancestor).is_function());
        index == 0 && cx.symbol(node) == rest && (is_counted || is_passed_on) && owner == Some(function)
    };
    if !uses.iter().all(is_served) {
        return false;
    }
    for node in uses {
        let arguments = cx.global("arguments");
        cx.replace(node, arguments);
    }
    true
}
