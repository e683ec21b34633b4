//! ```js
//! class A extends B { m() {} }
//! // becomes
//! let A = function (_B) {
//!   function A() { _classCallCheck(this, A); return _callSuper(this, A, arguments); }
//!   _inherits(A, _B);
//!   return _createClass(A, [{ key: "m", value: function m() {} }]);
//! }(B);
//! ```
//!
//! The heritage and the keys are arguments, so they keep their `this`, `yield` and order.

mod built_ins;
mod constructor;
mod methods;

use methods::Methods;

use super::access::Accesses;
use super::member::{has_dynamic_key, is_static, is_well_known_symbol, members_of, own_code};
use super::name;
use super::steps::{self, Step};
use super::super_property::Home;
use crate::classes::stands_in_strict_output;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass { serves: &[Transform::Classes], wants: Features::CLASS, needs_symbols: true, run };

fn run(cx: &mut Context) {
    let (mut accesses, methods) = (Accesses::default(), Methods::new(cx));
    cx.on_exit(Features::CLASS, |cx, node| {
        if cx.kind(node).is_class() {
            lower(cx, node, &mut accesses, &methods);
        }
    });
    accesses.rewrite(cx);
}

fn assumes(cx: &Context, assumption: Assumptions) -> bool {
    cx.assumes(Transform::Classes, assumption)
}

/// The variables of the function that makes a class.
#[derive(Clone, Copy)]
struct Class {
    node: NodeId,
    function: Symbol,
    parent: Option<Symbol>,
}

impl Class {
    fn home(self, cx: &Context, is_instance: bool) -> Home {
        let constant_parent = self.parent.filter(|_| assumes(cx, Assumptions::CONSTANT_SUPER));
        Home { constant_parent, ..Home::of_class(self.function, is_instance) }
    }
}

fn lower(cx: &mut Context, node: NodeId, accesses: &mut Accesses, methods: &Methods) {
    let (id, mut members) = (cx.id(node), members_of(cx, node));
    if cx.contains(node, Features::DECORATOR)
        && let Some(&decorator) = members.iter().chain([&node]).find_map(|&part| cx.decorators(part).first())
    {
        cx.report(decorator, "Decorators need the plugin @babel/plugin-proposal-decorators.");
    }
    members.retain(|&member| cx.kind(member) == Kind::ClassMethod && cx.op(member) != Op::Constructor);
    let (parent, inputs) = take_inputs(cx, node, &members);
    let class = Class { node, function: own_variable(cx, node), parent };
    for &member in &members {
        if cx.contains(member, Features::META) {
            accesses.add_supers(cx, &own_code(cx, member), class.home(cx, !is_static(cx, member)));
        }
    }

    let constructor = constructor::build(cx, class, accesses);
    let is_strict = stands_in_strict_output(cx, node);
    let mut value = if id.is_some() && is_strict && members.is_empty() && parent.is_none() {
        let id = cx.reference(class.function);
        cx.set_id(constructor, id);
        methods.define(cx, constructor, class, &[]).1
    } else {
        let mut statements = vec![declare_constructor(cx, class, constructor)];
        statements.extend(parent.map(|parent| inherit_from_parent(cx, class.function, parent)));
        let function = cx.reference(class.function);
        let (definitions, result) = methods.define(cx, function, class, &members);
        statements.extend(definitions);
        statements.push(cx.return_statement(result));
        let (params, arguments): (Vec<_>, Vec<_>) = inputs.iter().copied().unzip();
        if is_strict {
            expr!(cx, "function ($params) { $statements; }($arguments)", params, statements, arguments)
        } else {
            expr!(cx, "function ($params) { 'use strict'; $statements; }($arguments)", params, statements, arguments)
        }
    };
    if cx.kind(value) == Kind::CallExpression {
        cx.annotate(value, Flags::PURE);
    }

    if cx.kind(node) == Kind::ClassDeclaration {
        return steps::replace_declaration(cx, node, id, value);
    }
    // The heritage and keys are now arguments, outside the function. A closure in them needs another way to the class.
    let own = cx.symbol(id);
    if own.is_local() && inputs.iter().any(|&(_, argument)| !name::uses_of(cx, argument, own).is_empty()) {
        let outer = cx.fresh_symbol("class");
        inputs.iter().for_each(|&(_, argument)| _ = name::relink(cx, argument, own, outer));
        value = steps::as_sequence(cx, vec![Step::Define(outer, value)]);
    }
    cx.replace(node, value);
}

/// Takes the heritage and the keys out of a class, as pairs of a parameter and an argument.
fn take_inputs(cx: &mut Context, class: NodeId, methods: &[NodeId]) -> (Option<Symbol>, Vec<(NodeId, NodeId)>) {
    let mut inputs = Vec::new();
    let parent = cx.super_class(class).get().map(|heritage| {
        let parent = cx.tree.fresh_symbol(cx.name_hint(heritage));
        inputs.push((cx.reference(parent), built_ins::make_callable(cx, heritage)));
        parent
    });
    let can_stay = |&method: &NodeId| !has_dynamic_key(cx, method) || is_well_known_symbol(cx, cx.key(method));
    if !methods.iter().all(can_stay) {
        for &method in methods {
            if has_dynamic_key(cx, method) {
                let variable = cx.fresh_symbol("key");
                inputs.push((cx.reference(variable), expr!(cx, "_toPropertyKey($key)", key = cx.key(method))));
                let key = cx.reference(variable);
                cx.set_key(method, key);
            }
        }
    }
    (parent, inputs)
}

/// The variable of the constructor function. If the declared variable might be renamed, the function gets one of its own,
/// so that its `name` stays right.
fn own_variable(cx: &mut Context, class: NodeId) -> Symbol {
    let own = cx.symbol(cx.id(class));
    if !own.is_local() {
        return cx.fresh_symbol("class");
    }
    let binding = *cx.binding(own);
    let is_outermost = binding.scope == cx.root() || cx.kind(cx.parent(binding.scope)).is_function();
    if binding.kind != BindingKind::Class || is_outermost && !built_ins::is_standard(cx.names.text(binding.name)) {
        return own;
    }
    let inner = cx.named_symbol(binding.name);
    name::relink(cx, cx.body(class), own, inner);
    inner
}

fn declare_constructor(cx: &mut Context, class: Class, constructor: NodeId) -> NodeId {
    let id = cx.reference(class.function);
    if cx.id(class.node).is_none() {
        let named = name::with_name_of(cx, class.node, constructor);
        return cx.variable(Op::Var, id, named);
    }
    cx.set_id(constructor, id);
    cx.set_kind(constructor, Kind::FunctionDeclaration);
    constructor
}

fn inherit_from_parent(cx: &mut Context, class: Symbol, parent: Symbol) -> NodeId {
    let loose =
        [Assumptions::SET_CLASS_METHODS, Assumptions::NO_CLASS_CALLS, Assumptions::SUPER_IS_CALLABLE_CONSTRUCTOR];
    let is_loose = loose.into_iter().all(|assumption| assumes(cx, assumption));
    let helper = cx.helper(if is_loose { "inheritsLoose" } else { "inherits" });
    let arguments = [cx.reference(class), cx.reference(parent)];
    let call = cx.call(helper, &arguments);
    cx.statement(call)
}
