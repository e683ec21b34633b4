//! Finds the closures that the code of a block visibly runs before one of its declarations. It follows calls by name
//! through any number of functions. It goes by position, and only decides which uses get a check at run time.

use rustc_hash::FxHashMap;

use crate::prelude::*;

/// For each function that a block's own code leads to: the position of the first call in that code which does.
type FirstRuns = FxHashMap<NodeId, u32>;

#[derive(Default)]
pub(super) struct EarlyCalls {
    by_block: FxHashMap<NodeId, FirstRuns>,
}

impl EarlyCalls {
    fn first_runs(&mut self, cx: &Context, block: NodeId) -> &FirstRuns {
        self.by_block.entry(block).or_insert_with(|| {
            let mut runs = FirstRuns::default();
            follow_calls(cx, block, block, None, &mut runs);
            runs
        })
    }

    /// Whether `node`, which lies in a closure of `block`, visibly runs before `declarator` has given its value.
    pub fn may_run_before(&mut self, cx: &Context, node: NodeId, block: NodeId, declarator: NodeId) -> bool {
        let end = cx.span(declarator).end;
        let deferred: Vec<_> =
            cx.ancestors(node).take_while(|&outer| outer != block).filter(|&outer| is_deferred(cx, outer)).collect();
        if deferred.is_empty() {
            return cx.span(node).start < end;
        }
        let runs = self.first_runs(cx, block);
        deferred.iter().all(|function| runs.get(function).is_some_and(|&position| position < end))
    }

    /// Where the code of `block` first calls a function that is only declared further down.
    pub fn first_hoisted_call(&mut self, cx: &Context, block: NodeId) -> Option<u32> {
        let runs = self.first_runs(cx, block).iter();
        runs.filter(|&(&function, &position)| position < cx.span(function).start).map(|(_, &position)| position).min()
    }
}

/// Code that seems only to be stored: a closure, unless it is called, or handed to a call that is made for its effect.
fn is_deferred(cx: &Context, node: NodeId) -> bool {
    let (kind, call) = (cx.kind(node), cx.parent(node));
    let is_run = || cx.is_callee(node) || cx.kind(call).is_call() && cx.is_value_unused(call);
    kind.is_class_field() || kind.is_function() && !is_run()
}

/// The function that a callee is declared as, if that is in `block`.
fn function_called(cx: &Context, callee: NodeId, block: NodeId) -> Option<NodeId> {
    let binding = (cx.kind(callee) == Kind::Identifier).then(|| cx.binding(cx.symbol(callee)))?;
    let holder = cx.parent(binding.declaration);
    let function = if cx.kind(holder) == Kind::VariableDeclarator { cx.init(holder) } else { holder };
    let is_inside = || cx.ancestors(function).any(|outer| outer == block);
    (cx.kind(function).is_function() && cx.id_if_any(holder) == binding.declaration && is_inside()).then_some(function)
}

/// `first_call` is the position of the call in the block's own code that has led to `node`, if `node` is not in that code.
fn follow_calls(cx: &Context, node: NodeId, block: NodeId, first_call: Option<u32>, runs: &mut FirstRuns) {
    if (cx.kind(node).is_call() || cx.kind(node) == Kind::NewExpression)
        && let Some(function) = function_called(cx, cx.callee(node), block)
        && !runs.contains_key(&function)
    {
        let position = first_call.unwrap_or(cx.span(node).start);
        runs.insert(function, position);
        follow_calls(cx, function, block, Some(position), runs);
    }
    cx.for_each_child(node, |child| {
        if !is_deferred(cx, child) {
            follow_calls(cx, child, block, first_call, runs);
        }
    });
}
