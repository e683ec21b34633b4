//! The grammar of types.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, NodeId, Op, Shape, names};

use crate::lexer::TokenKind as T;
use crate::parser::{Context, Failed, Parsed, Parser};

impl Parser<'_> {
    pub(crate) fn parse_type(&mut self) -> Parsed {
        self.nested(|this| {
            let start = this.token.start;
            if !this.at(T::Identifier) | this.at_word(names::ABSTRACT) && this.at_function_type() {
                return this.parse_function_type();
            }
            let check_type = this.parse_union()?;
            if !this.at(T::Extends) || this.token.is_after_newline() || this.is(Context::NO_CONDITIONAL_TYPE) {
                return Ok(check_type);
            }
            this.bump();
            let extends_type = this.in_context(this.context | Context::NO_CONDITIONAL_TYPE, Self::parse_type)?;
            this.expect(T::Question)?;
            let true_type = this.parse_type()?;
            this.expect(T::Colon)?;
            let false_type = this.parse_type()?;
            Ok(this.finish(start, TSConditionalType { check_type, extends_type, true_type, false_type }))
        })
    }

    fn at_function_type(&mut self) -> bool {
        match self.kind() {
            T::Less | T::New => true,
            T::Identifier => self.peek().kind == T::New,
            T::OpenParen => self.look_ahead(|this| {
                this.bump();
                if matches!(this.token.kind, T::CloseParen | T::Ellipsis) {
                    return true;
                }
                this.skip_parameter_start()
                    && (matches!(this.token.kind, T::Colon | T::Comma | T::Question | T::Assign)
                        || this.eat(T::CloseParen) && this.at(T::Arrow))
            }),
            _ => false,
        }
    }

    /// Steps over a name, or over what may be a pattern.
    fn skip_parameter_start(&mut self) -> bool {
        let mut open = 0_u32;
        loop {
            match self.kind() {
                T::OpenBrace | T::OpenBracket => open += 1,
                T::CloseBrace | T::CloseBracket if open > 0 => open -= 1,
                T::Identifier | T::This => {}
                // No pattern in a type has these.
                T::End | T::Invalid | T::OpenParen | T::TemplatePart => return false,
                _ if open == 0 => return false,
                _ => {}
            }
            self.bump();
            if open == 0 {
                return true;
            }
        }
    }

    fn parse_function_type(&mut self) -> Parsed {
        let start = self.token.start;
        let flags = if self.eat_word(names::ABSTRACT) { Flags::ABSTRACT } else { Flags::empty() };
        let constructs = self.eat(T::New);
        let crate::js::Signature { type_parameters, params, .. } = self.parse_type_signature()?;
        if !self.at(T::Arrow) {
            return self.expected_token(T::Arrow);
        }
        let return_type = self.bracketed(Self::parse_result_type)?;
        Ok(if constructs {
            self.finish(start, TSConstructorType { type_parameters, params, return_type }.flags(flags))
        } else {
            self.finish(start, TSFunctionType { type_parameters, params, return_type })
        })
    }

    /// From the `:` or `=>` before a return type, which may be a predicate such as `x is T`.
    pub(crate) fn parse_result_type(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let first = self.token;
        let mut next = if matches!(first.kind, T::Identifier | T::This) && self.may_be_followed_by_word() {
            self.peek()
        } else {
            first
        };
        let asserts = first.is_word(names::ASSERTS)
            && next.start > first.start
            && matches!(next.kind, T::Identifier | T::This)
            && !next.is_after_newline();
        if asserts {
            self.bump();
            next = self.peek();
        }
        let has_type = next.start > first.start && next.is_word(names::IS) && !next.is_after_newline();
        let type_annotation = if asserts || has_type {
            self.parse_predicate(first.start, asserts, has_type)?
        } else {
            self.parse_type()?
        };
        Ok(self.finish(start, TSTypeAnnotation { type_annotation }))
    }

    /// A glance that saves reading the next token twice in most cases.
    fn may_be_followed_by_word(&self) -> bool {
        !matches!(
            self.text.bytes(self.token.end as usize),
            [b'<' | b';' | b',' | b')' | b'[' | b'.' | b'\n', _] | [b' ', b'{' | b'=' | b'|']
        )
    }

    fn parse_predicate(&mut self, start: u32, asserts: bool, has_type: bool) -> Parsed {
        let parameter = if self.at(T::This) { self.leaf(TSThisType {}) } else { self.parse_identifier_name()? };
        let mut type_annotation = NodeId::NONE;
        if has_type {
            self.bump();
            let (type_start, inner) = (self.token.start, self.parse_type()?);
            type_annotation = self.finish(type_start, TSTypeAnnotation { type_annotation: inner });
        }
        Ok(self.finish(
            start,
            TSTypePredicate { parameter, type_annotation }.flags(if asserts { Flags::ASSERTS } else { Flags::empty() }),
        ))
    }

    #[inline(always)]
    fn parse_union(&mut self) -> Parsed {
        let intersection = |this: &mut Self| {
            this.parse_joined(T::Amp, Self::parse_operator_type, |types| TSIntersectionType { types })
        };
        self.parse_joined(T::Pipe, intersection, |types| TSUnionType { types })
    }

    /// Types with `separator` between them, and perhaps before the first.
    #[inline(always)]
    pub(crate) fn parse_joined<S: Shape>(
        &mut self,
        separator: T,
        part: impl Fn(&mut Self) -> Parsed,
        shape: fn(List) -> S,
    ) -> Parsed {
        let (start, len) = (self.token.start, self.scratch.len());
        // In Flow, `|}` ends an exact object.
        let at_separator = |this: &Self| this.at(separator) && this.text.bytes(this.token.start as usize) != *b"|}";
        let mut is_joined = self.eat(separator);
        loop {
            let node = part(self)?;
            if !is_joined && !at_separator(self) {
                return Ok(node);
            }
            self.scratch.push(node);
            is_joined = true;
            if !at_separator(self) {
                let types = self.take_list(len);
                // Only TypeScript makes a node for a separator before a single type.
                let is_single = self.options.flow && self.tree.items(types).len() == 1;
                return Ok(if is_single { node } else { self.finish(start, shape(types)) });
            }
            self.bump();
        }
    }

    fn parse_operator_type(&mut self) -> Parsed {
        let start = self.token.start;
        let op = match self.token.name {
            name if name > names::USING || !self.at_word(name) => Op::None,
            names::KEYOF => Op::Keyof,
            names::UNIQUE => Op::Unique,
            names::READONLY => Op::Readonly,
            names::INFER => return self.parse_infer(),
            _ => Op::None,
        };
        if op != Op::None {
            self.bump();
            let type_annotation = self.nested(Self::parse_operator_type)?;
            if op == Op::Readonly && !matches!(self.tree.kind(type_annotation), Kind::TSArrayType | Kind::TSTupleType) {
                return self.fail_at(type_annotation, "Only an array or tuple type can be `readonly`.");
            }
            return Ok(self.finish(start, TSTypeOperator { type_annotation }.op(op)));
        }
        let mut node = self.parse_primary_type()?;
        while self.at(T::OpenBracket) && !self.token.is_after_newline() {
            self.bump();
            let index_type = if self.at(T::CloseBracket) { NodeId::NONE } else { self.bracketed(Self::parse_type)? };
            self.expect(T::CloseBracket)?;
            node = match index_type.get() {
                None => self.finish(start, TSArrayType { element_type: node }),
                Some(index_type) => self.finish(start, TSIndexedAccessType { object_type: node, index_type }),
            };
            self.add_link()?;
        }
        Ok(node)
    }

    fn parse_infer(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let name = self.token;
        self.expect(T::Identifier)?;
        // In `infer U extends A ? B : C`, the `extends` starts a conditional type, where one is allowed.
        let constraint = self.attempt(|this| {
            if !this.eat(T::Extends) {
                return Ok(NodeId::NONE);
            }
            let constraint = this.in_context(this.context | Context::NO_CONDITIONAL_TYPE, Self::parse_type)?;
            if this.at(T::Question) && !this.is(Context::NO_CONDITIONAL_TYPE) { Err(Failed) } else { Ok(constraint) }
        })?;
        let shape =
            TSTypeParameter { name: name.name, constraint: constraint.unwrap_or_default(), default_type: NodeId::NONE };
        let type_parameter = self.finish(name.start, shape);
        Ok(self.finish(start, TSInferType { type_parameter }))
    }

    #[inline(always)]
    fn parse_primary_type(&mut self) -> Parsed {
        let start = self.token.start;
        let literal = match self.kind() {
            T::Identifier => return self.parse_named_type(),
            T::Void => return Ok(self.leaf(TSVoidKeyword {})),
            T::Null => return Ok(self.leaf(TSNullKeyword {})),
            T::This => return Ok(self.leaf(TSThisType {})),
            T::OpenBrace => return self.parse_object_type(),
            T::OpenBracket => return self.parse_tuple(),
            T::Typeof => return self.parse_type_query(),
            T::Import => return self.parse_import_type(),
            T::OpenParen => {
                self.bump();
                let type_annotation = self.bracketed(Self::parse_type)?;
                self.expect(T::CloseParen)?;
                return Ok(self.finish(start, TSParenthesizedType { type_annotation }));
            }
            T::String | T::Number | T::BigInt | T::True | T::False => self.parse_primary()?,
            T::TemplatePart | T::TemplateTail => self.parse_template(false, Self::parse_type)?,
            T::Minus if matches!(self.peek().kind, T::Number | T::BigInt) => {
                self.bump();
                let argument = self.parse_literal()?;
                self.finish(start, UnaryExpression { argument }.op(Op::Minus))
            }
            _ => return self.expected("a type"),
        };
        Ok(self.finish(start, TSLiteralType { literal }))
    }

    fn parse_named_type(&mut self) -> Parsed {
        let word = self.token;
        let keyword = match word.name {
            name if name > names::USING || !self.at_word(name) => None,
            names::ANY => Some(Kind::TSAnyKeyword),
            names::BIGINT => Some(Kind::TSBigIntKeyword),
            names::BOOLEAN => Some(Kind::TSBooleanKeyword),
            names::NEVER => Some(Kind::TSNeverKeyword),
            names::NUMBER => Some(Kind::TSNumberKeyword),
            names::OBJECT => Some(Kind::TSObjectKeyword),
            names::STRING => Some(Kind::TSStringKeyword),
            names::SYMBOL => Some(Kind::TSSymbolKeyword),
            names::UNDEFINED => Some(Kind::TSUndefinedKeyword),
            names::UNKNOWN => Some(Kind::TSUnknownKeyword),
            _ => None,
        };
        self.bump();
        if self.options.drop_types && !self.at(T::Dot) {
            // The commonest types by far, and all that their node has to be is there.
            if keyword.is_none() {
                self.parse_type_arguments_on_this_line()?;
            }
            return Ok(self.finish(word.start, TSAnyKeyword {}));
        }
        if let Some(kind) = keyword.filter(|_| !self.at(T::Dot)) {
            let node = self.finish(word.start, TSAnyKeyword {});
            self.tree.set_kind(node, kind);
            return Ok(node);
        }
        let first = self.identifier_name_from(word);
        let type_name = self.parse_qualified_name(first)?;
        let type_parameters = self.parse_type_arguments_on_this_line()?;
        Ok(self.finish(word.start, TSTypeReference { type_name, type_parameters }))
    }

    /// `first.b.c`
    #[inline]
    pub(super) fn parse_qualified_name(&mut self, mut left: NodeId) -> Parsed {
        while self.eat(T::Dot) {
            let right = self.parse_identifier_name()?;
            left = self.finish(self.start_of(left), TSQualifiedName { left, right });
            self.add_link()?;
        }
        Ok(left)
    }

    fn parse_entity_name(&mut self) -> Parsed {
        let first = self.parse_identifier_name()?;
        self.parse_qualified_name(first)
    }

    fn parse_type_query(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let expression = if self.at(T::Import) { self.parse_import_type()? } else { self.parse_entity_name()? };
        let type_parameters = self.parse_type_arguments_on_this_line()?;
        Ok(self.finish(start, TSTypeQuery { expression, type_parameters }))
    }

    fn parse_import_type(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        self.expect(T::OpenParen)?;
        let argument = self.parse_string()?;
        let options = if self.eat(T::Comma) { self.parse_import_type_options()? } else { NodeId::NONE };
        self.expect(T::CloseParen)?;
        let qualifier = if self.eat(T::Dot) { self.parse_entity_name()? } else { NodeId::NONE };
        let type_parameters = self.parse_type_arguments_on_this_line()?;
        Ok(self.finish(start, TSImportType { argument, options, qualifier, type_parameters }))
    }

    /// `{ with: { key: "value" } }`
    fn parse_import_type_options(&mut self) -> Parsed {
        let options =
            if self.at(T::OpenBrace) { self.parse_object()? } else { return self.expected_token(T::OpenBrace) };
        let is_plain = |&property: &NodeId| {
            self.tree.kind(property) == Kind::ObjectProperty && !self.tree.has(property, Flags::COMPUTED)
        };
        match *self.tree.properties(options) {
            [only]
                if self.tree.name_if_any(self.tree.key(only)) == names::WITH
                    && self.tree.properties(self.tree.value(only)).iter().all(is_plain) =>
            {
                Ok(options)
            }
            _ => self.fail_at(options, "Expected `{ with: { ... } }`, with plain properties."),
        }
    }

    fn parse_tuple(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let mut seen_optional = false;
        let (types, _) = self.comma_list(T::CloseBracket, |this| {
            let start = this.token.start;
            let is_rest = this.eat(T::Ellipsis);
            let element = this.parse_tuple_element()?;
            if is_rest {
                return Ok(this.finish(start, TSRestType { type_annotation: element }));
            }
            let is_optional =
                this.tree.kind(element) == Kind::TSOptionalType || this.tree.has(element, Flags::OPTIONAL);
            if seen_optional && !is_optional {
                return this.fail_at(element, "A required element cannot follow an optional one.");
            }
            seen_optional = is_optional;
            Ok(element)
        })?;
        Ok(self.finish(start, TSTupleType { types }))
    }

    fn parse_tuple_element(&mut self) -> Parsed {
        let start = self.token.start;
        let is_labeled = self.token.kind.is_word()
            && self.look_ahead(|this| {
                this.bump();
                this.eat(T::Question);
                this.at(T::Colon)
            });
        if !is_labeled {
            let type_annotation = self.parse_type()?;
            return Ok(if self.eat(T::Question) {
                self.finish(start, TSOptionalType { type_annotation })
            } else {
                type_annotation
            });
        }
        let label = self.parse_identifier_name()?;
        let flags = if self.eat(T::Question) { Flags::OPTIONAL } else { Flags::empty() };
        self.bump();
        let element_type = self.parse_type()?;
        Ok(self.finish(start, TSNamedTupleMember { label, element_type }.flags(flags)))
    }

    #[inline(always)]
    fn parse_type_arguments_on_this_line(&mut self) -> Parsed {
        let has_some = matches!(self.token.kind, T::Less | T::ShiftLeft) && !self.token.is_after_newline();
        if has_some { self.parse_type_arguments() } else { Ok(NodeId::NONE) }
    }

    pub(crate) fn parse_type_arguments(&mut self) -> Parsed {
        if self.options.flow {
            return self.parse_flow_type_arguments(false);
        }
        let start = self.token.start;
        // Remembered on the way out, so that `a < b < c < ...` is not tried again from each `<`.
        let params = self.parse_angle_list(Self::parse_type).inspect_err(|_| _ = self.dead_ends.insert(start))?;
        Ok(self.finish(start, TSTypeParameterInstantiation { params }))
    }

    pub(crate) fn parse_type_parameters(&mut self, modifiers: Flags) -> Parsed {
        if self.options.flow {
            return self.parse_flow_type_parameters();
        }
        let start = self.token.start;
        let params = self.parse_angle_list(|this| {
            let start = this.token.start;
            let flags = this.parse_modifiers(modifiers, Flags::empty())?;
            let name = this.token.name;
            this.expect(T::Identifier)?;
            let constraint = if this.eat(T::Extends) { this.parse_type()? } else { NodeId::NONE };
            let default_type = if this.eat(T::Assign) { this.parse_type()? } else { NodeId::NONE };
            Ok(this.finish(start, TSTypeParameter { name, constraint, default_type }.flags(flags)))
        })?;
        Ok(self.finish(start, TSTypeParameterDeclaration { params }))
    }

    #[inline(always)]
    fn parse_angle_list(&mut self, item: impl FnMut(&mut Self) -> Parsed) -> Parsed<List> {
        self.shorten_token(T::Less);
        self.bump();
        if self.at(T::Greater) {
            return self.expected("a type");
        }
        Ok(self.comma_list(T::Greater, item)?.0)
    }

    /// From `extends` or `implements`.
    pub(crate) fn parse_heritage_list(&mut self) -> Parsed<List> {
        let len = self.scratch.len();
        loop {
            self.bump();
            let start = self.token.start;
            let expression = self.parse_entity_name()?;
            let type_parameters = if self.at(T::Less) { self.parse_type_arguments()? } else { NodeId::NONE };
            let parent = self.finish(start, TSExpressionWithTypeArguments { expression, type_parameters });
            self.scratch.push(parent);
            if !self.at(T::Comma) {
                return Ok(self.take_list(len));
            }
        }
    }
}
