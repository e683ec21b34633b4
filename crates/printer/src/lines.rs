//! `retainLines`.

use shinar_ast::{LineIndex, NodeId};

use crate::printer::Printer;

pub(crate) struct Lines {
    source: LineIndex,
    /// The output is on this line, counting from 1, at the length `counted`.
    line: usize,
    counted: usize,
}

impl Lines {
    pub fn new(source: &str) -> Self {
        Self { source: LineIndex::new(source), line: 1, counted: 0 }
    }
}

impl Printer<'_> {
    /// Moves on to the line that a node had in the source. For places where a line break changes nothing.
    #[inline]
    pub fn keep_line(&mut self, node: NodeId) {
        if self.lines.is_some() {
            self.catch_up(node);
        }
    }

    #[cold]
    fn catch_up(&mut self, node: NodeId) {
        let span = self.tree.span(node);
        if span.is_none() {
            return;
        }
        self.break_until(self.comments.start_with_leading(self.tree, span.start));
        self.leading_comments(node);
        self.break_until(span.start);
    }

    fn break_until(&mut self, at: u32) {
        let Some(Lines { source, line, counted }) = &mut self.lines else { return };
        *line += self.out.bytes().skip(*counted).filter(|&byte| byte == b'\n').count();
        *counted = self.out.len();
        let mut missing = (source.position(at).line as usize).saturating_sub(*line);
        if missing > 0 && self.out.ends_with(' ') {
            // The space that was to set the item off becomes the first break, so no offset moves.
            self.out.replace_range(*counted - 1.., "\n");
            (*line, missing) = (*line + 1, missing - 1);
        }
        self.insert_blank(&"\n".repeat(missing));
        if self.last_byte() == b'\n' && !self.options.compact {
            let (breaks, original) = self.layout_before(at);
            self.insert_blank(&" ".repeat(if breaks == 0 { self.indentation().len() } else { original }));
        }
    }
}
