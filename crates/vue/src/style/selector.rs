//! Confines a selector to one component.
//!
//! `.a:hover, .b :deep(.c)` becomes `.a[data-v-1]:hover, .b[data-v-1] .c`.

use super::scan::{find, name_end, skip_comment, split_list};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A tag, class, id, attribute or `&`.
    Simple,
    Universal,
    Pseudo,
    Combinator,
    Comment,
}

/// A piece of a selector that has no comma.
#[derive(Clone, Copy)]
struct Part<'a> {
    kind: Kind,
    start: usize,
    end: usize,
    /// Its text, less any arguments and the space around a combinator.
    name: &'a str,
    arguments: Option<&'a str>,
}

fn parts(selector: &str) -> impl Iterator<Item = Part<'_>> {
    let (bytes, mut at) = (selector.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = at;
        let closing = |open: usize, close: u8| find(selector, open + 1, |byte| byte == close);
        let is_combinator = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b'>' | b'+' | b'~');
        let (kind, end) = match *bytes.get(start)? {
            b'*' => (Kind::Universal, start + 1),
            b':' => (Kind::Pseudo, name_end(selector, start + 1 + usize::from(bytes.get(start + 1) == Some(&b':')))),
            b'[' => (Kind::Simple, closing(start, b']').map_or(bytes.len(), |close| close + 1)),
            byte if is_combinator(&byte) || selector[start..].starts_with("/deep/") => {
                let run = |from: usize| from + bytes[from..].iter().take_while(|byte| is_combinator(byte)).count();
                let end = run(start);
                (Kind::Combinator, if selector[end..].starts_with("/deep/") { run(end + 6) } else { end })
            }
            b'\\' => (Kind::Simple, name_end(selector, start)),
            _ => skip_comment(bytes, start)
                .map_or((Kind::Simple, name_end(selector, start + 1)), |end| (Kind::Comment, end)),
        };
        let close = (kind == Kind::Pseudo && bytes.get(end) == Some(&b'(')).then(|| closing(end, b')')).flatten();
        at = close.map_or(end, |close| close + 1);
        let arguments = close.map(|close| &selector[end + 1..close]);
        Some(Part { kind, start, end: at, name: selector[start..end].trim_ascii(), arguments })
    })
}

impl<'a> Part<'a> {
    fn is_deep(self) -> bool {
        matches!(self.name, ":deep" | "::v-deep")
    }

    fn is_space(self) -> bool {
        self.kind == Kind::Combinator && self.name.is_empty()
    }

    fn first_argument(self) -> &'a str {
        self.arguments.and_then(|list| split_list(list).next()).unwrap_or_default().trim_ascii()
    }

    /// The selectors in `:is()`, `:where()`, `:has()` or `:not()`.
    fn alternatives(self) -> impl Iterator<Item = &'a str> {
        let list = self.arguments.filter(|_| matches!(self.name, ":is" | ":where" | ":has" | ":not"));
        list.into_iter().flat_map(split_list)
    }
}

fn has_deep(selector: &str) -> bool {
    selector.contains("deep") && parts(selector).any(|part| part.is_deep() || part.alternatives().any(has_deep))
}

/// Rewrites the selectors of one rule.
pub struct Scoper<'a> {
    id: &'a str,
    /// Whether a rule around this one has left the component with `:deep`.
    is_outside: bool,
    has_nested_rules: bool,
    pub is_deep: bool,
    /// Whether the attribute was left off for the sake of nested rules, so that the declarations need a rule of their own.
    pub is_deferred: bool,
    pub out: String,
}

/// Which attribute a selector gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Own,
    Slotted,
    None,
}

impl<'a> Scoper<'a> {
    pub fn new(id: &'a str, is_outside: bool, has_nested_rules: bool) -> Self {
        Self { id, is_outside, has_nested_rules, is_deep: false, is_deferred: false, out: String::with_capacity(128) }
    }

    pub fn list(&mut self, list: &str, mark: Mark) {
        for (index, item) in split_list(list).enumerate() {
            let selector = item.trim_ascii_start();
            self.out.extend([if index > 0 { "," } else { "" }, &item[..item.len() - selector.len()]]);
            self.selector(selector.trim_ascii_end(), mark);
        }
    }

    fn selector(&mut self, selector: &str, mut mark: Mark) {
        let base = self.out.len();
        // The attribute goes after this part, which is written from and up to these places.
        let mut anchor: Option<(Part, usize, usize)> = None;
        let mut parts = parts(selector).peekable();
        let mut follows_space = false;
        while let Some(part) = parts.next() {
            let (start, rest) = (self.out.len(), &selector[part.end..]);
            match part.name {
                ">>>" | "/deep/" => self.out.push(' '),
                ":global" | "::v-global" => {
                    self.out.replace_range(base.., part.first_argument());
                    self.is_deferred |= self.has_nested_rules && !self.is_deep;
                    return;
                }
                ":slotted" | "::v-slotted" => {
                    self.selector(part.first_argument(), Mark::Slotted);
                    mark = Mark::None;
                }
                _ if part.is_deep() => {
                    self.is_deep = true;
                    if follows_space {
                        self.out.truncate(self.out.trim_ascii_end().len().max(base));
                    }
                    self.out.extend([if part.arguments.is_some() { " " } else { "" }, part.first_argument()]);
                }
                _ if part.alternatives().any(has_deep) && anchor.is_some() => self.pseudo(part, Mark::None),
                _ if part.alternatives().any(has_deep) && (rest.is_empty() || part.alternatives().all(has_deep)) => {
                    self.pseudo(part, mark);
                    mark = Mark::None;
                }
                // Each alternative needs the attribute in another place, so each becomes a selector.
                ":is" | ":where" | ":has" if part.alternatives().any(has_deep) => {
                    self.out.truncate(base);
                    for (index, alternative) in part.alternatives().enumerate() {
                        self.out.push_str(if index > 0 { ", " } else { "" });
                        let (before, alternative) = (&selector[..part.start], alternative.trim_ascii());
                        self.selector(&format!("{before}{}({alternative}){rest}", part.name), mark);
                    }
                    return;
                }
                "*" if start == base => {
                    parts.next_if(|next| next.is_space());
                    continue;
                }
                _ => {
                    self.out.push_str(&selector[part.start..part.end]);
                    let may_open = part.kind == Kind::Universal || matches!(part.name, ":is" | ":where");
                    if part.kind == Kind::Simple || may_open && anchor.is_none() {
                        anchor = Some((part, start, self.out.len()));
                    }
                    follows_space = part.is_space();
                    continue;
                }
            }
            self.out.push_str(rest);
            break;
        }
        match anchor {
            Some((part, start, end)) if part.kind == Kind::Pseudo && part.arguments.is_some() => {
                let rest = self.out.split_off(end);
                self.out.truncate(start);
                self.pseudo(part, mark);
                self.out.push_str(&rest);
            }
            _ => self.add_attribute(anchor.map_or(base, |(_, _, end)| end), mark),
        }
    }

    fn pseudo(&mut self, part: Part, mark: Mark) {
        self.out.extend([part.name, "("]);
        self.list(part.arguments.unwrap_or_default(), mark);
        self.out.push(')');
    }

    fn add_attribute(&mut self, at: usize, mark: Mark) {
        if self.has_nested_rules && !self.is_deep {
            self.is_deferred = true;
        } else if mark != Mark::None && (self.has_nested_rules || !self.is_outside) {
            for piece in [if mark == Mark::Slotted { "-s]" } else { "]" }, self.id, "["] {
                self.out.insert_str(at, piece);
            }
        }
    }
}
