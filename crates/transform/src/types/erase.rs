//! ```ts
//! interface A {}
//! function f<T>(this: A, b?: T): T { return b! as T; }
//! // becomes
//! function f(b) { return b; }
//! ```
//!
//! The parser has usually dropped the annotations already, and this only meets declarations. It does all the same
//! for a tree that has kept its types.

use shinar_ast::{FieldType, Name, Span};

use super::enums::Enums;
use super::{aliases, class, namespace};
use crate::prelude::*;

const TYPE_FLAGS: Flags = Flags::ABSTRACT
    .union(Flags::READONLY)
    .union(Flags::OVERRIDE)
    .union(Flags::DEFINITE)
    .union(Flags::ACCESSIBILITY)
    .union(Flags::DECLARE);

#[derive(Default)]
pub(super) struct Eraser {
    /// What the removed declarations at the top level had declared.
    pub type_names: Vec<Name>,
    /// Whether an `export` was removed.
    pub had_export: bool,
    pub enums: Enums,
    pub namespaces: namespace::Namespaces,
}

impl Visitor<Context<'_>> for Eraser {
    fn wants(&self) -> Features {
        Features::TYPES
    }

    fn enter(&mut self, cx: &mut Context, node: NodeId) {
        let kind = cx.kind(node);
        if kind.is_type_wrapper() {
            note_erased_cast(cx, node);
            cx.tree.annotate(cx.expression(node), Flags::CAST);
            return cx.tree.replace(node, cx.expression(node));
        }
        let declaration = if kind.is_export() { cx.declaration(node) } else { node };
        if cx.kind(declaration) == Kind::EnumDeclaration {
            return cx.report(declaration, "A Flow enum needs babel-plugin-transform-flow-enums, and its runtime.");
        }
        if cx.kind(declaration) == Kind::TSModuleDeclaration && !cx.has(declaration, Flags::DECLARE) {
            namespace::check(cx, declaration);
        }
        if kind.is_class_field() {
            if class::is_only_declared(cx, node) {
                return cx.remove(node);
            }
        } else if leaves_nothing(cx, declaration) {
            self.had_export |= kind.is_export();
            if kind == Kind::TSEnumDeclaration
                && cx.has(node, Flags::CONST)
                && cx.options.typescript.optimize_const_enums
            {
                self.enums.note_declared(cx, node);
            }
            self.note_type_names(cx, node, declaration);
            if cx.has_symbols() && cx.kind(declaration) == Kind::TSModuleDeclaration {
                unlink_uses(cx, declaration);
            }
            return cx.remove(node);
        }
        strip(cx, node);
    }

    fn exit(&mut self, cx: &mut Context, node: NodeId) {
        // An export and its declaration are replaced together.
        let declaration = if cx.kind(node) == Kind::ExportNamedDeclaration { cx.declaration(node) } else { node };
        if declaration == node && cx.kind(cx.parent(node)) == Kind::ExportNamedDeclaration {
            return;
        }
        match cx.kind(declaration) {
            Kind::ClassMethod => class::assign_parameter_properties(cx, node),
            Kind::TSEnumDeclaration => self.enums.lower(cx, node, declaration, &mut self.namespaces.merging),
            Kind::TSModuleDeclaration => self.namespaces.lower(cx, node, declaration),
            Kind::TSImportEqualsDeclaration => aliases::lower_import_equals(cx, node),
            Kind::TSExportAssignment if cx.parent(node) != cx.root() => {
                cx.report(node, "`export =` can only be used at the top level of a module.")
            }
            _ => {}
        }
    }
}

impl Eraser {
    fn note_type_names(&mut self, cx: &Context, statement: NodeId, declaration: NodeId) {
        if cx.parent(statement) == cx.root() {
            self.type_names.push(cx.name_if_any(cx.id_if_any(declaration)));
            cx.for_each_bound_identifier(declaration, &mut |id| self.type_names.push(cx.name(id)));
        }
    }
}

/// Lets a comment before `<T>a` or after `a as T` find `a`, as it does where the parser has dropped the type.
fn note_erased_cast(cx: &mut Context, cast: NodeId) {
    let (whole, value, source) = (cx.span(cast), cx.span(cx.expression(cast)), cx.source_text());
    if cx.comments.is_empty() || value.is_none() || !whole.contains(value) {
        return;
    }
    // Parentheses are no part of the value's span.
    let after = source[value.end as usize..whole.end as usize].trim_start_matches([')', ' ', '\n']);
    let range = match cx.kind(cast) {
        Kind::TSTypeAssertion => Span::new(whole.start, cx.span(cx.type_annotation(cast)).end + 1),
        _ => Span::new(whole.end - after.len() as u32, whole.end),
    };
    // A plugin may have put in a type from elsewhere.
    if range.start >= range.end || range.start < value.start && range.end > value.start {
        return;
    }
    let index = cx.erased.partition_point(|other| other.start < range.start);
    cx.erased.insert(index, range);
}

/// A namespace of types declares no variable after all, so what seemed to use it means whatever else has that name.
fn unlink_uses(cx: &mut Context, namespace: NodeId) {
    let symbol = cx.symbol_if_any(cx.id(namespace));
    if symbol.is_local() && cx.binding(symbol).references > 0 && !cx.binding(symbol).is_reassigned {
        cx.occurrences(symbol).into_iter().for_each(|identifier| cx.set_symbol(identifier, Symbol::UNLINKED));
    }
}

/// Whether a statement or member is about types alone.
pub(super) fn leaves_nothing(cx: &Context, node: NodeId) -> bool {
    match cx.kind(node) {
        _ if cx.has(node, Flags::DECLARE) => true,
        Kind::TSModuleDeclaration => cx.kind(cx.id(node)) != Kind::Identifier || leaves_nothing(cx, cx.body(node)),
        Kind::TSModuleBlock => {
            let is_private_alias =
                |node| cx.kind(node) == Kind::TSImportEqualsDeclaration && !cx.has(node, Flags::IS_EXPORT);
            // A value that is only declared still makes its namespace one.
            cx.statements(node).iter().all(|&statement| {
                leaves_nothing(cx, statement) && !cx.kind(statement).is_class() || is_private_alias(statement)
            })
        }
        Kind::ExportNamedDeclaration => cx.op(node) == Op::Type || leaves_nothing(cx, cx.declaration(node)),
        Kind::TSImportEqualsDeclaration => cx.op(node) == Op::Type,
        kind => kind.is_type_only(),
    }
}

/// Takes the annotations and modifiers off a node of JavaScript.
fn strip(cx: &mut Context, node: NodeId) {
    let kind = cx.kind(node);
    if kind.is_type_syntax() {
        return;
    }
    cx.remove_flags(node, if kind.is_optional_chain() { TYPE_FLAGS } else { TYPE_FLAGS | Flags::OPTIONAL });
    for field in kind.info().rare_fields.iter().map(|info| info.field).filter(|&field| field != Field::Decorators) {
        match field.field_type() {
            FieldType::List => cx.set_child_list(node, field, List::EMPTY),
            _ => cx.set_child(node, field, NodeId::NONE),
        }
    }
    if let Some(&this) = cx.params_if_any(node).first().filter(|&&first| cx.name_if_any(first) == names::THIS) {
        cx.remove(this);
    }
}
