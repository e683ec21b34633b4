//! The tree of a template. It lives in an arena, borrows from the source, and never changes once it is parsed.

use shinar_ast::Span;

use super::Error;
use super::script::Script;

pub struct Root<'a> {
    pub children: &'a [Node<'a>],
    pub errors: Vec<Error>,
}

#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Element(&'a Element<'a>),
    Text(Text<'a>),
    Comment(Text<'a>),
    Interpolation(&'a Expression<'a>, Span),
}

/// Text with its entities decoded and its whitespace condensed.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub content: &'a str,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Namespace {
    #[default]
    Html,
    Svg,
    MathMl,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementKind {
    Plain,
    Component,
    Slot,
    /// A `<template>` with `v-if`, `v-for` or `v-slot`, which renders only its children.
    Template,
}

#[derive(Clone, Copy, Debug)]
pub struct Element<'a> {
    pub tag: &'a str,
    pub kind: ElementKind,
    pub namespace: Namespace,
    pub is_self_closing: bool,
    pub props: &'a [Prop<'a>],
    pub children: &'a [Node<'a>],
    pub span: Span,
    /// From the end of the start tag to the end of the last child, whitespace included.
    pub inner: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Prop<'a> {
    Attribute(&'a Attribute<'a>),
    Directive(&'a Directive<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    pub name: &'a str,
    /// Its span includes the quotes.
    pub value: Option<Text<'a>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Directive<'a> {
    /// `bind` for both `v-bind:a` and `:a`.
    pub name: &'a str,
    pub raw_name: &'a str,
    pub argument: Option<&'a Expression<'a>>,
    pub modifiers: &'a [Text<'a>],
    pub expression: Option<&'a Expression<'a>>,
    /// The parts of a well-formed `v-for`.
    pub iteration: Option<&'a Iteration<'a>>,
    pub span: Span,
}

/// `(value, key, index) in source`
#[derive(Clone, Copy, Debug)]
pub struct Iteration<'a> {
    pub source: &'a Expression<'a>,
    pub aliases: [Option<&'a Expression<'a>>; 3],
}

#[derive(Clone, Copy, Debug)]
pub struct Expression<'a> {
    pub content: &'a str,
    pub span: Span,
    /// A plain name, as the argument in `:id`, and not code.
    pub is_static: bool,
    /// What the code holds, if the parser was asked to read it.
    pub(super) script: Option<Script<'a>>,
}

impl Node<'_> {
    pub fn span(&self) -> Span {
        match *self {
            Self::Element(element) => element.span,
            Self::Text(text) | Self::Comment(text) => text.span,
            Self::Interpolation(_, span) => span,
        }
    }

    /// A comment, or text that is only whitespace.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Text(text) => super::text::is_all_space(text.content),
            _ => matches!(self, Self::Comment(_)),
        }
    }
}

impl<'a> Element<'a> {
    pub fn attributes(&self) -> impl Iterator<Item = &'a Attribute<'a>> + use<'a> {
        self.props.iter().filter_map(|prop| if let Prop::Attribute(attribute) = *prop { Some(attribute) } else { None })
    }

    pub fn directives(&self) -> impl Iterator<Item = &'a Directive<'a>> + use<'a> {
        self.props.iter().filter_map(|prop| if let Prop::Directive(directive) = *prop { Some(directive) } else { None })
    }

    /// The value of a plain attribute.
    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.attributes().find(|attribute| attribute.name == name)?.value.map(|value| value.content)
    }

    pub fn directive(&self, name: &str) -> Option<&'a Directive<'a>> {
        self.directives().find(|directive| directive.name == name)
    }

    /// Whether it has `v-bind="object"` or `:[name]`.
    pub fn has_computed_props(&self) -> bool {
        self.directives().any(|directive| directive.name == "bind" && directive.static_argument().is_none())
    }

    /// `name="value"`, `:name="value"` or `:name`.
    pub fn prop(&self, name: &str) -> Option<Prop<'a>> {
        self.props.iter().copied().find(|prop| match prop {
            Prop::Attribute(attribute) => attribute.name == name && attribute.value.is_some(),
            Prop::Directive(directive) => directive.binds(name),
        })
    }
}

impl Prop<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Attribute(attribute) => attribute.span,
            Self::Directive(directive) => directive.span,
        }
    }
}

impl<'a> Directive<'a> {
    pub fn static_argument(&self) -> Option<&'a str> {
        self.argument.filter(|argument| argument.is_static).map(|argument| argument.content)
    }

    /// Whether this is `:name`.
    pub fn binds(&self, name: &str) -> bool {
        self.name == "bind" && self.static_argument() == Some(name)
    }

    pub fn has_modifier(&self, name: &str) -> bool {
        self.modifiers.iter().any(|modifier| modifier.content == name)
    }
}

impl<'a> Expression<'a> {
    /// Code that has not been read yet.
    pub fn code(content: &'a str, span: Span) -> Self {
        Self { content, span, is_static: false, script: None }
    }
}
