//! The printer's state, and tokens, white space and lists.

use shinar_ast::{Error, Excerpt, Features, Kind, NodeId, Patch, Span, Tree};
use wide::u8x16;

use crate::comments::Comments;
use crate::lines::Lines;
use crate::source_map::Mapper;
use crate::{Marks, Options, Printed};

/// Deeper code is not indented further, which would take quadratic space.
const MAX_INDENT: usize = 80;
const SPACES: &str = match str::from_utf8(&[b' '; MAX_INDENT]) {
    Ok(spaces) => spaces,
    Err(_) => "",
};
pub(crate) const NOWHERE: usize = usize::MAX;

pub(crate) struct Printer<'a> {
    pub tree: &'a Tree,
    pub source: &'a str,
    pub options: Options,
    pub marks: &'a Marks,
    /// A node is copied unless it has one of these.
    pub uncopyable: Features,
    pub out: String,
    pub indent: usize,
    pub comments: Comments,
    pub mapper: Option<Mapper<'a>>,
    pub lines: Option<Lines>,
    /// The first range of [`Tree::erased`] that the last copy did not pass.
    pub next_erased: usize,
    /// [`Tree::patches`] in the order of the source, and the first of them that the last copy did not pass.
    pub patches: Vec<Patch>,
    pub next_patch: usize,
    /// A node that stands where none of its kind can.
    pub misplaced: Option<NodeId>,

    // Lengths of `out` at which the next token is the first of something, and so has to be careful.
    pub statement_start: usize,
    pub arrow_body_start: usize,
    pub export_default_start: usize,
    pub for_head_start: usize,
    /// After `return`, `throw`, `yield` or `async`, where a line break would end the statement.
    pub no_line_break: usize,
    /// After a regular expression, where a word such as `in` or `as` would pass for its flags.
    pub regexp_end: usize,
}

/// Letters, digits, and whatever else may be part of a word.
#[inline]
pub(crate) fn is_word_byte(byte: u8) -> bool {
    static IS_WORD: [bool; 256] = {
        let mut table = [true; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'\\');
            byte += 1;
        }
        table
    };
    IS_WORD[usize::from(byte)]
}

fn uncopyable(tree: &Tree, options: Options) -> Features {
    if options.never_copy || !options.lays_out_lines() {
        return Features::ANY;
    }
    let has_attributes = || tree.statements(tree.root()).iter().any(|&node| !tree.attributes_if_any(node).is_empty());
    let mut features = Features::CHANGED;
    features.set(Features::MODULE, options.asserts_attributes.is_some() && has_attributes());
    features.set(Features::DECORATOR, options.decorators_before_export.is_some());
    features
}

impl<'a> Printer<'a> {
    pub fn new(tree: &'a Tree, options: Options, marks: &'a Marks) -> Self {
        let (source, mut patches) = (tree.source_text(), tree.patches().to_vec());
        patches.sort_by_key(|patch| patch.span.start);
        patches.dedup_by_key(|patch| patch.span.start);
        Self {
            tree,
            source,
            options,
            marks,
            uncopyable: uncopyable(tree, options),
            out: String::with_capacity(source.len() + source.len() / 2 + 256),
            indent: 0,
            comments: Comments::new(tree, options),
            mapper: options.source_map.then(|| Mapper::new(tree)),
            lines: options.retain_lines.then(|| Lines::new(source)),
            next_erased: 0,
            patches,
            next_patch: 0,
            misplaced: None,
            statement_start: NOWHERE,
            arrow_body_start: NOWHERE,
            export_default_start: NOWHERE,
            for_head_start: NOWHERE,
            no_line_break: NOWHERE,
            regexp_end: NOWHERE,
        }
    }

    pub fn finish(mut self) -> Result<Printed, Error> {
        if let Some(node) = self.misplaced {
            return Err(self.tree.misplaced(node));
        }
        self.out.truncate(self.out.trim_end_matches(['\n', '\r']).len());
        let mappings = self.mapper.map(|mapper| mapper.finish(&self.out));
        Ok(Printed { mappings, code: self.out })
    }

    #[inline]
    pub fn can_copy(&self, node: NodeId) -> bool {
        !self.tree.contains(node, self.uncopyable)
    }

    #[inline]
    pub fn last_byte(&self) -> u8 {
        self.out.as_bytes().last().copied().unwrap_or(b'\n')
    }

    /// Text that cannot run together with what is before it.
    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        match *text.as_bytes() {
            [] => {}
            // Spares a call where the text is not a constant.
            [byte] => self.out.push((byte & 0x7F).into()),
            _ => self.out.push_str(text),
        }
    }

    /// Text that is spaced as written, or else not at all when the output is compact: `", "`, `" = "`.
    #[inline(always)]
    pub fn spaced(&mut self, text: &str) {
        if self.options.compact { self.token(text.trim_ascii()) } else { self.push(text) }
    }

    /// Any token, with a space before it if it would join the last one.
    #[inline(always)]
    pub fn token(&mut self, text: &str) {
        self.separate(text.as_bytes().first().copied().unwrap_or(b' '));
        self.push(text);
    }

    /// A keyword and a space. In compact output, the next token adds the space if it needs one.
    #[inline(always)]
    pub fn keyword(&mut self, word: &str) {
        self.token(word);
        self.space();
    }

    #[inline]
    pub fn keyword_if(&mut self, condition: bool, word: &str) {
        if condition {
            self.keyword(word);
        }
    }

    /// An operator or keyword with a space on each side.
    #[inline]
    pub fn infix(&mut self, text: &str) {
        self.space();
        self.keyword(text);
    }

    #[inline(always)]
    pub fn space(&mut self) {
        if !self.options.compact {
            self.out.push(' ');
        }
    }

    /// Adds a space if a token that starts with `next` would otherwise join the last one.
    #[inline(always)]
    pub fn separate(&mut self, next: u8) {
        let last = self.last_byte();
        let may_join = is_word_byte(last) | matches!(last, b'+' | b'-' | b'<' | b'/' | b'>' | b'!' | b'*');
        if may_join && self.would_join(last, next) {
            self.insert_blank(" ");
        }
    }

    #[inline]
    fn would_join(&self, last: u8, next: u8) -> bool {
        match next {
            b'+' | b'-' | b'<' => last == next,
            b'/' | b'*' => last == b'/' && !self.out.ends_with("*/"),
            // `<!--` and `-->` are comments in a script.
            b'!' => last == b'<',
            b'>' => self.out.ends_with("--"),
            // Type syntax may end in any of these.
            b'=' => matches!(last, b'>' | b'!' | b'*'),
            _ => is_word_byte(next) && (is_word_byte(last) || self.out.len() == self.regexp_end),
        }
    }

    /// Writes white space or a comment, after which the next token is still the first of whatever it was.
    pub fn insert_blank(&mut self, text: &str) {
        let (before, after) = (self.out.len(), self.out.len() + text.len());
        self.push(text);
        let Self { statement_start, arrow_body_start, export_default_start, for_head_start, no_line_break, .. } = self;
        for start in [statement_start, arrow_body_start, export_default_start, for_head_start, no_line_break] {
            if *start == before {
                *start = after;
            }
        }
    }

    /// Starts an indented line, if the printer lays out lines.
    #[inline]
    pub fn new_line(&mut self) {
        self.flush_deferred_comments();
        if self.options.lays_out_lines() {
            if self.last_byte() != b'\n' {
                self.out.push('\n');
            }
            Excerpt::new(SPACES, self.indent.min(MAX_INDENT)).push_to(&mut self.out);
        } else if self.last_byte() > b' ' {
            self.space();
        }
    }

    #[inline]
    pub fn indentation(&self) -> &'static str {
        &SPACES[..self.indent.min(MAX_INDENT)]
    }

    #[inline(always)]
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.indent += 2;
        print(self);
        self.indent -= 2;
    }

    /// How many line breaks, up to two, the source has in the white space before `at`, and how far `at` is indented.
    #[inline]
    pub fn layout_before(&self, at: u32) -> (usize, usize) {
        let before = &self.source.as_bytes()[..at as usize];
        if let Some(chunk) = before.last_chunk::<32>() {
            if (chunk[31] != b'\n') & (chunk[30].max(chunk[31]) > b' ') {
                return (0, 0);
            }
            let halves: [u8x16; 2] = std::array::from_fn(|half| chunk.as_chunks().0[half].into());
            let bits =
                |select: fn(u8x16) -> u8x16| select(halves[1]).to_bitmask() << 16 | select(halves[0]).to_bitmask();
            let blanks = bits(|half| half.min(u8x16::splat(b' ')).simd_eq(half)).leading_ones();
            if blanks < 32 {
                let breaks = bits(|half| half.simd_eq(u8x16::splat(b'\n'))) & !(u32::MAX >> blanks);
                let count = usize::from(breaks != 0) + usize::from(breaks & breaks.wrapping_sub(1) != 0);
                return (count, breaks.leading_zeros() as usize % 32);
            }
        }
        let blank = &before[before.trim_ascii_end().len()..];
        let Some(last_break) = blank.iter().rposition(|&byte| byte == b'\n') else { return (0, 0) };
        (1 + usize::from(blank[..last_break].contains(&b'\n')), blank.len() - last_break - 1)
    }

    /// Whether the author started a line at this node.
    #[inline]
    pub fn starts_line(&self, node: NodeId) -> bool {
        self.options.lays_out_lines() && self.layout_before(self.tree.span(node).start).0 > 0
    }

    /// Starts a line if the author started one at `at`, and else adds `otherwise`.
    #[inline]
    pub fn follow_line_break(&mut self, at: u32, otherwise: &str) {
        if self.options.compact {
            return;
        }
        match self.layout_before(at) {
            (breaks, _) if breaks == 0 || self.options.retain_lines => self.push(otherwise),
            (_, indent) => {
                let outer = std::mem::replace(&mut self.indent, indent);
                self.new_line();
                self.indent = outer;
            }
        }
    }

    /// Starts the line of a statement or list item, keeping a blank line before it.
    #[inline]
    pub fn start_item_line(&mut self, node: NodeId, is_first: bool) {
        if !is_first && self.options.lays_out_lines() {
            let start = self.comments.start_with_leading(self.tree, self.tree.span(node).start);
            if self.layout_before(start).0 > 1 {
                self.flush_deferred_comments();
                self.push(if self.last_byte() == b'\n' { "\n" } else { "\n\n" });
            }
        }
        self.new_line();
    }

    /// Prints lines between brackets. They are indented as the first was in the source, so that they agree with the
    /// inner lines of whatever is copied.
    #[inline]
    pub fn lines_inside(&mut self, container: Span, first: NodeId, print: impl FnOnce(&mut Self)) {
        let outer = self.indent;
        let original = if self.options.compact { 0 } else { self.layout_before(self.tree.span(first).start).1 };
        self.indent = original.max(outer + 2);
        print(self);
        self.closing_comments(container);
        self.indent = outer;
        self.new_line();
        if let Some(mapper) = &mut self.mapper {
            mapper.map_end(&self.out, container);
        }
    }

    /// Items with commas between them: one to a line if the author had the first on its own, and else in a row.
    pub fn comma_list(&mut self, container: Span, items: &[NodeId], padding: &str, item: impl Fn(&mut Self, NodeId)) {
        let Some(&first) = items.first() else { return self.empty_inside(container) };
        let is_large = |&node: &NodeId| {
            self.tree.contains(node, Features::FUNCTION)
                && (self.tree.kind(node) == Kind::ObjectMethod
                    || self.tree.kind(self.tree.value_if_any(node)) == Kind::FunctionExpression)
        };
        let is_own_line =
            || container.start < self.tree.span(first).start && !container.is_none() && self.starts_line(first);
        let is_tall = !self.options.compact && (is_own_line() || !padding.is_empty() && items.iter().any(is_large));
        // The props of a JSX element start where its call does.
        let is_inside = |span: Span| container.contains(span) && span.start > container.start;
        let print = |this: &mut Self| {
            for (index, &node) in items.iter().enumerate() {
                if is_tall {
                    this.start_item_line(node, index == 0);
                } else if !this.options.compact && index > 0 && is_inside(this.tree.span(node)) {
                    this.follow_line_break(this.tree.span(node).start, " ");
                } else {
                    this.spaced(if index == 0 { padding } else { " " });
                }
                this.keep_line(node);
                item(this, node);
                // A hole at the end needs its comma.
                if index + 1 < items.len() || node.is_none() {
                    this.push(",");
                }
            }
        };
        if is_tall {
            self.lines_inside(container, first, print);
        } else {
            print(self);
            self.spaced(padding);
        }
    }

    /// Nodes in a row, with `separator` between them.
    pub fn joined(&mut self, items: &[NodeId], separator: &str, item: impl Fn(&mut Self, NodeId)) {
        for (index, &node) in items.iter().enumerate() {
            if index > 0 {
                self.spaced(separator);
            }
            item(self, node);
        }
    }

    /// What every node gets: its comments, and either a copy of its source or `print` and a mapping.
    #[inline(always)]
    pub fn node(&mut self, node: NodeId, print: impl FnOnce(&mut Self)) {
        let span = self.tree.span(node);
        self.leading_comments(node);
        if self.can_copy(node) {
            self.copy(span);
        } else {
            self.map(span);
            print(self);
        }
        self.trailing_comments(node);
    }

    /// Maps the next token to the start of `span`.
    #[inline(always)]
    pub fn map(&mut self, span: Span) {
        if let Some(mapper) = &mut self.mapper {
            mapper.expect(&self.out, span);
        }
    }
}
