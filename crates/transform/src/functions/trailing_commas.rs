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
    let has_comma = |node| cx.has(node, Flags::TRAILING_COMMA) && has_list(cx.kind(node));
    for node in cx.find_all(cx.root(), Features::TRAILING_COMMA, has_comma) {
        let list = if cx.kind(node).is_function() { cx.params(node) } else { cx.arguments(node) };
        let last = list.last().copied().unwrap_or_default();
        cx.remove_trailing_comma(node, last);
    }
}
