//! Numbers, strings and names that ES5 cannot spell.
//!
//! ```js
//! var 𠮷 = [0b11, 1_000, "\u{1F600}", a.𠮷];
//! // becomes
//! var _ud842_udfb7 = [3, 1000, "\uD83D\uDE00", a["𠮷"]];
//! ```

use std::fmt::Write;

use shinar_ast::literal::{Escape, is_es5_identifier_name, number_to_string, read_escape};

use super::reserved_words::quote_property;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::Literals, Transform::NumericSeparator, Transform::UnicodeEscapes, Transform::JsonStrings],
    wants: Features::MODERN_SPELLING,
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    for node in cx.find_all(cx.root(), Features::MODERN_SPELLING, |node| cx.has(node, Flags::MODERN_SPELLING)) {
        let respelled = match cx.kind(node) {
            Kind::NumericLiteral | Kind::BigIntLiteral => respell_number(cx, node),
            Kind::StringLiteral | Kind::DirectiveLiteral => respell_string(cx, cx.raw(node)),
            Kind::Identifier | Kind::IdentifierName if cx.is_enabled(Transform::UnicodeEscapes) => {
                respell_name(cx, node);
                continue;
            }
            _ => continue,
        };
        if respelled != cx.raw(node) {
            cx.set_raw(node, &respelled);
        }
    }
}

fn respell_number(cx: &Context, number: NodeId) -> String {
    let raw = cx.raw(number);
    let has_modern_radix = matches!(raw.as_bytes(), [b'0', b'b' | b'B' | b'o' | b'O', ..]);
    if has_modern_radix && cx.kind(number) == Kind::NumericLiteral && cx.is_enabled(Transform::Literals) {
        let value = cx.number_value(number);
        if value.is_finite() { number_to_string(value) } else { "1e999".to_owned() }
    } else if cx.is_enabled(Transform::NumericSeparator) {
        raw.replace('_', "")
    } else {
        raw.to_owned()
    }
}

fn respell_string(cx: &Context, raw: &str) -> String {
    let lowers_braces = cx.is_enabled(Transform::Literals) || cx.is_enabled(Transform::UnicodeEscapes);
    let mut text = String::with_capacity(raw.len());
    let mut rest = raw;
    while let Some(character) = rest.chars().next() {
        let (escape, escaped) = if character == '\\' { read_escape(&rest[1..]) } else { (Escape::Invalid, 0) };
        let (piece, after) = rest.split_at(character.len_utf8() + escaped);
        match (escape, character) {
            (Escape::Braced(code_point), _) if lowers_braces => write_escapes(&mut text, code_point),
            (_, '\u{2028}' | '\u{2029}') if cx.is_enabled(Transform::JsonStrings) => {
                write_escapes(&mut text, character.into())
            }
            _ => text.push_str(piece),
        }
        rest = after;
    }
    text
}

fn write_escapes(text: &mut String, code_point: u32) {
    _ = match code_point.checked_sub(0x10000) {
        Some(offset) => write!(text, "\\u{:04X}\\u{:04X}", 0xD800 + (offset >> 10), 0xDC00 + (offset & 0x3FF)),
        None => write!(text, "\\u{code_point:04X}"),
    };
}

fn respell_name(cx: &mut Context, node: NodeId) {
    let name = cx.name_text(node).to_owned();
    if is_es5_identifier_name(&name) {
        // Only an escape was modern, and the printer writes a changed name without any.
        return cx.mark_changed(node);
    }
    let mut plain = String::new();
    for character in name.chars() {
        match *character.encode_utf16(&mut [0; 2]) {
            [high, low] => _ = write!(plain, "_u{high:x}_u{low:x}"),
            _ => plain.push(character),
        }
    }
    if cx.kind(node) == Kind::Identifier {
        cx.ensure_symbols();
        let symbol = cx.symbol(node);
        if !symbol.is_local() {
            cx.report(node, format!("ES5 cannot spell the global variable `{name}`. Write `globalThis[\"{name}\"]`."));
        } else if cx.binding(symbol).name == cx.name(node) {
            let fresh = cx.names.fresh(&plain);
            cx.rename(symbol, fresh);
        }
    } else if cx.label_if_any(cx.parent(node)) == node {
        let label = cx.names.intern(&plain);
        cx.set_name(node, label);
    } else {
        quote_property(cx, node);
    }
}
