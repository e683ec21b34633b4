//! ```js
//! ({ a, ...b, c: f(), ...d });
//! // becomes
//! _objectSpread2(_objectSpread2({ a }, b), {}, { c: f() }, d);
//! ```
//!
//! The helper spreads its odd arguments, and takes the descriptors of its even ones. A spread is finished, by closing
//! the call, before any code that could change its object is run.

use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass { serves: &[Transform::ObjectRestSpread], wants: Features::OBJECT_REST_SPREAD, needs_symbols: false, run };

fn run(cx: &mut Context) {
    cx.on_exit(Features::OBJECT_REST_SPREAD, |cx, node| {
        if cx.kind(node) == Kind::ObjectExpression && cx.properties(node).iter().any(|&part| is_spread(cx, part)) {
            let lowered = lower(cx, node);
            cx.replace(node, lowered);
        }
    });
}

fn is_spread(cx: &Context, property: NodeId) -> bool {
    cx.kind(property) == Kind::SpreadElement
}

fn lower(cx: &mut Context, object: NodeId) -> NodeId {
    let assigns = cx.assumes(Transform::ObjectRestSpread, Assumptions::SET_SPREAD_PROPERTIES);
    let properties = cx.properties(object).to_vec();
    let runs: Vec<_> = properties.chunk_by(|&a, &b| !is_spread(cx, a) && !is_spread(cx, b)).collect();
    let mut arguments = Vec::new();
    let mut has_spread = false;
    for run in runs {
        let spreads = is_spread(cx, run[0]);
        if has_spread && !run.iter().all(|&property| is_inert(cx, property)) {
            arguments = vec![merge(cx, &arguments, assigns)];
            has_spread = false;
        }
        let is_odd = arguments.len() % 2 == 1;
        if spreads && arguments.is_empty() || !assigns && is_odd != spreads {
            arguments.push(cx.object_literal(&[]));
        }
        arguments.push(if spreads { cx.argument(run[0]) } else { cx.object_literal(run) });
        has_spread |= spreads;
    }
    merge(cx, &arguments, assigns)
}

/// Whether it makes no difference when a member of a literal is evaluated.
fn is_inert(cx: &Context, property: NodeId) -> bool {
    let value = if is_spread(cx, property) { cx.argument(property) } else { cx.value(property) };
    !cx.has(property, Flags::COMPUTED) && (value.is_none() || cx.is_constant(value) || cx.kind(value).is_function())
}

fn merge(cx: &mut Context, arguments: &[NodeId], assigns: bool) -> NodeId {
    let function = match (assigns, cx.options.lowering.use_object_assign) {
        (false, _) => cx.helper("objectSpread2"),
        (true, false) => cx.helper("extends"),
        (true, true) => expr!(cx, "Object.assign"),
    };
    cx.call(function, arguments)
}
