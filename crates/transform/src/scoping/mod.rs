//! Block scopes.

mod block_functions;
mod block_scoping;
mod confinement;
mod dead_zone;
pub(crate) mod direct_eval;
mod early_calls;
mod jumps;
mod loop_closure;
mod safari_shadowing;
mod with;

pub(crate) use dead_zone::{may_read_head, refuse_reads_of_head};
use rustc_hash::FxHashMap;

use crate::prelude::*;

pub(crate) const SOURCE_PASSES: &[Pass] = &[
    with::PASS,
    dead_zone::PASS,
    direct_eval::BEFORE_LOWERING,
    confinement::DECLARATIONS,
    confinement::CATCH_PARAMETERS,
];

pub(crate) const PASSES: &[Pass] = &[block_scoping::PASS, safari_shadowing::PASS];

/// Whether a `let` or `const` at `place` is made a `var`.
fn lowers_variables(cx: &Context, place: NodeId) -> bool {
    cx.is_enabled(Transform::BlockScoping) || is_in_state_machine(cx, place)
}

/// A generator or async function that becomes a state machine has no blocks left, whatever the targets can do.
fn is_in_state_machine(cx: &Context, place: NodeId) -> bool {
    let owner = || cx.ancestors(place).find(|&node| cx.kind(node).is_function()).unwrap_or_default();
    cx.is_enabled(Transform::Regenerator) && cx.has(owner(), Flags::ASYNC | Flags::GENERATOR)
}

/// Whether a function that is declared in `block` is in a block of sloppy code, where Annex B applies.
fn is_sloppy_block(cx: &Context, block: NodeId) -> bool {
    block != cx.root() && !cx.kind(cx.parent(block)).is_function() && !cx.is_strict(block)
}

/// Makes a function declaration an expression without a name, and gives the identifier that it declared.
fn take_function_name(cx: &mut Context, function: NodeId) -> NodeId {
    let id = cx.id(function);
    cx.set_id(function, NodeId::NONE);
    cx.set_kind(function, Kind::FunctionExpression);
    id
}

/// Makes the uses and declarations of `symbols` within `code` those of new variables, and gives these in the same order.
pub(crate) fn split_variables(cx: &mut Context, symbols: &[Symbol], code: &[NodeId]) -> Vec<Symbol> {
    if symbols.is_empty() {
        return Vec::new();
    }
    let twins: Vec<_> = symbols.iter().map(|&symbol| cx.tree.named_symbol(cx.binding(symbol).name)).collect();
    let by_original: FxHashMap<_, _> = symbols.iter().zip(&twins).collect();
    for &root in code {
        for identifier in cx.find_all(root, Features::ANY, |node| by_original.contains_key(&cx.symbol_if_any(node))) {
            cx.tree.set_symbol(identifier, *by_original[&cx.symbol(identifier)]);
        }
    }
    twins
}
