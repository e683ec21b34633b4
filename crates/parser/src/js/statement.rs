//! The program, and statements.

use shinar_ast::node::*;
use shinar_ast::{Error, Flags, List, Name, NodeId, Op, Shape, Span, names};

use crate::SourceType;
use crate::declarations::{Declared, ScopeKind};
use crate::lexer::{Token, TokenKind as T, Traits};
use crate::parser::{Context, Failed, Parsed, Parser};

/// Where a statement stands, which decides whether it may be a declaration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Position {
    /// At the top of a module or namespace.
    Top,
    Block,
    /// After a label that itself is in a block. Sloppy code may have a function here.
    Label,
    /// A branch of an `if`. Sloppy code may have a function here too, but not a labelled one.
    Branch,
    /// The body of a loop or `with`.
    Body,
}

pub(crate) struct Label {
    name: Name,
    /// Where the labelled statement starts, past any further labels.
    statement_start: u32,
    is_loop: bool,
}

impl Parser<'_> {
    pub(crate) fn parse_program(mut self, goal: Op) -> Result<(NodeId, Vec<Token>), Error> {
        self.bump();
        let kind =
            if self.options.source_type == SourceType::CommonJs { ScopeKind::Function } else { ScopeKind::Program };
        let program = self.in_scope(kind, |this| {
            let interpreter =
                if this.at(T::Hashbang) { this.leaf(InterpreterDirective { raw: Name::NONE }) } else { NodeId::NONE };
            let (directives, _) = this.parse_directives()?;
            let statements = this.parse_statements(Position::Top, |kind| kind == T::End)?;
            this.check_exported_locals()?;
            Ok(this.tree.add_at(Span::new(0, this.token.end), Program { interpreter, directives, statements }.op(goal)))
        });
        match program {
            Err(Failed) => Err(self.into_error()),
            Ok(_) if !self.pattern_only.is_empty() => Err(self.pattern_only.swap_remove(0).1),
            Ok(program) => Ok((program, self.into_tokens())),
        }
    }

    /// Reads the directive prologue, and switches to strict code if it says so. Also gives the place where it does.
    #[inline]
    pub(crate) fn parse_directives(&mut self) -> Parsed<(List, Option<Span>)> {
        if self.at(T::String) { self.parse_some_directives() } else { Ok((List::EMPTY, None)) }
    }

    fn parse_some_directives(&mut self) -> Parsed<(List, Option<Span>)> {
        let len = self.scratch.len();
        let (mut use_strict, mut octal) = (None, None);
        while self.at(T::String) && self.is_whole_statement() {
            let token = self.token;
            if self.text.slice(token.start as usize + 1, token.end as usize - 1) == "use strict" {
                use_strict = Some(token.span());
                self.context |= Context::STRICT;
            }
            octal = octal.or(token.traits.contains(Traits::LEGACY).then_some(token.span()));
            if let Some(span) = octal.filter(|_| self.is(Context::STRICT)) {
                return self.fail(span, "Strict code cannot have octal escapes.");
            }
            let value = self.parse_literal()?;
            self.tree.set_kind(value, Kind::DirectiveLiteral);
            self.semicolon()?;
            let directive = self.finish(token.start, Directive { value });
            self.scratch.push(directive);
        }
        Ok((self.take_list(len), use_strict))
    }

    /// Whether no expression goes on after the current token.
    fn is_whole_statement(&mut self) -> bool {
        use T::*;
        let next = self.peek();
        let continues = next.kind.precedence() > shinar_ast::Precedence::Lowest
            || next.kind.is_assignment()
            || matches!(
                next.kind,
                Dot | QuestionDot | OpenParen | OpenBracket | TemplatePart | TemplateTail | Question | Comma
            );
        matches!(next.kind, Semicolon | CloseBrace | End) || next.is_after_newline() && !continues
    }

    #[inline(always)]
    pub(crate) fn parse_statements(&mut self, position: Position, is_end: impl Fn(T) -> bool) -> Parsed<List> {
        let len = self.scratch.len();
        while !is_end(self.token.kind) {
            let statement = self.parse_statement(position)?;
            self.scratch.push(statement);
        }
        Ok(self.take_list(len))
    }

    pub(crate) fn parse_statements_through_brace(&mut self) -> Parsed<List> {
        let statements = self.parse_statements(Position::Block, |kind| matches!(kind, T::CloseBrace | T::End))?;
        self.expect(T::CloseBrace)?;
        Ok(statements)
    }

    pub(crate) fn parse_statement(&mut self, position: Position) -> Parsed {
        let statement = self.nested(|this| this.parse_any_statement(position))?;
        if self.ends_in_dropped_type() && !self.token.kind.is_word() {
            // Copied without its type, `a as T` would run on into a next line that starts with `(`.
            self.tree.mark_changed(statement);
        }
        Ok(statement)
    }

    #[inline(always)]
    fn parse_any_statement(&mut self, position: Position) -> Parsed {
        let start = self.token.start;
        match self.kind() {
            T::Identifier if self.token.name > names::USING => self.parse_expression_or_label(position),
            T::OpenBrace => self.parse_block(),
            T::Semicolon => Ok(self.leaf(EmptyStatement {})),
            T::If => self.parse_if(),
            T::Return => self.parse_return(),
            T::For => self.parse_for(),
            T::While | T::With => self.parse_while_or_with(),
            T::Do => self.parse_do_while(),
            T::Switch => self.parse_switch(),
            T::Try => self.parse_try(),
            T::Throw => self.parse_throw(),
            T::Break | T::Continue => self.parse_jump(),
            T::Debugger => {
                self.bump();
                self.semicolon()?;
                Ok(self.finish(start, DebuggerStatement {}))
            }
            T::Var => self.parse_variable_statement(start, Op::Var),
            T::Import if !matches!(self.peek().kind, T::OpenParen | T::Dot) => self.parse_import(position),
            T::Export => self.parse_export(position, start, List::EMPTY),
            T::Function if matches!(position, Position::Label | Position::Branch) => {
                self.parse_legacy_function(position)
            }
            // With a line break, this is the variable `let`, as a declaration cannot stand here.
            T::Identifier
                if !matches!(position, Position::Top | Position::Block)
                    && self.at_word(names::LET)
                    && self.is_let_on_its_own() =>
            {
                self.parse_expression_or_label(position)
            }
            _ => match self.parse_declaration(position)? {
                None => self.parse_expression_or_label(position),
                Some(node)
                    if matches!(position, Position::Top | Position::Block) || self.tree.kind(node).is_type_syntax() =>
                {
                    Ok(node)
                }
                Some(_) => self.fail(Span::new(start, start + 1), "This declaration needs a block around it."),
            },
        }
    }

    fn is_let_on_its_own(&mut self) -> bool {
        let next = self.peek();
        next.is_after_newline() && next.kind != T::OpenBracket
    }

    /// Reads a declaration other than an import or export, if one starts here.
    pub(crate) fn parse_declaration(&mut self, position: Position) -> Parsed<Option<NodeId>> {
        let start = self.token.start;
        Ok(Some(match self.kind() {
            T::Const
                if !self.options.typescript
                    || !self.text.from(self.token.end as usize).trim_start().starts_with(['e', '/'])
                    || self.peek().kind != T::Enum =>
            {
                self.parse_variable_statement(start, Op::Const)?
            }
            T::Function => self.parse_function_declaration(start, Flags::empty(), true)?,
            T::Class => self.parse_class_declaration(start, List::EMPTY, Flags::empty(), true)?,
            T::At => self.parse_decorated_statement(position)?,
            T::Identifier if self.at_async_function() => {
                self.bump();
                self.parse_function_declaration(start, Flags::ASYNC, true)?
            }
            kind => match self.variable_keyword(false).filter(|_| kind != T::Const) {
                Some(keyword) => self.parse_variable_statement(start, keyword)?,
                None if self.options.typescript => return self.parse_typescript_declaration(),
                None if self.options.flow => return self.parse_flow_declaration(),
                None => return Ok(None),
            },
        }))
    }

    pub(crate) fn at_async_function(&mut self) -> bool {
        self.at_word(names::ASYNC) && {
            let next = self.peek();
            next.kind == T::Function && !next.is_after_newline()
        }
    }

    /// Annex B: `if (a) function f() {}` and `label: function f() {}`.
    fn parse_legacy_function(&mut self, position: Position) -> Parsed {
        if self.is(Context::STRICT) || self.options.no_annex_b || self.peek().kind == T::Star {
            return self.fail_here("This function declaration needs a block around it.");
        }
        let rule = |this: &mut Self| this.parse_function_declaration(this.token.start, Flags::empty(), true);
        if position == Position::Branch { self.in_scope(ScopeKind::Block, rule) } else { rule(self) }
    }

    fn parse_expression_or_label(&mut self, position: Position) -> Parsed {
        if self.at_component_or_hook() {
            return Ok(self.parse_component_or_hook(position)?.0);
        }
        if self.at_match_or_call() {
            return self.parse_match_or_call_statement();
        }
        let first = self.token;
        let expression = self.parse_expression()?;
        if self.at(T::Colon) && self.tree.kind(expression) == Kind::Identifier && first.end == self.previous_end {
            return self.parse_labeled(first, expression, position);
        }
        self.semicolon()?;
        let statement = self.finish(first.start, ExpressionStatement { expression });
        if first.kind == T::String && self.tree.has(expression, Flags::CAST) {
            // Copied without its type, it could pass for a directive.
            self.tree.mark_changed(statement);
        }
        Ok(statement)
    }

    fn parse_labeled(&mut self, word: Token, label: NodeId, position: Position) -> Parsed {
        self.bump();
        self.tree.set_kind(label, Kind::IdentifierName);
        let (statement_start, is_loop) = (self.token.start, matches!(self.token.kind, T::For | T::While | T::Do));
        if self.labels[self.first_label..].iter().any(|outer| outer.name == word.name) {
            return self.fail_at(label, format!("The label `{}` is already in use.", self.tree.name_text(label)));
        }
        for outer in self.labels.iter_mut().rev().take_while(|outer| outer.statement_start == word.start) {
            (outer.statement_start, outer.is_loop) = (statement_start, is_loop);
        }
        self.labels.push(Label { name: word.name, statement_start, is_loop });
        let body = self.parse_statement(if matches!(position, Position::Branch | Position::Body) {
            Position::Body
        } else {
            Position::Label
        })?;
        self.labels.pop();
        Ok(self.finish(word.start, LabeledStatement { label, body }))
    }

    pub(crate) fn parse_block(&mut self) -> Parsed {
        self.in_scope(ScopeKind::Block, Self::parse_block_in_this_scope)
    }

    fn parse_block_in_this_scope(&mut self) -> Parsed {
        let start = self.token.start;
        self.expect(T::OpenBrace)?;
        let statements = self.parse_statements_through_brace()?;
        Ok(self.finish(start, BlockStatement { directives: List::EMPTY, statements }))
    }

    fn parse_if(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let test = self.parse_condition()?;
        let consequent = self.parse_statement(Position::Branch)?;
        let alternate = if self.eat(T::Else) { self.parse_statement(Position::Branch)? } else { NodeId::NONE };
        Ok(self.finish(start, IfStatement { test, consequent, alternate }))
    }

    pub(crate) fn parse_loop_body(&mut self) -> Parsed {
        self.in_context(self.context | Context::BREAK | Context::CONTINUE, |this| this.parse_statement(Position::Body))
    }

    fn parse_while_or_with(&mut self) -> Parsed {
        let keyword = self.token;
        if keyword.kind == T::With && self.is(Context::STRICT) {
            return self.fail_here("Strict code cannot use `with`.");
        }
        self.bump();
        let head = self.parse_condition()?;
        if keyword.kind == T::With {
            let body = self.parse_statement(Position::Body)?;
            return Ok(self.finish(keyword.start, WithStatement { object: head, body }));
        }
        let body = self.parse_loop_body()?;
        Ok(self.finish(keyword.start, WhileStatement { test: head, body }))
    }

    fn parse_do_while(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let body = self.parse_loop_body()?;
        self.expect(T::While)?;
        let test = self.parse_condition()?;
        let is_ended = self.eat(T::Semicolon) || self.can_end_statement();
        let statement = self.finish(start, DoWhileStatement { body, test });
        if !is_ended {
            // ES5 needs the semicolon, which the printer adds.
            self.tree.mark_changed(statement);
        }
        Ok(statement)
    }

    fn parse_return(&mut self) -> Parsed {
        let start = self.token.start;
        if !self.is(Context::RETURN) {
            return self.fail_here("`return` can only be used in a function.");
        }
        self.bump();
        let argument =
            if self.at(T::Semicolon) || self.can_end_statement() { NodeId::NONE } else { self.parse_expression()? };
        self.semicolon()?;
        Ok(self.finish(start, ReturnStatement { argument }))
    }

    fn parse_throw(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        if self.token.is_after_newline() {
            return self.fail_here("What is thrown must start on the same line as `throw`.");
        }
        let argument = self.parse_expression()?;
        self.semicolon()?;
        Ok(self.finish(start, ThrowStatement { argument }))
    }

    fn parse_jump(&mut self) -> Parsed {
        let keyword = self.token;
        let is_break = keyword.kind == T::Break;
        self.bump();
        let label = if self.at(T::Semicolon) || self.can_end_statement() {
            NodeId::NONE
        } else {
            self.parse_unreserved_name()?
        };
        let has_target = match self.tree.name(label) {
            Name::NONE => self.is(if is_break { Context::BREAK } else { Context::CONTINUE }),
            name => {
                self.labels[self.first_label..].iter().any(|label| label.name == name && (is_break || label.is_loop))
            }
        };
        if !has_target {
            return self.fail(keyword.span(), format!("This `{}` has no statement to jump to.", keyword.kind.text()));
        }
        self.semicolon()?;
        Ok(if is_break {
            self.finish(keyword.start, BreakStatement { label })
        } else {
            self.finish(keyword.start, ContinueStatement { label })
        })
    }

    fn parse_switch(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let discriminant = self.parse_condition()?;
        self.expect(T::OpenBrace)?;
        let cases =
            self.in_scope(ScopeKind::Switch, |this| this.in_context(this.context | Context::BREAK, Self::parse_cases))?;
        Ok(self.finish(start, SwitchStatement { discriminant, cases }))
    }

    fn parse_cases(&mut self) -> Parsed<List> {
        let len = self.scratch.len();
        let mut has_default = false;
        while !self.eat(T::CloseBrace) {
            let start = self.token.start;
            let test = match self.kind() {
                T::Case => {
                    self.bump();
                    self.in_context(self.context | Context::CONSEQUENT, Self::parse_expression)?
                }
                T::Default if has_default => return self.fail_here("A `switch` can only have one `default`."),
                T::Default => {
                    self.bump();
                    has_default = true;
                    NodeId::NONE
                }
                _ => return self.expected("`case`, `default` or `}`"),
            };
            self.expect(T::Colon)?;
            let statements = self.parse_statements(Position::Block, |kind| {
                matches!(kind, T::Case | T::Default | T::CloseBrace | T::End)
            })?;
            let case = self.finish(start, SwitchCase { test, statements });
            self.scratch.push(case);
        }
        Ok(self.take_list(len))
    }

    fn parse_try(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let body = self.parse_block()?;
        let handler =
            if self.at(T::Catch) { self.in_scope(ScopeKind::Block, Self::parse_catch)? } else { NodeId::NONE };
        let finalizer = if self.eat(T::Finally) { self.parse_block()? } else { NodeId::NONE };
        if handler.is_none() && finalizer.is_none() {
            return self.expected("`catch` or `finally`");
        }
        Ok(self.finish(start, TryStatement { body, handler, finalizer }))
    }

    fn parse_catch(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let mut param = NodeId::NONE;
        if self.eat(T::OpenParen) {
            let is_simple = self.at(T::Identifier) && !self.options.no_annex_b;
            param = self.parse_binding()?;
            self.declare_pattern(param, if is_simple { Declared::CATCH_PARAMETER } else { Declared::LEXICAL }, false)?;
            self.parse_type_of(param)?;
            self.expect(T::CloseParen)?;
        }
        let body = self.parse_block_in_this_scope()?;
        Ok(self.finish(start, CatchClause { param, body }))
    }
}
