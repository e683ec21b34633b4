//! Attributes and directives. `None` from a method means that the source ended inside the tag.

use bumpalo::collections::Vec as ArenaVec;
use shinar_ast::Span;

use super::element::ends_name;
use super::{Parser, span};
use crate::template::ErrorCode;
use crate::template::ast::{Attribute, Directive, Expression, Prop, Text};
use crate::template::script::Goal;
use crate::template::text::is_space;

const fn ends_attribute_name(byte: u8) -> bool {
    byte == b'=' || ends_name(byte)
}

impl<'a> Parser<'a, '_> {
    /// Reads the rest of a start tag into `props`, and says whether it closes itself.
    pub(super) fn attributes(&mut self) -> Option<bool> {
        self.props.clear();
        loop {
            match self.skip_while(is_space)? {
                b'>' => {
                    self.at += 1;
                    return Some(false);
                }
                b'/' => {
                    self.at += 1;
                    if self.peek() != Some(b'>') {
                        self.error(ErrorCode::SlashInTag, self.at - 1);
                    }
                    if self.skip_while(is_space)? == b'>' {
                        self.at += 1;
                        return Some(true);
                    }
                }
                b'<' if self.bytes.get(self.at + 1) == Some(&b'/') => return Some(false),
                _ => self.prop()?,
            }
        }
    }

    fn prop(&mut self) -> Option<()> {
        let start = self.at;
        let directive = match self.bytes[start..] {
            [b'v', b'-', ..] | [b':' | b'.' | b'@' | b'#', ..] => self.directive_name()?,
            _ => self.attribute_name().map(|()| None)?,
        };
        let name = &self.source[start..self.at];
        let is_repeated = self.props.iter().any(|prop| match prop {
            Prop::Attribute(attribute) => attribute.name == name,
            Prop::Directive(directive) => directive.raw_name == name,
        });
        if is_repeated {
            self.error(ErrorCode::DuplicateAttribute, start);
        }
        let (value, end) = if self.skip_while(is_space)? == b'=' {
            (Some(self.value()?), self.at)
        } else {
            (None, start + name.len())
        };
        let whole = span(start, end);
        match directive {
            None => self.add_attribute(name, value, whole),
            Some(Directive { name: "pre", .. }) => self.enter_v_pre(),
            Some(mut directive) => {
                directive.span = whole;
                directive.raw_name = name;
                if let Some(Text { content, span }) = value {
                    directive.expression = Some(match directive.name {
                        "for" => {
                            directive.iteration = self.iteration(content, span);
                            self.arena.alloc(Expression::code(content, span))
                        }
                        "slot" => self.expression(content, span, Goal::Parameters),
                        "on" if content.contains(';') => self.expression(content, span, Goal::Statements),
                        _ => self.expression(content, span, Goal::Expression),
                    });
                }
                self.props.push(Prop::Directive(self.arena.alloc(directive)));
            }
        }
        Some(())
    }

    fn attribute_name(&mut self) -> Option<()> {
        if self.peek() == Some(b'=') {
            self.error(ErrorCode::EqualsBeforeAttributeName, self.at);
        }
        loop {
            self.at += 1;
            if ends_attribute_name(
                self.skip_while(|it| !ends_attribute_name(it) && !matches!(it, b'"' | b'\'' | b'<'))?,
            ) {
                return Some(());
            }
            self.error(ErrorCode::CharacterInAttributeName, self.at);
        }
    }

    /// Reads `v-name:argument.modifiers`. Gives no directive where that is a plain attribute.
    fn directive_name(&mut self) -> Option<Option<Directive<'a>>> {
        let start = self.at;
        let mut modifiers = ArenaVec::new_in(self.arena);
        self.at += 1;
        let name = match self.bytes[start] {
            b':' => "bind",
            b'@' => "on",
            b'#' => "slot",
            b'.' => {
                modifiers.push(Text { content: "prop", span: Span::NONE });
                "bind"
            }
            _ => {
                let next = self.skip_while(|byte| !ends_attribute_name(byte) && byte != b':' && byte != b'.')?;
                let name = &self.source[start + 2..self.at];
                self.at += usize::from(next == b':');
                name
            }
        };
        if name.is_empty() && self.v_pre.is_none() {
            self.error(ErrorCode::MissingDirectiveName, start);
        }
        let argument_start = self.at;
        let mut is_unclosed = false;
        while self.skip_while(|byte| !ends_attribute_name(byte) && byte != b'[' && byte != b'.')? == b'[' {
            if self.skip_while(|byte| !ends_attribute_name(byte) && byte != b']')? != b']' {
                self.error(ErrorCode::UnclosedDynamicArgument, self.at);
                is_unclosed = true;
            }
        }
        let mut argument_end = self.at + usize::from(is_unclosed);
        while self.peek() == Some(b'.') {
            self.at += 1;
            let from = self.at;
            self.skip_while(|byte| !ends_attribute_name(byte) && byte != b'.')?;
            if name != "slot" {
                modifiers.push(Text { content: &self.source[from..self.at], span: span(from, self.at) });
            } else if argument_end > argument_start {
                argument_end = self.at;
            }
        }
        if name.is_empty() || self.v_pre.is_some() {
            return Some(None);
        }
        let (written, place) = (&self.source[argument_start..argument_end], span(argument_start, argument_end));
        let argument = match written.strip_prefix('[') {
            _ if written.is_empty() => None,
            Some(rest) => {
                let code = &rest[..rest.char_indices().next_back().map_or(0, |(at, _)| at)];
                Some(self.expression(code, place, Goal::Expression))
            }
            None => Some(&*self.arena.alloc(Expression { is_static: true, ..Expression::code(written, place) })),
        };
        let modifiers = modifiers.into_bump_slice();
        Some(Some(Directive {
            name,
            raw_name: "",
            argument,
            modifiers,
            expression: None,
            iteration: None,
            span: place,
        }))
    }

    /// Reads `=` and a value, whose span leaves out the quotes.
    fn value(&mut self) -> Option<Text<'a>> {
        self.at += 1;
        let first = self.skip_while(is_space)?;
        let (start, end) = if first == b'"' || first == b'\'' {
            let start = self.at + 1;
            self.at = start + memchr::memchr(first, &self.bytes[start..])? + 1;
            (start, self.at - 1)
        } else {
            let start = self.at;
            while !matches!(self.skip_while(|byte| !is_space(byte) && !b">\"'<=`".contains(&byte))?, b'>' | ..=b' ') {
                self.error(ErrorCode::CharacterInUnquotedValue, self.at);
                self.at += 1;
            }
            (start, self.at)
        };
        Some(Text {
            content: self.decode(&self.source[start..end], htmlize::Context::Attribute),
            span: span(start, end),
        })
    }

    fn add_attribute(&mut self, name: &'a str, mut value: Option<Text<'a>>, whole: Span) {
        if let Some(value) = &mut value {
            if value.span.end < whole.end {
                value.span = Span::new(value.span.start - 1, whole.end);
            } else if value.content.is_empty() {
                self.error(ErrorCode::MissingAttributeValue, whole.end as usize);
            }
            if name == "class" {
                value.content = self.single_spaced(value.content).trim();
            }
        }
        self.props.push(Prop::Attribute(self.arena.alloc(Attribute { name, value, span: whole })));
    }

    /// The directives before `v-pre` in the same tag are plain attributes too.
    fn enter_v_pre(&mut self) {
        self.v_pre = Some(self.open.len());
        for prop in std::mem::take(&mut self.props) {
            match prop {
                Prop::Attribute(_) => self.props.push(prop),
                Prop::Directive(directive) => {
                    let value = directive.expression.map(|value| Text { content: value.content, span: value.span });
                    self.add_attribute(directive.raw_name, value, directive.span);
                }
            }
        }
    }
}
