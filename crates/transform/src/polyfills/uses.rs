//! Which built-in a piece of code uses, as far as can be told without running it.

use std::borrow::Cow;

use shinar_ast::Tree;

use super::core_js::{BuiltIn, built_in};
use crate::prelude::*;

pub(super) const GLOBAL_OBJECTS: [&str; 4] = ["globalThis", "window", "self", "global"];
/// How many variables and operators are looked through.
const MAX_DEPTH: u32 = 8;

/// What a property is read from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner<'a> {
    /// The global of this name.
    Global(&'a str),
    /// A value that the global of this name has made, or its prototype.
    InstanceOf(&'a str),
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) enum Use {
    /// A global, or a member of one.
    Static(&'static BuiltIn),
    Method(&'static BuiltIn),
}

pub(super) fn is_global_read(tree: &Tree, node: NodeId) -> bool {
    tree.kind(node) == Kind::Identifier && tree.symbol(node) == Symbol::GLOBAL && !tree.is_assignment_target(node)
}

/// The built-in that a member expression reads.
pub(super) fn of_member(tree: &Tree, member: NodeId) -> Option<(Use, Owner<'_>)> {
    let owner = owner(tree, tree.object(member));
    Some((of_property(owner, &key(tree, member, tree.property(member))?)?, owner))
}

pub(super) fn of_property(owner: Owner, key: &str) -> Option<Use> {
    let fixed = match owner {
        Owner::Global(name) => built_in(Some(name).filter(|name| !GLOBAL_OBJECTS.contains(name)), key),
        _ => None,
    };
    fixed.map(Use::Static).or_else(|| built_in(Some(""), key).map(Use::Method))
}

/// The name that the key of a member or property stands for.
pub(super) fn key(tree: &Tree, holder: NodeId, key: NodeId) -> Option<Cow<'_, str>> {
    match tree.kind(key) {
        Kind::IdentifierName if !tree.has(holder, Flags::COMPUTED) => Some(tree.name_text(key).into()),
        _ => constant_string(tree, key).map(Cow::Owned),
    }
}

pub(super) fn constant_string(tree: &Tree, node: NodeId) -> Option<String> {
    fn evaluate(tree: &Tree, node: NodeId, depth: u32) -> Option<String> {
        let inner = |node| evaluate(tree, node, depth.checked_sub(1)?);
        match tree.kind(node) {
            Kind::StringLiteral => Some(tree.string_value(node).as_str()?.into()),
            Kind::TemplateLiteral if tree.expressions(node).is_empty() => {
                Some(tree.cooked(tree.quasis(node)[0])?.as_str()?.into())
            }
            Kind::BinaryExpression if tree.op(node) == Op::Plus => {
                Some(inner(tree.left(node))? + &inner(tree.right(node))?)
            }
            Kind::Identifier => inner(only_value(tree, node)?),
            _ => None,
        }
    }
    evaluate(tree, node, MAX_DEPTH)
}

/// What a variable is initialized with, if it can have no other value where `identifier` reads it.
fn only_value(tree: &Tree, identifier: NodeId) -> Option<NodeId> {
    let binding = tree.binding(tree.symbol(identifier));
    let declarator = tree.parent(binding.declaration);
    let holder = tree.parent(tree.parent(declarator));
    let has_run = binding.kind != BindingKind::Var
        || (holder == binding.scope || tree.parent(holder) == binding.scope)
            && tree.span(declarator).end <= tree.span(identifier).start;
    let is_plain = tree.kind(declarator) == Kind::VariableDeclarator && tree.id(declarator) == binding.declaration;
    tree.init_if_any(declarator).get().filter(|_| is_plain && has_run && !binding.is_reassigned)
}

pub(super) fn owner(tree: &Tree, node: NodeId) -> Owner<'_> {
    owner_within(tree, node, MAX_DEPTH)
}

fn owner_within(tree: &Tree, node: NodeId, depth: u32) -> Owner<'_> {
    use Owner::{Global, InstanceOf, Unknown};
    let inner = |node| depth.checked_sub(1).map_or(Unknown, |depth| owner_within(tree, node, depth));
    // A `Global` may be replaced whole, so it must not stand for anything with effects.
    let instance = |node| if let found @ InstanceOf(_) = inner(node) { found } else { Unknown };
    let is_string = |node| inner(node) == InstanceOf("String");
    match tree.kind(node) {
        Kind::Identifier if tree.symbol(node) == Symbol::GLOBAL => Global(tree.name_text(node)),
        Kind::Identifier => only_value(tree, node).map_or(Unknown, inner),
        Kind::MemberExpression if !tree.has(node, Flags::COMPUTED) => {
            match (inner(tree.object(node)), tree.name_text_if_any(tree.property(node))) {
                (Global(class), "prototype") => InstanceOf(class),
                (Global(object), name) if GLOBAL_OBJECTS.contains(&object) => Global(name),
                _ => Unknown,
            }
        }
        Kind::NewExpression => match inner(tree.callee(node)) {
            Global(class) if class == "Array" || built_in(None, class).is_some() => InstanceOf(class),
            _ => Unknown,
        },
        Kind::ArrayExpression => InstanceOf("Array"),
        Kind::ObjectExpression => InstanceOf("Object"),
        Kind::FunctionExpression | Kind::ArrowFunctionExpression => InstanceOf("Function"),
        Kind::RegExpLiteral => InstanceOf("RegExp"),
        Kind::NumericLiteral => InstanceOf("Number"),
        Kind::BooleanLiteral => InstanceOf("Boolean"),
        Kind::StringLiteral | Kind::TemplateLiteral => InstanceOf("String"),
        Kind::BinaryExpression
            if tree.op(node) == Op::Plus && (is_string(tree.right(node)) || is_string(tree.left(node))) =>
        {
            InstanceOf("String")
        }
        // What a template is lowered to.
        Kind::CallExpression
            if tree.name_text_if_any(tree.property_if_any(tree.callee(node))) == "concat"
                && is_string(tree.object(tree.callee(node))) =>
        {
            InstanceOf("String")
        }
        Kind::SequenceExpression => match *tree.expressions(node) {
            [first, last] if tree.kind(first).is_primitive() => inner(last),
            [.., last] => instance(last),
            [] => Unknown,
        },
        Kind::ConditionalExpression => {
            Some(instance(tree.consequent(node))).filter(|&it| it == instance(tree.alternate(node))).unwrap_or(Unknown)
        }
        _ => Unknown,
    }
}
