//! Flow in expressions and functions: casts, type arguments, generic arrows, predicates and `this`.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, NodeId, Span, names};

use crate::js::{ArrowHead, Parameters};
use crate::lexer::TokenKind as T;
use crate::parser::{Context, Failed, Parsed, Parser};

impl Parser<'_> {
    /// The inside of `(expression: Type)`.
    pub(crate) fn finish_flow_cast(&mut self, expression: NodeId, annotation: NodeId, span: Span) -> NodeId {
        if annotation.is_none() {
            self.tree.annotate(expression, Flags::CAST);
            return expression;
        }
        let cast = self.tree.add_at(span, TypeCastExpression { expression });
        self.tree.set_type_annotation(cast, annotation);
        cast
    }

    /// After `?`. Each `(a): b => c` is first read as an arrow. If that leaves no `:` for the conditional, the one such
    /// arrow has taken it, and is read again.
    pub(crate) fn parse_flow_consequent(&mut self) -> Parsed {
        let (before, known_arrows) = (self.checkpoint(), self.doubtful_arrows.len());
        let consequent = self.parse_consequent()?;
        match self.doubtful_arrows[known_arrows..] {
            [open] if !self.at(T::Colon) => {
                self.dead_ends.insert(open);
                self.restore(&before);
                self.parse_consequent()
            }
            [_, _, ..] if !self.at(T::Colon) => {
                self.fail_at(consequent, "This conditional can be read in two ways. Put its arrows in parentheses.")
            }
            _ => Ok(consequent),
        }
    }

    /// Without a `@flow` comment at the top, `f<T>(x)` is two comparisons, as in JavaScript.
    fn has_flow_pragma(&self) -> bool {
        let mut end = 0;
        let is_leading = |comment: &&shinar_ast::Comment| {
            let between =
                self.text.slice(std::mem::replace(&mut end, comment.span.end as usize), comment.span.start as usize);
            between.starts_with("#!")
                || between.trim_start().starts_with(['"', '\''])
                || between.trim_start_matches('\u{FEFF}').trim().is_empty()
        };
        let texts = self
            .tree
            .comments
            .iter()
            .take_while(is_leading)
            .map(|comment| self.text.slice(comment.span.start as usize, comment.span.end as usize));
        let mut words = texts.flat_map(|text| text.split(|next: char| next != '@' && !next.is_alphanumeric()));
        self.options.flow_all || words.find(|word| matches!(*word, "@flow" | "@noflow")) == Some("@flow")
    }

    /// Reads `<...>` after a callee, if that is type arguments. After `?.` it can be nothing else.
    pub(crate) fn try_flow_type_arguments(&mut self, is_certain: bool, needs_call: bool) -> Parsed<Option<NodeId>> {
        let arguments = |this: &mut Self| {
            let arguments = this.type_syntax(|this| this.parse_flow_type_arguments(true))?;
            if needs_call && !this.at(T::OpenParen) { Err(Failed) } else { Ok(arguments) }
        };
        if self.dead_ends.contains(&self.token.start)
            || !is_certain && (!self.may_close_type_arguments() || !self.has_flow_pragma())
        {
            return Ok(None);
        }
        self.attempt(arguments)
    }

    pub(crate) fn parse_flow_generic_arrow_or_jsx(&mut self) -> Parsed {
        let start = self.token.start;
        let head = ArrowHead { start, flags: Flags::empty(), type_parameters: NodeId::NONE };
        if !self.options.jsx {
            return self.parse_generic_arrow(head);
        }
        if self.arrow_start == start && !self.dead_ends.contains(&start) {
            match self.attempt(|this| this.parse_generic_arrow(head))? {
                Some(arrow) => return Ok(arrow),
                None => _ = self.dead_ends.insert(start),
            }
        }
        self.parse_jsx_or_generic_arrow()
    }

    /// From the `:` after parameters: the annotation and the predicate, either of which may be absent.
    pub(crate) fn parse_flow_return_type(&mut self, is_arrow: bool) -> Parsed<(NodeId, NodeId)> {
        let start = self.token.start;
        let (type_annotation, predicate) = self.parse_type_and_predicate(is_arrow)?;
        let annotation =
            type_annotation.get().map(|type_annotation| self.finish(start, TypeAnnotation { type_annotation }));
        Ok((annotation.unwrap_or_default(), predicate))
    }

    pub(super) fn parse_type_and_predicate(&mut self, is_arrow: bool) -> Parsed<(NodeId, NodeId)> {
        self.expect(T::Colon)?;
        let mut context = self.context - Context::UNBRACKETED;
        context.set(Context::NO_BARE_FUNCTION_TYPE, is_arrow);
        let result =
            if self.at(T::Percent) { NodeId::NONE } else { self.in_context(context, Self::parse_type_or_guard)? };
        let start = self.token.start;
        if !self.eat(T::Percent) {
            return Ok((result, NodeId::NONE));
        }
        if self.token.start != self.previous_end || self.tree.names.text(self.token.name) != "checks" {
            return self.expected("`checks` right after `%`");
        }
        self.bump();
        if !self.at(T::OpenParen) {
            return Ok((result, self.finish(start, InferredPredicate {})));
        }
        let value = self.parse_condition()?;
        Ok((result, self.finish(start, DeclaredPredicate { value })))
    }

    pub(crate) fn check_this_parameter(&mut self, params: List, owner: Parameters) -> Parsed<()> {
        let is_wrong = |&(index, &param): &(usize, &NodeId)| {
            let is_plain =
                index == 0 && self.tree.type_annotation(param).is_some() && !self.tree.has(param, Flags::OPTIONAL);
            self.tree.name_if_any(self.tree.left_if_any(param)) == names::THIS
                || self.tree.name_if_any(param) == names::THIS && (!is_plain || owner == Parameters::Constructor)
        };
        match self.tree.items(params).iter().enumerate().find(is_wrong) {
            Some((_, &param)) => self.fail_at(
                param,
                "`this` can only be the first parameter of a function or method, with a type and nothing else.",
            ),
            None => Ok(()),
        }
    }

    /// `@@iterator` or `@@asyncIterator`.
    pub(crate) fn at_well_known_name(&self) -> bool {
        self.text.bytes(self.token.start as usize) == *b"@@"
    }

    pub(crate) fn parse_well_known_name(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        self.bump();
        let text = self.text.slice(start as usize, self.token.end as usize);
        if !matches!(text, "@@iterator" | "@@asyncIterator") {
            return self.fail_here("Only `@@iterator` and `@@asyncIterator` can start with `@@`.");
        }
        self.bump();
        let name = self.tree.names.intern(text);
        Ok(self.finish(start, IdentifierName { name }))
    }
}
