//! The strings that JSX text and quoted attributes stand for.

use shinar_ast::literal::{JsString, is, is_line_terminator, is_whitespace, may_break_line};
use shinar_ast::{Span, decode_entities};

use crate::prelude::*;

/// Lines are trimmed where they meet and joined by a space. Text that is only such white space is no child at all.
#[inline(always)]
pub(super) fn text_child(cx: &mut Context, text: NodeId, joined: &mut String) -> Option<NodeId> {
    let raw = cx.raw_excerpt(text);
    let is_indentation = raw.as_str().starts_with('\n')
        && !raw.has_any(|chunk| !(is(chunk, b' ') | is(chunk, b'\t') | is(chunk, b'\n')));
    if is_indentation { None } else { join_lines(cx, text, joined) }
}

fn join_lines(cx: &mut Context, text: NodeId, joined: &mut String) -> Option<NodeId> {
    let raw = cx.raw(text);
    let leading = raw.len() - raw.trim_start_matches([' ', '\t', '\r', '\n']).len();
    joined.clear();
    let mut rest = raw;
    loop {
        let end = memchr::memchr2(b'\r', b'\n', rest.as_bytes());
        let line = end.map_or(rest, |end| rest[..end].trim_end_matches([' ', '\t']));
        if !line.is_empty() && !joined.is_empty() {
            joined.push(' ');
        }
        joined.push_str(line);
        let Some(end) = end else { break };
        rest = rest[end..].trim_start_matches([' ', '\t', '\r', '\n']);
    }
    if joined.is_empty() {
        return None;
    }
    let Span { start, end } = cx.span(text);
    // The text of a plugin need not be that of its span.
    let span = Span::new((start + leading as u32).min(end.saturating_sub(1)).max(start), end);
    let string = match memchr::memchr2(b'&', b'\t', joined.as_bytes()) {
        Some(_) => cx.js_string(&decode_entities(&joined.replace('\t', " "))),
        None => cx.string(joined),
    };
    cx.set_span(string, span);
    Some(string)
}

/// A line break and the indentation after it count as one space.
#[inline(always)]
pub(super) fn attribute_value(cx: &mut Context, string: NodeId) -> NodeId {
    if cx.raw_excerpt(string).has_any(|chunk| is(chunk, b'&') | is(chunk, b'\\') | may_break_line(chunk)) {
        return respelled_value(cx, string);
    }
    cx.tree.add_at(cx.span(string), StringLiteral { raw: cx.stored_raw(string) })
}

fn respelled_value(cx: &mut Context, string: NodeId) -> NodeId {
    let (raw, span) = (cx.raw(string), cx.span(string));
    let text = raw[1..raw.len() - 1].replace("\r\n", "\n").replace('\r', "\n");
    let mut joined = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some((line, after)) = rest.split_once('\n') {
        rest = after.trim_start_matches(|next| is_whitespace(next) || is_line_terminator(next));
        joined.extend([line, if rest.len() < after.len() { " " } else { "\n" }]);
    }
    joined.push_str(rest);
    let value: JsString = decode_entities(&joined);
    let literal = cx.js_string(&value);
    cx.set_span(literal, span);
    literal
}
