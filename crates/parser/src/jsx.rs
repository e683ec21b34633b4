//! JSX elements.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, Name, NodeId, Shape, Span, Symbol, names};

use crate::js::ArrowHead;
use crate::lexer::{TokenKind as T, Traits};
use crate::parser::{Parsed, Parser};

/// What comes after the `>` or `}` that ends a piece of JSX, which decides how the next token is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Code,
    Children,
}

impl Parser<'_> {
    pub(crate) fn parse_jsx_or_generic_arrow(&mut self) -> Parsed {
        let start = self.token.start;
        let head = ArrowHead { start, flags: Flags::empty(), type_parameters: NodeId::NONE };
        if self.options.typescript && self.arrow_start == start {
            if self.at_generic_arrow_in_jsx() {
                return self.parse_generic_arrow(head);
            }
            // TypeScript refuses `<T>(a: T) => a` here, and Babel 7 does not.
            if self.at_tag_before_parenthesis() {
                if !self.dead_ends.contains(&start)
                    && let Some(element) = self.attempt(|this| this.parse_jsx_element(Then::Code))?
                {
                    return Ok(element);
                }
                self.dead_ends.insert(start);
                return self.parse_generic_arrow(head);
            }
        }
        let element = self.parse_jsx_element(Then::Code)?;
        if self.at(T::Less) {
            return self.fail_here("JSX elements side by side need an element or `<>...</>` around them.");
        }
        Ok(element)
    }

    fn at_tag_before_parenthesis(&self) -> bool {
        self.text
            .from(self.token.end as usize)
            .trim_start_matches(|next: char| next.is_ascii_alphanumeric())
            .starts_with(">(")
    }

    fn parse_jsx_element(&mut self, then: Then) -> Parsed {
        let start = self.open_tag();
        self.parse_opened_jsx_element(start, then)
    }

    fn open_tag(&mut self) -> u32 {
        let start = self.token.start;
        self.token.kind = T::JsxTagStart;
        self.bump();
        start
    }

    fn close_tag(&mut self, then: Then) -> Parsed<()> {
        if self.at(T::Greater) {
            self.token.kind = T::JsxTagEnd;
        }
        self.expect_then(T::JsxTagEnd, then)
    }

    fn expect_then(&mut self, kind: T, then: Then) -> Parsed<()> {
        match then {
            Then::Children if self.at(kind) => self.bump_into_jsx_children(),
            _ => self.expect(kind)?,
        }
        Ok(())
    }

    /// From after the `<` at `start`.
    fn parse_opened_jsx_element(&mut self, start: u32, then: Then) -> Parsed {
        self.nested(|this| {
            if this.at(T::Greater) {
                this.close_tag(Then::Children)?;
                let opening = this.finish(start, JSXOpeningFragment {});
                let (children, closing) = this.parse_jsx_children(opening, then)?;
                return Ok(this.finish(start, JSXFragment { opening, children, closing }));
            }
            let opening = this.parse_opening_tag(start, then)?;
            let is_empty = this.tree.has(opening, Flags::SELF_CLOSING);
            let (children, closing) =
                if is_empty { Default::default() } else { this.parse_jsx_children(opening, then)? };
            Ok(this.finish(start, JSXElement { opening, children, closing }))
        })
    }

    fn parse_opening_tag(&mut self, start: u32, then: Then) -> Parsed {
        let tag = self.parse_tag_name(true)?;
        let has_type_arguments = self.has_types() && matches!(self.token.kind, T::Less | T::ShiftLeft);
        let type_arguments =
            if has_type_arguments { self.type_syntax(Self::parse_type_arguments)? } else { NodeId::NONE };
        let len = self.scratch.len();
        while !matches!(self.token.kind, T::Slash | T::Greater) {
            let attribute = self.parse_jsx_attribute()?;
            self.scratch.push(attribute);
        }
        let attributes = self.take_list(len);
        let (flags, then) =
            if self.eat(T::Slash) { (Flags::SELF_CLOSING, then) } else { (Flags::empty(), Then::Children) };
        self.close_tag(then)?;
        let opening = self.finish(start, JSXOpeningElement { tag, attributes }.flags(flags));
        self.set_call_type_arguments(opening, type_arguments);
        Ok(opening)
    }

    /// Consumes a name. Also tells whether it has dashes.
    #[inline(always)]
    fn take_jsx_name(&mut self) -> Parsed<(Name, bool)> {
        if !self.token.kind.is_word() || self.token.traits.contains(Traits::ESCAPED) {
            return self.expected("a name");
        }
        let (has_dash, name) = (self.extend_jsx_name(), self.token.name);
        self.bump();
        Ok((name, has_dash))
    }

    fn parse_jsx_identifier(&mut self) -> Parsed {
        let (start, (name, _)) = (self.token.start, self.take_jsx_name()?);
        Ok(self.finish(start, JSXIdentifier { name }))
    }

    /// From the `:` of `a:b`.
    fn parse_namespaced_name(&mut self, namespace: NodeId) -> Parsed {
        self.bump();
        let id = self.parse_jsx_identifier()?;
        Ok(self.finish(self.start_of(namespace), JSXNamespacedName { namespace, id }))
    }

    fn parse_tag_name(&mut self, is_opening: bool) -> Parsed {
        let (start, (name, has_dash)) = (self.token.start, self.take_jsx_name()?);
        let is_intrinsic = self.text.byte(start as usize).is_ascii_lowercase() && !self.at(T::Dot);
        let mut tag = if is_opening && !is_intrinsic && name != names::THIS && !has_dash && !self.at(T::Colon) {
            self.finish(start, JSXReference { name, symbol: Symbol::UNLINKED })
        } else {
            self.finish(start, JSXIdentifier { name })
        };
        if self.at(T::Colon) {
            return self.parse_namespaced_name(tag);
        }
        while self.eat(T::Dot) {
            let property = self.parse_jsx_identifier()?;
            tag = self.finish(start, JSXMemberExpression { object: tag, property });
            self.add_link()?;
        }
        Ok(tag)
    }

    fn parse_jsx_attribute(&mut self) -> Parsed {
        let start = self.token.start;
        if self.eat(T::OpenBrace) {
            self.expect(T::Ellipsis)?;
            let argument = self.bracketed(Self::parse_assignment)?;
            self.expect(T::CloseBrace)?;
            return Ok(self.finish(start, JSXSpreadAttribute { argument }));
        }
        let mut key = self.parse_jsx_identifier()?;
        if self.at(T::Colon) {
            key = self.parse_namespaced_name(key)?;
        }
        let mut value = NodeId::NONE;
        if self.at(T::Assign) {
            self.bump_into_jsx_value();
            value = match self.kind() {
                T::JsxString => self.leaf(JSXString { raw: Name::NONE }),
                T::OpenBrace => self.parse_jsx_braces(Then::Code)?,
                T::Less => self.parse_jsx_element(Then::Code)?,
                _ => return self.expected("a string, `{` or an element"),
            };
        }
        Ok(self.finish(start, JSXAttribute { key, value }))
    }

    fn parse_jsx_braces(&mut self, then: Then) -> Parsed {
        let start = self.token.start;
        self.bump();
        let is_child = then == Then::Children;
        let is_spread = is_child && self.eat(T::Ellipsis);
        let expression = if is_child && !is_spread && self.at(T::CloseBrace) {
            self.tree.add_at(Span::new(self.previous_end, self.token.start), JSXEmptyExpression {})
        } else {
            self.bracketed(Self::parse_expression)?
        };
        self.expect_then(T::CloseBrace, then)?;
        Ok(if is_spread {
            self.finish(start, JSXSpreadChild { expression })
        } else {
            self.finish(start, JSXExpressionContainer { expression })
        })
    }

    /// The children, and the tag that closes `opening`.
    fn parse_jsx_children(&mut self, opening: NodeId, then: Then) -> Parsed<(List, NodeId)> {
        let len = self.scratch.len();
        loop {
            let child = match self.kind() {
                T::JsxText => {
                    let text = self.tree.add_at(self.token.span(), JSXText { raw: Name::NONE });
                    self.bump_into_jsx_children();
                    text
                }
                T::OpenBrace => self.parse_jsx_braces(Then::Children)?,
                T::Less => {
                    if let Some(closing) = self.parse_repeated_tag(opening, then)? {
                        return Ok((self.take_list(len), closing));
                    }
                    let start = self.open_tag();
                    if self.eat(T::Slash) {
                        return Ok((self.take_list(len), self.parse_closing_tag(start, opening, then)?));
                    }
                    self.parse_opened_jsx_element(start, Then::Children)?
                }
                _ => return self.fail_at(opening, "This tag is never closed."),
            };
            self.scratch.push(child);
        }
    }

    /// Nearly every closing tag is one name, spelled as in `opening`. That takes no lexing, unless the tokens are wanted.
    #[inline(always)]
    fn parse_repeated_tag(&mut self, opening: NodeId, then: Then) -> Parsed<Option<NodeId>> {
        let start = self.token.start;
        if self.text.byte(start as usize + 1) != b'/' || self.options.tokens {
            return Ok(None);
        }
        let wanted = self.tree.tag_if_any(opening);
        let (name, Span { start: from, end: to }) = (self.tree.name_if_any(wanted), self.tree.span(wanted));
        let span = Span::new(start + 2, start + 2 + (to - from));
        let rest = self.text.from(span.start as usize).strip_prefix(self.text.slice(from as usize, to as usize));
        if name == Name::NONE || !rest.is_some_and(|rest| rest.starts_with('>')) {
            return Ok(None);
        }
        let tag = self.tree.add_at(span, JSXIdentifier { name });
        self.set_token(T::Greater, span.end as usize, span.end as usize + 1, Traits::empty());
        self.close_tag(then)?;
        Ok(Some(self.finish(start, JSXClosingElement { tag })))
    }

    fn parse_closing_tag(&mut self, start: u32, opening: NodeId, then: Then) -> Parsed {
        let tag = if self.at(T::Greater) { NodeId::NONE } else { self.parse_tag_name(false)? };
        let wanted = self.tree.tag_if_any(opening);
        if !self.is_same_tag(wanted, tag) {
            let Span { start: from, end: to } = self.tree.span(wanted);
            let message = format!("Expected the closing tag `</{}>`.", self.text.slice(from as usize, to as usize));
            return self.fail(Span::new(start, self.token.end), message);
        }
        self.close_tag(then)?;
        Ok(if tag.is_some() {
            self.finish(start, JSXClosingElement { tag })
        } else {
            self.finish(start, JSXClosingFragment {})
        })
    }

    fn is_same_tag(&self, one: NodeId, other: NodeId) -> bool {
        let same = |field| self.is_same_tag(self.tree.child(one, field), self.tree.child_if_any(other, field));
        match self.tree.kind(one) {
            Kind::JSXMemberExpression => same(Field::Object) && same(Field::Property),
            Kind::JSXNamespacedName => same(Field::Namespace) && same(Field::Id),
            _ => self.tree.name(one) == self.tree.name_if_any(other) && one.is_some() == other.is_some(),
        }
    }
}
