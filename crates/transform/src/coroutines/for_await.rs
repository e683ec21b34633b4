//! ```js
//! for await (const a of b) c(a);
//! // becomes, inside a `try` that closes the iterator if the loop is left early
//! for (; _isOpen = false, !(_step = await _next.call(_iterator)).done; ) { const a = _step.value; c(a); }
//! ```

use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::AsyncGeneratorFunctions, Transform::AsyncToGenerator, Transform::Regenerator],
    wants: Features::FOR_AWAIT,
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    let is_for_await = |cx: &Context, node| cx.kind(node) == Kind::ForOfStatement && cx.has(node, Flags::AWAIT);
    cx.on_exit(Features::FOR_AWAIT, |cx, node| {
        // A label has to stay on the loop, so the outermost one is replaced with it.
        let mut inner = node;
        while cx.kind(inner) == Kind::LabeledStatement {
            inner = cx.body(inner);
        }
        if is_for_await(cx, inner) && cx.kind(cx.parent(node)) != Kind::LabeledStatement && is_lowered(cx) {
            lower(cx, node, inner);
        }
    });
}

/// Whether the targets lack it, or the function around it is about to stop being async.
fn is_lowered(cx: &Context) -> bool {
    let owner = cx.walk_path().find(|&node| cx.kind(node).is_function()).unwrap_or_default();
    cx.is_enabled(Transform::AsyncGeneratorFunctions) || super::async_function::is_lowered(cx, owner)
}

fn lower(cx: &mut Context, labelled: NodeId, head: NodeId) {
    let [iterator, next, step, is_open, value] =
        ["iterator", "next", "step", "isOpen", "value"].map(|hint| cx.fresh_symbol(hint));
    let (left, iterable, body, span) = (cx.left(head), cx.right(head), cx.body(head), cx.span(head));
    let current = cx.reference(value);
    let take = if cx.kind(left) == Kind::VariableDeclaration {
        cx.tree.set_init(cx.declarations(left)[0], current);
        left
    } else {
        stmt!(cx, "$left = $current;", left, current)
    };
    let mut repeat = stmt!(
        cx,
        r#"for (;;) {
            $is_open = false;
            if (Object($step = await $next.call($iterator)) !== $step) throw new TypeError("Iterator result is not an object");
            if ($step.done) break;
            $value = $step.value;
            $is_open = true;
            $take;
            $body;
        }"#,
        is_open,
        step,
        next,
        iterator,
        value,
        take,
        body,
    );
    cx.set_span(repeat, span);
    if labelled != head {
        cx.tree.set_body(cx.parent(head), repeat);
        repeat = labelled;
    }
    // An error of the loop wins over one of closing the iterator.
    let statements = stmts!(
        cx,
        r#"var $iterator = _asyncIterator($iterable), $next = $iterator.next, $is_open = false, $step, $value, failure = null;
        try {
            $repeat;
        } catch (error) {
            failure = [error];
        } finally {
            try {
                if ($is_open && ($step = $iterator["return"]) != null && Object($step = await $step.call($iterator)) !== $step) {
                    throw new TypeError("Iterator result is not an object");
                }
            } finally {
                if (failure) throw failure[0];
            }
        }"#,
        iterator,
        iterable,
        next,
        is_open,
        step,
        value,
        repeat,
    );
    cx.replace_with_many(labelled, &statements);
}
