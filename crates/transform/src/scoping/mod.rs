//! Block scopes.

mod block_functions;
mod block_scoping;
mod dead_zone;
mod early_calls;
mod jumps;
mod loop_closure;
mod safari_shadowing;

use crate::prelude::*;

pub(crate) const SOURCE_PASSES: &[Pass] = &[dead_zone::PASS];

pub(crate) const PASSES: &[Pass] = &[block_scoping::PASS, safari_shadowing::PASS];

/// Gives a variable a name that nothing else in the file has.
pub(crate) fn rename_apart(cx: &mut Context, symbol: Symbol) {
    let old = cx.names.text(cx.binding(symbol).name).to_owned();
    let name = cx.names.fresh(&old);
    cx.rename(symbol, name);
}

/// Makes the uses and declarations of `symbol` within `code` those of a new variable, and gives that variable.
pub(crate) fn split_variable(cx: &mut Context, symbol: Symbol, code: &[NodeId]) -> Symbol {
    let name = cx.binding(symbol).name;
    let new = cx.named_symbol(name);
    for &root in code {
        for identifier in cx.find_all(root, Features::ANY, |node| cx.symbol(node) == symbol) {
            cx.set_symbol(identifier, new);
        }
    }
    new
}
