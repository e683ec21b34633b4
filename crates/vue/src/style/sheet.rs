//! The outline of a style sheet: its rules and declarations, as ranges of the text.

use std::borrow::Cow;

use shinar_ast::{Error, Span};

use super::scan::{find, name_end, skip_comment, without_vendor};

/// How deeply blocks, and selectors in selectors, may nest.
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rule,
    AtRule,
    Declaration,
}

pub struct Item {
    pub kind: Kind,
    /// All of it, with its `;` or `}`.
    pub span: Span,
    /// The selector, the `@name` or the property.
    pub head: Span,
    /// The parameters of an at-rule, or the value of a declaration.
    pub value: Span,
    /// Where the inside of its block starts.
    pub block: Option<u32>,
    pub children: Vec<Item>,
}

impl Item {
    pub fn is_keyframes(&self, css: &str) -> bool {
        self.kind == Kind::AtRule && without_vendor(&css[self.head.range()][1..]) == "keyframes"
    }

    pub fn is_animation(&self, css: &str) -> bool {
        self.kind == Kind::Declaration
            && matches!(without_vendor(&css[self.head.range()]), "animation" | "animation-name")
    }
}

/// Calls `visit` with every item, parents first.
pub fn walk<'a>(items: &'a [Item], visit: &mut impl FnMut(&'a Item)) {
    for item in items {
        visit(item);
        walk(&item.children, visit);
    }
}

pub fn parse(css: &str) -> Result<Vec<Item>, Error> {
    let mut reader = Reader { css, at: if css.starts_with('\u{feff}') { 3 } else { 0 } };
    let items = reader.items(0)?;
    if reader.at < css.len() { Err(fault(reader.at, "Unexpected }")) } else { Ok(items) }
}

fn fault(at: usize, message: impl Into<Cow<'static, str>>) -> Error {
    Error::new(Span::new(at as u32, at as u32), message)
}

struct Reader<'a> {
    css: &'a str,
    at: usize,
}

impl Reader<'_> {
    /// Reads up to a `}` or the end.
    fn items(&mut self, depth: usize) -> Result<Vec<Item>, Error> {
        let (bytes, mut items) = (self.css.as_bytes(), Vec::with_capacity(12));
        while let Some(&byte) = bytes.get(self.at).filter(|&&byte| byte != b'}') {
            if byte.is_ascii_whitespace() || byte == b';' {
                self.at += 1;
            } else if let Some(end) = skip_comment(bytes, self.at) {
                if !bytes[self.at + 2..end].ends_with(b"*/") {
                    return Err(fault(self.at, "Unclosed comment"));
                }
                self.at = end;
            } else {
                items.push(self.item(depth)?);
            }
        }
        Ok(items)
    }

    fn item(&mut self, depth: usize) -> Result<Item, Error> {
        let (css, start) = (self.css, self.at);
        // The value of a custom property may hold braces.
        let is_custom = css[start..].starts_with("--") && css[name_end(css, start)..].trim_start().starts_with(':');
        let stop =
            find(css, start, |byte| matches!(byte, b';' | b'}') || byte == b'{' && !is_custom).unwrap_or(css.len());
        let ending = css.as_bytes().get(stop).copied();
        let (kind, head_end, value_start) = if css.as_bytes()[start] == b'@' {
            let end = name_end(css, start + 1).min(stop);
            (Kind::AtRule, end, end)
        } else if ending == Some(b'{') {
            (Kind::Rule, stop, stop)
        } else {
            let colon = find(&css[..stop], start, |byte| byte == b':');
            let colon = colon.ok_or_else(|| fault(start, "Expected a declaration or a rule"))?;
            if css[start..].starts_with("//") && css[start + 2..colon].trim().contains(char::is_whitespace) {
                return Err(fault(start, "CSS has no // comments"));
            }
            (Kind::Declaration, colon, colon + 1)
        };
        let (head, value) = (self.trimmed(start, head_end), self.trimmed(value_start, stop));
        let mut item = Item { kind, span: Span::NONE, head, value, block: None, children: Vec::new() };
        self.at = if matches!(ending, Some(b';' | b'{')) { stop + 1 } else { value.end as usize };
        if ending == Some(b'{') {
            if depth == MAX_DEPTH {
                return Err(fault(start, format!("Blocks are nested more deeply than the limit of {MAX_DEPTH}")));
            }
            item.block = Some(self.at as u32);
            item.children = self.items(depth + 1)?;
            if self.at == css.len() {
                return Err(fault(start, "Unclosed block"));
            }
            self.at += 1;
        }
        item.span = Span::new(start as u32, self.at as u32);
        Ok(item)
    }

    fn trimmed(&self, start: usize, end: usize) -> Span {
        let text = self.css[start..end].trim_ascii_end();
        let end = start + text.len();
        Span::new((end - text.trim_ascii_start().len()) as u32, end as u32)
    }
}
