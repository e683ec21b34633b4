//! Edits so small that the printer can still copy the code around them.
//!
//! An ordinary edit marks every ancestor as changed, and each of those is then printed from its fields. The edits here
//! change the tree in the same way, but leave that mark off. In its place they list a patch, such as `var` for the `const`
//! at some position, which the printer applies as it copies.

use crate::{Features, Flags, Name, NodeId, Op, Span, Tree, names};

/// Text to print in place of a range of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    pub span: Span,
    pub text: Name,
}

impl Tree {
    /// In no particular order. A node that has been duplicated may have its patch more than once.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// Whether the printer would copy a node. A patch goes by position, so it cannot be used once a plugin has put the
    /// same source in two places, where it may mean different things.
    #[inline]
    pub fn can_patch(&self, node: NodeId) -> bool {
        !self.contains(node, Features::CHANGED) && !self.has_shared_source
    }

    /// Makes a `let` or `const` a `var`.
    pub fn set_keyword_to_var(&mut self, declaration: NodeId) {
        // The printer may have to move a comment from the declaration to its function.
        if !self.can_patch(declaration) || self.contains(declaration, Features::FUNCTION) {
            return self.set_op(declaration, Op::Var);
        }
        let (start, keyword) = (self.span(declaration).start, self.op(declaration).as_str());
        self.patches.push(Patch { span: Span::new(start, start + keyword.len() as u32), text: names::VAR });
        self.node_mut(declaration).op = Op::Var;
        self.spread_upward(declaration, Features::VAR);
    }

    /// Removes the comma after `last`, which is the last argument or parameter of `node`.
    pub fn remove_trailing_comma(&mut self, node: NodeId, last: NodeId) {
        let end = self.span(last).end;
        if !self.can_patch(node) || self.source.as_bytes().get(end as usize) != Some(&b',') {
            return self.remove_flags(node, Flags::TRAILING_COMMA);
        }
        self.patches.push(Patch { span: Span::new(end, end + 1), text: Name::NONE });
        self.node_mut(node).flags -= Flags::TRAILING_COMMA;
    }

    /// [`Tree::replace`], for a child of a node that passes [`Tree::can_patch`]. `text` has to spell `new`, and to mean
    /// the same in the place of `old`. `new` must have no features that a later pass looks for.
    pub fn replace_by_patch(&mut self, old: NodeId, new: NodeId, text: Name) {
        let (place, span) = (self.place_of(old), self.span(old));
        debug_assert!(self.can_patch(place.parent));
        self.patches.push(Patch { span, text });
        self.write_place(place, new);
        let new = self.node_mut(new);
        (new.parent, new.span) = (place.parent, span);
    }
}
