//! CSS Modules: classes, ids and animations get names that no other file has.
//!
//! `.title :global(.on) {}` becomes `._title_1a2b3c4d .on {}`, and exports `title`.

use shinar_ast::{Error, Span};

use super::StyleOptions;
use super::rewrite::rename_words;
use super::scan::{find, name_end, skip_opaque, split_list};
use super::sheet::{Item, Kind, walk};
use super::variables::hash_sum;
use crate::sfc::output::{Edits, Output};

/// Each name as it was written, and the names that stand for it, with spaces between them.
pub type Exports = Vec<(String, String)>;

pub fn localize<'a>(css: &'a str, items: &[Item], options: &StyleOptions) -> Result<(Output<'a>, Exports), Error> {
    let suffix = format!("{:08x}", hash_sum(&[options.id, css].concat()));
    let mut module = Module { css, suffix, animations: Vec::new(), exports: Vec::new(), edits: Edits::default() };
    walk(items, &mut |item| module.animations.extend(item.is_keyframes(css).then(|| &css[item.value.range()])));
    module.items(items, "")?;
    let mut out = Output::new(css, css.len() * 2, options.source_map);
    out.copy_edited(Span::new(0, css.len() as u32), module.edits);
    Ok((out, module.exports))
}

struct Module<'a> {
    css: &'a str,
    suffix: String,
    animations: Vec<&'a str>,
    exports: Exports,
    edits: Edits,
}

impl Module<'_> {
    /// The index of a name's export.
    fn export(&mut self, name: &str) -> usize {
        let name = name.replace('\\', "");
        self.exports.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
            self.exports.push((name.clone(), format!("_{name}_{}", self.suffix)));
            self.exports.len() - 1
        })
    }

    fn local(&mut self, name: &str) -> String {
        self.export(name);
        format!("_{name}_{}", self.suffix)
    }

    fn items(&mut self, items: &[Item], selector: &str) -> Result<(), Error> {
        for item in items {
            let (head, value) = (&self.css[item.head.range()], &self.css[item.value.range()]);
            if head == "@value" || head == ":export" || head.starts_with(":import") {
                return Err(Error::new(item.head, format!("{head} is not supported in CSS Modules")));
            } else if item.is_keyframes(self.css) {
                let global = value.strip_prefix(":global(").and_then(|rest| rest.strip_suffix(')'));
                let name = global.map_or_else(|| self.local(value), str::to_owned);
                self.edits.replace(item.value, name);
                continue;
            } else if item.is_animation(self.css) {
                let value = rename_words(value, |name| self.animations.contains(&name).then(|| self.local(name)));
                self.edits.replace(item.value, value);
            } else if item.kind == Kind::Declaration && head == "composes" {
                self.compose(item, selector)?;
            } else if item.kind == Kind::Rule {
                let list: Vec<_> = split_list(head).map(|selector| self.selector(selector)).collect();
                self.edits.replace(item.head, list.join(","));
            }
            self.items(&item.children, head)?;
        }
        Ok(())
    }

    fn compose(&mut self, item: &Item, selector: &str) -> Result<(), Error> {
        let class = selector.strip_prefix('.').filter(|name| name_end(name, 0) == name.len());
        let class = class.ok_or_else(|| Error::new(item.head, "composes belongs in a rule for a single class"))?;
        let value = &self.css[item.value.range()];
        let (names, source) =
            value.split_once(" from ").map_or((value, None), |(names, from)| (names, Some(from.trim())));
        if source.is_some_and(|source| source != "global") {
            return Err(Error::new(item.value, "composes from another file is not supported"));
        }
        let target = self.export(class);
        for name in names.split_whitespace() {
            let index = source.is_none().then(|| self.export(name));
            let added = format!(" {}", index.map_or(name, |index| &self.exports[index].1));
            self.exports[target].1 += &added;
        }
        self.edits.remove(item.span);
        Ok(())
    }

    fn selector(&mut self, selector: &str) -> String {
        let (bytes, mut at, mut out) = (selector.as_bytes(), 0, String::new());
        let mut is_local = true;
        // For each open parenthesis: the mode outside it, and whether it is written out.
        let mut open = Vec::new();
        while at < bytes.len() {
            let word_end = name_end(selector, at + usize::from(matches!(bytes[at], b'.' | b'#' | b':')));
            let mut end = word_end.max(at + 1);
            match (bytes[at], &selector[at..end]) {
                (_, word @ (":global" | ":local")) => {
                    if bytes.get(end) == Some(&b'(') {
                        open.push((is_local, false));
                        end += 1;
                    }
                    is_local = word == ":local";
                }
                (sign @ (b'.' | b'#'), word) if is_local => {
                    out += &format!("{}{}", sign as char, self.local(&word[1..]))
                }
                (b')', _) => {
                    let (outer, is_written) = open.pop().unwrap_or((is_local, true));
                    is_local = outer;
                    out.extend(is_written.then_some(')'));
                }
                (byte, _) => {
                    match byte {
                        b'(' => open.push((is_local, true)),
                        b'[' => end = find(selector, end, |byte| byte == b']').unwrap_or(bytes.len()),
                        b'/' => end = skip_opaque(bytes, at).unwrap_or(end),
                        _ => {}
                    }
                    out += &selector[at..end];
                }
            }
            at = end;
        }
        out
    }
}
