//! Destructuring, spread and `for-of`.

mod destructuring;
mod flatten;
mod for_of;
mod iterables;
mod object_spread;
mod safari_rest;
mod spread;

pub(crate) use destructuring::{move_head_into_body, move_parameter_into_body};

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] =
    &[for_of::PASS, destructuring::PASS, safari_rest::PASS, object_spread::PASS, spread::PASS];

/// What code must contain to have a pattern that the targets lack.
pub(crate) fn lowered_features(cx: &Context) -> Features {
    if cx.is_enabled(Transform::Destructuring) {
        Features::PATTERN
    } else if cx.is_enabled(Transform::ObjectRestSpread) {
        Features::OBJECT_REST
    } else {
        Features::empty()
    }
}

/// Whether a target, or a part of a pattern, is or has a pattern that the targets lack.
pub(crate) fn is_lowered_pattern(cx: &Context, node: NodeId) -> bool {
    let any = |parts: &[NodeId]| parts.iter().any(|&part| is_lowered_pattern(cx, part));
    match cx.kind(node) {
        _ if !cx.contains(node, lowered_features(cx)) => false,
        kind if kind.is_destructuring() && cx.is_enabled(Transform::Destructuring) => true,
        Kind::ObjectPattern => ends_in_rest(cx, cx.properties(node)) || any(cx.properties(node)),
        Kind::ArrayPattern => any(cx.elements(node)),
        Kind::ObjectProperty => any(&[cx.value(node)]),
        Kind::AssignmentPattern => any(&[cx.left(node)]),
        Kind::RestElement => any(&[cx.argument(node)]),
        _ => false,
    }
}

fn ends_in_rest(cx: &Context, parts: &[NodeId]) -> bool {
    parts.last().is_some_and(|&last| cx.kind(last) == Kind::RestElement)
}
