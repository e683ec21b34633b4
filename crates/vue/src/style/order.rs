//! Keeps declarations that follow a nested rule after it, as CSS and Dart Sass do. `grass` would move them before it.
//!
//! `a { b {} top: 0; }` becomes `a { b {} &{top: 0;} }`, on the same lines.
//! The same walk gives each mixin and function the mark that [`super::recursion`] counts on.

use shinar_ast::Span;

use super::recursion::CALL_MARK;
use super::scan::{find, name_end, skip_comment, skip_opaque};
use crate::sfc::output::{Edits, Output};

#[derive(Default)]
struct Block {
    /// Whether `&` means something here.
    is_in_rule: bool,
    has_nested_rule: bool,
    /// Whether a run of declarations is being wrapped, and where it ends so far.
    run_end: Option<usize>,
}

pub fn keep_order(scss: &str) -> String {
    let (bytes, mut at, mut edits) = (scss.as_bytes(), 0, Edits::default());
    let (mut block, mut outer) = (Block::default(), Vec::new());
    while let Some(&byte) = bytes.get(at) {
        if let Some(end) = skip_comment(bytes, at).or_else(|| skip_line_comment(bytes, at)) {
            at = end;
            continue;
        } else if byte.is_ascii_whitespace() || byte == b';' {
            at += 1;
            continue;
        }
        let stop = statement_end(scss, at);
        let (head, ending) = (scss[at..stop].trim_end(), bytes.get(stop).copied());
        let is_declaration = ending != Some(b'{')
            && !matches!(byte, b'@' | b'$' | b'}')
            && !scss[name_end(scss, at)..].starts_with(".$");
        if is_declaration && block.is_in_rule && block.has_nested_rule {
            if block.run_end.is_none() {
                edits.insert(at as u32, "&{");
            }
            block.run_end = Some(stop + usize::from(ending == Some(b';')));
        } else if let Some(end) = block.run_end.take() {
            edits.insert(end as u32, "}");
        }
        if byte == b'}' {
            block = outer.pop().unwrap_or_default();
        } else if ending == Some(b'{') {
            let is_rule = byte != b'@' && !head.ends_with(':') && !head.contains(": ");
            if head.starts_with("@mixin") || head.starts_with("@function") {
                edits.insert(stop as u32 + 1, format!("{CALL_MARK};"));
            }
            let is_condition = ["@media", "@supports", "@container"].iter().any(|name| head.starts_with(name));
            block.has_nested_rule |= is_rule || is_condition;
            let is_in_rule = is_rule || block.is_in_rule && is_condition || head.starts_with("@mixin");
            outer.push(std::mem::replace(&mut block, Block { is_in_rule, ..Block::default() }));
        }
        at = if ending == Some(b'}') && stop > at { stop } else { stop + 1 };
    }
    let mut out = Output::new(scss, scss.len(), false);
    out.copy_edited(Span::new(0, scss.len() as u32), edits);
    out.code
}

fn skip_line_comment(bytes: &[u8], at: usize) -> Option<usize> {
    let rest = bytes[at..].strip_prefix(b"//")?;
    Some(memchr::memchr(b'\n', rest).map_or(bytes.len(), |length| at + 2 + length))
}

/// The next `;`, `{` or `}` that is not part of a value.
fn statement_end(scss: &str, mut at: usize) -> usize {
    let (bytes, is_custom) = (scss.as_bytes(), scss[at..].starts_with("--"));
    while let Some(&byte) = bytes.get(at) {
        at = match byte {
            b'{' if is_custom || bytes[..at].ends_with(b"#") => {
                find(scss, at + 1, |byte| byte == b'}').map_or(bytes.len(), |end| end + 1)
            }
            b';' | b'{' | b'}' => break,
            _ => skip_opaque(bytes, at).or_else(|| skip_line_comment(bytes, at)).unwrap_or(at + 1),
        };
    }
    at
}
