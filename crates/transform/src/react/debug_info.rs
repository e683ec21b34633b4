//! ```jsx
//! <a />;
//! // becomes, in development
//! <a __self={this} __source={{ fileName: _jsxFileName, lineNumber: 1, columnNumber: 1 }} />;
//! ```

use std::path::Path;

use shinar_ast::LineIndex;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::ReactJsxDevelopment, Transform::ReactJsxSelf, Transform::ReactJsxSource],
    wants: Features::JSX,
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    let is_development = cx.is_enabled(Transform::ReactJsxDevelopment) && !cx.options.jsx.omits_source;
    let adds_self = is_development || cx.is_enabled(Transform::ReactJsxSelf);
    let adds_source = is_development || cx.is_enabled(Transform::ReactJsxSource);
    let lines = LineIndex::new(cx.source_text());
    let mut file_name = None;
    cx.on_exit(Features::JSX, |cx, element| {
        if cx.kind(element) != Kind::JSXElement {
            return;
        }
        let opening = cx.opening(element);
        let mut attributes = cx.attributes(opening).to_vec();
        let find = |cx: &Context, name| {
            cx.attributes(opening).iter().copied().find(|&attribute| cx.name_text(cx.key_if_any(attribute)) == name)
        };
        if let Some(written) = find(cx, "__self").or(find(cx, "__source")).filter(|_| is_development) {
            cx.report(written, "Development mode sets `__self` and `__source` itself.");
        }
        if adds_self && has_this(cx) {
            let this = cx.this();
            attributes.push(attribute(cx, "__self", this));
        }
        if adds_source && find(cx, "__source").is_none() {
            // An element that a plugin has made is nowhere in the source.
            let source = if cx.span(opening).is_none() {
                cx.undefined()
            } else {
                let position = lines.position(cx.span(opening).start);
                expr!(
                    cx,
                    "{ fileName: $file, lineNumber: $line, columnNumber: $column }",
                    file = *file_name.get_or_insert_with(|| cx.fresh_symbol("jsxFileName")),
                    line = position.line as usize,
                    column = position.column as usize + 1,
                )
            };
            attributes.push(attribute(cx, "__source", source));
        }
        cx.set_attributes(opening, &attributes);
    });
    if let Some(file_name) = file_name {
        let path = cx.file.path.map(Path::to_string_lossy).unwrap_or_default();
        let (root, declaration) = (cx.root(), stmt!(cx, "var $file_name = $path;", file_name, path = &*path));
        cx.prepend(root, &[declaration]);
    }
}

fn attribute(cx: &mut Context, name: &str, expression: NodeId) -> NodeId {
    let name = cx.names.intern(name);
    let (key, value) = (cx.add(JSXIdentifier { name }), cx.add(JSXExpressionContainer { expression }));
    cx.add(JSXAttribute { key, value })
}

/// In the constructor of a derived class, reading `this` could throw.
fn has_this(cx: &Context) -> bool {
    let owns_this = |&node: &NodeId| {
        cx.kind(node).is_function() && cx.kind(node) != Kind::ArrowFunctionExpression || cx.kind(node).is_class_field()
    };
    cx.walk_path()
        .find(owns_this)
        .is_none_or(|owner| cx.op(owner) != Op::Constructor || cx.super_class(cx.parent(cx.parent(owner))).is_none())
}
