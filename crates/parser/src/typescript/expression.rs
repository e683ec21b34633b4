//! Types in expressions: casts, type arguments and generic arrows.

use shinar_ast::node::*;
use shinar_ast::{Flags, NodeId, Precedence, names};

use crate::js::ArrowHead;
use crate::lexer::TokenKind as T;
use crate::parser::{Failed, Parsed, Parser};

impl Parser<'_> {
    #[inline]
    pub(crate) fn at_cast(&self) -> bool {
        if !self.options.typescript {
            return self.options.newer_flow && self.at_word(names::AS);
        }
        (self.at_word(names::AS) || self.at_word(names::SATISFIES)) && !self.token.is_after_newline()
    }

    /// From `as` or `satisfies`.
    pub(crate) fn parse_cast(&mut self, start: u32, expression: NodeId) -> Parsed {
        let is_as = self.at_word(names::AS);
        let type_annotation = self.type_syntax(|this| {
            if this.options.flow {
                return this.parse_newer_cast_type();
            }
            this.bump();
            if is_as { this.parse_type_or_const() } else { this.parse_type() }
        })?;
        self.add_link()?;
        if type_annotation.is_none() {
            if self.token.kind.precedence() > Precedence::Lowest {
                // `a + b as T * c` is not `a + b * c`.
                self.tree.mark_changed(expression);
            }
            return Ok(self.without_cast(expression));
        }
        let cast = if self.options.flow {
            self.finish(start, TypeCastExpression { expression })
        } else if is_as {
            self.finish(start, TSAsExpression { expression })
        } else {
            self.finish(start, TSSatisfiesExpression { expression })
        };
        self.tree.set_type_annotation(cast, type_annotation);
        Ok(cast)
    }

    fn parse_type_or_const(&mut self) -> Parsed {
        if !self.at(T::Const) {
            return self.parse_type();
        }
        let type_name = self.parse_identifier_name()?;
        Ok(self.finish(self.start_of(type_name), TSTypeReference { type_name, type_parameters: NodeId::NONE }))
    }

    fn without_cast(&mut self, expression: NodeId) -> NodeId {
        self.tree.annotate(expression, Flags::CAST);
        if matches!(self.tree.kind(expression), Kind::NumericLiteral | Kind::RegExpLiteral)
            || self.tree.kind(expression) == Kind::Identifier && self.tree.name(expression) == names::LET
        {
            // `1!.a`, `/a/!in b` and `let!` before a line break would run together.
            self.tree.mark_changed(expression);
        }
        expression
    }

    pub(crate) fn parse_non_null(&mut self, start: u32, expression: NodeId) -> NodeId {
        self.take_type_mark(Flags::empty());
        if self.options.drop_types {
            self.without_cast(expression)
        } else {
            self.finish(start, TSNonNullExpression { expression })
        }
    }

    /// `f<T>` with no call after it. The caller adds the type arguments.
    pub(crate) fn finish_instantiation(&mut self, start: u32, expression: NodeId) -> Parsed {
        if self.at(T::Dot) || self.at(T::QuestionDot) && self.peek().kind != T::OpenParen {
            return self.fail_here("A property cannot be read directly after type arguments.");
        }
        Ok(if self.options.drop_types {
            self.without_cast(expression)
        } else {
            self.finish(start, TSInstantiationExpression { expression })
        })
    }

    /// Reads `<...>` after an expression, if that is type arguments and not a comparison.
    pub(crate) fn try_type_arguments_in_expression(&mut self) -> Parsed<Option<NodeId>> {
        let start = self.token.start;
        if self.dead_ends.contains(&start) || !self.may_close_type_arguments() {
            return Ok(None);
        }
        self.attempt(|this| {
            let type_arguments = this.type_syntax(Self::parse_type_arguments)?;
            let next = this.token;
            let is_glued = next.start == this.previous_end && (next.kind == T::Greater || next.kind == T::Assign);
            let fits = match next.kind {
                T::OpenParen | T::TemplatePart | T::TemplateTail => true,
                T::Greater => false,
                kind => !is_glued && (!kind.starts_expression() || next.is_after_newline() || this.at_cast()),
            };
            if fits { Ok(type_arguments) } else { Err(Failed) }
        })
    }

    /// A glance that rules out the commonest comparisons, such as `i < n;` and `a < b.length)`.
    pub(crate) fn may_close_type_arguments(&self) -> bool {
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'.' | b'_' | b'$');
        let mut rest = self.text.from(self.token.end as usize).bytes().skip_while(is_plain);
        !matches!(
            (rest.next(), rest.next()),
            (Some(b';' | b')'), _) | (Some(b'&'), Some(b'&')) | (Some(b'|'), Some(b'|'))
        )
    }

    pub(crate) fn parse_arrow_type_parameters(&mut self) -> Parsed {
        let start = self.token.start;
        if self.options.disallow_ambiguous_jsx_like && !self.at_generic_arrow_in_jsx() {
            return self.fail_here("In this kind of file, `<T>() => ...` must be written `<T,>() => ...`.");
        }
        self.type_syntax_from(start, |this| this.parse_type_parameters(Flags::CONST))
    }

    /// Whether this `<` opens type parameters in a way that no JSX tag could.
    pub(crate) fn at_generic_arrow_in_jsx(&mut self) -> bool {
        self.look_ahead(|this| {
            this.bump();
            this.eat(T::Const);
            this.eat(T::Identifier)
                && match this.token.kind {
                    T::Comma | T::Assign => true,
                    T::Extends => !matches!(this.peek().kind, T::Assign | T::Greater | T::Slash),
                    _ => false,
                }
        })
    }

    /// `<T>value` or `<T>(a) => b`, which look alike up to the `=>`.
    pub(crate) fn parse_assertion_or_arrow(&mut self) -> Parsed {
        let (opening, before) = (self.token, self.previous_end);
        let head = |this: &mut Self| {
            let type_parameters = this.parse_arrow_type_parameters()?;
            if this.at(T::OpenParen) { Ok(type_parameters) } else { Err(Failed) }
        };
        let type_parameters = if self.arrow_start == opening.start { self.attempt(head)? } else { None };
        let (type_annotation, expression);
        if let Some(type_parameters) = type_parameters {
            let start = self.token.start;
            let group =
                self.parse_group_with_head(ArrowHead { start: opening.start, flags: Flags::empty(), type_parameters })?;
            if self.is_bare_arrow(group) {
                return Ok(group);
            }
            // Only the short `<T>` is read again, and not the parentheses, which may nest.
            let erased = self.tree.erased.len();
            type_annotation = self.look_ahead(|this| {
                (this.token, this.previous_end) = (opening, before);
                this.parse_asserted_type()
            })?;
            self.tree.erased.truncate(erased);
            expression = self.parse_postfix(start, group)?;
        } else {
            type_annotation = self.parse_asserted_type()?;
            expression = self.parse_unary()?;
        }
        if type_annotation.is_none() {
            // What followed the type may not be able to stand first: `<T>{}`, or `return <T>\n a`.
            self.tree.mark_changed(expression);
            return Ok(self.without_cast(expression));
        }
        let assertion = self.finish(opening.start, TSTypeAssertion { expression });
        self.tree.set_type_annotation(assertion, type_annotation);
        Ok(assertion)
    }

    fn parse_asserted_type(&mut self) -> Parsed {
        if self.options.disallow_ambiguous_jsx_like {
            return self.fail_here("In this kind of file, `<T>value` must be written `value as T`.");
        }
        self.type_syntax_from(self.token.start, |this| {
            this.bump();
            let type_annotation = this.bracketed(Self::parse_type_or_const)?;
            this.expect(T::Greater)?;
            Ok(type_annotation)
        })
    }
}
