//! ```js
//! for (const a of b) f(a);
//! // becomes
//! var _iterator = _createForOfIteratorHelper(b), _step;
//! try {
//!   for (_iterator.s(); !(_step = _iterator.n()).done; ) { const a = _step.value; f(a); }
//! } catch (_error) { _iterator.e(_error); } finally { _iterator.f(); }
//! ```
//!
//! A loop over what is known to be an array counts through it instead.

use super::destructuring::bind_head_in_body;
use super::iterables::is_known_array;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass { serves: &[Transform::ForOf], wants: Features::FOR_OF, needs_symbols: true, run };

fn run(cx: &mut Context) {
    cx.on_exit(Features::FOR_OF, |cx, statement| {
        // Labels must stay on the loop itself, so the outermost one is where the work is done.
        let is_candidate = matches!(cx.kind(statement), Kind::ForOfStatement | Kind::LabeledStatement);
        if !is_candidate || cx.kind(cx.parent(statement)) == Kind::LabeledStatement {
            return;
        }
        let mut node = statement;
        while cx.kind(node) == Kind::LabeledStatement {
            node = cx.body(node);
        }
        if cx.kind(node) == Kind::ForOfStatement && !cx.has(node, Flags::AWAIT) {
            lower(cx, statement, node);
        }
    });
}

/// `statement` is the loop `node` with its labels.
fn lower(cx: &mut Context, statement: NodeId, node: NodeId) {
    let iterable = cx.right(node);
    if cx.assumes(Transform::ForOf, Assumptions::ITERABLE_IS_ARRAY) || is_known_array(cx, iterable) {
        let (i, array) = (cx.fresh_symbol("i"), cx.fresh_symbol("array"));
        let value = expr!(cx, "$array[$i]", array, i);
        let body = bind_head_in_body(cx, node, value);
        let counting = stmt!(
            cx,
            "for (var $i = 0, $array = $iterable; $i < $array.length; $i++) $body;",
            i,
            array,
            iterable,
            body
        );
        return cx.replace(node, counting);
    }

    let (iterator, step) = (cx.fresh_symbol("iterator"), cx.fresh_symbol("step"));
    let value = expr!(cx, "$step.value", step);
    let body = bind_head_in_body(cx, node, value);
    let allows_array_like = cx.assumes(Transform::ForOf, Assumptions::ARRAY_LIKE_IS_ITERABLE).then(|| cx.boolean(true));
    if cx.assumes(Transform::ForOf, Assumptions::SKIP_FOR_OF_ITERATOR_CLOSING) {
        let stepping = stmt!(
            cx,
            "for (var $iterator = _createForOfIteratorHelperLoose($iterable, $allows_array_like), $step;
               !($step = $iterator()).done; ) $body;",
            iterator,
            iterable,
            allows_array_like,
            step,
            body
        );
        return cx.replace(node, stepping);
    }

    let mut stepping = stmt!(cx, "for ($iterator.s(); !($step = $iterator.n()).done; ) $body;", iterator, step, body);
    if statement != node {
        cx.replace(node, stepping);
        stepping = statement;
    }
    let statements = stmts!(
        cx,
        "var $iterator = _createForOfIteratorHelper($iterable, $allows_array_like), $step;
         try { $stepping; } catch (error) { $iterator.e(error); } finally { $iterator.f(); }",
        iterator,
        iterable,
        allows_array_like,
        step,
        stepping
    );
    cx.replace_with_many(statement, &statements);
}
