//! Member access, calls, tagged templates, optional chains and `new`.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, NodeId, Shape, names};

use crate::lexer::TokenKind as T;
use crate::parser::{Context, Parsed, Parser};

impl Parser<'_> {
    /// A primary expression with its subscripts.
    pub(crate) fn parse_left_hand_side(&mut self) -> Parsed {
        let start = self.token.start;
        let primary = self.nested(Self::parse_primary)?;
        self.parse_subscripts(start, primary, true)
    }

    #[inline(always)]
    pub(crate) fn parse_subscripts(&mut self, start: u32, base: NodeId, takes_calls: bool) -> Parsed {
        use T::*;
        match self.kind() {
            Dot | OpenParen | OpenBracket | QuestionDot | TemplatePart | TemplateTail | Bang | Less | ShiftLeft => {
                self.parse_chain(start, base, takes_calls)
            }
            _ => Ok(base),
        }
    }

    fn parse_chain(&mut self, start: u32, mut node: NodeId, takes_calls: bool) -> Parsed {
        if self.is_bare_arrow(node) {
            return Ok(node);
        }
        let mut in_optional_chain = false;
        loop {
            let mut optional = Flags::empty();
            if self.at(T::QuestionDot) {
                if !takes_calls {
                    return self.fail_here("`new` cannot be used on an optional chain.");
                }
                self.bump();
                (optional, in_optional_chain) = (Flags::OPTIONAL, true);
            }
            let mut type_arguments = None;
            if matches!(self.token.kind, T::Less | T::ShiftLeft) && self.options.typescript {
                type_arguments = self.try_type_arguments_in_expression()?;
            } else if matches!(self.token.kind, T::Less | T::ShiftLeft) && self.options.flow && takes_calls {
                type_arguments = self.try_flow_type_arguments(!optional.is_empty(), true)?;
            }
            node = match self.kind() {
                T::OpenParen if takes_calls => {
                    let (arguments, flags) = self.parse_arguments()?;
                    if in_optional_chain {
                        self.finish(start, OptionalCallExpression { callee: node, arguments }.flags(flags | optional))
                    } else {
                        self.finish(start, CallExpression { callee: node, arguments }.flags(flags))
                    }
                }
                T::TemplatePart | T::TemplateTail if in_optional_chain => {
                    return self.fail_here("An optional chain cannot tag a template.");
                }
                T::TemplatePart | T::TemplateTail => {
                    let quasi = self.parse_template(true, Self::parse_expression)?;
                    self.finish(start, TaggedTemplateExpression { tag: node, quasi })
                }
                _ if type_arguments.is_some() && optional.is_empty() => self.finish_instantiation(start, node)?,
                _ if type_arguments.is_some() => return self.expected_token(T::OpenParen),
                T::OpenBracket => {
                    self.bump();
                    let property = self.bracketed(Self::parse_expression)?;
                    self.expect(T::CloseBracket)?;
                    self.finish_member(start, node, property, optional | Flags::COMPUTED, in_optional_chain)
                }
                kind if (kind == T::Dot) == optional.is_empty() => {
                    self.eat(T::Dot);
                    let property =
                        if self.at(T::PrivateName) { self.parse_private_use()? } else { self.parse_identifier_name()? };
                    self.finish_member(start, node, property, optional, in_optional_chain)
                }
                T::Dot => return self.expected("a name"),
                T::Bang if self.options.typescript && !self.token.is_after_newline() => {
                    self.parse_non_null(start, node)
                }
                T::OpenBrace if self.is_head_of_match_expression(node) => self.finish_match_expression(node)?,
                _ => return Ok(node),
            };
            if let Some(type_arguments) = type_arguments.and_then(NodeId::get) {
                self.set_call_type_arguments(node, type_arguments);
            }
            self.add_link()?;
        }
    }

    #[inline(always)]
    fn finish_member(
        &mut self,
        start: u32,
        object: NodeId,
        property: NodeId,
        flags: Flags,
        in_optional_chain: bool,
    ) -> NodeId {
        if in_optional_chain {
            self.finish(start, OptionalMemberExpression { object, property }.flags(flags))
        } else {
            self.finish(start, MemberExpression { object, property }.flags(flags))
        }
    }

    #[inline]
    pub(crate) fn parse_arguments(&mut self) -> Parsed<(List, Flags)> {
        self.bump();
        let (arguments, ends_in_comma) = self.comma_list(T::CloseParen, Self::parse_spread_or_assignment)?;
        Ok((arguments, if ends_in_comma { Flags::TRAILING_COMMA } else { Flags::empty() }))
    }

    #[inline(always)]
    pub(crate) fn parse_spread_or_assignment(&mut self) -> Parsed {
        if self.at(T::Ellipsis) { self.parse_spread() } else { self.parse_assignment() }
    }

    pub(crate) fn parse_spread(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let argument = self.parse_assignment()?;
        Ok(self.finish(start, SpreadElement { argument }))
    }

    pub(crate) fn parse_new(&mut self) -> Parsed {
        let start = self.token.start;
        let keyword = self.token;
        self.bump();
        if self.at(T::Dot) {
            if !self.is(Context::NEW_TARGET) {
                return self.fail(keyword.span(), "`new.target` can only be used in a function or a class field.");
            }
            return self.parse_meta_property(keyword, names::TARGET);
        }

        let callee_start = self.token.start;
        let primary = self.nested(Self::parse_primary)?;
        if self.is_bare(primary, Kind::ImportExpression)
            || self.tree.kind(primary) == Kind::Super && self.at(T::OpenParen)
        {
            return self.fail_at(primary, "`new` cannot be used on `import()` or `super()`.");
        }
        let mut callee = self.parse_subscripts(callee_start, primary, false)?;
        let mut type_arguments = NodeId::NONE;
        if self.is_bare(callee, Kind::TSInstantiationExpression) {
            (callee, type_arguments) = (self.tree.expression(callee), self.tree.type_parameters(callee));
        } else if self.options.flow && matches!(self.token.kind, T::Less | T::ShiftLeft) {
            type_arguments = self.try_flow_type_arguments(false, false)?.unwrap_or_default();
        }
        let (arguments, flags) = if self.at(T::OpenParen) { self.parse_arguments()? } else { Default::default() };
        let node = self.finish(start, NewExpression { callee, arguments }.flags(flags));
        self.set_call_type_arguments(node, type_arguments);
        Ok(node)
    }
}
