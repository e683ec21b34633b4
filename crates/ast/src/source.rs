//! Places in the source text.

use std::ops::Range;

use wide::u8x16;

use crate::literal::is_line_terminator;

/// A range of the source, in bytes. The default, which ends at 0, belongs to nodes that come from no source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const NONE: Self = Self { start: 0, end: 0 };

    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    pub const fn is_none(self) -> bool {
        self.end == 0
    }

    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub const fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommentKind {
    /// `// text`
    Line,
    /// `/* text */`
    Block,
    /// `<!-- text` or `--> text`, which only scripts may have.
    Html,
}

/// A comment. Its span includes the delimiters, but not the line break that ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comment {
    pub span: Span,
    pub kind: CommentKind,
}

impl Comment {
    /// The text between the delimiters.
    pub fn value(self, source: &str) -> &str {
        let text = &source[self.span.range()];
        match self.kind {
            CommentKind::Line => &text[2..],
            CommentKind::Block => &text[2..text.len() - 2],
            CommentKind::Html => text.strip_prefix("<!--").unwrap_or(&text[3..]),
        }
    }
}

/// A place as Babel reports it: lines count from 1, columns and the index from 0, in UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
    pub index: u32,
}

/// Turns byte offsets into [`Position`]s, in logarithmic time however long the lines are.
pub struct LineIndex {
    line_starts: Vec<u32>,
    /// For each character outside ASCII: where it ends, and by how much bytes outnumber UTF-16 units up to there.
    surplus: Vec<(u32, u32)>,
}

impl LineIndex {
    pub fn new(source: &str) -> Self {
        let bytes = source.as_bytes();
        let mut index = Self { line_starts: Vec::with_capacity(bytes.len() / 24 + 1), surplus: Vec::new() };
        index.line_starts.push(0);
        let (chunks, rest) = bytes.as_chunks::<16>();
        let mut last = [0; 16];
        last[..rest.len()].copy_from_slice(rest);
        for (number, &chunk) in chunks.iter().chain([&last]).enumerate() {
            let chunk = u8x16::from(chunk);
            let is = |byte| chunk.simd_eq(u8x16::splat(byte));
            // The highest bit of a byte outside ASCII is set already.
            let mut notable = (is(b'\n') | is(b'\r') | chunk).to_bitmask();
            while notable != 0 {
                let at = number * 16 + notable.trailing_zeros() as usize;
                notable &= notable - 1;
                if bytes[at] == b'\n' { index.line_starts.push(at as u32 + 1) } else { index.note(source, at) }
            }
        }
        index
    }

    /// Takes note of a `\r`, or a byte outside ASCII.
    #[cold]
    fn note(&mut self, source: &str, at: usize) {
        let Some(character) = source.get(at..).and_then(|rest| rest.chars().next()) else { return };
        let end = at + character.len_utf8();
        if !character.is_ascii() {
            let total = self.surplus.last().map_or(0, |&(_, total)| total);
            self.surplus.push((end as u32, total + (character.len_utf8() - character.len_utf16()) as u32));
        }
        if is_line_terminator(character) && !source[at..].starts_with("\r\n") {
            self.line_starts.push(end as u32);
        }
    }

    fn is_ascii(&self, span: Span) -> bool {
        let next = self.surplus.partition_point(|&(end, _)| end <= span.start);
        self.surplus.get(next).is_none_or(|&(end, _)| end > span.end)
    }

    /// The byte offset at which each line starts.
    pub fn line_starts(&self) -> &[u32] {
        &self.line_starts
    }

    /// The byte offset of an offset in UTF-16 units.
    pub fn byte_offset(&self, index: u32) -> u32 {
        let passed = self.surplus.partition_point(|&(end, total)| end - total <= index);
        index + passed.checked_sub(1).map_or(0, |last| self.surplus[last].1)
    }

    /// The offset in UTF-16 units of a byte offset.
    pub fn utf16_offset(&self, offset: u32) -> u32 {
        let passed = self.surplus.partition_point(|&(end, _)| end <= offset);
        offset - passed.checked_sub(1).map_or(0, |last| self.surplus[last].1)
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let index = self.utf16_offset(offset);
        Position { line: line as u32, column: index - self.utf16_offset(self.line_starts[line - 1]), index }
    }
}

/// A [`LineIndex`] for many lookups, each of which is mostly near the one before.
pub struct LineCursor {
    index: LineIndex,
    /// The start of the line that was last looked up, and its bytes.
    start: Position,
    line: Span,
    is_ascii: bool,
}

impl LineCursor {
    pub fn new(source: &str) -> Self {
        Self {
            index: LineIndex::new(source),
            start: Position { line: 1, column: 0, index: 0 },
            line: Span::NONE,
            is_ascii: true,
        }
    }

    #[inline(always)]
    pub fn position(&mut self, offset: u32) -> Position {
        if !(self.line.start..self.line.end).contains(&offset) {
            self.find_line(offset);
        }
        let column =
            if self.is_ascii { offset - self.line.start } else { self.index.utf16_offset(offset) - self.start.index };
        Position { line: self.start.line, column, index: self.start.index + column }
    }

    fn find_line(&mut self, offset: u32) {
        const NEAR: usize = 8;
        let starts = &self.index.line_starts;
        let mut line = self.start.line as usize;
        if offset < self.line.start || starts.get(line + NEAR).is_some_and(|&start| start <= offset) {
            line = starts.partition_point(|&start| start <= offset);
        }
        while starts.get(line).is_some_and(|&start| start <= offset) {
            line += 1;
        }
        self.line = Span::new(starts[line - 1], starts.get(line).copied().unwrap_or(u32::MAX));
        self.start = Position { line: line as u32, column: 0, index: self.index.utf16_offset(self.line.start) };
        self.is_ascii = self.index.is_ascii(self.line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_utf16_units_and_every_kind_of_line_break() {
        let source = "a\r\n홀😀b\u{2028}c\rd";
        let at = |text| LineIndex::new(source).position(source.find(text).unwrap() as u32);
        assert_eq!(at('b'), Position { line: 2, column: 3, index: 6 });
        assert_eq!(at('c'), Position { line: 3, column: 0, index: 8 });
        assert_eq!(at('d'), Position { line: 4, column: 0, index: 10 });
    }
}
