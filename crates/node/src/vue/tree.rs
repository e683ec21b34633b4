//! A template's tree that a user's transforms have worked on, as `js/vue/tree.js` sends it back.

use serde::Deserialize;
use shinar::ast::{LineIndex, Span};
use shinar::vue::template::Arena;
use shinar::vue::template::ast::{self, ElementKind, Namespace};

/// In UTF-16 units.
type Range = (u32, u32);
type Text = (String, Range);
/// The code, its place, and whether it is a plain name.
type Expression = (String, Range, bool);

/// The nodes come as one list in which an element is followed by its descendants, because JSON may only nest so deeply.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Node {
    Element { tag: String, kind: u8, ns: u8, props: Vec<Prop>, children: usize, range: Range },
    Text(Text),
    Comment(Text),
    Interpolation(Expression, Range),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Prop {
    Attribute(String, Option<Text>, Range),
    Directive(Box<Directive>),
}

#[derive(Deserialize)]
pub struct Directive {
    name: String,
    argument: Option<Expression>,
    modifiers: Vec<String>,
    expression: Option<Expression>,
    /// The source and the aliases of a `v-for`.
    iteration: Option<(Expression, [Option<Expression>; 3])>,
    range: Range,
}

pub fn namespace(number: u8) -> Namespace {
    match number {
        1 => Namespace::Svg,
        2 => Namespace::MathMl,
        _ => Namespace::Html,
    }
}

pub fn build<'a>(arena: &'a Arena, source: &'a str, nodes: &'a [Node]) -> &'a [ast::Node<'a>] {
    let lines = (!source.is_ascii()).then(|| LineIndex::new(source));
    Builder { arena, source, lines, rest: nodes.iter() }.nodes(usize::MAX)
}

struct Builder<'a> {
    arena: &'a Arena,
    source: &'a str,
    lines: Option<LineIndex>,
    rest: std::slice::Iter<'a, Node>,
}

impl<'a> Builder<'a> {
    fn span(&self, (start, end): Range) -> Span {
        let byte = |index| self.lines.as_ref().map_or(index, |lines| lines.byte_offset(index)) as usize;
        let convert = |index| self.source.floor_char_boundary(byte(index)) as u32;
        Span::new(convert(start.min(end)), convert(end))
    }

    fn text(&self, (content, range): &'a Text) -> ast::Text<'a> {
        ast::Text { content, span: self.span(*range) }
    }

    fn expression(&self, (content, range, is_static): &'a Expression) -> &'a ast::Expression<'a> {
        let expression = self.arena.alloc(ast::Expression::code(content, self.span(*range)));
        expression.is_static = *is_static;
        expression
    }

    fn nodes(&mut self, count: usize) -> &'a [ast::Node<'a>] {
        let nodes: Vec<_> = std::iter::from_fn(|| self.next_node()).take(count).collect();
        self.arena.alloc_slice_copy(&nodes)
    }

    fn next_node(&mut self) -> Option<ast::Node<'a>> {
        Some(match self.rest.next()? {
            Node::Text(text) => ast::Node::Text(self.text(text)),
            Node::Comment(text) => ast::Node::Comment(self.text(text)),
            Node::Interpolation(value, range) => ast::Node::Interpolation(self.expression(value), self.span(*range)),
            Node::Element { tag, kind, ns, props, children, range } => {
                use ElementKind::*;
                let (span, children) = (self.span(*range), self.nodes(*children));
                ast::Node::Element(self.arena.alloc(ast::Element {
                    tag,
                    kind: [Plain, Component, Slot, Template].get(usize::from(*kind)).copied().unwrap_or(Plain),
                    namespace: namespace(*ns),
                    is_self_closing: false,
                    props: self.arena.alloc_slice_fill_iter(props.iter().map(|prop| self.prop(prop))),
                    children,
                    span,
                    inner: span,
                }))
            }
        })
    }

    fn prop(&self, prop: &'a Prop) -> ast::Prop<'a> {
        match prop {
            Prop::Attribute(name, value, range) => {
                let value = value.as_ref().map(|value| self.text(value));
                ast::Prop::Attribute(self.arena.alloc(ast::Attribute { name, value, span: self.span(*range) }))
            }
            Prop::Directive(directive) => ast::Prop::Directive(self.arena.alloc(self.directive(directive))),
        }
    }

    fn directive(&self, directive: &'a Directive) -> ast::Directive<'a> {
        let Directive { name, argument, modifiers, expression, iteration, range } = directive;
        let (span, optional) = (self.span(*range), |it: &'a Option<_>| it.as_ref().map(|it| self.expression(it)));
        let iteration = iteration.as_ref().map(|(source, aliases)| {
            let (source, aliases) = (self.expression(source), aliases.each_ref().map(optional));
            &*self.arena.alloc(ast::Iteration { source, aliases })
        });
        ast::Directive {
            name,
            raw_name: name,
            argument: optional(argument),
            modifiers: self.arena.alloc_slice_fill_iter(modifiers.iter().map(|content| ast::Text { content, span })),
            expression: optional(expression),
            iteration,
            span,
        }
    }
}
