//! A variable that hides a global which generated code needs is renamed. Its function or class keeps its `name`.
//!
//! ```js
//! class Promise {} async function f() {}
//! // becomes, in outline
//! class _Promise {} _setFunctionName(_Promise, "Promise"); function f() { return new Promise(…); }
//! ```

use crate::prelude::*;

/// For a tree whose names are settled. Tells whether it has added code.
pub(crate) fn restore(cx: &mut Context) -> bool {
    let is_renamed = |&symbol: &Symbol| cx.binding(symbol).surrendered_name != shinar_ast::Name::NONE;
    let renamed: Vec<_> = cx.symbols().filter(is_renamed).collect();
    // The module's imports are in place.
    let had_to_inline = std::mem::replace(&mut cx.must_inline_helpers, true);
    for &symbol in &renamed {
        restore_one(cx, symbol);
        cx.forget_surrendered_name(symbol);
    }
    cx.must_inline_helpers = had_to_inline;
    !renamed.is_empty()
}

fn restore_one(cx: &mut Context, variable: Symbol) {
    let binding = *cx.binding(variable);
    let (holder, name) = (cx.parent(binding.declaration), cx.names.text(binding.surrendered_name).to_owned());
    let value = match cx.kind(holder) {
        Kind::VariableDeclarator if cx.is_anonymous_function(cx.init(holder)) => cx.init(holder),
        _ if cx.id(holder) == binding.declaration => holder,
        _ => return,
    };
    let is_own_name =
        |&member: &NodeId| cx.has(member, Flags::STATIC) && cx.static_key(member).is_some_and(|key| key == *"name");
    match cx.kind(value) {
        _ if cx.members(cx.body(value)).iter().any(is_own_name) => {}
        Kind::FunctionDeclaration => {
            // It can be used from the start of its block.
            let statement = stmt!(cx, "_setFunctionName($variable, $name);", variable, name);
            let block = cx.ancestors(value).find(|&outer| !cx.statements(outer).is_empty()).unwrap_or_default();
            cx.prepend(block, &[statement]);
        }
        Kind::ClassDeclaration => {
            let statement = stmt!(cx, "_setFunctionName($variable, $name);", variable, name);
            cx.insert_after(value, &[statement]);
        }
        kind if kind.is_function() || kind.is_class() => {
            let place = cx.place_of(value);
            let named = expr!(cx, "_setFunctionName($value, $name)", value, name);
            cx.fill(place, value, named);
        }
        _ => {}
    }
}
