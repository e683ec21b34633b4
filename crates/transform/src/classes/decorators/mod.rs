//! Decorators and `accessor` fields.

mod accessor;
mod legacy;
mod standard;

use rustc_hash::FxHashMap;

use super::access::Accesses;
use super::member::{declaration_of, field_value};
use super::{constructor, elements};
use crate::DecoratorVersion;
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass { serves: &[Transform::Decorators], wants: Features::DECORATOR, needs_symbols: false, run };

pub(super) fn must_lower(cx: &Context, class: NodeId) -> bool {
    let is_decorated =
        |&node: &NodeId| !cx.decorators_if_any(node).is_empty() || cx.kind(node) == Kind::ClassAccessorProperty;
    cx.is_enabled(Transform::Decorators)
        && cx.contains(class, Features::DECORATOR)
        && cx.members(cx.body(class)).iter().chain([&class]).any(is_decorated)
}

fn run(cx: &mut Context) {
    let is_legacy = cx.options.decorators == DecoratorVersion::Legacy;
    // The pass that prepares classes has linked what they need, unless a plugin has added the decorators since.
    let is_unlinked_class = |node| cx.kind(node).is_class() && !cx.symbol(cx.id(node)).is_local();
    if !is_legacy || cx.find_first(cx.root(), Features::DECORATOR, is_unlinked_class).is_some() {
        cx.ensure_symbols();
    }
    let (mut accesses, mut replacements) = (Accesses::default(), FxHashMap::default());
    cx.on_exit(Features::DECORATOR, |cx, node| match cx.kind(node) {
        Kind::Decorator => check_place(cx, node, is_legacy),
        Kind::ObjectExpression if is_legacy => legacy::lower_object(cx, node),
        kind if !kind.is_class() || !must_lower(cx, node) => {}
        _ if is_legacy => legacy::lower_class(cx, node, &mut accesses),
        _ => replacements.extend(standard::lower(cx, node, &mut accesses).map(|variable| (node, variable))),
    });
    accesses.rewrite(cx);
    if !replacements.is_empty() {
        elements::move_statics(cx, &replacements);
    }
}

fn check_place(cx: &mut Context, decorator: NodeId, is_legacy: bool) {
    let decorated = cx.parent(decorator);
    let message = match cx.kind(cx.parent(decorated)) {
        _ if cx.kind(decorated).is_class() => return,
        Kind::ClassBody if is_legacy && cx.kind(cx.key(decorated)) == Kind::PrivateName => {
            "Legacy decorators cannot decorate a private member."
        }
        Kind::ClassBody if is_legacy && uses_private_name_of(cx, decorator, cx.parent(decorated)) => {
            "A legacy decorator is evaluated outside its class, and so cannot use that class's private names."
        }
        Kind::ClassBody => return,
        Kind::ObjectExpression if is_legacy => return,
        Kind::ObjectExpression => "Only legacy decorators can decorate a member of an object.",
        _ => {
            "A parameter cannot have decorators. For those of TypeScript, add babel-plugin-transform-typescript-metadata \
             or babel-plugin-parameter-decorator. The first of these passes over a parameter that has a default value."
        }
    };
    cx.report(decorator, message);
}

fn uses_private_name_of(cx: &Context, code: NodeId, body: NodeId) -> bool {
    let is_own = |node| {
        cx.kind(node) == Kind::PrivateName && declaration_of(cx, node).is_some_and(|member| cx.parent(member) == body)
    };
    cx.find_first(code, Features::PRIVATE_NAME, is_own).is_some()
}

/// The expressions of the decorators, which the node no longer has.
fn take_decorators(cx: &mut Context, node: NodeId) -> Vec<NodeId> {
    let expressions: Vec<_> = cx.decorators_if_any(node).iter().map(|&decorator| cx.expression(decorator)).collect();
    cx.set_decorators(node, &[]);
    expressions
}

/// Code that each instance runs between two of its fields.
#[derive(Default)]
struct BetweenFields(Vec<NodeId>);

impl BetweenFields {
    /// Runs it at the start of the value of the next field.
    fn run_before(&mut self, cx: &mut Context, field: NodeId) {
        if !self.0.is_empty() {
            self.0.push(field_value(cx, field));
            let value = cx.sequence(&std::mem::take(&mut self.0));
            cx.set_value(field, value);
        }
    }

    fn run_after_fields(self, cx: &mut Context, class: NodeId) {
        constructor::initialize(cx, class, &self.0);
    }
}
