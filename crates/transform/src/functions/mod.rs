//! Arrows, parameters and the names of functions.

mod arrows;
mod bugfixes;
pub(crate) mod environment;
mod naming;
pub(crate) mod parameters;
pub(crate) mod renamed;
mod rest;
mod trailing_commas;

use environment::Environments;

use crate::prelude::*;

pub(crate) const NAMING_PASSES: &[Pass] = &[naming::PASS];

pub(crate) const PASSES: &[Pass] =
    &[PASS, bugfixes::EDGE_DEFAULTS, bugfixes::SAFARI_NAME_COLLISION, trailing_commas::PASS];

/// Arrows and parameters share a walk from the outside in: an arrow is a function before its parameters need
/// `arguments`, and a default value is in the body before an arrow in it needs `this`.
const PASS: Pass = Pass {
    serves: &[Transform::ArrowFunctions, Transform::Parameters, Transform::Destructuring, Transform::ObjectRestSpread],
    wants: Features::ARROW.union(Features::PATTERN),
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    let mut wants = crate::patterns::lowered_features(cx);
    if cx.is_enabled(Transform::Parameters) {
        wants |= Features::PATTERN;
    }
    wants.set(Features::ARROW, cx.is_enabled(Transform::ArrowFunctions));
    let root = cx.root();
    if !cx.contains(root, wants) {
        return;
    }
    // Where only object rest is lowered, few functions change, and linking the whole file would cost far more than they do.
    let needs_symbols = |node| cx.kind(node).is_function() && parameters::need_symbols(cx, node);
    if wants != Features::OBJECT_REST || cx.find_first(root, wants, needs_symbols).is_some() {
        cx.ensure_symbols();
    }
    let mut functions = Functions { wants, environments: Environments::default() };
    shinar_ast::walk(cx, root, &mut functions);
    functions.environments.declare(cx);
}

struct Functions {
    wants: Features,
    environments: Environments,
}

impl Visitor<Context<'_>> for Functions {
    fn wants(&self) -> Features {
        self.wants
    }

    fn enter(&mut self, cx: &mut Context, node: NodeId) {
        match cx.kind(node) {
            Kind::ArrowFunctionExpression
                if cx.is_enabled(Transform::ArrowFunctions) || parameters::need_arguments(cx, node) =>
            {
                arrows::lower(cx, node, &mut self.environments);
            }
            kind if kind.is_function() => parameters::lower(cx, node, &mut self.environments),
            _ => {}
        }
    }
}
