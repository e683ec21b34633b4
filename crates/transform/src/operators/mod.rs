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

/// Tests a value for `null` and `undefined`, or with `Op::And` for neither. The tests are to be joined by `joiner`.
fn nullish_tests(cx: &mut Context, transform: Transform, first: NodeId, again: NodeId, joiner: Op) -> Vec<NodeId> {
    let (loose, strict) =
        if joiner == Op::And { (Op::NotEqual, Op::StrictNotEqual) } else { (Op::Equal, Op::StrictEqual) };
    let null = cx.null();
    // `document.all == null`, though it is an object.
    if cx.assumes(transform, Assumptions::NO_DOCUMENT_ALL) {
        return vec![cx.binary(first, loose, null)];
    }
    let (again, undefined) = (cx.duplicate(again), cx.undefined());
    vec![cx.binary(first, strict, null), cx.binary(again, strict, undefined)]
}

fn join(cx: &mut Context, tests: Vec<NodeId>, joiner: Op) -> NodeId {
    tests.into_iter().reduce(|all, test| cx.binary(all, joiner, test)).unwrap_or_default()
}
