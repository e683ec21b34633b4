//! ```js
//! import { a } from "a"; export let b = a;
//! // becomes
//! System.register(["a"], function (_export, _context) {
//!   "use strict";
//!   var a, b;
//!   return { setters: [function (_a) { a = _a.a; }], execute: function () { _export("b", b = a); } };
//! });
//! ```

use super::bindings::{Exported, forbid_write};
use super::record::{Dependency, Record, Taken};
use super::{dynamic_import, factory, module_id, property};
use crate::prelude::*;

pub(super) fn run(cx: &mut Context) {
    let (root, imports) = (cx.root(), cx.take_imports(true));
    let (export, context) = (cx.fresh_symbol("export"), cx.fresh_symbol("context"));
    cx.prepend(root, &imports);
    cx.must_inline_helpers = true;
    use_context(cx, context);
    let record = Record::take(cx);
    let is_import = |cx: &Context, identifier| cx.binding(cx.symbol(identifier)).kind == BindingKind::Import;
    for &identifier in &record.identifiers {
        if is_import(cx, identifier) && cx.is_assignment_target(identifier) {
            let current = cx.duplicate(identifier);
            forbid_write(cx, identifier, current);
        }
    }

    let publish = |cx: &mut Context, name, value| {
        expr!(cx, "$export($name, $value)", export, name = cx.string_of_name(name), value)
    };
    let published = Exported::new(&record, &publish).publish_writes(cx, &record.identifiers);
    let is_function =
        |cx: &Context, symbol| cx.kind(cx.parent(cx.binding(symbol).declaration)) == Kind::FunctionDeclaration;
    let mut announced = Vec::new();
    for &(symbol, name) in &record.exports {
        if !is_function(cx, symbol) {
            announced.push(stmt!(cx, "$export($name, void 0);", export, name = cx.string_of_name(name)));
        }
    }

    let mut variables: Vec<_> =
        record.dependencies.iter().flat_map(|other| &other.imports).map(|&(symbol, _)| symbol).collect();
    let (functions, code) = split_declarations(cx, &mut variables);
    let declarations: Vec<_> = variables.into_iter().map(|variable| stmt!(cx, "var $variable;", variable)).collect();
    let setters: Vec<_> =
        record.dependencies.iter().map(|dependency| setter(cx, &record, dependency, export)).collect();
    let execute = execute(cx, &code);
    let result = stmt!(cx, "return { setters: [$setters], execute: $execute };", setters, execute);

    let params = [cx.reference(export), cx.reference(context)];
    let registration = stmt!(
        cx,
        "$system.register($id, [$sources], $factory);",
        system = cx.tree.global(cx.options.modules.system_global.as_deref().unwrap_or("System")),
        id = module_id(cx),
        sources = record.dependencies.iter().map(|dependency| dependency.source).collect::<Vec<_>>(),
        factory = factory(cx, &params, &[declarations, functions, announced, published, vec![result]].concat()),
    );
    cx.set_statements(root, &[registration]);
}

/// `import()`, `import.meta` and `__moduleName` come from the loader.
fn use_context(cx: &mut Context, context: Symbol) {
    dynamic_import::lower_all(cx, |cx, specifier| {
        let loader = cx.reference(context);
        let import = property(cx, loader, names::IMPORT);
        if cx.kind(specifier) == Kind::StringLiteral {
            return cx.call(import, &[specifier]);
        }
        expr!(
            cx,
            "$resolved.then(function (specifier) { return $import(specifier); })",
            resolved = dynamic_import::as_promised_string(cx, specifier),
            import
        )
    });
    let is_meta = |node| cx.kind(node) == Kind::MetaProperty && cx.name(cx.meta(node)) == names::IMPORT;
    for meta in cx.find_all(cx.root(), Features::DYNAMIC_IMPORT, is_meta) {
        let value = expr!(cx, "$context.meta", context);
        cx.replace(meta, value);
    }
    let Some(name) = cx.names.find("__moduleName") else { return };
    for identifier in cx.link_and_list(|tree, node| tree.name(node) == name && tree.symbol(node) == Symbol::GLOBAL) {
        let value = expr!(cx, "$context.id", context);
        cx.replace(identifier, value);
    }
}

/// Functions and variables exist before the module runs. Gives the functions, and the rest with assignments for declarations.
fn split_declarations(cx: &mut Context, variables: &mut Vec<Symbol>) -> (Vec<NodeId>, Vec<NodeId>) {
    let root = cx.root();
    let statements = cx.statements(root).to_vec();
    let block = cx.block(&statements);
    variables.extend(crate::hoisting::hoist_variables(cx, block));
    cx.statements(block).iter().partition(|&&statement| cx.kind(statement) == Kind::FunctionDeclaration)
}

fn execute(cx: &mut Context, code: &[NodeId]) -> NodeId {
    let body = cx.block(code);
    let function = cx.function(&[], body);
    if super::first_await(cx, body).is_some() {
        cx.add_flags(function, Flags::ASYNC);
        return crate::coroutines::lower_late(cx, function);
    }
    function
}

/// The function that the loader calls whenever a dependency's exports change.
fn setter(cx: &mut Context, record: &Record, dependency: &Dependency, export: Symbol) -> NodeId {
    let module = cx.fresh_symbol(dependency.hint());
    let read = |cx: &mut Context, taken| {
        let object = cx.reference(module);
        if let Taken::Export(name) = taken { property(cx, object, name) } else { object }
    };
    let mut statements = Vec::new();
    for &(variable, taken) in &dependency.imports {
        statements.push(stmt!(cx, "$variable = $value;", variable, value = read(cx, taken)));
    }
    if dependency.reexports_all {
        let own: Vec<_> = record.exported_names().map(|name| cx.string_of_name(name)).collect();
        statements.extend(stmts!(
            cx,
            r#"var all = {};
            for (var key in $module) if (["default", "__esModule", $own].indexOf(key) < 0) all[key] = $module[key];
            $export(all);"#,
            module,
            own,
            export,
        ));
    }
    for &(name, taken) in &dependency.reexports {
        statements.push(stmt!(
            cx,
            "$export($name, $value);",
            export,
            name = cx.string_of_name(name),
            value = read(cx, taken)
        ));
    }
    expr!(cx, "function ($module) { $statements; }", module, statements)
}
