//! The strings that JSX text and quoted attributes stand for.

use shinar_ast::literal::{JsString, is_line_terminator, is_whitespace};
use shinar_ast::{Span, decode_entities};

use crate::prelude::*;

/// Lines are trimmed where they meet and joined by a space. Text that is only such white space is no child at all.
pub(super) fn text_child(cx: &mut Context, text: NodeId) -> Option<NodeId> {
    let raw = cx.raw(text);
    let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\r' | b'\n');
    let leading = raw.bytes().take_while(is_blank).count();
    if leading == raw.len() && raw.contains(['\r', '\n']) {
        return None;
    }
    let last = raw.matches(['\r', '\n']).count();
    let mut joined = String::with_capacity(raw.len());
    for (index, mut line) in raw.split(['\r', '\n']).enumerate() {
        if index > 0 {
            line = line.trim_start_matches([' ', '\t']);
        }
        if index < last {
            line = line.trim_end_matches([' ', '\t']);
        }
        if !line.is_empty() && !joined.is_empty() {
            joined.push(' ');
        }
        joined.push_str(line);
    }
    let Span { start, end } = cx.span(text);
    // The text of a plugin need not be that of its span.
    let span = Span::new((start + leading as u32).min(end.saturating_sub(1)).max(start), end);
    let string = cx.js_string(&decode_entities(&joined.replace('\t', " ")));
    cx.set_span(string, span);
    Some(string)
}

/// A line break and the indentation after it count as one space.
pub(super) fn attribute_value(cx: &mut Context, string: NodeId) -> NodeId {
    let (raw, span) = (cx.raw(string), cx.span(string));
    if !raw.bytes().any(|byte| matches!(byte, b'&' | b'\\' | b'\r' | b'\n' | 0xE2)) {
        let raw = cx.stored_raw(string);
        return cx.add_at(span, StringLiteral { raw });
    }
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
