//! `v-bind()` in a style: `color: v-bind(theme.color)` becomes `color: var(--ID-theme\.color)`.

use std::ops::Range;

use memchr::memmem;

use super::scan::{find, skip_opaque};

/// Each `v-bind(...)` outside comments and strings, and its expression.
pub fn bound_expressions(css: &str) -> Vec<(Range<usize>, &str)> {
    let (bytes, mut at, mut found) = (css.as_bytes(), 0, Vec::new());
    let Some(last) = memmem::find_iter(bytes, b"v-bind").last() else { return found };
    while at <= last {
        if bytes[at..].starts_with(b"//") {
            at = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
        } else if bytes[at..].starts_with(b"v-bind")
            && let Some(inside) = css[at + 6..].trim_start().strip_prefix('(')
        {
            let Some(length) = find(inside, 0, |byte| byte == b')') else { break };
            let (text, end) = (inside[..length].trim(), css.len() - inside.len() + length + 1);
            let unquoted = ['\'', '"'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
            found.push((at..end, unquoted.unwrap_or(text)));
            at = end;
        } else {
            at = skip_opaque(bytes, at).unwrap_or(at + 1);
        }
    }
    found
}

/// The name of the custom property for an expression, without `--`. `id` has no `data-v-`.
pub fn variable_name(id: &str, expression: &str, is_prod: bool) -> String {
    if is_prod {
        let hash = format!("{:08x}", hash_sum(&[id, expression].concat()));
        return if hash.as_bytes()[0].is_ascii_digit() { format!("v{hash}") } else { hash };
    }
    let mut name = format!("{id}-");
    for character in expression.chars() {
        if character == ' ' || character.is_ascii_punctuation() && !matches!(character, '-' | '_') {
            name.push('\\');
        }
        name.push(character);
    }
    name
}

/// What the npm package `hash-sum` gives for a string.
pub fn hash_sum(text: &str) -> u64 {
    ["[object String]", "string", text].into_iter().fold(0, |hash, text| {
        let hash = text.encode_utf16().fold(hash as i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
        u64::from(hash.unsigned_abs()) << u32::from(hash < 0)
    })
}

/// An object that gives each variable its expression, as code: `{ "id-a": (a) }`, or `{ ":--id-a": (a) }` for the server.
pub fn css_vars_object(vars: &[impl AsRef<str>], short_id: &str, is_prod: bool, ssr: bool) -> String {
    let mut out = String::from("{");
    for (index, expression) in vars.iter().map(AsRef::as_ref).enumerate() {
        // In a browser the name is set through the DOM, where it has no escapes.
        let name = match ssr {
            true => format!(":--{}", variable_name(short_id, expression, is_prod)),
            false if is_prod => variable_name(short_id, expression, true),
            false => format!("{short_id}-{expression}"),
        };
        out.push_str(if index == 0 { "\n  " } else { ",\n  " });
        crate::template::text::push_quoted(&mut out, &name);
        out.extend([": (", expression, ")"]);
    }
    out + "\n}"
}
