//! Decorators.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, NodeId, Shape};

use super::Position;
use crate::Decorators;
use crate::lexer::TokenKind as T;
use crate::parser::{Parsed, Parser};

impl Parser<'_> {
    #[inline(always)]
    pub(crate) fn parse_decorators(&mut self) -> Parsed<List> {
        if self.at(T::At) { self.parse_some_decorators() } else { Ok(List::EMPTY) }
    }

    fn parse_some_decorators(&mut self) -> Parsed<List> {
        if self.options.decorators == Decorators::Off {
            return self.not_enabled("Decorator syntax", "@babel/plugin-proposal-decorators");
        }
        let len = self.scratch.len();
        while self.at(T::At) {
            let start = self.token.start;
            self.bump();
            let expression = match self.options.decorators {
                Decorators::Legacy => self.parse_left_hand_side()?,
                _ => self.parse_standard_decorator()?,
            };
            let decorator = self.finish(start, Decorator { expression });
            self.scratch.push(decorator);
        }
        Ok(self.take_list(len))
    }

    /// `(anything)` or `a.b.c`, and at most one call.
    fn parse_standard_decorator(&mut self) -> Parsed {
        let start = self.token.start;
        let mut callee;
        if self.at(T::OpenParen) {
            callee = self.parse_parenthesized_or_arrow()?;
            if self.at(T::OpenParen) && self.options.no_parenthesized_decorator_call {
                return self.fail_here("The arguments of this decorator belong inside its parentheses.");
            }
        } else {
            callee = self.parse_identifier()?;
            loop {
                if self.at(T::Bang) && self.options.typescript && !self.token.is_after_newline() {
                    callee = self.parse_non_null(start, callee);
                }
                if !self.eat(T::Dot) {
                    break;
                }
                let property =
                    if self.at(T::PrivateName) { self.parse_private_use()? } else { self.parse_identifier_name()? };
                callee = self.finish(start, MemberExpression { object: callee, property });
                self.add_link()?;
            }
        }
        let has_type_arguments = self.options.typescript && matches!(self.token.kind, T::Less | T::ShiftLeft);
        let type_arguments =
            if has_type_arguments { self.type_syntax(Self::parse_type_arguments)? } else { NodeId::NONE };
        if !self.at(T::OpenParen) {
            return if has_type_arguments { self.expected_token(T::OpenParen) } else { Ok(callee) };
        }
        let (arguments, flags) = self.parse_arguments()?;
        let call = self.finish(start, CallExpression { callee, arguments }.flags(flags));
        self.set_call_type_arguments(call, type_arguments);
        Ok(call)
    }

    /// Decorators, and then a class or the export of one.
    pub(crate) fn parse_decorated_statement(&mut self, position: Position) -> Parsed {
        let start = self.token.start;
        let decorators = self.parse_decorators()?;
        if !self.at(T::Export) {
            return self.parse_decorated_class(start, decorators, true);
        }
        if self.options.decorators_before_export == Some(false) {
            return self.fail_here("With `decoratorsBeforeExport: false`, decorators must come after `export`.");
        }
        self.parse_export(position, start, decorators)
    }

    /// The class after `export` or `export default`, whose decorators may be on either side of that.
    pub(crate) fn parse_exported_decorated_class(&mut self, start: u32, before: List, needs_name: bool) -> Parsed {
        if before != List::EMPTY {
            return self.parse_decorated_class(start, before, needs_name);
        }
        if self.options.decorators_before_export == Some(true) {
            return self.fail_here("With `decoratorsBeforeExport: true`, decorators must come before `export`.");
        }
        let start = self.token.start;
        let decorators = self.parse_decorators()?;
        self.parse_decorated_class(start, decorators, needs_name)
    }

    fn parse_decorated_class(&mut self, start: u32, decorators: List, needs_name: bool) -> Parsed {
        let flags = if self.at_abstract_class() { self.parse_abstract() } else { Flags::empty() };
        if !self.at(T::Class) {
            return self.expected("a class after the decorators");
        }
        self.parse_class_declaration(start, decorators, flags, needs_name)
    }
}
