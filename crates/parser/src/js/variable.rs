//! Variable declarations, and the `for` loops whose heads may hold them.

use shinar_ast::node::*;
use shinar_ast::{Flags, NodeId, Op, Shape, names};

use crate::SourceType;
use crate::declarations::{Declared, ScopeKind};
use crate::lexer::{Token, TokenKind as T};
use crate::parser::{Context, Parsed, Parser};

impl Parser<'_> {
    /// The keyword of the declaration that starts here, if one does.
    pub(crate) fn variable_keyword(&mut self, in_for: bool) -> Option<Op> {
        let is_name_on_line = |token: Token| token.kind == T::Identifier && !token.is_after_newline();
        match self.kind() {
            T::Var | T::Const => Some(self.token.kind.op()),
            _ if self.at_word(names::LET) => {
                let next = self.peek().kind;
                let declares = matches!(next, T::OpenBrace | T::OpenBracket)
                    || next.is_word() && !matches!(next, T::In | T::Instanceof);
                declares.then_some(Op::Let)
            }
            _ if self.at_word(names::USING) => self.look_ahead(|this| {
                this.bump();
                // `for (using of x)` assigns to `using`.
                let is_loop_word = in_for
                    && this.at_word(names::OF)
                    && !matches!(this.peek().kind, T::Assign | T::Colon | T::Semicolon);
                (is_name_on_line(this.token) && !is_loop_word && !this.at_cast()).then_some(Op::Using)
            }),
            _ if self.at_word(names::AWAIT) && self.is(Context::AWAIT) => self.look_ahead(|this| {
                this.bump();
                let is_using = this.at_word(names::USING) && !this.token.is_after_newline();
                (is_using && is_name_on_line(this.peek())).then_some(Op::AwaitUsing)
            }),
            _ => None,
        }
    }

    pub(crate) fn parse_variable_statement(&mut self, start: u32, keyword: Op) -> Parsed {
        let is_misplaced = match self.declarations.scope() {
            ScopeKind::Program => self.options.source_type == SourceType::Script,
            scope => scope == ScopeKind::Switch || self.is(Context::AMBIENT),
        };
        if is_misplaced && matches!(keyword, Op::Using | Op::AwaitUsing) {
            return self.fail_here("`using` cannot stand at the top of a script, or directly in a `case`.");
        }
        let declarations = self.parse_declarators(keyword, false)?;
        self.semicolon()?;
        Ok(self.finish(start, VariableDeclaration { declarations }.op(keyword)))
    }

    fn parse_declarators(&mut self, keyword: Op, in_for: bool) -> Parsed<shinar_ast::List> {
        self.bump();
        if keyword == Op::AwaitUsing {
            self.bump();
        }
        let len = self.scratch.len();
        loop {
            let declarator = self.parse_declarator(keyword, in_for)?;
            self.scratch.push(declarator);
            if !self.eat(T::Comma) {
                return Ok(self.take_list(len));
            }
        }
    }

    #[inline(always)]
    fn parse_declarator(&mut self, keyword: Op, in_for: bool) -> Parsed {
        let start = self.token.start;
        let id = if matches!(keyword, Op::Using | Op::AwaitUsing) {
            self.parse_identifier()?
        } else {
            self.parse_binding()?
        };
        self.declare_pattern(id, if keyword == Op::Var { Declared::VAR } else { Declared::LEXICAL }, false)?;
        let flags =
            if self.at(T::Assign) || !self.has_types() { Flags::empty() } else { self.parse_variable_type(id)? };
        let init = if self.eat(T::Assign) { self.parse_assignment()? } else { NodeId::NONE };
        if init.is_none() {
            let gets_value = in_for && (self.at(T::In) || self.at_word(names::OF));
            let needs_value = self.tree.kind(id) != Kind::Identifier || !matches!(keyword, Op::Var | Op::Let);
            if needs_value && !gets_value && !self.is(Context::AMBIENT) {
                return self.expected("`=` and a value for this declaration");
            }
        } else if self.is(Context::AMBIENT) {
            self.check_ambient_initializer(init, keyword == Op::Const && self.tree.type_annotation(id).is_none())?;
        }
        Ok(self.finish(start, VariableDeclarator { id, init }.flags(flags)))
    }

    pub(crate) fn parse_for(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let is_await = self.is(Context::AWAIT) && self.eat_word(names::AWAIT);
        self.expect(T::OpenParen)?;
        self.in_scope(ScopeKind::Block, |this| {
            let first = this.token;
            let init = this.in_context(this.context | Context::NO_IN, Self::parse_for_init)?;
            if is_await || this.at(T::In) || this.at_word(names::OF) {
                return this.parse_for_each(start, first, init, is_await);
            }
            this.expect(T::Semicolon)?;
            let test = if this.at(T::Semicolon) { NodeId::NONE } else { this.parse_expression()? };
            this.expect(T::Semicolon)?;
            let update = if this.at(T::CloseParen) { NodeId::NONE } else { this.parse_expression()? };
            this.expect(T::CloseParen)?;
            let body = this.parse_loop_body()?;
            Ok(this.finish(start, ForStatement { init, test, update, body }))
        })
    }

    fn parse_for_init(&mut self) -> Parsed {
        let start = self.token.start;
        match self.variable_keyword(true) {
            Some(keyword) => {
                let declarations = self.parse_declarators(keyword, true)?;
                Ok(self.finish(start, VariableDeclaration { declarations }.op(keyword)))
            }
            None if self.at(T::Semicolon) => Ok(NodeId::NONE),
            None => self.parse_expression(),
        }
    }

    /// From the `in` or `of`. `first` is the first token of `left`.
    fn parse_for_each(&mut self, start: u32, first: Token, left: NodeId, is_await: bool) -> Parsed {
        let is_of = is_await || !self.at(T::In);
        if self.tree.kind(left) == Kind::VariableDeclaration {
            self.check_loop_variable(left, is_of)?;
        } else if is_of
            && (first.is_word(names::LET) || !is_await && first.is_word(names::ASYNC) && first.end == self.previous_end)
        {
            return self.fail(first.span(), "The target of `for-of` cannot start with `let`, or be `async`.");
        } else if left.is_some() {
            self.reinterpret_as_target(left)?;
        }
        let right = if is_of {
            self.expect_word(names::OF)?;
            self.parse_assignment()?
        } else {
            self.bump();
            self.parse_expression()?
        };
        self.expect(T::CloseParen)?;
        let body = self.parse_loop_body()?;
        Ok(if is_of {
            self.finish(
                start,
                ForOfStatement { left, right, body }.flags(if is_await { Flags::AWAIT } else { Flags::empty() }),
            )
        } else {
            self.finish(start, ForInStatement { left, right, body })
        })
    }

    fn check_loop_variable(&mut self, declaration: NodeId, is_of: bool) -> Parsed<()> {
        let keyword = self.tree.op(declaration);
        let &[declarator] = self.tree.declarations(declaration) else {
            return self.fail_at(declaration, "The head of `for-in` or `for-of` can only declare one variable.");
        };
        let is_legacy = !is_of && keyword == Op::Var && !self.is(Context::STRICT) && !self.options.no_annex_b;
        let may_have_value = is_legacy && self.tree.kind(self.tree.id(declarator)) == Kind::Identifier;
        if self.tree.init(declarator).is_some() && !may_have_value {
            return self.fail_at(declarator, "The variable of `for-in` or `for-of` cannot have an initializer.");
        }
        if !is_of && matches!(keyword, Op::Using | Op::AwaitUsing) {
            return self.fail_at(declaration, "The variable of `for-in` cannot be declared with `using`.");
        }
        Ok(())
    }
}
