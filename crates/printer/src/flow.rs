//! Flow that no transform has removed.

use shinar_ast::{Flags, Kind, NodeId, Op};

use crate::parentheses::Forbid;
use crate::printer::Printer;

/// How tightly a type binds.
#[derive(PartialEq, PartialOrd)]
enum Binding {
    Function,
    Union,
    Intersection,
    Prefix,
    Postfix,
}

fn binding(kind: Kind) -> Binding {
    match kind {
        Kind::FunctionTypeAnnotation => Binding::Function,
        Kind::UnionTypeAnnotation => Binding::Union,
        Kind::IntersectionTypeAnnotation => Binding::Intersection,
        Kind::NullableTypeAnnotation | Kind::TypeofTypeAnnotation => Binding::Prefix,
        _ => Binding::Postfix,
    }
}

impl Printer<'_> {
    /// Flow has no node for parentheses.
    pub fn flow_type_needs_parentheses(&self, node: NodeId) -> bool {
        use Kind::*;
        let (tree, parent) = (self.tree, self.tree.parent(node));
        let own = binding(tree.kind(node));
        match tree.kind(parent) {
            UnionTypeAnnotation | IntersectionTypeAnnotation => own <= binding(tree.kind(parent)),
            NullableTypeAnnotation => own < Binding::Prefix,
            TypeofTypeAnnotation => own < Binding::Prefix || tree.kind(node) == ArrayTypeAnnotation,
            ArrayTypeAnnotation | IndexedAccessType | OptionalIndexedAccessType
                if tree.index_type_if_any(parent) != node =>
            {
                own < Binding::Postfix
                    || tree.kind(node) == OptionalIndexedAccessType && tree.kind(parent) == IndexedAccessType
            }
            // Its `=>` would be taken for the arrow's.
            TypeAnnotation => own == Binding::Function && tree.kind(tree.parent(parent)) == ArrowFunctionExpression,
            _ => false,
        }
    }

    pub fn flow_declaration(&mut self, node: NodeId) {
        use Kind::*;
        let tree = self.tree;
        let kind = tree.kind(node);
        self.keyword_if(
            kind.info().babel_name.starts_with("Declare") && tree.kind(tree.parent(node)) != DeclareExportDeclaration,
            "declare",
        );
        match kind {
            TypeAlias | DeclareTypeAlias | OpaqueType | DeclareOpaqueType => {
                self.named(if matches!(kind, TypeAlias | DeclareTypeAlias) { "type" } else { "opaque type" }, node);
                self.annotation(tree.constraint_if_any(node));
                self.clause("=", tree.right(node));
            }
            InterfaceDeclaration | DeclareInterface | DeclareClass => {
                self.named(if kind == DeclareClass { "class" } else { "interface" }, node);
                self.interface_body(node);
            }
            DeclareFunction => {
                let id = tree.id(node);
                self.keyword("function");
                self.map(tree.span(id));
                self.name(id);
                self.function_type(tree.type_annotation(tree.type_annotation(id)), ":");
                self.space();
                self.type_node(tree.predicate(node));
            }
            DeclareVariable => self.named("var", node),
            DeclareModule => {
                self.named("module", node);
                self.space();
                self.block(tree.body(node));
            }
            DeclareModuleExports => {
                self.token("module.exports");
                self.annotation(tree.type_annotation(node));
            }
            DeclareExportDeclaration | DeclareExportAllDeclaration => {
                self.keyword("export");
                self.keyword_if(tree.has(node, Flags::DEFAULT), "default");
                match tree.declaration_if_any(node) {
                    NodeId::NONE => self.export_list(node),
                    declaration if (tree.kind(declaration) as u8) < TypeAnnotation as u8 => self.statement(declaration),
                    exported_type => self.type_node(exported_type),
                }
            }
            _ => self.flow_enum(node),
        }
    }

    fn interface_body(&mut self, node: NodeId) {
        self.heritage("extends", self.tree.extends(node));
        self.heritage("mixins", self.tree.mixins_if_any(node));
        self.heritage("implements", self.tree.implements_if_any(node));
        self.space();
        self.type_node(self.tree.body(node));
    }

    fn flow_enum(&mut self, node: NodeId) {
        let (tree, body) = (self.tree, self.tree.body(node));
        self.named("enum", node);
        if tree.has(body, Flags::EXPLICIT_TYPE) || tree.kind(body) == Kind::EnumSymbolBody {
            self.infix("of");
            self.keyword_from(&tree.kind(body).info().babel_name["Enum".len()..], "Body");
        }
        self.spaced(" { ");
        for &member in tree.members(body) {
            self.expression(tree.id(member));
            self.initializer(tree.init_if_any(member), Forbid::empty());
            self.spaced(", ");
        }
        self.push(if tree.has(body, Flags::HAS_UNKNOWN_MEMBERS) { "...}" } else { "}" });
    }

    /// The keyword that a kind is named after.
    pub fn keyword_from(&mut self, kind_name: &str, suffix: &str) {
        self.token(&kind_name.trim_end_matches(suffix).to_ascii_lowercase());
    }

    /// `arrow` is `=>`, or `:` for a method.
    fn function_type(&mut self, node: NodeId, arrow: &str) {
        let tree = self.tree;
        self.type_arguments_of(node);
        self.push("(");
        let (this, rest) = (tree.object(node), tree.argument(node));
        let params: Vec<_> =
            this.get().into_iter().chain(tree.params(node).iter().copied()).chain(rest.get()).collect();
        self.joined(&params, ", ", |printer, param| {
            printer.spaced(if param == this { "this: " } else { "" });
            printer.push(if param == rest { "..." } else { "" });
            if tree.id(param).is_some() {
                printer.expression(tree.id(param));
                printer.type_marks(param);
                printer.spaced(": ");
            }
            printer.type_node(tree.type_annotation(param));
        });
        self.push(")");
        self.clause(arrow, tree.return_type(node));
    }

    pub fn flow_type(&mut self, node: NodeId) {
        use Kind::*;
        let tree = self.tree;
        match tree.kind(node) {
            TypeParameterDeclaration | TypeParameterInstantiation => self.enclosed("<", tree.params(node), ">"),
            TypeParameter => {
                self.type_node(tree.variance(node));
                self.name(node);
                self.clause(
                    if tree.has(node, Flags::EXTENDS_KEYWORD) { "extends" } else { ":" },
                    tree.constraint(node),
                );
                self.clause("=", tree.default_type(node));
            }
            Variance | BooleanLiteralTypeAnnotation => self.token(tree.op(node).as_str()),
            InferredPredicate => self.push("%checks"),
            DeclaredPredicate => {
                self.push("%checks(");
                self.expression(tree.value(node));
                self.push(")");
            }
            InterfaceExtends | ClassImplements | GenericTypeAnnotation => {
                self.type_node(tree.id(node));
                self.type_arguments_of(node);
            }
            QualifiedTypeIdentifier => self.joined(&[tree.left(node), tree.right(node)], ".", Self::type_node),
            ExistsTypeAnnotation => self.token("*"),
            NullLiteralTypeAnnotation => self.token("null"),
            BigIntLiteralTypeAnnotation | NumberLiteralTypeAnnotation | StringLiteralTypeAnnotation => {
                self.token(tree.raw(node))
            }
            NullableTypeAnnotation => self.enclosed("?", &[tree.type_annotation(node)], ""),
            ArrayTypeAnnotation => self.enclosed("", &[tree.element_type(node)], "[]"),
            IndexedAccessType | OptionalIndexedAccessType => {
                self.type_node(tree.object_type(node));
                self.enclosed(if tree.has(node, Flags::OPTIONAL) { "?.[" } else { "[" }, &[tree.index_type(node)], "]");
            }
            TupleTypeAnnotation => self.enclosed("[", tree.types(node), "]"),
            TypeofTypeAnnotation => {
                self.keyword("typeof");
                self.type_node(tree.argument(node));
            }
            UnionTypeAnnotation => self.joined(tree.types(node), " | ", Self::type_node),
            IntersectionTypeAnnotation => self.joined(tree.types(node), " & ", Self::type_node),
            FunctionTypeAnnotation => self.function_type(node, "=>"),
            InterfaceTypeAnnotation => {
                self.token("interface");
                self.interface_body(node);
            }
            ObjectTypeAnnotation => {
                let (open, close) = if tree.has(node, Flags::EXACT) { ("{| ", " |}") } else { ("{ ", " }") };
                self.spaced(open);
                self.joined(tree.members(node), ", ", Self::type_node);
                if tree.has(node, Flags::INEXACT) {
                    self.spaced(if tree.members(node).is_empty() { "..." } else { ", ..." });
                }
                self.spaced(close);
            }
            ObjectTypeSpreadProperty => self.enclosed("...", &[tree.argument(node)], ""),
            ObjectTypeProperty | ObjectTypeIndexer | ObjectTypeCallProperty | ObjectTypeInternalSlot => {
                self.object_type_member(node)
            }
            kind => self.keyword_from(kind.info().babel_name, "TypeAnnotation"),
        }
    }

    fn object_type_member(&mut self, node: NodeId) {
        let tree = self.tree;
        self.modifiers(node);
        self.keyword_if(tree.has(node, Flags::PROTO), "proto");
        self.keyword_if(matches!(tree.op(node), Op::Get | Op::Set), tree.op(node).as_str());
        self.type_node(tree.variance_if_any(node));
        match tree.kind(node) {
            Kind::ObjectTypeInternalSlot => self.enclosed("[[", &[tree.id(node)], "]]"),
            Kind::ObjectTypeIndexer => {
                self.push("[");
                self.type_node(tree.id(node));
                self.spaced(if tree.id(node).is_some() { ": " } else { "" });
                self.enclosed("", &[tree.key(node)], "]");
            }
            _ => self.type_node(tree.key_if_any(node)),
        }
        self.type_marks(node);
        if tree.has(node, Flags::METHOD) || tree.kind(node) == Kind::ObjectTypeCallProperty {
            self.function_type(tree.value(node), ":");
        } else {
            self.annotation(tree.value(node));
        }
    }
}
