//! Expressions made with operators, from the comma down to `++`.

use shinar_ast::node::*;
use shinar_ast::{Flags, NodeId, Op, Precedence, Shape, names};

use crate::lexer::TokenKind as T;
use crate::parser::{Context, Parsed, Parser};

impl Parser<'_> {
    #[inline]
    pub(crate) fn parse_expression(&mut self) -> Parsed {
        let start = self.token.start;
        let first = self.parse_assignment()?;
        if self.at(T::Comma) { self.parse_sequence(start, first) } else { Ok(first) }
    }

    fn parse_sequence(&mut self, start: u32, first: NodeId) -> Parsed {
        let len = self.scratch.len();
        self.scratch.push(first);
        while self.eat(T::Comma) {
            let next = self.parse_assignment()?;
            self.scratch.push(next);
        }
        let expressions = self.take_list(len);
        Ok(self.finish(start, SequenceExpression { expressions }))
    }

    /// `( expression )`, as after `if`.
    pub(crate) fn parse_condition(&mut self) -> Parsed {
        self.expect(T::OpenParen)?;
        let condition = self.parse_expression()?;
        self.expect(T::CloseParen)?;
        Ok(condition)
    }

    pub(crate) fn parse_assignment(&mut self) -> Parsed {
        self.nested(|this| {
            let start = this.token.start;
            this.arrow_start = start;
            if this.token.name == names::YIELD && this.is(Context::YIELD) && this.at_word(names::YIELD) {
                return this.parse_yield();
            }
            let operand = this.parse_unary()?;
            // Most operands stand alone.
            if matches!(
                this.token.kind,
                T::CloseParen | T::CloseBracket | T::CloseBrace | T::Semicolon | T::Comma | T::Colon
            ) {
                return Ok(operand);
            }
            this.parse_after_operand(start, operand)
        })
    }

    #[inline(never)]
    fn parse_after_operand(&mut self, start: u32, operand: NodeId) -> Parsed {
        if self.is_bare_arrow(operand) {
            return Ok(operand);
        }
        let left = self.parse_binary(start, operand, Precedence::Lowest)?;
        match self.kind() {
            T::Question if !self.at_optional_parameter_mark() => self.parse_conditional(start, left),
            kind if kind.is_assignment() => {
                let left =
                    if kind == T::Assign { self.reinterpret_as_target(left)? } else { self.check_whole_target(left)? };
                self.bump();
                let right = self.parse_assignment()?;
                Ok(self.finish(start, AssignmentExpression { left, right }.op(kind.op())))
            }
            _ => Ok(left),
        }
    }

    fn parse_conditional(&mut self, start: u32, test: NodeId) -> Parsed {
        self.bump();
        let known_arrows = self.doubtful_arrows.len();
        let consequent = if self.options.flow { self.parse_flow_consequent()? } else { self.parse_consequent()? };
        self.expect(T::Colon)?;
        let alternate = self.parse_assignment()?;
        if !self.is(Context::CONSEQUENT) {
            self.doubtful_arrows.truncate(known_arrows);
        }
        Ok(self.finish(start, ConditionalExpression { test, consequent, alternate }))
    }

    #[inline]
    pub(crate) fn parse_consequent(&mut self) -> Parsed {
        self.in_context((self.context - Context::NO_IN) | Context::CONSEQUENT, Self::parse_assignment)
    }

    fn parse_yield(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let is_same_line = !self.token.is_after_newline();
        let delegates = is_same_line && self.eat(T::Star);
        let kind = self.token.kind;
        let follows =
            kind.starts_expression() || matches!(kind, T::Slash | T::DivideAssign | T::Less | T::At | T::Invalid);
        let argument = if delegates || is_same_line && follows { self.parse_assignment()? } else { NodeId::NONE };
        Ok(self.finish(
            start,
            YieldExpression { argument }.flags(if delegates { Flags::DELEGATE } else { Flags::empty() }),
        ))
    }

    /// Takes the operators that bind tighter than `floor`, with `left` as their first operand.
    fn parse_binary(&mut self, start: u32, mut left: NodeId, floor: Precedence) -> Parsed {
        loop {
            if self.at(T::Greater) {
                self.extend_greater();
            }
            let precedence = self.token.kind.precedence();
            if precedence <= floor {
                if self.at(T::Identifier) && floor < Precedence::Relational && self.at_cast() {
                    left = self.parse_cast(start, left)?;
                    continue;
                }
                return Ok(left);
            }
            let op = self.token.kind.op();
            if op == Op::In && self.is(Context::NO_IN) {
                return Ok(left);
            }
            self.add_link()?;
            self.bump();
            if self.may_end_newer_type_arguments(op) {
                return self.fail_here("Flow may read this comparison as a call with type arguments.");
            }
            let right_start = self.token.start;
            let operand = self.parse_unary()?;
            let right = if op == Op::Power {
                self.check_base(left)?;
                self.nested(|this| this.parse_binary(right_start, operand, Precedence::Multiplicative))?
            } else {
                self.parse_binary(right_start, operand, precedence)?
            };
            if self.tree.kind(right) == Kind::PrivateName || op != Op::In && self.tree.kind(left) == Kind::PrivateName {
                return self.fail_at(right, "A private name can only stand on the left of `in`.");
            }
            left = if op.is_logical() {
                self.check_not_mixed(op, left, right)?;
                self.finish(start, LogicalExpression { left, right }.op(op))
            } else {
                self.finish(start, BinaryExpression { left, right }.op(op))
            };
        }
    }

    /// Whether an expression stands as it is, with no parentheses or cast around it.
    #[inline]
    pub(crate) fn is_bare(&self, node: NodeId, kind: Kind) -> bool {
        self.tree.kind(node) == kind && !self.tree.has(node, Flags::PARENTHESIZED | Flags::CAST)
    }

    #[inline]
    pub(crate) fn is_bare_arrow(&self, node: NodeId) -> bool {
        self.is_bare(node, Kind::ArrowFunctionExpression)
    }

    fn check_base(&mut self, base: NodeId) -> Parsed<()> {
        if self.is_bare(base, Kind::UnaryExpression) || self.is_bare(base, Kind::AwaitExpression) {
            return self.fail_at(base, "A unary expression before `**` needs parentheses.");
        }
        Ok(())
    }

    fn check_not_mixed(&mut self, op: Op, left: NodeId, right: NodeId) -> Parsed<()> {
        let mixes = |side| self.is_bare(side, Kind::LogicalExpression) && self.tree.op(side) != Op::Nullish;
        match [left, right].into_iter().find(|&side| op == Op::Nullish && mixes(side)) {
            Some(side) => self.fail_at(side, "`??` cannot be mixed with `&&` or `||` without parentheses."),
            None => Ok(()),
        }
    }

    #[inline(always)]
    pub(crate) fn parse_unary(&mut self) -> Parsed {
        let start = self.token.start;
        let operand = if self.at(T::Identifier) && !self.token.name.is_restricted() && self.token.name != names::ASYNC {
            self.parse_reference_or_arrow()?
        } else {
            match self.kind() {
                T::Bang
                | T::Tilde
                | T::Plus
                | T::Minus
                | T::Typeof
                | T::Void
                | T::Delete
                | T::PlusPlus
                | T::MinusMinus => {
                    return self.nested(Self::parse_prefix);
                }
                T::Identifier if self.is(Context::AWAIT) && self.at_word(names::AWAIT) => {
                    return self.nested(Self::parse_prefix);
                }
                T::Less if self.options.typescript && !self.options.jsx => {
                    return self.nested(Self::parse_assertion_or_arrow);
                }
                T::PrivateName => return self.parse_private_in_operand(),
                _ => self.parse_primary()?,
            }
        };
        self.parse_postfix(start, operand)
    }

    /// What may follow a primary expression: subscripts, and then `++` or `--`.
    #[inline(always)]
    pub(crate) fn parse_postfix(&mut self, start: u32, primary: NodeId) -> Parsed {
        let argument = self.parse_subscripts(start, primary, true)?;
        if !matches!(self.token.kind, T::PlusPlus | T::MinusMinus) || self.token.is_after_newline() {
            return Ok(argument);
        }
        let op = self.token.kind.op();
        self.check_whole_target(argument)?;
        self.bump();
        Ok(self.finish(start, UpdateExpression { argument }.op(op)))
    }

    fn parse_prefix(&mut self) -> Parsed {
        let (start, op) = (self.token.start, self.token.kind.op());
        self.bump();
        let argument = self.parse_unary()?;
        if self.tree.kind(argument) == Kind::PrivateName {
            return self.fail_at(argument, "A private name can only stand on the left of `in`.");
        }
        match op {
            Op::None => return Ok(self.finish(start, AwaitExpression { argument })),
            Op::Increment | Op::Decrement => {
                self.check_whole_target(argument)?;
                return Ok(self.finish(start, UpdateExpression { argument }.op(op).flags(Flags::PREFIX)));
            }
            Op::Delete
                if self.is(Context::STRICT)
                    && self.tree.kind(argument) == Kind::Identifier
                    && !self.tree.has(argument, Flags::CAST) =>
            {
                return self.fail_at(argument, "Strict code cannot delete a variable.");
            }
            Op::Delete if self.tree.kind(self.tree.property_if_any(argument)) == Kind::PrivateName => {
                return self.fail_at(argument, "A private member cannot be deleted.");
            }
            _ => {}
        }
        Ok(self.finish(start, UnaryExpression { argument }.op(op)))
    }

    /// The `#a` of `#a in b`.
    fn parse_private_in_operand(&mut self) -> Parsed {
        let name = self.parse_private_use()?;
        if !self.at(T::In) || self.is(Context::NO_IN) {
            return self.fail_at(name, "A private name must follow a dot, or be followed by `in`.");
        }
        Ok(name)
    }
}
