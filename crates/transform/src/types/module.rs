//! ```ts
//! import { A, b } from "c"; export { A }; let d: A = b;   // where nothing uses A as a value
//! // becomes
//! import { b } from "c"; let d = b;
//! ```

use rustc_hash::FxHashSet;
use shinar_ast::{Name, Tree};

use super::aliases;
use crate::ScopeEdits;
use crate::prelude::*;
use crate::react::Pragmas;

fn is_import_or_export(tree: &Tree, statement: NodeId) -> bool {
    tree.kind(statement) == Kind::ImportDeclaration || tree.kind(statement).is_export()
}

pub(super) fn has_module_syntax(cx: &Context) -> bool {
    cx.statements(cx.root()).iter().any(|&statement| is_import_or_export(cx, statement))
}

/// A file that has lost all its imports and exports is still a module, and says so.
pub(super) fn keep_a_module(cx: &mut Context) {
    if !has_module_syntax(cx) && !cx.options.typescript.omit_empty_export {
        let (root, export) = (cx.root(), cx.export_list(&[]));
        cx.append(root, &[export]);
    }
}

/// What is known of a name that may be imported.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    NotImported,
    None,
    AsValue,
}

/// What the rest of TypeScript's work has to know once [`elide_imports`] has run.
#[derive(Default)]
pub(crate) struct ElidedImports {
    /// Whether the file had an import or an export.
    pub was_module: bool,
    /// The names that the removed imports had declared.
    pub type_names: Vec<Name>,
}

/// Removes the imports that only types use. It links symbols only if a name may be shadowed.
pub(crate) fn elide_imports(cx: &mut Context, edits: &ScopeEdits) -> ElidedImports {
    let mut elided = ElidedImports { was_module: has_module_syntax(cx), type_names: Vec::new() };
    aliases::remove_those_of_types(cx, &mut elided.type_names);
    let (mut imports, mut names) = imports_and_names(cx);
    let may_be_shadowed = names.iter().any(|&name| cx.names.declarations(name) > 1);
    if may_be_shadowed && remove_redeclared(cx, &imports) {
        (imports, names) = imports_and_names(cx);
    }
    if may_be_shadowed && !cx.options.typescript.only_remove_type_imports && !are_used_in_the_open(cx, &names) {
        cx.link_symbols();
    }
    let mut uses = if edits.is_recounted { recount_value_uses(cx, &names) } else { find_value_uses(cx, &names) };
    edits.referenced.iter().filter_map(|name| cx.names.find(name)).for_each(|name| uses[name.index()] = Use::AsValue);
    // A name that an alias stands for is only used if the alias is. As in Babel, the import of a whole module stays.
    let is_whole_module = |name| {
        let mut specifiers = imports.iter().flat_map(|&import| cx.specifiers_if_any(import));
        specifiers.any(|&node| cx.kind(node) != Kind::ImportSpecifier && cx.name(cx.local(node)) == name)
    };
    for &alias in imports.iter().rev().filter(|&&node| cx.kind(node) == Kind::TSImportEqualsDeclaration) {
        let is_used = cx.has(alias, Flags::IS_EXPORT) || uses[cx.name(cx.id(alias)).index()] == Use::AsValue;
        let (name, is_member) = (aliases::first_name(cx, alias), cx.left_if_any(cx.module_reference(alias)).is_some());
        if cx.op(alias) != Op::Type && (is_used || is_member && is_whole_module(name)) {
            uses[name.index()] = Use::AsValue;
        }
    }
    if cx.contains(cx.root(), Features::JSX) && names.iter().any(|name| uses[name.index()] == Use::None) {
        let (pragmas, options) = (Pragmas::of(cx), &cx.options.typescript);
        for pragma in
            [pragmas.element.or(options.jsx_pragma.as_deref()), pragmas.fragment.or(options.jsx_pragma_frag.as_deref())]
        {
            let variable = pragma.and_then(|path| path.split('.').next()).unwrap_or("React");
            if let Some(known) = cx.names.find(variable).and_then(|name| uses.get_mut(name.index())) {
                *known = Use::AsValue;
            }
        }
    }
    remove_unused(cx, &imports, &uses, edits, &mut elided.type_names);
    elided
}

/// The imports and aliases, with those of the top level first, and the names that they declare.
pub(crate) fn imports_and_names(cx: &Context) -> (Vec<NodeId>, Vec<Name>) {
    let is_import = |&node: &NodeId| matches!(cx.kind(node), Kind::ImportDeclaration | Kind::TSImportEqualsDeclaration);
    let at_top = cx.statements(cx.root()).iter().copied().filter(is_import);
    let imports: Vec<_> = at_top.chain(aliases::in_namespaces(cx)).collect();
    let mut names = Vec::with_capacity(4 * imports.len());
    imports.iter().for_each(|&import| cx.for_each_bound_identifier(import, &mut |id| names.push(cx.name(id))));
    (imports, names)
}

/// Whether each import whose name is declared again has a use as a value that nothing can shadow, because it is in a
/// statement of the top level that has no such declaration. Finding that out costs far less than linking.
fn are_used_in_the_open(cx: &Context, imported: &[Name]) -> bool {
    // The edits of plugins leave nodes behind in the arena.
    if cx.first_from_plugins.is_some() {
        return false;
    }
    let mut is_in_doubt = vec![false; cx.names.count()];
    imported.iter().for_each(|&name| is_in_doubt[name.index()] = cx.names.declarations(name) > 1);
    let mentions = cx.scan(|kind, name| kind.is_variable() & is_in_doubt[name.index()]);
    let place = |node| (cx.name(node), cx.ancestors(node).find(|&outer| cx.parent(outer) == cx.root()));
    let declared: FxHashSet<_> = mentions.iter().copied().filter(|&id| cx.has(id, Flags::BINDING)).map(place).collect();
    for node in mentions {
        let doubt = &mut is_in_doubt[cx.name(node).index()];
        *doubt = *doubt && (declared.contains(&place(node)) || !is_value_use(cx, node));
    }
    !imported.iter().any(|name| is_in_doubt[name.index()])
}

/// In `import { A } from "a"; const A = 1` the import can only be a type, so it goes. Tells whether any did.
fn remove_redeclared(cx: &mut Context, imports: &[NodeId]) -> bool {
    let root = cx.root();
    let declarations = cx.statements(root).iter().map(|&node| cx.declaration_if_any(node).get().unwrap_or(node));
    let nested_vars = cx.find_all(root, Features::VAR, |node| cx.op(node) == Op::Var);
    let is_own = |&node: &NodeId| {
        !matches!(cx.kind(node), Kind::ImportDeclaration | Kind::TSImportEqualsDeclaration | Kind::Identifier)
            && !super::erase::leaves_nothing(cx, node)
    };
    let is_outside_namespaces = |&node: &NodeId| cx.ancestors(node).all(|outer| cx.kind(outer) != Kind::TSModuleBlock);
    let mut values = FxHashSet::default();
    for declaration in declarations.chain(nested_vars.into_iter().filter(is_outside_namespaces)).filter(is_own) {
        cx.for_each_bound_identifier(declaration, &mut |id| _ = values.insert(cx.name(id)));
    }
    let at_top = imports.iter().filter(|&&import| cx.parent(import) == root);
    let mut redeclared: Vec<_> = at_top.flat_map(|&import| cx.bound_identifiers(import)).collect();
    redeclared.retain(|&id| values.contains(&cx.name(id)));
    for &id in &redeclared {
        let (specifier, import) = (cx.parent(id), cx.parent(cx.parent(id)));
        let keeps_import = cx.options.typescript.only_remove_type_imports && cx.op(import) != Op::Type;
        if keeps_import && cx.op(specifier) != Op::Type {
            let name = cx.name_text(id);
            cx.report(
                id,
                format!("`{name}` is also declared in this file. If the import is a type, mark it with `type`."),
            );
        }
        let is_last = cx.specifiers(import).len() == 1;
        cx.remove(if is_last && !keeps_import { import } else { specifier });
    }
    !redeclared.is_empty()
}

/// Whether there is an enum or namespace that cannot be lowered without them.
pub(super) fn lowering_needs_symbols(cx: &Context) -> bool {
    let is_computed = |&member: &NodeId| cx.init(member).is_some() && !cx.kind(cx.init(member)).is_primitive();
    let needs_symbols = |node| match cx.kind(node) {
        Kind::TSEnumDeclaration => {
            cx.options.typescript.optimize_const_enums || cx.members(node).iter().any(is_computed)
        }
        Kind::TSModuleDeclaration => {
            cx.names.declarations(cx.name_if_any(cx.id(node))) > 1 && !super::erase::leaves_nothing(cx, node)
        }
        _ => false,
    };
    cx.find_first(cx.root(), Features::ENUM_OR_NAMESPACE, needs_symbols).is_some()
}

/// By name. The last mention of one is nearly always a use as a value, or else its import, near the start of the arena.
fn find_value_uses(cx: &Context, imported: &[Name]) -> Vec<Use> {
    let (mut uses, mut last_in_doubt) = (vec![Use::NotImported; cx.names.count()], NodeId::NONE);
    for &name in imported {
        let last = cx.last_mention(name);
        if cx.kind(last).is_variable() && cx.name(last) == name && is_value_use(cx, last) {
            uses[name.index()] = Use::AsValue;
        } else {
            uses[name.index()] = Use::None;
            last_in_doubt = last_in_doubt.max(last);
        }
    }
    for node in cx.scan_through(last_in_doubt, |kind, name| kind.is_variable() & (uses[name.index()] == Use::None)) {
        if uses[cx.name(node).index()] == Use::None && is_value_use(cx, node) {
            uses[cx.name(node).index()] = Use::AsValue;
        }
    }
    uses
}

/// [`find_value_uses`], without the uses that edits have left behind in the arena.
fn recount_value_uses(cx: &Context, imported: &[Name]) -> Vec<Use> {
    let mut uses = vec![Use::NotImported; cx.names.count()];
    imported.iter().for_each(|name| uses[name.index()] = Use::None);
    for node in cx.find_all(cx.root(), Features::ANY, |node| cx.kind(node).is_variable()) {
        if uses[cx.name(node).index()] == Use::None && is_value_use(cx, node) {
            uses[cx.name(node).index()] = Use::AsValue;
        }
    }
    uses
}

fn is_value_use(cx: &Context, identifier: NodeId) -> bool {
    // The decorators of a `declare` field do run.
    let is_ambient = |node| cx.has(node, Flags::DECLARE) && !cx.kind(node).is_class_field();
    let is_about_types = |node| {
        cx.kind(node) == Kind::TSImportEqualsDeclaration
            || cx.kind(node).is_type_only()
            || is_ambient(node)
            || cx.op(node) == Op::Type && cx.declaration_if_any(node).is_none()
    };
    // An identifier that a plugin has taken out of the tree is linked to nothing.
    let is_other_variable =
        cx.symbol(identifier).is_local() && cx.binding(cx.symbol(identifier)).kind != BindingKind::Import;
    // No type holds statements or JSX.
    let mut around =
        cx.ancestors(identifier).take_while(|&node| !matches!(cx.kind(node), Kind::BlockStatement | Kind::JSXElement));
    !cx.has(identifier, Flags::BINDING) && !is_other_variable && !around.any(is_about_types)
}

fn remove_unused(cx: &mut Context, imports: &[NodeId], uses: &[Use], edits: &ScopeEdits, type_names: &mut Vec<Name>) {
    let keeps_unused = cx.options.typescript.only_remove_type_imports;
    let (mut removed, mut kept) = (Vec::new(), Vec::new());
    for &import in imports {
        let is_added = |id: NodeId| {
            !edits.is_recounted
                && cx.first_from_plugins.is_some_and(|first| id.index() >= first)
                && !edits.redeclared.iter().any(|name| name == cx.name_text(id))
        };
        let is_needed = |id| keeps_unused || is_added(id) || uses[cx.name(id).index()] == Use::AsValue;
        let specifiers = cx.specifiers_if_any(import);
        kept.clear();
        kept.extend(specifiers.iter().filter(|&&node| cx.op(node) != Op::Type && is_needed(cx.local(node))));
        let goes = match cx.kind(import) {
            _ if cx.op(import) == Op::Type => true,
            Kind::TSImportEqualsDeclaration => !cx.has(import, Flags::IS_EXPORT) && !is_needed(cx.id(import)),
            _ => kept.is_empty() && !specifiers.is_empty() && !keeps_unused,
        };
        if cx.parent(import) != cx.root() {
            if goes {
                cx.remove(import);
            }
            continue;
        }
        if goes || kept.len() < specifiers.len() {
            // Those that stay count as values all the same.
            cx.for_each_bound_identifier(import, &mut |id| type_names.push(cx.name(id)));
        }
        if goes {
            removed.push(import);
        } else if kept.len() < specifiers.len() {
            cx.set_specifiers(import, &kept);
        }
    }
    if !removed.is_empty() {
        let mut removed = removed.into_iter().peekable();
        retain_statements(cx, |_, statement| removed.next_if_eq(&statement).is_none());
    }
}

pub(super) fn retain_statements(cx: &mut Context, mut keep: impl FnMut(&mut Context, NodeId) -> bool) {
    let root = cx.root();
    let mut statements = cx.statements(root).to_vec();
    statements.retain(|&statement| keep(cx, statement));
    if statements.len() < cx.statements(root).len() {
        cx.set_statements(root, &statements);
    }
}

/// Removes the exports of types: those marked `type`, and those of a name that no value has.
pub(super) fn elide_exports(cx: &mut Context, type_names: &[Name]) {
    let mut only_types = None;
    let mut is_type = |cx: &Context, identifier: NodeId| {
        let without_values = || {
            let mut names = FxHashSet::from_iter(type_names.iter().copied());
            for &node in cx.statements(cx.root()) {
                let declaration = cx.declaration_if_any(node).get().filter(|&inner| cx.kind(inner).is_statement());
                cx.for_each_bound_identifier(declaration.unwrap_or(node), &mut |id| _ = names.remove(&cx.name(id)));
            }
            names
        };
        cx.kind(identifier) == Kind::Identifier
            && !type_names.is_empty()
            && only_types.get_or_insert_with(without_values).contains(&cx.name(identifier))
    };
    retain_statements(cx, |cx, statement| match cx.kind(statement) {
        kind if kind.is_export() && cx.op(statement) == Op::Type => false,
        Kind::ExportDefaultDeclaration => !is_type(cx, cx.declaration(statement)),
        Kind::ExportNamedDeclaration if !cx.specifiers(statement).is_empty() => {
            let all = cx.specifiers(statement);
            let kept: Vec<_> = all
                .iter()
                .copied()
                .filter(|&node| cx.op(node) != Op::Type && !is_type(cx, cx.local_if_any(node)))
                .collect();
            let was_marked = cx.source(statement).is_none()
                && all.iter().any(|&node| cx.op(node) == Op::Type && !is_type(cx, cx.local(node)));
            if kept.len() < all.len() {
                cx.set_specifiers(statement, &kept);
            }
            !kept.is_empty() || was_marked
        }
        _ => true,
    });
}

/// `rewriteImportExtensions`: `./a.ts` becomes `./a.js`, in a literal now and in any other `import()` when it runs.
pub(super) fn rewrite_extensions(cx: &mut Context) {
    cx.on_exit(Features::MODULE | Features::DYNAMIC_IMPORT, |cx, node| {
        let Some(source) = cx.source_if_any(node).get() else { return };
        if cx.kind(source) != Kind::StringLiteral {
            let place = cx.place_of(source);
            let rewritten = expr!(cx, "_tsRewriteRelativeImportExtensions($source)", source);
            return cx.fill(place, source, rewritten);
        }
        rewrite_literal_extension(cx, source);
    });
}

pub(super) fn rewrite_literal_extension(cx: &mut Context, source: NodeId) {
    let path = cx.string_value(source).to_string_lossy().into_owned();
    let Some((stem, extension)) = path.rsplit_once('.').filter(|_| path.starts_with("./") || path.starts_with("../"))
    else {
        return;
    };
    let is_declaration = stem.ends_with(".d") || stem.rsplit('/').next().is_some_and(|name| name.contains(".d."));
    let extension = match extension {
        "ts" | "tsx" if !is_declaration => "js",
        "mts" if !is_declaration => "mjs",
        "cts" if !is_declaration => "cjs",
        _ => return,
    };
    let rewritten = cx.string(&format!("{stem}.{extension}"));
    cx.replace(source, rewritten);
}
