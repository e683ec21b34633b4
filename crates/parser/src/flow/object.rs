//! Object types, which are also the bodies of interfaces and declared classes.

use shinar_ast::node::*;
use shinar_ast::{Flags, NodeId, Op, Shape, names};

use crate::lexer::TokenKind as T;
use crate::parser::{Parsed, Parser};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// It may be exact or inexact, and have spreads.
    Literal,
    Interface,
    /// Its members may be `static` or `proto`.
    Class,
}

impl Parser<'_> {
    /// Any other `...` spreads a type, which may be a union with a leading `|`.
    fn at_inexact_mark(&mut self) -> bool {
        self.at(T::Ellipsis) && {
            let next = self.peek();
            matches!(next.kind, T::Comma | T::Semicolon | T::CloseBrace)
                || self.text.bytes(next.start as usize) == *b"|}"
        }
    }

    pub(super) fn parse_flow_object_type(&mut self, owner: Owner) -> Parsed {
        let (start, len) = (self.token.start, self.scratch.len());
        let is_exact = owner == Owner::Literal && self.text.bytes(start as usize) == *b"{|";
        self.expect(T::OpenBrace)?;
        let mut flags = Flags::empty();
        if is_exact {
            flags = Flags::EXACT;
            self.shorten_token(T::Pipe);
            self.bump();
        }
        let close = if is_exact { T::Pipe } else { T::CloseBrace };
        while !self.at(close) {
            if self.at_inexact_mark() {
                if owner != Owner::Literal || is_exact {
                    return self.fail_here("Only a plain object type can be marked as inexact with `...`.");
                }
                flags = Flags::INEXACT;
                self.bump();
                _ = self.eat(T::Comma) || self.eat(T::Semicolon);
                break;
            }
            let member = self.bracketed(|this| this.parse_object_type_member(owner))?;
            self.scratch.push(member);
            if !self.eat(T::Comma) && !self.eat(T::Semicolon) && !self.at(close) {
                return self.expected_comma_or(T::CloseBrace);
            }
        }
        if is_exact {
            self.bump();
        }
        self.expect(T::CloseBrace)?;
        let members = self.take_list(len);
        Ok(self.finish(start, ObjectTypeAnnotation { members }.flags(flags)))
    }

    fn parse_object_type_member(&mut self, owner: Owner) -> Parsed {
        let start = self.token.start;
        let mut flags = match self.token.name {
            _ if owner != Owner::Class => Flags::empty(),
            names::STATIC => Flags::STATIC,
            name if self.tree.names.text(name) == "proto" => Flags::PROTO,
            _ => Flags::empty(),
        };
        if flags.is_empty() || matches!(self.peek().kind, T::Colon | T::Question) {
            flags = Flags::empty();
        } else {
            self.bump();
        }
        let variance = self.parse_variance()?;
        let member = match self.kind() {
            T::OpenBracket if self.peek().kind == T::OpenBracket => self.parse_internal_slot(start, flags)?,
            T::OpenBracket => self.parse_indexer(start, flags, variance)?,
            T::OpenParen | T::Less => {
                let value = self.parse_method_type(self.token.start)?;
                self.finish(start, ObjectTypeCallProperty { value }.flags(flags))
            }
            T::Ellipsis if owner != Owner::Literal => {
                return self.fail_here("A class or interface cannot have a spread.");
            }
            T::Ellipsis => {
                self.bump();
                let argument = self.parse_flow_type()?;
                self.finish(start, ObjectTypeSpreadProperty { argument })
            }
            _ => self.parse_object_type_property(start, flags, variance, owner)?,
        };
        let is_field = self.tree.kind(member) == Kind::ObjectTypeProperty && !self.tree.has(member, Flags::METHOD);
        if !is_field
            && (flags == Flags::PROTO || variance.is_some() && self.tree.kind(member) != Kind::ObjectTypeIndexer)
        {
            return self.fail_at(member, "This kind of member cannot have a variance or `proto`.");
        }
        Ok(member)
    }

    fn parse_method_type(&mut self, start: u32) -> Parsed {
        let type_parameters = self.parse_optional_flow_type_parameters()?;
        let params = self.parse_type_params_in_parentheses()?;
        self.finish_function_type(start, type_parameters, params, T::Colon)
    }

    /// The signature of a method, or `?: Type`. Adds to `flags` which it was.
    fn parse_member_value(&mut self, start: u32, flags: &mut Flags) -> Parsed {
        if matches!(self.token.kind, T::OpenParen | T::Less) {
            *flags |= Flags::METHOD;
            return self.parse_method_type(start);
        }
        flags.set(Flags::OPTIONAL, self.eat(T::Question));
        self.expect(T::Colon)?;
        self.parse_flow_type()
    }

    fn parse_type_key(&mut self) -> Parsed {
        match self.kind() {
            T::String | T::Number | T::BigInt => self.parse_literal(),
            T::At if self.at_well_known_name() => self.parse_well_known_name(),
            _ => self.parse_identifier_name(),
        }
    }

    fn parse_internal_slot(&mut self, start: u32, mut flags: Flags) -> Parsed {
        self.bump();
        self.bump();
        let id = self.parse_type_key()?;
        self.expect(T::CloseBracket)?;
        self.expect(T::CloseBracket)?;
        let value = self.parse_member_value(start, &mut flags)?;
        Ok(self.finish(start, ObjectTypeInternalSlot { id, value }.flags(flags)))
    }

    fn parse_indexer(&mut self, start: u32, flags: Flags, variance: NodeId) -> Parsed {
        self.bump();
        let mut id = NodeId::NONE;
        if self.peek().kind == T::Colon {
            id = self.parse_type_key()?;
            self.bump();
        }
        let key = match self.parse_mapped_key()? {
            Some(key) => key,
            None => self.parse_flow_type().and_then(|key| self.expect(T::CloseBracket).and(Ok(key)))?,
        };
        self.expect(T::Colon)?;
        let value = self.parse_flow_type()?;
        Ok(self.finish(start, ObjectTypeIndexer { variance, id, key, value }.flags(flags)))
    }

    fn parse_object_type_property(&mut self, start: u32, mut flags: Flags, variance: NodeId, owner: Owner) -> Parsed {
        let mut op = Op::Init;
        let is_key = |next: T| next.is_literal_key() || next == T::At;
        if (self.at_word(names::GET) || self.at_word(names::SET)) && is_key(self.peek().kind) {
            op = if self.at_word(names::GET) { Op::Get } else { Op::Set };
            self.bump();
        }
        let key = self.parse_type_key()?;
        let value = self.parse_member_value(start, &mut flags)?;
        if op != Op::Init && !flags.contains(Flags::METHOD) {
            return self.fail_at(key, "An accessor needs parameters and a return type.");
        }
        let is_constructor =
            owner == Owner::Class && self.tree.name(key) == names::CONSTRUCTOR && flags == Flags::METHOD;
        if (op != Op::Init || is_constructor) && self.tree.object(value).is_some()
            || op != Op::Init && self.tree.argument(value).is_some()
        {
            return self
                .fail_at(key, "A constructor or accessor cannot have `this`, nor an accessor a rest parameter.");
        }
        if op != Op::Init && self.tree.params(value).len() != usize::from(op == Op::Set) {
            return self.fail_at(key, "A getter cannot have parameters, and a setter must have one.");
        }
        Ok(self.finish(start, ObjectTypeProperty { variance, key, value }.flags(flags).op(op)))
    }
}
