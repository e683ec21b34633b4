//! The statements of TypeScript: interfaces, aliases, enums, namespaces, `declare`, and its imports and exports.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, NodeId, Op, Shape, names};

use crate::declarations::{Declared, ScopeKind};
use crate::js::Position;
use crate::lexer::TokenKind as T;
use crate::parser::{Context, Parsed, Parser};

impl Parser<'_> {
    /// Reads a declaration of TypeScript's own, if one starts here.
    pub(crate) fn parse_typescript_declaration(&mut self) -> Parsed<Option<NodeId>> {
        let first = self.token;
        if matches!(first.kind, T::Enum | T::Const) {
            return self.parse_enum().map(Some);
        }
        let may_start = matches!(
            first.name,
            names::INTERFACE
                | names::TYPE
                | names::NAMESPACE
                | names::MODULE
                | names::GLOBAL
                | names::ABSTRACT
                | names::DECLARE
        );
        if !may_start || !self.at_word(first.name) {
            return Ok(None);
        }
        let next = self.peek();
        Ok(Some(match (first.name, next.kind) {
            (names::GLOBAL, T::OpenBrace) => self.parse_namespace()?,
            _ if next.is_after_newline() => return Ok(None),
            (names::INTERFACE, T::Identifier) => self.parse_interface(first.start)?,
            (names::TYPE, T::Identifier) if !self.is_cast_of_word() => self.parse_type_alias()?,
            (names::NAMESPACE | names::MODULE, T::Identifier) if !self.is_cast_of_word() => self.parse_namespace()?,
            (names::MODULE, T::String) => self.parse_namespace()?,
            (names::ABSTRACT, T::Class) => {
                let flags = self.parse_abstract();
                self.parse_class_declaration(first.start, List::EMPTY, flags, true)?
            }
            (names::DECLARE, T::Identifier | T::Var | T::Const | T::Function | T::Class | T::Enum)
                if !self.is_cast_of_word() =>
            {
                self.parse_declare()?
            }
            _ => return Ok(None),
        }))
    }

    /// Whether the current word is a variable in an expression such as `type as string`.
    fn is_cast_of_word(&mut self) -> bool {
        self.look_ahead(|this| {
            this.bump();
            this.at_cast() && !matches!(this.peek().kind, T::Assign | T::Less | T::OpenBrace | T::Dot)
        })
    }

    fn parse_declare(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let is_repeated = self.at_word(names::DECLARE);
        let declaration = self.in_context(self.context | Context::AMBIENT, |this| {
            if is_repeated { Ok(None) } else { this.parse_declaration(Position::Block) }
        })?;
        let Some(declaration) = declaration.filter(|&node| !matches!(self.tree.op(node), Op::Using | Op::AwaitUsing))
        else {
            return self.expected("a variable, function, class, type, enum or namespace after `declare`");
        };
        self.tree.add_flags(declaration, Flags::DECLARE);
        self.move_start(declaration, start);
        Ok(declaration)
    }

    /// What is only declared can have a value only if it is a constant, and the value a literal or a member of an enum.
    pub(crate) fn check_ambient_initializer(&mut self, value: NodeId, is_untyped_constant: bool) -> Parsed<()> {
        fn is_constant(tree: &shinar_ast::Tree, node: NodeId) -> bool {
            match tree.kind(node) {
                Kind::TemplateLiteral => tree.expressions(node).is_empty(),
                Kind::UnaryExpression => tree.op(node) == Op::Minus && tree.kind(tree.argument(node)).is_primitive(),
                Kind::MemberExpression => {
                    let is_name =
                        tree.kind(tree.object(node)) == Kind::Identifier || is_constant(tree, tree.object(node));
                    is_name && (!tree.has(node, Flags::COMPUTED) || is_constant(tree, tree.property(node)))
                }
                kind => kind.is_primitive(),
            }
        }
        if is_untyped_constant && is_constant(self.tree, value) {
            return Ok(());
        }
        self.fail_at(value, "What is only declared cannot have this initializer.")
    }

    /// From `interface`.
    pub(crate) fn parse_interface(&mut self, start: u32) -> Parsed {
        self.bump();
        let id = self.parse_unreserved_name()?;
        self.declare(id, Declared::INTERFACE)?;
        let (type_parameters, extends, body) = self.type_syntax(|this| {
            let type_parameters = this.parse_class_type_parameters()?;
            let extends = if this.at(T::Extends) { this.parse_heritage_list()? } else { List::EMPTY };
            let (body_start, members) = (this.token.start, this.parse_type_members()?);
            Ok((type_parameters, extends, this.finish(body_start, TSInterfaceBody { members })))
        })?;
        let node = self.finish(start, TSInterfaceDeclaration { id, body });
        self.tree.set_type_parameters(node, type_parameters);
        self.tree.set_child_list(node, Field::Extends, extends);
        Ok(node)
    }

    fn parse_type_alias(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let id = self.parse_unreserved_name()?;
        self.declare(id, Declared::TYPE_ALIAS)?;
        let (type_parameters, type_annotation) = self.type_syntax(|this| {
            let type_parameters = this.parse_optional_type_parameters(Flags::IN | Flags::OUT)?;
            this.expect(T::Assign)?;
            let is_intrinsic = this.at_word(names::INTRINSIC) && this.peek().kind != T::Dot;
            Ok((type_parameters, if is_intrinsic { this.leaf(TSIntrinsicKeyword {}) } else { this.parse_type()? }))
        })?;
        self.semicolon()?;
        let node = self.finish(start, TSTypeAliasDeclaration { id, type_annotation });
        self.tree.set_type_parameters(node, type_parameters);
        Ok(node)
    }

    fn parse_enum(&mut self) -> Parsed {
        let start = self.token.start;
        let (flags, ways) =
            if self.eat(T::Const) { (Flags::CONST, Declared::CONST_ENUM) } else { (Flags::empty(), Declared::ENUM) };
        self.bump();
        let id = self.parse_identifier()?;
        self.declare(id, ways)?;
        self.expect(T::OpenBrace)?;
        let (members, _) = self.comma_list(T::CloseBrace, |this| {
            let id = if this.at(T::String) { this.parse_literal()? } else { this.parse_identifier_name()? };
            let init = if this.eat(T::Assign) { this.parse_assignment()? } else { NodeId::NONE };
            Ok(this.finish(this.start_of(id), TSEnumMember { id, init }))
        })?;
        Ok(self.finish(start, TSEnumDeclaration { id, members }.flags(flags)))
    }

    /// From `namespace`, `module` or `global`.
    fn parse_namespace(&mut self) -> Parsed {
        let start = self.token.start;
        let op = match self.token.name {
            names::GLOBAL => Op::Global,
            names::MODULE => Op::Module,
            _ => Op::Namespace,
        };
        if op != Op::Global {
            self.bump();
        }
        if op == Op::Global || self.at(T::String) {
            let id = if op == Op::Global { self.parse_identifier_name()? } else { self.parse_literal()? };
            let body = if self.at(T::OpenBrace) {
                self.parse_namespace_block()?
            } else {
                self.semicolon().and(Ok(NodeId::NONE))?
            };
            return Ok(self.finish(start, TSModuleDeclaration { id, body }.op(op)));
        }
        let namespace = self.parse_dotted_namespace(start, op)?;
        self.declare(self.tree.id(namespace), Declared::MERGING)?;
        Ok(namespace)
    }

    fn parse_dotted_namespace(&mut self, start: u32, op: Op) -> Parsed {
        let id = self.parse_identifier()?;
        let body = if self.eat(T::Dot) {
            self.nested(|this| this.parse_dotted_namespace(this.token.start, op))
                .inspect(|&inner| self.note_binding(self.tree.id(inner)))?
        } else {
            self.parse_namespace_block()?
        };
        Ok(self.finish(start, TSModuleDeclaration { id, body }.op(op)))
    }

    fn parse_namespace_block(&mut self) -> Parsed {
        let start = self.token.start;
        self.expect(T::OpenBrace)?;
        let statements = self.in_context(self.context & (Context::STRICT | Context::AMBIENT), |this| {
            this.in_scope(ScopeKind::Namespace, |this| {
                this.parse_statements(Position::Top, |kind| matches!(kind, T::CloseBrace | T::End))
            })
        })?;
        self.expect(T::CloseBrace)?;
        Ok(self.finish(start, TSModuleBlock { statements }))
    }

    /// Whether this `import` starts `import a = ...` or `import type a = ...`.
    pub(crate) fn at_import_equals(&mut self) -> bool {
        self.look_ahead(|this| {
            this.bump();
            let may_be_type = this.at_word(names::TYPE);
            this.eat(T::Identifier)
                && (this.at(T::Assign) || may_be_type && this.eat(T::Identifier) && this.at(T::Assign))
        })
    }

    /// From `import`.
    pub(crate) fn parse_import_equals(&mut self, start: u32, flags: Flags) -> Parsed {
        self.bump();
        let op = if self.peek().kind != T::Assign && self.eat_word(names::TYPE) { Op::Type } else { Op::Value };
        let id = self.parse_import_binding()?;
        self.expect(T::Assign)?;
        let reference_start = self.token.start;
        let module_reference = if self.at_word(names::REQUIRE) && self.peek().kind == T::OpenParen {
            self.bump();
            self.bump();
            let expression = self.parse_string()?;
            self.expect(T::CloseParen)?;
            self.finish(reference_start, TSExternalModuleReference { expression })
        } else if op == Op::Type {
            return self.fail_here("An alias cannot be imported with `import type`.");
        } else {
            let first = self.parse_identifier()?;
            self.parse_qualified_name(first)?
        };
        self.semicolon()?;
        Ok(self.finish(start, TSImportEqualsDeclaration { id, module_reference }.flags(flags).op(op)))
    }

    /// After `export`: reads `import a = b`, `= value` or `as namespace a`, if that follows.
    pub(crate) fn parse_typescript_export(&mut self, start: u32) -> Parsed<Option<NodeId>> {
        if self.at(T::Import) {
            return self.parse_import_equals(start, Flags::IS_EXPORT).map(Some);
        }
        if self.eat(T::Assign) {
            let expression = self.parse_expression()?;
            self.semicolon()?;
            return Ok(Some(self.finish(start, TSExportAssignment { expression })));
        }
        if !self.eat_word(names::AS) {
            return Ok(None);
        }
        self.expect_word(names::NAMESPACE)?;
        let id = self.parse_unreserved_name()?;
        self.semicolon()?;
        Ok(Some(self.finish(start, TSNamespaceExportDeclaration { id })))
    }
}
