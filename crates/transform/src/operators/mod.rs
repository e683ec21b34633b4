//! The operators that came after ES2015. Each rewrite is local, so they share one walk.

mod exponent;
mod logical;
pub(crate) mod optional_chain;

pub(crate) use logical::is_dotted_name;

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[Pass {
    serves: &[
        Transform::OptionalChaining,
        Transform::BugfixV8SpreadParametersInOptionalChaining,
        Transform::NullishCoalescingOperator,
        Transform::LogicalAssignmentOperators,
        Transform::ExponentiationOperator,
        Transform::OptionalCatchBinding,
    ],
    wants: Features::OPTIONAL_CHAIN
        .union(Features::NULLISH)
        .union(Features::LOGICAL_ASSIGNMENT)
        .union(Features::EXPONENT)
        .union(Features::OPTIONAL_CATCH),
    needs_symbols: false,
    run,
}];

const LOWERS: [(Transform, Features); 6] = [
    (Transform::OptionalChaining, Features::OPTIONAL_CHAIN),
    (Transform::BugfixV8SpreadParametersInOptionalChaining, Features::OPTIONAL_CHAIN),
    (Transform::NullishCoalescingOperator, Features::NULLISH),
    (Transform::LogicalAssignmentOperators, Features::LOGICAL_ASSIGNMENT),
    (Transform::ExponentiationOperator, Features::EXPONENT),
    (Transform::OptionalCatchBinding, Features::OPTIONAL_CATCH),
];

fn run(cx: &mut Context) {
    let wants: Features = LOWERS.iter().filter(|(transform, _)| cx.is_enabled(*transform)).map(|pair| pair.1).collect();
    cx.on_exit(wants, |cx, node| match cx.op(node) {
        Op::Nullish if wants.contains(Features::NULLISH) => logical::lower_nullish(cx, node),
        Op::AndAssign | Op::OrAssign | Op::NullishAssign if wants.contains(Features::LOGICAL_ASSIGNMENT) => {
            logical::lower_assignment(cx, node)
        }
        Op::Power | Op::PowerAssign if wants.contains(Features::EXPONENT) => exponent::lower(cx, node),
        _ if cx.kind(node) == Kind::CatchClause && wants.contains(Features::OPTIONAL_CATCH) => bind_catch(cx, node),
        _ if wants.contains(Features::OPTIONAL_CHAIN) && optional_chain::must_lower(cx, node) => {
            optional_chain::lower(cx, node)
        }
        _ => {}
    });
}

/// `catch {}` becomes `catch (_unused) {}`.
fn bind_catch(cx: &mut Context, clause: NodeId) {
    if cx.param(clause).is_none() {
        let unused = cx.fresh_symbol("unused");
        let param = cx.reference(unused);
        cx.set_param(clause, param);
    }
}

/// Joins tests of a value to `earlier`: with `Op::Or` for `null` or `undefined`, and with `Op::And` for neither.
fn add_nullish_tests(
    cx: &mut Context,
    transform: Transform,
    earlier: NodeId,
    [first, again]: [NodeId; 2],
    joiner: Op,
) -> NodeId {
    let (loose, strict) =
        if joiner == Op::And { (Op::NotEqual, Op::StrictNotEqual) } else { (Op::Equal, Op::StrictEqual) };
    // `document.all == null`, though it is an object.
    let is_loose = cx.assumes(transform, Assumptions::NO_DOCUMENT_ALL);
    let null = cx.null();
    let test = cx.binary(first, if is_loose { loose } else { strict }, null);
    let tests = join(cx, earlier, joiner, test);
    if is_loose {
        return tests;
    }
    let (again, undefined) = (cx.duplicate(again), cx.undefined());
    let test = cx.binary(again, strict, undefined);
    join(cx, tests, joiner, test)
}

/// `earlier` may be absent.
fn join(cx: &mut Context, earlier: NodeId, joiner: Op, next: NodeId) -> NodeId {
    earlier.get().map_or(next, |earlier| cx.binary(earlier, joiner, next))
}
