//! ```js
//! { f(); function f() {} }
//! // becomes
//! { let f = function () {}; f(); }
//! ```
//!
//! In sloppy code, Annex B also makes `f` a `var` of the function around the block. One `var` serves for both, unless
//! the program could tell them apart.

use rustc_hash::FxHashMap;

use super::{split_variables, take_function_name};
use crate::prelude::*;

/// Lowers the functions that the block, `switch` or `if` which the walker is entering declares.
pub(super) fn lower(cx: &mut Context, node: NodeId, is_in_loop: bool) {
    match cx.kind(node) {
        Kind::BlockStatement if !cx.kind(cx.parent(node)).is_function() => {
            let hoisted = take_functions(cx, &[node], is_in_loop);
            cx.prepend(node, &hoisted);
        }
        // The functions go before the `switch`, from where they can only see its variables once those are `var`s.
        Kind::SwitchStatement if cx.is_enabled(Transform::BlockScoping) => {
            let cases = cx.cases(node).to_vec();
            let mut statements = take_functions(cx, &cases, is_in_loop);
            if !statements.is_empty() {
                statements.push(node);
                let block = cx.block(&statements);
                cx.replace(node, block);
            }
        }
        Kind::IfStatement => {
            for branch in [cx.consequent(node), cx.alternate(node)] {
                if cx.kind(branch) == Kind::FunctionDeclaration {
                    cx.wrap(branch, |tree| tree.block(&[branch]));
                }
            }
        }
        _ => {}
    }
}

fn declared_function(cx: &Context, mut statement: NodeId) -> Option<NodeId> {
    while cx.kind(statement) == Kind::LabeledStatement {
        statement = cx.body(statement);
    }
    (cx.kind(statement) == Kind::FunctionDeclaration).then_some(statement)
}

/// Takes the functions out of the statements of `lists`, which share a scope, and gives their declarations.
fn take_functions(cx: &mut Context, lists: &[NodeId], is_in_loop: bool) -> Vec<NodeId> {
    let statements = lists.iter().flat_map(|&list| cx.statements(list));
    let functions: Vec<_> = statements.filter_map(|&statement| declared_function(cx, statement)).collect();
    if functions.is_empty() {
        return Vec::new();
    }

    functions.iter().for_each(|&function| refuse_behind_catch(cx, function));

    // By the variable of the block: the `var` that gets its value when the declaration is reached.
    let is_always_reached = matches!(*lists, [block] if cx.kind(block) == Kind::BlockStatement)
        && cx.statements(lists[0])[..functions.len()] == functions;
    let can_tell = |&symbol: &Symbol| {
        let binding = cx.binding(symbol);
        binding.leaks_from_block && (binding.is_reassigned || binding.is_captured && is_in_loop || !is_always_reached)
    };
    let outer: Vec<_> = functions.iter().map(|&function| cx.symbol(cx.id(function))).filter(can_tell).collect();
    let leaks: FxHashMap<_, _> = split_variables(cx, &outer, lists).into_iter().zip(outer).collect();
    let last_function: FxHashMap<_, _> =
        functions.iter().map(|&function| (cx.symbol(cx.id(function)), function)).collect();

    for &list in lists {
        let statements = cx.statements(list).to_vec();
        let remains = |statement| {
            let Some(function) = declared_function(cx, statement) else { return Some(statement) };
            let inner = cx.symbol(cx.id(function));
            leaks.get(&inner).map(|&outer| stmt!(cx, "var $outer = $inner;", outer, inner))
        };
        let statements: Vec<_> = statements.into_iter().filter_map(remains).collect();
        cx.set_statements(list, &statements);
    }

    let declare = |function| {
        let symbol = cx.symbol(cx.id(function));
        if last_function[&symbol] != function {
            return None;
        }
        let id = take_function_name(cx, function);
        let name = cx.name_text(id).into();
        let value = if leaks.contains_key(&symbol) { cx.keep_name(function, &name) } else { function };
        let keyword = if cx.binding(symbol).leaks_from_block { Op::Var } else { Op::Let };
        Some(cx.variable(keyword, id, value))
    };
    functions.into_iter().filter_map(declare).collect()
}

/// In `catch (f) { var f; { function f() {} } }` no name leads past the parameter to the `var`.
fn refuse_behind_catch(cx: &mut Context, function: NodeId) {
    let symbol = cx.symbol(cx.id(function));
    if cx.ancestors(function).any(|node| cx.kind(node) == Kind::CatchClause && cx.symbol(cx.param(node)) == symbol) {
        cx.report(function, "This function has the name of both a `catch` parameter and a `var` in that `catch`.");
    }
}
