//! A constructor as a function.
//!
//! ```js
//! constructor(a) { super(a); this.a = a; }
//! // becomes
//! function A(a) { _classCallCheck(this, A); var _this = _callSuper(this, A, [a]); _this.a = a; return _this; }
//! ```
//!
//! Only code that may run before `super()` checks that it has been called.

use super::{Class, assumes};
use crate::classes::access::Accesses;
use crate::classes::constructor::find;
use crate::classes::member::{function_of, own_code, replace_this};
use crate::classes::new_target;
use crate::classes::super_property::{Home, Receiver};
use crate::functions::environment::{uses_in, uses_in_function};
use crate::functions::parameters::stand_ins;
use crate::prelude::*;

/// An anonymous function expression.
pub(super) fn build(cx: &mut Context, class: Class, accesses: &mut Accesses) -> NodeId {
    let function = match find(cx, class.node) {
        Some(constructor) => {
            let function = function_of(cx, constructor, NodeId::NONE);
            let new_targets = uses_in_function(cx, function, Features::NEW_TARGET);
            if class.parent.is_some() {
                lower_derived(cx, class, function, accesses);
            } else {
                accesses.add_supers(cx, &own_code(cx, function), class.home(cx, true));
            }
            for node in new_targets {
                let value = expr!(cx, "this.constructor");
                new_target::replace(cx, node, value);
            }
            function
        }
        None => {
            let call = class.parent.map(|_| {
                let arguments = cx.global("arguments");
                let all = cx.add(SpreadElement { argument: arguments });
                let call = call_parent(cx, class, &[all]);
                cx.return_statement(call)
            });
            let body = cx.block(call.as_slice());
            cx.function(&[], body)
        }
    };
    if !assumes(cx, Assumptions::NO_CLASS_CALLS) {
        let (body, check) = (cx.body(function), stmt!(cx, "_classCallCheck(this, $class);", class = class.function));
        cx.prepend(body, &[check]);
    }
    function
}

/// `super(arguments)`, without the effect on `this`.
fn call_parent(cx: &mut Context, class: Class, arguments: &[NodeId]) -> NodeId {
    let passed_on = match *arguments {
        [only] if cx.kind(only) == Kind::SpreadElement => cx.argument(only).get(),
        _ => None,
    };
    let passed_on = passed_on.filter(|&list| cx.name_if_any(list) == names::ARGUMENTS);
    match class.parent.filter(|_| assumes(cx, Assumptions::SUPER_IS_CALLABLE_CONSTRUCTOR)) {
        Some(parent) if passed_on.is_some() => expr!(cx, "$parent.apply(this, $passed_on) || this", parent, passed_on),
        Some(parent) => expr!(cx, "$parent.call(this, $arguments) || this", parent, arguments),
        None => {
            let list = passed_on.or_else(|| (!arguments.is_empty()).then(|| cx.array(arguments)));
            expr!(cx, "_callSuper(this, $class, $list)", class = class.function, list)
        }
    }
}

/// Gives the constructor of a derived class a variable for `this`, and has it return that.
fn lower_derived(cx: &mut Context, class: Class, function: NodeId, accesses: &mut Accesses) {
    let (params, body) = (cx.params(function).to_vec(), cx.body(function));
    let statements = cx.statements(body).to_vec();
    let is_call = |&statement: &NodeId| cx.is_super_call(cx.expression_if_any(statement));
    let first_call = statements.iter().position(is_call);
    let (early, late) = statements.split_at(first_call.map_or(statements.len(), |index| index + 1));
    let early = [&params, early].concat();

    let this = cx.fresh_symbol("this");
    let home = class.home(cx, true);
    accesses.add_supers(cx, &early, Home { receiver: Receiver::Uninitialized(this), ..home });
    accesses.add_supers(cx, late, home.with_receiver(this));
    let uses = |cx: &Context, code: &[NodeId]| -> Vec<_> {
        code.iter().flat_map(|&part| uses_in(cx, part, Features::THIS | Features::SUPER)).collect()
    };
    let (early_uses, late_uses) = (uses(cx, &early), uses(cx, late));
    let mut calls = Vec::new();
    for (index, &node) in early_uses.iter().chain(&late_uses).enumerate() {
        if cx.kind(node) == Kind::Super {
            calls.extend((cx.callee_if_any(cx.parent(node)) == node).then(|| cx.parent(node)));
        } else if index < early_uses.len() {
            let checked = expr!(cx, "_assertThisInitialized($this)", this);
            cx.replace(node, checked);
        } else {
            replace_this(cx, node, this);
        }
    }

    let returns = |cx: &Context, code: &[NodeId]| -> Vec<_> {
        let is_return = |node| cx.kind(node) == Kind::ReturnStatement;
        code.iter().flat_map(|&part| cx.find_all(part, Features::JUMP, is_return)).collect()
    };
    let late_returns = returns(cx, late);
    let is_enclosed = params.iter().any(|&param| cx.contains(param, Features::THIS | Features::SUPER))
        || !returns(cx, &early).is_empty()
        || late_returns.iter().any(|&node| cx.argument(node).is_some() && is_guarded(cx, node, body));

    // Usually there is one call, as a statement, and nothing needs `this` until it is over.
    if let Some(index) = first_call.filter(|_| early_uses.len() == 1 && calls.len() == 1 && !is_enclosed) {
        let arguments = cx.arguments(calls[0]).to_vec();
        let (call, id) = (call_parent(cx, class, &arguments), cx.reference(this));
        let statement = if late.is_empty() { cx.return_statement(call) } else { cx.variable(Op::Var, id, call) };
        cx.replace(statements[index], statement);
        if !late.is_empty() {
            return_this(cx, body, &late_returns, this, true);
        }
        return;
    }

    let is_called_once = first_call.is_some() && calls.len() == 1;
    for &call in calls.iter().rev() {
        let arguments = cx.arguments(call).to_vec();
        let mut instance = call_parent(cx, class, &arguments);
        if !is_called_once {
            instance = expr!(cx, "_initializeThis($instance, $this)", instance, this);
        }
        let assignment = expr!(cx, "$this = $instance", this, instance);
        cx.replace(call, assignment);
    }
    if is_enclosed {
        move_into_inner_function(cx, function, this);
    } else {
        return_this(cx, body, &late_returns, this, first_call.is_some());
    }
    let (body, declaration) = (cx.body(function), stmt!(cx, "var $this;", this));
    cx.prepend(body, &[declaration]);
}

/// Whether other code of the constructor may run, or catch an error, once a `return` has its value.
fn is_guarded(cx: &Context, statement: NodeId, body: NodeId) -> bool {
    let mut around = cx.ancestors(statement).take_while(|&node| node != body);
    around.any(|node| matches!(cx.kind(node), Kind::TryStatement | Kind::ForOfStatement))
}

/// `returns` all come after `super()`.
fn return_this(cx: &mut Context, body: NodeId, returns: &[NodeId], this: Symbol, is_initialized: bool) {
    for &statement in returns {
        let value = match cx.argument(statement) {
            NodeId::NONE => cx.reference(this),
            value if cx.symbol_if_any(value) == this => continue,
            value => expr!(cx, "_possibleConstructorReturn($this, $value)", this, value),
        };
        cx.set_argument(statement, value);
    }
    if cx.statements(body).last().is_none_or(|&last| cx.kind(last) != Kind::ReturnStatement) {
        let value = if is_initialized { cx.reference(this) } else { expr!(cx, "_assertThisInitialized($this)", this) };
        let statement = cx.return_statement(value);
        cx.append(body, &[statement]);
    }
}

/// Moves the parameters and body into an inner function, so that its result is checked when all of it has run.
fn move_into_inner_function(cx: &mut Context, function: NodeId, this: Symbol) {
    let params = stand_ins(cx, function);
    let inner = function_of(cx, function, NodeId::NONE);
    let statements = stmts!(
        cx,
        "var result = $inner.apply(this, arguments); return _possibleConstructorReturn($this, result);",
        inner,
        this
    );
    let body = cx.block(&statements);
    cx.set_params(function, &params);
    cx.set_body(function, body);
}
