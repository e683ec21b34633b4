//! Parameters that one engine gets wrong.

use crate::prelude::*;

/// Edge before 18 cannot parse `({ a = 1 }) => {}`, which becomes `({ a: a = 1 }) => {}`.
pub(super) const EDGE_DEFAULTS: Pass = Pass {
    serves: &[Transform::BugfixEdgeDefaultParameters],
    wants: Features::ARROW,
    needs_symbols: false,
    run: spell_out_defaults,
};

/// Safari before 16.3 refuses `(function a([a]) {})`, which becomes `(function a([_a]) {})`.
pub(super) const SAFARI_NAME_COLLISION: Pass = Pass {
    serves: &[Transform::BugfixSafariIdDestructuringCollision],
    wants: Features::PATTERN,
    needs_symbols: false,
    run: rename_colliding_parameters,
};

fn spell_out_defaults(cx: &mut Context) {
    let is_arrow = |node| cx.kind(node) == Kind::ArrowFunctionExpression;
    let has_default = |node| cx.kind(cx.value_if_any(node)) == Kind::AssignmentPattern;
    let arrows = cx.find_all(cx.root(), Features::PATTERN, is_arrow);
    let params = arrows.iter().flat_map(|&arrow| cx.params(arrow));
    let properties: Vec<_> = params.flat_map(|&param| cx.find_all(param, Features::PATTERN, has_default)).collect();
    properties.into_iter().for_each(|property| cx.remove_flags(property, Flags::SHORTHAND));
}

fn rename_colliding_parameters(cx: &mut Context) {
    let is_named = |node| cx.kind(node) == Kind::FunctionExpression && cx.id(node).is_some();
    for function in cx.find_all(cx.root(), Features::PATTERN, is_named) {
        let name = cx.name(cx.id(function));
        let patterns = cx.params(function).iter().filter(|&&param| cx.kind(param) != Kind::Identifier);
        let colliding = patterns.flat_map(|&param| cx.bound_identifiers(param)).find(|&id| cx.name(id) == name);
        if let Some(id) = colliding {
            cx.ensure_symbols();
            let symbol = cx.symbol(id);
            cx.rename_apart(symbol);
        }
    }
}
