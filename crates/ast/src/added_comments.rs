//! Comments that plugins have added to nodes, or taken away.
//!
//! The printer finds a node's comments by their place in the text. So the comments that a plugin gives to a node are
//! appended to the source text, around a short placeholder for that node, which is called its stand-in. The printer looks
//! for the node's comments there.

use rustc_hash::FxHashMap;

use crate::{Comment, CommentKind, NodeId, Span, Tree};

#[derive(Default)]
pub struct AddedComments {
    /// Where the source ends and the stand-ins begin, once there is one.
    source_len: Option<usize>,
    /// The stand-in for each span that has one, and the node that it was made for. A node without a span has its stand-in for a span.
    stand_ins: FxHashMap<Span, (Span, NodeId)>,
    /// Where the comments start that are not to be printed.
    pub dropped: Vec<u32>,
}

impl Tree {
    /// The source without the comments that have been written behind it.
    #[inline]
    pub fn original_text(&self) -> &str {
        self.added_comments.source_len.map_or(&self.source, |len| &self.source[..len])
    }

    /// Whether a comment is not the source's.
    pub fn is_added(&self, comment: Comment) -> bool {
        comment.span.start as usize >= self.original_text().len()
    }

    /// The text that the comments of the node at `span` stand around.
    #[inline]
    pub fn comment_span(&self, span: Span) -> Span {
        match self.added_comments.source_len {
            None => span,
            Some(_) => self.added_comments.stand_ins.get(&span).map_or(span, |&(stand_in, _)| stand_in),
        }
    }

    /// Whether a plugin has given the comments at the position of `node` to an expression inside it.
    pub fn are_comments_further_in(&self, node: NodeId) -> bool {
        let owner = self.added_comments.stand_ins.get(&self.span(node)).map(|&(_, owner)| owner);
        !self.kind(node).is_statement() && owner.is_some_and(|owner| self.ancestors(owner).any(|outer| outer == node))
    }

    /// Gives a node these leading, inner and trailing comments. Each text has its delimiters, and ends in a line break
    /// if one is to follow the comment.
    pub fn set_comments(&mut self, node: NodeId, [leading, inner, trailing]: [&[String]; 3]) {
        self.end_source();
        self.source.push_str("\n(");
        leading.iter().for_each(|text| self.append_comment(text));
        let start = self.source.len() as u32;
        self.source.push_str("x{");
        inner.iter().for_each(|text| self.append_comment(text));
        self.source.push('}');
        let stand_in = Span::new(start, self.source.len() as u32);
        trailing.iter().for_each(|text| self.append_comment(text));
        self.source.push(';');
        if self.span(node).is_none() {
            self.set_span(node, stand_in);
        }
        self.added_comments.stand_ins.insert(self.span(node), (stand_in, node));
    }

    /// Adds a comment that belongs to no node. It is not printed, but transforms read the pragmas in it.
    pub fn add_unattached_comment(&mut self, text: &str) {
        self.end_source();
        self.added_comments.dropped.push(self.source.len() as u32);
        self.append_comment(text);
        self.source.push(';');
    }

    fn end_source(&mut self) {
        if self.added_comments.source_len.is_none() {
            self.added_comments.source_len = Some(self.source.len());
            // The last comment of the source must not seem to stand before what follows.
            self.source.push('\0');
        }
    }

    fn append_comment(&mut self, text: &str) {
        let kind = if text.starts_with("//") { CommentKind::Line } else { CommentKind::Block };
        let (start, len) = (self.source.len() as u32, text.strip_suffix('\n').unwrap_or(text).len() as u32);
        self.comments.push(Comment { span: Span::new(start, start + len), kind });
        self.source.push_str(text);
    }
}
