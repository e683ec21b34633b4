//! The factory of a mock may run before the rest of its file, so it may only use what is sure to have a value by then.

use rustc_hash::FxHashSet;

use super::{block_around, jest_import};
use crate::prelude::*;

/// The globals of JavaScript, Node and a test.
const GLOBALS: &str = include_str!("globals.txt");

/// Reports what a factory must not use. The constants of `block` that it uses are added to `hoisted`.
pub(super) fn check(cx: &mut Context, factory: NodeId, block: NodeId, hoisted: &mut FxHashSet<NodeId>) {
    if !cx.kind(factory).is_function() {
        return cx.report(factory, "The second argument of `jest.mock` must be an inline function.");
    }
    let is_read = |node| cx.kind(node).is_variable() && !cx.is_assignment_target(node);
    for identifier in cx.find_all(factory, Features::ANY, is_read) {
        let scope = cx.binding(cx.symbol(identifier)).scope;
        let is_own = scope == factory || cx.ancestors(scope).any(|node| node == factory);
        if !is_own && !is_trusted(cx, identifier) && !(Constants { cx, block, hoisted }).hoist(cx.symbol(identifier)) {
            let message = format!(
                "A factory of `jest.mock()` is not allowed to reference any out-of-scope variables, as it may run before \
                 they are set. Invalid variable access: {}. If it runs late enough, start the name with `mock`.",
                cx.name_text(identifier)
            );
            return cx.report(identifier, message);
        }
    }
}

fn is_trusted(cx: &Context, identifier: NodeId) -> bool {
    let name = cx.name_text(identifier);
    let is_mock = name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("mock"));
    let is_for_coverage = name.strip_prefix("__").unwrap_or(name).starts_with("cov");
    let is_from_plugin = cx.span(identifier).is_none();
    is_mock
        || is_for_coverage
        || is_from_plugin
        || jest_import(cx, identifier).is_some()
        || GLOBALS.split_ascii_whitespace().any(|global| global == name)
}

struct Constants<'a> {
    cx: &'a Context<'a>,
    block: NodeId,
    hoisted: &'a mut FxHashSet<NodeId>,
}

impl Constants<'_> {
    /// Has a variable move up with the mock, if its value is the same there.
    fn hoist(&mut self, symbol: Symbol) -> bool {
        let (cx, binding) = (self.cx, self.cx.binding(symbol));
        let declarator = cx.ancestors(binding.declaration).find(|&node| {
            let kind = cx.kind(node);
            !kind.is_destructuring() && !matches!(kind, Kind::ObjectProperty | Kind::RestElement)
        });
        declarator.is_some_and(|declarator| {
            cx.kind(declarator) == Kind::VariableDeclarator
                && !binding.is_reassigned
                && block_around(cx, declarator).0 == self.block
                && (!self.hoisted.insert(declarator) || self.can_move(cx.init(declarator)))
        })
    }

    /// Whether evaluating a node has no effects, and needs only what moves with it.
    fn can_move(&mut self, node: NodeId) -> bool {
        use Kind::*;
        let cx = self.cx;
        let is_of = |member, global| {
            cx.name_text(cx.object_if_any(member)) == global && !cx.symbol(cx.object(member)).is_local()
        };
        match cx.kind(node) {
            Identifier => {
                let binding = cx.binding(cx.symbol(node));
                let is_outer = cx.ancestors(self.block).any(|outer| outer == binding.scope) && !binding.is_reassigned;
                is_outer || binding.kind == BindingKind::Function || self.hoist(cx.symbol(node))
            }
            MemberExpression => is_of(node, "Symbol"),
            CallExpression => {
                is_of(cx.callee(node), "Symbol") && cx.arguments(node).iter().all(|&it| self.can_move(it))
            }
            TaggedTemplateExpression => is_of(cx.tag(node), "String") && self.can_move(cx.quasi(node)),
            ClassExpression => {
                cx.decorators(node).is_empty()
                    && cx.super_class(node).get().is_none_or(|parent| self.can_move(parent))
                    && self.can_move(cx.body(node))
            }
            kind if kind.is_method() || kind.is_class_field() && !cx.has(node, Flags::STATIC) => {
                self.can_move(cx.key(node))
            }
            ArrayExpression | ObjectExpression | ObjectProperty | UnaryExpression | BinaryExpression
            | LogicalExpression | TemplateLiteral | ClassBody | ClassProperty | ClassPrivateProperty => {
                let mut can_move = true;
                cx.for_each_child(node, |child| can_move = can_move && self.can_move(child));
                can_move
            }
            kind => {
                kind.is_primitive()
                    || kind.is_function()
                    || matches!(kind, RegExpLiteral | TemplateElement | IdentifierName | PrivateName | ThisExpression)
            }
        }
    }
}
