//! ```js
//! x = a.b?.c?.();
//! // becomes
//! x = (_b = a.b) === null || _b === void 0 || (_c = _b.c) === null || _c === void 0 ? void 0 : _c.call(_b);
//! ```

use super::logical::is_dotted_name;
use super::{add_nullish_tests, join};
use crate::polyfills::may_have_imported_members;
use crate::prelude::*;

/// The links of the chain that ends in `last`, from there back to the first `?.`.
pub(crate) fn links<'a>(cx: &'a Context, last: NodeId) -> impl Iterator<Item = NodeId> + 'a {
    std::iter::successors(Some(last), |&link| Some(subject(cx, link)))
        .take_while(|&link| cx.kind(link).is_optional_chain())
}

fn subject(cx: &Context, link: NodeId) -> NodeId {
    if cx.kind(link).is_call() { cx.callee(link) } else { cx.object_if_any(link) }
}

/// Whether a node is the last link of a chain.
pub(crate) fn is_chain(cx: &Context, node: NodeId) -> bool {
    let continues = |parent| cx.kind(parent).is_optional_chain() && subject(cx, parent) == node;
    cx.kind(node).is_optional_chain() && !continues(cx.parent(node))
}

pub(super) fn must_lower(cx: &Context, node: NodeId) -> bool {
    // V8 8 and 9.0 crash on `a?.(...b, c)`.
    let spreads_early =
        |link| cx.arguments_if_any(link).iter().rev().skip(1).any(|&argument| cx.kind(argument) == Kind::SpreadElement);
    is_chain(cx, node) && (cx.is_enabled(Transform::OptionalChaining) || links(cx, node).any(spreads_early))
}

/// Lowers the chain that the walker is at.
pub(crate) fn lower(cx: &mut Context, last: NodeId) {
    let parent = cx.parent(last);
    let is_deleted = cx.op(parent) == Op::Delete;
    let is_called = cx.kind(last).is_member() && cx.is_callee(last);
    let is_unused = cx.is_value_unused(last);
    let joiner = if !is_unused && is_condition(cx, last) { Op::And } else { Op::Or };

    let links: Vec<_> = links(cx, last).collect();
    let mut chain = Chain { value: subject(cx, links[links.len() - 1]), tests: NodeId::NONE, temporaries: [None; 2] };
    links.into_iter().rev().for_each(|link| chain.follow(cx, link, joiner));
    if is_called {
        // `(a?.b)()` still calls a method.
        let receiver = chain.save_receiver(cx);
        chain.value = expr!(cx, "$method.bind($receiver)", method = chain.value, receiver);
    }

    let Chain { value, tests, .. } = chain;
    // A plugin may have cleared `optional` on every link.
    if tests.is_none() {
        return cx.replace(last, value);
    }
    let lowered = if is_deleted || is_unused || joiner == Op::And {
        let value = if is_deleted { cx.unary(Op::Delete, value) } else { value };
        join(cx, tests, joiner, value)
    } else {
        let consequent = cx.undefined();
        cx.add(ConditionalExpression { test: tests, consequent, alternate: value })
    };
    if is_deleted {
        // The walker is still inside the `delete`, so it stays, as an operator that gives the same boolean.
        let negated = cx.unary(Op::Not, lowered);
        cx.replace(last, negated);
        return cx.set_op(parent, Op::Not);
    }
    cx.replace(last, lowered);
}

/// Whether only the truth of an expression matters.
fn is_condition(cx: &Context, mut node: NodeId) -> bool {
    // Looking further up a long chain of `&&` for each operand would take quadratic time.
    for _ in 0..8 {
        let parent = cx.parent(node);
        match cx.op(parent) {
            Op::And | Op::Or => node = parent,
            op => return op == Op::Not || cx.test_if_any(parent) == node && cx.kind(parent) != Kind::SwitchCase,
        }
    }
    false
}

struct Chain {
    /// What the links so far give, if none of `tests` stops the chain.
    value: NodeId,
    /// Those so far, joined.
    tests: NodeId,
    /// However long the chain is, only a method and its object are needed at once.
    temporaries: [Option<Symbol>; 2],
}

impl Chain {
    fn follow(&mut self, cx: &mut Context, link: NodeId, joiner: Op) {
        let is_call = cx.kind(link).is_call();
        let mut receiver = NodeId::NONE;
        if cx.has(link, Flags::OPTIONAL) {
            let first = self.value;
            let is_repeatable = matches!(cx.kind(first), Kind::ThisExpression)
                || cx.is_local_variable(first)
                || may_have_imported_members(cx, first)
                || is_call
                    && cx.kind(first) == Kind::MemberExpression
                    && cx.assumes(Transform::OptionalChaining, Assumptions::PURE_GETTERS)
                    && is_dotted_name(cx, first)
                    && !cx.contains(first, Features::PRIVATE_NAME | Features::SUPER);
            let first = if is_repeatable {
                self.value = cx.duplicate(first);
                first
            } else {
                if is_call && cx.kind(first) == Kind::MemberExpression {
                    receiver = self.save_receiver(cx);
                }
                let (assignment, saved) = self.save(cx, self.value, cx.symbol_if_any(receiver));
                self.value = saved;
                assignment
            };
            self.tests = add_nullish_tests(cx, Transform::OptionalChaining, self.tests, [first, self.value], joiner);
        }

        let (span, value) = (cx.span(link), self.value);
        self.value = if is_call {
            let mut arguments = cx.arguments(link).to_vec();
            let mut callee = value;
            if receiver.is_some() {
                arguments.insert(0, receiver);
                callee = cx.member(value, "call");
            }
            let arguments = cx.list(&arguments);
            cx.add_at(span, CallExpression { callee, arguments })
        } else {
            let member = MemberExpression { object: value, property: cx.property(link) };
            let flags = cx.flags(link) & Flags::COMPUTED;
            cx.add_at(span, member.flags(flags))
        };
    }

    /// Keeps the object of `value`, which is a member, and gives it again.
    fn save_receiver(&mut self, cx: &mut Context) -> NodeId {
        let (member, object) = (self.value, cx.object(self.value));
        if cx.kind(object) == Kind::Super {
            return cx.this();
        }
        if cx.is_constant(object) || self.temporaries.contains(&Some(cx.symbol_if_any(object))) {
            return cx.duplicate(object);
        }
        let (assignment, saved) = self.save(cx, object, Symbol::UNLINKED);
        cx.set_object(member, assignment);
        saved
    }

    /// Assigns to a temporary other than `busy`. Gives the assignment, and the temporary.
    fn save(&mut self, cx: &mut Context, value: NodeId, busy: Symbol) -> (NodeId, NodeId) {
        let index = usize::from(self.temporaries[0] == Some(busy));
        let temporary = *self.temporaries[index].get_or_insert_with(|| cx.tree.temporary(cx.name_hint(value)));
        let target = cx.reference(temporary);
        (cx.assign(target, value), cx.reference(temporary))
    }
}
