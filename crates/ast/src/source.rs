//! Places in the source text.

use std::ops::Range;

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
