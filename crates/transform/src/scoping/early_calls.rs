//! A guess at which closures run before a statement does. It goes by position, and only decides what is checked.

use rustc_hash::FxHashMap;

use crate::prelude::*;

#[derive(Default)]
pub(super) struct EarlyCalls {
    /// For each block that has been asked about: where its own code first calls each variable.
    first_calls: FxHashMap<NodeId, FxHashMap<Symbol, u32>>,
}

impl EarlyCalls {
    /// Whether the code before `statement` visibly leads to `node`, which lies in a closure of the same block.
    pub fn may_run_before(&mut self, cx: &Context, node: NodeId, statement: NodeId) -> bool {
        let (block, start) = (cx.parent(statement), cx.span(statement).start);
        let mut deferred =
            cx.ancestors(node).take_while(|&outer| outer != block).filter(|&outer| is_deferred(cx, outer));
        match (deferred.next(), deferred.next()) {
            _ if cx.span(node).start >= start => false,
            (None, _) => true,
            (Some(function), None) if cx.kind(function) == Kind::FunctionDeclaration => {
                let calls = self.first_calls.entry(block).or_insert_with(|| {
                    let mut calls = FxHashMap::default();
                    note_calls(cx, block, &mut calls);
                    calls
                });
                calls.get(&cx.symbol(cx.id(function))).is_some_and(|&position| position < start)
            }
            _ => false,
        }
    }
}

/// Code that seems only to be stored: a closure, unless it is called, or handed to a call that is made for its effect.
fn is_deferred(cx: &Context, node: NodeId) -> bool {
    let (kind, call) = (cx.kind(node), cx.parent(node));
    let is_run = || cx.is_callee(node) || cx.kind(call).is_call() && cx.is_value_unused(call);
    kind.is_class_field() || kind.is_function() && !is_run()
}

fn note_calls(cx: &Context, node: NodeId, calls: &mut FxHashMap<Symbol, u32>) {
    if cx.callee(node).is_some() {
        calls.entry(cx.symbol(cx.callee(node))).or_insert(cx.span(node).start);
    }
    cx.for_each_child(node, |child| {
        if !is_deferred(cx, child) {
            note_calls(cx, child, calls);
        }
    });
}
