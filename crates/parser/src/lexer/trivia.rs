//! White space and comments.

use shinar_ast::literal::{is_line_terminator, is_whitespace};
use shinar_ast::{Comment, CommentKind, Span};

use super::Traits;
use super::text::{is, may_break_line};
use crate::SourceType;
use crate::parser::Parser;

impl Parser<'_> {
    /// Skips some of a run of spaces and tabs, such as indentation.
    #[inline(always)]
    pub(super) fn skip_blanks(&self, at: usize) -> usize {
        at + self.text.run(at, |chunk| is(chunk, b' ') | is(chunk, b'\t'))
    }

    #[cold]
    pub(super) fn skip_unicode_space(&self, at: usize, traits: &mut Traits) -> Option<usize> {
        let character = self.text.char_at(at);
        if is_line_terminator(character) {
            *traits |= Traits::AFTER_NEWLINE;
        }
        (is_line_terminator(character) || is_whitespace(character)).then(|| at + character.len_utf8())
    }

    /// Gives the end of the `//` or `/*` comment at `start`, unless it has none.
    #[inline(never)]
    pub(super) fn skip_comment(&mut self, start: usize, traits: &mut Traits) -> Option<usize> {
        let (kind, end) = match self.text.byte(start + 1) {
            b'/' => (CommentKind::Line, self.line_end(start + 2)),
            _ => (CommentKind::Block, self.block_comment_end(start + 2)?),
        };
        if kind == CommentKind::Block && !traits.contains(Traits::AFTER_NEWLINE) {
            traits.set(Traits::AFTER_NEWLINE, self.text.slice(start, end).contains(is_line_terminator));
        }
        self.tree.comments.push(Comment { span: Span::new(start as u32, end as u32), kind });
        Some(end)
    }

    #[cold]
    pub(super) fn at_html_comment(&self, at: usize, traits: Traits) -> bool {
        let starts_line = traits.contains(Traits::AFTER_NEWLINE) || self.previous_end == 0;
        let is_allowed = self.options.source_type != SourceType::Module && !self.options.no_annex_b;
        is_allowed && (self.text.from(at).starts_with("<!--") || starts_line && self.text.from(at).starts_with("-->"))
    }

    #[cold]
    pub(super) fn skip_html_comment(&mut self, start: usize) -> usize {
        let end = self.line_end(start);
        self.tree.comments.push(Comment { span: Span::new(start as u32, end as u32), kind: CommentKind::Html });
        end
    }

    #[inline]
    pub(super) fn line_end(&self, mut at: usize) -> usize {
        loop {
            at = self.text.find(at, may_break_line);
            if self.text.byte(at) == b'\n' || at == self.text.len() || is_line_terminator(self.text.char_at(at)) {
                return at;
            }
            at += 1;
        }
    }

    #[inline]
    fn block_comment_end(&self, content: usize) -> Option<usize> {
        // Documentation is full of stars, and has few slashes.
        let mut at = content;
        loop {
            at = self.text.find(at, |chunk| is(chunk, b'/'));
            if at == self.text.len() {
                return None;
            }
            if at > content && self.text.bytes(at - 1) == *b"*/" {
                return Some(at + 1);
            }
            at += 1;
        }
    }
}
