//! The type syntax that Flow has gained and Babel's parser lacks, for [`crate::Options::newer_flow`].
//!
//! It gets the nodes that Flow's own parser gives to Babel: `a as T` is a cast, `readonly` is a variance, and a type for
//! which Babel has no node is `any`.
//!
//! Flow keeps gaining syntax, and some of it is also valid JavaScript with another meaning. So this parser refuses the
//! two shapes in which that happens, which leaves the file to Flow's own.

use shinar_ast::node::*;
use shinar_ast::{NodeId, Op, Shape};

use crate::lexer::TokenKind as T;
use crate::parser::{Parsed, Parser};

impl Parser<'_> {
    /// Whether a statement that seems to end at a line break may go on, as `type A = keyof` does.
    #[inline]
    pub(crate) fn may_newer_flow_go_on(&self) -> bool {
        self.options.newer_flow && !matches!(self.token.kind, T::CloseBrace | T::End)
    }

    /// Whether the operator before this token may close type arguments that have been read as a comparison.
    #[inline]
    pub(crate) fn may_end_newer_type_arguments(&self, op: Op) -> bool {
        self.options.newer_flow
            && op.as_str().ends_with('>')
            && self.text.from(self.token.start as usize).starts_with(['(', '`'])
    }

    /// Whether the token is one of these words, and the next one is on the same line and passes `test`.
    pub(super) fn at_newer_word(&mut self, words: &[&str], test: impl Fn(T) -> bool) -> bool {
        self.options.newer_flow && words.contains(&self.tree.names.text(self.token.name)) && {
            let next = self.peek();
            test(next.kind) && !next.is_after_newline()
        }
    }

    fn any_type(&mut self, start: u32) -> NodeId {
        self.finish(start, AnyTypeAnnotation {})
    }

    /// From `as`.
    pub(crate) fn parse_newer_cast_type(&mut self) -> Parsed {
        self.bump();
        let start = self.token.start;
        let type_annotation =
            if self.eat(T::Const) { self.any_type(start) } else { self.bracketed(Self::parse_flow_type)? };
        Ok(self.finish(start, TypeAnnotation { type_annotation }))
    }

    /// Whether `readonly` or `writeonly` stands before a member here, and is not its name.
    pub(crate) fn at_variance_word(&mut self) -> bool {
        let starts_key = |next: T| next.is_literal_key() || matches!(next, T::OpenBracket | T::PrivateName);
        self.at_newer_word(&["readonly", "writeonly"], starts_key)
    }

    pub(super) fn parse_variance_word(&mut self) -> NodeId {
        let is_covariant = matches!(self.tree.names.text(self.token.name), "readonly" | "out");
        self.leaf(Variance {}.op(if is_covariant { T::Plus } else { T::Minus }.op()))
    }

    /// That of a type parameter may be `in` or `out`, and follow `const`.
    pub(super) fn parse_parameter_variance(&mut self) -> Parsed {
        let is_name = |next| next == T::Identifier;
        if self.at_newer_word(&["const"], is_name) {
            self.bump();
        }
        if self.at_newer_word(&["in", "out"], is_name) { Ok(self.parse_variance_word()) } else { self.parse_variance() }
    }

    /// From the `extends` of `A extends B ? C : D`.
    pub(super) fn finish_conditional_type(&mut self, start: u32) -> Parsed {
        self.bump();
        self.parse_union_type()?;
        self.expect(T::Question)?;
        self.parse_flow_type()?;
        self.expect(T::Colon)?;
        self.parse_flow_type()?;
        Ok(self.any_type(start))
    }

    /// Reads a type that starts with an operator such as `keyof`, or the type of a component or hook.
    pub(super) fn parse_newer_prefixed_type(&mut self) -> Parsed<Option<NodeId>> {
        let start = self.token.start;
        let starts_operand = |next: T| {
            next.is_word() && next != T::Extends || matches!(next, T::OpenParen | T::OpenBrace | T::OpenBracket)
        };
        if self.at_newer_word(&["keyof", "readonly", "infer"], starts_operand) {
            self.bump();
            self.nested(Self::parse_nullable_type)?;
        } else if self.at_newer_word(&["hook"], |next| matches!(next, T::OpenParen | T::Less)) {
            self.bump();
            self.parse_flow_type()?;
        } else if self.at_newer_word(&["component"], |next| matches!(next, T::OpenParen | T::Less)) {
            self.bump();
            self.parse_optional_flow_type_parameters()?;
            self.parse_type_params_in_parentheses()?;
            self.skip_renders()?;
        } else if !self.skip_renders()? {
            return Ok(None);
        }
        Ok(Some(self.any_type(start)))
    }

    /// Reads `renders T`, `renders? T` or `renders* T`, and tells whether there was one.
    pub(super) fn skip_renders(&mut self) -> Parsed<bool> {
        let is_there = self.at_newer_word(&["renders"], |next| matches!(next, T::Identifier | T::OpenParen | T::Star))
            || self.options.newer_flow && self.text.bytes(self.token.start as usize) == *b"renders?";
        if is_there {
            self.bump();
            _ = self.eat(T::Question) || self.eat(T::Star);
            self.nested(Self::parse_nullable_type)?;
        }
        Ok(is_there)
    }

    /// The type that a function returns, which may be a guard such as `implies a is T`.
    pub(super) fn parse_type_or_guard(&mut self) -> Parsed {
        let start = self.token.start;
        let has_prefix = self.at_newer_word(&["implies", "asserts"], |next| matches!(next, T::Identifier | T::This));
        if has_prefix {
            self.bump();
        }
        let is_guard = self.options.newer_flow && self.token.kind.is_word() && {
            let next = self.peek();
            self.tree.names.text(next.name) == "is" && !next.is_after_newline()
        };
        if !has_prefix && !is_guard {
            return self.parse_flow_type();
        }
        self.bump();
        if is_guard {
            self.bump();
            self.parse_flow_type()?;
        }
        Ok(self.any_type(start))
    }

    /// An element of a tuple, which may be a spread or have a label.
    pub(super) fn parse_flow_tuple_element(&mut self) -> Parsed {
        let start = self.token.start;
        if self.options.newer_flow {
            self.eat(T::Ellipsis);
            if self.at_named_parameter() {
                self.bump();
                self.eat(T::Question);
                self.expect(T::Colon)?;
            }
        }
        let is_plain = self.token.start == start;
        let element = self.parse_flow_type()?;
        Ok(if is_plain { element } else { self.any_type(start) })
    }

    /// Reads `K in Keys]?` of a mapped type, and gives the type that stands for its key.
    pub(super) fn parse_mapped_key(&mut self) -> Parsed<Option<NodeId>> {
        let start = self.token.start;
        if !self.options.newer_flow || self.peek().kind != T::In {
            return Ok(None);
        }
        self.bump();
        self.bump();
        self.parse_flow_type()?;
        let key = self.any_type(start);
        self.expect(T::CloseBracket)?;
        self.eat(T::Question);
        Ok(Some(key))
    }
}
