//! Steps over the parts of CSS in which punctuation means nothing: strings, comments, escapes and brackets.

use memchr::memmem;

/// Where the string, comment, escape or bare `url(...)` at `at` ends, if one starts there. An unclosed one runs to the end.
pub fn skip_opaque(text: &[u8], at: usize) -> Option<usize> {
    let until = |close: u8| {
        let mut end = at + 1;
        while end < text.len() && text[end] != close {
            end += if text[end] == b'\\' { 2 } else { 1 };
        }
        text.len().min(end + 1)
    };
    match text[at] {
        quote @ (b'"' | b'\'') => Some(until(quote)),
        b'\\' => Some(text.len().min(at + 2)),
        b'/' => skip_comment(text, at),
        b'(' if at >= 3 && text[at - 3..at].eq_ignore_ascii_case(b"url") => {
            let inside = text[at + 1..].trim_ascii_start();
            (!matches!(inside.first(), Some(b'"' | b'\'')) && !inside.starts_with(b"v-bind")).then(|| until(b')'))
        }
        _ => None,
    }
}

pub fn skip_comment(text: &[u8], at: usize) -> Option<usize> {
    let rest = text[at..].strip_prefix(b"/*")?;
    Some(memmem::find(rest, b"*/").map_or(text.len(), |length| at + length + 4))
}

/// By byte: whether it means nothing to [`find`].
static IS_PLAIN: [bool; 256] = {
    let (mut table, punctuation, mut index) = ([true; _], b"\"'\\/()[]{},:;", 0);
    while index < punctuation.len() {
        table[punctuation[index] as usize] = false;
        index += 1;
    }
    table
};

/// The first bracket, comma, colon or semicolon from `at` on that is outside all brackets and passes `test`.
pub fn find(text: &str, mut at: usize, test: impl Fn(u8) -> bool) -> Option<usize> {
    let (text, mut depth) = (text.as_bytes(), 0u32);
    while let Some(&byte) = text.get(at) {
        if IS_PLAIN[usize::from(byte)] {
            at += 1;
            continue;
        }
        if depth == 0 && test(byte) {
            return Some(at);
        }
        if let Some(end) = skip_opaque(text, at) {
            at = end;
            continue;
        }
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += 1;
    }
    None
}

/// The items of a list with commas, each with the space around it.
pub fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let comma = find(text, start, |byte| byte == b',');
        next = comma.map(|comma| comma + 1);
        Some(&text[start..comma.unwrap_or(text.len())])
    })
}

/// Where the name that starts at `at` ends.
pub fn name_end(text: &str, mut at: usize) -> usize {
    let text = text.as_bytes();
    while let Some(&byte) = text.get(at) {
        match byte {
            b'\\' => {
                let digits = text[at + 1..].iter().take(6).take_while(|byte| byte.is_ascii_hexdigit()).count();
                at += 1 + digits.max(1);
                // A space ends an escape by number, and belongs to it.
                at += usize::from(digits > 0 && text.get(at) == Some(&b' '));
            }
            b'-' | b'_' | 0x80.. => at += 1,
            _ if byte.is_ascii_alphanumeric() => at += 1,
            _ => break,
        }
    }
    at.min(text.len())
}

/// `animation` for `-webkit-animation`.
pub fn without_vendor(name: &str) -> &str {
    let parts = name.strip_prefix('-').and_then(|rest| rest.split_once('-'));
    parts.filter(|(vendor, _)| !vendor.is_empty()).map_or(name, |(_, rest)| rest)
}
