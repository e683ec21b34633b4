//! The members of a class, and the pieces of them that move elsewhere.

use shinar_ast::Name;

use crate::prelude::*;

pub(super) fn members_of(cx: &Context, class: NodeId) -> Vec<NodeId> {
    cx.members(cx.body(class)).to_vec()
}

pub(super) fn set_members_of(cx: &mut Context, class: NodeId, members: &[NodeId]) {
    let body = cx.body(class);
    cx.set_members(body, members);
}

pub(super) fn is_static(cx: &Context, member: NodeId) -> bool {
    cx.has(member, Flags::STATIC) || cx.kind(member) == Kind::StaticBlock
}

/// Whether code has to run to find the key.
pub(super) fn has_dynamic_key(cx: &Context, member: NodeId) -> bool {
    cx.has(member, Flags::COMPUTED) && !cx.kind(cx.key(member)).is_primitive()
}

/// `Symbol.iterator` and the like, which are the same whenever they are read.
pub(super) fn is_well_known_symbol(cx: &Context, key: NodeId) -> bool {
    let object = cx.object_if_any(key);
    cx.symbol_if_any(object) == Symbol::GLOBAL && cx.name_text(object) == "Symbol" && !cx.has(key, Flags::COMPUTED)
}

/// The name of a private member, without its `#`.
pub(super) fn private_name(cx: &Context, member: NodeId) -> Option<Name> {
    let key = cx.key_if_any(member);
    (cx.kind(key) == Kind::PrivateName).then(|| cx.name(cx.id(key)))
}

/// The member that a use of a private name means.
pub(super) fn declaration_of(cx: &Context, private: NodeId) -> Option<NodeId> {
    let name = Some(cx.name(cx.id(private)));
    let bodies = cx.ancestors(private).filter(|&node| cx.kind(node) == Kind::ClassBody);
    bodies.flat_map(|body| cx.members(body)).copied().find(|&member| private_name(cx, member) == name)
}

/// A private name that the file does not have yet.
pub(super) fn fresh_private_name<'a>(cx: &mut Context, hint: impl Into<shinar_ast::Hint<'a>>) -> NodeId {
    let name = cx.names.fresh(hint);
    let id = cx.add(IdentifierName { name });
    cx.add(PrivateName { id })
}

/// The key of a member as an expression. A dynamic key is moved, and any other can be asked for again.
pub(super) fn key_value(cx: &mut Context, member: NodeId) -> NodeId {
    let key = cx.key(member);
    let text = match cx.kind(key) {
        _ if has_dynamic_key(cx, member) => return key,
        Kind::IdentifierName => return cx.tree.string_of_name(cx.name(key)),
        Kind::PrivateName => cx.private_name_text(key),
        Kind::BigIntLiteral => cx.key_text(key).unwrap_or_default().to_string_lossy().into_owned(),
        _ => return cx.duplicate(key),
    };
    cx.string(&text)
}

/// The member's property of `object`. A dynamic key is moved.
pub(super) fn property_of(cx: &mut Context, object: NodeId, member: NodeId) -> NodeId {
    if cx.kind(cx.key(member)) == Kind::IdentifierName {
        let property = cx.key(member);
        let property = cx.duplicate(property);
        return cx.add(MemberExpression { object, property });
    }
    let key = key_value(cx, member);
    cx.index(object, key)
}

/// The value of a field, in a form that keeps its name elsewhere. A dynamic key must be safe to evaluate twice.
pub(super) fn field_value(cx: &mut Context, field: NodeId) -> NodeId {
    let value = cx.value(field);
    if value.is_none() {
        return cx.undefined();
    }
    if !cx.is_anonymous_function(value) {
        return value;
    }
    match cx.inferred_name(value) {
        Some(name) => cx.keep_name(value, &name),
        None => {
            let key = cx.key(field);
            expr!(cx, "_setFunctionName($value, $key)", value, key = cx.duplicate(key))
        }
    }
}

/// The parameters and body of a method, as a function expression.
pub(super) fn function_of(cx: &mut Context, method: NodeId, id: NodeId) -> NodeId {
    let params = cx.params(method).to_vec();
    let (params, body) = (cx.list(&params), cx.body(method));
    let (span, flags) = (cx.span(method), cx.flags(method) & (Flags::ASYNC | Flags::GENERATOR));
    cx.add_at(span, FunctionExpression { id, params, body }.flags(flags))
}

/// The code of a member that has a `this` and a `super` of its own.
pub(super) fn own_code(cx: &Context, member: NodeId) -> Vec<NodeId> {
    match cx.kind(member) {
        Kind::StaticBlock => cx.statements(member).to_vec(),
        kind if kind.is_function() => [cx.params(member), &[cx.body(member)]].concat(),
        _ => Vec::from_iter(cx.value(member).get()),
    }
}

/// Puts a variable in the place of a `this`.
pub(super) fn replace_this(cx: &mut Context, this: NodeId, variable: Symbol) {
    let mut reference = cx.reference(variable);
    // Strict code may delete `this`, but not a variable.
    if cx.op(cx.parent(this)) == Op::Delete {
        reference = expr!(cx, "0, $reference", reference);
    }
    cx.replace(this, reference);
}

pub(super) fn static_block(cx: &mut Context, statements: &[NodeId]) -> NodeId {
    let statements = cx.list(statements);
    cx.add(StaticBlock { statements })
}

/// The statements that evaluate `expressions`, each where its expression was.
pub(super) fn statements_of(cx: &mut Context, expressions: &[NodeId]) -> Vec<NodeId> {
    let statement = |&expression: &NodeId| cx.tree.add_at(cx.span(expression), ExpressionStatement { expression });
    expressions.iter().map(statement).collect()
}

/// `(() => body)()`
pub(super) fn call_arrow(cx: &mut Context, body: NodeId) -> NodeId {
    let arrow = cx.add(ArrowFunctionExpression { params: List::EMPTY, body });
    cx.call(arrow, &[])
}

/// Whether a member is called `name` or `length`, like the read-only properties of a function.
pub(super) fn has_key_of_function(cx: &Context, member: NodeId) -> bool {
    cx.static_key(member).is_some_and(|key| matches!(key.as_str(), Some("name" | "length")))
}
