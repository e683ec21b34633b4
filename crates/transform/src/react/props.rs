//! Attributes as the properties of an object.

use super::text;
use crate::JsxSpread;
use crate::prelude::*;

/// The value of an attribute, which is `true` if it has none.
#[inline(always)]
pub(super) fn value_of(cx: &mut Context, attribute: NodeId) -> NodeId {
    let value = cx.value(attribute);
    match cx.kind(value) {
        Kind::Missing => {
            if cx.name_if_any(cx.key(attribute)) == names::KEY {
                cx.report(attribute, "`key` needs a value.");
            }
            cx.boolean(true)
        }
        Kind::JSXString => text::attribute_value(cx, value),
        Kind::JSXExpressionContainer => cx.expression(value),
        _ => value,
    }
}

/// `a:b`, as a string.
pub(super) fn namespaced_name(cx: &mut Context, name: NodeId) -> NodeId {
    if !cx.options.jsx.allow_namespaces {
        cx.report(name, "React has no namespaces in JSX. To compile them all the same, set `throwIfNamespace: false`.");
    }
    let text = format!("{}:{}", cx.name_text(cx.namespace(name)), cx.name_text(cx.id(name)));
    cx.string(&text)
}

/// Adds the property or spread that an attribute stands for.
#[inline(always)]
pub(super) fn push_attribute(cx: &mut Context, attribute: NodeId, properties: &mut Vec<NodeId>) {
    let span = cx.span(attribute);
    if cx.kind(attribute) == Kind::JSXSpreadAttribute {
        let argument = cx.argument(attribute);
        if is_plain_object(cx, argument) {
            return properties.extend_from_slice(cx.properties(argument));
        }
        return properties.push(cx.add_at(span, SpreadElement { argument }));
    }
    if cx.kind(attribute) != Kind::JSXAttribute {
        return cx.report_misplaced(attribute);
    }
    let (written, value) = (cx.key(attribute), value_of(cx, attribute));
    let key = match cx.kind(written) {
        Kind::JSXNamespacedName => namespaced_name(cx, written),
        Kind::JSXIdentifier | Kind::Identifier | Kind::IdentifierName => {
            cx.tree.key_of_name(cx.span(written), cx.name(written))
        }
        _ => return cx.report_misplaced(written),
    };
    properties.push(cx.add_at(span, ObjectProperty { key, value }));
}

/// Whether the properties of an object literal mean the same when they are written in another.
fn is_plain_object(cx: &Context, node: NodeId) -> bool {
    let is_special = |&property: &NodeId| {
        let sets_prototype = || {
            !cx.has(property, Flags::COMPUTED | Flags::SHORTHAND)
                && cx.static_key(property).is_some_and(|key| key == *"__proto__")
        };
        cx.kind(property) == Kind::ObjectProperty && sets_prototype()
    };
    cx.kind(node) == Kind::ObjectExpression && !cx.properties(node).iter().any(is_special)
}

/// The second argument of `createElement`. With `JsxSpread::Syntax` its spreads stay as they are.
pub(super) fn merge(cx: &mut Context, opening: NodeId, properties: &[NodeId], spread: JsxSpread) -> NodeId {
    let is_spread = |cx: &Context, node| cx.kind(node) == Kind::SpreadElement;
    let object = |cx: &mut Context, properties: &[NodeId]| {
        let (span, properties) = (cx.span(opening), cx.list(properties));
        cx.add_at(span, ObjectExpression { properties })
    };
    match *properties {
        [] => return cx.null(),
        [only] if is_spread(cx, only) && cx.kind(cx.argument(only)) != Kind::ObjectExpression => {
            return cx.argument(only);
        }
        _ if spread == JsxSpread::Syntax || !properties.iter().any(|&node| is_spread(cx, node)) => {
            return object(cx, properties);
        }
        _ => {}
    }
    let runs: Vec<_> = properties.chunk_by(|&one, &next| !is_spread(cx, one) && !is_spread(cx, next)).collect();
    let mut parts = if is_spread(cx, properties[0]) { vec![cx.object_literal(&[])] } else { Vec::new() };
    for run in runs {
        parts.push(if is_spread(cx, run[0]) { cx.argument(run[0]) } else { object(cx, run) });
    }
    if spread == JsxSpread::ObjectAssign {
        expr!(cx, "Object.assign($parts)", parts)
    } else {
        expr!(cx, "_extends($parts)", parts)
    }
}
