//! Which nodes Babel gives each comment to.
//!
//! A run of comments lies between the children of some node. It trails the child that ends where it starts, leads the
//! one that starts where it ends, and if there is neither, it is inside the parent.

use std::ops::Range;

use rustc_hash::FxHashMap;
use shinar_ast::literal::{is_line_terminator, is_whitespace};
use shinar_ast::{CommentKind, Flags, Kind, NodeId, Span, Tree};

use crate::writer::{Fixed, Sink, Writer};

const KEYS: [&str; 3] = ["leadingComments", "trailingComments", "innerComments"];
const LEADING: usize = 0;
const TRAILING: usize = 1;
const INNER: usize = 2;

/// By node and in the order of [`KEYS`]: indexes of [`Tree::comments`].
#[derive(Default)]
pub(crate) struct Attachments {
    lists: FxHashMap<NodeId, [Vec<usize>; 3]>,
    /// By node: whether it has any.
    is_commented: Vec<bool>,
}

/// Comments with nothing but white space between them. The span reaches from one token to the next.
struct Run {
    span: Span,
    comments: Range<usize>,
}

fn is_blank(character: char) -> bool {
    is_whitespace(character) || is_line_terminator(character)
}

/// The characters of a range of the source that are not in comments.
fn code_between(tree: &Tree, from: u32, to: u32) -> impl Iterator<Item = char> {
    let first = tree.comments.partition_point(|comment| comment.span.start < from);
    let comments = tree.comments[first..].iter().map(|comment| comment.span).take_while(move |span| span.end <= to);
    let (starts, ends) = (
        std::iter::once(from).chain(comments.clone().map(|span| span.end)),
        comments.map(|span| span.start).chain([to]),
    );
    starts.zip(ends).flat_map(|(start, end)| tree.source_text()[start as usize..end as usize].chars())
}

impl Attachments {
    pub fn of(tree: &Tree) -> Self {
        let source = tree.source_text();
        let mut runs: Vec<Run> = Vec::new();
        for (index, comment) in tree.comments.iter().enumerate() {
            let end = (source.len() - source[comment.span.end as usize..].trim_start_matches(is_blank).len()) as u32;
            match runs.last_mut().filter(|run| run.span.end == comment.span.start) {
                Some(run) => (run.span.end, run.comments.end) = (end, index + 1),
                None => {
                    let start = source[..comment.span.start as usize].trim_end_matches(is_blank).len() as u32;
                    runs.push(Run { span: Span::new(start, end), comments: index..index + 1 });
                }
            }
        }
        let mut attachments = Self::default();
        attachments.distribute(tree, tree.root(), &runs);
        attachments.is_commented = vec![false; attachments.lists.keys().max().map_or(0, |last| last.index() + 1)];
        attachments.lists.keys().for_each(|node| attachments.is_commented[node.index()] = true);
        attachments
    }

    #[inline]
    pub fn has_any(&self, node: NodeId) -> bool {
        self.is_commented.get(node.index()) == Some(&true)
    }

    fn distribute(&mut self, tree: &Tree, parent: NodeId, mut runs: &[Run]) {
        let mut children = Vec::new();
        tree.for_each_child(parent, |child| {
            children.extend((tree.kind(child) != Kind::TSMappedModifier).then_some(child))
        });
        children.sort_by_key(|&child| tree.span(child).start);
        while let Some(run) = runs.first() {
            let comment = tree.comments[run.comments.start].span;
            let next = children.partition_point(|&child| tree.span(child).start <= comment.start);
            let before = next.checked_sub(1).map_or(NodeId::NONE, |index| children[index]);
            let inside = runs
                .iter()
                .take_while(|run| tree.comments[run.comments.start].span.start < tree.span(before).end)
                .count();
            if inside > 0 {
                self.distribute(tree, before, &runs[..inside]);
            } else {
                self.attach(tree, run, parent, before, children.get(next).copied().unwrap_or_default());
            }
            runs = &runs[inside.max(1)..];
        }
    }

    fn attach(&mut self, tree: &Tree, run: &Run, parent: NodeId, before: NodeId, after: NodeId) {
        // Nothing but its own parentheses, and other comments, may lie between a node and the run.
        let touches = |node: NodeId, from: u32, to: u32, parenthesis: char| {
            let is_parentheses =
                || code_between(tree, from, to).all(|character| character == parenthesis || is_blank(character));
            node.is_some() && (from == to || from < to && tree.has(node, Flags::PARENTHESIZED) && is_parentheses())
        };
        let trails = touches(before, tree.span(before).end, run.span.start, ')');
        let leads = touches(after, run.span.end, tree.span(after).start, '(');
        let lists = [
            tree.properties_if_any(parent),
            tree.arguments_if_any(parent),
            tree.params_if_any(parent),
            tree.elements_if_any(parent),
            tree.specifiers_if_any(parent),
            tree.members_if_any(parent),
        ];
        let follows_comma = tree.source_text()[..run.span.start as usize].ends_with(',')
            && lists.iter().any(|list| list.contains(&before));
        let mut give = |node, side: usize| self.lists.entry(node).or_default()[side].extend(run.comments.clone());
        if leads {
            give(after, LEADING);
        }
        if trails || !leads && follows_comma && before.is_some() {
            give(before, TRAILING);
        } else if !leads {
            give(parent, INNER);
        }
    }
}

impl<S: Sink> Writer<'_, S> {
    /// As in Babel, a comment is one object wherever it is listed.
    pub fn comment(&mut self, index: usize) {
        if self.sink.recall_comment(index) {
            return;
        }
        let comment = self.tree.comments[index];
        let type_name = if comment.kind == CommentKind::Block { "CommentBlock" } else { "CommentLine" };
        let end = comment.span.end - if comment.kind == CommentKind::Block { "*/".len() as u32 } else { 0 };
        let value = Span::new(end - comment.value(self.tree.source_text()).len() as u32, end);
        self.typed(type_name, comment.span, |this| this.key("value").slice(value));
        self.sink.keep_comment(index);
    }

    #[inline(always)]
    pub fn attached_comments(&mut self, node: NodeId) {
        if self.tree.has(node, Flags::PURE) || self.attachments.has_any(node) {
            self.comment_lists(node);
        }
    }

    fn comment_lists(&mut self, node: NodeId) {
        if self.tree.has(node, Flags::PURE) {
            let annotation = |this: &mut Self| {
                this.sink.fixed("type", Fixed::Word("CommentBlock"));
                this.sink.fixed("value", Fixed::Word("#__PURE__"));
            };
            return self.key(KEYS[LEADING]).array(|this| this.object(annotation));
        }
        let Some(sides) = self.attachments.lists.remove(&node) else { return };
        for (key, comments) in KEYS.into_iter().zip(sides).filter(|(_, comments)| !comments.is_empty()) {
            self.key(key).array(|this| comments.iter().for_each(|&index| this.comment(index)));
        }
    }
}
