//! ```js
//! a.b ||= f() ?? c;
//! // becomes
//! (_a = a).b || (_a.b = (_f = f()) !== null && _f !== void 0 ? _f : c);
//! ```

use super::add_nullish_tests;
use crate::prelude::*;

pub(super) fn lower_nullish(cx: &mut Context, node: NodeId) {
    let (left, right) = (cx.left(node), cx.right(node));
    let lowered = coalesce(cx, left, right);
    cx.replace(node, lowered);
}

pub(super) fn lower_assignment(cx: &mut Context, node: NodeId) {
    let (left, right) = (cx.left(node), cx.right(node));
    let (current, target) = cx.reuse_target(left);
    let assignment = cx.assign(target, right);
    let lowered = match cx.op(node).without_assignment().unwrap_or_default() {
        Op::Nullish if cx.is_enabled(Transform::NullishCoalescingOperator) => coalesce(cx, current, assignment),
        op => cx.binary(current, op, assignment),
    };
    cx.replace(node, lowered);
}

fn coalesce(cx: &mut Context, left: NodeId, alternate: NodeId) -> NodeId {
    let transform = Transform::NullishCoalescingOperator;
    let (first, consequent) = if cx.assumes(transform, Assumptions::PURE_GETTERS) && is_dotted_name(cx, left) {
        (left, cx.duplicate(left))
    } else {
        let value = cx.reuse_at_once(left);
        (value.first, value.again(cx))
    };
    let test = add_nullish_tests(cx, transform, NodeId::NONE, [first, consequent], Op::And);
    cx.add(ConditionalExpression { test, consequent, alternate })
}

/// `a`, `this.a`, `a.b.c` and the like, which can be read twice if getters are pure.
pub(crate) fn is_dotted_name(cx: &Context, mut node: NodeId) -> bool {
    while cx.kind(node) == Kind::MemberExpression && !cx.has(node, Flags::COMPUTED) {
        node = cx.object(node);
    }
    matches!(cx.kind(node), Kind::Identifier | Kind::ThisExpression | Kind::Super)
}
