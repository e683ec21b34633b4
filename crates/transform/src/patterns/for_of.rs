//! ```js
//! for (const a of b) f(a);
//! // becomes
//! var _array = b, _loop = _startForOf(_array), _i = 0;
//! try {
//!   while (_loop ? _stepForOf(_loop, _loop.iterator.next()) : _i < _array.length) {
//!     const a = _loop ? _loop.value : _array[_i++];
//!     f(a);
//!   }
//! } catch (_error) { _endForOf(_loop, true); throw _error; } finally { _endForOf(_loop); }
//! ```
//!
//! Each loop has its own copy of the code that reads an array or calls `next`, so that an engine can optimize it for what
//! that loop meets. A loop over what is known to be an array only counts through it.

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

    let allows_array_like = cx.assumes(Transform::ForOf, Assumptions::ARRAY_LIKE_IS_ITERABLE).then(|| cx.boolean(true));
    let skips_closing = cx.assumes(Transform::ForOf, Assumptions::SKIP_FOR_OF_ITERATOR_CLOSING);
    if skips_closing || cx.options.runtime.is_some() {
        return lower_with_standard_helper(cx, statement, node, allows_array_like, skips_closing);
    }

    let (array, state, i) = (cx.fresh_symbol("array"), cx.fresh_symbol("loop"), cx.fresh_symbol("i"));
    let value = expr!(cx, "$state ? $state.value : $array[$i++]", state, array, i);
    let body = bind_head_in_body(cx, node, value);
    let stepping = stmt!(
        cx,
        "while ($state ? _stepForOf($state, $state.iterator.next()) : $i < $array.length) $body;",
        state,
        array,
        i,
        body
    );
    let stepping = with_labels(cx, statement, node, stepping);
    let statements = stmts!(
        cx,
        "var $array = $iterable, $state = _startForOf($array, $allows_array_like), $i = 0;
         try { $stepping; } catch (error) { _endForOf($state, true); throw error; } finally { _endForOf($state); }",
        state,
        array,
        i,
        iterable,
        allows_array_like,
        stepping
    );
    cx.replace_with_many(statement, &statements);
}

/// `stepping`, which replaces the loop `node`, under the labels of that loop.
fn with_labels(cx: &mut Context, statement: NodeId, node: NodeId, stepping: NodeId) -> NodeId {
    if statement == node {
        return stepping;
    }
    cx.replace(node, stepping);
    statement
}

/// The slower form, whose helpers can be imported from `@babel/runtime`.
fn lower_with_standard_helper(
    cx: &mut Context,
    statement: NodeId,
    node: NodeId,
    allows_array_like: Option<NodeId>,
    skips_closing: bool,
) {
    let iterable = cx.right(node);
    let (iterator, step) = (cx.fresh_symbol("iterator"), cx.fresh_symbol("step"));
    let value = expr!(cx, "$step.value", step);
    let body = bind_head_in_body(cx, node, value);
    if skips_closing {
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

    let stepping = stmt!(cx, "for ($iterator.s(); !($step = $iterator.n()).done; ) $body;", iterator, step, body);
    let stepping = with_labels(cx, statement, node, stepping);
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
