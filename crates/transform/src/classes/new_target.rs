//! ```js
//! function F() { return new.target; }
//! // becomes
//! function F() { return this instanceof F ? this.constructor : void 0; }
//! ```

use super::name::can_be_declared;
use crate::functions::environment::is_derived_constructor;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass { serves: &[Transform::NewTarget], wants: Features::META, needs_symbols: true, run };

fn run(cx: &mut Context) {
    for node in cx.find_all(cx.root(), Features::META, |node| cx.kind(node) == Kind::MetaProperty) {
        let owner = owner_of(cx, node);
        let value = match cx.kind(owner) {
            _ if cx.is_value_unused(node) => cx.undefined(),
            // The replacement needs `this`, which does not exist before `super()`. Any engine with classes has `new.target` there.
            _ if is_derived_constructor(cx, owner) && !follows_super(cx, node, cx.body(owner)) => continue,
            _ if cx.op(owner) == Op::Constructor => expr!(cx, "this.constructor"),
            Kind::FunctionDeclaration | Kind::FunctionExpression if !cx.has(owner, Flags::ASYNC | Flags::GENERATOR) => {
                expr!(cx, "this instanceof $own ? this.constructor : void 0", own = own_name(cx, owner))
            }
            _ => cx.undefined(),
        };
        replace(cx, node, value);
    }
}

/// `new.target()` has no `this`, though what stands for it may be a member.
pub(super) fn replace(cx: &mut Context, new_target: NodeId, mut value: NodeId) {
    if cx.kind(value).is_member() && (cx.is_callee(new_target) || cx.op(cx.parent(new_target)) == Op::Delete) {
        value = expr!(cx, "0, $value", value);
    }
    cx.replace(new_target, value);
}

fn follows_super(cx: &Context, node: NodeId, body: NodeId) -> bool {
    let Some(own) = cx.ancestors(node).find(|&outer| cx.parent(outer) == body) else { return false };
    let mut earlier = cx.statements(body).iter().take_while(|&&statement| statement != own);
    earlier.any(|&statement| cx.is_super_call(cx.expression_if_any(statement)))
}

fn owner_of(cx: &Context, mut child: NodeId) -> NodeId {
    for node in cx.ancestors(child) {
        let kind = cx.kind(node);
        let is_boundary = kind.is_function() || kind.is_class_field() || kind == Kind::StaticBlock;
        if is_boundary && kind != Kind::ArrowFunctionExpression && cx.key_if_any(node) != child {
            return node;
        }
        child = node;
    }
    NodeId::NONE
}

fn own_name(cx: &mut Context, function: NodeId) -> Symbol {
    if cx.id(function).is_none() {
        let name = cx.inferred_name(function).and_then(|name| Some(cx.names.intern(name.as_str()?)));
        let symbol = match name.filter(|&name| can_be_declared(cx, name)) {
            Some(name) => cx.named_symbol(name),
            None => cx.fresh_symbol("target"),
        };
        let id = cx.reference(symbol);
        cx.set_id(function, id);
    }
    cx.symbol(cx.id(function))
}
