//! Start tags, raw text, and the closing of elements.

use super::{MAX_DEPTH, Open, Parser, span};
use crate::template::ast::{Element, ElementKind, Namespace, Node, Text};
use crate::template::text::is_space;
use crate::template::{ErrorCode, html};

pub(super) const fn ends_name(byte: u8) -> bool {
    byte == b'/' || byte == b'>' || is_space(byte)
}

impl<'a> Parser<'a, '_> {
    pub(super) fn start_tag(&mut self, start: usize) {
        if self.open.len() == MAX_DEPTH {
            self.error(ErrorCode::TooDeep, start);
            self.open.clear();
            self.nodes.clear();
            self.at = self.bytes.len();
            return;
        }
        self.skip_while(|byte| !ends_name(byte));
        let tag = &self.source[start + 1..self.at];
        let Some(is_self_closing) = self.attributes() else { return self.fail_at_end(ErrorCode::EndInTag) };
        let element = Element {
            tag,
            kind: ElementKind::Plain,
            namespace: self.namespace_of(tag),
            is_self_closing,
            props: self.arena.alloc_slice_copy(&self.props),
            children: &[],
            span: span(start, self.at),
            inner: span(self.at, self.at),
        };
        let is_block = self.options.sfc && self.open.is_empty();
        let is_raw = if is_block {
            tag != "template" || element.attribute("lang").is_some_and(|lang| !matches!(lang, "" | "html"))
        } else {
            matches!(tag, "script" | "style" | "title" | "textarea") && self.namespace() == Namespace::Html
        };
        self.pre_depth += u32::from(tag == "pre" && element.namespace == Namespace::Html);
        self.open.push(Open { element, first_child: self.nodes.len() });
        if is_self_closing || html::is_void_tag(tag) {
            self.close(self.at, false);
        } else if is_raw {
            self.raw_content(tag, !is_block && matches!(tag, "title" | "textarea"));
        }
    }

    fn raw_content(&mut self, tag: &str, has_interpolations: bool) {
        let rest = &self.bytes[self.at..];
        let end_tag = memchr::memchr_iter(b'<', rest).find(|&at| match rest.get(at + 1..at + tag.len() + 3) {
            Some([b'/', name @ .., after]) => {
                name.eq_ignore_ascii_case(tag.as_bytes()) && (*after == b'>' || is_space(*after))
            }
            _ => false,
        });
        let end = self.at + end_tag.unwrap_or(rest.len());
        if has_interpolations {
            self.content(end, false)
        } else {
            self.raw_text(self.at, end)
        }
        self.at = self.at.max(end);
        if end_tag.is_some() && self.at == end {
            self.skip_past_tag();
            self.close(self.at, true);
        } else if self.at == self.bytes.len()
            && let Some(start) = self.open.last().map(|open| open.element.span.start)
        {
            self.close(self.at, true);
            self.error(ErrorCode::MissingEndTag, start as usize);
        }
    }

    fn namespace_of(&self, tag: &str) -> Namespace {
        let parent = self.open.last().map(|open| &open.element);
        let is_back_in_html = parent.is_some_and(|parent| match (parent.namespace, parent.tag) {
            (Namespace::MathMl, "annotation-xml") => {
                tag == "svg" || matches!(parent.attribute("encoding"), Some("text/html" | "application/xhtml+xml"))
            }
            (Namespace::MathMl, "mi" | "mo" | "mn" | "ms" | "mtext") => !matches!(tag, "mglyph" | "malignmark"),
            (Namespace::Svg, "foreignObject" | "desc" | "title") => true,
            _ => false,
        });
        match (if is_back_in_html { Namespace::Html } else { self.namespace() }, tag) {
            (Namespace::Html, "svg") => Namespace::Svg,
            (Namespace::Html, "math") => Namespace::MathMl,
            (inherited, _) => inherited,
        }
    }

    /// Handles the end tag that runs from `start` to here.
    pub(super) fn close_named(&mut self, name: &str, start: usize) {
        if html::is_void_tag(name) {
            return;
        }
        let Some(depth) = self.open.iter().rposition(|open| open.element.tag.eq_ignore_ascii_case(name)) else {
            return self.error(ErrorCode::StrayEndTag, start);
        };
        if let [_, .., innermost] = &self.open[depth..] {
            self.error(ErrorCode::MissingEndTag, innermost.element.span.start as usize);
        }
        while self.open.len() > depth + 1 {
            self.close(start, false);
        }
        self.close(self.at, false);
    }

    pub(super) fn close(&mut self, end: usize, is_raw: bool) {
        let Some(Open { mut element, first_child }) = self.open.pop() else { return };
        element.span.end = end as u32;
        if let Some(last) = self.nodes[first_child..].last() {
            element.inner.end = last.span().end.min(end as u32);
        }
        if self.v_pre.is_none() {
            element.kind = self.kind_of(&element);
        }
        if !is_raw {
            self.condense(first_child);
        }
        if element.namespace == Namespace::Html && matches!(element.tag, "pre" | "textarea") {
            if let Some(Node::Text(Text { content, .. })) = self.nodes.get_mut(first_child) {
                *content = content.strip_prefix("\r\n").or(content.strip_prefix('\n')).unwrap_or(content);
            }
            self.pre_depth -= u32::from(element.tag == "pre");
        }
        self.v_pre.take_if(|depth| *depth == self.open.len());
        element.children = self.arena.alloc_slice_copy(&self.nodes[first_child..]);
        self.nodes.truncate(first_child);
        self.nodes.push(Node::Element(self.arena.alloc(element)));
    }

    fn kind_of(&self, element: &Element) -> ElementKind {
        let is_structural = |name| matches!(name, "if" | "else" | "else-if" | "for" | "slot");
        match element.tag {
            "slot" => ElementKind::Slot,
            "template" if element.directives().any(|directive| is_structural(directive.name)) => ElementKind::Template,
            tag if html::is_native_tag(tag) && !element.attribute("is").is_some_and(|is| is.starts_with("vue:")) => {
                ElementKind::Plain
            }
            tag if self.options.is_custom_element.is_some_and(|test| test(tag)) => ElementKind::Plain,
            _ => ElementKind::Component,
        }
    }
}
