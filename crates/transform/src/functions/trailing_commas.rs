//! ```js
//! function f(a,) { g(a,); }
//! // becomes
//! function f(a) { g(a); }
//! ```

use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass { serves: &[Transform::TrailingFunctionCommas], wants: Features::TRAILING_COMMA, needs_symbols: false, run };

fn run(cx: &mut Context) {
    let has_list = |kind: Kind| kind.is_function() || kind.is_call() || kind == Kind::NewExpression;
    for node in cx.find_all(cx.root(), Features::TRAILING_COMMA, |node| has_list(cx.kind(node))) {
        cx.remove_flags(node, Flags::TRAILING_COMMA);
    }
}
