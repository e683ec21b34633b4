//! The text of a `style` attribute, and the object that Vue makes of it.

/// Each property once, with its last value.
pub fn declarations(style: &str) -> Vec<(String, String)> {
    let mut plain = String::with_capacity(style.len());
    let mut rest = style;
    while let Some((before, after)) = rest.split_once("/*")
        && let Some((_, after)) = after.split_once("*/")
    {
        plain.push_str(before);
        rest = after;
    }
    plain.push_str(rest);

    let mut result: Vec<(String, String)> = Vec::new();
    let mut start = 0;
    for end in plain.match_indices(';').map(|(at, _)| at).chain([plain.len()]) {
        let is_in_parentheses = plain[end..].bytes().find(|byte| b"()".contains(byte)) == Some(b')');
        if is_in_parentheses {
            continue;
        }
        if let Some((name, value)) = plain[start..end].split_once(':').filter(|(_, value)| !value.is_empty()) {
            match result.iter_mut().find(|(known, _)| known == name.trim()) {
                Some((_, known)) => *known = value.trim().into(),
                None => result.push((name.trim().into(), value.trim().into())),
            }
        }
        start = end + 1;
    }
    result
}

/// An object literal.
pub fn to_object(style: &str) -> String {
    let entry = |(name, value): &(String, String)| [super::text::quoted(name), super::text::quoted(value)].join(":");
    format!("{{{}}}", declarations(style).iter().map(entry).collect::<Vec<_>>().join(","))
}

/// `a:b;c-d:e;`
pub fn to_text(declarations: &[(String, String)]) -> String {
    let mut text = String::new();
    for (name, value) in declarations {
        let mut follows_word = false;
        for character in name.chars() {
            let keeps_case = name.starts_with("--");
            if !keeps_case && follows_word && character.is_ascii_uppercase() {
                text.push('-');
            }
            text.push(if keeps_case { character } else { character.to_ascii_lowercase() });
            follows_word = character.is_ascii_alphanumeric() || character == '_';
        }
        text.extend([":", value, ";"]);
    }
    text
}
