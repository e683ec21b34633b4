//! `import()`, which each format loads in its own way.

use crate::prelude::*;

pub(super) const UNSUPPORTED: Pass = Pass {
    serves: &[Transform::DynamicImport],
    wants: Features::DYNAMIC_IMPORT,
    needs_symbols: false,
    run: refuse_without_format,
};

fn calls(cx: &Context) -> Vec<NodeId> {
    cx.find_all(cx.root(), Features::DYNAMIC_IMPORT, |node| cx.kind(node) == Kind::ImportExpression)
}

fn refuse_without_format(cx: &mut Context) {
    if let Some(&call) = calls(cx).first().filter(|_| !super::is_converted(cx)) {
        cx.report(call, "`import()` can only be compiled together with modules, to CommonJS, AMD or SystemJS.");
    }
}

/// Replaces each `import()` with what `load` makes of its specifier, if that transform is on.
pub(super) fn lower(cx: &mut Context, load: impl FnMut(&mut Context, NodeId) -> NodeId) {
    if cx.is_enabled(Transform::DynamicImport) {
        lower_all(cx, load);
    }
}

pub(super) fn lower_all(cx: &mut Context, mut load: impl FnMut(&mut Context, NodeId) -> NodeId) {
    for call in calls(cx).into_iter().rev() {
        if cx.op(call) != Op::None {
            cx.report(call, "An import with a phase can only stay an ES module.");
        }
        let promise = load(cx, cx.source(call));
        cx.replace(call, promise);
    }
}

/// A promise of what `load` makes of the specifier, once that is a string.
pub(super) fn load_as_string(
    cx: &mut Context,
    specifier: NodeId,
    load: impl FnOnce(&mut Context, NodeId) -> NodeId,
) -> NodeId {
    let text = cx.fresh_symbol("specifier");
    let source = cx.reference(text);
    expr!(
        cx,
        "$resolved.then(function ($text) { return $module; })",
        resolved = as_promised_string(cx, specifier),
        text,
        module = load(cx, source)
    )
}

/// A promise of the specifier as a string, which is rejected if it cannot be made one.
pub(super) fn as_promised_string(cx: &mut Context, specifier: NodeId) -> NodeId {
    expr!(
        cx,
        r#"(function (specifier) { return new Promise(function (resolve) { resolve("".concat(specifier)); }); })($specifier)"#,
        specifier
    )
}
