//! White space and comments.

use shinar_ast::literal::{is, is_line_terminator, is_whitespace, may_break_line};
use shinar_ast::{Comment, CommentKind, Span};
use wide::u8x16;

use super::text::{AHEAD, LANES};
use super::{TokenKind as T, Traits};
use crate::SourceType;
use crate::parser::Parser;

impl Parser<'_> {
    /// Skips some of a run of spaces and tabs.
    #[inline(always)]
    fn skip_blanks(&self, at: usize) -> usize {
        at + self.text.run(at, |chunk| is(chunk, b' ') | is(chunk, b'\t'))
    }

    /// Skips all white space and comments, and reads the token after them.
    #[inline(never)]
    pub(super) fn read_after_trivia(&mut self, mut at: usize, mut traits: Traits) {
        loop {
            at = match self.text.bytes(at) {
                [b'\n' | b'\r', _] => {
                    traits |= Traits::AFTER_NEWLINE;
                    at + line_break_len(self.text.ahead(at as u32))
                }
                [b' ' | b'\t' | 0x0B | 0x0C, _] => self.skip_blanks(at + 1),
                [b'/', b'/'] => self.add_comment(CommentKind::Line, at, self.line_end(at + 2)),
                [b'/', b'*'] => {
                    let Some(end) = self.block_comment_end(at + 2) else {
                        return self.set_invalid(at, "Unterminated comment.");
                    };
                    if !traits.contains(Traits::AFTER_NEWLINE) && self.text.slice(at, end).contains(is_line_terminator)
                    {
                        traits |= Traits::AFTER_NEWLINE;
                    }
                    self.add_comment(CommentKind::Block, at, end)
                }
                [b'<', b'!'] | [b'-', b'-'] if self.at_html_comment(at, traits) => {
                    self.add_comment(CommentKind::Html, at, self.line_end(at))
                }
                [0x80..=0xFF, _] if is_blank(self.text.char_at(at)) => {
                    let character = self.text.char_at(at);
                    traits |= if is_line_terminator(character) { Traits::AFTER_NEWLINE } else { Traits::empty() };
                    at + character.len_utf8()
                }
                _ => return self.read_token(at, self.text.window(at), traits),
            };
        }
    }

    /// Gives its end.
    #[inline(always)]
    fn add_comment(&mut self, kind: CommentKind, start: usize, end: usize) -> usize {
        self.tree.comments.push(Comment { span: Span::new(start as u32, end as u32), kind });
        end
    }

    #[cold]
    pub(super) fn read_non_ascii(&mut self, at: usize, traits: Traits) {
        if is_blank(self.text.char_at(at)) {
            self.read_after_trivia(at, traits)
        } else {
            self.read_unusual_word(T::Identifier, at, at, traits)
        }
    }

    /// At `<!` or `-->`, which is `operator` unless it starts a comment.
    #[cold]
    pub(super) fn read_html_comment_or(&mut self, operator: T, at: usize, traits: Traits) {
        if self.at_html_comment(at, traits) {
            self.read_after_trivia(at, traits)
        } else {
            self.set_token(operator, at, at + operator.text().len(), traits)
        }
    }

    #[cold]
    fn at_html_comment(&self, at: usize, traits: Traits) -> bool {
        let starts_line = traits.contains(Traits::AFTER_NEWLINE) || self.previous_end == 0;
        let is_allowed = self.options.source_type != SourceType::Module && !self.options.no_annex_b;
        is_allowed && (self.text.from(at).starts_with("<!--") || starts_line && self.text.from(at).starts_with("-->"))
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

/// The length of the line break that `bytes` start with, and of most of the blank lines and the indentation after it.
#[inline(always)]
pub(super) fn line_break_len(bytes: &[u8; AHEAD]) -> usize {
    let chunks = bytes[1..].as_chunks::<LANES>().0;
    let bits = |chunk: u8x16| (is(chunk, b' ') | is(chunk, b'\t') | is(chunk, b'\n')).to_bitmask();
    1 + (bits(chunks[1].into()) << LANES | bits(chunks[0].into())).trailing_ones() as usize
}

fn is_blank(character: char) -> bool {
    is_line_terminator(character) || is_whitespace(character)
}
