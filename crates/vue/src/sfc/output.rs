//! Output that is made of pieces of the source and of new text.

use std::borrow::Cow;
use std::cmp::Reverse;

use shinar_ast::Span;

use crate::template::{Mapping, encode_mappings};

/// Changes to ranges of a source. One that lies inside another has no effect.
#[derive(Default)]
pub(crate) struct Edits(Vec<(Span, Cow<'static, str>)>);

impl Edits {
    pub fn replace(&mut self, span: Span, text: impl Into<Cow<'static, str>>) {
        self.0.push((span, text.into()));
    }

    pub fn remove(&mut self, span: Span) {
        self.replace(span, "");
    }

    /// Insertions at one place keep their order, and come before a replacement that starts there.
    pub fn insert(&mut self, at: u32, text: impl Into<Cow<'static, str>>) {
        self.replace(Span::new(at, at), text);
    }
}

pub(crate) struct Output<'a> {
    pub code: String,
    source: &'a str,
    /// For a source map: where each piece starts in `code`, and the source that it copies, or stands for if empty.
    pieces: Option<Vec<(u32, Span)>>,
}

impl<'a> Output<'a> {
    pub fn new(source: &'a str, capacity: usize, source_map: bool) -> Self {
        Self { code: String::with_capacity(capacity), source, pieces: source_map.then(Vec::new) }
    }

    pub fn push(&mut self, text: &str) {
        self.code.push_str(text);
    }

    pub fn push_all<const N: usize>(&mut self, texts: [&str; N]) {
        self.code.extend(texts);
    }

    pub fn copy(&mut self, span: Span) {
        if let Some(pieces) = self.pieces.as_mut().filter(|_| span.start < span.end) {
            pieces.push((self.code.len() as u32, span));
        }
        self.code.push_str(&self.source[span.range()]);
    }

    /// Writes new text that is mapped to `origin`.
    pub fn push_from(&mut self, origin: u32, text: &str) {
        if let Some(pieces) = self.pieces.as_mut().filter(|_| !text.is_empty()) {
            pieces.push((self.code.len() as u32, Span::new(origin, origin)));
        }
        self.code.push_str(text);
    }

    /// Copies `span` with edits, whose places count from its start.
    pub fn copy_edited(&mut self, span: Span, Edits(mut edits): Edits) {
        edits.sort_by_key(|(edit, _)| (edit.start, edit.start < edit.end, Reverse(edit.end)));
        let mut done = span.start;
        for (edit, text) in edits {
            let start = span.start + edit.start;
            if start >= done {
                self.copy(Span::new(done, start));
                self.push_from(start, &text);
                done = span.start + edit.end;
            }
        }
        self.copy(Span::new(done, span.end));
    }

    /// The `mappings` of a source map, with a segment for each word and sign that was copied.
    pub fn mappings(&self) -> Option<String> {
        let pieces = self.pieces.as_ref()?;
        let mut mappings = Vec::new();
        let mut map = |generated, original| mappings.push(Mapping { generated, original });
        for &(at, span) in pieces {
            if span.start == span.end {
                map(at, span.start);
            }
            let mut is_in_word = false;
            for (index, byte) in (0..).zip(self.source[span.range()].bytes()) {
                let is_word = is_word_byte(byte);
                if !(byte.is_ascii_whitespace() || is_word && is_in_word) {
                    map(at + index, span.start + index);
                }
                is_in_word = is_word;
            }
        }
        Some(encode_mappings(&mappings, &self.code, self.source))
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}
