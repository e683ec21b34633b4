//! Keeps variables inside their blocks where lowering the function around them would let them out.
//!
//! ```js
//! { async function f() {} }
//! function* g() { for (;;) try { yield; } catch (e) { all.push(() => e); } }
//! // becomes
//! { let f = async function () {}; }
//! function* g() { for (;;) try { yield; } catch (_error) { let e = _error; all.push(() => e); } }
//! ```

use super::{is_sloppy_block, take_function_name};
use crate::patterns::move_parameter_into_body;
use crate::prelude::*;

const COROUTINES: Features = Features::ASYNC.union(Features::GENERATOR);

/// In sloppy code a plain function leaks out of its block, unless a parameter has its name. Generators and async
/// functions may be about to become plain ones, and parameters `var`s.
pub(super) const DECLARATIONS: Pass = Pass {
    serves: &[
        Transform::AsyncToGenerator,
        Transform::AsyncGeneratorFunctions,
        Transform::Regenerator,
        Transform::Parameters,
        Transform::Destructuring,
        Transform::ObjectRestSpread,
    ],
    wants: Features::FUNCTION_DECLARATION,
    needs_symbols: false,
    run: confine_declarations,
};

/// A state machine has one variable for all the iterations of a loop, unless it is a `let`.
pub(super) const CATCH_PARAMETERS: Pass =
    Pass { serves: &[Transform::Regenerator], wants: COROUTINES, needs_symbols: true, run: separate_catch_parameters };

fn confine_declarations(cx: &mut Context) {
    if cx.is_strict(cx.root()) {
        return;
    }
    let is_in_sloppy_block = |node| {
        let block = cx.parent(node);
        cx.kind(node) == Kind::FunctionDeclaration
            && matches!(cx.kind(block), Kind::BlockStatement | Kind::SwitchCase)
            && is_sloppy_block(cx, block)
    };
    let mut functions = cx.find_all(cx.root(), Features::FUNCTION_DECLARATION, is_in_sloppy_block);
    if !functions.is_empty() {
        cx.ensure_symbols();
    }
    functions.retain(|&function| !cx.binding(cx.symbol(cx.id(function))).leaks_from_block);
    for same_block in functions.chunk_by(|&one, &next| cx.parent(one) == cx.parent(next)).collect::<Vec<_>>() {
        let block = cx.parent(same_block[0]);
        if cx.kind(block) == Kind::BlockStatement {
            let (mut moved, mut statements) = (same_block.iter().peekable(), cx.statements(block).to_vec());
            statements.retain(|statement| moved.next_if_eq(&statement).is_none());
            statements.splice(..0, same_block.iter().map(|&function| as_variable(cx, function)));
            cx.set_statements(block, &statements);
        } else if !cx.is_enabled(Transform::BlockScoping) {
            // A `switch` has no first statement in which to declare them. So they may leak, but under unused names.
            for &function in same_block {
                let symbol = cx.symbol(cx.id(function));
                cx.rename_apart(symbol);
            }
        }
    }
}

fn as_variable(cx: &mut Context, function: NodeId) -> NodeId {
    let id = take_function_name(cx, function);
    cx.variable(Op::Let, id, function)
}

fn separate_catch_parameters(cx: &mut Context) {
    for symbol in cx.symbols() {
        let binding = *cx.binding(symbol);
        let clause = binding.scope;
        if binding.kind != BindingKind::CatchParameter
            || !binding.is_captured
            || cx.symbol_if_any(cx.param(clause)) != symbol
        {
            continue;
        }
        let owner = cx.ancestors(clause).find(|&node| cx.kind(node).is_function()).unwrap_or_default();
        let is_in_loop = cx.ancestors(clause).take_while(|&node| node != owner).any(|node| cx.kind(node).is_loop());
        if is_in_loop && cx.has(owner, Flags::ASYNC | Flags::GENERATOR) {
            move_parameter_into_body(cx, clause);
        }
    }
}
