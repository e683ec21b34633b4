//! TypeScript's own forms of import and export.
//!
//! ```ts
//! import a = require("a"); import b = a.b; export = b;
//! // becomes
//! const a = require("a"); var b = a.b; module.exports = b;
//! ```

use rustc_hash::FxHashMap;
use shinar_ast::{Name, Tree};

use super::module::rewrite_literal_extension;
use crate::prelude::*;

/// Every `import a = …` that is in a namespace, in the order of the source.
pub(super) fn in_namespaces(cx: &Context) -> Vec<NodeId> {
    let is_namespace = |node| cx.kind(node) == Kind::TSModuleDeclaration;
    let namespaces = cx.find_all(cx.root(), Features::ENUM_OR_NAMESPACE, is_namespace);
    let statements = namespaces.into_iter().flat_map(|namespace| cx.statements_if_any(cx.body(namespace)));
    statements.copied().filter(|&statement| cx.kind(statement) == Kind::TSImportEqualsDeclaration).collect()
}

/// The `a` of `import c = a.b`.
pub(super) fn first_name(tree: &Tree, alias: NodeId) -> Name {
    path_of(tree, alias)[0]
}

/// The `a` and `b` of `import c = a.b`.
fn path_of(tree: &Tree, alias: NodeId) -> Vec<Name> {
    let parts = std::iter::successors(Some(tree.module_reference_if_any(alias)), |&part| tree.left_if_any(part).get());
    let mut path: Vec<_> = parts.map(|part| tree.name_if_any(tree.right_if_any(part).get().unwrap_or(part))).collect();
    path.reverse();
    path
}

/// Removes `export = A` and `import B = A.C`, exported or not, where this file declares `A` or `A.C` only as a type.
pub(super) fn remove_those_of_types(cx: &mut Context, type_names: &mut Vec<Name>) {
    let is_candidate =
        |&&node: &&NodeId| matches!(cx.kind(node), Kind::TSImportEqualsDeclaration | Kind::TSExportAssignment);
    let candidates: Vec<_> = cx.statements(cx.root()).iter().filter(is_candidate).copied().collect();
    if candidates.is_empty() {
        return;
    }
    let (mut is_only_type, mut namespaces) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
    for &statement in cx.statements(cx.root()) {
        let declaration = cx.declaration_if_any(statement).get().unwrap_or(statement);
        if cx.kind(declaration) == Kind::TSModuleDeclaration {
            namespaces.entry(cx.name(cx.id(declaration))).or_default().push(declaration);
        }
        let is_type = declares_only_types(cx, declaration);
        let mut note = |id: NodeId| {
            let is_type = is_type || cx.op(cx.parent(id)) == Op::Type;
            *is_only_type.entry(cx.name(id)).or_insert(true) &= is_type;
        };
        cx.id_if_any(declaration).get().into_iter().for_each(&mut note);
        cx.for_each_bound_identifier(declaration, &mut note);
    }
    for statement in candidates {
        let name = cx
            .expression_if_any(statement)
            .get()
            .map_or_else(|| first_name(cx, statement), |value| cx.name_if_any(value));
        let is_type_inside = |blocks: &Vec<_>| has_only_type_at(cx, blocks, &path_of(cx, statement)[1..]);
        if name != Name::NONE
            && (is_only_type.get(&name) == Some(&true) || namespaces.get(&name).is_some_and(is_type_inside))
        {
            is_only_type.insert(cx.name(cx.id_if_any(statement)), true);
            type_names.push(cx.name(cx.id_if_any(statement)));
            cx.remove(statement);
        }
    }
}

/// Whether `path` leads from the declarations of a namespace to something that is only a type.
fn has_only_type_at(cx: &Context, namespaces: &[NodeId], path: &[Name]) -> bool {
    let Some((&name, rest)) = path.split_first() else { return false };
    let mut members = Vec::new();
    for body in namespaces.iter().map(|&namespace| cx.body(namespace)) {
        // In `namespace A.B {}` the body is itself the member.
        let statements = cx.statements_if_any(body).iter().copied().chain([body]);
        members.extend(statements.map(|node| cx.declaration_if_any(node).get().unwrap_or(node)).filter(|&member| {
            cx.name(cx.id_if_any(member)) == name || cx.bound_identifiers(member).iter().any(|&id| cx.name(id) == name)
        }));
    }
    let are_namespaces = members.iter().all(|&member| cx.kind(member) == Kind::TSModuleDeclaration);
    !members.is_empty() && members.iter().all(|&member| declares_only_types(cx, member))
        || are_namespaces && has_only_type_at(cx, &members, rest)
}

/// Unlike [`super::erase::leaves_nothing`], this is false for `declare const a`, which stands for a value.
fn declares_only_types(cx: &Context, node: NodeId) -> bool {
    match cx.kind(node) {
        Kind::TSInterfaceDeclaration | Kind::TSTypeAliasDeclaration => true,
        Kind::TSModuleDeclaration => declares_only_types(cx, cx.body(node)),
        Kind::TSModuleBlock => cx.statements(node).iter().all(|&statement| declares_only_types(cx, statement)),
        Kind::ExportNamedDeclaration => declares_only_types(cx, cx.declaration(node)),
        _ => cx.op(node) == Op::Type,
    }
}

fn require_commonjs(cx: &mut Context, node: NodeId, syntax: &str, instead: &str) {
    if !cx.is_enabled(Transform::ModulesCommonjs) {
        cx.report(
            node,
            format!("`{syntax}` only works in CommonJS. Write `{instead}`, or compile modules to CommonJS."),
        );
    }
}

pub(super) fn lower_import_equals(cx: &mut Context, node: NodeId) {
    fn entity(cx: &mut Context, name: NodeId) -> NodeId {
        if cx.kind(name) != Kind::TSQualifiedName {
            return name;
        }
        let (object, property) = (entity(cx, cx.left(name)), cx.right(name));
        cx.add(MemberExpression { object, property })
    }
    let (id, reference) = (cx.id(node), cx.module_reference(node));
    let (keyword, value) = if cx.kind(reference) == Kind::TSExternalModuleReference {
        require_commonjs(cx, node, "import a = require()", "import a from");
        if cx.options.typescript.rewrite_import_extensions {
            rewrite_literal_extension(cx, cx.expression(reference));
        }
        (Op::Const, expr!(cx, "require($source)", source = cx.expression(reference)))
    } else {
        (Op::Var, entity(cx, reference))
    };
    let mut declaration = cx.variable(keyword, id, value);
    if cx.has(node, Flags::IS_EXPORT) {
        declaration = cx.add(ExportNamedDeclaration {
            declaration,
            specifiers: List::EMPTY,
            source: NodeId::NONE,
            attributes: List::EMPTY,
        });
    }
    cx.replace(node, declaration);
}

/// As with tsc, the value is taken once the rest of the module has run, so `export = A` may come before `class A`.
pub(super) fn lower_export_assignment(cx: &mut Context) {
    let root = cx.root();
    let mut statements = cx.statements(root).to_vec();
    let Some(index) = statements.iter().position(|&node| cx.kind(node) == Kind::TSExportAssignment) else { return };
    let runs_code = |&node: &NodeId| cx.kind(node) != Kind::FunctionDeclaration;
    let last = statements.iter().rposition(runs_code).unwrap_or(index);
    let export = statements.remove(index);
    require_commonjs(cx, export, "export =", "export default");
    let (assignment, span) = (stmt!(cx, "module.exports = $value;", value = cx.expression(export)), cx.span(export));
    // Later passes take statements that have a position to be in the order of their positions.
    let placed = if last == index { assignment } else { cx.expression(assignment) };
    cx.set_span(placed, span);
    statements.insert(last, assignment);
    cx.set_statements(root, &statements);
    if let Some(&second) = statements.iter().find(|&&node| cx.kind(node) == Kind::TSExportAssignment) {
        cx.report(second, "A module can only have one `export =`.");
    }
}
