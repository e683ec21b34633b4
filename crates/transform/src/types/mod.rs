//! TypeScript and Flow.

mod aliases;
mod class;
mod constant;
mod enums;
mod erase;
mod flow;
mod module;
mod namespace;

pub(crate) use module::{ElidedImports, elide_imports, imports_and_names};

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[
    Pass {
        serves: &[Transform::TypeScript],
        wants: Features::TYPES.union(Features::MODULE).union(Features::DYNAMIC_IMPORT),
        needs_symbols: false,
        run: typescript,
    },
    Pass { serves: &[Transform::TypeScript], wants: Features::ANY, needs_symbols: false, run: finish_elision },
    flow::PASS,
];

/// If the imports were removed for plugins, a file may have had nothing left that [`typescript`] would run for.
fn finish_elision(cx: &mut Context) {
    if cx.elided_imports.as_mut().is_some_and(|elided| std::mem::take(&mut elided.was_module)) {
        module::keep_a_module(cx);
    }
}

fn typescript(cx: &mut Context) {
    // Plugins may have had the imports removed already. A later round, for code that they write, removes none.
    let elided = cx.elided_imports.replace(ElidedImports::default());
    let ElidedImports { was_module, type_names } =
        elided.unwrap_or_else(|| elide_imports(cx, &crate::ScopeEdits::default()));
    if !cx.has_symbols() && module::lowering_needs_symbols(cx) {
        cx.link_symbols();
    }
    let mut eraser = erase::Eraser { type_names, namespaces: namespace::Namespaces::new(cx), ..Default::default() };
    shinar_ast::walk(cx, cx.root(), &mut eraser);
    aliases::lower_export_assignment(cx);
    eraser.enums.inline_constants(cx);
    module::elide_exports(cx, &eraser.type_names);
    if was_module || eraser.had_export {
        module::keep_a_module(cx);
    }
    if cx.options.typescript.rewrite_import_extensions {
        module::rewrite_extensions(cx);
    }
    cx.outdate_symbols();
}
