//! Comments between the nodes that are printed from their fields.
//!
//! A comment goes with the node that starts right after it, or else with the one that ends right before it, wherever
//! that node has moved. The comments of code that was removed go with it, except for legal notices and the file's header.
//! Where several nodes have one position, [`crate::tool_comments`] chooses among them.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use shinar_ast::literal::{is, is_line_terminator};
use shinar_ast::{CommentKind, Flags, Kind, NodeId, Span, Tree};

use crate::Options;
use crate::bits::Offsets;
use crate::printer::{Printer, is_word_byte};
use crate::tool_comments::Subject;

/// How many comments reach across the next ones to a node. Any limit keeps the time linear.
const MAX_JOINED: usize = 8;

#[derive(Clone, Copy)]
struct Anchors {
    /// The end of the code before the comment, not counting a comma.
    after: u32,
    /// The start of the code after the comment, not counting opening parentheses and dropped types.
    before: u32,
    /// Whether it goes with the code before it.
    trails: bool,
    is_legal: bool,
    is_done: bool,
}

#[derive(Default)]
pub(crate) struct Comments {
    /// In step with [`Tree::comments`].
    anchors: Vec<Anchors>,
    /// Where a node has to look for comments.
    anchored: Offsets,
    legal: Vec<usize>,
    /// Comments that wait for a place where a line may end.
    deferred: Vec<usize>,
    /// The offset whose leading comments have all been printed last. Each link of a chain starts at the same one.
    exhausted: Option<u32>,
    /// What [`Comments::count_before`] last gave.
    last_count: Cell<usize>,
    /// By where they start, the ends of the source's calls that have a comment. Few files need it.
    pub call_ends: OnceCell<BTreeMap<u32, u32>>,
    /// An annotation that moves from a declaration to its first value.
    pub for_initializer: Option<usize>,
}

/// Where the white space ends that starts at `at`. A loop over its bytes would end at a branch that cannot be predicted.
#[inline(always)]
fn skip_blanks(source: &[u8], mut at: usize) -> usize {
    if let Some(&chunk) = source[at..].first_chunk::<16>() {
        at += (is(chunk.into(), b' ') | is(chunk.into(), b'\n')).to_bitmask().trailing_ones() as usize;
    }
    source.len() - source[at..].trim_ascii_start().len()
}

impl Comments {
    pub fn new(tree: &Tree, options: Options) -> Self {
        let (source, all) = (tree.source_text().as_bytes(), &tree.comments);
        if all.is_empty() {
            return Self::default();
        }
        let mut this =
            Self { anchors: Vec::with_capacity(all.len()), anchored: Offsets::new(source.len()), ..Self::default() };
        let mut from = 0;
        for run in all.chunk_by(|one, next| skip_blanks(source, one.span.end as usize) == next.span.start as usize) {
            let (start, end) = (run[0].span.start as usize, run[run.len() - 1].span.end as usize);
            let code = source[from..start].trim_ascii_end();
            let after = from + code.strip_suffix(b",").unwrap_or(code).len();
            let before = skip_blanks(source, end);
            let inside = this.anchor_openings(tree, before);
            // In `/* a */ (/* b */ c)` both stand before `c`.
            for earlier in
                this.anchors.iter_mut().rev().take_while(|earlier| earlier.before == start as u32).take(MAX_JOINED)
            {
                earlier.before = inside as u32;
            }
            let precedes_no_node = source.get(before).is_some_and(|next| b",;).?:=&|*%^>".contains(next))
                && !source[before..].starts_with(b"...");
            let has_break = |from: usize, to: usize| source[from..to].contains(&b'\n');
            // Most comments start a line, and then the code before them is nearly always followed by its break.
            let ends_line = !code.is_empty()
                && source[from + code.len()] != b'\n'
                && !has_break(from + code.len(), start)
                && has_break(run[0].span.end as usize, before);
            let follows_node = code.last().is_some_and(|last| !b"{([=:?".contains(last));
            for (index, comment) in run.iter().enumerate() {
                let subject = || Subject::of(comment.value(tree.source_text()));
                let trails =
                    follows_node && (precedes_no_node || ends_line && index == 0 && subject() == Subject::Unknown);
                let is_banner = source.get(comment.span.start as usize + 2) == Some(&b'!');
                let is_legal = is_banner && !options.drop_comments && subject() == Subject::Unknown;
                let is_in_list = trails && subject() == Subject::Argument;
                let after = if is_in_list { this.anchor_closings(tree, after) } else { after };
                this.legal.extend(is_legal.then_some(this.anchors.len()));
                let anchors = Anchors {
                    after: after as u32,
                    before: inside as u32,
                    trails,
                    is_legal,
                    is_done: options.drop_comments,
                };
                this.anchors.push(anchors);
            }
            this.anchored.insert(after as u32);
            from = end;
        }

        static LEGAL: LazyLock<[Finder; 2]> = LazyLock::new(|| ["@license", "@preserve"].map(Finder::new));
        let commented = tree.commented_range();
        for at in LEGAL.iter().flat_map(|finder| finder.find_iter(&source[commented.clone()])) {
            let at = commented.start + at;
            let index = all.partition_point(|comment| comment.span.end as usize <= at);
            if all.get(index).is_some_and(|comment| comment.span.start as usize <= at) && !this.anchors[index].is_legal
            {
                this.anchors[index] = Anchors { is_legal: true, is_done: false, ..this.anchors[index] };
                this.legal.push(index);
            }
        }
        this.legal.sort_unstable();
        for start in &tree.added_comments.dropped {
            if let Ok(index) = all.binary_search_by_key(start, |comment| comment.span.start) {
                this.anchors[index].is_done = true;
            }
        }
        this
    }

    /// Notes each place from `at` on where a node may start, through any `(`, `else` and dropped `<T>`. Gives the last.
    fn anchor_openings(&mut self, tree: &Tree, mut at: usize) -> usize {
        let source = tree.source_text().as_bytes();
        loop {
            self.anchored.insert(at as u32);
            let next = match source.get(at) {
                Some(b'(') => at + 1,
                Some(b'e')
                    if source[at..].starts_with(b"else")
                        && !source.get(at + 4).is_some_and(|&next| is_word_byte(next)) =>
                {
                    at + 4
                }
                Some(b'<') if let Ok(index) = tree.erased.binary_search_by_key(&at, |range| range.start as usize) => {
                    tree.erased[index].end as usize
                }
                _ => return at,
            };
            at = skip_blanks(source, next);
        }
    }

    /// Likewise for each place up to `at` where a node may end, through any `)` and dropped `as T`. Gives the first.
    fn anchor_closings(&mut self, tree: &Tree, mut at: usize) -> usize {
        let source = tree.source_text().as_bytes();
        loop {
            self.anchored.insert(at as u32);
            let previous = match tree.erased.binary_search_by_key(&at, |range| range.end as usize) {
                Ok(index) if tree.erased[index].start < at as u32 => tree.erased[index].start as usize,
                _ if source[..at].ends_with(b")") => at - 1,
                _ => return at,
            };
            at = source[..previous].trim_ascii_end().len();
        }
    }

    pub fn is_anchored(&self, at: u32) -> bool {
        self.anchored.contains(at)
    }

    /// Whether a comment may be left to print before the code at `start`.
    #[inline(always)]
    fn may_lead(&self, start: u32) -> bool {
        self.anchored.contains(start) && self.exhausted != Some(start)
    }

    /// The offsets at which a node has this comment before it.
    pub fn gap_after(&self, tree: &Tree, index: usize) -> RangeInclusive<u32> {
        tree.comments[index].span.end..=self.anchors[index].before
    }

    pub fn is_legal(&self, index: usize) -> bool {
        self.anchors[index].is_legal
    }

    /// Only legal notices need to know that they were copied, as only they are printed when nothing else has.
    #[inline]
    pub fn note_copied(&mut self, tree: &Tree, span: Span) {
        if !self.legal.is_empty() {
            let first = self.legal.partition_point(|&index| tree.comments[index].span.start < span.start);
            for &index in self.legal[first..].iter().take_while(|&&index| tree.comments[index].span.end <= span.end) {
                self.anchors[index].is_done = true;
            }
        }
    }

    /// How many comments come before the code at `at`. Printing mostly goes on from one to the next.
    #[inline]
    fn count_before(&self, tree: &Tree, at: u32) -> usize {
        let is_before = |index: usize| tree.comments.get(index).is_some_and(|comment| comment.span.end <= at);
        let mut count = self.last_count.get();
        count += usize::from(is_before(count));
        if is_before(count) || count > 0 && !is_before(count - 1) {
            count = tree.comments.partition_point(|comment| comment.span.end <= at);
        }
        self.last_count.set(count);
        count
    }

    /// The comments that stand before the code at `start`.
    fn leading(&self, tree: &Tree, start: u32) -> std::ops::Range<usize> {
        let end = self.count_before(tree, start);
        end - self.anchors[..end].iter().rev().take_while(|anchors| anchors.before >= start).count()..end
    }

    /// Where the code at `start` begins if its own comments are counted in.
    #[inline]
    pub fn start_with_leading(&self, tree: &Tree, start: u32) -> u32 {
        if !self.anchored.contains(start) {
            return start;
        }
        self.leading(tree, start)
            .find(|&index| !self.anchors[index].trails)
            .map_or(start, |index| tree.comments[index].span.start)
    }
}

impl Printer<'_> {
    #[inline(always)]
    pub fn may_have_comments(&self, span: Span) -> bool {
        let span = self.tree.comment_span(span);
        self.comments.anchored.contains(span.start) | self.comments.anchored.contains(span.end)
    }

    #[inline(always)]
    pub fn leading_comments(&mut self, node: NodeId) {
        let span = self.tree.comment_span(self.tree.span(node));
        if self.comments.may_lead(span.start) && !span.is_none() {
            self.print_leading(node, span.start);
        }
    }

    /// [`Printer::leading_comments`] for an operand. Tells whether it has opened a parenthesis before them, as it does
    /// at the start of a chain: without it, the annotation in `(/*#__PURE__*/ a()).b()` would be about the outer call.
    #[inline(always)]
    pub fn comments_before_operand(&mut self, node: NodeId, starts_chain: bool) -> bool {
        let start = self.tree.comment_span(self.tree.span(node)).start;
        let is_marked = self.comments.may_lead(start) | (starts_chain & self.tree.has(node, Flags::PURE));
        is_marked && self.open_marked_operand(node, start, starts_chain)
    }

    #[inline(never)]
    fn open_marked_operand(&mut self, node: NodeId, start: u32, starts_chain: bool) -> bool {
        let is_own_annotation = |index: usize| {
            let subject = self.subject_of(index);
            !self.comments.anchors[index].is_done && subject.is_annotation() && self.belongs_to(index, subject, node)
        };
        let has_flag = self.tree.has(node, Flags::PURE) && !self.options.drop_comments;
        let opens = starts_chain && (has_flag || self.comments.leading(self.tree, start).any(is_own_annotation));
        if opens {
            self.push("(");
        }
        self.leading_comments(node);
        opens
    }

    #[inline(never)]
    fn print_leading(&mut self, node: NodeId, start: u32) {
        self.comments.exhausted = Some(start);
        for index in self.comments.leading(self.tree, start) {
            if self.claim(index, node).is_none() {
                self.comments.exhausted.take_if(|_| !self.comments.anchors[index].is_done);
                continue;
            }
            let comment = self.tree.comments[index];
            if self.is_lowered_constant(node)
                && Subject::of_annotation_in(comment.value(self.source)) == Subject::Function
            {
                self.comments.for_initializer = Some(index);
                continue;
            }
            if self.out.len() == self.no_line_break {
                // Here a comment has to be a block of one line, or wait for the next line.
                let text = comment.value(self.source);
                if text.contains(is_line_terminator) {
                    self.comments.deferred.push(index);
                } else {
                    self.block_comment(text);
                }
                continue;
            }
            self.write_comment(index);
            if self.options.compact {
                continue;
            }
            let blanks = self.source[comment.span.end as usize..].bytes().take_while(u8::is_ascii_whitespace);
            let breaks = blanks.filter(|&byte| byte == b'\n').count();
            if self.options.retain_lines && comment.kind != CommentKind::Block {
                self.insert_blank(self.indentation());
                continue;
            }
            if (breaks == 0 || self.options.retain_lines) && comment.kind == CommentKind::Block {
                self.insert_blank(" ");
                continue;
            }
            for _ in usize::from(self.last_byte() == b'\n')..breaks.clamp(1, 2) {
                self.insert_blank("\n");
            }
            self.insert_blank(self.indentation());
        }
    }

    /// Takes a comment for `node`, unless it has been printed or belongs to another.
    fn claim(&mut self, index: usize, node: NodeId) -> Option<Subject> {
        if self.comments.anchors[index].is_done {
            return None;
        }
        let subject = self.subject_of(index);
        self.comments.anchors[index].is_done = self.belongs_to(index, subject, node);
        self.comments.anchors[index].is_done.then_some(subject)
    }

    /// These are deferred, because a line break is not allowed everywhere that a node can end.
    #[inline(always)]
    pub fn trailing_comments(&mut self, node: NodeId) {
        let span = self.tree.comment_span(self.tree.span(node));
        if self.comments.anchored.contains(span.end) && !span.is_none() {
            self.defer_trailing(node, span.end);
        }
    }

    #[inline(never)]
    fn defer_trailing(&mut self, node: NodeId, end: u32) {
        for index in self.comments.count_before(self.tree, end)..self.comments.anchors.len() {
            match self.comments.anchors[index] {
                Anchors { after, .. } if after > end => break,
                Anchors { trails: false, .. } => {}
                _ => match self.claim(index, node) {
                    // It has to stay between the parentheses.
                    Some(Subject::Argument) => self.block_comment(self.tree.comments[index].value(self.source)),
                    Some(_) if self.is_added_inline(index, node) => {
                        self.space();
                        self.write_comment(index);
                    }
                    Some(_) => self.comments.deferred.push(index),
                    None => {}
                },
            }
        }
    }

    /// Whether a plugin has added this comment, and it can stand right behind `node`, which takes no semicolon.
    fn is_added_inline(&self, index: usize, node: NodeId) -> bool {
        let (comment, kind) = (self.tree.comments[index], self.tree.kind(node));
        self.tree.is_added(comment)
            && !(kind.is_statement() || kind.is_class_field() || kind.is_type_syntax() || kind == Kind::Directive)
            && comment.kind == CommentKind::Block
            && !comment.value(self.source).contains(is_line_terminator)
            && !Subject::of(comment.value(self.source)).is_annotation()
    }

    #[inline(always)]
    pub fn flush_deferred_comments(&mut self) {
        if !self.comments.deferred.is_empty() {
            self.print_deferred();
        }
    }

    #[inline(never)]
    fn print_deferred(&mut self) {
        let mut deferred = std::mem::take(&mut self.comments.deferred);
        for index in deferred.drain(..) {
            if self.last_byte() != b'\n' {
                self.space();
            }
            // An annotation that has lost its call must not find another.
            if !Subject::of_annotation_in(self.tree.comments[index].value(self.source)).is_annotation() {
                self.write_comment(index);
            }
        }
        self.comments.deferred = deferred;
    }

    /// The comments before the bracket that ends `container`, each on its own line.
    #[inline]
    pub fn closing_comments(&mut self, container: Span) {
        if !container.is_none() && matches!(self.source.as_bytes()[container.end as usize - 1], b'}' | b']' | b')') {
            self.comment_lines_before(container.end - 1);
        }
        let stand_in = self.tree.comment_span(container);
        if stand_in != container {
            self.comment_lines_before(stand_in.end - 1);
        }
    }

    /// Tells whether there were any.
    #[inline]
    pub fn comment_lines_before(&mut self, at: u32) -> bool {
        let len = self.out.len();
        if self.comments.anchored.contains(at) {
            for index in self.comments.leading(self.tree, at) {
                self.comment_line(index);
            }
        }
        self.out.len() > len
    }

    fn comment_line(&mut self, index: usize) {
        if !std::mem::replace(&mut self.comments.anchors[index].is_done, true) {
            self.new_line();
            self.write_comment(index);
        }
    }

    /// The inside of brackets that hold no node.
    #[inline]
    pub fn empty_inside(&mut self, container: Span) {
        if !container.is_none() && self.follows_argument(container.end - 1) {
            return;
        }
        let len = self.out.len();
        self.indented(|this| this.closing_comments(container));
        if self.out.len() > len {
            self.new_line();
        }
    }

    /// Whether the comment before the `)` at `at` goes with an argument. A call that has only taken over that position, as
    /// a wrapper does, must not print it again.
    fn follows_argument(&self, at: u32) -> bool {
        self.comments.anchored.contains(at)
            && self.source.as_bytes()[at as usize] == b')'
            && self.comments.leading(self.tree, at).any(|index| self.comments.anchors[index].trails)
    }

    /// The comments at the top of the file stay there, whatever has been removed or put before the first statement.
    /// Those that touch `first`, if it was that statement, stay with it, and so do all that tools read.
    pub fn header_comments(&mut self, start: u32, has_first_statement: impl FnOnce(u32) -> bool) {
        let (all, source) = (&self.tree.comments, self.source);
        let Some(first) = all.first().filter(|first| {
            source[start as usize..first.span.start as usize].trim_start_matches('\u{FEFF}').trim_ascii().is_empty()
        }) else {
            return;
        };
        let mut count = self
            .comments
            .anchors
            .iter()
            .take_while(|anchors| anchors.before == self.comments.anchors[0].before)
            .count();
        let code = skip_blanks(source.as_bytes(), all[count - 1].span.end as usize);
        if has_first_statement(code as u32) {
            let starts = |index: usize| if index < count { all[index].span.start } else { code as u32 };
            count = (1..=count)
                .rev()
                .find(|&index| self.layout_before(starts(index)).0 > 1)
                .unwrap_or(usize::from(source[first.span.range()].starts_with("/*!")));
        }
        for (index, comment) in all[..count].iter().enumerate() {
            let is_annotation = Subject::of_annotation_in(comment.value(source)).is_annotation();
            if self.subject_of(index) == Subject::Unknown && !is_annotation {
                self.comment_line(index);
            }
        }
    }

    pub fn remaining_legal_comments(&mut self) {
        for index in std::mem::take(&mut self.comments.legal) {
            self.comment_line(index);
        }
        self.flush_deferred_comments();
    }

    pub fn block_comment(&mut self, text: &str) {
        self.separate(b'/');
        self.insert_blank(&format!("/*{}*/{}", text.replace("*/", "* /"), if self.options.compact { "" } else { " " }));
    }

    fn write_comment(&mut self, index: usize) {
        let comment = self.tree.comments[index];
        self.separate(b'/');
        if comment.kind == CommentKind::Html {
            self.insert_blank("//");
            self.insert_blank(comment.value(self.source));
        } else {
            self.insert_blank(&self.source[comment.span.range()]);
        }
        if comment.kind != CommentKind::Block {
            self.insert_blank("\n");
        }
    }

    #[inline]
    pub fn pure_annotation(&mut self, call: NodeId) {
        if self.tree.has(call, Flags::PURE)
            && !self.options.drop_comments
            && !self.out.trim_ascii_end().ends_with("__PURE__*/")
        {
            self.separate(b'/');
            self.insert_blank("/*#__PURE__*/");
        }
    }
}
