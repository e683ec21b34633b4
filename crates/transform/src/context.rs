//! What a transform works with: the tree, its options, and the means to add helpers and report errors.

use std::borrow::{Borrow, BorrowMut, Cow};
use std::ops::{Deref, DerefMut};

use shinar_ast::{Error, NodeId, Tree, Visitor};

use crate::helpers::{DeclaredHelper, UsedHelper};
use crate::imports::Import;
use crate::types::ElidedImports;
use crate::{Assumptions, File, Options, Transform};

/// Declares the fields that outlast a stage of the pipeline, both in [`Context`] and in [`Carried`].
macro_rules! context {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// Derefs to the [`Tree`].
        pub(crate) struct Context<'a> {
            pub tree: &'a mut Tree,
            pub options: &'a Options,
            pub file: File<'a>,
            pub error: Option<Error>,
            /// The items of the lists that templates are making, innermost last.
            pub items_made: Vec<NodeId>,
            $($(#[$doc])* pub $field: $type,)*
        }

        /// What a [`Context`] knows of a file apart from its tree, while plugins have that.
        #[derive(Default)]
        pub(crate) struct Carried {
            $(pub $field: $type,)*
        }

        impl<'a> Context<'a> {
            pub fn resume(tree: &'a mut Tree, options: &'a Options, file: File<'a>, carried: Carried) -> Self {
                Self { tree, options, file, error: None, items_made: Vec::new(), $($field: carried.$field,)* }
            }

            pub fn suspend(self) -> Carried {
                Carried { $($field: self.$field,)* }
            }
        }
    };
}

context! {
    /// The helpers that are used, and not yet in the tree.
    helpers: Vec<UsedHelper>,
    declared_helpers: Vec<DeclaredHelper>,
    /// Set once the list of a module's dependencies is closed.
    must_inline_helpers: bool,
    /// The imports that are needed, and not yet in the tree.
    imports: Vec<Import>,
    /// The modules that are imported for their effect, whether in the tree or not yet.
    effects: Vec<String>,
    elided_imports: Option<ElidedImports>,
    /// The index of the first node that is not the source's, if there are plugins.
    first_from_plugins: Option<usize>,
    /// The index of the first node that no earlier stage has lowered.
    first_unlowered: usize,
    /// Whether a trace has reported a pass yet.
    has_traced: bool,
}

impl<'a> Context<'a> {
    pub fn new(tree: &'a mut Tree, options: &'a Options, file: File<'a>) -> Self {
        Self::resume(tree, options, file, Carried::default())
    }

    pub fn is_enabled(&self, transform: Transform) -> bool {
        self.options.transforms.contains(transform)
    }

    /// Whether `transform` may assume any of `assumptions`.
    pub fn assumes(&self, transform: Transform, assumptions: Assumptions) -> bool {
        self.options.assumptions.get(&transform).is_some_and(|granted| granted.intersects(assumptions))
    }

    /// Walks the whole program.
    pub fn visit(&mut self, mut visitor: impl Visitor<Self>) {
        shinar_ast::walk(self, self.tree.root(), &mut visitor);
    }

    /// Walks the whole program, and calls `exit` after the children of each node that contains one of `wants`.
    pub fn on_exit(&mut self, wants: shinar_ast::Features, exit: impl FnMut(&mut Self, NodeId)) {
        self.on_exit_within(self.tree.root(), wants, exit);
    }

    /// [`Context::on_exit`] for one subtree. Gives the node that then stands in its place.
    pub fn on_exit_within(
        &mut self,
        root: NodeId,
        wants: shinar_ast::Features,
        exit: impl FnMut(&mut Self, NodeId),
    ) -> NodeId {
        struct OnExit<F>(shinar_ast::Features, F);
        impl<C, F: FnMut(&mut C, NodeId)> Visitor<C> for OnExit<F> {
            fn wants(&self) -> shinar_ast::Features {
                self.0
            }

            fn exit(&mut self, cx: &mut C, node: NodeId) {
                (self.1)(cx, node);
            }
        }
        shinar_ast::walk(self, root, &mut OnExit(wants, exit))
    }

    /// Refuses a tree in which a plugin has put `node` where it cannot stand.
    pub fn report_misplaced(&mut self, node: NodeId) {
        self.report(node, self.misplaced(node).message);
    }

    /// Refuses the file. The current pass goes on, and the first error is the one reported.
    pub fn report(&mut self, node: NodeId, message: impl Into<Cow<'static, str>>) {
        let placed =
            std::iter::once(node).chain(self.ancestors(node)).map(|node| self.span(node)).find(|span| !span.is_none());
        self.error.get_or_insert_with(|| Error::new(placed.unwrap_or_default(), message));
    }
}

impl Deref for Context<'_> {
    type Target = Tree;

    fn deref(&self) -> &Tree {
        self.tree
    }
}

impl DerefMut for Context<'_> {
    fn deref_mut(&mut self) -> &mut Tree {
        self.tree
    }
}

impl Borrow<Tree> for Context<'_> {
    fn borrow(&self) -> &Tree {
        self.tree
    }
}

impl BorrowMut<Tree> for Context<'_> {
    fn borrow_mut(&mut self) -> &mut Tree {
        self.tree
    }
}
