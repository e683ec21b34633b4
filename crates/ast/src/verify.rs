//! The guard on edits: what a tree keeps up to date must agree with what can be derived from it afresh.

use rustc_hash::FxHashSet;

use crate::scope::find_broken_link;
use crate::{Error, Features, Flags, Kind, NodeId, Symbol, Tree};

impl Tree {
    /// Checks that no node is shared, that parents and features are right, that whatever the printer would copy is
    /// in place, and that every identifier is in the scope of its variable. Debug builds run it after every pass.
    /// `pending` are variables whose declarations are still to be added.
    pub fn verify(&self, pending: &[Symbol]) -> Result<(), Error> {
        let mut seen = vec![false; self.nodes.len()];
        let patched: FxHashSet<_> = self.patches.iter().map(|patch| patch.span.start).collect();
        let mut unvisited = vec![self.root()];
        while let Some(node) = unvisited.pop() {
            if std::mem::replace(&mut seen[node.index()], true) {
                return Err(self.describe_fault(node, "has two parents"));
            }
            if self.kind(node) == Kind::Splice || self.has(node, Flags::ON_PATH | Flags::SPLICED) {
                return Err(self.describe_fault(node, "is left over from a walk"));
            }
            let mut missing = self.derive_features(node) - self.features(node);
            if missing.contains(Features::CHANGED) {
                let is_copyable =
                    |child| !self.contains(child, Features::CHANGED) || patched.contains(&self.span(child).start);
                missing -= Features::CHANGED;
                self.for_each_child(node, |child| {
                    missing.set(Features::CHANGED, missing.contains(Features::CHANGED) || !is_copyable(child))
                });
            }
            if !missing.is_empty() {
                return Err(self.describe_fault(node, &format!("lacks {missing:?}")));
            }
            let first_child = unvisited.len();
            self.for_each_child(node, |child| unvisited.push(child));
            for &child in &unvisited[first_child..] {
                if self.parent(child) != node {
                    return Err(self.describe_fault(
                        child,
                        &format!("is in a {:?}, but was last given to another", self.kind(node)),
                    ));
                }
                if !self.contains(node, Features::CHANGED) && !self.span(node).contains(self.span(child)) {
                    return Err(
                        self.describe_fault(child, &format!("lies outside its unchanged {:?}", self.kind(node)))
                    );
                }
            }
        }
        match find_broken_link(self, self.symbols.may_clash, pending) {
            Some(identifier) => Err(self.describe_fault(identifier, "is out of reach of its variable")),
            None => Ok(()),
        }
    }

    fn describe_fault(&self, node: NodeId, complaint: &str) -> Error {
        Error::new(self.span(node), format!("{:?} {} {complaint}", self.kind(node), self.name_text(node)))
    }
}
