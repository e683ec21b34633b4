//! ```js
//! var a = { b() { return super.b; } };
//! // becomes
//! var a = _object = { b() { return _superPropGet(_object, "b", this); } };
//! ```

use super::access::Accesses;
use super::member::own_code;
use super::steps::{self, Step};
use super::super_property::Home;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::ObjectSuper, Transform::ObjectRestSpread, Transform::ComputedProperties],
    wants: Features::META,
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    let lowers_more = cx.is_enabled(Transform::ObjectSuper) || cx.is_enabled(Transform::ComputedProperties);
    if !cx.contains(cx.root(), if lowers_more { Features::OBJECT } else { Features::OBJECT_SPREAD }) {
        return;
    }
    let mut accesses = Accesses::default();
    cx.on_exit(Features::META, |cx, object| {
        if cx.kind(object) != Kind::ObjectExpression || !loses_super(cx, object) {
            return;
        }
        let methods = cx.properties(object).iter().filter(|&&property| cx.kind(property) == Kind::ObjectMethod);
        let methods: Vec<_> = methods.copied().filter(|&method| cx.contains(method, Features::META)).collect();
        if methods.is_empty() {
            return;
        }
        let (owner, mut is_used) = (cx.fresh_symbol("object"), false);
        for method in methods {
            let home = Home { is_strict: cx.is_strict(method), ..Home::of_class(owner, false) };
            is_used |= accesses.add_supers(cx, &own_code(cx, method), home);
        }
        if is_used {
            let saved = steps::as_sequence(cx, vec![Step::Define(owner, object)]);
            cx.replace(object, saved);
        }
    });
    accesses.rewrite(cx);
}

/// Also where the targets have `super`, if the methods are about to be made in another literal and copied from there.
fn loses_super(cx: &Context, object: NodeId) -> bool {
    let is_lowered = |&property: &NodeId| match cx.kind(property) {
        Kind::SpreadElement => cx.is_enabled(Transform::ObjectRestSpread),
        _ => cx.has(property, Flags::COMPUTED) && cx.is_enabled(Transform::ComputedProperties),
    };
    cx.is_enabled(Transform::ObjectSuper) || cx.properties(object).iter().any(is_lowered)
}
