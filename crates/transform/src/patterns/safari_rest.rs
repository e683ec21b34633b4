//! Safari before 14.1 gives `b` the value 2 in `[a, ...b] = [1, 2]`, which becomes `[a, ...b] = [1, 2].concat()`.

use super::ends_in_rest;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::BugfixSafariRestDestructuringRhsArray],
    wants: Features::PATTERN,
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    cx.on_exit(Features::PATTERN, |cx, node| {
        let (pattern, field) = match cx.kind(node) {
            Kind::VariableDeclarator => (cx.id(node), Field::Init),
            Kind::AssignmentExpression => (cx.left(node), Field::Right),
            _ => return,
        };
        let (targets, array) = (cx.elements_if_any(pattern), cx.child(node, field));
        if ends_in_rest(cx, targets) && targets.len() == cx.elements_if_any(array).len() {
            let copy = expr!(cx, "$array.concat()", array);
            cx.set_child(node, field, copy);
        }
    });
}
