//! Splits the value of `v-for`: `(value, key, index) in source`.

use shinar_ast::Span;

use super::Parser;
use crate::template::ast::Iteration;
use crate::template::script::Goal;

impl<'a> Parser<'a, '_> {
    pub(super) fn iteration(&mut self, content: &'a str, whole: Span) -> Option<&'a Iteration<'a>> {
        let keyword = content.as_bytes().windows(4).position(|window| {
            matches!(window, [before, b'i', b'n', after] | [before, b'o', b'f', after]
                if before.is_ascii_whitespace() && after.is_ascii_whitespace())
        })?;
        let source = Some(content[keyword + 4..].trim()).filter(|source| !source.is_empty())?;
        let aliases = content[..keyword].trim();
        let aliases = aliases.strip_prefix('(').unwrap_or(aliases);
        let aliases = aliases.strip_suffix(')').unwrap_or(aliases).trim();

        // The key and the index are the last one or two items, unless those end a pattern.
        let split = |text: &'a str| text.rsplit_once(',').filter(|(_, last)| !last.contains(['}', ']']));
        let parts = match split(aliases) {
            None => [aliases, "", ""],
            Some((rest, last)) => split(rest).map_or([rest, last, ""], |(value, key)| [value, key, last]),
        };
        let mut read = |part: &'a str, goal| {
            let start = whole.start + (part.as_ptr().addr() - content.as_ptr().addr()) as u32;
            self.expression(part, Span::new(start, start + part.len() as u32), goal)
        };
        let source = read(source, Goal::Expression);
        let aliases = parts.map(str::trim).map(|part| (!part.is_empty()).then(|| read(part, Goal::Parameters)));
        Some(self.arena.alloc(Iteration { source, aliases }))
    }
}
