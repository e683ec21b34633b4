//! Static blocks, where static private fields can stay.
//!
//! ```js
//! class A { static { if (a) b(); } }
//! // becomes
//! class A { static #_static = (() => { if (a) b(); })(); }
//! ```

use super::member::{call_arrow, fresh_private_name};
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass { serves: &[Transform::ClassStaticBlock], wants: Features::CLASS_ELEMENT, needs_symbols: false, run };

fn run(cx: &mut Context) {
    cx.on_exit(Features::CLASS_ELEMENT, |cx, block| {
        if cx.kind(block) != Kind::StaticBlock {
            return;
        }
        let value = match *cx.statements(block) {
            [only] if cx.kind(only) == Kind::ExpressionStatement => cx.expression(only),
            ref statements => {
                let statements = statements.to_vec();
                let body = cx.block(&statements);
                call_arrow(cx, body)
            }
        };
        let key = fresh_private_name(cx, "static");
        let field = cx.add(ClassPrivateProperty { key, value }.flags(Flags::STATIC));
        cx.replace(block, field);
    });
}
