//! The grammar of types.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, Name, NodeId, Shape, names};

use crate::lexer::{Token, TokenKind as T};
use crate::parser::{Context, Parsed, Parser};

/// The parameters of a function type.
#[derive(Default)]
pub(super) struct TypeParameters {
    pub this: NodeId,
    pub params: List,
    pub rest: NodeId,
}

fn builtin_type(word: Name) -> Option<Kind> {
    Some(match word {
        names::ANY => Kind::AnyTypeAnnotation,
        names::BOOL | names::BOOLEAN => Kind::BooleanTypeAnnotation,
        names::EMPTY => Kind::EmptyTypeAnnotation,
        names::MIXED => Kind::MixedTypeAnnotation,
        names::NUMBER => Kind::NumberTypeAnnotation,
        names::STRING => Kind::StringTypeAnnotation,
        names::SYMBOL => Kind::SymbolTypeAnnotation,
        _ => return None,
    })
}

impl Parser<'_> {
    /// A name that a type may have.
    #[inline]
    pub(crate) fn check_type_name(&mut self, word: Token) -> Parsed<()> {
        let is_reserved = match word.name {
            names::EXTENDS | names::INTERFACE | names::STATIC | names::TYPEOF => true,
            names::FALSE | names::NULL | names::TRUE | names::VOID => true,
            names::SYMBOL => false,
            name => builtin_type(name).is_some() || self.tree.names.text(name) == "_",
        };
        if is_reserved {
            let text = self.tree.names.text(word.name);
            return self.fail(word.span(), format!("`{text}` is reserved, and cannot name a type."));
        }
        Ok(())
    }

    pub(super) fn parse_type_name(&mut self) -> Parsed {
        self.check_type_name(self.token)?;
        self.parse_identifier_name()
    }

    /// From `:`, or the `extends` of a type parameter.
    pub(crate) fn parse_flow_annotation(&mut self) -> Parsed {
        let start = self.token.start;
        self.expect(if self.at(T::Extends) { T::Extends } else { T::Colon })?;
        let type_annotation = self.parse_flow_type()?;
        Ok(self.finish(start, TypeAnnotation { type_annotation }))
    }

    pub(super) fn parse_flow_type(&mut self) -> Parsed {
        let (start, union) = (self.token.start, self.parse_union_type()?);
        match self.options.newer_flow && self.at(T::Extends) {
            true => self.nested(|this| this.finish_conditional_type(start)),
            false => Ok(union),
        }
    }

    pub(super) fn parse_union_type(&mut self) -> Parsed {
        if self.options.drop_types && self.at_lone_type_name() {
            return Ok(self.leaf(AnyTypeAnnotation {}));
        }
        let intersection = |this: &mut Self| {
            this.parse_joined(T::Amp, Self::parse_bare_function_type, |types| IntersectionTypeAnnotation { types })
        };
        self.nested(|this| this.parse_joined(T::Pipe, intersection, |types| UnionTypeAnnotation { types }))
    }

    /// Whether the whole type is one valid word, as in `a: string,`. Most types are, and need no descent through the grammar.
    #[inline(always)]
    fn at_lone_type_name(&self) -> bool {
        let Token { kind, name, end, .. } = self.token;
        kind == T::Identifier
            && matches!(self.text.byte(end as usize), b',' | b';' | b')' | b'>')
            && !name.is_restricted()
            && self.tree.names.text(name) != "_"
    }

    /// `A => B`, or only `A`.
    fn parse_bare_function_type(&mut self) -> Parsed {
        let parameter = self.parse_nullable_type()?;
        if !self.at(T::Arrow) || self.is(Context::NO_BARE_FUNCTION_TYPE) {
            return Ok(parameter);
        }
        // As in Babel, the parameter takes in the arrow.
        self.bump();
        let (param, return_type) = (self.unnamed_parameter(parameter), self.parse_flow_type()?);
        let parameters = TypeParameters { params: self.tree.list(&[param]), ..TypeParameters::default() };
        Ok(self.function_type(self.start_of(parameter), NodeId::NONE, parameters, return_type))
    }

    fn unnamed_parameter(&mut self, type_annotation: NodeId) -> NodeId {
        self.finish(self.start_of(type_annotation), FunctionTypeParam { id: NodeId::NONE, type_annotation })
    }

    pub(super) fn parse_nullable_type(&mut self) -> Parsed {
        let start = self.token.start;
        if self.at(T::Nullish) {
            self.shorten_token(T::Question);
        }
        if self.eat(T::Question) {
            let type_annotation = self.nested(Self::parse_nullable_type)?;
            return Ok(self.finish(start, NullableTypeAnnotation { type_annotation }));
        }
        if let Some(node) = self.parse_newer_prefixed_type()? {
            return Ok(node);
        }
        let mut node = self.parse_primary_flow_type()?;
        let mut is_in_chain = false;
        while matches!(self.token.kind, T::OpenBracket | T::QuestionDot) && !self.token.is_after_newline() {
            let is_optional = self.eat(T::QuestionDot);
            is_in_chain |= is_optional;
            self.expect(T::OpenBracket)?;
            let index_type = if !is_optional && self.at(T::CloseBracket) {
                NodeId::NONE
            } else {
                self.bracketed(Self::parse_flow_type)?
            };
            self.expect(T::CloseBracket)?;
            let flags = if is_optional { Flags::OPTIONAL } else { Flags::empty() };
            node = match index_type.get() {
                None => self.finish(start, ArrayTypeAnnotation { element_type: node }),
                Some(_) if is_in_chain => {
                    self.finish(start, OptionalIndexedAccessType { object_type: node, index_type }.flags(flags))
                }
                Some(_) => self.finish(start, IndexedAccessType { object_type: node, index_type }),
            };
            self.add_link()?;
        }
        Ok(node)
    }

    fn parse_primary_flow_type(&mut self) -> Parsed {
        let start = self.token.start;
        let raw = Name::NONE;
        Ok(match self.kind() {
            T::OpenBrace => return self.parse_flow_object_type(super::object::Owner::Literal),
            T::OpenParen => return self.parse_grouped_or_function_type(),
            T::Less => {
                let type_parameters = self.parse_flow_type_parameters()?;
                let params = self.parse_type_params_in_parentheses()?;
                return self.finish_function_type(start, type_parameters, params, T::Arrow);
            }
            T::OpenBracket => {
                self.bump();
                let (types, _) = self.comma_list(T::CloseBracket, Self::parse_flow_tuple_element)?;
                self.finish(start, TupleTypeAnnotation { types })
            }
            T::Typeof => {
                self.bump();
                let argument = self.nested(Self::parse_primary_flow_type)?;
                self.finish(start, TypeofTypeAnnotation { argument })
            }
            T::String => self.leaf(StringLiteralTypeAnnotation { raw }),
            T::Minus | T::Number | T::BigInt => {
                self.eat(T::Minus);
                let number = self.kind();
                if !self.eat(T::Number) && !self.eat(T::BigInt) {
                    return self.expected("a number");
                }
                if number == T::Number {
                    self.finish(start, NumberLiteralTypeAnnotation { raw })
                } else {
                    self.finish(start, BigIntLiteralTypeAnnotation { raw })
                }
            }
            T::True | T::False => self.leaf(BooleanLiteralTypeAnnotation {}.op(self.token.kind.op())),
            T::Void => self.leaf(VoidTypeAnnotation {}),
            T::Null => self.leaf(NullLiteralTypeAnnotation {}),
            T::This => self.leaf(ThisTypeAnnotation {}),
            T::Star | T::TimesAssign => {
                self.shorten_token(T::Star);
                self.leaf(ExistsTypeAnnotation {})
            }
            T::Identifier if self.eat_word(names::INTERFACE) => {
                let extends =
                    if self.at(T::Extends) { self.parse_flow_heritage(Kind::InterfaceExtends)? } else { List::EMPTY };
                let body = self.parse_flow_object_type(super::object::Owner::Interface)?;
                self.finish(start, InterfaceTypeAnnotation { extends, body })
            }
            T::Identifier if let Some(kind) = builtin_type(self.token.name) => {
                let node = self.leaf(AnyTypeAnnotation {});
                if !self.options.drop_types {
                    self.tree.set_kind(node, kind);
                }
                node
            }
            T::Identifier => {
                self.check_identifier(self.token)?;
                return self.parse_generic_type(Kind::GenericTypeAnnotation);
            }
            kind if kind.is_word() && kind != T::Enum => return self.parse_identifier_name(),
            _ => return self.expected("a type"),
        })
    }

    /// `a.b.C<D>`, as a node of `kind`.
    fn parse_generic_type(&mut self, kind: Kind) -> Parsed {
        let start = self.token.start;
        let mut id = self.parse_type_name()?;
        while self.eat(T::Dot) {
            let right = self.parse_type_name()?;
            id = self.finish(start, QualifiedTypeIdentifier { left: id, right });
            self.add_link()?;
        }
        let has_arguments = matches!(self.token.kind, T::Less | T::ShiftLeft);
        let type_parameters = if has_arguments { self.parse_flow_type_arguments(false)? } else { NodeId::NONE };
        let node = self.finish(start, GenericTypeAnnotation { id, type_parameters });
        if kind != Kind::GenericTypeAnnotation {
            self.tree.set_kind(node, kind);
        }
        Ok(node)
    }

    /// From `extends`, `implements` or `mixins`.
    pub(crate) fn parse_flow_heritage(&mut self, kind: Kind) -> Parsed<List> {
        let len = self.scratch.len();
        loop {
            self.bump();
            let parent = self.parse_generic_type(kind)?;
            self.scratch.push(parent);
            if !self.at(T::Comma) {
                return Ok(self.take_list(len));
            }
        }
    }

    pub(super) fn at_named_parameter(&mut self) -> bool {
        self.token.kind.is_word() && matches!(self.peek().kind, T::Colon | T::Question)
    }

    fn parse_grouped_or_function_type(&mut self) -> Parsed {
        let (start, len) = (self.token.start, self.scratch.len());
        self.bump();
        if !matches!(self.token.kind, T::CloseParen | T::Ellipsis) && !self.at_named_parameter() {
            let first = self.bracketed(Self::parse_flow_type)?;
            let is_parameter = self.at(T::Comma) || self.at(T::CloseParen) && self.peek().kind == T::Arrow;
            if !is_parameter || self.is(Context::NO_BARE_FUNCTION_TYPE) {
                self.expect(T::CloseParen)?;
                return Ok(first);
            }
            self.eat(T::Comma);
            let param = self.unnamed_parameter(first);
            self.scratch.push(param);
        }
        let params = self.parse_type_params(len)?;
        self.finish_function_type(start, NodeId::NONE, params, T::Arrow)
    }

    pub(super) fn parse_type_params_in_parentheses(&mut self) -> Parsed<TypeParameters> {
        self.expect(T::OpenParen)?;
        self.parse_type_params(self.scratch.len())
    }

    /// Through `)`. Those from `len` on in the scratch list have been read.
    fn parse_type_params(&mut self, len: usize) -> Parsed<TypeParameters> {
        let mut parameters = TypeParameters::default();
        while !self.at(T::CloseParen) && parameters.rest.is_none() {
            let is_rest = self.eat(T::Ellipsis);
            let is_this = self.at(T::This)
                && (self.scratch.len() == len && parameters.this.is_none() && !is_rest || self.at_named_parameter());
            let param = self.bracketed(Self::parse_type_param)?;
            if is_this
                && (is_rest
                    || self.scratch.len() > len
                    || parameters.this.is_some()
                    || self.tree.has(param, Flags::OPTIONAL))
            {
                return self.fail_at(param, "`this` can only be the first parameter, and cannot be optional.");
            }
            match (is_this, is_rest) {
                (true, _) => parameters.this = param,
                (_, true) => parameters.rest = param,
                _ => self.scratch.push(param),
            }
            if !self.at(T::CloseParen) && !is_rest {
                self.expect(T::Comma)?;
            }
        }
        self.expect(T::CloseParen)?;
        self.tree.set_id(parameters.this, NodeId::NONE);
        Ok(TypeParameters { params: self.take_list(len), ..parameters })
    }

    fn parse_type_param(&mut self) -> Parsed {
        let start = self.token.start;
        let (mut id, mut flags) = (NodeId::NONE, Flags::empty());
        if self.at_named_parameter() {
            if !self.at(T::This) {
                self.check_identifier(self.token)?;
            }
            id = self.parse_identifier_name()?;
            flags.set(Flags::OPTIONAL, self.eat(T::Question));
            self.expect(T::Colon)?;
        }
        let type_annotation = self.parse_flow_type()?;
        Ok(self.finish(start, FunctionTypeParam { id, type_annotation }.flags(flags)))
    }

    /// From `arrow`, which is `:` for a method.
    pub(super) fn finish_function_type(
        &mut self,
        start: u32,
        type_parameters: NodeId,
        parameters: TypeParameters,
        arrow: T,
    ) -> Parsed {
        self.expect(arrow)?;
        let return_type = self.parse_type_or_guard()?;
        Ok(self.function_type(start, type_parameters, parameters, return_type))
    }

    pub(super) fn function_type(
        &mut self,
        start: u32,
        type_parameters: NodeId,
        parameters: TypeParameters,
        return_type: NodeId,
    ) -> NodeId {
        let node =
            self.finish(start, FunctionTypeAnnotation { type_parameters, params: parameters.params, return_type });
        self.tree.set_object(node, parameters.this);
        self.tree.set_argument(node, parameters.rest);
        node
    }

    pub(crate) fn parse_variance(&mut self) -> Parsed {
        Ok(if matches!(self.token.kind, T::Plus | T::Minus) {
            self.leaf(Variance {}.op(self.token.kind.op()))
        } else if self.at_variance_word() {
            self.parse_variance_word()
        } else {
            NodeId::NONE
        })
    }

    pub(super) fn parse_optional_flow_type_parameters(&mut self) -> Parsed {
        if self.at(T::Less) { self.parse_flow_type_parameters() } else { Ok(NodeId::NONE) }
    }

    pub(crate) fn parse_flow_type_parameters(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        if self.at(T::Greater) {
            return self.expected("a name");
        }
        let mut needs_default = false;
        let (params, _) = self.comma_list(T::Greater, |this| {
            let (start, variance, word) = (this.token.start, this.parse_parameter_variance()?, this.token);
            this.check_type_name(word)?;
            this.check_identifier(word)?;
            this.expect(T::Identifier)?;
            let flags = if this.at(T::Extends) { Flags::EXTENDS_KEYWORD } else { Flags::empty() };
            let constraint =
                if this.at(T::Colon) || this.at(T::Extends) { this.parse_flow_annotation()? } else { NodeId::NONE };
            let default_type = if this.eat(T::Assign) { this.parse_flow_type()? } else { NodeId::NONE };
            if std::mem::replace(&mut needs_default, default_type.is_some()) && default_type.is_none() {
                return this.fail(word.span(), "A type parameter after one with a default needs a default too.");
            }
            Ok(this.finish(start, TypeParameter { name: word.name, constraint, default_type, variance }.flags(flags)))
        })?;
        Ok(self.finish(start, TypeParameterDeclaration { params }))
    }

    /// Those of a call may be `_`, for a type that is inferred.
    pub(crate) fn parse_flow_type_arguments(&mut self, is_of_call: bool) -> Parsed {
        let start = self.token.start;
        self.shorten_token(T::Less);
        self.bump();
        let argument = |this: &mut Self| {
            if !is_of_call || this.tree.names.text(this.token.name) != "_" {
                return this.parse_flow_type();
            }
            let id = this.parse_identifier_name()?;
            Ok(this.finish(this.start_of(id), GenericTypeAnnotation { id, type_parameters: NodeId::NONE }))
        };
        let (params, _) = self.comma_list(T::Greater, argument).inspect_err(|_| _ = self.dead_ends.insert(start))?;
        Ok(self.finish(start, TypeParameterInstantiation { params }))
    }
}
