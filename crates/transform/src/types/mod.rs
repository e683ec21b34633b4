//! TypeScript and Flow.

mod aliases;
mod class;
mod constant;
mod enums;
mod erase;
mod flow;
mod module;
mod namespace;

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[
    Pass {
        serves: &[Transform::TypeScript],
        wants: Features::TYPES.union(Features::MODULE).union(Features::DYNAMIC_IMPORT),
        needs_symbols: false,
        run: typescript,
    },
    flow::PASS,
];

fn typescript(cx: &mut Context) {
    let was_module = module::has_module_syntax(cx);
    let mut eraser = erase::Eraser::default();
    aliases::remove_those_of_types(cx, &mut eraser.type_names);
    module::elide_imports(cx, &mut eraser.type_names);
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
