//! ```js
//! a.b(c, ...d);
//! // becomes
//! a.b.apply(a, [c].concat(_slicedToArray(d)));
//! ```
//!
//! `super(...a)` stays where classes do: nothing else can spell it, and every engine with classes has it.

use super::iterables::{all_values, first_values, is_dense_array, is_known_array};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass { serves: &[Transform::Spread], wants: Features::SPREAD, needs_symbols: true, run };

fn run(cx: &mut Context) {
    cx.on_exit(Features::SPREAD, |cx, node| {
        let kind = cx.kind(node);
        let items = if kind == Kind::ArrayExpression { cx.elements(node) } else { cx.arguments_if_any(node) };
        if !items.iter().any(|&item| is_spread(cx, item)) || cx.is_super_call(node) {
            return;
        }
        let items = items.to_vec();
        let array = gather(cx, &items, kind);
        match kind {
            Kind::ArrayExpression => cx.replace(node, array),
            Kind::NewExpression => {
                let construction = expr!(cx, "_construct($callee, $array)", callee = cx.callee(node), array);
                cx.replace(node, construction);
            }
            _ => {
                let callee = cx.callee(node);
                let this = receiver(cx, callee);
                cx.call_through(node, callee, "apply", &[this, array]);
            }
        }
    });
}

fn is_spread(cx: &Context, item: NodeId) -> bool {
    cx.kind(item) == Kind::SpreadElement
}

/// The `this` of a call of `callee`, which is changed to keep it.
fn receiver(cx: &mut Context, callee: NodeId) -> NodeId {
    let object = cx.object_if_any(callee);
    if !cx.kind(callee).is_member() {
        return cx.undefined();
    }
    if cx.kind(object) == Kind::Super {
        return cx.this();
    }
    let reused = if cx.has(callee, Flags::COMPUTED) { cx.reuse(object) } else { cx.reuse_at_once(object) };
    cx.set_object(callee, reused.first);
    if cx.kind(callee).is_optional_chain() && cx.kind(object).is_optional_chain() {
        // The assignment in `(_b = a?.b).c` would end the chain.
        cx.add_flags(callee, Flags::OPTIONAL);
    }
    reused.again(cx)
}

/// An array of `items`, for a node of kind `user`. Only a call may get an array that is not new, or `arguments`.
fn gather(cx: &mut Context, items: &[NodeId], user: Kind) -> NodeId {
    let is_inert = |&item: &NodeId| item.is_none() || cx.is_constant(item) || cx.is_local_variable(item);
    let last_effect = items.iter().rposition(|item| !is_inert(item)).unwrap_or_default();
    let assumes_arrays = cx.assumes(Transform::Spread, Assumptions::ITERABLE_IS_ARRAY);
    // Spreading what is assumed to be an array runs no code, so there only the operand counts.
    let runs_code = |&item: &NodeId| {
        let value = if is_spread(cx, item) { cx.argument(item) } else { item };
        !is_inert(&value) && !cx.is_inert(value)
    };
    let last_code = assumes_arrays.then(|| items.iter().rposition(runs_code)).flatten().unwrap_or_default();
    let (mut parts, mut plain) = (Vec::new(), Vec::new());
    let mut starts_with_copy = true;
    for (index, &item) in items.iter().enumerate() {
        if !is_spread(cx, item) {
            plain.push(item);
            continue;
        }
        if !plain.is_empty() {
            parts.push(cx.array(&plain));
            plain.clear();
        }
        let iterable = cx.argument(item);
        let is_arguments = cx.name_if_any(iterable) == names::ARGUMENTS && !cx.symbol(iterable).is_local();
        if is_arguments && items.len() == 1 && user.is_call() {
            return iterable;
        }
        // In `[...a, a.pop()]`, `a` has to be copied before the rest is evaluated. A call fills holes by itself.
        let may_share = index >= last_effect;
        let fills_holes = may_share && user != Kind::ArrayExpression;
        let shared = if assumes_arrays && !is_arguments {
            Some(if index < last_code { expr!(cx, "$iterable.slice()", iterable) } else { iterable })
        } else if may_share && is_dense_array(cx, iterable) || fills_holes && is_known_array(cx, iterable) {
            Some(iterable)
        } else {
            fills_holes.then(|| first_values(cx, Transform::Spread, iterable, None))
        };
        starts_with_copy &= shared.is_none() || !parts.is_empty();
        parts.push(shared.unwrap_or_else(|| all_values(cx, Transform::Spread, iterable)));
    }
    if !plain.is_empty() {
        parts.push(cx.array(&plain));
    }
    match *parts {
        [only] if starts_with_copy || user != Kind::ArrayExpression => only,
        [first, ..] if starts_with_copy => expr!(cx, "$first.concat($others)", first, others = &parts[1..]),
        _ => expr!(cx, "[].concat($parts)", parts),
    }
}
