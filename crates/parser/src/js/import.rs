//! Import declarations, and the specifiers and attributes that exports share with them.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, NodeId, Op, Shape, names};

use super::Position;
use crate::SourceType;
use crate::declarations::Declared;
use crate::lexer::{Token, TokenKind as T};
use crate::parser::{Parsed, Parser};

/// `first`, `first as second`, or either after `type`.
pub(super) struct Specifier {
    pub start: u32,
    pub op: Op,
    pub first: Token,
    pub second: Option<Token>,
}

impl Parser<'_> {
    pub(crate) fn check_module_position(&mut self, position: Position) -> Parsed<()> {
        let in_namespace = self.declarations.scope() == crate::declarations::ScopeKind::Namespace;
        match position {
            _ if self.options.allow_import_export_everywhere => Ok(()),
            Position::Top if self.options.source_type == SourceType::Module || in_namespace => Ok(()),
            Position::Top
                if self.options.flow
                    && matches!(self.peek().name, names::TYPE | names::TYPEOF | names::OPAQUE | names::INTERFACE) =>
            {
                Ok(())
            }
            Position::Top => self.fail_here("`import` and `export` can only be used with `sourceType: \"module\"`."),
            _ => self.fail_here("`import` and `export` can only be used at the top level."),
        }
    }

    pub(crate) fn parse_import(&mut self, position: Position) -> Parsed {
        let start = self.token.start;
        let is_alias = self.options.typescript && self.at_import_equals();
        if !is_alias || position == Position::Top {
            self.check_module_position(position)?;
        }
        if is_alias {
            return self.parse_import_equals(start, Flags::empty());
        }
        self.bump();
        let op = self.parse_import_kind();
        let len = self.scratch.len();
        if op != Op::Value || !self.at(T::String) {
            self.parse_import_specifiers(op)?;
            self.expect_word(names::FROM)?;
        }
        let specifiers = self.take_list(len);
        let (source, attributes, flags) = self.parse_module_source()?;
        let node = self.finish(start, ImportDeclaration { specifiers, source, attributes }.op(op).flags(flags));

        let kinds = |index: usize| self.tree.kind(self.tree.specifiers(node).get(index).copied().unwrap_or_default());
        match (op, kinds(0), kinds(1)) {
            (Op::Source, Kind::ImportDefaultSpecifier, Kind::Missing)
            | (Op::Defer, Kind::ImportNamespaceSpecifier, _) => {}
            (Op::Source | Op::Defer, ..) => {
                return self.fail_at(node, "Expected `import source name` or `import defer * as name`.");
            }
            (Op::Type, Kind::ImportDefaultSpecifier, second) if second != Kind::Missing && self.options.typescript => {
                return self.fail_at(node, "`import type` can have a default or named imports, but not both.");
            }
            _ => {}
        }
        self.check_json_module(node)
    }

    /// The word after `import`, unless it is the name of the default import.
    fn parse_import_kind(&mut self) -> Op {
        if self.options.flow && self.at(T::Typeof) {
            self.token.kind = T::Identifier;
            self.bump();
            return Op::Typeof;
        }
        let op = match self.token.name {
            _ if !self.at_word(self.token.name) => return Op::Value,
            names::TYPE if self.has_types() => Op::Type,
            names::SOURCE if self.options.source_phase_imports => Op::Source,
            names::DEFER if self.options.deferred_imports => Op::Defer,
            _ => return Op::Value,
        };
        let is_name = self.look_ahead(|this| {
            this.bump();
            this.at(T::Comma) || this.at_word(names::FROM) && this.peek().kind == T::String
        });
        if is_name {
            return Op::Value;
        }
        self.bump();
        op
    }

    fn parse_import_specifiers(&mut self, op: Op) -> Parsed<()> {
        let is_of_flow_types = self.options.flow && matches!(op, Op::Type | Op::Typeof);
        let binding = if is_of_flow_types { Self::parse_flow_import_binding } else { Self::parse_import_binding };
        if self.at(T::Identifier) || is_of_flow_types && self.token.kind.is_word() {
            let local = binding(self)?;
            let specifier = self.finish(self.start_of(local), ImportDefaultSpecifier { local });
            self.scratch.push(specifier);
            if !self.eat(T::Comma) {
                return Ok(());
            }
        }
        let start = self.token.start;
        if self.eat(T::Star) {
            self.expect_word(names::AS)?;
            if op == Op::Type && self.options.flow {
                return self.fail_here("Flow has no `import type *`. Use `import typeof *`.");
            }
            let local = binding(self)?;
            let specifier = self.finish(start, ImportNamespaceSpecifier { local });
            self.scratch.push(specifier);
            return Ok(());
        }
        self.expect(T::OpenBrace)?;
        let (named, _) = self.comma_list(T::CloseBrace, |this| {
            let Specifier { start, op, first, second } = this.parse_specifier(op)?;
            let (imported, word) = (this.module_name_from(first)?, second.unwrap_or(first));
            let is_flow_type = is_of_flow_types || this.options.flow && op != Op::Value;
            if is_flow_type {
                this.check_type_name(word)?;
            }
            let local;
            if is_flow_type && second.is_none() && word.kind != T::String {
                local = this.identifier_from(word);
                this.declare_any_word(local)?;
            } else {
                local = this.variable_from(word)?;
                this.declare_import(local)?;
            }
            Ok(this.finish(start, ImportSpecifier { imported, local }.op(op)))
        })?;
        self.scratch.extend_from_slice(self.tree.items(named));
        Ok(())
    }

    pub(crate) fn parse_import_binding(&mut self) -> Parsed {
        let local = self.parse_identifier()?;
        self.declare_import(local)?;
        Ok(local)
    }

    /// A type of Flow may be named by a keyword, as in `import type switch from "a"`.
    fn parse_flow_import_binding(&mut self) -> Parsed {
        if !self.token.kind.is_word() {
            return self.expected("a name");
        }
        self.check_type_name(self.token)?;
        let local = self.identifier_from(self.token);
        self.token.kind = T::Identifier;
        self.bump();
        self.declare_any_word(local).and(Ok(local))
    }

    fn declare_import(&mut self, local: NodeId) -> Parsed<()> {
        self.declare(local, if self.options.typescript { Declared::IMPORT } else { Declared::LEXICAL })
    }

    /// Any of its words may be `type` or `as`, so only their number tells what they mean.
    pub(super) fn parse_specifier(&mut self, declaration_op: Op) -> Parsed<Specifier> {
        let start = self.token.start;
        let mut words = [self.token; 4];
        let mut count = 0;
        while count < words.len() && (self.token.kind.is_word() || self.at(T::String)) {
            if self.token.kind.is_word() {
                self.token.kind = T::Identifier;
            }
            words[count] = self.token;
            count += 1;
            self.bump();
        }
        let op = match words[0].name {
            names::TYPE if count % 2 == 0 && self.has_types() && words[0].is_word(names::TYPE) => Op::Type,
            names::TYPEOF if count % 2 == 0 && self.options.flow => Op::Typeof,
            _ => Op::Value,
        };
        let is_type = op != Op::Value;
        if is_type && matches!(declaration_op, Op::Type | Op::Typeof) {
            return self.fail(words[0].span(), "The whole declaration is already marked `type`.");
        }
        match words[usize::from(is_type).min(count)..count] {
            [] => self.expected("a name"),
            [first] => Ok(Specifier { start, op, first, second: None }),
            [first, word, second] if word.is_word(names::AS) => {
                Ok(Specifier { start, op, first, second: Some(second) })
            }
            [_, word, ..] => self.fail(word.span(), "Expected `as` and one name, a comma, or `}`."),
        }
    }

    pub(super) fn variable_from(&mut self, token: Token) -> Parsed {
        if token.kind == T::String {
            return self.fail(token.span(), "A string cannot be the name of a variable.");
        }
        self.check_identifier(token)?;
        Ok(self.identifier_from(token))
    }

    /// An imported or exported name, which may be any word, or a string.
    pub(super) fn module_name_from(&mut self, token: Token) -> Parsed {
        if token.kind != T::String {
            return Ok(self.identifier_name_from(token));
        }
        let content = self.text.slice(token.start as usize + 1, token.end as usize - 1);
        let value = shinar_ast::literal::unescape(content, false).unwrap_or_default();
        if value.as_str().is_none() {
            return self.fail(token.span(), "An imported or exported name cannot have a lone surrogate.");
        }
        Ok(self.tree.add_at(token.span(), StringLiteral { raw: shinar_ast::Name::NONE }))
    }

    /// The string after `from`, its attributes, and the semicolon.
    pub(super) fn parse_module_source(&mut self) -> Parsed<(NodeId, List, Flags)> {
        let source = self.parse_string()?;
        let is_assertion = self.at_word(names::ASSERT) && !self.token.is_after_newline();
        let mut attributes = List::EMPTY;
        if is_assertion && !self.options.import_assertions {
            return self.fail_here("Import attributes start with `with`. The older `assert` needs the parser plugin `deprecatedImportAssert`.");
        }
        if is_assertion || self.at(T::With) && !(self.token.is_after_newline() && self.peek().kind == T::OpenParen) {
            self.bump();
            self.expect(T::OpenBrace)?;
            let mut seen = Vec::new();
            (attributes, _) = self.comma_list(T::CloseBrace, |this| {
                let key = if this.at(T::String) { this.parse_literal()? } else { this.parse_identifier_name()? };
                let name = this.key_name(key);
                if seen.contains(&name) {
                    return this.fail_at(key, "This attribute is given twice.");
                }
                seen.push(name);
                this.expect(T::Colon)?;
                let value = this.parse_string()?;
                Ok(this.finish(this.start_of(key), ImportAttribute { key, value }))
            })?;
        }
        self.semicolon()?;
        Ok((source, attributes, if is_assertion { Flags::ASSERT_KEYWORD } else { Flags::empty() }))
    }

    /// A JSON module has nothing but a default export.
    pub(super) fn check_json_module(&mut self, declaration: NodeId) -> Parsed {
        for index in 0..self.tree.attributes(declaration).len() {
            let attribute = self.tree.attributes(declaration)[index];
            let json = self.tree.names.intern("json");
            if !self.is_key(self.tree.key(attribute), names::TYPE) || !self.is_key(self.tree.value(attribute), json) {
                continue;
            }
            let taken = |&specifier: &NodeId| match self.tree.kind(specifier) {
                Kind::ImportSpecifier => self.tree.imported(specifier).get(),
                Kind::ExportSpecifier => self.tree.local(specifier).get(),
                _ => None,
            };
            if let Some(name) = self
                .tree
                .specifiers(declaration)
                .iter()
                .filter_map(taken)
                .find(|&name| !self.is_key(name, names::DEFAULT))
            {
                return self.fail_at(name, "A JSON module only has a `default` export.");
            }
        }
        Ok(declaration)
    }
}
