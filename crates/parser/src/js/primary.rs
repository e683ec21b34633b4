//! Names, literals, and the other expressions that operators start from.

use shinar_ast::node::*;
use shinar_ast::{Flags, Name, NodeId, Op, Shape, Span, Symbol, names};

use crate::SourceType;
use crate::lexer::{Token, TokenKind as T, Traits};
use crate::parser::{Context, Parsed, Parser};

#[inline(always)]
fn spelling(traits: Traits) -> Flags {
    if traits.contains(Traits::MODERN) { Flags::MODERN_SPELLING } else { Flags::empty() }
}

impl Parser<'_> {
    pub(crate) fn parse_primary(&mut self) -> Parsed {
        Ok(match self.kind() {
            T::Identifier if self.at_word(names::ASYNC) => return self.parse_async(),
            T::Identifier => {
                self.check_identifier(self.token)?;
                return self.parse_reference_or_arrow();
            }
            T::String | T::Number | T::BigInt => return self.parse_literal(),
            T::This => self.leaf(ThisExpression {}),
            T::Null => self.leaf(NullLiteral {}),
            T::True | T::False => self.leaf(BooleanLiteral {}.op(self.token.kind.op())),
            T::OpenParen => return self.parse_parenthesized_or_arrow(),
            T::OpenBracket => return self.parse_array(),
            T::OpenBrace => return self.parse_object(),
            T::TemplatePart | T::TemplateTail => return self.parse_template(false, Self::parse_expression),
            T::Function => return self.parse_function_expression(self.token.start, Flags::empty()),
            T::Class | T::At => return self.parse_class_expression(),
            T::New => return self.parse_new(),
            T::Super => return self.parse_super(),
            T::Import => return self.parse_import_expression(),
            T::Slash | T::DivideAssign => {
                self.read_regexp();
                if !self.at(T::RegExp) {
                    return self.expected("a regular expression");
                }
                self.leaf(RegExpLiteral { raw: Name::NONE })
            }
            T::Less if self.options.flow => return self.parse_flow_generic_arrow_or_jsx(),
            T::Less if self.options.jsx => return self.parse_jsx_or_generic_arrow(),
            T::Less if matches!(self.peek().kind, T::Identifier | T::Greater) => {
                return self.not_enabled("JSX", "@babel/preset-react");
            }
            _ => return self.expected("an expression"),
        })
    }

    /// A name that is known to be allowed here, or the arrow that it is the parameter of.
    #[inline(always)]
    pub(crate) fn parse_reference_or_arrow(&mut self) -> Parsed {
        let (start, flags) = (self.token.start, spelling(self.token.traits));
        let identifier = self.leaf(Identifier { name: self.token.name, symbol: Symbol::UNLINKED }.flags(flags));
        if self.at(T::Arrow) && self.arrow_start == start {
            return self.parse_arrow_with_one_parameter(start, identifier, Flags::empty());
        }
        Ok(identifier)
    }

    /// A variable, where it is used or declared.
    #[inline]
    pub(crate) fn parse_identifier(&mut self) -> Parsed {
        let token = self.token;
        if token.kind != T::Identifier {
            return self.expected("a name");
        }
        self.check_identifier(token)?;
        self.bump();
        Ok(self.identifier_from(token))
    }

    #[inline(always)]
    pub(crate) fn identifier_from(&mut self, token: Token) -> NodeId {
        self.tree.add_at(
            token.span(),
            Identifier { name: token.name, symbol: Symbol::UNLINKED }.flags(spelling(token.traits)),
        )
    }

    /// Whether a word can be a variable or a label here.
    #[inline(always)]
    pub(crate) fn check_identifier(&mut self, token: Token) -> Parsed<()> {
        if token.name.is_restricted() { self.check_restricted_word(token) } else { Ok(()) }
    }

    #[cold]
    fn check_restricted_word(&mut self, token: Token) -> Parsed<()> {
        let place = match token.name {
            name if name.is_reserved() => "",
            _ if self.is(Context::AMBIENT) => return Ok(()),
            names::YIELD if self.is(Context::YIELD) => " in a generator",
            name if name.is_reserved_in_strict_code() && self.is(Context::STRICT) => " in strict code",
            names::AWAIT if self.options.source_type == SourceType::Module && !self.is(Context::AWAIT) => {
                return self.fail(
                    token.span(),
                    "`await` can only be used in an async function, or at the top level of a module.",
                );
            }
            names::AWAIT if self.is(Context::AWAIT | Context::STATIC_BLOCK) => " here",
            names::AWAIT => {
                self.last_await_name = Some(token.start);
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.fail(token.span(), format!("`{}` is a reserved word{place}.", self.tree.names.text(token.name)))
    }

    /// Any word, as after a dot.
    #[inline(always)]
    pub(crate) fn parse_identifier_name(&mut self) -> Parsed {
        if !self.token.kind.is_word() {
            return self.expected("a name");
        }
        // Not a keyword here, and the list of tokens says so.
        self.token.kind = T::Identifier;
        Ok(self.leaf(IdentifierName { name: self.token.name }.flags(spelling(self.token.traits))))
    }

    #[inline(always)]
    pub(crate) fn identifier_name_from(&mut self, token: Token) -> NodeId {
        self.tree.add_at(token.span(), IdentifierName { name: token.name }.flags(spelling(token.traits)))
    }

    /// A word that could be a variable, but names a label or a type.
    pub(crate) fn parse_unreserved_name(&mut self) -> Parsed {
        self.check_identifier(self.token)?;
        self.parse_identifier_name()
    }

    pub(crate) fn parse_private_name(&mut self) -> NodeId {
        let Token { name, start, end, .. } = self.token;
        let id =
            self.tree.add_at(Span::new(start + 1, end), IdentifierName { name }.flags(spelling(self.token.traits)));
        self.leaf(PrivateName { id })
    }

    /// A string, number or bigint.
    #[inline]
    pub(crate) fn parse_literal(&mut self) -> Parsed {
        if self.token.traits.contains(Traits::LEGACY) && self.is(Context::STRICT) {
            return self.fail_here("Strict code cannot have octal numbers or escapes.");
        }
        let (raw, flags) = (Name::NONE, spelling(self.token.traits));
        Ok(match self.kind() {
            T::String => self.leaf(StringLiteral { raw }.flags(flags)),
            T::Number => self.leaf(NumericLiteral { raw }.flags(flags)),
            _ => self.leaf(BigIntLiteral { raw }.flags(flags)),
        })
    }

    pub(crate) fn parse_string(&mut self) -> Parsed {
        if self.at(T::String) { self.parse_literal() } else { self.expected("a string") }
    }

    /// A template, with `substitution` for what stands in `${}`.
    pub(crate) fn parse_template(&mut self, is_tagged: bool, substitution: fn(&mut Self) -> Parsed) -> Parsed {
        let (start, len) = (self.token.start, self.scratch.len());
        loop {
            let token = self.token;
            if !token.kind.is_template() {
                return self.expected_token(T::CloseBrace);
            }
            if token.traits.contains(Traits::BAD_ESCAPE) && !is_tagged {
                return self.fail_here("Invalid escape sequence in a template.");
            }
            let is_tail = token.kind == T::TemplateTail;
            let content = Span::new(token.start + 1, token.end - if is_tail { 1 } else { 2 });
            let element = self.tree.add_at(content, TemplateElement { raw: Name::NONE }.flags(spelling(token.traits)));
            self.scratch.push(element);
            self.bump();
            if is_tail {
                break;
            }
            let expression = self.bracketed(substitution)?;
            self.scratch.push(expression);
            if !self.at(T::CloseBrace) {
                return self.expected_token(T::CloseBrace);
            }
            self.read_template(self.token.start as usize, Traits::empty());
        }
        let end = self.scratch.len();
        let [quasis, expressions] = [len, len + 1].map(|first| {
            (first..end).step_by(2).for_each(|index| self.scratch.push(self.scratch[index]));
            self.take_list(end)
        });
        self.scratch.truncate(len);
        Ok(self.finish(start, TemplateLiteral { quasis, expressions }))
    }

    fn parse_array(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let element = |this: &mut Self| {
            let element = if this.at(T::Comma) { NodeId::NONE } else { this.parse_spread_or_assignment()? };
            if this.at(T::Colon) && this.options.flow { this.parse_typed_element(start, element) } else { Ok(element) }
        };
        let (elements, ends_in_comma) = self.comma_list(T::CloseBracket, element)?;
        Ok(self.finish(
            start,
            ArrayExpression { elements }.flags(if ends_in_comma { Flags::TRAILING_COMMA } else { Flags::empty() }),
        ))
    }

    fn parse_super(&mut self) -> Parsed {
        let node = self.leaf(Super {});
        let (needed, complaint) = match self.kind() {
            T::OpenParen | T::Less => {
                (Context::SUPER_CALL, "`super()` can only be used in the constructor of a class that extends another.")
            }
            T::Dot if self.peek().kind == T::PrivateName => {
                return self.fail_at(node, "`super` has no private members.");
            }
            T::Dot | T::OpenBracket => {
                (Context::SUPER_PROPERTY, "`super` can only be used in a method or a class field.")
            }
            _ => return self.expected("`(`, `.` or `[` after `super`"),
        };
        if self.is(needed) || self.options.allow_super_outside_method {
            Ok(node)
        } else {
            self.fail_at(node, complaint)
        }
    }

    /// `import(...)`, `import.source(...)`, `import.defer(...)` or `import.meta`.
    fn parse_import_expression(&mut self) -> Parsed {
        let keyword = self.token;
        self.bump();
        let mut phase = Op::None;
        if self.at(T::Dot) {
            phase = match self.peek() {
                next if next.is_word(names::SOURCE) && self.options.source_phase_imports => Op::Source,
                next if next.is_word(names::DEFER) && self.options.deferred_imports => Op::Defer,
                _ if self.options.source_type == SourceType::Module => {
                    return self.parse_meta_property(keyword, names::META);
                }
                _ => return self.fail(keyword.span(), "`import.meta` can only be used in a module."),
            };
            self.bump();
            self.bump();
        }
        self.expect(T::OpenParen)?;
        let (arguments, _) = self.comma_list(T::CloseParen, Self::parse_assignment)?;
        let (source, options) = match *self.tree.items(arguments) {
            [source] => (source, NodeId::NONE),
            [source, options] => (source, options),
            _ => return self.fail(keyword.span(), "`import()` takes one or two arguments."),
        };
        Ok(self.finish(keyword.start, ImportExpression { source, options }.op(phase)))
    }

    /// From the dot of `new.target` or `import.meta`.
    pub(crate) fn parse_meta_property(&mut self, keyword: Token, property: Name) -> Parsed {
        let meta = self.tree.add_at(keyword.span(), IdentifierName { name: keyword.name });
        self.bump();
        if !self.at_word(property) {
            return self.expected(&format!("`{}`", self.tree.names.text(property)));
        }
        let property = self.parse_identifier_name()?;
        Ok(self.finish(keyword.start, MetaProperty { meta, property }))
    }
}
