//! Generators, async functions and `using`.

mod async_function;
mod for_await;
mod generator;
mod using;

use crate::prelude::*;

pub(crate) const USING_PASSES: &[Pass] = &[using::PASS];

pub(crate) const ASYNC_PASSES: &[Pass] = &[for_await::PASS, async_function::PASS];

pub(crate) const GENERATOR_PASSES: &[Pass] = &[generator::PASS];

/// Lowers an async function that was made after these passes have run, as far as the options ask.
pub(crate) fn lower_late(cx: &mut Context, function: NodeId) -> NodeId {
    if !async_function::is_lowered(cx, function) {
        return function;
    }
    let lowered = async_function::lower_all(cx, function);
    if cx.is_enabled(Transform::Regenerator) { generator::lower_all(cx, lowered) } else { lowered }
}
