//! Block scopes.

mod block_functions;
mod block_scoping;
mod confinement;
mod dead_zone;
mod early_calls;
mod jumps;
mod loop_closure;
mod safari_shadowing;

pub(crate) use dead_zone::throw_as_uninitialized;
use rustc_hash::FxHashMap;

use crate::prelude::*;

pub(crate) const SOURCE_PASSES: &[Pass] = &[dead_zone::PASS, confinement::DECLARATIONS, confinement::CATCH_PARAMETERS];

pub(crate) const PASSES: &[Pass] = &[block_scoping::PASS, safari_shadowing::PASS];

/// Gives a variable a name that nothing else in the file has.
pub(crate) fn rename_apart(cx: &mut Context, symbol: Symbol) {
    let old = cx.names.text(cx.binding(symbol).name).to_owned();
    let name = cx.names.fresh(&old);
    cx.rename(symbol, name);
}

/// Makes the uses and declarations of `symbols` within `code` those of new variables, and gives these in the same order.
pub(crate) fn split_variables(cx: &mut Context, symbols: &[Symbol], code: &[NodeId]) -> Vec<Symbol> {
    if symbols.is_empty() {
        return Vec::new();
    }
    let twins: Vec<_> = symbols.iter().map(|&symbol| cx.tree.named_symbol(cx.binding(symbol).name)).collect();
    let by_original: FxHashMap<_, _> = symbols.iter().zip(&twins).collect();
    for &root in code {
        for identifier in cx.find_all(root, Features::ANY, |node| by_original.contains_key(&cx.symbol(node))) {
            cx.tree.set_symbol(identifier, *by_original[&cx.symbol(identifier)]);
        }
    }
    twins
}
