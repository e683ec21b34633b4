//! TypeScript that no transform has removed. Parentheses in types are nodes, so none need to be added.

use shinar_ast::{Features, Flags, Kind, NodeId, Op, Precedence};

use crate::parentheses::Forbid;
use crate::printer::Printer;

impl Printer<'_> {
    /// The `?` or `!`, and the type, of a parameter, variable or field.
    #[inline]
    pub fn pattern_type(&mut self, node: NodeId) {
        self.type_marks(node);
        self.annotation(self.tree.type_annotation_if_any(node));
    }

    #[inline]
    pub fn type_marks(&mut self, node: NodeId) {
        if self.tree.has(node, Flags::OPTIONAL) {
            self.push("?");
        }
        if self.tree.has(node, Flags::DEFINITE) {
            self.push("!");
        }
    }

    /// `: Type`, if there is one.
    #[inline]
    pub fn annotation(&mut self, annotation: NodeId) {
        if annotation.is_some() {
            self.spaced(": ");
            self.type_node(self.unwrapped(annotation));
        }
    }

    fn unwrapped(&self, node: NodeId) -> NodeId {
        if matches!(self.tree.kind(node), Kind::TSTypeAnnotation | Kind::TypeAnnotation) {
            self.tree.type_annotation(node)
        } else {
            node
        }
    }

    #[inline]
    pub fn type_arguments_of(&mut self, node: NodeId) {
        if self.tree.contains(node, Features::TYPES) {
            self.type_node(self.tree.type_parameters_if_any(node));
            self.type_node(self.tree.type_arguments_if_any(node));
        }
    }

    pub fn heritage(&mut self, keyword: &str, parents: &[NodeId]) {
        if !parents.is_empty() {
            self.infix(keyword);
            self.joined(parents, ", ", Self::type_node);
        }
    }

    #[inline]
    pub fn type_node(&mut self, node: NodeId) {
        if node.is_some() {
            self.some_type(node);
        }
    }

    fn some_type(&mut self, node: NodeId) {
        // A type is sensitive to line breaks in more places than are worth listing.
        self.no_line_break = self.out.len();
        let is_wrapped = self.flow_type_needs_parentheses(node);
        self.push(if is_wrapped { "(" } else { "" });
        self.node(node, |this| this.type_fields(node));
        self.push(if is_wrapped { ")" } else { "" });
    }

    pub fn typed_expression(&mut self, node: NodeId, forbid: Forbid) {
        let tree = self.tree;
        let (expression, type_annotation) = (tree.expression_if_any(node), tree.type_annotation_if_any(node));
        match tree.kind(node) {
            kind @ (Kind::TSAsExpression | Kind::TSSatisfiesExpression) => {
                self.operand(expression, Precedence::Relational, forbid & Forbid::IN);
                self.infix(if kind == Kind::TSAsExpression { "as" } else { "satisfies" });
                self.type_node(type_annotation);
            }
            Kind::TypeCastExpression => {
                self.item(expression);
                self.annotation(type_annotation);
            }
            Kind::TSTypeAssertion => {
                self.token("<");
                self.type_node(type_annotation);
                self.push(">");
                self.operand(expression, Precedence::Unary, Forbid::empty());
            }
            Kind::TSNonNullExpression => {
                let ends_chain = tree.has(expression, Flags::PARENTHESIZED);
                self.operand(
                    expression,
                    Precedence::Call,
                    if ends_chain { forbid | Forbid::OPTIONAL_CHAIN } else { forbid },
                );
                self.push("!");
            }
            Kind::TSInstantiationExpression => {
                self.operand(expression, Precedence::Call, forbid);
                self.type_arguments_of(node);
            }
            Kind::TSParameterProperty => {
                self.modifiers(node);
                self.item(tree.parameter(node));
            }
            kind if kind.is_type_syntax() => self.type_fields(node),
            _ => self.misplaced = Some(node),
        }
    }

    pub fn type_declaration(&mut self, node: NodeId) {
        use Kind::*;
        let tree = self.tree;
        if tree.kind(node).is_flow() {
            return self.flow_declaration(node);
        }
        self.modifiers(node);
        self.keyword_if(tree.has(node, Flags::IS_EXPORT), "export");
        match tree.kind(node) {
            TSInterfaceDeclaration => {
                self.named("interface", node);
                self.heritage("extends", tree.extends(node));
                self.space();
                self.type_node(tree.body(node));
            }
            TSTypeAliasDeclaration => {
                self.named("type", node);
                self.spaced(" = ");
                self.type_node(tree.type_annotation(node));
            }
            TSEnumDeclaration => {
                self.named("enum", node);
                self.spaced(" {");
                self.comma_list(tree.span(node), tree.members(node), " ", Self::type_node);
                self.push("}");
            }
            TSModuleDeclaration => {
                self.named(if tree.op(node) == Op::Global { "" } else { tree.op(node).as_str() }, node);
                let mut body = tree.body(node);
                while tree.kind(body) == TSModuleDeclaration {
                    self.push(".");
                    self.expression(tree.id(body));
                    body = tree.body(body);
                }
                if body.is_some() {
                    self.space();
                    self.block(body);
                }
            }
            TSImportEqualsDeclaration => {
                self.keyword("import");
                self.kind_of_import(node);
                self.expression(tree.id(node));
                self.initializer(tree.module_reference(node), Forbid::empty());
            }
            TSExportAssignment => {
                self.token("export");
                self.initializer(tree.expression(node), Forbid::empty());
            }
            TSNamespaceExportDeclaration => self.named("export as namespace", node),
            _ => self.misplaced = Some(node),
        }
    }

    pub fn named(&mut self, keyword: &str, node: NodeId) {
        self.keyword_if(!keyword.is_empty(), keyword);
        self.no_line_break = self.out.len();
        self.expression(self.tree.id(node));
        self.type_arguments_of(node);
    }

    /// `keyword Type`, with spaces around the keyword, if there is a type.
    pub fn clause(&mut self, keyword: &str, node: NodeId) {
        if node.is_some() {
            self.infix(keyword);
            self.type_node(self.unwrapped(node));
        }
    }

    pub fn enclosed(&mut self, open: &str, types: &[NodeId], close: &str) {
        self.token(open);
        self.joined(types, ", ", Self::type_node);
        self.push(close);
    }

    pub fn type_member(&mut self, node: NodeId) {
        self.node(node, |this| this.type_fields(node));
        if self.last_byte() != b',' {
            self.terminate();
        }
    }

    pub fn type_fields(&mut self, node: NodeId) {
        use Kind::*;
        let tree = self.tree;
        let inner = tree.type_annotation_if_any(node);
        if tree.kind(node).is_flow() {
            return self.flow_type(node);
        }
        if tree.kind(node).is_type_syntax() {
            self.modifiers(node);
        }
        match tree.kind(node) {
            TSThisType => self.token("this"),
            TSBigIntKeyword => self.token("bigint"),
            kind if kind.info().babel_name.ends_with("Keyword") => {
                let name = kind.info().babel_name;
                self.token(&name["TS".len()..name.len() - "Keyword".len()].to_ascii_lowercase());
            }
            TSTypeParameterDeclaration => {
                // The comma keeps `<T>(a) => b` from being a JSX tag.
                let is_ambiguous =
                    tree.kind(tree.parent(node)) == ArrowFunctionExpression && tree.params(node).len() == 1;
                self.enclosed("<", tree.params(node), if is_ambiguous { ",>" } else { ">" });
            }
            TSTypeParameterInstantiation => self.enclosed("<", tree.params(node), ">"),
            TSTypeParameter => {
                self.keyword_if(tree.has(node, Flags::IN), "in");
                self.keyword_if(tree.has(node, Flags::OUT), "out");
                self.name(node);
                self.clause(
                    if tree.kind(tree.parent(node)) == TSMappedType { "in" } else { "extends" },
                    tree.constraint(node),
                );
                self.clause("=", tree.default_type(node));
            }
            TSTypeReference | TSExpressionWithTypeArguments | TSTypeQuery => {
                self.keyword_if(tree.kind(node) == TSTypeQuery, "typeof");
                self.type_node(tree.type_name_if_any(node).get().unwrap_or(tree.expression_if_any(node)));
                self.type_arguments_of(node);
            }
            TSQualifiedName => self.joined(&[tree.left(node), tree.right(node)], ".", Self::expression),
            TSExternalModuleReference => self.enclosed("require(", &[tree.expression(node)], ")"),
            TSEnumMember => {
                self.expression(tree.id(node));
                self.initializer(tree.init(node), Forbid::empty());
            }
            TSInterfaceBody | TSTypeLiteral => self.braced(node, &[], tree.members(node), Self::type_member),
            TSPropertySignature => {
                self.key(node);
                self.pattern_type(node);
            }
            TSMethodSignature => {
                self.keyword_if(tree.op(node) != Op::Method, tree.op(node).as_str());
                self.key(node);
                self.type_marks(node);
                self.signature(node);
            }
            TSCallSignatureDeclaration | TSConstructSignatureDeclaration => {
                self.keyword_if(tree.kind(node) == TSConstructSignatureDeclaration, "new");
                self.signature(node);
            }
            TSIndexSignature => {
                self.enclosed("[", tree.params(node), "]");
                self.annotation(inner);
            }
            TSFunctionType | TSConstructorType => {
                self.keyword_if(tree.kind(node) == TSConstructorType, "new");
                self.parameters(node);
                self.clause("=>", tree.return_type(node));
            }
            TSTypePredicate => {
                self.keyword_if(tree.has(node, Flags::ASSERTS), "asserts");
                self.type_node(tree.parameter(node));
                self.clause("is", inner);
            }
            TSImportType => {
                let arguments = [tree.argument(node), tree.options(node)];
                self.enclosed("import(", &arguments[..1 + usize::from(arguments[1].is_some())], ")");
                self.push(if tree.qualifier(node).is_some() { "." } else { "" });
                self.type_node(tree.qualifier(node));
                self.type_arguments_of(node);
            }
            TSArrayType | TSIndexedAccessType => {
                self.type_node(tree.element_type_if_any(node).get().unwrap_or(tree.object_type_if_any(node)));
                self.enclosed("[", &[tree.index_type_if_any(node)], "]");
            }
            TSTupleType => self.enclosed("[", tree.types(node), "]"),
            TSNamedTupleMember => {
                self.expression(tree.label(node));
                self.type_marks(node);
                self.annotation(tree.element_type(node));
            }
            TSOptionalType => self.enclosed("", &[inner], "?"),
            TSRestType => self.enclosed("...", &[inner], ""),
            TSParenthesizedType => self.enclosed("(", &[inner], ")"),
            TSUnionType | TSIntersectionType => {
                let separator = if tree.kind(node) == TSUnionType { " | " } else { " & " };
                self.push(if tree.types(node).len() == 1 { separator.trim_start() } else { "" });
                self.joined(tree.types(node), separator, Self::type_node);
            }
            TSConditionalType => {
                self.type_node(tree.check_type(node));
                self.clause("extends", tree.extends_type(node));
                self.clause("?", tree.true_type(node));
                self.clause(":", tree.false_type(node));
            }
            TSInferType => {
                self.keyword("infer");
                self.type_node(tree.type_parameter(node));
            }
            TSTypeOperator => {
                self.keyword(tree.op(node).as_str());
                self.type_node(inner);
            }
            TSMappedType => self.mapped_type(node),
            TSLiteralType if tree.kind(tree.literal(node)) == TemplateLiteral => {
                self.template(tree.literal(node), Self::type_node)
            }
            TSLiteralType => self.expression(tree.literal(node)),
            kind if kind.is_type_syntax() => self.misplaced = Some(node),
            _ => self.expression(node),
        }
    }

    fn mapped_type(&mut self, node: NodeId) {
        let tree = self.tree;
        let (readonly, optional) = (tree.left(node), tree.right(node));
        self.spaced("{ ");
        self.push(tree.op(readonly).as_str());
        self.keyword_if(readonly.is_some(), "readonly");
        self.push("[");
        self.type_node(tree.type_parameter(node));
        self.clause("as", tree.name_type(node));
        self.push("]");
        self.push(tree.op(optional).as_str());
        self.push(if optional.is_some() { "?" } else { "" });
        self.annotation(tree.type_annotation(node));
        self.spaced(" }");
    }
}
