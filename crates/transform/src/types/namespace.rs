//! ```ts
//! namespace A { export const b = 1; }
//! // becomes
//! let A; (function (_A) { const b = _A.b = 1; })(A || (A = {}));
//! ```

use rustc_hash::{FxHashMap, FxHashSet};
use shinar_ast::Name;

use super::enums::{replace_declaration, use_of};
use super::erase::leaves_nothing;
use crate::prelude::*;

/// Enums and namespaces of one name in one block are one object, and may add to a function or class.
#[derive(Default)]
pub(super) struct Merging {
    declared: FxHashMap<NodeId, FxHashSet<Name>>,
    /// The parameter that stands for the namespace in each of its blocks.
    objects: FxHashMap<NodeId, Symbol>,
    /// The variables that have been made a property of their namespace already.
    published: FxHashSet<(NodeId, Name)>,
}

impl Merging {
    /// Whether this is the first declaration of its name in `block`, and so has to declare the variable.
    pub fn declares(&mut self, cx: &Context, block: NodeId, id: NodeId) -> bool {
        let of_javascript = || {
            let declarations = cx
                .statements_if_any(block)
                .iter()
                .map(|&statement| cx.declaration_if_any(statement).get().unwrap_or(statement));
            let is_value = |&node: &NodeId| cx.kind(node).is_statement() && !cx.has(node, Flags::DECLARE);
            declarations.filter(is_value).flat_map(|node| cx.bound_identifiers(node)).map(|id| cx.name(id)).collect()
        };
        self.declared.entry(block).or_insert_with(of_javascript).insert(cx.name(id))
    }

    fn object(&mut self, cx: &mut Context, block: NodeId) -> Symbol {
        *self.objects.entry(block).or_insert_with(|| {
            let owner = if cx.kind(block) == Kind::TSModuleBlock { cx.parent(block) } else { block };
            let hint = cx.name_text(cx.id(owner)).to_owned();
            cx.fresh_symbol(&hint)
        })
    }

    /// What an enum adds its members to. One that a namespace exports may have begun in another block of that namespace.
    pub fn existing_value(
        &mut self,
        cx: &mut Context,
        block: NodeId,
        id: NodeId,
        is_exported: bool,
        may_exist: bool,
    ) -> NodeId {
        let name = cx.name(id);
        if may_exist {
            expr!(cx, "$id || {}", id = use_of(cx, id))
        } else if is_exported && cx.kind(block) == Kind::TSModuleBlock && cx.names.declarations(name) > 1 {
            expr!(cx, "$object.$key || {}", object = self.object(cx, block), key = cx.add(IdentifierName { name }))
        } else {
            expr!(cx, "{}")
        }
    }
}

/// The errors of a namespace that is not marked `declare`.
pub(super) fn check(cx: &mut Context, namespace: NodeId) {
    if cx.options.typescript.forbid_namespaces {
        cx.report(namespace, "A namespace without `declare` needs the option `allowNamespaces`.");
    }
    let inner = cx
        .statements_if_any(cx.body(namespace))
        .iter()
        .map(|&statement| cx.declaration_if_any(statement).get().unwrap_or(statement));
    let is_ambient =
        |&node: &NodeId| cx.kind(node) == Kind::TSModuleDeclaration && cx.kind(cx.id(node)) == Kind::StringLiteral;
    if let Some(module) = { inner }.find(is_ambient) {
        cx.report(module, "A module with a string for its name cannot be inside a namespace.");
    }
}

#[derive(Default)]
pub(super) struct Namespaces {
    pub merging: Merging,
    /// The values that each namespace with several blocks exports, by its [`path_of`].
    exports: FxHashMap<Vec<Name>, FxHashSet<Name>>,
}

/// The name of a namespace, and those of the namespaces around it.
fn path_of(cx: &Context, namespace: NodeId) -> Vec<Name> {
    let outward = std::iter::once(namespace).chain(cx.ancestors(namespace));
    outward.filter(|&node| cx.kind(node) == Kind::TSModuleDeclaration).map(|node| cx.name_if_any(cx.id(node))).collect()
}

/// The values that one block of a namespace exports. In `namespace A.B {}`, the block of `A` exports `B`.
fn exported_names(cx: &Context, namespace: NodeId) -> Vec<Name> {
    let body = cx.body(namespace);
    let exported = cx.statements_if_any(body).iter().map(|&statement| cx.declaration_if_any(statement));
    let values = exported.chain([body]).filter(|&node| node.is_some() && !leaves_nothing(cx, node));
    values.flat_map(|node| cx.bound_identifiers(node)).map(|id| cx.name(id)).collect()
}

impl Namespaces {
    /// Call this before anything is lowered, because a block can use what a later one exports.
    pub fn new(cx: &Context) -> Self {
        let has_value = |node| cx.kind(node) == Kind::TSModuleDeclaration && !leaves_nothing(cx, node);
        let mut blocks = FxHashMap::<_, Vec<_>>::default();
        for namespace in cx.find_all(cx.root(), Features::ENUM_OR_NAMESPACE, has_value) {
            blocks.entry(path_of(cx, namespace)).or_default().push(namespace);
        }
        let merged = blocks.into_iter().filter(|(_, blocks)| blocks.len() > 1);
        let names = |blocks: Vec<_>| blocks.into_iter().flat_map(|block| exported_names(cx, block)).collect();
        Self { exports: merged.map(|(path, blocks)| (path, names(blocks))).collect(), ..Self::default() }
    }

    /// Replaces `statement`, which is the declaration or its export. Whatever is inside it is JavaScript by now.
    pub fn lower(&mut self, cx: &mut Context, statement: NodeId, declaration: NodeId) {
        let (block, id) = (cx.parent(statement), cx.id(declaration));

        // In `namespace A.B {}`, this has already made a plain block of `B`.
        let body = cx.body(declaration);
        let object = self.merging.object(cx, if cx.kind(body) == Kind::TSModuleBlock { body } else { declaration });
        self.qualify_other_exports(cx, declaration, object);
        let mut statements = Vec::new();
        for inner in cx.statements(body).to_vec() {
            self.unexport(cx, body, inner, object, &mut statements);
        }

        let is_dotted = cx.kind(block) == Kind::TSModuleDeclaration;
        let is_member = is_dotted || statement != declaration && cx.kind(block) == Kind::TSModuleBlock;
        let (name, variable) = (cx.name(id), use_of(cx, id));
        let value = if is_member {
            self.merging.published.insert((block, name));
            let (outer, key) = (self.merging.object(cx, block), cx.add(IdentifierName { name }));
            expr!(cx, "$outer.$key || ($outer.$key = {})", outer, key)
        } else {
            expr!(cx, "{}")
        };
        let call = stmt!(
            cx,
            "(function ($object) { $statements; })($variable || ($variable = $value));",
            object,
            statements,
            variable,
            value
        );
        let (function_body, span) = (cx.body(cx.callee(cx.expression(call))), cx.span(body));
        cx.set_span(function_body, span);
        if !self.merging.declares(cx, block, id) {
            return cx.replace(statement, call);
        }
        let variable = cx.variable(Op::Let, id, NodeId::NONE);
        if is_dotted {
            cx.replace_with_many(statement, &[variable, call]);
        } else {
            cx.insert_after(statement, &[call]);
            replace_declaration(cx, statement, variable);
        }
    }

    /// What one block of a namespace exports, the others can use by its bare name.
    fn qualify_other_exports(&self, cx: &mut Context, declaration: NodeId, object: Symbol) {
        let Some(exports) = self.exports.get(&path_of(cx, declaration)) else { return };
        // A plugin's declaration has no position, and one that has been lowered may have left the tree.
        let is_inside =
            |id| cx.span(declaration).contains(cx.span(id)) || cx.ancestors(id).any(|outer| outer == declaration);
        let is_from_other_block = |node| {
            cx.kind(node) == Kind::Identifier
                && cx.symbol(node) != Symbol::UNLINKED
                && exports.contains(&cx.name(node))
                && !(cx.symbol(node).is_local() && is_inside(cx.binding(cx.symbol(node)).declaration))
        };
        for identifier in cx.find_all(cx.body(declaration), Features::ANY, is_from_other_block) {
            let name = cx.name(identifier);
            let member = expr!(cx, "$object.$key", object, key = cx.add(IdentifierName { name }));
            cx.replace(identifier, member);
        }
    }

    /// Adds a statement of a namespace to `out`, with assignments to `object` in place of its `export`.
    fn unexport(&mut self, cx: &mut Context, block: NodeId, statement: NodeId, object: Symbol, out: &mut Vec<NodeId>) {
        if !cx.kind(statement).is_export() {
            return out.push(statement);
        }
        let declaration = cx.declaration(statement);
        let is_named = cx.kind(statement) == Kind::ExportNamedDeclaration;
        // A plugin that renames an exported variable leaves such a list.
        if is_named && declaration.is_none() && cx.span(statement).is_none() && cx.source(statement).is_none() {
            for specifier in cx.specifiers(statement).to_vec() {
                let (name, value) = (cx.name(cx.exported(specifier)), cx.local(specifier));
                out.push(stmt!(cx, "$object.$key = $value;", object, key = cx.add(IdentifierName { name }), value));
            }
            return;
        }
        if !is_named || declaration.is_none() {
            return cx.report(statement, "A namespace can only export declarations.");
        }
        let is_written = !cx.span(declaration).is_none();
        // A plugin may have turned `const` into `var`.
        let was_constant = || cx.source_text()[cx.span(declaration).range()].starts_with("const");
        if is_written && matches!(cx.op(declaration), Op::Let | Op::Var) && !was_constant() {
            return cx.report(declaration, "A namespace can only export a variable that is `const`.");
        }
        if !cx.comments.is_empty() {
            // So that the comments before `export` stay.
            cx.tree.set_span(declaration, cx.span(statement));
        }
        out.push(declaration);
        let is_simple = |&declarator: &NodeId| cx.kind(cx.id(declarator)) == Kind::Identifier;
        let declarators = cx.declarations_if_any(declaration).to_vec();
        if cx.op(declaration) == Op::Const && declarators.iter().all(is_simple) {
            for declarator in declarators {
                let (name, value) = (cx.name(cx.id(declarator)), cx.init(declarator));
                let assignment =
                    expr!(cx, "$object.$key = $value", object, key = cx.add(IdentifierName { name }), value);
                cx.set_init(declarator, assignment);
            }
            return;
        }
        let mut assignments = Vec::new();
        for id in cx.bound_identifiers(declaration) {
            let name = cx.name(id);
            if is_written || !self.merging.published.contains(&(block, name)) {
                assignments.push(expr!(
                    cx,
                    "$object.$key = $value",
                    object,
                    key = cx.add(IdentifierName { name }),
                    value = use_of(cx, id)
                ));
            }
        }
        if !assignments.is_empty() {
            let all = cx.sequence(&assignments);
            out.push(cx.statement(all));
        }
    }
}
