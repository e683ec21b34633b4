//! Copying untouched source.

use shinar_ast::literal::is_line_terminator;
use shinar_ast::{Excerpt, Name, Patch, Span};

use crate::printer::Printer;

impl Printer<'_> {
    /// Copies a range of the source, with its patches, and without its erased types and any unwanted comments.
    pub fn copy(&mut self, span: Span) {
        let erased = &self.tree.erased;
        let is_past = |index: usize| erased.get(index).is_none_or(|range| range.end > span.start);
        let mut next = self.next_erased;
        if !is_past(next) || next > 0 && is_past(next - 1) {
            next = erased.partition_point(|range| range.end <= span.start);
        }
        let mut from = span.start;
        while let Some(range) = erased.get(next).filter(|range| range.start < span.end) {
            self.copy_code(from, range.start);
            from = range.end;
            next += 1;
        }
        self.next_erased = next;
        self.copy_code(from, span.end);
    }

    #[inline]
    fn copy_code(&mut self, from: u32, to: u32) {
        if from >= to {
            return;
        }
        self.separate(self.source.as_bytes()[from as usize]);
        let from = if self.options.drop_comments { self.copy_up_to_last_comment(from, to) } else { from };
        self.copy_text(from, to);
        self.comments.note_copied(self.tree, Span::new(from, to));
    }

    /// Gives where the rest starts.
    fn copy_up_to_last_comment(&mut self, mut from: u32, to: u32) -> u32 {
        let (all, source) = (&self.tree.comments, self.source);
        let first = all.partition_point(|comment| comment.span.start < from);
        for (index, comment) in all.iter().enumerate().skip(first).take_while(|(_, comment)| comment.span.end <= to) {
            if self.comments.is_legal(index) {
                continue;
            }
            let code = source[from as usize..comment.span.start as usize].trim_end_matches([' ', '\t']);
            self.copy_text(from, from + code.len() as u32);
            self.comments.note_copied(self.tree, Span::new(from, comment.span.start));
            from = comment.span.end;
            let rest = &source[from as usize..to as usize];
            match rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix('\n')) {
                Some(next_line) if self.last_byte() == b'\n' => from = to - next_line.len() as u32,
                Some(_) => {}
                // A line break inside a comment may end a statement.
                None => self.push(if source[comment.span.range()].contains(is_line_terminator) { "\n" } else { " " }),
            }
        }
        from
    }

    #[inline]
    fn copy_text(&mut self, from: u32, to: u32) {
        let from = if self.patches.is_empty() { from } else { self.copy_up_to_last_patch(from, to) };
        self.copy_unpatched(from, to);
    }

    /// Gives where the rest starts.
    fn copy_up_to_last_patch(&mut self, mut from: u32, to: u32) -> u32 {
        let is_past = |index: usize| self.patches.get(index).is_none_or(|patch| patch.span.start >= from);
        let mut next = self.next_patch;
        if !is_past(next) || next > 0 && is_past(next - 1) {
            next = self.patches.partition_point(|patch| patch.span.start < from);
        }
        while let Some(&Patch { span, text }) = self.patches.get(next).filter(|patch| patch.span.end <= to) {
            self.copy_unpatched(from, span.start);
            if text != Name::NONE {
                self.map(span);
                self.tree.names.excerpt(text).push_to(&mut self.out);
            }
            from = span.end;
            next += 1;
        }
        self.next_patch = next;
        from
    }

    #[inline]
    fn copy_unpatched(&mut self, from: u32, to: u32) {
        let at = self.out.len();
        Excerpt::new(&self.source[from as usize..], (to - from) as usize).push_to(&mut self.out);
        if let Some(mapper) = &mut self.mapper {
            mapper.map_copy(&self.out, at, Span::new(from, to));
        }
    }
}
