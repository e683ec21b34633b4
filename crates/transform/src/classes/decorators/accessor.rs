//! ```js
//! accessor a = 1;
//! // becomes
//! #_a = 1; get a() { return this.#_a; } set a(_value) { this.#_a = _value; }
//! ```

use crate::classes::member::{field_value, fresh_private_name};
use crate::prelude::*;

/// The private field that holds the value of an `accessor`.
pub(super) fn storage(cx: &mut Context, accessor: NodeId) -> NodeId {
    let key = fresh_private_name(cx, cx.name_hint(cx.key(accessor)));
    let value = if cx.value(accessor).is_some() { field_value(cx, accessor) } else { NodeId::NONE };
    let (span, flags) = (cx.span(accessor), cx.flags(accessor) & Flags::STATIC);
    cx.add_at(span, ClassPrivateProperty { key, value }.flags(flags))
}

/// The getter and setter of `storage` on `holder`. The key must be safe to evaluate twice.
pub(super) fn pair(cx: &mut Context, accessor: NodeId, storage: NodeId, holder: NodeId) -> [NodeId; 2] {
    let key = cx.key(storage);
    let field = expr!(cx, "$holder.$key", holder, key = cx.duplicate(key));
    let target = cx.duplicate(field);
    [getter(cx, accessor, field), setter(cx, accessor, |cx, value| cx.assign(target, value))]
}

/// A getter with the key of `member`.
pub(super) fn getter(cx: &mut Context, member: NodeId, value: NodeId) -> NodeId {
    let statement = cx.return_statement(value);
    method(cx, member, Op::Get, &[], statement)
}

/// A setter with the key of `member`, which evaluates what `write` makes of its parameter.
pub(super) fn setter(cx: &mut Context, member: NodeId, write: impl FnOnce(&mut Context, NodeId) -> NodeId) -> NodeId {
    let parameter = cx.fresh_symbol("value");
    let (param, value) = (cx.reference(parameter), cx.reference(parameter));
    let expression = write(cx, value);
    let statement = cx.statement(expression);
    method(cx, member, Op::Set, &[param], statement)
}

fn method(cx: &mut Context, member: NodeId, op: Op, params: &[NodeId], statement: NodeId) -> NodeId {
    let (key, flags) = (cx.key(member), cx.flags(member) & (Flags::STATIC | Flags::COMPUTED));
    let (key, params, body) = (cx.duplicate(key), cx.list(params), cx.block(&[statement]));
    if cx.kind(key) == Kind::PrivateName {
        cx.add(ClassPrivateMethod { key, params, body }.op(op).flags(flags))
    } else {
        cx.add(ClassMethod { key, params, body }.op(op).flags(flags))
    }
}
