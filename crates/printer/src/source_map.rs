//! What a source map says. Printing notes pairs of offsets, and they become lines and columns at the end.
//!
//! Every node's start is mapped, and so is a closing bracket that starts a line. Istanbul leaves a statement out of its
//! report if the last line has no mapping. Names are given for declarations, and wherever the output spells a name otherwise.

use std::hint::select_unpredictable;

use shinar_ast::literal::is_identifier_part;
use shinar_ast::{Flags, LineIndex, Name, Span, Tree, set_bits};
use wide::u8x16;

use crate::MappingsWriter;
use crate::printer::is_word_byte;

/// The parts of a version 3 source map, with one source, that come from printing.
#[derive(Debug, Default)]
pub struct Mappings {
    pub mappings: String,
    /// With a comma between each two.
    pub names: String,
}

/// The bit that a vector's mask is made of.
const NODE_START: u8 = 0x80;
/// A word starts here that a segment is named after.
const NAMED: u8 = 1;
/// So many marks are looked at in one turn.
const STRIDE: usize = 64;

pub(crate) struct Mapper<'a> {
    tree: &'a Tree,
    source: &'a str,
    /// By offset in the source: [`NODE_START`] and [`NAMED`]. It goes on for a [`STRIDE`] past the end.
    marks: Vec<u8>,
    /// Offsets in the output and in the source.
    segments: Vec<(u32, u32)>,
    /// A place in the output, and the source that the first token from there on is to be mapped to.
    expected: Option<(usize, Span)>,
}

impl<'a> Mapper<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let source = tree.original_text();
        let mut marks = vec![0; source.len() + STRIDE];
        for (span, flags) in tree.all_spans() {
            let is_named = flags.contains(Flags::BINDING);
            // Those that are not in the source go behind it.
            let at = select_unpredictable(
                span.end.wrapping_sub(1) as usize >= source.len(),
                source.len(),
                span.start as usize,
            );
            marks[at] |= NODE_START | (u8::from(is_named) * NAMED);
            let last = (span.end.wrapping_sub(1) as usize).min(source.len());
            let follows_blank = source.as_bytes().get(last.wrapping_sub(1)).is_some_and(|&byte| byte <= b' ');
            marks[last] |= u8::from(follows_blank) * NODE_START;
        }
        Self { tree, source, marks, segments: Vec::with_capacity(source.len() / 6), expected: None }
    }

    /// Maps the next token of `out` to the start of `span`. Of several nodes that start there, the innermost counts.
    #[inline]
    pub fn expect(&mut self, out: &str, span: Span) {
        if self.is_in_source(span) {
            self.settle(out, out.len());
            self.expected = Some((out.len(), span));
        }
    }

    /// Maps the token that comes next in `out`, and is spelled as it was at `span`.
    #[inline]
    pub fn map_token(&mut self, out: &str, span: Span) {
        if self.is_in_source(span) {
            self.settle(out, out.len());
            self.segments.push((out.len() as u32, span.start));
        }
    }

    /// Maps the bracket that comes next in `out` to the last character of `span`.
    pub fn map_end(&mut self, out: &str, span: Span) {
        if self.is_in_source(span) {
            let last = self.source.floor_char_boundary(span.end as usize - 1);
            self.map_token(out, Span::new(last as u32, span.end));
        }
    }

    #[inline]
    fn is_in_source(&self, span: Span) -> bool {
        !span.is_none() && span.end as usize <= self.source.len()
    }

    /// Maps the nodes of `span`, which has been copied to `out` at `at`.
    #[inline]
    pub fn map_copy(&mut self, out: &str, at: usize, span: Span) {
        self.settle(out, at);
        for from in (span.start..span.end.min(self.source.len() as u32)).step_by(STRIDE) {
            let vectors = self.marks[from as usize..][..STRIDE].as_chunks().0.iter().rev();
            let starts = vectors.fold(0, |bits, &part| bits << 16 | u64::from(u8x16::from(part).to_bitmask()));
            for start in set_bits(starts & !u64::MAX.unbounded_shl(span.end - from)).map(|bit| from + bit) {
                self.segments.push((at as u32 + (start - span.start), start));
            }
        }
    }

    /// Adds the expected segment, if its token has been printed, before `end`.
    #[inline]
    fn settle(&mut self, out: &str, end: usize) {
        let Some((at, span)) = self.expected.take() else { return };
        let at = at + usize::from(out.as_bytes().get(at) == Some(&b' '));
        if at < end {
            self.segments.push((at as u32, span.start));
            let may_be_word = is_word_byte(self.source.as_bytes()[span.end as usize - 1]);
            if may_be_word && self.word_at(span.start).len() == span.range().len() {
                self.marks[span.start as usize] |= u8::from(!out[at..].starts_with(&self.source[span.range()])) * NAMED;
            }
        }
    }

    pub fn finish(mut self, out: &str) -> Mappings {
        self.settle(out, out.len());
        // Counting bits is most of the work, and the first x86-64 processors had no instruction for it.
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("lzcnt") && is_x86_feature_detected!("bmi2") {
            #[target_feature(enable = "popcnt,lzcnt,bmi2")]
            fn encode(mapper: &Mapper, out: &str) -> Mappings {
                mapper.encode(out)
            }
            // SAFETY: This processor has them.
            return unsafe { encode(&self, out) };
        }
        self.encode(out)
    }

    #[inline(always)]
    fn encode(&self, out: &str) -> Mappings {
        let (generated, original) = (LineIndex::new(out), LineIndex::new(self.source));
        let mut writer = MappingsWriter::with_capacity(self.segments.len());
        let (mut names, mut count) = (String::with_capacity(self.source.len() / 16), 0);
        // By name: its number in the map, plus one.
        let mut numbers = vec![0; self.tree.names.count()];
        for &(at, origin) in &self.segments {
            writer.push(generated.position(at), original.position(origin));
            let is_named = self.marks[origin as usize] & NAMED != 0;
            let Some(name) = is_named.then(|| self.name_at(origin)).flatten() else { continue };
            if numbers[name.index()] == 0 {
                self.tree.names.excerpt(name).push_to(&mut names);
                names.push(',');
                count += 1;
                numbers[name.index()] = count;
            }
            writer.name_last(numbers[name.index()] - 1);
        }
        names.pop();
        Mappings { mappings: writer.finish(), names }
    }

    fn name_at(&self, offset: u32) -> Option<Name> {
        self.tree.names.find(self.word_at(offset))
    }

    /// The identifier that starts at `offset`, or else nothing.
    #[inline]
    fn word_at(&self, offset: u32) -> &'a str {
        let rest = &self.source[offset as usize..];
        let ascii = shinar_ast::literal::ascii_word_len(rest);
        match rest.as_bytes() {
            [b'0'..=b'9', ..] => "",
            bytes if bytes.get(ascii).is_none_or(u8::is_ascii) => &rest[..ascii],
            _ => &rest[..rest.find(|next| !is_identifier_part(next)).unwrap_or(rest.len())],
        }
    }
}
