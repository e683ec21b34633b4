//! The `mappings` and `names` of a source map, written as the text is.
//!
//! Every node's start is mapped. Names are given for declarations, and wherever the output spells a name otherwise.

use rustc_hash::FxHashMap;
use shinar_ast::literal::is_identifier_part;
use shinar_ast::{Flags, LineIndex, Span, Tree};

use crate::bits::Offsets;

/// The parts of a version 3 source map, with one source, that come from printing.
#[derive(Debug, Default)]
pub struct Mappings {
    pub mappings: String,
    pub names: Vec<String>,
}

pub(crate) struct Mapper<'a> {
    source: &'a str,
    lines: LineIndex,
    is_source_ascii: bool,
    node_starts: Offsets,
    bindings: Offsets,
    names: FxHashMap<&'a str, u32>,
    name_list: Vec<String>,
    text: Vec<u8>,
    /// A place in the output, and the source that the first token from there on is to be mapped to.
    expected: Option<(usize, Span)>,
    /// How much of the output has been measured, and the column there.
    measured: usize,
    column: u32,
    /// The line of the source that was last looked up.
    line: usize,
    /// The fields of the last segment, from which the next is a difference.
    last: Segment,
    is_line_empty: bool,
}

#[derive(Clone, Copy, Default)]
struct Segment {
    column: u32,
    source_line: u32,
    source_column: u32,
    name: u32,
}

impl<'a> Mapper<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let source = tree.source_text();
        let (mut node_starts, mut bindings) = (Offsets::new(source.len()), Offsets::new(source.len()));
        for node in tree.all_nodes() {
            node_starts.insert(tree.span(node).start);
            if tree.has(node, Flags::BINDING) && !tree.span(node).is_none() {
                bindings.insert(tree.span(node).start);
            }
        }
        let lines = LineIndex::new(source);
        Self {
            source,
            is_source_ascii: lines.utf16_offset(source.len() as u32) as usize == source.len(),
            lines,
            node_starts,
            bindings,
            names: FxHashMap::default(),
            name_list: Vec::new(),
            text: Vec::with_capacity(source.len() / 2),
            expected: None,
            measured: 0,
            column: 0,
            line: 0,
            last: Segment::default(),
            is_line_empty: true,
        }
    }

    pub fn finish(self) -> Mappings {
        Mappings { mappings: String::from_utf8(self.text).unwrap_or_default(), names: self.name_list }
    }

    /// Maps the next token of `out` to the start of `span`. Of several nodes that start there, the innermost counts.
    #[inline]
    pub fn expect(&mut self, out: &str, span: Span) {
        if !span.is_none() {
            self.settle(out, out.len());
            self.expected = Some((out.len(), span));
        }
    }

    /// Writes the expected segment, if its token has been printed, before `end`.
    pub fn settle(&mut self, out: &str, end: usize) {
        let Some((at, span)) = self.expected.take() else { return };
        let at = at + usize::from(out.as_bytes().get(at) == Some(&b' '));
        if at < end {
            let original = &self.source[span.range()];
            let is_respelled = !out[at..].starts_with(original) && self.word_at(span.start).len() == original.len();
            self.measure(out, at);
            self.add_segment(span.start, is_respelled || self.bindings.contains(span.start));
        }
    }

    /// Maps the nodes of `span`, which has been copied to `out` at `at`.
    pub fn map_copy(&mut self, out: &str, at: usize, span: Span) {
        self.settle(out, at);
        let Some(mut node) = self.node_starts.next(span.start, span.end) else { return };
        self.measure(out, at + (node - span.start) as usize);
        loop {
            self.add_segment(node, self.bindings.contains(node));
            let Some(next) = self.node_starts.next(node + 1, span.end) else { break };
            // The copy has the lines of the source, so there is no need to look at its text.
            let (line, column) = self.locate(next);
            if line == self.last.source_line {
                self.column += column - self.last.source_column;
            } else {
                (self.last.source_line..line).for_each(|_| self.end_line());
                self.column = column;
            }
            node = next;
        }
        self.measured = at + (node - span.start) as usize;
    }

    /// Brings the line and column up to `at`.
    #[inline]
    fn measure(&mut self, out: &str, at: usize) {
        let bytes = out.as_bytes();
        for index in self.measured..at {
            match bytes[index] {
                b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
                b'\n' | b'\r' => self.end_line(),
                0..0x80 => self.column += 1,
                0xA8 | 0xA9 if bytes[..index].ends_with(&[0xE2, 0x80]) => self.end_line(),
                byte => self.column += u32::from(byte >= 0xC0) + u32::from(byte >= 0xF0),
            }
        }
        self.measured = at;
    }

    #[inline]
    fn end_line(&mut self) {
        self.text.push(b';');
        (self.column, self.last.column, self.is_line_empty) = (0, 0, true);
    }

    /// The line and column of an offset of the source. It is mostly near the one before.
    #[inline(always)]
    fn locate(&mut self, offset: u32) -> (u32, u32) {
        let starts = self.lines.line_starts();
        let is_past = |line: usize| starts.get(line + 1).is_some_and(|&next| next <= offset);
        if starts[self.line] > offset || is_past(self.line + 16) {
            self.line = starts.partition_point(|&start| start <= offset) - 1;
        }
        while is_past(self.line) {
            self.line += 1;
        }
        let start = starts[self.line];
        let column = if self.is_source_ascii {
            offset - start
        } else {
            self.lines.utf16_offset(offset) - self.lines.utf16_offset(start)
        };
        (self.line as u32, column)
    }

    fn word_at(&self, offset: u32) -> &'a str {
        let rest = &self.source[offset as usize..];
        if rest.starts_with(|first: char| first.is_ascii_digit()) {
            return "";
        }
        &rest[..rest.find(|next| !is_identifier_part(next)).unwrap_or(rest.len())]
    }

    #[inline(always)]
    fn add_segment(&mut self, offset: u32, is_named: bool) {
        let (source_line, source_column) = self.locate(offset);
        let mut segment = Segment { column: self.column, source_line, source_column, name: self.last.name };
        if !std::mem::take(&mut self.is_line_empty) {
            self.text.push(b',');
        }
        push_vlq(&mut self.text, segment.column, self.last.column);
        self.text.push(b'A');
        push_vlq(&mut self.text, source_line, self.last.source_line);
        push_vlq(&mut self.text, source_column, self.last.source_column);
        if let Some(word) = is_named.then(|| self.word_at(offset)).filter(|word| !word.is_empty()) {
            segment.name = self.name_index(word);
            push_vlq(&mut self.text, segment.name, self.last.name);
        }
        self.last = segment;
    }

    fn name_index(&mut self, word: &'a str) -> u32 {
        *self.names.entry(word).or_insert_with(|| {
            self.name_list.push(word.to_owned());
            self.name_list.len() as u32 - 1
        })
    }
}

/// Writes `value - previous` in Base64 VLQ.
#[inline(always)]
fn push_vlq(text: &mut Vec<u8>, value: u32, previous: u32) {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut rest = value.abs_diff(previous) << 1 | u32::from(value < previous);
    while rest >= 32 {
        text.push(DIGITS[(rest & 31 | 32) as usize]);
        rest >>= 5;
    }
    text.push(DIGITS[rest as usize]);
}
