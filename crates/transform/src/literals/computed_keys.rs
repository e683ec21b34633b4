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
        let mut value = if cx.kind(member) == Kind::ObjectMethod { function_of(cx, member) } else { cx.value(member) };
        if matches!(op, Op::Get | Op::Set) {
            let (kind, key) = (op.as_str(), key_expression(cx, member));
            builder.object = expr!(cx, "_defineAccessor($kind, $object, $key, $value)", kind, object, key, value);
            continue;
        }
        if let Some(name) = cx.static_key(member).filter(|_| !sets_prototype) {
            value = cx.keep_name(value, &name);
        }
        let key = key_expression(cx, member);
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

/// `steps`, and then `object`, give the object with the members so far.
struct Builder {
    steps: Vec<NodeId>,
    object: NodeId,
    temporary: Option<Symbol>,
}

impl Builder {
    fn store(&mut self, cx: &mut Context) -> Symbol {
        let temporary = *self.temporary.get_or_insert_with(|| cx.temporary("object"));
        if cx.symbol(self.object) != temporary {
            self.steps.push(expr!(cx, "$temporary = $object", temporary, object = self.object));
            self.object = cx.reference(temporary);
        }
        temporary
    }
}
