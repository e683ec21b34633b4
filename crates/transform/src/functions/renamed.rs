//! A variable is renamed if it clashes with another, or hides a global that generated code needs. A function or class
//! that takes its `name` from that variable keeps the name of the source.
//!
//! ```js
//! class Promise {} async function f() {}
//! // becomes, in outline
//! class _Promise {} _setFunctionName(_Promise, "Promise"); function f() { return new Promise(…); }
//! ```

use shinar_ast::Name;

use crate::prelude::*;

/// Call this once the variables have their final names. It tells whether it has added code.
pub(crate) fn restore_function_names(cx: &mut Context) -> bool {
    let (respelled, node_count) = (cx.take_respelled(), cx.node_count());
    // The imports of the module are in place by now, so no helper can be imported any more.
    let had_to_inline = std::mem::replace(&mut cx.must_inline_helpers, true);
    respelled.into_iter().for_each(|(identifier, name)| restore_name(cx, identifier, name));
    cx.must_inline_helpers = had_to_inline;
    cx.node_count() > node_count
}

/// The function or class that an identifier gives its name to.
fn function_named_by(cx: &Context, identifier: NodeId) -> Option<NodeId> {
    let holder = cx.parent(identifier);
    let value = match cx.kind(holder) {
        kind if kind.is_function() || kind.is_class() => return (cx.id_if_any(holder) == identifier).then_some(holder),
        Kind::VariableDeclarator => cx.init(holder),
        Kind::AssignmentExpression | Kind::AssignmentPattern => cx.right(holder),
        _ => return None,
    };
    (cx.is_anonymous_function(value) && cx.inferred_name(value).is_some()).then_some(value)
}

fn restore_name(cx: &mut Context, identifier: NodeId, name: Name) {
    let Some(value) = function_named_by(cx, identifier).filter(|&value| cx.is_in_program(value)) else { return };
    let (variable, name) = (cx.symbol(identifier), cx.names.text(name).to_owned());
    let is_own_name =
        |&member: &NodeId| cx.has(member, Flags::STATIC) && cx.static_key(member).is_some_and(|key| key == *"name");
    match cx.kind(value) {
        kind if kind.is_class() && cx.members(cx.body(value)).iter().any(is_own_name) => {}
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
        _ => {
            let place = cx.place_of(value);
            let named = match cx.is_anonymous_function(value) {
                true => cx.keep_name(value, &name.as_str().into()),
                false => expr!(cx, "_setFunctionName($value, $name)", value, name),
            };
            cx.fill(place, value, named);
        }
    }
}
