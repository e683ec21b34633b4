//! Ways around the bugs that single engines have in class elements.

use super::member::*;
use crate::operators::is_dotted_name;
use crate::prelude::*;

/// V8 before 9.8 throws when a static field takes the place of a read-only property.
///
/// ```js
/// class A { static name = 1; }
/// // becomes
/// class A { static { _defineProperty(this, "name", 1); } }
/// ```
pub(super) const V8_STATIC_FIELDS: Pass = Pass {
    serves: &[Transform::BugfixV8StaticClassFieldsRedefineReadonly],
    wants: Features::CLASS_ELEMENT,
    needs_symbols: false,
    run: |cx| {
        for class in cx.find_all(cx.root(), Features::CLASS_ELEMENT, |node| cx.kind(node).is_class()) {
            define_static_fields(cx, class);
        }
    },
};

fn define_static_fields(cx: &mut Context, class: NodeId) {
    let own = cx.name(cx.id(class));
    // Code that has had the class may have given it more read-only properties.
    let mut has_escaped = false;
    for member in members_of(cx, class) {
        if !is_static(cx, member) || cx.kind(member).is_method() {
            continue;
        }
        let is_class = |cx: &Context, node| cx.kind(node) == Kind::Identifier && cx.name(node) == own;
        has_escaped = has_escaped
            || own_code(cx, member)
                .into_iter()
                .any(|code| cx.contains(code, Features::THIS) || runs_any(cx, code, &|node| is_class(cx, node)));
        // Only a key that does nothing can be evaluated later.
        let key = cx.key_if_any(member);
        let is_at_risk = if has_dynamic_key(cx, member) {
            is_dotted_name(cx, key) && !cx.contains(key, Features::ENVIRONMENT)
        } else {
            has_escaped || has_key_of_function(cx, member)
        };
        if cx.kind(member) == Kind::ClassProperty && is_at_risk {
            let (value, key) = (field_value(cx, member), key_value(cx, member));
            let statement = stmt!(cx, "_defineProperty(this, $key, $value);", key, value);
            let block = static_block(cx, &[statement]);
            cx.replace(member, block);
        }
    }
}

/// Whether a node passes `test` in the part of `code` that is not inside a function.
fn runs_any(cx: &Context, code: NodeId, test: &impl Fn(NodeId) -> bool) -> bool {
    if cx.kind(code).is_function() {
        return runs_any(cx, cx.key_if_any(code), test);
    }
    let mut is_found = test(code);
    cx.for_each_child(code, |child| is_found = is_found || runs_any(cx, child, test));
    is_found
}

/// Safari 15 loses the variables around a class in a field whose value has parentheses, which a minifier may add.
///
/// ```js
/// class A { a = b + 1; }
/// // becomes
/// class A { a = (() => b + 1)(); }
/// ```
pub(super) const SAFARI_INITIALIZERS: Pass = Pass {
    serves: &[Transform::BugfixSafariClassFieldInitializerScope],
    wants: Features::CLASS_ELEMENT,
    needs_symbols: false,
    run: |cx| {
        let is_risky = |node| matches!(cx.kind(node), Kind::Identifier | Kind::BinaryExpression);
        let is_at_risk = |field| {
            let value = cx.value_if_any(field);
            cx.kind(field).is_class_field() && !cx.kind(value).is_class() && runs_any(cx, value, &is_risky)
        };
        for field in cx.find_all(cx.root(), Features::CLASS_ELEMENT, is_at_risk) {
            let call = call_arrow(cx, cx.value(field));
            cx.set_value(field, call);
        }
    },
};

/// Firefox before 126 fails on a class in a computed key of a class that has private names.
///
/// ```js
/// class A { #a; [class {}]; }
/// // becomes
/// class A { #a; [(() => class {})()]; }
/// ```
pub(super) const FIREFOX_COMPUTED_KEYS: Pass = Pass {
    serves: &[Transform::BugfixFirefoxClassInComputedClassKey],
    wants: Features::PRIVATE_NAME,
    needs_symbols: false,
    run: |cx| {
        for body in cx.find_all(cx.root(), Features::PRIVATE_NAME, |node| cx.kind(node) == Kind::ClassBody) {
            let keys = cx.members(body).iter().map(|&member| cx.key_if_any(member));
            let can_move = |node| cx.kind(node).is_class() && !cx.contains(node, Features::YIELD | Features::AWAIT);
            for class in keys.flat_map(|key| cx.find_all(key, Features::CLASS, can_move)).collect::<Vec<_>>() {
                if cx.kind(class) == Kind::ClassExpression {
                    let place = cx.place_of(class);
                    let named = super::name::with_name_of(cx, class, class);
                    let call = call_arrow(cx, named);
                    cx.fill(place, class, call);
                }
            }
        }
    },
};
