//! ```js
//! function* f() { var a = yield 1; return a; }
//! // becomes
//! var _marked = _regenerator().m(f);
//! function f() {
//!   var a;
//!   return _regenerator().w(function (_context) {
//!     for (;;) switch (_context.n) {
//!       case 0: _context.n = 1; return 1;
//!       case 1: a = _context.v; return _context.a(2, a);
//!     }
//!   }, _marked);
//! }
//! ```

mod expression;
mod machine;
mod protocol;
mod statement;

use rustc_hash::FxHashMap;

use self::machine::Machine;
use self::protocol::Protocol;
use crate::functions::environment::{Environments, code_uses};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::Regenerator],
    wants: Features::GENERATOR,
    needs_symbols: true,
    run: |cx| _ = lower_all(cx, cx.root()),
};

pub(super) fn lower_all(cx: &mut Context, root: NodeId) -> NodeId {
    let mut environments = Environments::default();
    // A declaration is hoisted, so it is marked at the start of its block.
    let mut marks: FxHashMap<NodeId, Vec<NodeId>> = FxHashMap::default();
    let root = cx.on_exit_within(root, Features::GENERATOR, |cx, node| {
        if let Some(statements) = marks.remove(&node) {
            cx.prepend(node, &statements);
        }
        if !cx.has(node, Flags::GENERATOR) {
            return;
        }
        let protocol = Protocol::of(cx);
        let marked = match cx.kind(node) {
            _ if cx.has(node, Flags::WAS_ASYNC) => None,
            Kind::FunctionDeclaration => {
                let (function, marked) = (own_name(cx, node), cx.fresh_symbol("marked"));
                let function = cx.reference(function);
                let statement = stmt!(cx, "var $marked = $value;", marked, value = protocol.mark(cx, function));
                let has_statements = |&block: &NodeId| !cx.statements_if_any(block).is_empty();
                marks.entry(cx.ancestors(node).find(has_statements).unwrap_or_default()).or_default().push(statement);
                Some(marked)
            }
            Kind::FunctionExpression if cx.id(node).is_none() => Some(cx.fresh_symbol("callee")),
            Kind::FunctionExpression => Some(own_name(cx, node)),
            _ => None,
        };
        lower(cx, node, marked, protocol, &mut environments);
        if let Some(variable) = marked.filter(|_| cx.kind(node) == Kind::FunctionExpression) {
            let call = mark_expression(cx, node, variable, protocol);
            cx.replace(node, call);
        }
    });
    environments.declare(cx);
    root
}

/// Makes a function expression look like a generator function. `variable` is how its code refers to it. If that became the
/// identifier of an anonymous function, it would show as its `name`, so it is the parameter of a wrapper.
fn mark_expression(cx: &mut Context, function: NodeId, variable: Symbol, protocol: Protocol) -> NodeId {
    if cx.id(function).is_some() {
        return protocol.mark(cx, function);
    }
    let named = cx.inferred_name(function).map_or(function, |name| cx.keep_name(function, &name));
    let marked = protocol.mark(cx, named);
    let call = expr!(cx, "function ($variable) { return $variable = $marked; }()", variable, marked);
    cx.annotate(call, Flags::PURE);
    call
}

/// The variable by which a function can refer to itself. It gets one if it has none.
fn own_name(cx: &mut Context, function: NodeId) -> Symbol {
    if cx.id(function).is_none() {
        let symbol = cx.fresh_symbol("callee");
        let id = cx.reference(symbol);
        cx.set_id(function, id);
    }
    cx.symbol(cx.id(function))
}

/// `marked` is the variable that holds the function, whose `prototype` its generators inherit from.
fn lower(
    cx: &mut Context,
    function: NodeId,
    marked: Option<Symbol>,
    protocol: Protocol,
    environments: &mut Environments,
) {
    let body = cx.body(function);
    // The call itself evaluates the parameters, so their statements stay out of the state machine.
    let eager = cx
        .statements(body)
        .iter()
        .rposition(|&statement| cx.has(statement, Flags::ENDS_PARAMETERS))
        .map_or(0, |last| last + 1);
    let mut statements = cx.statements(body).to_vec();
    let lazy = statements.split_off(eager);
    let code = cx.block(&lazy);
    cx.set_statements(body, &[code]);
    environments.capture(cx, code, Features::ENVIRONMENT - Features::THIS);
    let uses_this = code_uses(cx, code, Features::THIS);

    let mut machine = Machine::new(cx, protocol);
    machine.variables = crate::hoisting::hoist_variables(cx, code);
    let (functions, code): (Vec<_>, Vec<_>) =
        cx.statements(code).iter().partition(|&&statement| cx.kind(statement) == Kind::FunctionDeclaration);
    machine.statements(cx, &code);
    let (variables, step, tries) = machine.finish(cx);

    let mut arguments = vec![
        step,
        marked.map(|symbol| cx.reference(symbol)).unwrap_or_default(),
        if uses_this { cx.this() } else { NodeId::NONE },
        tries,
    ];
    while arguments.pop_if(|last| last.is_none()).is_some() {}
    arguments.iter_mut().filter(|argument| argument.is_none()).for_each(|argument| *argument = cx.null());
    let generator = protocol.wrap(cx, &arguments);
    statements.extend(variables.into_iter().chain(functions).chain([cx.return_statement(generator)]));
    cx.set_statements(body, &statements);
    cx.remove_flags(function, Flags::GENERATOR | Flags::WAS_ASYNC);
}
