//! `#x in o`, where private names can stay.
//!
//! ```js
//! #x in o;
//! // becomes
//! _hasPrivateElement(o, function (_object) { return _object.#x; });
//! ```

use super::member::{declaration_of, fresh_private_name};
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass { serves: &[Transform::PrivatePropertyInObject], wants: Features::PRIVATE_NAME, needs_symbols: false, run };

fn run(cx: &mut Context) {
    let is_test = |node| cx.op(node) == Op::In && cx.kind(cx.left(node)) == Kind::PrivateName;
    for test in cx.find_all(cx.root(), Features::NESTED_IN_OPERATOR, is_test).into_iter().rev() {
        let mut name = cx.left(test);
        // To read an accessor would run it. An object gets all its private methods at once, so a new one can stand in.
        if let Some(accessor) = declaration_of(cx, name).filter(|&member| matches!(cx.op(member), Op::Get | Op::Set)) {
            name = fresh_private_name(cx, "brand");
            let (key, body, flags) = (cx.duplicate(name), cx.block(&[]), cx.flags(accessor) & Flags::STATIC);
            let method = cx.add(ClassPrivateMethod { key, params: List::EMPTY, body }.op(Op::Method).flags(flags));
            cx.insert_after(accessor, &[method]);
        }
        let lowered = expr!(
            cx,
            "_hasPrivateElement($right, function (object) { return object.$name; })",
            right = cx.right(test),
            name
        );
        cx.replace(test, lowered);
    }
}
