//! Between the text of literals and their values.

use std::borrow::Cow;
use std::fmt::Write;

use unicode_id_start::{is_id_continue, is_id_start};
use wide::u8x16;

use crate::Excerpt;

/// A JavaScript string. Unlike a `str` it may have lone surrogates, which it keeps in WTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct JsString(Vec<u8>);

impl JsString {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text, unless it has a lone surrogate.
    pub fn as_str(&self) -> Option<&str> {
        str::from_utf8(&self.0).ok()
    }

    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }

    pub fn push_str(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    /// Appends a code point, which may be half of a surrogate pair.
    pub fn push(&mut self, mut code_point: u32) {
        if let ([.., 0xED, second @ 0xA0..=0xAF, third], 0xDC00..=0xDFFF) = (self.0.as_slice(), code_point) {
            let high = u32::from(second & 0x0F) << 6 | u32::from(third & 0x3F);
            code_point = 0x10000 + (high << 10) + (code_point - 0xDC00);
            self.0.truncate(self.0.len() - 3);
        }
        match char::from_u32(code_point) {
            Some(character) => self.push_str(character.encode_utf8(&mut [0; 4])),
            None => self.0.extend([0xED, 0x80 | (code_point >> 6 & 0x3F) as u8, 0x80 | (code_point & 0x3F) as u8]),
        }
    }

    pub fn code_points(&self) -> impl Iterator<Item = u32> {
        let mut rest = self.0.as_slice();
        std::iter::from_fn(move || {
            let first = *rest.first()?;
            let len = first.leading_ones().max(1);
            let (bytes, after) = rest.split_at(len as usize);
            rest = after;
            let start = u32::from(if first.is_ascii() { first } else { first & 0x7F >> len });
            Some(bytes[1..].iter().fold(start, |code_point, byte| code_point << 6 | u32::from(byte & 0x3F)))
        })
    }
}

impl From<&str> for JsString {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl PartialEq<str> for JsString {
    fn eq(&self, text: &str) -> bool {
        self.0 == text.as_bytes()
    }
}

/// What a backslash and the characters after it stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    CodePoint(u32),
    /// `\u{...}`
    Braced(u32),
    /// `\1`, `\08` or `\8`, which strict code and templates forbid.
    Legacy(u32),
    LineContinuation,
    Invalid,
}

/// Reads the escape that `text` continues after a backslash, and gives its length in bytes.
pub fn read_escape(text: &str) -> (Escape, usize) {
    let hex = |digits: Option<&str>| {
        digits.filter(|digits| !digits.starts_with('+')).and_then(|digits| u32::from_str_radix(digits, 16).ok())
    };
    let fixed =
        |len: usize| hex(text.get(1..len)).map_or((Escape::Invalid, 1), |value| (Escape::CodePoint(value), len));
    let Some(first) = text.chars().next() else { return (Escape::Invalid, 0) };
    let value = match first {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'b' => '\x08',
        'f' => '\x0C',
        'v' => '\x0B',
        'x' => return fixed(3),
        'u' if text.starts_with("u{") => {
            let end = 2 + text[2..].bytes().take_while(u8::is_ascii_hexdigit).count();
            let value = hex(text.get(2..end)).filter(|&value| value <= 0x10FFFF && text[end..].starts_with('}'));
            return value.map_or((Escape::Invalid, 1), |value| (Escape::Braced(value), end + 1));
        }
        'u' => return fixed(5),
        '\r' if text.starts_with("\r\n") => return (Escape::LineContinuation, 2),
        _ if is_line_terminator(first) => return (Escape::LineContinuation, first.len_utf8()),
        '0' if !text[1..].starts_with(|next: char| next.is_ascii_digit()) => '\0',
        '0'..='7' => {
            let most = if first <= '3' { 3 } else { 2 };
            let len = text.bytes().take(most).take_while(|byte| matches!(byte, b'0'..=b'7')).count();
            return (Escape::Legacy(u32::from_str_radix(&text[..len], 8).unwrap_or_default()), len);
        }
        '8' | '9' => return (Escape::Legacy(first.into()), 1),
        other => other,
    };
    (Escape::CodePoint(value.into()), first.len_utf8())
}

/// The value of the text between the delimiters of a string or template, unless it has an invalid escape.
pub fn unescape(mut text: &str, is_template: bool) -> Option<JsString> {
    let mut value = JsString(Vec::with_capacity(text.len()));
    while let Some(at) = memchr::memchr2(b'\\', b'\r', text.as_bytes()) {
        value.push_str(&text[..at]);
        let rest = &text[at + 1..];
        let (escape, len) = match text.as_bytes()[at] {
            b'\r' => (Escape::CodePoint('\n'.into()), usize::from(rest.starts_with('\n'))),
            _ => read_escape(rest),
        };
        match escape {
            Escape::Invalid => return None,
            Escape::Legacy(_) if is_template => return None,
            Escape::CodePoint(code_point) | Escape::Braced(code_point) | Escape::Legacy(code_point) => {
                value.push(code_point)
            }
            Escape::LineContinuation => {}
        }
        text = &rest[len..];
    }
    value.push_str(text);
    Some(value)
}

/// Whether [`quote`] would only put quotes around the text.
#[inline]
pub fn needs_no_escapes(text: Excerpt) -> bool {
    !text.has_any(|chunk| !is_within(chunk, b' ', b'~') | is(chunk, b'"') | is(chunk, b'\\'))
}

/// A literal in double quotes that is valid ES5 and valid JSON.
pub fn quote(code_points: impl Iterator<Item = u32>) -> String {
    let mut text = String::with_capacity(code_points.size_hint().1.unwrap_or(16) + 2);
    text.push('"');
    for code_point in code_points {
        match char::from_u32(code_point) {
            Some('"') => text.push_str("\\\""),
            Some('\\') => text.push_str("\\\\"),
            Some('\n') => text.push_str("\\n"),
            Some('\r') => text.push_str("\\r"),
            Some('\t') => text.push_str("\\t"),
            Some(character)
                if !character.is_control() && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{A0}' | '\u{FEFF}') =>
            {
                text.push(character)
            }
            _ => _ = write!(text, "\\u{code_point:04X}"),
        }
    }
    text.push('"');
    text
}

/// The radix of a numeric or bigint literal, and its digits without prefix, separators or `n`.
pub fn radix_and_digits(raw: &str) -> (u32, String) {
    let (radix, digits) = match raw.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &raw[2..]),
        [b'0', b'o' | b'O', ..] => (8, &raw[2..]),
        [b'0', b'b' | b'B', ..] => (2, &raw[2..]),
        [b'0', rest @ ..] if !rest.is_empty() && rest.iter().all(|byte| matches!(byte, b'0'..=b'7')) => (8, raw),
        _ => (10, raw),
    };
    (radix, digits.trim_end_matches('n').replace('_', ""))
}

/// The value of a numeric literal that the lexer has accepted.
pub fn parse_number(raw: &str) -> f64 {
    let (radix, digits) = radix_and_digits(raw);
    if radix == 10 {
        return digits.parse().unwrap_or(f64::NAN);
    }
    // Digits past the width of the integer can only break a tie in rounding, which its lowest bit then does.
    let (mut integer, mut scale) = (0_u128, 1.0);
    for digit in digits.chars().filter_map(|digit| digit.to_digit(radix)) {
        if integer >> 120 == 0 {
            integer = integer * u128::from(radix) + u128::from(digit);
        } else {
            integer |= u128::from(digit != 0);
            scale *= f64::from(radix);
        }
    }
    integer as f64 * scale
}

/// What `String(value)` gives in JavaScript.
pub fn number_to_string(value: f64) -> String {
    ryu_js::Buffer::new().format(value).to_owned()
}

pub const fn is_line_terminator(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// White space other than line terminators.
pub const fn is_whitespace(character: char) -> bool {
    matches!(
        character,
        '\t' | '\x0B' | '\x0C' | ' ' | '\u{A0}' | '\u{1680}' | '\u{2000}'
            ..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{3000}' | '\u{FEFF}'
    )
}

pub fn is_identifier_start(character: char) -> bool {
    matches!(character, '$' | '_') || is_id_start(character)
}

pub fn is_identifier_part(character: char) -> bool {
    matches!(character, '$' | '\u{200C}' | '\u{200D}') || is_id_continue(character)
}

/// Whether ES5 takes `text` after a dot, or as a key without quotes.
pub fn is_es5_identifier_name(text: &str) -> bool {
    let rest = &text[ascii_word_len(text)..];
    text.starts_with(is_identifier_start) && rest.chars().all(|part| part.len_utf16() == 1 && is_identifier_part(part))
}

/// Selects one byte.
#[inline(always)]
pub fn is(chunk: u8x16, byte: u8) -> u8x16 {
    chunk.simd_eq(u8x16::splat(byte))
}

#[inline(always)]
fn is_within(chunk: u8x16, low: u8, high: u8) -> u8x16 {
    let offset = chunk - u8x16::splat(low);
    offset.min(u8x16::splat(high - low)).simd_eq(offset)
}

/// Selects `\n`, `\r`, and the first byte of U+2028 and U+2029, which other characters share.
#[inline(always)]
pub fn may_break_line(chunk: u8x16) -> u8x16 {
    is(chunk, b'\n') | is(chunk, b'\r') | is(chunk, 0xE2)
}

/// Selects the letters, digits, `_` and `$` of ASCII.
#[inline(always)]
pub fn is_ascii_word_part(chunk: u8x16) -> u8x16 {
    let letters = is_within(chunk | u8x16::splat(0x20), b'a', b'z');
    letters | is_within(chunk, b'0', b'9') | is(chunk, b'_') | is(chunk, b'$')
}

/// How many such bytes a text starts with.
#[inline]
pub fn ascii_word_len(text: &str) -> usize {
    let run = |&chunk: &[u8; 16]| is_ascii_word_part(chunk.into()).to_bitmask().trailing_ones() as usize;
    let is_part = |&byte: &u8| byte.is_ascii_alphanumeric() | (byte == b'_') | (byte == b'$');
    match text.as_bytes().first_chunk().map(run) {
        Some(len) if len < 16 => len,
        _ => text.bytes().take_while(is_part).count(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surrogates_pair_up_or_survive_alone() {
        let value = unescape(
            r"\uD83D\uDE00 \uD83D é\101\
",
            false,
        )
        .unwrap();
        assert_eq!(quote(value.code_points()), r#""😀 \uD83D éA""#);
        assert_eq!(unescape(r"\101", true), None);
    }

    #[test]
    fn numbers_in_every_radix() {
        let values = ["1_000.5e1", "0b11", "017", "019", "0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF"].map(parse_number);
        assert_eq!(values, [10005.0, 3.0, 15.0, 19.0, 2_f64.powi(136)]);
    }
}
