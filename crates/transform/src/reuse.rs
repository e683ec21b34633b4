//! Evaluate once, use twice.

use shinar_ast::Name;

use crate::polyfills::may_have_imported_members;
use crate::prelude::*;

/// A value that is evaluated by `first`, and can then be had any number of times from [`Reused::again`].
#[derive(Clone, Copy)]
pub(crate) struct Reused {
    pub first: NodeId,
    later: NodeId,
}

impl Reused {
    pub fn again(self, cx: &mut Context) -> NodeId {
        cx.duplicate(self.later)
    }
}

impl Context<'_> {
    /// For a value that is used again before any of the program's own code can run, as in `a == null ? b : a`.
    /// A variable of the file serves as it is.
    pub fn reuse_at_once(&mut self, value: NodeId) -> Reused {
        if self.is_local_variable(value) { self.as_it_is(value) } else { self.reuse(value) }
    }

    /// For a value that is used again later. It gets a temporary, unless nothing can change it in between.
    pub fn reuse(&mut self, value: NodeId) -> Reused {
        if self.is_constant(value) {
            return self.as_it_is(value);
        }
        let temporary = self.tree.temporary(self.name_hint(value));
        let (target, later) = (self.reference(temporary), self.reference(temporary));
        Reused { first: self.assign(target, value), later }
    }

    /// A variable or member twice over: the first evaluates its object and key, and the second only reads them again.
    pub fn reuse_target(&mut self, target: NodeId) -> (NodeId, NodeId) {
        if self.kind(target) != Kind::MemberExpression {
            return (target, self.duplicate(target));
        }
        let (object, key, flags) = (self.object(target), self.property(target), self.flags(target) & Flags::COMPUTED);
        let object = self.reuse(object);
        let key = if flags.is_empty() { self.as_it_is(key) } else { self.reuse(key) };
        let first = self.add(MemberExpression { object: object.first, property: key.first }.flags(flags));
        (first, self.add(MemberExpression { object: object.later, property: key.later }.flags(flags)))
    }

    fn as_it_is(&mut self, value: NodeId) -> Reused {
        Reused { first: value, later: self.duplicate(value) }
    }

    /// Whether reading an expression runs no code, and always gives the same value.
    pub fn is_constant(&self, node: NodeId) -> bool {
        match self.kind(node) {
            Kind::ThisExpression | Kind::Super => true,
            Kind::Identifier => {
                let binding = self.binding(self.symbol(node));
                // A `var` may be assigned by its declaration at any time, and an import by its module.
                let may_change =
                    matches!(binding.kind, BindingKind::Var | BindingKind::Import | BindingKind::Generated);
                self.symbol(node).is_local() && !binding.is_reassigned && !may_change
                    || may_have_imported_members(self, node)
            }
            kind => kind.is_primitive(),
        }
    }

    /// Whether it makes no difference when an expression is evaluated: it is constant, or only makes a new object.
    pub fn is_inert(&self, node: NodeId) -> bool {
        let are_inert = |parts: &[NodeId]| parts.iter().all(|&part| self.is_inert(part));
        match self.kind(node) {
            _ if self.has(node, Flags::COMPUTED) => false,
            Kind::ArrayExpression => are_inert(self.elements(node)),
            Kind::ObjectExpression => are_inert(self.properties(node)),
            Kind::ObjectProperty => self.is_inert(self.value(node)),
            kind => node.is_none() || kind.is_function() || self.is_constant(node),
        }
    }

    /// Whether an identifier is a variable of the file, and so cannot be a getter of the global object.
    /// Where symbols are not linked, a declaration of its name anywhere in the file counts.
    pub fn is_local_variable(&self, node: NodeId) -> bool {
        self.kind(node) == Kind::Identifier
            && match self.symbol(node) {
                Symbol::UNLINKED => self.names.declarations(self.name(node)) > 0,
                symbol => symbol.is_local(),
            }
    }

    /// A word to name a temporary after.
    pub fn name_hint(&self, mut node: NodeId) -> Name {
        for _ in 0..4 {
            node = match self.kind(node) {
                Kind::Identifier | Kind::IdentifierName => return self.name(node),
                Kind::PrivateName => self.id(node),
                kind if kind.is_call() => self.callee(node),
                kind if kind.is_member() && self.has(node, Flags::COMPUTED) => self.object(node),
                kind if kind.is_member() => self.property(node),
                _ => break,
            };
        }
        names::REF
    }
}
