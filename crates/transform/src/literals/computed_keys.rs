//! ```js
//! ({ a: 1, [b]: 2, c: 3 });
//! // becomes
//! _defineProperty(_defineProperty({ a: 1 }, b, 2), "c", 3);
//! ```

use super::objects::{function_of, key_expression};
use crate::prelude::*;

/// Past this many calls within one another, a temporary holds the object, so that no engine runs out of stack.
const MAX_NESTED_CALLS: usize = 10;

pub(super) fn lower(cx: &mut Context, literal: NodeId) {
    let Some(first) = cx.properties(literal).iter().position(|&member| cx.has(member, Flags::COMPUTED)) else { return };
    let members = cx.properties(literal).to_vec();
    let assigns = cx.assumes(Transform::ComputedProperties, Assumptions::SET_COMPUTED_PROPERTIES);
    let mut builder = Builder { object: cx.object_literal(&members[..first]), temporary: None, steps: Vec::new() };
    for (count, &member) in members[first..].iter().enumerate() {
        if count % MAX_NESTED_CALLS == MAX_NESTED_CALLS - 1 {
            builder.store(cx);
        }
        let object = builder.object;
        if cx.kind(member) == Kind::SpreadElement {
            builder.object = expr!(cx, "_objectSpread2($object, $source)", object, source = cx.argument(member));
            continue;
        }
        let (op, sets_prototype) = (cx.op(member), cx.sets_prototype(member));
        let value = if cx.kind(member) == Kind::ObjectMethod { function_of(cx, member) } else { cx.value(member) };
        let (key, value) =
            if sets_prototype { (key_expression(cx, member), value) } else { key_and_named_value(cx, member, value) };
        if matches!(op, Op::Get | Op::Set) {
            let kind = op.as_str();
            builder.object = expr!(cx, "_defineAccessor($kind, $object, $key, $value)", kind, object, key, value);
            continue;
        }
        if assigns || sets_prototype {
            let object = builder.store(cx);
            builder.steps.push(expr!(cx, "$object[$key] = $value", object, key, value));
        } else {
            builder.object = expr!(cx, "_defineProperty($object, $key, $value)", object, key, value);
        }
    }
    builder.steps.push(builder.object);
    let sequence = cx.sequence(&builder.steps);
    cx.replace(literal, sequence);
}

/// The key of a member as an expression, and `value` in a form that still takes its `name` from that key.
fn key_and_named_value(cx: &mut Context, member: NodeId, value: NodeId) -> (NodeId, NodeId) {
    let (key, op) = (key_expression(cx, member), cx.op(member));
    let (key, key_again) = match cx.static_key(member) {
        Some(name) if !matches!(op, Op::Get | Op::Set) => return (key, cx.keep_name(value, &name)),
        _ if !cx.is_anonymous_function(value) || cx.kind(value).is_class() => return (key, value),
        Some(name) => (key, cx.js_string(&name)),
        None => {
            let saved = cx.temporary("key");
            (expr!(cx, "$saved = _toPropertyKey($key)", saved, key), cx.reference(saved))
        }
    };
    (key, cx.set_function_name(value, key_again, op))
}

/// `steps`, and then `object`, give the object with the members so far.
struct Builder {
    steps: Vec<NodeId>,
    object: NodeId,
    temporary: Option<Symbol>,
}

impl Builder {
    fn store(&mut self, cx: &mut Context) -> Symbol {
        let temporary = *self.temporary.get_or_insert_with(|| cx.temporary("object"));
        if cx.symbol_if_any(self.object) != temporary {
            self.steps.push(expr!(cx, "$temporary = $object", temporary, object = self.object));
            self.object = cx.reference(temporary);
        }
        temporary
    }
}
