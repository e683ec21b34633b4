//! ```js
//! typeof a === "symbol"; typeof a === "string";
//! // becomes
//! _typeof(a) === "symbol"; typeof a === "string";
//! ```

use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass { serves: &[Transform::TypeofSymbol], wants: Features::TYPEOF, needs_symbols: false, run };

fn run(cx: &mut Context) {
    // The output of this pass and its helper use `typeof` too. When the pass runs again for what a plugin has written,
    // it must leave those alone, so it takes only the nodes that were made since its last run.
    let is_new = |node: NodeId| node.index() >= cx.first_unlowered;
    let is_affected = |node| cx.op(node) == Op::Typeof && is_new(node) && may_meet_symbol(cx, node);
    // Inner ones first.
    for node in cx.find_all(cx.root(), Features::TYPEOF, is_affected).into_iter().rev() {
        let value = cx.argument(node);
        if cx.kind(value) == Kind::Identifier {
            cx.ensure_symbols();
        }
        let may_be_undeclared = cx.kind(value) == Kind::Identifier && !cx.symbol(value).is_local();
        let lowered = match may_be_undeclared {
            true => expr!(cx, r#"typeof $value === "undefined" ? "undefined" : _typeof($value)"#, value),
            false => expr!(cx, "_typeof($value)", value),
        };
        cx.replace(node, lowered);
    }
}

/// A polyfilled symbol is an object, so a comparison with any third type comes out right as it is.
fn may_meet_symbol(cx: &Context, node: NodeId) -> bool {
    let parent = cx.parent(node);
    let other = if cx.left_if_any(parent) == node { cx.right(parent) } else { cx.left_if_any(parent) };
    let is_compared = matches!(cx.op(parent), Op::Equal | Op::NotEqual | Op::StrictEqual | Op::StrictNotEqual)
        && cx.kind(other) == Kind::StringLiteral;
    !is_compared || ["symbol", "object"].into_iter().any(|name| cx.string_value(other) == *name)
}
