//! The pipeline in stages, between which plugins in JavaScript look at the tree and edit it.
//!
//! The passes are the same as without plugins. If the plugins change nothing, so is the output, byte for byte.

use std::ops::Bound;

use shinar_ast::{Error, Tree};

use crate::context::Carried;
use crate::helpers::UsedHelper;
use crate::imports::Import;
use crate::pipeline::{finish, run_passes};
use crate::prelude::*;
use crate::trace::Tracer;
use crate::{File, Options, Phase, modules, types};

/// What every stage works on.
pub struct Subject<'a> {
    pub tree: &'a mut Tree,
    pub options: &'a Options,
    pub file: File<'a>,
    pub tracer: Tracer<'a>,
}

/// How far the pipeline has come with one file.
#[derive(Default)]
pub struct Stages {
    carried: Carried,
    done: Option<Phase>,
    /// The syntax that plugins have written since the passes last ran, and so is still to be lowered.
    unlowered: Features,
    /// The helpers that plugins have asked for, each after the variable that they use for it.
    requested_helpers: Vec<(String, String)>,
    /// The standard helpers whose declarations plugins have been shown, each after its variable.
    pub shown_helpers: Vec<(String, &'static str)>,
    /// Set while the tree is in the form that plugins see, and they have not edited it.
    revealed: Option<Revealed>,
    /// The helpers that are text, each with the same code as nodes.
    expansions: Vec<(NodeId, NodeId)>,
}

/// What it takes to undo [`Stages::reveal`].
struct Revealed {
    helpers: Vec<UsedHelper>,
    imports: Vec<Import>,
    /// How many statements they have become.
    prelude_len: usize,
}

/// What plugins have told Babel's scopes about imports. Babel goes by those scopes, and not by the tree. So by default, a use
/// that a plugin has removed still counts, and an import that one has added stays.
#[derive(Default)]
pub struct ScopeEdits {
    /// Whether they have had the program crawled again, after which only the tree counts.
    pub is_recounted: bool,
    /// The imports that they have declared to be in use.
    pub referenced: Vec<String>,
    /// The names that the source has imported, and that an import of theirs now declares.
    pub redeclared: Vec<String>,
}

impl Stages {
    /// Removes the imports that TypeScript drops, ahead of its other work. Gives the statements and specifiers that go.
    pub fn elide_imports(&mut self, subject: Subject, edits: &ScopeEdits) -> Result<Vec<NodeId>, Error> {
        self.with_context(subject, |_, cx, _| {
            let imports = |cx: &Context| -> Vec<NodeId> {
                let with_specifiers =
                    |import| std::iter::once(import).chain(cx.specifiers_if_any(import).iter().copied());
                types::imports_and_names(cx).0.into_iter().flat_map(with_specifiers).collect()
            };
            let before = imports(cx);
            cx.elided_imports = Some(types::elide_imports(cx, edits));
            let mut after = imports(cx).into_iter().peekable();
            let removed = before.into_iter().filter(|node| after.next_if_eq(node).is_none()).collect();
            cx.error.take().map_or(Ok(removed), Err)
        })
    }

    /// Notes that the tree has all the nodes of the source. Only the first call counts.
    pub fn start(&mut self, tree: &Tree) {
        self.carried.first_from_plugins.get_or_insert(tree.node_count());
    }

    /// How many of the tree's nodes are the source's own, unless a transform has run.
    pub fn source_nodes(&self) -> Option<usize> {
        self.carried.first_from_plugins.filter(|_| self.done.is_none())
    }

    /// Whether the transforms have asked for an import or a helper that is not in the tree yet.
    pub fn has_prelude(&self) -> bool {
        !self.carried.helpers.is_empty() || !self.carried.imports.is_empty()
    }

    /// Takes note of nodes that plugins have made or changed.
    pub fn note_edits(&mut self, tree: &Tree, edited: &[NodeId]) {
        self.unlowered |= edited.iter().map(|&node| tree.features_of_its_own(node)).collect();
        // Helpers and imports that plugins have had their hands on are ordinary code from now on.
        self.revealed = None;
        self.expansions.clear();
        self.carried.declared_helpers.clear();
    }

    /// Has the helper `name` declared as `variable`.
    pub fn request_helper(&mut self, variable: String, name: String) {
        self.requested_helpers.push((variable, name));
    }

    /// Runs the passes up to the end of a phase. Those that have run already do so again for what plugins have written.
    pub fn run(&mut self, subject: Subject, through: Phase) -> Result<(), Error> {
        self.with_context(subject, |this, cx, tracer| {
            this.conceal(cx);
            for (variable, name) in std::mem::take(&mut this.requested_helpers) {
                cx.provide_helper(&variable, &name);
            }
            let unlowered = std::mem::take(&mut this.unlowered);
            if let Some(done) = this.done.filter(|_| !unlowered.is_empty()) {
                lower_again(cx, done, unlowered, tracer)?;
            }
            let from = this.done.map_or(Bound::Unbounded, Bound::Excluded);
            run_passes(cx, (from, Bound::Included(through)), |cx, pass| tracer.run_pass(cx, pass))?;
            this.done = this.done.max(Some(through));
            cx.first_unlowered = cx.node_count();
            Ok(())
        })
    }

    /// Gives the tree the form that plugins see: it has its imports and helpers, those are nodes and not text, and
    /// every variable has its final name.
    pub fn reveal(&mut self, subject: Subject) {
        if self.revealed.is_some() {
            return;
        }
        self.with_context(subject, |this, cx, _| {
            let (helpers, imports) = (cx.helpers.clone(), cx.imports.clone());
            this.revealed = Some(Revealed { helpers, imports, prelude_len: finish(cx) });
            this.shown_helpers.extend(cx.declared_standard_helpers());
            for text in cx.declared_helpers.iter().map(|helper| helper.declaration).collect::<Vec<_>>() {
                if this.expansions.iter().all(|&(known, _)| known != text) {
                    this.expansions.push((text, cx.parse_helper(text)));
                }
            }
            this.expansions.iter().for_each(|&(text, nodes)| exchange(cx, text, nodes));
            cx.first_unlowered = cx.node_count();
        });
    }

    /// Leaves the tree fit to print, once [`Stages::run`] has gone through all phases.
    pub fn finish(&mut self, subject: Subject) -> Result<(), Error> {
        self.with_context(subject, |_, cx, tracer| tracer.finish(cx))
    }

    /// Undoes [`Stages::reveal`], if plugins have changed nothing since.
    fn conceal(&mut self, cx: &mut Context) {
        let Some(Revealed { helpers, imports, prelude_len }) = self.revealed.take() else { return };
        let is_to_convert = self.done < Some(Phase::Modules) && modules::is_converted(cx);
        if is_to_convert && prelude_len == 0 && !self.expansions.is_empty() {
            // These helpers cannot be taken out again, so the conversion has to see them as the functions that they are.
            self.expansions.clear();
            cx.declared_helpers.clear();
            return cx.unlink_symbols();
        }
        self.expansions.iter().for_each(|&(text, nodes)| exchange(cx, nodes, text));
        // Each format of modules has its own place and form for these.
        if is_to_convert && prelude_len > 0 {
            let (root, rest) = (cx.root(), cx.statements(cx.root())[prelude_len..].to_vec());
            cx.set_statements(root, &rest);
            (cx.helpers, cx.imports) = (helpers, imports);
        }
    }

    fn with_context<T>(&mut self, subject: Subject, work: impl FnOnce(&mut Self, &mut Context, &mut Tracer) -> T) -> T {
        let Subject { tree, options, file, mut tracer } = subject;
        let mut cx = Context::resume(tree, options, file, std::mem::take(&mut self.carried));
        let result = work(self, &mut cx, &mut tracer);
        self.carried = cx.suspend();
        result
    }
}

fn exchange(cx: &mut Context, old: NodeId, new: NodeId) {
    if cx.is_in_program(old) {
        cx.replace(old, new);
    }
}

/// Runs the passes that want the syntax which plugins have written, or that which other passes make of it.
fn lower_again(cx: &mut Context, done: Phase, mut unlowered: Features, tracer: &mut Tracer) -> Result<(), Error> {
    use Transform::*;
    // What is made for the file as a whole is not made twice. CommonJS alone can take in further imports.
    let is_once = |transform: &Transform| {
        matches!(transform, ReactRefresh | JestHoist | StrictMode | ModulesAmd | ModulesUmd | ModulesSystemjs)
    };
    run_passes(cx, ..=done, |cx, pass| {
        let wants = if pass.serves == [ModulesCommonjs] { Features::MODULE } else { pass.wants };
        if !unlowered.intersects(wants) || pass.serves.iter().any(is_once) {
            return Ok(());
        }
        let count = cx.node_count();
        tracer.run_pass(cx, pass)?;
        unlowered |= cx.nodes_since(count).map(|node| cx.features_of_its_own(node)).collect();
        Ok(())
    })
}
