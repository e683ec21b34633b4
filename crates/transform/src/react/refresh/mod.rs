//! React Fast Refresh: tells a development server's runtime which functions are components, and when an edit has
//! changed the hooks of one, so that its state cannot be kept.
//!
//! ```js
//! function A() { useState(0); }
//! // becomes
//! var _s = $RefreshSig$();
//! function A() { _s(); useState(0); }
//! _s(A, "a hash of the hooks");
//! _c = A;
//! var _c;
//! $RefreshReg$(_c, "A");
//! ```
//!
//! Keys and names are made of the source's text, types included, so this runs first, on a tree that has kept them.
//! It goes by names and not by symbols: a component that is registered needlessly does no harm.

mod components;
mod signatures;

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] =
    &[Pass { serves: &[Transform::ReactRefresh], wants: Features::ANY, needs_symbols: false, run }];

fn run(cx: &mut Context) {
    components::register(cx);
    signatures::sign(cx);
    cx.outdate_symbols();
}

/// Calls a function of the runtime, whose name may have dots.
fn call_runtime(cx: &mut Context, path: &str, arguments: &[NodeId]) -> NodeId {
    let mut parts = path.split('.');
    let first = cx.names.intern(parts.next().unwrap_or_default());
    let variable = cx.identifier(first);
    let callee = parts.fold(variable, |object, name| cx.member(object, name));
    cx.call(callee, arguments)
}

/// The text of a node, which is empty if a plugin has made it.
fn written<'a>(cx: &'a Context, node: NodeId) -> &'a str {
    let span = cx.span(node);
    cx.original_text().get(span.start as usize..span.end as usize).unwrap_or_default()
}

/// `b`, of both `b()` and `a.b()`.
fn called_name<'a>(cx: &'a Context, call: NodeId) -> &'a str {
    let callee = cx.callee(call);
    cx.name_text_if_any(if cx.kind(callee) == Kind::MemberExpression { cx.property(callee) } else { callee })
}
