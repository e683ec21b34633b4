//! What a source map says. Printing notes pairs of offsets, and they become lines and columns at the end.
//!
//! Every node's start is mapped. Names are given for declarations, and wherever the output spells a name otherwise.

use shinar_ast::literal::is_identifier_part;
use shinar_ast::{Flags, LineIndex, Name, Span, Tree};

use crate::MappingsWriter;
use crate::bits::Offsets;
use crate::printer::is_word_byte;

/// The parts of a version 3 source map, with one source, that come from printing.
#[derive(Debug, Default)]
pub struct Mappings {
    pub mappings: String,
    /// With a comma between each two.
    pub names: String,
}

pub(crate) struct Mapper<'a> {
    tree: &'a Tree,
    source: &'a str,
    node_starts: Offsets,
    /// Where the words start that a segment is named after.
    named: Offsets,
    /// Offsets in the output and in the source.
    segments: Vec<(u32, u32)>,
    /// A place in the output, and the source that the first token from there on is to be mapped to.
    expected: Option<(usize, Span)>,
}

impl<'a> Mapper<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let source = tree.original_text();
        let (mut node_starts, mut named) = (Offsets::new(source.len()), Offsets::new(source.len()));
        for node in tree.all_nodes().filter(|&node| tree.span(node).end as usize <= source.len()) {
            let span = tree.span(node);
            node_starts.insert_if(true, span.start);
            named.insert_if(tree.has(node, Flags::BINDING) & !span.is_none(), span.start);
        }
        Self { tree, source, node_starts, named, segments: Vec::with_capacity(source.len() / 6), expected: None }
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

    #[inline]
    fn is_in_source(&self, span: Span) -> bool {
        !span.is_none() && span.end as usize <= self.source.len()
    }

    /// Maps the nodes of `span`, which has been copied to `out` at `at`.
    #[inline]
    pub fn map_copy(&mut self, out: &str, at: usize, span: Span) {
        self.settle(out, at);
        self.node_starts.for_each_in(span, |start| self.segments.push((at as u32 + (start - span.start), start)));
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
                self.named.insert_if(!out[at..].starts_with(&self.source[span.range()]), span.start);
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
            let Some(name) = self.named.contains(origin).then(|| self.name_at(origin)).flatten() else { continue };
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
