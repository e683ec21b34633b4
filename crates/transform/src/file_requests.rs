//! The forms in which Vite finds the files that a module asks for. It would miss them in any other.
//!
//! ```js
//! import(`./lang/${name}.js`); new URL(`./img/${name}.png`, import.meta.url);
//! ```

use crate::prelude::*;

/// Whether `node` is the path or the `URL` of such a request, and the caller has asked for those to stay as they are.
pub(crate) fn is_kept_for_bundler(cx: &Context, node: NodeId) -> bool {
    if !cx.options.keeps_file_requests {
        return false;
    }
    let request = cx.parent(node);
    match (cx.kind(request), cx.kind(node)) {
        (Kind::ImportExpression, Kind::TemplateLiteral) => cx.source(request) == node,
        (Kind::NewExpression, _) => match *cx.arguments(request) {
            [path, base] => {
                let callee = cx.callee(request);
                let is_url = cx.kind(callee) == Kind::Identifier && cx.name_text(callee) == "URL";
                let is_base = cx.kind(base).is_member() && cx.kind(cx.object(base)) == Kind::MetaProperty;
                let is_path = matches!(cx.kind(path), Kind::StringLiteral | Kind::TemplateLiteral);
                is_url && is_base && is_path
            }
            _ => false,
        },
        _ => false,
    }
}
