//! An AMD definition, in a wrapper that also runs it under CommonJS, or with globals for its dependencies.

use shinar_ast::literal::{is_identifier_part, is_identifier_start};

use super::amd::{Definition, define};
use super::module_id;
use crate::prelude::*;

pub(super) fn run(cx: &mut Context) {
    let root = cx.root();
    if cx.op(root) != Op::Module {
        return;
    }
    let Definition { record, dependencies, factory } = define(cx, Transform::ModulesUmd, None);
    let (global, module) = (cx.fresh_symbol("global"), cx.fresh_symbol("exports"));
    let (mut required, mut globals) = (Vec::new(), Vec::new());
    if record.has_exports {
        required.push(cx.global("exports"));
        globals.push(cx.reference(module));
    }
    for dependency in &record.dependencies {
        required.push(expr!(cx, "require($source)", source = dependency.specifier.as_str()));
        let path =
            global_path(cx, if cx.options.modules.exact_globals { &dependency.specifier } else { dependency.hint() });
        globals.push(member_path(cx, global, &path));
    }

    let stem = cx.file.path.and_then(|path| path.file_stem()?.to_str()).unwrap_or("unknown");
    let name = cx.file.module_id.unwrap_or(stem);
    let path = if cx.options.modules.exact_globals { global_path(cx, name) } else { vec![as_identifier(name)] };
    let mut publish: Vec<_> = (1..path.len())
        .map(|len| stmt!(cx, "$parent = $parent || {};", parent = member_path(cx, global, &path[..len])))
        .collect();
    publish.push(stmt!(cx, "$target = $module;", target = member_path(cx, global, &path), module));

    let wrapper = stmt!(
        cx,
        r#"(function ($global, factory) {
            if (typeof define === "function" && define.amd) {
                define($id, [$dependencies], factory);
            } else if (typeof exports !== "undefined") {
                factory($required);
            } else {
                var $module = {};
                factory($globals);
                $publish;
            }
        })(typeof globalThis !== "undefined" ? globalThis : typeof self !== "undefined" ? self : this, $factory);"#,
        global,
        id = module_id(cx),
        dependencies,
        required,
        module,
        globals,
        publish,
        factory,
    );
    cx.set_statements(root, &[wrapper]);
}

/// The properties that lead from the global object to a module.
fn global_path(cx: &Context, module: &str) -> Vec<String> {
    let options = &cx.options.modules;
    match options.globals.get(module) {
        Some(path) if options.exact_globals => path.split('.').map(str::to_owned).collect(),
        name => vec![as_identifier(name.map_or(module, String::as_str))],
    }
}

fn member_path(cx: &mut Context, global: Symbol, path: &[String]) -> NodeId {
    let global = cx.reference(global);
    path.iter().fold(global, |object, name| cx.member(object, name))
}

/// `my-library` is the global `myLibrary`.
fn as_identifier(text: &str) -> String {
    let mut words =
        text.trim_start_matches(|first| !is_identifier_start(first)).split(|next| !is_identifier_part(next));
    let mut name = words.next().unwrap_or_default().to_owned();
    for mut letters in words.map(str::chars) {
        name.extend(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    }
    name
}
