//! ```js
//! async function f(a) { await a; }
//! async function* g() { yield await b; }
//! // becomes
//! function f(a) { return _asyncToGenerator(function* () { yield a; })(); }
//! function g() { return _wrapAsyncGenerator(function* () { yield yield _awaitAsyncGenerator(b); })(); }
//! ```
//!
//! The function stays what and where it is, so its name, hoisting and `length` need no care.

use crate::functions::environment::{Environments, function_uses};
use crate::functions::parameters::{separate_from_body, stand_ins};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::AsyncToGenerator, Transform::AsyncGeneratorFunctions, Transform::Regenerator],
    wants: Features::ASYNC,
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    // Only `separate_from_body` asks about variables.
    let may_repeat_parameter = |node| {
        cx.flags(node).contains(Flags::ASYNC | Flags::GENERATOR)
            && cx.params(node).iter().any(|&param| cx.kind(param) != Kind::Identifier)
            && cx.contains(cx.body(node), Features::VAR | Features::FUNCTION_DECLARATION)
    };
    if cx.find_first(cx.root(), Features::GENERATOR, may_repeat_parameter).is_some() {
        cx.ensure_symbols();
    }
    lower_all(cx, cx.root());
}

pub(super) fn is_lowered(cx: &Context, function: NodeId) -> bool {
    let transform = if cx.has(function, Flags::GENERATOR) {
        Transform::AsyncGeneratorFunctions
    } else {
        Transform::AsyncToGenerator
    };
    cx.has(function, Flags::ASYNC) && (cx.is_enabled(transform) || cx.is_enabled(Transform::Regenerator))
}

pub(super) fn lower_all(cx: &mut Context, root: NodeId) -> NodeId {
    let mut environments = Environments::default();
    let root = cx.on_exit_within(root, Features::ASYNC, |cx, node| {
        if is_lowered(cx, node) {
            lower(cx, node, &mut environments);
        }
    });
    environments.declare(cx);
    root
}

fn lower(cx: &mut Context, function: NodeId, environments: &mut Environments) {
    let is_arrow = cx.kind(function) == Kind::ArrowFunctionExpression;
    let is_generator = cx.has(function, Flags::GENERATOR);
    let body = cx.ensure_block_body(function);
    if is_generator {
        mark_awaits(cx, body)
    } else {
        yield_awaits(cx, body)
    }

    // An error in a parameter rejects the promise, but an async generator throws it.
    let params = cx.params(function).to_vec();
    let are_simple = params.iter().all(|&param| cx.kind(param) == Kind::Identifier);
    let uses_arguments = !is_arrow && function_uses(cx, function, Features::ARGUMENTS);
    let moves_params = if are_simple { uses_arguments || redeclares_parameter(cx, function) } else { !is_generator };
    if !are_simple && is_generator {
        let copies = separate_from_body(cx, function, true);
        cx.prepend(body, &copies);
    }
    if is_arrow {
        environments.capture(cx, function, Features::ENVIRONMENT);
    } else {
        for part in params.iter().copied().filter(|_| moves_params).chain([body]) {
            environments.capture(cx, part, Features::SUPER | Features::NEW_TARGET);
        }
    }
    let uses_this = !is_arrow && function_uses(cx, function, Features::THIS);

    let (params, directives) = (cx.params(function).to_vec(), cx.directives(body).to_vec());
    cx.set_directives(body, &[]);
    let inner = cx.function(if moves_params { &params } else { &[] }, body);
    // Nothing but the helper sees this generator function, so it need not look like one.
    cx.add_flags(inner, Flags::GENERATOR | Flags::WAS_ASYNC);
    let wrapper = match &cx.options.lowering.coroutine_wrapper {
        _ if is_generator => cx.helper("wrapAsyncGenerator"),
        Some((module, method)) => {
            let symbol = cx.import_named(module, method);
            cx.reference(symbol)
        }
        None => cx.helper("asyncToGenerator"),
    };
    let start = cx.call(wrapper, &[inner]);
    let call = if moves_params && is_arrow {
        let (mut stand_ins, rest) = (stand_ins(cx, function), cx.fresh_symbol("rest"));
        let (uses, argument): (Vec<_>, _) =
            (stand_ins.iter().map(|&param| cx.duplicate(param)).collect(), cx.reference(rest));
        stand_ins.push(cx.add(RestElement { argument }));
        cx.set_params(function, &stand_ins);
        if uses.is_empty() {
            expr!(cx, "$start.apply(void 0, $rest)", start, rest)
        } else {
            expr!(cx, "$start.bind(void 0, $uses).apply(void 0, $rest)", start, uses, rest)
        }
    } else if moves_params || uses_arguments {
        if moves_params {
            let stand_ins = stand_ins(cx, function);
            cx.set_params(function, &stand_ins);
        }
        expr!(cx, "$start.apply(this, arguments)", start)
    } else if uses_this {
        expr!(cx, "$start.call(this)", start)
    } else {
        cx.call(start, &[])
    };

    let result = cx.return_statement(call);
    let outer = if is_arrow && directives.is_empty() { call } else { cx.block(&[result]) };
    if outer != call {
        cx.set_directives(outer, &directives);
    }
    cx.set_body(function, outer);
    cx.remove_flags(function, Flags::ASYNC | Flags::GENERATOR | Flags::TRAILING_COMMA);
}

/// A `var` of a parameter's name starts with its value, which it would not in an inner function.
fn redeclares_parameter(cx: &Context, function: NodeId) -> bool {
    let declarations = cx.find_all(cx.body(function), Features::VAR, |node| cx.op(node) == Op::Var);
    if declarations.is_empty() {
        return false;
    }
    let names_in = |nodes: &[NodeId]| {
        nodes
            .iter()
            .flat_map(|&node| cx.bound_identifiers(node))
            .map(|id| cx.name(id))
            .collect::<rustc_hash::FxHashSet<_>>()
    };
    !names_in(cx.params(function)).is_disjoint(&names_in(&declarations))
}

fn yield_awaits(cx: &mut Context, body: NodeId) {
    for node in cx.find_all(body, Features::AWAIT, |node| {
        cx.kind(node) == Kind::AwaitExpression || cx.has(node, Flags::AWAIT) || cx.op(node) == Op::AwaitUsing
    }) {
        if cx.kind(node) != Kind::AwaitExpression {
            return cx.report(node, "To compile this function, `await using` must be compiled too. Add @babel/plugin-transform-explicit-resource-management.");
        }
        cx.set_kind(node, Kind::YieldExpression);
    }
}

/// In an async generator, the helper has to tell what is awaited from what is yielded.
fn mark_awaits(cx: &mut Context, body: NodeId) {
    let is_special = |node| match cx.kind(node) {
        Kind::AwaitExpression => true,
        Kind::ReturnStatement => cx.argument(node).is_some(),
        _ => cx.has(node, Flags::DELEGATE),
    };
    for node in cx.find_all(body, Features::AWAIT | Features::YIELD | Features::JUMP, is_special) {
        let value = cx.argument(node);
        let marked = match cx.kind(node) {
            Kind::AwaitExpression => expr!(cx, "_awaitAsyncGenerator($value)", value),
            Kind::ReturnStatement => expr!(cx, "await _awaitAsyncGenerator($value)", value),
            // Older versions of @babel/runtime need the second argument.
            _ if cx.options.runtime.is_some() => {
                expr!(cx, "_asyncGeneratorDelegate(_asyncIterator($value), _awaitAsyncGenerator)", value)
            }
            _ => expr!(cx, "_asyncGeneratorDelegate(_asyncIterator($value))", value),
        };
        cx.set_argument(node, marked);
    }
    yield_awaits(cx, body);
}
