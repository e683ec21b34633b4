//! `enum A of string { B = "b" }`

use rustc_hash::FxHashSet;
use shinar_ast::node::*;
use shinar_ast::{Flags, NodeId, Shape, names};

use crate::declarations::Declared;
use crate::lexer::TokenKind as T;
use crate::parser::{Parsed, Parser};

impl Parser<'_> {
    /// From `enum`.
    pub(crate) fn parse_flow_enum(&mut self, start: u32) -> Parsed {
        self.bump();
        let id = self.parse_unreserved_name()?;
        self.declare(id, Declared::MERGING)?;
        let body = self.parse_enum_body()?;
        Ok(self.finish(start, EnumDeclaration { id, body }))
    }

    fn parse_enum_body(&mut self) -> Parsed {
        let (start, len) = (self.token.start, self.scratch.len());
        let (mut kind, mut flags) = (None, Flags::empty());
        if self.eat_word(names::OF) {
            kind = Some(match self.token.name {
                names::BOOLEAN => Kind::EnumBooleanBody,
                names::NUMBER => Kind::EnumNumberBody,
                names::STRING => Kind::EnumStringBody,
                names::SYMBOL => Kind::EnumSymbolBody,
                _ => return self.expected("`boolean`, `number`, `string` or `symbol`"),
            });
            flags = Flags::EXPLICIT_TYPE;
            self.bump();
        }
        self.expect(T::OpenBrace)?;
        let mut seen = FxHashSet::default();
        while !self.at(T::CloseBrace) {
            if self.eat(T::Ellipsis) {
                flags |= Flags::HAS_UNKNOWN_MEMBERS;
                break;
            }
            if !seen.insert(self.token.name)
                || self.tree.names.text(self.token.name).starts_with(|first: char| first.is_ascii_lowercase())
            {
                return self
                    .fail_here("The members of an enum need names that differ, and that do not start with a to z.");
            }
            let (member, body) = self.parse_enum_member()?;
            let is_like_others =
                self.scratch[len..].first().is_none_or(|&first| self.tree.kind(first) == self.tree.kind(member));
            let wanted = *kind.get_or_insert(body);
            if !is_like_others
                || wanted != body && !(wanted == Kind::EnumSymbolBody && self.tree.init_if_any(member).is_none())
            {
                return self.fail_at(
                    member,
                    "The members of an enum must all have literal values of its type, or all have none.",
                );
            }
            self.scratch.push(member);
            if !self.at(T::CloseBrace) {
                self.expect(T::Comma)?;
            }
        }
        self.expect(T::CloseBrace)?;
        let members = self.take_list(len);
        let body = self.finish(start, EnumStringBody { members }.flags(flags));
        self.tree.set_kind(body, kind.unwrap_or(Kind::EnumStringBody));
        Ok(body)
    }

    /// Also gives the kind of body that has such members.
    fn parse_enum_member(&mut self) -> Parsed<(NodeId, Kind)> {
        let (start, id) = (self.token.start, self.parse_identifier_name()?);
        if !self.eat(T::Assign) {
            return Ok((self.finish(start, EnumDefaultedMember { id }), Kind::EnumStringBody));
        }
        let (literal, init) = (self.kind(), self.parse_primary()?);
        Ok(match literal {
            T::String => (self.finish(start, EnumStringMember { id, init }), Kind::EnumStringBody),
            T::Number => (self.finish(start, EnumNumberMember { id, init }), Kind::EnumNumberBody),
            T::True | T::False => (self.finish(start, EnumBooleanMember { id, init }), Kind::EnumBooleanBody),
            _ => return self.fail_at(init, "The value of a member must be a boolean, number or string literal."),
        })
    }
}
