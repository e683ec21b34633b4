//! `useBuiltIns: "usage"`
//!
//! ```text
//! list.includes(x);   ->   import "core-js/modules/es.array.includes.js";
//!                          import "core-js/modules/es.string.includes.js";
//!                          list.includes(x);
//! ```

use shinar_ast::Tree;

use super::GlobalPolyfills;
use super::core_js::{self, CoreJsModule, built_in};
use super::uses::{self, Owner, Use};
use crate::prelude::*;

/// The parts of module names that say whose method a module provides.
const RECEIVERS: [&str; 5] = [".array.", ".string.", ".iterator.", ".async-iterator.", ".dom-collections."];

pub(super) fn for_source(cx: &mut Context, options: &GlobalPolyfills) {
    cx.ensure_symbols();
    let found = Found::in_tree(cx, Features::ANY, options.loads_chunks, |_| true);
    import_for(cx, found, options);
}

/// The source's own names have been seen, when more was known about them.
pub(super) fn for_generated_code(cx: &mut Context, options: &GlobalPolyfills) {
    cx.ensure_symbols();
    let mut found = Found::in_tree(cx, Features::CHANGED, options.loads_chunks, |node| match cx.kind(node) {
        Kind::Identifier => cx.span(node).is_none(),
        Kind::MemberExpression => cx.span(cx.property(node)).is_none(),
        _ => false,
    });
    for helper in cx.helpers_to_inline() {
        let find = || Found::in_tree(&helper.tree, Features::ANY, false, |_| true).modules;
        found.modules.extend(helper.polyfills.get_or_init(find));
    }
    import_for(cx, found, options);
}

fn import_for(cx: &mut Context, mut found: Found, options: &GlobalPolyfills) {
    found.modules.sort_unstable();
    found.modules.dedup();
    core_js::import(
        cx,
        found.modules.into_iter().filter_map(|module| core_js::wanted(module, &options.needs)).collect(),
    );
}

struct Found {
    modules: Vec<usize>,
    loads_chunks: bool,
}

impl Found {
    /// Looks at the nodes that contain one of `wants` and pass `test`.
    fn in_tree(tree: &Tree, wants: Features, loads_chunks: bool, test: impl Fn(NodeId) -> bool) -> Self {
        let mut found = Self { modules: Vec::new(), loads_chunks };
        tree.for_each_containing(tree.root(), wants, |node| {
            if test(node) {
                found.inspect(tree, node);
            }
        });
        found
    }

    fn inspect(&mut self, tree: &Tree, node: NodeId) {
        let parent = tree.parent(node);
        match tree.kind(node) {
            Kind::Identifier if uses::is_global_read(tree, node) => {
                // The polyfill of `Array.from` also sets up `Array`, but that of `globalThis.Map` does not set up `globalThis`.
                let is_owner = tree.object_if_any(parent) == node
                    && !uses::GLOBAL_OBJECTS.contains(&tree.name_text(node))
                    && matches!(uses::of_member(tree, parent), Some((Use::Static(_), _)));
                if !is_owner {
                    self.add_global(tree.name_text(node));
                }
            }
            Kind::MemberExpression | Kind::OptionalMemberExpression if !splits_at_string(tree, node) => {
                uses::of_member(tree, node).into_iter().for_each(|(found, owner)| self.add(found, owner));
            }
            Kind::BinaryExpression if tree.op(node) == Op::In => {
                let key = uses::constant_string(tree, tree.left(node));
                self.add_property(uses::owner(tree, tree.right(node)), key.as_deref());
            }
            Kind::ObjectPattern => {
                let owner = uses::owner(tree, matched_value(tree, node));
                // In `{ a } = b`, as a parameter or inside a pattern, `b` is one more value that it may get.
                let has_default = tree.kind(parent) == Kind::AssignmentPattern;
                let default = has_default.then(|| uses::owner(tree, tree.right(parent)));
                for &property in tree.properties(node) {
                    let key = uses::key(tree, property, tree.key_if_any(property));
                    default.into_iter().chain([owner]).for_each(|owner| self.add_property(owner, key.as_deref()));
                }
            }
            Kind::ArrayPattern | Kind::ForOfStatement => self.add_global("<iteration>"),
            Kind::SpreadElement if tree.kind(parent) != Kind::ObjectExpression => self.add_global("<iteration>"),
            Kind::YieldExpression if tree.has(node, Flags::DELEGATE) => self.add_global("<iteration>"),
            Kind::ImportExpression => {
                self.add_global("<promise>");
                if self.loads_chunks {
                    self.add_global("<iteration>");
                }
            }
            Kind::VariableDeclaration if matches!(tree.op(node), Op::Using | Op::AwaitUsing) => {
                self.add_global("SuppressedError");
                self.add_property(Owner::Global("Symbol"), Some("dispose"));
                if tree.op(node) == Op::AwaitUsing {
                    self.add_property(Owner::Global("Symbol"), Some("asyncDispose"));
                }
            }
            Kind::Decorator => self.add_global("<decorator>"),
            kind if kind.is_function() && tree.has(node, Flags::ASYNC) => self.add_global("<promise>"),
            _ => {}
        }
    }

    fn add_global(&mut self, name: &str) {
        self.modules.extend(built_in(None, name).into_iter().flat_map(|built_in| &built_in.modules));
    }

    fn add_property(&mut self, owner: Owner, key: Option<&str>) {
        key.and_then(|key| uses::of_property(owner, key)).into_iter().for_each(|found| self.add(found, owner));
    }

    fn add(&mut self, found: Use, owner: Owner) {
        match (found, owner) {
            (Use::Method(method), Owner::InstanceOf(class)) => {
                let class = class.to_lowercase();
                self.modules.extend(method.modules.iter().filter(|&&module| {
                    let name = CoreJsModule::all()[module].name;
                    name.contains(&class) || !RECEIVERS.iter().any(|receiver| name.contains(receiver))
                }));
            }
            (Use::Static(built_in) | Use::Method(built_in), _) => self.modules.extend(&built_in.modules),
        }
    }
}

/// `text.split(",")`, which only needs a polyfill for other separators.
fn splits_at_string(tree: &Tree, member: NodeId) -> bool {
    let is_string = |&separator: &NodeId| matches!(tree.kind(separator), Kind::StringLiteral | Kind::TemplateLiteral);
    tree.name_text_if_any(tree.property(member)) == "split"
        && tree.callee_if_any(tree.parent(member)) == member
        && tree.arguments(tree.parent(member)).first().is_none_or(is_string)
}

/// The expression that a pattern takes apart, where that is in plain sight.
fn matched_value(tree: &Tree, pattern: NodeId) -> NodeId {
    let parent = tree.parent(pattern);
    match tree.kind(parent) {
        Kind::VariableDeclarator => tree.init(parent),
        Kind::AssignmentExpression => tree.right(parent),
        kind if kind.is_function() && tree.callee_if_any(tree.parent(parent)) == parent => {
            let pairs = tree.params(parent).iter().zip(tree.arguments(tree.parent(parent)));
            let mut plain = pairs.take_while(|&(_, &argument)| tree.kind(argument) != Kind::SpreadElement);
            plain.find(|&(&param, _)| param == pattern).map_or(NodeId::NONE, |(_, &argument)| argument)
        }
        _ => NodeId::NONE,
    }
}
