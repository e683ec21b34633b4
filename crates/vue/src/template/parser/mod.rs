//! Text to tree, in one loop with a stack of open elements. It reports errors and reads on.

mod attribute;
mod element;
mod iteration;
mod whitespace;

use std::borrow::Cow;

use memchr::{memchr, memchr2};
use shinar_ast::Span;

use super::ast::{Element, Expression, Namespace, Node, Prop, Root, Text};
use super::script::{self, Goal, Script};
use super::text::is_space;
use super::{Arena, Error, ErrorCode, ParseOptions};

/// How deeply elements may nest.
pub const MAX_DEPTH: usize = 2000;

pub fn parse<'a>(arena: &'a Arena, source: &'a str, options: &ParseOptions) -> Root<'a> {
    let mut parser = Parser {
        arena,
        source,
        bytes: source.as_bytes(),
        options,
        at: 0,
        open: Vec::with_capacity(16),
        nodes: Vec::with_capacity(32),
        props: Vec::with_capacity(16),
        errors: Vec::new(),
        pre_depth: 0,
        v_pre: None,
    };
    parser.content(source.len(), true);
    while let Some(start) = parser.open.last().map(|open| open.element.span.start) {
        parser.close(source.len(), false);
        parser.error(ErrorCode::MissingEndTag, start as usize);
    }
    parser.condense(0);
    Root { children: arena.alloc_slice_copy(&parser.nodes), errors: parser.errors }
}

struct Open<'a> {
    element: Element<'a>,
    /// Where its children start in `Parser::nodes`.
    first_child: usize,
}

struct Parser<'a, 'o> {
    arena: &'a Arena,
    source: &'a str,
    bytes: &'a [u8],
    options: &'o ParseOptions<'o>,
    at: usize,
    open: Vec<Open<'a>>,
    /// The children so far of the root and of every open element.
    nodes: Vec<Node<'a>>,
    props: Vec<Prop<'a>>,
    errors: Vec<Error>,
    pre_depth: u32,
    /// The depth of the open element that has `v-pre`.
    v_pre: Option<usize>,
}

fn span(start: usize, end: usize) -> Span {
    Span::new(start as u32, end as u32)
}

impl<'a> Parser<'a, '_> {
    #[cold]
    fn error(&mut self, code: ErrorCode, at: usize) {
        self.errors.push(Error::new(code, span(at, at)));
    }

    /// Reports that the source ends too soon.
    fn fail_at_end(&mut self, code: ErrorCode) {
        self.at = self.bytes.len();
        self.error(code, self.at);
    }

    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    fn skip_while(&mut self, test: impl Fn(u8) -> bool) -> Option<u8> {
        while self.peek().is_some_and(&test) {
            self.at += 1;
        }
        self.peek()
    }

    fn find(&self, from: usize, text: &str) -> Option<usize> {
        let rest = self.bytes.get(from..)?;
        let mut candidates = memchr::memchr_iter(*text.as_bytes().first()?, rest);
        candidates.find(|&at| rest[at..].starts_with(text.as_bytes())).map(|at| from + at)
    }

    fn namespace(&self) -> Namespace {
        self.open.last().map_or(self.options.namespace, |open| open.element.namespace)
    }

    /// Reads text and interpolations up to `end`, and tags too if `has_markup`.
    fn content(&mut self, end: usize, has_markup: bool) {
        let opener = self.options.delimiters.0.as_bytes();
        let mut text_start = self.at;
        while self.at < end
            && let Some(offset) = memchr2(b'<', opener.first().copied().unwrap_or(b'<'), &self.bytes[self.at..end])
        {
            let start = self.at + offset;
            let next = self.bytes.get(start + 1);
            let is_markup = has_markup
                && self.bytes[start] == b'<'
                && next.is_none_or(|next| next.is_ascii_alphabetic() || b"/!?".contains(next));
            if !is_markup && (self.v_pre.is_some() || !self.bytes[start..].starts_with(opener)) {
                self.at = start + 1;
                continue;
            }
            self.decoded_text(text_start, start);
            if is_markup {
                self.markup(start)
            } else {
                self.interpolation(start)
            }
            text_start = self.at;
        }
        self.decoded_text(text_start, end);
        self.at = self.at.max(end);
    }

    fn decode(&self, raw: &'a str, context: htmlize::Context) -> &'a str {
        if memchr(b'&', raw.as_bytes()).is_none() {
            return raw;
        }
        match htmlize::unescape_in(raw, context) {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.arena.alloc_str(&text),
        }
    }

    fn decoded_text(&mut self, start: usize, end: usize) {
        if start < end {
            let (raw, is_outside_blocks) = (&self.source[start..end], self.options.sfc && self.open.is_empty());
            self.text(if is_outside_blocks { raw } else { self.decode(raw, htmlize::Context::General) }, start, end);
        }
    }

    fn raw_text(&mut self, start: usize, end: usize) {
        if start < end {
            self.text(&self.source[start..end], start, end);
        }
    }

    fn text(&mut self, content: &'a str, start: usize, end: usize) {
        let first_child = self.open.last().map_or(0, |open| open.first_child);
        if let Some(Node::Text(last)) = self.nodes[first_child..].last_mut() {
            last.content = self.arena.alloc_str(&[last.content, content].concat());
            last.span.end = end as u32;
        } else {
            self.nodes.push(Node::Text(Text { content, span: span(start, end) }));
        }
    }

    fn interpolation(&mut self, start: usize) {
        let (opener, closer) = self.options.delimiters;
        let Some(close) = self.find(start + opener.len(), closer) else {
            self.error(ErrorCode::UnclosedInterpolation, start);
            self.at = self.bytes.len();
            return self.raw_text(start, self.at);
        };
        self.at = close + closer.len();
        let inner = self.source[start + opener.len()..close].trim_ascii_start();
        let (from, code) = (close - inner.len(), inner.trim_ascii_end());
        let end = if code.is_empty() { start + opener.len() } else { from + code.len() };
        let content = self.decode(code, htmlize::Context::General);
        let expression = self.expression(content, span(from, end), Goal::Expression);
        self.nodes.push(Node::Interpolation(expression, span(start, self.at)));
    }

    fn expression(&mut self, content: &'a str, span: Span, goal: Goal) -> &'a Expression<'a> {
        let script = (self.options.expressions && !content.trim().is_empty()).then(|| {
            script::read(self.arena, content, goal).unwrap_or_else(|reason| {
                self.errors.push(Error::invalid_expression(&reason, span));
                Script::INVALID
            })
        });
        self.arena.alloc(Expression { script, ..Expression::code(content, span) })
    }

    fn markup(&mut self, start: usize) {
        self.at = start + 2;
        match &self.bytes[start + 1..] {
            [] => {
                self.fail_at_end(ErrorCode::EndBeforeTagName);
                self.raw_text(start, self.at);
            }
            [b'/', ..] => self.end_tag(start),
            [b'!', b'-', b'-', ..] => self.comment(start),
            rest if rest.starts_with(b"![CDATA[") => self.cdata(start),
            [first @ (b'!' | b'?'), ..] => match self.find(self.at, ">") {
                Some(end) => {
                    self.at = end + 1;
                    if *first == b'?' && self.namespace() == Namespace::Html {
                        self.error(ErrorCode::ProcessingInstruction, start + 1);
                    }
                }
                None => self.rest_as_text(start + 2),
            },
            _ => self.start_tag(start),
        }
    }

    fn rest_as_text(&mut self, start: usize) {
        self.at = self.bytes.len();
        self.raw_text(start, self.at);
    }

    fn comment(&mut self, start: usize) {
        let close = self.find(start + 2, "-->");
        let end = close.unwrap_or(self.bytes.len());
        self.at = end + 3;
        if close.is_none() {
            self.fail_at_end(ErrorCode::EndInComment);
        }
        if close.is_some() || start + 4 < end {
            self.add_comment(start + 4, end);
        }
    }

    fn add_comment(&mut self, start: usize, end: usize) {
        if self.options.comments {
            let content = self.source.get(start..end).unwrap_or_default();
            self.nodes.push(Node::Comment(Text { content, span: span(start.saturating_sub(4), end + 3) }));
        }
    }

    fn cdata(&mut self, start: usize) {
        let inner = start + "<![CDATA[".len();
        let close = self.find(inner, "]]>");
        let end = close.unwrap_or(self.bytes.len());
        self.at = end + 3;
        if close.is_none() {
            self.fail_at_end(ErrorCode::EndInCdata);
        }
        if self.namespace() != Namespace::Html {
            self.raw_text(inner, end);
        } else if close.is_some() || inner < end {
            self.error(ErrorCode::CdataInHtml, start);
        }
    }

    fn end_tag(&mut self, start: usize) {
        let first = self.skip_while(is_space);
        let name_start = self.at;
        match first {
            None => {
                self.fail_at_end(ErrorCode::EndBeforeTagName);
                self.raw_text(start, self.at);
            }
            Some(b'>') => {
                self.error(ErrorCode::MissingEndTagName, self.at);
                self.at += 1;
            }
            Some(first) if first.is_ascii_alphabetic() => {
                if self.skip_while(|byte| byte != b'>' && !is_space(byte)).is_none() {
                    return self.fail_at_end(ErrorCode::EndInTag);
                }
                let name = &self.source[name_start..self.at];
                self.skip_past_tag();
                self.close_named(name, start);
            }
            Some(_) => match self.find(name_start, ">") {
                Some(end) => {
                    self.at = end + 1;
                    self.add_comment(name_start, end);
                }
                None => self.rest_as_text(name_start),
            },
        }
    }

    fn skip_past_tag(&mut self) {
        self.at += usize::from(self.skip_while(|byte| byte != b'>').is_some());
    }
}
