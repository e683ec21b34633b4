//! The tree as JSON, in the shape of Vue's own.

use std::fmt::Write;

use shinar_ast::{LineIndex, Position, Span};

use super::ast::{Directive, Element, Expression, Node, Prop, Text};
use super::text::push_quoted;

/// `source` is the whole text that was parsed.
pub fn ast_json(source: &str, nodes: &[Node]) -> String {
    let mut writer = Writer { out: String::new(), source, places: Places::new(source), offsets_only: false };
    writer.out.push_str("{\"type\":0,\"source\":");
    push_quoted(&mut writer.out, source);
    writer.list("children", nodes, Writer::node);
    writer.close(Span::new(0, source.len() as u32));
    writer.out
}

/// One element, in which a place is only `[start, end]` and no list is empty. Vue's form repeats the source at every level.
pub fn outline_json(source: &str, element: &Element) -> String {
    let mut writer = Writer { out: String::new(), source, places: Places::new(source), offsets_only: true };
    writer.element(element);
    writer.out
}

/// A root with these children, in the form of [`outline_json`].
pub fn root_outline_json(source: &str, nodes: &[Node]) -> String {
    let mut writer = Writer { out: "{\"type\":0".into(), source, places: Places::new(source), offsets_only: true };
    writer.list("children", nodes, Writer::node);
    writer.close(Span::new(0, source.len() as u32));
    writer.out
}

/// Turns byte offsets into Vue's positions, whose lines end only at `\n`.
pub struct Places(LineIndex);

impl Places {
    pub fn new(source: &str) -> Self {
        Self(LineIndex::of_line_feeds(source))
    }

    /// The offset in UTF-16 units, and the line and column from 1.
    pub fn at(&self, offset: u32) -> [u32; 3] {
        let Position { line, column, index } = self.0.position(offset);
        [index, line, column + 1]
    }
}

struct Writer<'s> {
    out: String,
    source: &'s str,
    places: Places,
    offsets_only: bool,
}

impl Writer<'_> {
    fn key(&mut self, name: &str) {
        self.out.extend([",\"", name, "\":"]);
    }

    fn string(&mut self, name: &str, value: &str) {
        self.key(name);
        push_quoted(&mut self.out, value);
    }

    fn optional<T>(&mut self, name: &str, value: Option<T>, write: impl Fn(&mut Self, T)) {
        if let Some(value) = value {
            self.key(name);
            write(self, value);
        }
    }

    fn list<T>(&mut self, name: &str, items: &[T], write: impl Fn(&mut Self, &T)) {
        if self.offsets_only && items.is_empty() {
            return;
        }
        self.key(name);
        self.out.push('[');
        for (index, item) in items.iter().enumerate() {
            self.out.extend((index > 0).then_some(','));
            write(self, item);
        }
        self.out.push(']');
    }

    fn location(&mut self, name: &str, span: Span) {
        self.key(name);
        if self.offsets_only {
            _ = write!(self.out, "[{},{}]", self.places.at(span.start)[0], self.places.at(span.end)[0]);
            return;
        }
        for (open, at) in [("{\"start\":", span.start), (",\"end\":", span.end)] {
            let [offset, line, column] = self.places.at(at);
            _ = write!(self.out, "{open}{{\"offset\":{offset},\"line\":{line},\"column\":{column}}}");
        }
        let range =
            self.source.floor_char_boundary(span.start as usize)..self.source.floor_char_boundary(span.end as usize);
        self.string("source", self.source.get(range).unwrap_or_default());
        self.out.push('}');
    }

    fn close(&mut self, span: Span) {
        self.location("loc", span);
        self.out.push('}');
    }

    fn node(&mut self, node: &Node) {
        match *node {
            Node::Element(element) => self.element(element),
            Node::Text(text) => self.text(2, text),
            Node::Comment(text) => self.text(3, text),
            Node::Interpolation(expression, span) => {
                self.out.push_str("{\"type\":5,\"content\":");
                self.expression(expression);
                self.close(span);
            }
        }
    }

    fn text(&mut self, kind: u8, text: Text) {
        _ = write!(self.out, "{{\"type\":{kind}");
        self.string("content", text.content);
        self.close(text.span);
    }

    fn expression(&mut self, expression: &Expression) {
        let constancy = if expression.is_static { 3 } else { 0 };
        _ = write!(self.out, "{{\"type\":4,\"isStatic\":{},\"constType\":{constancy}", expression.is_static);
        self.string("content", expression.content);
        self.close(expression.span);
    }

    fn element(&mut self, element: &Element) {
        _ = write!(self.out, "{{\"type\":1,\"ns\":{},\"tagType\":{}", element.namespace as u8, element.kind as u8);
        self.string("tag", element.tag);
        self.out.extend(element.is_self_closing.then_some(",\"isSelfClosing\":true"));
        self.list("props", element.props, |this, prop| match *prop {
            Prop::Directive(directive) => this.directive(directive),
            Prop::Attribute(attribute) => {
                this.out.push_str("{\"type\":6");
                this.string("name", attribute.name);
                this.location(
                    "nameLoc",
                    Span::new(attribute.span.start, attribute.span.start + attribute.name.len() as u32),
                );
                this.optional("value", attribute.value, |this, value| this.text(2, value));
                this.close(attribute.span);
            }
        });
        self.list("children", element.children, Self::node);
        self.close(element.span);
    }

    fn directive(&mut self, directive: &Directive) {
        self.out.push_str("{\"type\":7");
        self.string("name", directive.name);
        self.string("rawName", directive.raw_name);
        self.optional("arg", directive.argument, Self::expression);
        self.optional("exp", directive.expression, Self::expression);
        self.list("modifiers", directive.modifiers, |this, modifier| {
            // The `prop` that a leading dot stands for has no place, and Vue does not call it static.
            this.expression(&Expression {
                is_static: !modifier.span.is_none(),
                ..Expression::code(modifier.content, modifier.span)
            });
        });
        self.optional("forParseResult", directive.iteration, |this, iteration| {
            this.out.push_str("{\"finalized\":false");
            this.optional("source", Some(iteration.source), Self::expression);
            for (name, alias) in ["value", "key", "index"].into_iter().zip(iteration.aliases) {
                this.optional(name, alias, Self::expression);
            }
            this.out.push('}');
        });
        self.close(directive.span);
    }
}
