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
    let is_proposal =
        |&first: &NodeId| matches!(cx.kind(first), Kind::ExportNamespaceSpecifier | Kind::ExportDefaultSpecifier);
    let has_one = |&node: &NodeId| {
        cx.kind(node) == Kind::ExportNamedDeclaration && cx.specifiers(node).first().is_some_and(is_proposal)
    };
    if !super::is_converted(cx) && cx.statements(cx.root()).iter().any(has_one) {
        cx.on_exit(Features::MODULE, split);
    }
}

fn split(cx: &mut Context, export: NodeId) {
    let first = cx.specifiers_if_any(export).first().copied().unwrap_or_default();
    let lowers_default = cx.kind(first) == Kind::ExportDefaultSpecifier && cx.is_enabled(Transform::ExportDefaultFrom);
    if lowers_default {
        let (local, exported) = (cx.identifier_name("default"), cx.exported(first));
        let named = cx.add(ExportSpecifier { local, exported });
        cx.replace(first, named);
    }
    let is_namespace = |cx: &Context, specifier| cx.kind(specifier) == Kind::ExportNamespaceSpecifier;
    let (specifiers, lowers_namespace) =
        (cx.specifiers_if_any(export).to_vec(), cx.is_enabled(Transform::ExportNamespaceFrom));
    if !(lowers_default || lowers_namespace) || !specifiers.iter().any(|&specifier| is_namespace(cx, specifier)) {
        return;
    }
    let groups: Vec<_> = specifiers.chunk_by(|&one, &next| !is_namespace(cx, one) && !is_namespace(cx, next)).collect();
    let mut statements = Vec::new();
    for group in groups {
        let attributes = cx.attributes(export).to_vec();
        let attributes: Vec<_> = attributes.into_iter().map(|attribute| cx.duplicate(attribute)).collect();
        let (mut source, mut attributes) = (cx.tree.duplicate(cx.source(export)), cx.list(&attributes));
        let mut specifiers = cx.list(group);
        if lowers_namespace && is_namespace(cx, group[0]) {
            let exported = cx.exported(group[0]);
            let hint = cx.key_text(exported).unwrap_or_default();
            let namespace = cx.fresh_symbol(&hint.to_string_lossy());
            let (declared, local) = (cx.reference(namespace), cx.reference(namespace));
            let (import, named) =
                (cx.add(ImportNamespaceSpecifier { local: declared }), cx.add(ExportSpecifier { local, exported }));
            let imported = cx.list(&[import]);
            statements.push(cx.add(ImportDeclaration { specifiers: imported, source, attributes }));
            (specifiers, source, attributes) = (cx.list(&[named]), NodeId::NONE, List::EMPTY);
        }
        statements.push(cx.add(ExportNamedDeclaration { declaration: NodeId::NONE, specifiers, source, attributes }));
    }
    cx.replace_with_many(export, &statements);
}
