//! ```js
//! a.b **= c ** 2;
//! // becomes
//! a.b = Math.pow(a.b, Math.pow(c, 2));
//! ```

use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass { serves: &[Transform::ExponentiationOperator], wants: Features::EXPONENT, needs_symbols: false, run };

fn run(cx: &mut Context) {
    cx.on_exit(Features::EXPONENT, |cx, node| {
        let (left, right) = (cx.left(node), cx.right(node));
        let lowered = match cx.op(node) {
            Op::Power => expr!(cx, "Math.pow($left, $right)", left, right),
            Op::PowerAssign => {
                let (target, current) = cx.reuse_target(left);
                expr!(cx, "$target = Math.pow($current, $right)", target, current, right)
            }
            _ => return,
        };
        cx.replace(node, lowered);
    });
}
