//! Writes a style sheet out with its selectors scoped, its animations renamed and its `v-bind()`s replaced.

use std::borrow::Cow;

use memchr::memmem;
use shinar_ast::{Error, Span};

use super::StyleOptions;
use super::scan::{name_end, skip_opaque};
use super::selector::{Mark, Scoper};
use super::sheet::{Item, Kind, walk};
use super::variables::{bound_expressions, variable_name};
use crate::sfc::output::Output;

/// Selectors are read by recursion, so this bounds their nesting.
const MAX_PARENTHESES: usize = 1000;

pub fn rewrite<'a>(css: &'a str, items: &[Item], options: &StyleOptions) -> Result<Output<'a>, Error> {
    let id = options.id.strip_prefix("data-v-").unwrap_or(options.id);
    let mut animations = Vec::new();
    if options.scoped {
        walk(items, &mut |item| animations.extend(item.is_keyframes(css).then(|| &css[item.value.range()])));
    }
    let out = Output::new(css, css.len() * 5 / 4, options.source_map);
    let attribute = format!("data-v-{id}");
    let (is_prod, has_variables) = (options.is_prod, memmem::find(css.as_bytes(), b"v-bind").is_some());
    let mut writer = Writer { css, id, attribute, is_prod, has_variables, animations, out, done: 0 };
    writer.items(items, Place { is_scoped: options.scoped, is_outside: false, wraps: false })?;
    writer.copy_to(css.len() as u32);
    Ok(writer.out)
}

#[derive(Clone, Copy)]
struct Place {
    is_scoped: bool,
    /// Below a rule with `:deep`.
    is_outside: bool,
    /// Directly in a rule whose declarations move into `&[data-v-1] {}`.
    wraps: bool,
}

struct Writer<'a, 'b> {
    css: &'a str,
    id: &'b str,
    attribute: String,
    is_prod: bool,
    has_variables: bool,
    animations: Vec<&'a str>,
    out: Output<'a>,
    /// How much of the source has been dealt with.
    done: u32,
}

impl Writer<'_, '_> {
    fn copy_to(&mut self, end: u32) {
        self.out.copy(Span::new(self.done, end));
        self.done = end;
    }

    fn replace(&mut self, span: Span, text: &str) {
        self.copy_to(span.start);
        self.out.push_from(span.start, text);
        self.done = span.end;
    }

    fn items(&mut self, items: &[Item], place: Place) -> Result<(), Error> {
        let css = self.css;
        for item in items {
            let mut inner = Place { wraps: false, ..place };
            match item.kind {
                Kind::Declaration => self.declaration(item),
                Kind::AtRule if place.is_scoped && item.is_keyframes(css) => {
                    self.replace(item.value, &format!("{}-{}", &css[item.value.range()], self.id));
                    inner.is_scoped = false;
                }
                Kind::Rule if place.is_scoped => {
                    let selector = &css[item.head.range()];
                    if selector.len() > MAX_PARENTHESES && selector.matches('(').count() > MAX_PARENTHESES {
                        let message = format!("The selector has more parentheses than the limit of {MAX_PARENTHESES}");
                        return Err(Error::new(item.head, message));
                    }
                    let has_nested_rules = item.children.iter().any(|child| child.kind == Kind::Rule);
                    let mut scoper = Scoper::new(&self.attribute, place.is_outside, has_nested_rules);
                    scoper.list(selector, Mark::Own);
                    let Scoper { out, is_deep, is_deferred, .. } = scoper;
                    self.replace(item.head, &out);
                    (inner.is_outside, inner.wraps) = (place.is_outside || is_deep, is_deferred);
                }
                _ => {}
            }
            if inner.wraps || place.wraps && item.kind == Kind::AtRule {
                self.wrap_declarations(item, inner)?;
            } else {
                self.items(&item.children, inner)?;
            }
        }
        Ok(())
    }

    /// `.a { color: red; .b {} }` becomes `.a { &[data-v-1] { color: red; } .b[data-v-1] {} }`.
    fn wrap_declarations(&mut self, parent: &Item, place: Place) -> Result<(), Error> {
        let is_declaration = |item: &&Item| item.kind == Kind::Declaration;
        let Some(start) = parent.block.filter(|_| parent.children.iter().any(|item| is_declaration(&item))) else {
            return self.items(&parent.children, place);
        };
        self.copy_to(start);
        self.out.push_all(if place.is_outside { [" &", "", " {"] } else { [" &[", &self.attribute, "] {"] });
        // Those at the start stay where they are, and the rest join them.
        let (leading, rest) = parent.children.split_at(parent.children.iter().take_while(is_declaration).count());
        self.items(leading, place)?;
        let resume = leading.last().map_or(start, |last| last.span.end);
        self.copy_to(resume);
        for item in rest.iter().filter(is_declaration) {
            self.done = item.span.start;
            self.declaration(item);
            self.copy_to(item.span.end);
        }
        self.out.push(" }");
        self.done = resume;
        for item in rest {
            match item.kind {
                Kind::Declaration => self.replace(item.span, ""),
                _ => self.items(std::slice::from_ref(item), place)?,
            }
        }
        Ok(())
    }

    fn declaration(&mut self, item: &Item) {
        if !self.has_variables && self.animations.is_empty() {
            return;
        }
        let written = &self.css[item.value.range()];
        let mut value = Cow::Borrowed(written);
        for (range, expression) in bound_expressions(written).into_iter().rev() {
            value
                .to_mut()
                .replace_range(range, &format!("var(--{})", variable_name(self.id, expression, self.is_prod)));
        }
        if !self.animations.is_empty() && item.is_animation(self.css) {
            value = rename_words(&value, |name| self.animations.contains(&name).then(|| format!("{name}-{}", self.id)))
                .into();
        }
        if let Cow::Owned(value) = value {
            self.replace(item.value, &value);
        }
    }
}

/// Replaces the names in a value that are outside any function.
pub fn rename_words(value: &str, mut rename: impl FnMut(&str) -> Option<String>) -> String {
    let (mut out, mut at) = (String::new(), 0);
    while at < value.len() {
        let end = match (name_end(value, at), value.as_bytes()[at]) {
            (end, _) if end > at => end,
            (_, b'(') => super::scan::find(value, at + 1, |byte| byte == b')').unwrap_or(value.len()),
            _ => skip_opaque(value.as_bytes(), at).unwrap_or(at + 1),
        };
        out.push_str(rename(&value[at..end]).as_deref().unwrap_or(&value[at..end]));
        at = end;
    }
    out
}
