//! Parentheses and arrows.
//!
//! What stands in parentheses is read once, as expressions, and turned into parameters if `=>` follows. Trying one
//! reading and then the other would take quadratic time on `(a = (b = (c = ...`.

use shinar_ast::node::*;
use shinar_ast::{Error, Flags, List, NodeId, Op, Shape, Span, names};

use super::Signature;
use crate::lexer::{Token, TokenKind as T};
use crate::parser::{Context, Parsed, Parser};

/// The contents of parentheses that may be an expression, arguments or parameters.
struct Group {
    open: u32,
    inside: Span,
    items: List,
    ends_in_comma: bool,
    /// The first type annotation or `?`, which only parameters can have.
    parameter_syntax: Option<Token>,
    /// The annotation of an only item, and its end. In Flow that is a cast, unless an arrow follows.
    cast: Option<(NodeId, u32)>,
}

/// What came before the parentheses, should they turn out to be an arrow's.
#[derive(Clone, Copy)]
pub(crate) struct ArrowHead {
    pub start: u32,
    pub flags: Flags,
    pub type_parameters: NodeId,
}

impl Parser<'_> {
    pub(crate) fn parse_parenthesized_or_arrow(&mut self) -> Parsed {
        let start = self.token.start;
        self.parse_group_with_head(ArrowHead { start, flags: Flags::empty(), type_parameters: NodeId::NONE })
    }

    /// From `(`: the arrow that `head` began, or else only the expression in the parentheses.
    pub(crate) fn parse_group_with_head(&mut self, head: ArrowHead) -> Parsed {
        let group = match self.parse_arrow_or_group(head)? {
            Ok(arrow) => return Ok(arrow),
            Err(group) => group,
        };
        let items = self.tree.items(group.items);
        let has_rest = items.iter().any(|&item| self.tree.kind(item) == Kind::SpreadElement);
        let expression = match *items {
            _ if items.is_empty() || has_rest || group.ends_in_comma => return self.expected_token(T::Arrow),
            [only] => group.cast.map_or(only, |(annotation, _)| self.finish_flow_cast(only, annotation, group.inside)),
            _ => self.tree.add_at(group.inside, SequenceExpression { expressions: group.items }),
        };
        if self.options.parenthesized_expressions {
            return Ok(self.finish(group.open, ParenthesizedExpression { expression }));
        }
        self.tree.annotate(expression, Flags::PARENTHESIZED);
        Ok(expression)
    }

    /// What starts with the word `async`: a function, an arrow, or a use of a variable of that name.
    pub(crate) fn parse_async(&mut self) -> Parsed {
        let word = self.token;
        let can_be_arrow = self.arrow_start == word.start;
        self.bump();
        let head = ArrowHead { start: word.start, flags: Flags::ASYNC, type_parameters: NodeId::NONE };
        match self.kind() {
            _ if self.token.is_after_newline() => {}
            T::Function => return self.parse_function_expression(word.start, Flags::ASYNC),
            _ if !can_be_arrow => {}
            T::Identifier if self.peek().kind == T::Arrow => {
                let parameter = self.in_context(self.context | Context::AWAIT, Self::parse_identifier)?;
                return self.parse_arrow_with_one_parameter(word.start, parameter, Flags::ASYNC);
            }
            T::OpenParen => {
                return Ok(self.parse_arrow_or_group(head)?.unwrap_or_else(|group| {
                    let callee = self.identifier_from(word);
                    let flags = if group.ends_in_comma { Flags::TRAILING_COMMA } else { Flags::empty() };
                    self.finish(word.start, CallExpression { callee, arguments: group.items }.flags(flags))
                }));
            }
            T::Less if self.has_types() && !self.dead_ends.contains(&word.start) => {
                match self.attempt(|this| this.parse_generic_arrow(head))? {
                    Some(arrow) => return Ok(arrow),
                    None => _ = self.dead_ends.insert(word.start),
                }
            }
            _ => {}
        }
        let identifier = self.identifier_from(word);
        if self.at(T::Arrow) && can_be_arrow {
            return self.parse_arrow_with_one_parameter(word.start, identifier, Flags::empty());
        }
        Ok(identifier)
    }

    /// From the `<` of `<T>(a) => b`.
    pub(crate) fn parse_generic_arrow(&mut self, head: ArrowHead) -> Parsed {
        let type_parameters = self.parse_arrow_type_parameters()?;
        match self.parse_arrow_or_group(ArrowHead { type_parameters, ..head })? {
            Ok(arrow) => Ok(arrow),
            Err(_) => self.expected_token(T::Arrow),
        }
    }

    pub(crate) fn parse_arrow_with_one_parameter(&mut self, start: u32, parameter: NodeId, flags: Flags) -> Parsed {
        let params = self.tree.list(&[parameter]);
        self.parse_arrow_body(start, Signature { params, flags, ..Signature::default() })
    }

    fn parse_arrow_or_group(&mut self, head: ArrowHead) -> Parsed<Result<NodeId, Group>> {
        let can_be_arrow = self.arrow_start == head.start;
        let before = (self.has_types() && self.is(Context::CONSEQUENT)).then(|| self.checkpoint());
        let is_after_newline = self.token.is_after_newline();
        let is_generic = head.start < self.token.start && self.text.byte(self.previous_end as usize - 1) == b'>';
        let group = self.parse_group()?;

        let mut return_type = None;
        if can_be_arrow && self.at(T::Colon) && self.has_types() && self.may_have_return_type(&group) {
            return_type = self.attempt(|this| {
                let return_type = this.parse_return_type(true)?;
                if this.at(T::Arrow) { Ok(return_type) } else { Err(crate::parser::Failed) }
            })?;
        }
        if !can_be_arrow || !self.at(T::Arrow) {
            if group.cast.is_some() && head.flags.contains(Flags::ASYNC) {
                return self.expected_token(T::Arrow);
            }
            return match group.parameter_syntax {
                Some(token) => self.fail(
                    token.span(),
                    format!("Unexpected `{}`: these are not the parameters of an arrow.", token.kind.text()),
                ),
                None => Ok(Err(group)),
            };
        }

        let finish = |this: &mut Self| this.finish_arrow(head, &group, return_type.unwrap_or_default());
        let is_in_doubt =
            return_type.is_some() && !self.dead_ends.contains(&group.open) && !(self.options.flow && is_generic);
        let arrow = match before.filter(|_| is_in_doubt) {
            None => finish(self)?,
            Some(before) => match self.attempt(finish)? {
                Some(arrow) if self.options.flow => {
                    self.doubtful_arrows.push(group.open);
                    arrow
                }
                Some(arrow) if self.at(T::Colon) => arrow,
                // In `a ? (b) : c => d` and `a ? ([1]) : c => d : e` the colon was the conditional's own.
                _ => {
                    self.dead_ends.insert(group.open);
                    self.restore(&before);
                    return self.parse_arrow_or_group(head);
                }
            },
        };
        if head.start < group.open && is_after_newline && self.options.drop_types {
            // Without its type parameters, `return <T>\n(a) => b` would return nothing.
            self.tree.mark_changed(arrow);
        }
        Ok(Ok(arrow))
    }

    fn may_have_return_type(&self, group: &Group) -> bool {
        use Kind::*;
        let could_be_parameter = |&item: &NodeId| {
            matches!(self.tree.kind(item), Identifier | ObjectExpression | ArrayExpression | SpreadElement)
                || self.tree.op(item) == Op::Assign
        };
        group.parameter_syntax.is_some()
            || !self.dead_ends.contains(&group.open) && self.tree.items(group.items).iter().all(could_be_parameter)
    }

    fn parse_group(&mut self) -> Parsed<Group> {
        let open = self.token.start;
        self.expect(T::OpenParen)?;
        let mut inside = Span::new(self.token.start, 0);
        let (mut parameter_syntax, mut cast) = (None, None);
        let (items, ends_in_comma) = self.comma_list(T::CloseParen, |this| {
            let is_first = this.token.start == inside.start;
            let mut item = this.parse_spread_or_assignment()?;
            if matches!(this.token.kind, T::Colon | T::Question) && this.has_types() {
                let mark = this.token;
                let annotation = if this.options.flow && is_first && this.at(T::Colon) {
                    Some(this.parse_optional_annotation()?)
                } else {
                    None
                };
                if annotation.is_some() && this.at(T::CloseParen) {
                    cast = annotation.map(|annotation| (annotation, this.previous_end));
                } else {
                    parameter_syntax = parameter_syntax.or(Some(mark));
                    item = this.parse_typed_parameter(item, annotation)?;
                }
            }
            inside.end = this.previous_end;
            Ok(item)
        })?;
        Ok(Group { open, inside, items, ends_in_comma, parameter_syntax, cast })
    }

    /// The rest of a parameter that began as an expression. Its `annotation` may have been read already.
    fn parse_typed_parameter(&mut self, item: NodeId, annotation: Option<NodeId>) -> Parsed {
        match annotation {
            Some(annotation) => self.annotate_parameter(item, annotation, self.previous_end)?,
            None => self.reinterpret_as_parameter(item).and_then(|_| self.parse_parameter_type(item))?,
        }
        if self.tree.kind(item) == Kind::RestElement { Ok(item) } else { self.parse_default(self.start_of(item), item) }
    }

    /// From the `:` of Flow's `([a: string]) => b`. It is an error unless the array turns out to be a parameter.
    pub(crate) fn parse_typed_element(&mut self, array_start: u32, element: NodeId) -> Parsed {
        let error = Error::new(self.token.span(), "A cast in an array needs parentheses of its own.");
        self.pattern_only.push((array_start, error));
        self.parse_typed_parameter(element, None)
    }

    fn annotate_parameter(&mut self, item: NodeId, annotation: NodeId, end: u32) -> Parsed<()> {
        self.reinterpret_as_parameter(item)?;
        if self.tree.kind(item) == Kind::AssignmentPattern {
            return self.fail_at(item, "The type of a parameter must come before its default.");
        }
        if annotation.is_some() {
            self.tree.set_type_annotation(item, annotation);
            self.tree.set_span(item, Span::new(self.start_of(item), end));
        }
        Ok(())
    }

    fn finish_arrow(&mut self, head: ArrowHead, group: &Group, (return_type, predicate): (NodeId, NodeId)) -> Parsed {
        if let Some((annotation, end)) = group.cast {
            self.annotate_parameter(self.tree.items(group.items)[0], annotation, end)?;
        }
        let count = self.tree.items(group.items).len();
        for index in 0..count {
            let parameter = self.reinterpret_as_parameter(self.tree.items(group.items)[index])?;
            if self.tree.kind(parameter) == Kind::RestElement && (index + 1 < count || group.ends_in_comma) {
                return self.fail_at(parameter, "A rest parameter must be the last, with no comma after it.");
            }
        }
        if let Some(at) = self.last_await_name.filter(|&at| head.flags.contains(Flags::ASYNC) && at > head.start) {
            let len = self.tree.names.text(names::AWAIT).len() as u32;
            return self.fail(Span::new(at, at + len), "`await` is a reserved word in an async function.");
        }
        let flags = if group.ends_in_comma { head.flags | Flags::TRAILING_COMMA } else { head.flags };
        let signature =
            Signature { params: group.items, flags, type_parameters: head.type_parameters, return_type, predicate };
        self.parse_arrow_body(head.start, signature)
    }
}
