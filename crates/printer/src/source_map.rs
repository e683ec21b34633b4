//! The `mappings` and `names` of a source map, written as the text is.
//!
//! Every node's start is mapped. Names are given for declarations, and wherever the output spells a name otherwise.

use rustc_hash::FxHashMap;
use shinar_ast::literal::is_identifier_part;
use shinar_ast::{Flags, LineCursor, Position, Span, Tree};

use crate::bits::Offsets;

/// The parts of a version 3 source map, with one source, that come from printing.
#[derive(Debug, Default)]
pub struct Mappings {
    pub mappings: String,
    pub names: Vec<String>,
}

pub(crate) struct Mapper<'a> {
    source: &'a str,
    lines: LineCursor,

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
    // The fields of the last segment, from which the next is a difference.
    last_column: u32,
    last_source: Position,
    last_name: u32,
    is_line_empty: bool,
}

impl<'a> Mapper<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let source = tree.original_text();
        let (mut node_starts, mut bindings) = (Offsets::new(source.len()), Offsets::new(source.len()));
        for node in tree.all_nodes().filter(|&node| tree.span(node).end as usize <= source.len()) {
            node_starts.insert(tree.span(node).start);
            if tree.has(node, Flags::BINDING) && !tree.span(node).is_none() {
                bindings.insert(tree.span(node).start);
            }
        }
        Self {
            source,
            lines: LineCursor::new(source),
            node_starts,
            bindings,
            names: FxHashMap::default(),
            name_list: Vec::new(),
            text: Vec::with_capacity(source.len() / 2),
            expected: None,
            measured: 0,
            column: 0,

            last_column: 0,
            last_source: Position { line: 1, column: 0, index: 0 },
            last_name: 0,
            is_line_empty: true,
        }
    }

    pub fn finish(self) -> Mappings {
        Mappings { mappings: String::from_utf8(self.text).unwrap_or_default(), names: self.name_list }
    }

    /// Maps the next token of `out` to the start of `span`. Of several nodes that start there, the innermost counts.
    #[inline]
    pub fn expect(&mut self, out: &str, span: Span) {
        if !span.is_none() && span.end as usize <= self.source.len() {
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
            let source = self.lines.position(span.start);
            self.add_segment(source, (is_respelled || self.bindings.contains(span.start)).then_some(span.start));
        }
    }

    /// Maps the nodes of `span`, which has been copied to `out` at `at`.
    pub fn map_copy(&mut self, out: &str, at: usize, span: Span) {
        self.settle(out, at);
        self.measure(out, at);
        // The copy has the lines of the source, so there is no need to look at its text.
        let mut from = self.lines.position(span.start);
        let mut next = span.start;
        while let Some(node) = self.node_starts.next(next, span.end) {
            from = self.pass(from, node);
            self.add_segment(from, self.bindings.contains(node).then_some(node));
            next = node + 1;
        }
        self.pass(from, span.end);
        self.measured = out.len();
    }

    /// Moves on in the output as far as it is from `from` to `offset` in the source, and gives that place.
    #[inline(always)]
    fn pass(&mut self, from: Position, offset: u32) -> Position {
        let to = self.lines.position(offset);
        if to.line == from.line {
            self.column += to.column - from.column;
        } else {
            self.end_lines((to.line - from.line) as usize);
            self.column = to.column;
        }
        to
    }

    /// Brings the line and column up to `at`.
    #[inline]
    fn measure(&mut self, out: &str, at: usize) {
        let bytes = out.as_bytes();
        for index in self.measured..at {
            match bytes[index] {
                b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
                b'\n' | b'\r' => self.end_lines(1),
                0..0x80 => self.column += 1,
                0xA8 | 0xA9 if bytes[..index].ends_with(&[0xE2, 0x80]) => self.end_lines(1),
                byte => self.column += u32::from(byte >= 0xC0) + u32::from(byte >= 0xF0),
            }
        }
        self.measured = at;
    }

    #[inline]
    fn end_lines(&mut self, count: usize) {
        (0..count).for_each(|_| self.text.push(b';'));
        (self.column, self.last_column, self.is_line_empty) = (0, 0, true);
    }

    /// The identifier that starts at `offset`, or else nothing.
    fn word_at(&self, offset: u32) -> &'a str {
        let rest = &self.source[offset as usize..];
        let ascii =
            rest.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$').count();
        match rest.as_bytes() {
            [b'0'..=b'9', ..] => "",
            bytes if bytes.get(ascii).is_none_or(u8::is_ascii) => &rest[..ascii],
            _ => &rest[..rest.find(|next| !is_identifier_part(next)).unwrap_or(rest.len())],
        }
    }

    /// Maps the present place in the output to `source`, and names it after the word at `name`.
    #[inline(always)]
    fn add_segment(&mut self, source: Position, name: Option<u32>) {
        let fields = [
            vlq(self.column, self.last_column),
            0,
            vlq(source.line, self.last_source.line),
            vlq(source.column, self.last_source.column),
        ];
        let skips_comma = usize::from(std::mem::take(&mut self.is_line_empty));
        (self.last_column, self.last_source) = (self.column, source);
        if fields.iter().fold(0, |all, field| all | field) < 32 {
            // One digit each, as in most segments.
            let [a, b, c, d] = fields.map(|field| DIGITS[field as usize & 31]);
            let text = u64::from_le_bytes([b',', a, b, c, d, 0, 0, 0]) >> (8 * skips_comma);
            self.text.extend_from_slice(&text.to_le_bytes());
            self.text.truncate(self.text.len() - 3 - skips_comma);
        } else {
            self.text.extend(&b","[skips_comma..]);
            fields.into_iter().for_each(|field| push_digits(&mut self.text, field));
        }
        if let Some(offset) = name {
            self.add_name(offset);
        }
    }

    fn add_name(&mut self, offset: u32) {
        let word = self.word_at(offset);
        if !word.is_empty() {
            let count = self.names.len() as u32;
            let index = *self.names.entry(word).or_insert(count);
            if index == count {
                self.name_list.push(word.to_owned());
            }
            push_digits(&mut self.text, vlq(index, std::mem::replace(&mut self.last_name, index)));
        }
    }
}

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// A difference, with its sign in the lowest bit.
#[inline(always)]
fn vlq(value: u32, previous: u32) -> u32 {
    value.abs_diff(previous) << 1 | u32::from(value < previous)
}

#[inline(always)]
fn push_digits(text: &mut Vec<u8>, mut rest: u32) {
    while rest >= 32 {
        text.push(DIGITS[(rest & 31 | 32) as usize]);
        rest >>= 5;
    }
    text.push(DIGITS[rest as usize]);
}
