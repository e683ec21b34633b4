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
    Pass { serves: &[Transform::ObjectRestSpread], wants: Features::OBJECT_SPREAD, needs_symbols: false, run };

fn run(cx: &mut Context) {
    cx.on_exit(Features::OBJECT_SPREAD, |cx, node| {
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
    // Only own properties are merged, so a `__proto__: value` behind a spread has to be assigned.
    let mut behind_spread = properties.iter().copied().skip_while(|&property| !is_spread(cx, property));
    let prototype = behind_spread.find(|&property| cx.sets_prototype(property));
    let is_alone = |property| is_spread(cx, property) || Some(property) == prototype;
    let runs: Vec<_> = properties.chunk_by(|&a, &b| !is_alone(a) && !is_alone(b)).collect();
    let mut arguments = Vec::new();
    let mut has_spread = false;
    for run in runs {
        if Some(run[0]) == prototype {
            let (merged, object) = (merge(cx, &arguments, assigns), cx.temporary("object"));
            let value = cx.value(run[0]);
            arguments =
                vec![expr!(cx, "$object = $merged, $object.__proto__ = $value, $object", object, merged, value)];
            has_spread = false;
            continue;
        }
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
    cx.is_inert(if is_spread(cx, property) { cx.argument(property) } else { property })
}

fn merge(cx: &mut Context, arguments: &[NodeId], assigns: bool) -> NodeId {
    let function = match (assigns, cx.options.lowering.use_object_assign) {
        (false, _) => cx.helper("objectSpread2"),
        (true, false) => cx.helper("extends"),
        (true, true) => expr!(cx, "Object.assign"),
    };
    cx.call(function, arguments)
}
