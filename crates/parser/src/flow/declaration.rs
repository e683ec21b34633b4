//! The statements of Flow: aliases, interfaces, and all that starts with `declare`.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, NodeId, Op, Shape, Span, names};

use super::object::Owner;
use crate::declarations::{Declared, ScopeKind};
use crate::js::Position;
use crate::lexer::TokenKind as T;
use crate::parser::{Context, Parsed, Parser};

impl Parser<'_> {
    /// Reads a declaration of Flow's own, if one starts here.
    pub(crate) fn parse_flow_declaration(&mut self) -> Parsed<Option<NodeId>> {
        let start = self.token.start;
        if self.at(T::Enum) {
            return self.parse_flow_enum(start).map(Some);
        }
        let word = self.token.name;
        if !self.at_word(word) || !matches!(word, names::TYPE | names::OPAQUE | names::INTERFACE | names::DECLARE) {
            return Ok(None);
        }
        let next = self.peek();
        Ok(Some(match (word, next.kind) {
            (names::DECLARE, T::Identifier | T::Class | T::Function | T::Var | T::Const | T::Export | T::Enum) => {
                self.bump();
                self.parse_declared(start)?
            }
            (names::INTERFACE, kind) if kind == T::Identifier || kind.is_word() && self.is(Context::STRICT) => {
                self.parse_flow_interface(start, Kind::InterfaceDeclaration)?
            }
            (names::DECLARE | names::INTERFACE, _) => return Ok(None),
            (_, T::Identifier) => self.parse_alias(start, false)?,
            _ => return Ok(None),
        }))
    }

    /// From `type` or `opaque`.
    fn parse_alias(&mut self, start: u32, is_declared: bool) -> Parsed {
        let is_opaque = self.eat_word(names::OPAQUE);
        self.expect_word(names::TYPE)?;
        if !is_opaque {
            self.check_identifier(self.token)?;
        }
        let id = self.parse_type_name()?;
        self.declare_any_word(id)?;
        let (type_parameters, constraint, right) = self.type_syntax(|this| {
            let type_parameters = this.parse_optional_flow_type_parameters()?;
            let constraint = if is_opaque && this.eat(T::Colon) { this.parse_flow_type()? } else { NodeId::NONE };
            if is_opaque && is_declared {
                return Ok((type_parameters, constraint, NodeId::NONE));
            }
            this.expect(T::Assign)?;
            Ok((type_parameters, constraint, this.parse_flow_type()?))
        })?;
        self.semicolon()?;
        Ok(match (is_opaque, is_declared) {
            (false, false) => self.finish(start, TypeAlias { id, type_parameters, right }),
            (false, true) => self.finish(start, DeclareTypeAlias { id, type_parameters, right }),
            (true, false) => self.finish(start, OpaqueType { id, type_parameters, constraint, right }),
            (true, true) => self.finish(start, DeclareOpaqueType { id, type_parameters, constraint, right }),
        })
    }

    /// From `interface` or `class`.
    fn parse_flow_interface(&mut self, start: u32, kind: Kind) -> Parsed {
        let is_class = kind == Kind::DeclareClass;
        self.bump();
        if is_class {
            self.check_identifier(self.token)?;
        }
        let id = self.parse_type_name()?;
        match is_class {
            true => self
                .declare(id, if self.hoists_functions() { Declared::FLOW_CLASS } else { Declared::SLOPPY_FUNCTION })?,
            false => self.declare_any_word(id)?,
        }
        let type_parameters = self.parse_optional_flow_type_parameters()?;
        let mut parents = Vec::new();
        for (word, field) in [("extends", Field::Extends), ("mixins", Field::Mixins), ("implements", Field::Implements)]
        {
            if self.tree.names.text(self.token.name) != word || !is_class && field != Field::Extends {
                continue;
            }
            let list = self.parse_flow_heritage(Kind::InterfaceExtends)?;
            if let ([_, second, ..], true) = (self.tree.items(list), is_class && field == Field::Extends) {
                return self.fail_at(*second, "A class can only extend one other.");
            }
            parents.push((field, list));
        }
        let body = self.parse_flow_object_type(if is_class { Owner::Class } else { Owner::Interface })?;
        let node = self.finish(start, DeclareClass { id, body });
        self.tree.set_kind(node, kind);
        self.tree.set_type_parameters(node, type_parameters);
        parents.into_iter().for_each(|(field, list)| self.tree.set_child_list(node, field, list));
        Ok(node)
    }

    /// After `declare`, or after `declare export`.
    fn parse_declared(&mut self, start: u32) -> Parsed {
        match self.kind() {
            T::Class => self.parse_flow_interface(start, Kind::DeclareClass),
            T::Function => self.parse_declared_function(start),
            T::Export => self.parse_declared_export(start),
            T::Enum => self.parse_flow_enum(start).inspect(|&node| self.tree.set_kind(node, Kind::DeclareEnum)),
            kind if kind == T::Var || self.options.newer_flow && (kind == T::Const || self.at_word(names::LET)) => {
                self.bump();
                let id = self.parse_identifier()?;
                self.declare(id, Declared::VAR)?;
                self.parse_type_of(id)?;
                self.semicolon()?;
                Ok(self.finish(start, DeclareVariable { id }))
            }
            _ if self.eat_word(names::MODULE) => self.parse_declared_module(start),
            _ if self.at_word(names::INTERFACE) => self.parse_flow_interface(start, Kind::DeclareInterface),
            _ if self.at_word(names::TYPE) || self.at_word(names::OPAQUE) => self.parse_alias(start, true),
            _ => self.expected("`var`, `function`, `class`, `type`, `interface`, `module` or `export`"),
        }
    }

    fn parse_declared_function(&mut self, start: u32) -> Parsed {
        self.bump();
        let id = self.parse_identifier()?;
        self.declare(id, Declared::FLOW_SIGNATURE)?;
        let signature = self.token.start;
        let type_parameters = self.parse_optional_flow_type_parameters()?;
        let params = self.parse_type_params_in_parentheses()?;
        let (return_type, predicate) = self.parse_type_and_predicate(false)?;
        let type_annotation = self.function_type(signature, type_parameters, params, return_type);
        let annotation = self.finish(signature, TypeAnnotation { type_annotation });
        self.tree.set_type_annotation(id, annotation);
        self.extend(id);
        self.semicolon()?;
        Ok(self.finish(start, DeclareFunction { id, predicate }))
    }

    /// After `module`.
    fn parse_declared_module(&mut self, start: u32) -> Parsed {
        if self.eat(T::Dot) {
            let exports = self.tree.names.intern("exports");
            self.expect_word(exports)?;
            let type_annotation = self.parse_flow_annotation()?;
            self.semicolon()?;
            return Ok(self.finish(start, DeclareModuleExports { type_annotation }));
        }
        if self.declarations.scope() == ScopeKind::Namespace {
            return self.fail(Span::new(start, self.previous_end), "`declare module` cannot be inside another.");
        }
        let id = if self.at(T::String) { self.parse_literal()? } else { self.parse_unreserved_name()? };
        let body = self.in_scope(ScopeKind::Namespace, Self::parse_declared_module_body)?;
        let is_of_es = |&&node: &&NodeId| match self.tree.kind(node) {
            Kind::DeclareExportDeclaration => {
                !matches!(self.tree.kind(self.tree.declaration(node)), Kind::TypeAlias | Kind::InterfaceDeclaration)
            }
            kind => kind == Kind::DeclareExportAllDeclaration,
        };
        let has_exports = self.tree.statements(body).iter().any(|node| is_of_es(&node));
        let assignments = self
            .tree
            .statements(body)
            .iter()
            .filter(|&&node| self.tree.kind(node) == Kind::DeclareModuleExports)
            .count();
        if assignments + usize::from(has_exports) > 1 {
            return self
                .fail_at(id, "A module can have one `declare module.exports`, or `declare export`s, but not both.");
        }
        Ok(self.finish(start, DeclareModule { id, body }.op(if has_exports { Op::Module } else { Op::Script })))
    }

    fn parse_declared_module_body(&mut self) -> Parsed {
        let (start, len) = (self.token.start, self.scratch.len());
        self.expect(T::OpenBrace)?;
        while !self.eat(T::CloseBrace) {
            let inner = self.token.start;
            let statement = if self.at(T::Import) {
                self.parse_import(Position::Top)?
            } else {
                self.expect_word(names::DECLARE).and_then(|()| self.parse_declared(inner))?
            };
            if self.tree.kind(statement) == Kind::ImportDeclaration && self.tree.op(statement) == Op::Value {
                return self.fail_at(statement, "A declared module can only use `import type` and `import typeof`.");
            }
            self.scratch.push(statement);
        }
        let statements = self.take_list(len);
        Ok(self.finish(start, BlockStatement { directives: List::EMPTY, statements }))
    }

    /// From `export`.
    fn parse_declared_export(&mut self, start: u32) -> Parsed {
        self.bump();
        let flags = if self.eat(T::Default) { Flags::DEFAULT } else { Flags::empty() };
        let (inner, is_in_module) = (self.token.start, self.declarations.scope() == ScopeKind::Namespace);
        let declaration = match self.kind() {
            T::Function | T::Class => self.parse_declared(inner)?,
            _ if !flags.is_empty() => self.parse_flow_type().and_then(|exported| self.semicolon().and(Ok(exported)))?,
            T::Var | T::Enum => self.parse_declared(inner)?,
            T::Const if self.options.newer_flow => self.parse_declared(inner)?,
            T::OpenBrace | T::Star => return self.parse_declared_export_list(start, Op::Value),
            _ if self.at_word(names::OPAQUE) => self.parse_declared(inner)?,
            _ if is_in_module && self.at_word(names::TYPE) && matches!(self.peek().kind, T::Star | T::OpenBrace) => {
                self.bump();
                return self.parse_declared_export_list(start, Op::Type);
            }
            _ if is_in_module && self.at_word(names::INTERFACE) => {
                self.parse_flow_interface(inner, Kind::InterfaceDeclaration)?
            }
            _ if is_in_module && self.at_word(names::TYPE) => self.parse_alias(inner, false)?,
            _ => return self.expected("`var`, `function`, `class`, `opaque type`, `default`, `*` or `{`"),
        };
        Ok(self.finish(
            start,
            DeclareExportDeclaration {
                declaration,
                specifiers: List::EMPTY,
                source: NodeId::NONE,
                attributes: List::EMPTY,
            }
            .flags(flags),
        ))
    }

    fn parse_declared_export_list(&mut self, start: u32, op: Op) -> Parsed {
        let node = self.parse_export_specifiers(start, op)?;
        let is_all = self.tree.kind(node) == Kind::ExportAllDeclaration;
        self.tree
            .set_kind(node, if is_all { Kind::DeclareExportAllDeclaration } else { Kind::DeclareExportDeclaration });
        Ok(node)
    }
}
