//! The object of a `with` is asked for each variable by name, but the variable of a block may be renamed in the output.
//! So each use of such a variable asks the object itself.
//!
//! ```js
//! { let a; with (o) f(a); }
//! // becomes
//! { let a; with ({ _object: o }) with (_object) f(_withHas(_object, "a") ? _object["a"] : a); }
//! ```

use shinar_ast::Name;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::BlockScoping, Transform::Regenerator],
    wants: Features::DYNAMIC_SCOPE,
    needs_symbols: true,
    run,
};

fn run(cx: &mut Context) {
    cx.on_exit(Features::DYNAMIC_SCOPE, |cx, node| {
        if cx.kind(node) == Kind::WithStatement && super::lowers_variables(cx, node) {
            lower(cx, node);
        }
    });
    cx.link_symbols();
    cx.ensure_symbols();
}

fn is_variable_of_block(cx: &Context, identifier: NodeId) -> bool {
    use BindingKind::*;
    let binding = cx.binding(cx.symbol(identifier));
    matches!(binding.kind, Let | Const | Class | Function | CatchParameter)
        && binding.scope != cx.root()
        && !binding.leaks_from_block
        && !cx.kind(cx.parent(binding.scope)).is_function()
}

fn lower(cx: &mut Context, statement: NodeId) {
    let is_affected = |node| cx.kind(node) == Kind::Identifier && is_variable_of_block(cx, node);
    let mut holder = None;
    for identifier in cx.find_all(cx.body(statement), Features::ANY, is_affected) {
        let (symbol, binding) = (cx.symbol(identifier), *cx.binding(cx.symbol(identifier)));
        if !cx.ancestors(binding.scope).any(|outer| outer == statement) {
            let holder = *holder.get_or_insert_with(|| cx.names.fresh("object"));
            ask_object(cx, identifier, holder);
        } else if identifier == binding.declaration && binding.kind != BindingKind::CatchParameter {
            // It is about to become a `var` outside the `with`, where a property of its name would hide it.
            cx.rename_apart(symbol);
        }
    }
    if let Some(holder) = holder {
        // A scope of its own, unlike a temporary, gives each closure in the body the object of its own time.
        let (key, value) = (cx.add(IdentifierName { name: holder }), cx.object(statement));
        let (property, object) = (cx.add(ObjectProperty { key, value }), cx.identifier(holder));
        cx.set_object(statement, object);
        let object = cx.object_literal(&[property]);
        let outer = cx.add(WithStatement { object, body: statement });
        cx.replace(statement, outer);
    }
}

/// Makes a use of a variable go to the object in `holder`, if that has the name.
fn ask_object(cx: &mut Context, variable: NodeId, holder: Name) {
    let (name, object, parent) = (cx.name_text(variable).to_owned(), cx.identifier(holder), cx.parent(variable));
    if cx.op(parent) == Op::Delete {
        let place = cx.place_of(parent);
        let deletion = expr!(cx, "_withHas($object, $name) ? delete $object[$name] : $parent", object, name, parent);
        return cx.fill(place, parent, deletion);
    }
    let is_reference = cx.is_assignment_target(variable);
    let (is_callee, place) = (cx.is_callee(variable), cx.place_of(variable));
    let replacement = if is_reference {
        expr!(
            cx,
            "(_withHas($object, $name) ? { get v() { return $object[$name]; }, set v(next) { $object[$name] = next; } }
              : { get v() { return $variable; }, set v(next) { $variable = next; } }).v",
            object,
            name,
            variable
        )
    } else if is_callee {
        expr!(cx, "_withHas($object, $name) ? $object[$name].bind($object) : $variable", object, name, variable)
    } else {
        expr!(cx, "_withHas($object, $name) ? $object[$name] : $variable", object, name, variable)
    };
    cx.fill(place, variable, replacement);
}
