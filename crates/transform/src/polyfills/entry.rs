//! `useBuiltIns: "entry"`
//!
//! ```text
//! import "core-js/stable";   ->   import "core-js/modules/es.array.at.js";  // and all else that the targets lack
//! ```

use super::{GlobalPolyfills, Need, core_js};
use crate::prelude::*;

pub(super) fn expand(cx: &mut Context, options: &GlobalPolyfills) {
    let is_needed = |module: usize| options.needs[module] == Need::Yes;
    for statement in cx.statements(cx.root()).to_vec() {
        let Some(specifier) = loaded_for_effect(cx, statement) else { continue };
        if let Some(all) = entry_path(&specifier).and_then(|path| core_js::entry(&path)) {
            let has_graduated =
                |module| core_js::twin(module, "esnext.", "es.").is_some_and(|it| all.contains(&it) && is_needed(it));
            core_js::import(
                cx,
                all.iter().copied().filter(|&module| is_needed(module) && !has_graduated(module)).collect(),
            );
            cx.remove(statement);
        } else if specifier.trim_end_matches(".js") == "regenerator-runtime/runtime"
            && !cx.is_enabled(Transform::Regenerator)
        {
            cx.remove(statement);
        }
    }
}

/// The `x` of `import "x";` or `require("x");`.
fn loaded_for_effect(cx: &Context, statement: NodeId) -> Option<String> {
    let call = cx.expression_if_any(statement);
    let source = match (cx.kind(statement), cx.kind(call), cx.arguments_if_any(call)) {
        (Kind::ImportDeclaration, ..) if cx.specifiers(statement).is_empty() => cx.source(statement),
        (Kind::ExpressionStatement, Kind::CallExpression, &[source])
            if cx.name_text_if_any(cx.callee(call)) == "require" =>
        {
            source
        }
        _ => return None,
    };
    (cx.kind(source) == Kind::StringLiteral).then(|| cx.string_value(source).to_string_lossy().into())
}

/// What follows `core-js`, spelt as the table does.
fn entry_path(specifier: &str) -> Option<String> {
    let specifier = specifier.to_lowercase().replace('\\', "/");
    let path =
        specifier.strip_prefix("core-js")?.trim_end_matches(".js").trim_end_matches("/index").trim_end_matches('/');
    Some(if path.is_empty() { "/" } else { path }.into())
}
