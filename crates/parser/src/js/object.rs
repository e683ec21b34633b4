//! Object literals, and the keys and method heads that classes share with them.

use std::borrow::Cow;

use shinar_ast::literal::unescape;
use shinar_ast::node::*;
use shinar_ast::{Error, Flags, Name, NodeId, Op, Shape, Span, names};

use super::Parameters;
use crate::Decorators;
use crate::lexer::{Token, TokenKind as T};
use crate::parser::{Context, Parsed, Parser};

/// A key, with the `async`, `*`, `get` or `set` before it.
pub(crate) struct MemberHead {
    pub key: NodeId,
    pub flags: Flags,
    /// `Op::None` unless something before the key has made this a method.
    pub op: Op,
}

impl<'a> Parser<'a> {
    pub(crate) fn parse_object(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let mut has_prototype = false;
        let (properties, ends_in_comma) = self.comma_list(T::CloseBrace, |this| {
            let first = this.token;
            let property = this.parse_property(start)?;
            if (first.name == names::PROTO || first.kind == T::String)
                && this.sets_prototype(property)
                && std::mem::replace(&mut has_prototype, true)
            {
                this.pattern_only.push((start, Error::new(first.span(), "An object cannot set `__proto__` twice.")));
            }
            Ok(property)
        })?;
        let flags = if ends_in_comma { Flags::TRAILING_COMMA } else { Flags::empty() };
        Ok(self.finish(start, ObjectExpression { properties }.flags(flags)))
    }

    fn sets_prototype(&self, property: NodeId) -> bool {
        self.tree.kind(property) == Kind::ObjectProperty
            && !self.tree.has(property, Flags::SHORTHAND)
            && self.is_key(self.tree.key(property), names::PROTO)
    }

    /// Whether a key that is not computed spells `name`.
    #[inline]
    pub(crate) fn is_key(&self, key: NodeId, name: Name) -> bool {
        match self.tree.kind(key) {
            Kind::StringLiteral => self.string_text(self.tree.span(key)) == self.tree.names.text(name),
            _ => self.tree.name_if_any(key) == name,
        }
    }

    /// The name that a word or string spells.
    pub(crate) fn key_name(&mut self, key: NodeId) -> Name {
        match self.tree.kind(key) {
            Kind::StringLiteral => self.tree.names.intern(&self.string_text(self.tree.span(key))),
            _ => self.tree.name(key),
        }
    }

    fn string_text(&self, literal: Span) -> Cow<'a, str> {
        match self.text.slice(literal.start as usize + 1, literal.end as usize - 1) {
            escaped if escaped.contains('\\') => {
                unescape(escaped, false).unwrap_or_default().to_string_lossy().into_owned().into()
            }
            plain => plain.into(),
        }
    }

    #[inline(always)]
    fn parse_property(&mut self, object_start: u32) -> Parsed {
        match self.kind() {
            T::Ellipsis => self.parse_spread(),
            T::At => self.parse_decorated_property(object_start),
            _ => self.parse_keyed_property(object_start),
        }
    }

    #[cold]
    fn parse_decorated_property(&mut self, object_start: u32) -> Parsed {
        if self.options.decorators == Decorators::Standard {
            return self.fail_here("Only legacy decorators can decorate the properties of an object.");
        }
        let start = self.token.start;
        let decorators = self.parse_decorators()?;
        let property = self.parse_keyed_property(object_start)?;
        self.tree.set_child_list(property, Field::Decorators, decorators);
        self.move_start(property, start);
        Ok(property)
    }

    fn parse_keyed_property(&mut self, object_start: u32) -> Parsed {
        let first = self.token;
        let MemberHead { key, flags, op } = self.parse_member_head(false)?;
        if op == Op::None && self.eat(T::Colon) {
            let value = self.parse_assignment()?;
            return Ok(self.finish(first.start, ObjectProperty { key, value }.flags(flags)));
        }
        if op != Op::None || matches!(self.token.kind, T::OpenParen | T::Less) {
            let (signature, body) =
                self.parse_function_rest(NodeId::NONE, flags, Parameters::Method, Context::SUPER_PROPERTY, false)?;
            let params = signature.params;
            self.check_accessor(op, params, self.tree.span(key))?;
            let op = if op == Op::None { Op::Method } else { op };
            let method = self.finish(first.start, ObjectMethod { key, params, body }.flags(signature.flags).op(op));
            return Ok(self.with_signature(method, &signature));
        }
        if self.at(T::Assign) {
            let error =
                Error::new(self.token.span(), "Expected `:`. Only a pattern can give a property a default with `=`.");
            self.pattern_only.push((object_start, error));
        }
        self.parse_shorthand(first, key)
    }

    /// `{ a }` or `{ a = 1 }`, after the key, which was the token `word`.
    pub(crate) fn parse_shorthand(&mut self, word: Token, key: NodeId) -> Parsed {
        if !word.kind.is_word() {
            return self.expected_token(T::Colon);
        }
        self.check_identifier(word)?;
        let target = self.identifier_from(word);
        let value = self.parse_default(word.start, target)?;
        Ok(self.finish(word.start, ObjectProperty { key, value }.flags(Flags::SHORTHAND)))
    }

    #[inline(always)]
    pub(crate) fn parse_member_head(&mut self, in_class: bool) -> Parsed<MemberHead> {
        if self.at(T::Star) || matches!(self.token.name, names::ASYNC | names::GET | names::SET) {
            return self.parse_prefixed_head(in_class);
        }
        let (key, flags) = self.parse_key(in_class)?;
        Ok(MemberHead { key, flags, op: Op::None })
    }

    fn parse_prefixed_head(&mut self, in_class: bool) -> Parsed<MemberHead> {
        let (mut prefix, mut op) = (Flags::empty(), Op::None);
        if self.at_word(self.token.name) {
            let next = self.peek();
            let is_key = next.kind.is_literal_key() || matches!(next.kind, T::OpenBracket | T::PrivateName);
            match self.token.name {
                names::ASYNC if (is_key || next.kind == T::Star) && !next.is_after_newline() => {
                    (prefix, op) = (Flags::ASYNC, Op::Method)
                }
                names::GET if is_key => op = Op::Get,
                names::SET if is_key => op = Op::Set,
                _ => {}
            }
            if op != Op::None {
                self.bump();
            }
        }
        if self.eat(T::Star) {
            (prefix, op) = (prefix | Flags::GENERATOR, Op::Method);
        }
        let (key, flags) = self.parse_key(in_class)?;
        Ok(MemberHead { key, flags: flags | prefix, op })
    }

    /// Gives the key, and `COMPUTED` if it is.
    #[inline(always)]
    pub(crate) fn parse_key(&mut self, in_class: bool) -> Parsed<(NodeId, Flags)> {
        if self.token.kind.is_word() {
            Ok((self.parse_identifier_name()?, Flags::empty()))
        } else {
            self.parse_unusual_key(in_class)
        }
    }

    fn parse_unusual_key(&mut self, in_class: bool) -> Parsed<(NodeId, Flags)> {
        match self.kind() {
            T::String | T::Number | T::BigInt => Ok((self.parse_literal()?, Flags::empty())),
            T::PrivateName if in_class => Ok((self.parse_private_name(), Flags::empty())),

            T::OpenBracket => {
                self.bump();
                let key = self.bracketed(Self::parse_assignment)?;
                self.expect(T::CloseBracket)?;
                Ok((key, Flags::COMPUTED))
            }
            _ => self.expected("a property name"),
        }
    }

    /// Forgets the errors that only held while the object at `span` was an expression.
    pub(crate) fn accept_as_pattern(&mut self, span: Span) {
        let inside =
            self.pattern_only.iter().rposition(|(_, error)| error.span.start < span.start).map_or(0, |last| last + 1);
        self.pattern_only.extract_if(inside.., |(object, _)| *object == span.start).for_each(drop);
    }
}
