//! Spellings of names and text.

use std::borrow::Cow;

pub(super) const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\t' | b'\x0C' | b'\r')
}

pub(super) fn is_all_space(text: &str) -> bool {
    text.bytes().all(is_space)
}

pub(super) const fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Vue's loose test, which lets every character from U+00A0 on pass.
pub fn is_simple_identifier(text: &str) -> bool {
    text.bytes().next().is_some_and(|first| !first.is_ascii_digit())
        && text.bytes().all(|byte| is_word(byte) || byte == b'$' || byte >= 0x80)
}

/// `a-b` to `aB`.
pub fn camelize(text: &str) -> Cow<'_, str> {
    if !text.as_bytes().contains(&b'-') {
        return text.into();
    }
    let mut parts = text.split('-');
    let mut result = String::with_capacity(text.len());
    result.extend(parts.next());
    for part in parts {
        match part.bytes().next() {
            Some(first) if is_word(first) => {
                result.push(first.to_ascii_uppercase().into());
                result.push_str(&part[1..]);
            }
            _ => result.extend(["-", part]),
        }
    }
    result.into()
}

pub fn capitalize(text: &str) -> Cow<'_, str> {
    match text.chars().next() {
        Some(first) if first.is_lowercase() => first.to_uppercase().chain(text.chars().skip(1)).collect(),
        _ => text.into(),
    }
}

/// Writes `text` as a string literal that is valid in both JSON and JavaScript.
pub fn push_quoted(out: &mut String, text: &str) {
    out.push('"');
    let mut copied = 0;
    for (at, byte) in text.bytes().enumerate().filter(|&(_, byte)| byte < b' ' || byte == b'"' || byte == b'\\') {
        out.push_str(&text[copied..at]);
        copied = at + 1;
        match byte {
            b'\n' => out.push_str("\\n"),
            b'\r' => out.push_str("\\r"),
            b'\t' => out.push_str("\\t"),
            b'"' | b'\\' => out.extend(['\\', byte.into()]),
            _ => out.push_str(&format!("\\u{byte:04x}")),
        }
    }
    out.push_str(&text[copied..]);
    out.push('"');
}

pub fn quoted(text: &str) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    push_quoted(&mut literal, text);
    literal
}

/// Makes text safe between tags and in quoted attributes.
pub(super) fn escape_html(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| matches!(byte, b'"' | b'&' | b'\'' | b'<' | b'>')) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len() + 16);
    for character in text.chars() {
        match character {
            '"' => escaped.push_str("&quot;"),
            '&' => escaped.push_str("&amp;"),
            '\'' => escaped.push_str("&#39;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            _ => escaped.push(character),
        }
    }
    escaped.into()
}

/// Whether a prop is an event listener, such as `onClick`.
pub(super) fn is_listener(name: &str) -> bool {
    matches!(name.as_bytes(), [b'o', b'n', next, ..] if !next.is_ascii_lowercase())
}
