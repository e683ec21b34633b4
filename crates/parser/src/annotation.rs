//! Where the types of TypeScript and Flow are attached to JavaScript, and how they are dropped.
//!
//! With [`crate::Options::drop_types`] they are read all the same, and then forgotten: their nodes go, and their
//! ranges are listed for the printer to leave out. Where leaving text out could change what the rest means, the node
//! is marked as changed, so that it is printed and not copied.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, NodeId, Span, names};

use crate::lexer::TokenKind as T;
use crate::parser::{Parsed, Parser};

impl Parser<'_> {
    #[inline(always)]
    pub(crate) fn has_types(&self) -> bool {
        self.options.typescript | self.options.flow
    }

    /// Reads type syntax. If types are dropped it gives nothing, and erases the text with the space before it.
    #[inline(always)]
    pub(crate) fn type_syntax<Value: Default>(
        &mut self,
        rule: impl FnOnce(&mut Self) -> Parsed<Value>,
    ) -> Parsed<Value> {
        self.type_syntax_from(self.previous_end, rule)
    }

    #[inline(always)]
    pub(crate) fn type_syntax_from<Value: Default>(
        &mut self,
        start: u32,
        rule: impl FnOnce(&mut Self) -> Parsed<Value>,
    ) -> Parsed<Value> {
        let (nodes, erased) = (self.tree.mark(), self.tree.erased.len());
        let value = rule(self)?;
        if !self.options.drop_types {
            return Ok(value);
        }
        self.tree.rewind(nodes);
        self.tree.erased.truncate(erased);
        self.tree.erased.push(Span::new(start, self.previous_end));
        Ok(Value::default())
    }

    /// Consumes a `?` or `!` that is type syntax, and gives `flag` unless types are dropped.
    pub(crate) fn take_type_mark(&mut self, flag: Flags) -> Flags {
        let mark = |this: &mut Self| {
            this.bump();
            Ok(flag)
        };
        self.type_syntax(mark).unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn ends_in_dropped_type(&self) -> bool {
        self.tree.erased.last().is_some_and(|erased| erased.end == self.previous_end)
    }

    /// `: Type`, if it is there.
    #[inline(always)]
    pub(crate) fn parse_optional_annotation(&mut self) -> Parsed {
        if self.at(T::Colon) && self.has_types() { self.parse_annotation() } else { Ok(NodeId::NONE) }
    }

    fn parse_annotation(&mut self) -> Parsed {
        if self.options.flow {
            return self.type_syntax(|this| this.bracketed(Self::parse_flow_annotation));
        }
        self.type_syntax(|this| {
            let start = this.token.start;
            this.bump();
            let type_annotation = this.bracketed(Self::parse_type)?;
            Ok(this.finish(start, TSTypeAnnotation { type_annotation }))
        })
    }

    /// From the `:` after parameters: the type, and Flow's `%checks`.
    pub(crate) fn parse_return_type(&mut self, is_arrow: bool) -> Parsed<(NodeId, NodeId)> {
        if self.options.flow {
            return self.type_syntax(|this| this.parse_flow_return_type(is_arrow));
        }
        Ok((self.type_syntax(|this| this.bracketed(Self::parse_result_type))?, NodeId::NONE))
    }

    /// Gives a name or pattern its `: Type`, if it has one.
    #[inline(always)]
    pub(crate) fn parse_type_of(&mut self, target: NodeId) -> Parsed<()> {
        if let Some(annotation) = self.parse_optional_annotation()?.get() {
            self.tree.set_type_annotation(target, annotation);
            self.extend(target);
        }
        Ok(())
    }

    /// The `?` of a parameter or member.
    #[inline(always)]
    pub(crate) fn parse_optional_mark(&mut self) -> Flags {
        if self.at(T::Question) && self.has_types() { self.take_type_mark(Flags::OPTIONAL) } else { Flags::empty() }
    }

    #[inline]
    pub(crate) fn parse_parameter_type(&mut self, parameter: NodeId) -> Parsed<()> {
        if self.tree.kind(parameter) == Kind::AssignmentPattern {
            return self.fail_here("The type of a parameter must come before its default.");
        }
        if !self.parse_optional_mark().is_empty() {
            self.tree.add_flags(parameter, Flags::OPTIONAL);
            self.extend(parameter);
        }
        self.parse_type_of(parameter)
    }

    /// Whether this `?` belongs to a parameter of an arrow, and so starts no conditional.
    #[inline]
    pub(crate) fn at_optional_parameter_mark(&mut self) -> bool {
        self.has_types() && matches!(self.peek().kind, T::Colon | T::Comma | T::CloseParen | T::Assign)
    }

    /// The `!` and the type of a variable. Gives the flags of its declarator.
    pub(crate) fn parse_variable_type(&mut self, id: NodeId) -> Parsed<Flags> {
        let is_definite = self.options.typescript
            && self.at(T::Bang)
            && !self.token.is_after_newline()
            && self.tree.kind(id) == Kind::Identifier;
        let flags = if is_definite { self.take_type_mark(Flags::DEFINITE) } else { Flags::empty() };
        self.parse_type_of(id)?;
        Ok(flags)
    }

    pub(crate) fn parse_this_parameter(&mut self) -> NodeId {
        let node = self.identifier_from(self.token);
        self.bump();
        node
    }

    /// Where types are dropped, so is a first parameter `this`, with its comma.
    #[inline]
    pub(crate) fn drop_this_parameter(&mut self) -> Parsed<()> {
        if !self.at(T::This) || !self.options.drop_types || !self.has_types() {
            return Ok(());
        }
        self.type_syntax_from(self.token.start, |this| {
            this.bump();
            if this.options.flow && !this.at(T::Colon) {
                return this.expected("`:` and the type of `this`");
            }
            this.parse_optional_annotation()?;
            if this.at(T::CloseParen) { Ok(()) } else { this.expect(T::Comma) }
        })?;
        let blanks = self.text.from(self.previous_end as usize).bytes().take_while(|&byte| byte == b' ').count();
        self.tree.erased.push(Span::new(self.previous_end, self.previous_end + blanks as u32));
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn parse_function_type_parameters(&mut self) -> Parsed {
        self.parse_optional_type_parameters(Flags::CONST)
    }

    pub(crate) fn parse_class_type_parameters(&mut self) -> Parsed {
        self.parse_optional_type_parameters(Flags::CONST | Flags::IN | Flags::OUT)
    }

    #[inline(always)]
    pub(crate) fn parse_optional_type_parameters(&mut self, modifiers: Flags) -> Parsed {
        if self.at(T::Less) && self.has_types() {
            self.type_syntax(|this| this.parse_type_parameters(modifiers))
        } else {
            Ok(NodeId::NONE)
        }
    }

    /// What follows the superclass. Gives that without its type arguments, those, and the `implements` list.
    pub(crate) fn parse_heritage_types(&mut self, mut super_class: NodeId) -> Parsed<(NodeId, NodeId, List)> {
        let (mut type_arguments, mut implements) = (NodeId::NONE, List::EMPTY);
        if self.is_bare(super_class, Kind::TSInstantiationExpression) {
            (super_class, type_arguments) = (self.tree.expression(super_class), self.tree.type_parameters(super_class));
        } else if self.has_types() && super_class.is_some() && matches!(self.token.kind, T::Less | T::ShiftLeft) {
            type_arguments = self.type_syntax(Self::parse_type_arguments)?;
        }
        if self.has_types() && self.at_word(names::IMPLEMENTS) {
            implements = self.type_syntax(|this| match this.options.flow {
                true => this.parse_flow_heritage(Kind::ClassImplements),
                false => this.parse_heritage_list(),
            })?;
        }
        Ok((super_class, type_arguments, implements))
    }

    /// Gives a call, `new`, tagged template or JSX tag its type arguments, if they are kept.
    #[inline]
    pub(crate) fn set_call_type_arguments(&mut self, node: NodeId, type_arguments: NodeId) {
        if type_arguments.is_some() {
            self.tree.set_child(
                node,
                if self.options.flow { Field::TypeArguments } else { Field::TypeParameters },
                type_arguments,
            );
        }
    }
}
