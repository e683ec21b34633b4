//! Arrows, parameters and the names of functions.

mod arrows;
pub(crate) mod environment;
mod naming;

use environment::Environments;

use crate::prelude::*;

pub(crate) const NAMING_PASSES: &[Pass] = &[naming::PASS];

pub(crate) const PASSES: &[Pass] =
    &[Pass { serves: &[Transform::ArrowFunctions], wants: Features::ARROW, needs_symbols: true, run }];

fn run(cx: &mut Context) {
    let mut environments = Environments::default();
    cx.on_exit(Features::ARROW, |cx, node| {
        if cx.kind(node) == Kind::ArrowFunctionExpression {
            arrows::lower(cx, node, &mut environments);
        }
    });
    environments.declare(cx);
}
