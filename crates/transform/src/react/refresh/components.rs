//! Registers what looks like a component at the top level, under a name that stays the same from edit to edit.
//!
//! ```js
//! const A = memo(() => {});
//! // becomes
//! const A = memo(_c = () => {}); _c2 = A; var _c, _c2; $RefreshReg$(_c, "A$memo"); $RefreshReg$(_c2, "A");
//! ```

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use shinar_ast::Name;

use super::{call_runtime, called_name, written};
use crate::prelude::*;

#[derive(Default)]
struct Registry {
    handles: Vec<(Symbol, String)>,
    element_types: OnceCell<FxHashSet<Name>>,
}

pub(super) fn register(cx: &mut Context) {
    let (root, mut registry) = (cx.root(), Registry::default());
    registry.block(cx, root, "");
    if registry.handles.is_empty() {
        return;
    }
    let (mut declarators, mut calls) = (Vec::new(), Vec::new());
    for (handle, name) in registry.handles {
        let id = cx.reference(handle);
        declarators.push(cx.add(VariableDeclarator { id, init: NodeId::NONE }));
        let (arguments, options) = ([cx.reference(handle), cx.string(&name)], cx.options);
        let call = call_runtime(cx, &options.refresh.register, &arguments);
        calls.push(cx.statement(call));
    }
    let declarations = cx.list(&declarators);
    calls.insert(0, cx.add(VariableDeclaration { declarations }.op(Op::Var)));
    cx.append(root, &calls);
}

impl Registry {
    /// `prefix` names the namespaces around the block.
    fn block(&mut self, cx: &mut Context, block: NodeId, prefix: &str) {
        let mut statements = Vec::new();
        for statement in cx.statements(block).to_vec() {
            statements.push(statement);
            let declaration = if cx.kind(statement).is_export() { cx.declaration_if_any(statement) } else { statement };
            if let Some(id) = self.declared_component(cx, declaration, prefix) {
                let (name, variable) = (format!("{prefix}{}", cx.name_text(id)), cx.name(id));
                let value = cx.identifier(variable);
                statements.push(stmt!(cx, "$handle = $value;", handle = self.handle(cx, name), value));
            }
        }
        if statements.len() > cx.statements(block).len() {
            cx.set_statements(block, &statements);
        }
    }

    /// Registers the components inside a declaration, and gives its identifier if it is one itself.
    fn declared_component(&mut self, cx: &mut Context, declaration: NodeId, prefix: &str) -> Option<NodeId> {
        match (cx.kind(declaration), cx.declarations_if_any(declaration)) {
            (Kind::FunctionDeclaration, _) => Some(cx.id(declaration)).filter(|&id| is_capitalized(cx, id)),
            (Kind::VariableDeclaration, &[declarator]) if is_capitalized(cx, cx.id(declarator)) => {
                let (id, init) = (cx.id(declarator), cx.init(declarator));
                let name = format!("{prefix}{}", cx.name_text(id));
                let is_rendered = |this: &Self, cx: &Context| {
                    this.element_types.get_or_init(|| element_types(cx)).contains(&cx.name(id))
                };
                (may_give_component(cx, init) && (self.is_component(cx, init, &name) || is_rendered(self, cx)))
                    .then_some(id)
            }
            // Only `export default` has an expression here.
            (Kind::CallExpression, _) => {
                self.register_in_place(cx, declaration, "%default%".into());
                None
            }
            (Kind::TSModuleDeclaration, _) => {
                let (body, prefix) =
                    (cx.body(declaration), format!("{prefix}{}$", cx.name_text_if_any(cx.id(declaration))));
                if cx.kind(body) == Kind::TSModuleBlock {
                    self.block(cx, body, &prefix);
                }
                self.declared_component(cx, body, &prefix)
            }
            _ => None,
        }
    }

    /// Whether a value is a function, or a call that wraps a component. The wrapped ones are registered.
    fn is_component(&mut self, cx: &mut Context, value: NodeId, name: &str) -> bool {
        match (cx.kind(value), cx.arguments_if_any(value)) {
            (Kind::FunctionExpression, _) => true,
            // `A => props => …` makes components, and is none.
            (Kind::ArrowFunctionExpression, _) => cx.kind(cx.body(value)) != Kind::ArrowFunctionExpression,
            (Kind::CallExpression, &[wrapped, ..])
                if matches!(cx.kind(cx.callee(value)), Kind::Identifier | Kind::MemberExpression) =>
            {
                let name = format!("{name}${}", written(cx, cx.callee(value)));
                is_capitalized(cx, wrapped) || self.register_in_place(cx, wrapped, name)
            }
            _ => false,
        }
    }

    fn register_in_place(&mut self, cx: &mut Context, value: NodeId, name: String) -> bool {
        let is_component = self.is_component(cx, value, &name);
        if is_component {
            let handle = self.handle(cx, name);
            cx.wrap(value, |tree| {
                let target = tree.reference(handle);
                tree.assign(target, value)
            });
        }
        is_component
    }

    fn handle(&mut self, cx: &mut Context, name: String) -> Symbol {
        let handle = cx.fresh_symbol("c");
        self.handles.push((handle, name));
        handle
    }
}

fn is_capitalized(cx: &Context, node: NodeId) -> bool {
    cx.kind(node) == Kind::Identifier && cx.name_text(node).starts_with(|first: char| first.is_ascii_uppercase())
}

/// What another module has made is registered there.
fn may_give_component(cx: &Context, value: NodeId) -> bool {
    match cx.kind(value) {
        Kind::CallExpression => {
            !["require", "import"].iter().any(|it| cx.name_text_if_any(cx.callee(value)).starts_with(it))
        }
        kind => kind.is_function() || kind == Kind::TaggedTemplateExpression,
    }
}

/// The variables that elements are made of, as in `<A />` and `createElement(A)`.
fn element_types(cx: &Context) -> FxHashSet<Name> {
    let is_element_type = |&node: &NodeId| {
        let parent = cx.parent(node);
        match (cx.kind(node), cx.kind(parent)) {
            (Kind::JSXReference, Kind::JSXOpeningElement) => true,
            (Kind::Identifier, Kind::CallExpression) => {
                matches!(called_name(cx, parent), "createElement" | "jsx" | "jsxs" | "jsxDEV")
            }
            _ => false,
        }
    };
    cx.all_nodes().filter(is_element_type).map(|node| cx.name(node)).collect()
}
