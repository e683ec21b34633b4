//! The members of interfaces and object types, and mapped types.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, NodeId, Op, Shape, names};

use crate::js::{MemberPrefix, Parameters, Signature};
use crate::lexer::TokenKind as T;
use crate::parser::{Context, Parsed, Parser};

impl Parser<'_> {
    /// From `{` through `}`.
    pub(super) fn parse_type_members(&mut self) -> Parsed<List> {
        self.expect(T::OpenBrace)?;
        let len = self.scratch.len();
        while !self.eat(T::CloseBrace) {
            let member = self.bracketed(Self::parse_type_member)?;
            self.scratch.push(member);
        }
        Ok(self.take_list(len))
    }

    fn end_type_member(&mut self) -> Parsed<()> {
        if self.eat(T::Comma) { Ok(()) } else { self.semicolon() }
    }

    fn parse_type_member(&mut self) -> Parsed {
        let start = self.token.start;
        let constructs = self.at(T::New) && matches!(self.peek().kind, T::OpenParen | T::Less) && self.eat(T::New);
        if matches!(self.token.kind, T::OpenParen | T::Less) {
            let Signature { type_parameters, params, return_type, .. } = self.parse_member_signature()?;
            return Ok(if constructs {
                self.finish(start, TSConstructSignatureDeclaration { type_parameters, params, return_type })
            } else {
                self.finish(start, TSCallSignatureDeclaration { type_parameters, params, return_type })
            });
        }
        let modifiers = self.parse_modifiers(Flags::READONLY, Flags::empty())?;
        if self.at_index_signature() {
            return self.parse_index_signature(start, modifiers);
        }

        let head = self.parse_member_head(false)?;
        let (key, mut op) = (head.key, head.op);
        let flags = head.flags | modifiers | if self.eat(T::Question) { Flags::OPTIONAL } else { Flags::empty() };
        if op == Op::None && !matches!(self.token.kind, T::OpenParen | T::Less) {
            let type_annotation = self.parse_optional_annotation()?;
            self.end_type_member()?;
            return Ok(self.finish(start, TSPropertySignature { key, type_annotation }.flags(flags)));
        }
        if op == Op::Method || !modifiers.is_empty() {
            return self.fail_at(key, "A method in a type cannot be `readonly`, async or a generator.");
        }
        let Signature { type_parameters, params, return_type, .. } = self.parse_member_signature()?;
        self.check_accessor(op, params, self.tree.span(key))?;
        let is_unusual =
            |&param: &NodeId| self.tree.has(param, Flags::OPTIONAL) || self.tree.name(param) == names::THIS;
        match op {
            Op::None => op = Op::Method,
            _ if type_parameters.is_some() || self.tree.items(params).iter().any(is_unusual) => {
                return self.fail_at(key, "An accessor cannot have type parameters, `this` or an optional parameter.");
            }
            Op::Set if return_type.is_some() => {
                return self.fail_at(return_type, "A setter cannot have a return type.");
            }
            _ => {}
        }
        Ok(self.finish(start, TSMethodSignature { key, type_parameters, params, return_type }.flags(flags).op(op)))
    }

    fn parse_member_signature(&mut self) -> Parsed<Signature> {
        let mut signature = self.parse_type_signature()?;
        if self.at(T::Colon) {
            signature.return_type = self.parse_result_type()?;
        }
        self.end_type_member()?;
        Ok(signature)
    }

    /// Parameters that declare nothing, so that they may have the names which strict code reserves.
    pub(super) fn parse_type_signature(&mut self) -> Parsed<Signature> {
        let signature =
            self.in_context(self.context | Context::AMBIENT, |this| this.parse_signature(Parameters::Type))?;
        match self.tree.items(signature.params).iter().find(|&&param| self.tree.kind(param) == Kind::AssignmentPattern)
        {
            Some(&param) => self.fail_at(param, "A parameter in a type cannot have a default."),
            None => Ok(signature),
        }
    }

    pub(crate) fn at_index_signature(&mut self) -> bool {
        self.at(T::OpenBracket)
            && self.look_ahead(|this| {
                this.bump();
                this.eat(T::Identifier) && this.at(T::Colon)
            })
    }

    pub(crate) fn parse_class_index_signature(&mut self, prefix: MemberPrefix) -> Parsed {
        if !(Flags::STATIC | Flags::READONLY).contains(prefix.modifiers) {
            return self.fail_here("An index signature can only be `static` and `readonly`.");
        }
        self.parse_index_signature(prefix.start, prefix.modifiers)
    }

    fn parse_index_signature(&mut self, start: u32, modifiers: Flags) -> Parsed {
        self.bump();
        let parameter = self.in_context(self.context | Context::AMBIENT, Self::parse_identifier)?;
        self.parse_type_of(parameter)?;
        self.expect(T::CloseBracket)?;
        let type_annotation = self.parse_optional_annotation()?;
        self.end_type_member()?;
        let params = self.tree.list(&[parameter]);
        Ok(self.finish(start, TSIndexSignature { params, type_annotation }.flags(modifiers)))
    }

    /// From `{`.
    pub(super) fn parse_object_type(&mut self) -> Parsed {
        let start = self.token.start;
        let is_mapped = self.look_ahead(|this| {
            this.bump();
            if matches!(this.token.kind, T::Plus | T::Minus) {
                return true;
            }
            this.eat_word(names::READONLY);
            this.eat(T::OpenBracket) && this.eat(T::Identifier) && this.at(T::In)
        });
        if is_mapped {
            return self.bracketed(Self::parse_mapped_type);
        }
        let members = self.parse_type_members()?;
        Ok(self.finish(start, TSTypeLiteral { members }))
    }

    fn parse_mapped_type(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let readonly = self.parse_mapped_modifier(|this| this.eat_word(names::READONLY))?;
        self.expect(T::OpenBracket)?;
        let (parameter_start, name) = (self.token.start, self.token.name);
        self.expect(T::Identifier)?;
        self.expect(T::In)?;
        let constraint = self.parse_type()?;
        let type_parameter =
            self.finish(parameter_start, TSTypeParameter { name, constraint, default_type: NodeId::NONE });
        let name_type = if self.eat_word(names::AS) { self.parse_type()? } else { NodeId::NONE };
        self.expect(T::CloseBracket)?;
        let optional = self.parse_mapped_modifier(|this| this.eat(T::Question))?;
        let type_annotation = if self.eat(T::Colon) { self.parse_type()? } else { NodeId::NONE };
        self.eat(T::Semicolon);
        self.eat(T::Comma);
        self.expect(T::CloseBrace)?;
        let mapped = self.finish(start, TSMappedType { type_parameter, name_type, type_annotation });
        self.tree.set_left(mapped, readonly);
        self.tree.set_right(mapped, optional);
        Ok(mapped)
    }

    fn parse_mapped_modifier(&mut self, eat_modifier: fn(&mut Self) -> bool) -> Parsed {
        let first = self.token;
        let sign = if self.eat(T::Plus) || self.eat(T::Minus) { first.kind.op() } else { Op::None };
        match eat_modifier(self) {
            true => Ok(self.finish(first.start, TSMappedModifier {}.op(sign))),
            false if sign == Op::None => Ok(NodeId::NONE),
            false => self.expected("`readonly` or `?`"),
        }
    }
}
