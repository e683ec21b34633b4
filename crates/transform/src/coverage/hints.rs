//! Comments such as `/* istanbul ignore next */`, and the nodes that they are about.

use shinar_ast::literal::{is_line_terminator, is_whitespace};
use shinar_ast::{Comment, Tree};

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hint {
    Next,
    If,
    Else,
    File,
}

pub(super) struct Hints {
    pub ignores_file: bool,
    /// Whether any comment is about a node.
    has_any: bool,
}

impl Hints {
    /// Gives `None` if a plugin has added a hint, or has moved or removed one.
    pub fn of(tree: &Tree) -> Option<Self> {
        let mut hints = Self { ignores_file: false, has_any: false };
        for &comment in &tree.comments {
            let Some(hint) = read(tree, comment) else { continue };
            if tree.is_added(comment) || tree.added_comments.dropped.contains(&comment.span.start) {
                return None;
            }
            hints.ignores_file |= hint == Hint::File;
            hints.has_any = true;
        }
        Some(hints)
    }

    /// The last hint among the comments that lead a node. As in Babel, those lead only the outermost node that follows.
    #[inline]
    pub fn on(&self, tree: &Tree, node: NodeId) -> Option<Hint> {
        if self.has_any { leading_hint(tree, node) } else { None }
    }
}

fn leading_hint(tree: &Tree, node: NodeId) -> Option<Hint> {
    let parent = tree.parent(node);
    let floor = if parent == tree.root() { 0 } else { tree.span(parent).start as usize };
    let mut end = start_for_comments(tree, node);
    let earlier = tree.comments.partition_point(|comment| comment.span.end as usize <= end);
    let has_parentheses = tree.has(node, Flags::PARENTHESIZED);
    let may_lie_between = |character| is_blank(character) || has_parentheses && character == '(';
    for &comment in tree.comments[..earlier].iter().rev() {
        let gap = &tree.source_text()[comment.span.end as usize..end];
        if (comment.span.start as usize) < floor || !gap.chars().rev().all(may_lie_between) {
            break;
        }
        if let Some(hint) = read(tree, comment) {
            return Some(hint);
        }
        end = comment.span.start as usize;
    }
    None
}

/// Babel takes a generic arrow of Flow to start behind its type parameters, as far as comments go.
fn start_for_comments(tree: &Tree, node: NodeId) -> usize {
    let is_arrow = tree.kind(node) == Kind::ArrowFunctionExpression && !tree.has(node, Flags::ASYNC);
    if !is_arrow || tree.kind(tree.type_parameters(node)) != Kind::TypeParameterDeclaration {
        return tree.span(node).start as usize;
    }
    let (source, end) = (tree.source_text(), tree.span(tree.type_parameters(node)).end);
    let later = &tree.comments[tree.comments.partition_point(|comment| comment.span.start < end)..];
    let mut start = end as usize;
    for comment in later {
        if !source[start..comment.span.start as usize].chars().all(is_blank) {
            break;
        }
        start = comment.span.end as usize;
    }
    start
}

fn is_blank(character: char) -> bool {
    is_whitespace(character) || is_line_terminator(character)
}

fn read(tree: &Tree, comment: Comment) -> Option<Hint> {
    let mut words = comment.value(tree.source_text()).split(is_blank).filter(|word| !word.is_empty());
    if words.next()? != "istanbul" || words.next()? != "ignore" {
        return None;
    }
    // A reason may follow, as in `next: too rare`.
    match words.next()?.split(|character: char| !character.is_ascii_alphanumeric() && character != '_').next()? {
        "next" => Some(Hint::Next),
        "if" => Some(Hint::If),
        "else" => Some(Hint::Else),
        "file" => Some(Hint::File),
        _ => None,
    }
}
