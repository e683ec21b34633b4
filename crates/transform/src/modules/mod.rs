//! ES modules to CommonJS, AMD, UMD and SystemJS. They run last, so what they write is ES5.
//!
//! `record` takes the declarations out of the program and says what they meant. `bindings` keeps imports and exports
//! live in the code that is left. Each format then wraps that code in its own way.

mod amd;
mod bindings;
mod commonjs;
mod dynamic_import;
mod exports_object;
mod options;
mod proposals;
mod record;
mod systemjs;
mod umd;

pub use options::{Interop, Lazy, ModuleOptions};

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[
    proposals::PASS,
    crate::scoping::direct_eval::BEFORE_MODULES,
    Pass { serves: &[Transform::StrictMode], wants: Features::ANY, needs_symbols: false, run: add_use_strict },
    Pass { serves: &[Transform::ModulesCommonjs], wants: Features::ANY, needs_symbols: false, run: commonjs::run },
    Pass { serves: &[Transform::ModulesAmd], wants: Features::ANY, needs_symbols: false, run: amd::run },
    Pass { serves: &[Transform::ModulesUmd], wants: Features::ANY, needs_symbols: false, run: umd::run },
    Pass { serves: &[Transform::ModulesSystemjs], wants: Features::ANY, needs_symbols: false, run: systemjs::run },
    dynamic_import::UNSUPPORTED,
];

/// Whether the output is no ES module, although the source may be one.
pub(crate) fn is_converted(cx: &Context) -> bool {
    cx.options.transforms.converts_modules()
}

fn add_use_strict(cx: &mut Context) {
    let root = cx.root();
    if !cx.has_use_strict(root) {
        let raw = cx.names.intern("\"use strict\"");
        let value = cx.add(DirectiveLiteral { raw });
        let directives = [&[cx.add(Directive { value })], cx.directives(root)].concat();
        cx.set_directives(root, &directives);
    }
}

/// A function whose body is the module: its directives, its helpers, and `statements`.
fn factory(cx: &mut Context, params: &[NodeId], statements: &[NodeId]) -> NodeId {
    let root = cx.root();
    let (directives, statements) = (cx.directives(root).to_vec(), [&cx.take_helpers(), statements].concat());
    cx.set_directives(root, &[]);
    let (directives, statements) = (cx.list(&directives), cx.list(&statements));
    let body = cx.add(BlockStatement { directives, statements });
    cx.function(params, body)
}

/// The first `await` or `for await` of `code` that is in no function.
fn first_await(cx: &Context, code: NodeId) -> Option<NodeId> {
    cx.find_first(code, Features::AWAIT, |node| cx.kind(node) == Kind::AwaitExpression || cx.has(node, Flags::AWAIT))
}

/// The string that the module registers under, if it has one.
fn module_id(cx: &mut Context) -> Option<NodeId> {
    cx.file.module_id.map(|id| cx.string(id))
}

/// `object.name`, with brackets if the name needs them or ES3 would.
fn property(cx: &mut Context, object: NodeId, name: shinar_ast::Name) -> NodeId {
    if !name.is_reserved() || !cx.is_enabled(Transform::MemberExpressionLiterals) {
        return cx.member_of_name(object, name);
    }
    let key = cx.string_of_name(name);
    cx.index(object, key)
}
