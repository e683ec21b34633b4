//! ```js
//! import a from "a"; export const b = a;
//! // becomes
//! "use strict";
//! Object.defineProperty(exports, "__esModule", { value: true });
//! exports.b = void 0;
//! var _a = _interopRequireDefault(require("a"));
//! const b = exports.b = _a.default;
//! ```

use super::exports_object::{ExportsObject, Handle, with_interop};
use super::record::{Dependency, Record, Taken};
use super::{Lazy, bindings, dynamic_import};
use crate::prelude::*;

pub(super) fn run(cx: &mut Context) {
    dynamic_import::lower(cx, load_later);
    let root = cx.root();
    if cx.op(root) != Op::Module {
        return;
    }
    let record = Record::take(cx);
    rename_wrapper_parameters(cx);
    if cx.options.modules.forbid_commonjs_exports {
        forbid_commonjs_exports(cx, &record);
    }
    let options = &cx.options.modules;
    let is_lazy = |dependency: &Dependency| {
        let is_chosen = match &options.lazy {
            Lazy::Never => false,
            Lazy::Packages => !dependency.specifier.contains('.'),
            Lazy::Listed(specifiers) => specifiers.contains(&dependency.specifier),
        };
        is_chosen && !dependency.is_only_run() && !dependency.reexports_all
    };
    let object = ExportsObject::new(cx, &record, Symbol::GLOBAL, Transform::ModulesCommonjs, is_lazy);
    let (header, mut statements) = (object.link(cx), Vec::new());
    for (index, dependency) in record.dependencies.iter().enumerate() {
        let is_unused = dependency.reexports.is_empty()
            && dependency.imports.iter().all(|&(symbol, _)| cx.binding(symbol).references == 0);
        if object.handles[index].is_lazy && is_unused {
            continue;
        }
        let load = load(cx, dependency, object.handles[index]);
        cx.set_span(load, dependency.span);
        statements.push(load);
        statements.extend(object.after_loading(cx, index));
    }
    // What a plugin has put above the imports after its traversal, such as `jest.mock()`, runs before them.
    let is_above = |&statement: &NodeId| cx.has(statement, Flags::ABOVE_IMPORTS);
    let end = cx.statements(root).iter().rposition(is_above).map_or(0, |last| last + 1);
    // Babel hoists mocks last of all, so they also pass what a plugin has put first in the file.
    let start = cx.statements(root)[..end].iter().position(is_above).filter(|_| cx.is_enabled(Transform::JestHoist));
    let (top, rest) = cx.statements(root).split_at(end);
    let (passed, hoisted) = top.split_at(start.unwrap_or(0));
    let all = [&header, hoisted, &statements, passed, rest].concat();
    cx.set_statements(root, &all);
}

/// Node runs a module in a function with these parameters, so `const __dirname` at the top would be a syntax error.
fn rename_wrapper_parameters(cx: &mut Context) {
    for text in ["exports", "require", "module", "__filename", "__dirname"] {
        let Some(name) = cx.names.find(text).filter(|&name| cx.names.declarations(name) > 0) else { continue };
        let is_in_the_way = |&symbol: &Symbol| {
            let binding = cx.binding(symbol);
            let is_lexical = matches!(binding.kind, BindingKind::Let | BindingKind::Const | BindingKind::Class);
            binding.name == name && binding.scope == cx.root() && is_lexical
        };
        if let Some(symbol) = cx.symbols().find(is_in_the_way) {
            cx.rename_apart(symbol);
        }
    }
}

fn require(cx: &mut Context, source: NodeId, taken: impl Iterator<Item = Taken>) -> NodeId {
    let require = cx.global("require");
    let call = cx.call(require, &[source]);
    with_interop(cx, taken, call).unwrap_or(call)
}

fn load(cx: &mut Context, dependency: &Dependency, handle: Handle) -> NodeId {
    let (value, variable) = (require(cx, dependency.source, dependency.needed()), handle.symbol);
    if dependency.is_only_run() {
        return cx.statement(value);
    }
    if handle.is_lazy {
        return stmt!(
            cx,
            "function $variable() { var loaded = $value; $variable = function () { return loaded; }; return loaded; }",
            variable,
            value
        );
    }
    let id = cx.reference(variable);
    cx.variable(Op::Var, id, value)
}

/// `import(specifier)`. The specifier is made a string at once, and the module is loaded a moment later.
fn load_later(cx: &mut Context, specifier: NodeId) -> NodeId {
    let namespace = || std::iter::once(Taken::Namespace);
    if cx.kind(specifier) == Kind::StringLiteral {
        return expr!(
            cx,
            "Promise.resolve().then(function () { return $module; })",
            module = require(cx, specifier, namespace())
        );
    }
    dynamic_import::load_as_string(cx, specifier, |cx, source| require(cx, source, namespace()))
}

fn forbid_commonjs_exports(cx: &mut Context, record: &Record) {
    for &identifier in &record.identifiers {
        if cx.symbol(identifier) == Symbol::GLOBAL {
            let message = format!("The CommonJS `{}` is not available in an ES module.", cx.name_text(identifier));
            let failure = expr!(cx, "(function () { throw new Error($message); })().value", message);
            bindings::replace_read(cx, identifier, failure);
        }
    }
}
