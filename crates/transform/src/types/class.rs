//! ```ts
//! class A { b: B; constructor(private c: C) {} }
//! // becomes
//! class A { constructor(c) { this.c = c; } }
//! ```

use shinar_ast::{Dialect, Name};

use crate::prelude::*;

/// Whether a field only tells the type of a property, and so goes.
pub(super) fn is_only_declared(cx: &mut Context, field: NodeId) -> bool {
    let keeps_empty_fields = match cx.dialect {
        Dialect::Flow => cx.options.flow.allow_declare_fields,
        _ => cx.options.typescript.allow_declare_fields,
    };
    if cx.has(field, Flags::DECLARE) && !keeps_empty_fields {
        cx.report(field, "A `declare` field needs the option `allowDeclareFields` of the preset.");
    }
    if cx.has(field, Flags::DECLARE | Flags::DEFINITE) && cx.value(field).is_some() {
        cx.report(field, "A field that is marked with `declare` or `!` cannot have a value.");
    }
    let is_empty = cx.kind(field) == Kind::ClassProperty && cx.value(field).is_none() && !keeps_empty_fields;
    cx.has(field, Flags::ABSTRACT) || (is_empty || cx.has(field, Flags::DECLARE)) && cx.decorators(field).is_empty()
}

/// Turns the parameters that have modifiers into plain ones, and copies each to a property of `this`.
pub(super) fn assign_parameter_properties(cx: &mut Context, constructor: NodeId) {
    let is_property = |&param: &NodeId| cx.kind(param) == Kind::TSParameterProperty;
    let properties: Vec<_> = cx.params(constructor).iter().copied().filter(is_property).collect();
    if properties.is_empty() {
        return;
    }
    let mut variables = Vec::new();
    for property in properties {
        let (parameter, decorators) = (cx.parameter(property), cx.decorators(property).to_vec());
        let key = cx.key(property).get();
        variables.extend(cx.bound_identifiers(parameter).into_iter().map(|id| (cx.name(key.unwrap_or(id)), id)));
        cx.set_decorators(parameter, &decorators);
        cx.replace(property, parameter);
    }

    let body = cx.body(constructor);
    let calls = cx.find_all(body, Features::SUPER, |node| cx.is_super_call(node));
    if cx.super_class(cx.parent(cx.parent(constructor))).is_none() {
        let statements = assignments(cx, &variables, |cx, assignment| cx.statement(assignment));
        cx.prepend(body, &statements);
    }
    for call in calls {
        if cx.kind(cx.parent(call)) == Kind::ExpressionStatement {
            let statements = assignments(cx, &variables, |cx, assignment| cx.statement(assignment));
            cx.tree.insert_after(cx.parent(call), &statements);
        } else {
            let (place, assignments) = (cx.place_of(call), assignments(cx, &variables, |_, assignment| assignment));
            let sequence = expr!(cx, "$call, $assignments, this", call, assignments);
            cx.fill(place, call, sequence);
        }
    }
}

/// `this.a = a` for each name of a property, and its variable.
fn assignments(
    cx: &mut Context,
    variables: &[(Name, NodeId)],
    finish: fn(&mut Context, NodeId) -> NodeId,
) -> Vec<NodeId> {
    let assignment = |&(key, variable): &(Name, NodeId)| {
        let (name, symbol) = (cx.name(variable), cx.symbol(variable));
        let span = cx.span(variable);
        let (key, value) = (cx.add(IdentifierName { name: key }), cx.add_at(span, Identifier { name, symbol }));
        let this = cx.add(ThisExpression {}.flags(Flags::SETS_PARAMETER));
        let assignment = expr!(cx, "$this.$key = $value", this, key, value);
        finish(cx, assignment)
    };
    variables.iter().map(assignment).collect()
}
