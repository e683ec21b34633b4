//! ```js
//! a.b **= c ** 2;
//! // becomes
//! a.b = Math.pow(a.b, Math.pow(c, 2));
//! ```

use crate::prelude::*;

pub(super) fn lower(cx: &mut Context, node: NodeId) {
    let (left, right) = (cx.left(node), cx.right(node));
    // `Math.pow` refuses a BigInt, and an engine that can read one has `**`.
    if has_bigint_literal(cx, left) || has_bigint_literal(cx, right) {
        return;
    }
    let lowered = if cx.op(node) == Op::Power {
        expr!(cx, "Math.pow($left, $right)", left, right)
    } else {
        let (target, current) = cx.reuse_target(left);
        expr!(cx, "$target = Math.pow($current, $right)", target, current, right)
    };
    cx.replace(node, lowered);
}

fn has_bigint_literal(cx: &Context, operand: NodeId) -> bool {
    match cx.kind(operand) {
        Kind::UnaryExpression => has_bigint_literal(cx, cx.argument(operand)),
        // The operands have been visited, so a `**` that is left has one.
        Kind::BinaryExpression if cx.op(operand) == Op::Power => true,
        Kind::BinaryExpression => has_bigint_literal(cx, cx.right(operand)) || has_bigint_literal(cx, cx.left(operand)),
        kind => kind == Kind::BigIntLiteral,
    }
}
