//! ```js
//! ({ a, b() {} });
//! // becomes
//! ({ a: a, b: function () {} });
//! ```
//!
//! Duplicate and computed keys are lowered in the same walk.

use super::{computed_keys, duplicate_keys};
use crate::functions::environment::function_uses;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::ShorthandProperties, Transform::ComputedProperties, Transform::DuplicateKeys],
    wants: Features::OBJECT,
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    let lowers_duplicates = cx.is_enabled(Transform::DuplicateKeys);
    let mut keys = Vec::new();
    cx.on_exit(if lowers_duplicates { Features::OBJECT } else { Features::MODERN_PROPERTY }, |cx, object| {
        if cx.kind(object) != Kind::ObjectExpression {
            return;
        }
        if lowers_duplicates {
            duplicate_keys::lower(cx, object, &mut keys);
        }
        if !cx.contains(object, Features::MODERN_PROPERTY) {
            return;
        }
        if cx.is_enabled(Transform::ShorthandProperties) {
            for index in 0..cx.properties(object).len() {
                spell_out(cx, cx.properties(object)[index]);
            }
        }
        if cx.is_enabled(Transform::ComputedProperties) {
            computed_keys::lower(cx, object);
        }
    });
}

fn spell_out(cx: &mut Context, member: NodeId) {
    // Only a method can use `super`, so one that still does stays a method.
    let is_method = cx.op(member) == Op::Method && !function_uses(cx, member, Features::SUPER);
    if !is_method && !cx.has(member, Flags::SHORTHAND) {
        return;
    }
    // In longhand, this key would set the prototype.
    let key = cx.key(member);
    if cx.name_if_any(key) == names::PROTO
        || cx.kind(key) == Kind::StringLiteral && cx.string_value(key) == *"__proto__"
    {
        make_key_computed(cx, member);
    }
    if is_method {
        let (key, value, flags) = (cx.key(member), function_of(cx, member), cx.flags(member) & Flags::COMPUTED);
        let property = cx.add(ObjectProperty { key, value }.flags(flags));
        cx.replace(member, property);
    } else {
        cx.remove_flags(member, Flags::SHORTHAND);
    }
}

/// The function of a method or accessor, which is left hollow.
pub(super) fn function_of(cx: &mut Context, method: NodeId) -> NodeId {
    let (params, body) = (cx.params(method).to_vec(), cx.body(method));
    let (params, flags) = (cx.list(&params), cx.flags(method) & (Flags::ASYNC | Flags::GENERATOR));
    cx.tree.add_at(cx.span(method), FunctionExpression { id: NodeId::NONE, params, body }.flags(flags))
}

/// The key of a member as an expression.
pub(super) fn key_expression(cx: &mut Context, member: NodeId) -> NodeId {
    let key = cx.key(member);
    if cx.kind(key) != Kind::IdentifierName {
        return key;
    }
    let name = cx.name_text(key).to_owned();
    cx.string(&name)
}

pub(super) fn make_key_computed(cx: &mut Context, member: NodeId) {
    let key = key_expression(cx, member);
    cx.set_key(member, key);
    cx.remove_flags(member, Flags::SHORTHAND);
    cx.add_flags(member, Flags::COMPUTED);
}
