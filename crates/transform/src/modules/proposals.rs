//! ```js
//! export * as a from "b"; export c from "d";
//! // becomes
//! import * as _a from "b"; export { _a as a }; export { default as c } from "d";
//! ```

use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::ExportNamespaceFrom, Transform::ExportDefaultFrom],
    wants: Features::MODULE,
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    // The other formats take these as they are.
    if !super::is_converted(cx) {
        cx.on_exit(Features::MODULE, split);
    }
}

fn split(cx: &mut Context, export: NodeId) {
    let is_lowered = |cx: &Context, specifier| match cx.kind(specifier) {
        Kind::ExportNamespaceSpecifier => cx.is_enabled(Transform::ExportNamespaceFrom),
        Kind::ExportDefaultSpecifier => cx.is_enabled(Transform::ExportDefaultFrom),
        _ => false,
    };
    if !cx.specifiers(export).iter().any(|&specifier| is_lowered(cx, specifier)) {
        return;
    }
    let mut statements = Vec::new();
    for specifier in cx.specifiers(export).to_vec() {
        let (exported, attributes) = (cx.exported(specifier), cx.attributes(export).to_vec());
        let attributes: Vec<_> = attributes.into_iter().map(|attribute| cx.duplicate(attribute)).collect();
        let (mut source, mut attributes) = (cx.tree.duplicate(cx.source(export)), cx.list(&attributes));
        let specifier = match cx.kind(specifier) {
            _ if !is_lowered(cx, specifier) => specifier,
            Kind::ExportDefaultSpecifier => {
                let local = cx.identifier_name("default");
                cx.add(ExportSpecifier { local, exported })
            }
            _ => {
                let hint = cx.key_text(exported).unwrap_or_default();
                let namespace = cx.fresh_symbol(&hint.to_string_lossy());
                let (declared, local) = (cx.reference(namespace), cx.reference(namespace));
                let import = cx.add(ImportNamespaceSpecifier { local: declared });
                let specifiers = cx.list(&[import]);
                statements.push(cx.add(ImportDeclaration { specifiers, source, attributes }));
                (source, attributes) = Default::default();
                cx.add(ExportSpecifier { local, exported })
            }
        };
        let specifiers = cx.list(&[specifier]);
        statements.push(cx.add(ExportNamedDeclaration { declaration: NodeId::NONE, specifiers, source, attributes }));
    }
    cx.replace_with_many(export, &statements);
}
