//! The nodes that Babel 8 has otherwise than Babel 7. `js/babel-8/native-shapes.js` has the way back.
//!
//! A node that only Babel 8 has, such as the body of an enum, is written as a part of its parent. An edit to it then
//! counts as one to the parent.

use shinar_ast::{Field, Flags, Kind, NodeId, Op, Span};

use crate::writer::{Fixed, Sink, Writer};

/// The types that the objects of a kind, or their parts, have only in Babel 8.
pub(crate) fn types_of(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::TSExpressionWithTypeArguments => &["TSClassImplements", "TSInterfaceHeritage", "MemberExpression"],
        Kind::TSEnumDeclaration => &["TSEnumBody"],
        Kind::TSImportEqualsDeclaration => &["ExportNamedDeclaration"],
        Kind::TSModuleDeclaration => &["TSQualifiedName"],
        Kind::TSLiteralType => &["TSTemplateLiteralType"],
        Kind::TSTypeParameter => &["Identifier"],
        Kind::TSTypeQuery => &["ThisExpression"],
        _ => &[],
    }
}

/// What a field is called, or `None` if it is written apart.
fn name_of(kind: Kind, field: Field, in_babel_7: &'static str) -> Option<&'static str> {
    use Kind::*;
    Some(match (kind, field) {
        (TSEnumDeclaration, Field::Members) | (TSTypeParameter, Field::Name) | (TSMappedType, Field::TypeParameter) => {
            return None;
        }
        (TSIndexSignature, _) => in_babel_7,
        (_, Field::Params) => "params",
        (_, Field::ReturnType) => "returnType",
        (_, Field::SuperTypeParameters) => "superTypeArguments",
        (TSImportType, Field::Argument) => "source",
        (
            CallExpression
            | OptionalCallExpression
            | NewExpression
            | TaggedTemplateExpression
            | JSXOpeningElement
            | TSInstantiationExpression
            | TSExpressionWithTypeArguments
            | TSTypeReference
            | TSTypeQuery
            | TSImportType,
            Field::TypeParameters,
        ) => "typeArguments",
        _ => in_babel_7,
    })
}

impl<S: Sink> Writer<'_, S> {
    /// Writes a node if Babel 8 may have it otherwise, and tells whether it has.
    pub fn babel_8_object(&mut self, node: NodeId) -> bool {
        let tree = self.tree;
        let kind = tree.kind(node);
        match kind {
            Kind::TSParenthesizedType if !self.options.parenthesized_types => {
                self.node_object(tree.type_annotation(node));
            }
            Kind::TSImportEqualsDeclaration if tree.has(node, Flags::IS_EXPORT) => self.exported_alias(node),
            Kind::TSModuleDeclaration if tree.kind(tree.body(node)) == kind => self.dotted_namespace(node),
            Kind::TSLiteralType if !tree.expressions_if_any(tree.literal(node)).is_empty() => {
                self.as_type(node, "TSTemplateLiteralType", |this| {
                    this.key("types").nodes(tree.expressions(tree.literal(node)));
                    this.key("quasis").nodes(tree.quasis(tree.literal(node)));
                });
            }
            Kind::TSQualifiedName if self.holder_of_name(node) == Kind::TSExpressionWithTypeArguments => {
                self.as_type(node, "MemberExpression", |this| {
                    this.key("object").node(tree.left(node));
                    this.key("property").node(tree.right(node));
                    this.key("computed").boolean(false);
                });
            }
            Kind::Identifier | Kind::IdentifierName => {
                let is_this = tree.name(node) == shinar_ast::names::THIS
                    && self.holder_of_name(node) == Kind::TSTypeQuery
                    && tree.right(tree.parent(node)) != node;
                if is_this {
                    self.as_type(node, "ThisExpression", |_| {});
                }
                return is_this;
            }
            Kind::BigIntLiteral | Kind::BigIntLiteralTypeAnnotation => self.big_integer(node),
            Kind::TSExpressionWithTypeArguments => {
                let is_of_class = tree.kind(tree.parent(node)) != Kind::TSInterfaceDeclaration;
                let name = if is_of_class { "TSClassImplements" } else { "TSInterfaceHeritage" };
                self.as_type(node, name, |this| this.renamed_fields(node));
            }
            _ if kind.is_type_syntax() || !kind.info().rare_fields.is_empty() => {
                self.as_type(node, kind.info().babel_name, |this| this.renamed_fields(node));
            }
            _ => return false,
        }
        true
    }

    fn as_type(&mut self, node: NodeId, name: &'static str, fields: impl FnOnce(&mut Self)) {
        self.object(|this| {
            this.type_and_position(name, this.span_of(node));
            fields(this);
            let parent = this.tree.parent(node);
            if this.tree.kind(parent) == Kind::TSParenthesizedType && !this.options.parenthesized_types {
                this.key("extra").inner_object(|this| {
                    this.key("parenthesized").boolean(true);
                    let start = this.tree.span(parent).start;
                    this.key("parenStart").offset(start);
                });
            } else if this.tree.kind(node) != Kind::BigIntLiteral && name != "BigIntLiteralTypeAnnotation" {
                this.value_and_extra(node, this.tree.kind(node));
            }
            this.attached_comments(node);
        });
    }

    fn part(&mut self, key: &'static str, name: &'static str, span: Span, fields: impl FnOnce(&mut Self)) {
        self.key(key).inner_object(|this| {
            this.type_and_position(name, span);
            fields(this);
        });
    }

    fn type_and_position(&mut self, name: &'static str, span: Span) {
        self.sink.fixed("type", Fixed::Word(name));
        if self.is_in_source(span) {
            self.position(span, None);
        }
    }

    fn renamed_fields(&mut self, node: NodeId) {
        let tree = self.tree;
        let kind = tree.kind(node);
        self.schema_fields(node, kind, |field, name| name_of(kind, field, name));
        self.derived_fields(node, kind);
        match kind {
            Kind::TSEnumDeclaration => {
                let start = self.find_after(tree.span(tree.id(node)).end, "{");
                self.part("body", "TSEnumBody", Span::new(start, tree.span(node).end), |this| {
                    this.key("members").nodes(tree.members(node));
                });
            }
            Kind::TSTypeParameter => self.name_of_parameter("name", node),
            Kind::TSMappedType => {
                self.name_of_parameter("key", tree.type_parameter(node));
                self.key("constraint").node(tree.constraint(tree.type_parameter(node)));
            }
            _ => {}
        }
    }

    fn name_of_parameter(&mut self, key: &'static str, parameter: NodeId) {
        let tree = self.tree;
        let modifiers = [(Flags::CONST, "const"), (Flags::IN, "in"), (Flags::OUT, "out")];
        let written = modifiers.into_iter().filter(|&(flag, _)| tree.has(parameter, flag));
        let from =
            written.fold(tree.span(parameter).start, |at, (_, word)| self.find_after(at, word) + word.len() as u32);
        let name = tree.name_text(parameter);
        let start = self.find_after(from, name);
        self.part(key, "Identifier", Span::new(start, start + name.len() as u32), |this| {
            this.key("name").name(tree.name(parameter));
        });
    }

    /// `export import a = b`
    fn exported_alias(&mut self, node: NodeId) {
        let (tree, span) = (self.tree, self.tree.span(node));
        self.as_type(node, "ExportNamedDeclaration", |this| {
            let inner = Span::new(this.find_after(span.start, "import"), span.end);
            this.part("declaration", "TSImportEqualsDeclaration", inner, |this| {
                this.key("importKind").string(if tree.op(node) == Op::Type { "type" } else { "value" });
                this.key("id").node(tree.id(node));
                this.key("moduleReference").node(tree.module_reference(node));
            });
            this.key("exportKind").string("value");
            this.key("specifiers").nodes(&[]);
            this.key("source").null();
        });
    }

    /// `namespace a.b {}`, which our tree has as one namespace in another.
    fn dotted_namespace(&mut self, node: NodeId) {
        let tree = self.tree;
        let is_namespace = |&inner: &NodeId| tree.kind(inner) == Kind::TSModuleDeclaration;
        let levels: Vec<_> =
            std::iter::successors(Some(node), |&it| Some(tree.body(it)).filter(is_namespace)).collect();
        self.as_type(node, "TSModuleDeclaration", |this| {
            this.schema_fields(node, this.tree.kind(node), |_, _| None);
            this.qualified_name("id", &levels);
            this.key("body").node(tree.body(levels[levels.len() - 1]));
        });
    }

    fn qualified_name(&mut self, key: &'static str, levels: &[NodeId]) {
        let tree = self.tree;
        let [outer @ .., last] = levels else { return };
        let Some(&first) = outer.first() else { return self.key(key).node(tree.id(*last)) };
        let span = Span::new(tree.span(tree.id(first)).start, tree.span(tree.id(*last)).end);
        self.part(key, "TSQualifiedName", span, |this| {
            this.qualified_name("left", outer);
            this.key("right").node(tree.id(*last));
        });
    }

    fn big_integer(&mut self, node: NodeId) {
        let (kind, raw) = (self.tree.kind(node), self.tree.raw(node));
        let digits = raw.replace(['_', 'n', ' '], "");
        self.as_type(node, kind.info().babel_name, |this| {
            this.key("value").sink.big_integer(&digits);
            this.key("extra").inner_object(|this| {
                this.key("rawValue").sink.big_integer(&digits);
                this.key("raw").string(raw);
                if this.tree.has(node, Flags::PARENTHESIZED) {
                    this.key("parenthesized").boolean(true);
                }
            });
        });
    }

    /// The kind of the node that has this name, or the dotted name that it is a part of.
    fn holder_of_name(&self, mut node: NodeId) -> Kind {
        while self.tree.kind(self.tree.parent(node)) == Kind::TSQualifiedName {
            node = self.tree.parent(node);
        }
        self.tree.kind(self.tree.parent(node))
    }

    /// Where a token of the source is, for which our tree keeps no position.
    fn find_after(&self, start: u32, token: &str) -> u32 {
        let rest = self.tree.original_text().get(start as usize..).unwrap_or_default();
        start + rest.find(token).unwrap_or_default() as u32
    }
}
