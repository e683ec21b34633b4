//! Moves Jest's mocks to the top of their block, so that they hold for the modules that it loads.
//!
//! ```js
//! import a from "./a"; const size = 1; jest.mock("./a", () => size);
//! // becomes
//! const size = 1; _getJestObj().mock("./a", () => size); function _getJestObj() { … } import a from "./a";
//! ```

mod factory;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] =
    &[Pass { serves: &[Transform::JestHoist], wants: Features::ANY, needs_symbols: false, run }];

/// What moves to the top of one block.
#[derive(Default)]
struct Hoisted {
    declarators: FxHashSet<NodeId>,
    statements: FxHashSet<NodeId>,
    /// Whether a factory uses an import of `@jest/globals`. Any other import may run it, so that one has to be first.
    needs_jest_import: bool,
}

fn run(cx: &mut Context) {
    let Some(jest) = cx.names.find("jest") else { return };
    cx.link_symbols();
    let (root, mut getter) = (cx.root(), None);
    let mut blocks: FxHashMap<NodeId, Hoisted> = FxHashMap::default();
    for statement in cx.find_all(root, Features::ANY, |node| cx.kind(node) == Kind::ExpressionStatement) {
        let mut factories = Vec::new();
        let Some(object) = jest_object(cx, cx.expression(statement), &mut factories) else { continue };
        let (block, item) = block_around(cx, statement);
        let hoisted = blocks.entry(block).or_default();
        hoisted.statements.insert(item);
        for factory in factories {
            factory::check(cx, factory, block, &mut hoisted.declarators);
            let is_imported = |node| cx.kind(node).is_variable() && jest_import(cx, node).is_some();
            hoisted.needs_jest_import |= cx.find_first(factory, Features::ANY, is_imported).is_some();
        }
        // An ES module has no `require`, and its imports are there from the start.
        if !cx.options.jest_runs_modules || crate::modules::is_converted(cx) {
            let call = expr!(cx, "$getter()", getter = *getter.get_or_insert_with(|| cx.fresh_symbol("getJestObj")));
            cx.replace(object, call);
        }
    }
    if let Some(getter) = getter {
        let (key, value) = (cx.identifier_name("jest"), cx.identifier(jest));
        let property = cx.add(ObjectProperty { key, value }.flags(Flags::SHORTHAND));
        let properties = cx.list(&[property]);
        let function = stmt!(
            cx,
            "function $getter() { var $pattern = require(\"@jest/globals\"); $getter = () => $jest; return $jest; }",
            getter,
            pattern = cx.add(ObjectPattern { properties }),
            jest = cx.identifier(jest)
        );
        let declaration = cx.statements(cx.body(function))[0];
        cx.set_op(declaration, Op::Const);
        // The transforms of modules put their `require` calls after this.
        cx.annotate(function, Flags::ABOVE_IMPORTS);
        cx.prepend(root, &[function]);
    }
    for (block, hoisted) in blocks {
        hoisted.move_to_top(cx, block);
    }
    cx.outdate_symbols();
}

/// The `jest` at the start of a chain of calls that can all be hoisted. The factories of its mocks are added to a list.
fn jest_object(cx: &Context, call: NodeId, factories: &mut Vec<NodeId>) -> Option<NodeId> {
    let member = cx.callee_if_any(call);
    if cx.kind(call) != Kind::CallExpression || !is_plain_member(cx, member) {
        return None;
    }
    match (cx.name_text(cx.property(member)), cx.arguments(call)) {
        ("mock", &[module]) if cx.kind(module).is_primitive() || cx.kind(module) == Kind::TemplateLiteral => {}
        ("mock", &[_, factory] | &[_, factory, _]) => factories.push(factory),
        ("unmock" | "deepUnmock", &[module]) if cx.kind(module) == Kind::StringLiteral => {}
        ("enableAutomock" | "disableAutomock", []) => {}
        _ => return None,
    }
    let object = cx.object(member);
    if is_jest(cx, object) { Some(object) } else { jest_object(cx, object, factories) }
}

fn is_plain_member(cx: &Context, node: NodeId) -> bool {
    cx.kind(node) == Kind::MemberExpression && !cx.has(node, Flags::COMPUTED)
}

/// The global, or the export of `@jest/globals` by any name.
fn is_jest(cx: &Context, node: NodeId) -> bool {
    if is_plain_member(cx, node) {
        let is_namespace = |specifier| cx.kind(specifier) == Kind::ImportNamespaceSpecifier;
        return cx.name_text(cx.property(node)) == "jest" && jest_import(cx, cx.object(node)).is_some_and(is_namespace);
    }
    match jest_import(cx, node) {
        Some(specifier) => cx.name_text(cx.imported_if_any(specifier)) == "jest",
        None => cx.symbol_if_any(node) == Symbol::GLOBAL && cx.name_text(node) == "jest",
    }
}

/// The specifier that imports a variable from `@jest/globals`.
fn jest_import(cx: &Context, identifier: NodeId) -> Option<NodeId> {
    let specifier = cx.parent(cx.binding(cx.symbol_if_any(identifier)).declaration);
    imports_jest(cx, cx.parent(specifier)).then_some(specifier)
}

fn imports_jest(cx: &Context, statement: NodeId) -> bool {
    cx.kind(statement) == Kind::ImportDeclaration && cx.string_value(cx.source(statement)) == *"@jest/globals"
}

/// The nearest node with a list of statements, and the one of those that holds `node`.
fn block_around(cx: &Context, node: NodeId) -> (NodeId, NodeId) {
    let parent = cx.parent(node);
    if cx.statements_if_any(parent).is_empty() { block_around(cx, parent) } else { (parent, node) }
}

impl Hoisted {
    fn move_to_top(&self, cx: &mut Context, block: NodeId) {
        if !matches!(cx.kind(block), Kind::Program | Kind::BlockStatement) {
            return;
        }
        let (mut variables, mut calls, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        for statement in cx.statements(block).to_vec() {
            let declaration = if cx.kind(statement).is_export() { cx.declaration(statement) } else { statement };
            let (moved, kept): (Vec<_>, Vec<_>) = cx
                .declarations_if_any(declaration)
                .iter()
                .partition(|declarator| self.declarators.contains(declarator));
            if self.statements.contains(&statement) {
                calls.push(statement);
            } else if moved.is_empty() {
                rest.push(statement);
            } else if kept.is_empty() || declaration != statement {
                variables.push(statement);
            } else {
                let (declarations, keyword) = (cx.list(&moved), cx.op(statement));
                cx.set_declarations(statement, &kept);
                variables.push(cx.add(VariableDeclaration { declarations }.op(keyword)));
                rest.push(statement);
            }
        }
        if self.needs_jest_import {
            // The getter is marked, and stays at the top.
            rest.sort_by_key(|&statement| !cx.has(statement, Flags::ABOVE_IMPORTS) && !imports_jest(cx, statement));
        }
        if block == cx.root() {
            variables.iter().chain(&calls).for_each(|&statement| cx.annotate(statement, Flags::ABOVE_IMPORTS));
        }
        cx.set_statements(block, &[variables, calls, rest].concat());
    }
}
