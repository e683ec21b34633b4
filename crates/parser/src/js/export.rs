//! Export declarations.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, Name, NodeId, Op, Shape, Span, names};

use super::Position;
use super::import::Specifier;
use crate::SourceType;
use crate::declarations::ScopeKind;
use crate::lexer::TokenKind as T;
use crate::parser::{Context, Parsed, Parser};

impl Parser<'_> {
    /// From `export`. `decorators` are those that came before it, at `start`.
    pub(crate) fn parse_export(&mut self, position: Position, start: u32, decorators: List) -> Parsed {
        self.check_module_position(position)?;
        self.bump();
        if self.options.typescript
            && decorators == List::EMPTY
            && let Some(node) = self.parse_typescript_export(start)?
        {
            return Ok(node);
        }
        let is_default_from = self.at_default_specifier();
        if self.at(T::Default) && !is_default_from {
            return self.parse_export_default(position, start, decorators);
        }
        if decorators != List::EMPTY || self.at(T::At) {
            let class = self.parse_exported_decorated_class(start, decorators, true)?;
            return self.finish_exported_declaration(start, class);
        }
        if self.at_component_or_hook() {
            return self.parse_exported_component_or_hook(position, start, false);
        }
        let mut op = Op::Value;
        if self.has_types() && self.at_word(names::TYPE) && matches!(self.peek().kind, T::OpenBrace | T::Star) {
            self.bump();
            op = Op::Type;
        }
        if is_default_from || matches!(self.token.kind, T::OpenBrace | T::Star) {
            return self.parse_export_specifiers(start, op);
        }
        if self.options.flow && self.at_word(names::DECLARE) {
            return self.fail_here("Flow writes this as `declare export`.");
        }
        match self.parse_declaration(position)? {
            Some(declaration) => self.finish_exported_declaration(start, declaration),
            None => self.expected("a declaration, `default`, `*` or `{`"),
        }
    }

    /// Whether this is the `a` of `export a from "b"`.
    fn at_default_specifier(&mut self) -> bool {
        self.options.export_default_from
            && matches!(self.token.kind, T::Identifier | T::Default)
            && !(self.options.typescript && self.at_word(names::TYPE))
            && self.look_ahead(|this| {
                this.bump();
                this.at(T::Comma) || this.at_word(names::FROM) && this.peek().kind == T::String
            })
    }

    pub(crate) fn finish_exported_declaration(&mut self, start: u32, declaration: NodeId) -> Parsed {
        if matches!(self.tree.op(declaration), Op::Using | Op::AwaitUsing) {
            return self.fail_at(declaration, "A `using` declaration cannot be exported.");
        }
        if !self.options.typescript {
            for identifier in self.tree.bound_identifiers(declaration) {
                self.add_export(self.tree.name(identifier), self.tree.span(identifier))?;
            }
        }
        let kind = self.tree.kind(declaration);
        let is_type = kind.is_type_only() && !matches!(kind, Kind::TSDeclareFunction | Kind::EnumDeclaration)
            || self.tree.has(declaration, Flags::DECLARE);
        let (specifiers, source, attributes) = (List::EMPTY, NodeId::NONE, List::EMPTY);
        Ok(self.finish(
            start,
            ExportNamedDeclaration { declaration, specifiers, source, attributes }.op(if is_type {
                Op::Type
            } else {
                Op::Value
            }),
        ))
    }

    fn parse_export_default(&mut self, position: Position, start: u32, decorators: List) -> Parsed {
        self.add_export(names::DEFAULT, self.token.span())?;
        self.bump();
        let inner = self.token.start;
        let declaration = match self.kind() {
            kind if kind == T::At || decorators != List::EMPTY => {
                self.parse_exported_decorated_class(start, decorators, false)?
            }
            T::Function => self.parse_function_declaration(inner, Flags::empty(), false)?,
            T::Class => self.parse_class_declaration(inner, List::EMPTY, Flags::empty(), false)?,
            T::Identifier if self.at_async_function() => {
                self.bump();
                self.parse_function_declaration(inner, Flags::ASYNC, false)?
            }
            T::Identifier if self.at_abstract_class() => {
                let flags = self.parse_abstract();
                self.parse_class_declaration(inner, List::EMPTY, flags, false)?
            }
            T::Identifier if self.options.typescript && self.at_word(names::INTERFACE) => {
                self.parse_interface(inner)?
            }
            T::Identifier if self.at_component_or_hook() => {
                return self.parse_exported_component_or_hook(position, start, true);
            }
            T::Enum if self.options.flow => self.parse_flow_enum(inner)?,
            _ => {
                let expression = self.parse_assignment()?;
                self.semicolon()?;
                expression
            }
        };
        Ok(self.finish(start, ExportDefaultDeclaration { declaration }.op(Op::Value)))
    }

    pub(crate) fn parse_export_specifiers(&mut self, start: u32, op: Op) -> Parsed {
        let len = self.scratch.len();
        let mut goes_on = true;
        if self.token.kind.is_word() {
            let exported = self.parse_identifier_name()?;
            let specifier = self.finish(self.start_of(exported), ExportDefaultSpecifier { exported });
            self.scratch.push(specifier);
            goes_on = self.eat(T::Comma);
        }
        let star = self.token.start;
        if goes_on && self.eat(T::Star) {
            if self.scratch.len() == len && self.eat_word(names::FROM) {
                let (source, attributes, flags) = self.parse_module_source()?;
                return Ok(self.finish(start, ExportAllDeclaration { source, attributes }.op(op).flags(flags)));
            }
            self.expect_word(names::AS)?;
            let exported = if self.at(T::String) {
                self.module_name_from(self.token).inspect(|_| self.bump())?
            } else {
                self.parse_identifier_name()?
            };
            let specifier = self.finish(star, ExportNamespaceSpecifier { exported });
            self.scratch.push(specifier);
            goes_on = self.eat(T::Comma);
        }
        let needs_source = self.scratch.len() > len;
        let named = if goes_on { self.parse_named_exports(op)? } else { Vec::new() };

        let has_source = needs_source || self.at_word(names::FROM);
        for (Specifier { start, op, first, second }, end) in named {
            let local = if has_source { self.module_name_from(first)? } else { self.variable_from(first)? };
            if !has_source && self.must_be_declared_at_top(local) {
                self.declarations.exported_locals.push(local);
            }
            let exported = self.module_name_from(second.unwrap_or(first))?;
            let specifier = self.tree.add_at(Span::new(start, end), ExportSpecifier { local, exported }.op(op));
            self.scratch.push(specifier);
        }
        for index in len..self.scratch.len() {
            let exported = self.tree.exported(self.scratch[index]);
            let name = self.key_name(exported);
            self.add_export(name, self.tree.span(exported))?;
        }
        let specifiers = self.take_list(len);
        let (source, attributes, flags) = if has_source {
            self.expect_word(names::FROM)?;
            self.parse_module_source()?
        } else {
            self.semicolon()?;
            Default::default()
        };
        let node = self.finish(
            start,
            ExportNamedDeclaration { declaration: NodeId::NONE, specifiers, source, attributes }.op(op).flags(flags),
        );
        self.check_json_module(node)
    }

    /// For the `a` of `export { a }`.
    fn must_be_declared_at_top(&self, local: NodeId) -> bool {
        match self.declarations.scope() {
            scope if !self.options.flow => scope == ScopeKind::Program && !self.is(Context::AMBIENT),
            _ if self.options.source_type != SourceType::Module => false,
            ScopeKind::Namespace => !self.declarations.is_declared(self.tree.name(local)),
            _ => true,
        }
    }

    /// The contents of `{ ... }`, each with its end. Only what follows tells whether they are variables.
    fn parse_named_exports(&mut self, op: Op) -> Parsed<Vec<(Specifier, u32)>> {
        self.expect(T::OpenBrace)?;
        let mut named = Vec::new();
        self.comma_list(T::CloseBrace, |this| {
            let specifier = this.parse_specifier(op)?;
            if this.options.flow && specifier.op != Op::Value {
                let span = Span::new(specifier.start, this.previous_end);
                return this.fail(span, "Flow cannot mark one name of an export. Use `export type { … }`.");
            }
            named.push((specifier, this.previous_end));
            Ok(NodeId::NONE)
        })?;
        Ok(named)
    }

    /// TypeScript may export a type and a value under one name, and each module that Flow declares has its own.
    pub(crate) fn add_export(&mut self, name: Name, span: Span) -> Parsed<()> {
        let is_in_declared_module = self.declarations.scope() == ScopeKind::Namespace;
        if self.options.typescript || is_in_declared_module || self.declarations.exported.insert(name) {
            return Ok(());
        }
        self.fail(span, format!("`{}` has already been exported.", self.tree.names.text(name)))
    }

    pub(crate) fn check_exported_locals(&mut self) -> Parsed<()> {
        let is_missing = |&&local: &&NodeId| !self.declarations.is_declared(self.tree.name(local));
        match self
            .declarations
            .exported_locals
            .iter()
            .find(is_missing)
            .filter(|_| !self.options.allow_undeclared_exports)
        {
            Some(&local) => {
                self.fail_at(local, format!("`{}` is exported, but not declared.", self.tree.name_text(local)))
            }
            None => Ok(()),
        }
    }
}
