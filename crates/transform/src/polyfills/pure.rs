//! transform-runtime's `corejs`: built-ins are imported, and the engine's own stay as they are.
//!
//! ```text
//! new Map(list.entries());   ->   import _Map from "@babel/runtime-corejs3/core-js-stable/map";
//!                                 import _entries from "@babel/runtime-corejs3/core-js-stable/instance/entries";
//!                                 new _Map(_entries(list).call(list));
//! ```

use super::PurePolyfills;
use super::core_js::{self, BuiltIn, built_in};
use super::uses::{self, Owner, Use};
use crate::file_requests::is_kept_for_bundler;
use crate::operators::optional_chain;
use crate::prelude::*;

pub(super) fn rewrite(cx: &mut Context, options: &PurePolyfills) {
    cx.visit(Rewrite(options));
}

/// Whether a node is a global such as `Math`, whose members may become imports. In a temporary, it would not be recognized.
pub(crate) fn may_have_imported_members(cx: &Context, node: NodeId) -> bool {
    cx.options.polyfills.pure.is_some() && uses::is_global_read(cx, node) && core_js::has_members(cx.name_text(node))
}

pub(super) fn replace_with_import(cx: &mut Context, node: NodeId, module: &str, hint: &str) {
    let symbol = cx.import_function(module, hint);
    let (reference, parent) = (cx.reference(symbol), cx.parent(node));
    if cx.has(parent, Flags::SHORTHAND) {
        cx.remove_flags(parent, Flags::SHORTHAND);
    }
    cx.replace(node, reference);
}

struct Rewrite<'a>(&'a PurePolyfills);

/// What to put in the place of a member, with its path in the package.
#[derive(Clone, Copy)]
enum Change {
    Value(&'static str),
    /// A function that gives the method of its argument.
    Method(&'static str),
}

const ITERATOR_METHOD: &str = "core-js/get-iterator-method";

impl Visitor<Context<'_>> for Rewrite<'_> {
    fn enter(&mut self, cx: &mut Context, node: NodeId) {
        match cx.kind(node) {
            Kind::Identifier
                if uses::is_global_read(cx, node) && !is_deleted(cx, node) && !is_kept_for_bundler(cx, node) =>
            {
                if let Some(path) = built_in(None, cx.name_text(node)).and_then(|global| self.path(global)) {
                    self.replace(cx, node, path);
                }
            }
            Kind::MemberExpression => match self.change(cx, node) {
                Some(Change::Value(path)) => self.replace(cx, node, path),
                Some(Change::Method(path)) => {
                    let (get, object) = (self.import(cx, path), cx.object(node));
                    let method = expr!(cx, "$get($object)", get, object);
                    cx.replace(node, method);
                }
                None => {}
            },
            Kind::CallExpression => self.call(cx, node),
            Kind::BinaryExpression if cx.op(node) == Op::In && is_symbol_iterator(cx, cx.left(node)) => {
                let (test, object) = (self.import(cx, "core-js/is-iterable"), cx.right(node));
                let call = expr!(cx, "$test($object)", test, object);
                cx.replace(node, call);
            }
            // A function cannot be put around a part of a chain.
            _ if optional_chain::is_chain(cx, node) && self.changes_chain(cx, node) => optional_chain::lower(cx, node),
            _ => {}
        }
    }
}

impl Rewrite<'_> {
    fn call(&self, cx: &mut Context, call: NodeId) {
        let callee = cx.callee(call);
        let Some(Change::Method(path)) = self.change(cx, callee) else { return };
        let (object, arguments) = (cx.object(callee), cx.arguments(call).to_vec());
        let replacement = if path == ITERATOR_METHOD && arguments.is_empty() {
            expr!(cx, "$get($object)", get = self.import(cx, "core-js/get-iterator"), object)
        } else {
            let (get, object) = (self.import(cx, path), cx.reuse_at_once(object));
            expr!(
                cx,
                "$get($first).call($again, $arguments)",
                get,
                first = object.first,
                again = object.again(cx),
                arguments
            )
        };
        cx.replace(call, replacement);
    }

    fn changes_chain(&self, cx: &Context, last: NodeId) -> bool {
        let is_changed = |node| self.change(cx, node).is_some();
        optional_chain::links(cx, last).any(|link| is_changed(link) || is_changed(cx.callee(link)))
    }

    fn change(&self, cx: &Context, member: NodeId) -> Option<Change> {
        let is_read = cx.kind(member).is_member() && !cx.is_assignment_target(member) && !is_deleted(cx, member);
        if !is_read || cx.kind(cx.object(member)) == Kind::Super {
            return None;
        }
        if is_symbol_iterator(cx, cx.property(member)) {
            return self.path(built_in(Some("Symbol"), "iterator")?).and(Some(Change::Method(ITERATOR_METHOD)));
        }
        match uses::of_member(cx, member)? {
            (Use::Static(value), _) => self.path(value).map(Change::Value),
            (Use::Method(_), Owner::InstanceOf("String")) if cx.name_text(cx.property(member)) == "concat" => None,
            (Use::Method(method), _) => self.path(method).map(Change::Method),
        }
    }

    /// Where a built-in is in the package, if the targets lack it.
    fn path(&self, built_in: &BuiltIn) -> Option<&'static str> {
        let (module, path) = built_in.pure?;
        core_js::wanted(module, &self.0.needs).and(Some(path))
    }

    fn specifier(&self, path: &str) -> String {
        let PurePolyfills { prefix, suffix, with_proposals, .. } = self.0;
        let path = if *with_proposals { path.replacen("core-js-stable", "core-js", 1) } else { path.into() };
        format!("{prefix}{path}{suffix}")
    }

    fn import(&self, cx: &mut Context, path: &str) -> Symbol {
        cx.import_function(&self.specifier(path), &hint(path))
    }

    fn replace(&self, cx: &mut Context, node: NodeId, path: &str) {
        replace_with_import(cx, node, &self.specifier(path), &hint(path));
    }
}

/// `core-js/array/is-array` gives `arrayIsArray`.
fn hint(path: &str) -> String {
    let words = path.split('/').skip(1).flat_map(|part| part.split('-')).enumerate();
    words.map(|(index, word)| if index == 0 { word.into() } else { word[..1].to_uppercase() + &word[1..] }).collect()
}

fn is_deleted(cx: &Context, node: NodeId) -> bool {
    cx.kind(cx.parent(node)) == Kind::UnaryExpression && cx.op(cx.parent(node)) == Op::Delete
}

fn is_symbol_iterator(cx: &Context, node: NodeId) -> bool {
    cx.kind(node) == Kind::MemberExpression
        && uses::key(cx, node, cx.property(node)).is_some_and(|key| key == "iterator")
        && uses::owner(cx, cx.object(node)) == Owner::Global("Symbol")
}
