//! A file that plugins in JavaScript work on. Its tree stays here, and `js/host` takes it from stage to stage.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use shinar_ast::{Error, Features, Flags, Kind, Op, Span, Tree, with_deep_stack};
use shinar_bridge::{Edits, Kinds, Mirror, Records};
use shinar_config::Plan;
use shinar_transform::{Coverage, CoverageOptions, File, Phase, ScopeEdits, Stages, Subject, Tracer, Transform};

use crate::compile::print;
use crate::guard::EditedBy;
use crate::inspect::{bridge_options, view_options};
use crate::{Diagnostic, Output, Source, Stage, Trace};

/// With more nodes than this, what only the plugins have needed is freed before the output takes its memory.
const MAX_KEPT_NODES: usize = 1 << 17;

/// The names of a [`Source`], owned.
#[derive(Clone, Debug, Default)]
pub struct SourceNames {
    pub path: Option<PathBuf>,
    pub relative_path: Option<String>,
    pub name_in_map: Option<String>,
}

impl SourceNames {
    pub fn of<'a>(&'a self, text: &'a str) -> Source<'a> {
        let (relative_path, name_in_map) = (self.relative_path.as_deref(), self.name_in_map.as_deref());
        Source { text, path: self.path.as_deref(), relative_path, name_in_map }
    }
}

/// It serves one file after another, and reuses its memory.
#[derive(Default)]
pub struct Hosted {
    plan: Arc<Plan>,
    names: SourceNames,
    tree: Tree,
    /// The source with its types, while `tree` has none.
    view: Tree,
    mirror: Mirror,
    stages: Stages,
    edited_by: EditedBy,
    coverage: Option<Coverage>,
    pub module_id: Option<String>,
    /// Set if the steps are to be recorded.
    pub trace: Option<Trace>,
}

impl Hosted {
    /// Starts on another file.
    pub fn open(&mut self, plan: Arc<Plan>, names: SourceNames) {
        self.module_id = plan.module_id(names.path.as_deref(), names.relative_path.as_deref());
        (self.plan, self.names, self.stages, self.trace) = (plan, names, Stages::default(), None);
        self.edited_by = EditedBy::Transforms;
        self.coverage = None;
        self.mirror.reset();
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn text(&self) -> &str {
        self.tree.original_text()
    }

    /// What has been written for JavaScript last.
    pub fn records_mut(&mut self) -> &mut Records {
        &mut self.mirror.records
    }

    /// Parses a source, and writes its objects. Nothing is to be compiled.
    pub fn parse_only(&mut self, text: &str, known_shapes: usize) -> Result<(), Diagnostic> {
        with_deep_stack(|| self.write_view(text, false, known_shapes))
    }

    /// Parses a source for compiling, and writes its objects.
    ///
    /// With `wanted`, the plugins do nothing but visit those kinds. If neither the source nor the transforms have one,
    /// it writes nothing and gives `false`. The tree is then ready for [`Hosted::finish`].
    pub fn parse(&mut self, text: &str, wanted: Option<&Kinds>, known_shapes: usize) -> Result<bool, Diagnostic> {
        with_deep_stack(|| {
            self.parse_tree(text)?;
            if let Some(wanted) = wanted.filter(|wanted| !self.may_have(wanted)) {
                let is_compiled = self.run_stages(Phase::Modules).is_ok();
                if is_compiled && !self.may_have(wanted) && !self.stages.has_prelude() {
                    return Ok(false);
                }
                self.stages = Stages::default();
                self.parse_tree(text)?;
            }
            let Plan { parser, ast, .. } = &*self.plan;
            let has_types = self.has_types_to_strip();
            if has_types && parser.drop_types || ast.tokens || ast.parenthesized_expressions {
                self.write_view(text, true, known_shapes)?;
            } else {
                let stripped = has_types.then_some(&self.tree);
                self.mirror.write_file(&self.tree, stripped, None, &bridge_options(&self.plan), known_shapes);
            }
            Ok(true)
        })
    }

    /// Whether a walk over the objects may meet a node of a `wanted` kind, or a type to erase.
    pub fn is_worth_walking(&self, wanted: &Kinds) -> bool {
        self.has_types_to_strip() || self.may_have(wanted)
    }

    /// Starts with no nodes, for a tree that another parser has made of `text`. All of it then comes as edits.
    pub fn start_empty(&mut self, text: &str) {
        let mut source = self.tree.begin_parse();
        source.push_str(text);
        self.tree.dialect = self.plan.parser.dialect();
        let root = self.tree.add_empty(Kind::Program, Op::Module, Flags::empty(), Span::NONE);
        self.tree.finish_parse(source, root);
    }

    /// Applies the edits of plugins, and tells whether they have changed anything.
    pub fn apply(&mut self, edits: &Edits) -> Result<bool, Diagnostic> {
        let edited = with_deep_stack(|| self.mirror.apply(&mut self.tree, edits)).map_err(self.blame())?;
        if !edited.is_empty() {
            self.edited_by = EditedBy::Plugins;
            self.stages.note_edits(&self.tree, &edited);
        }
        self.stages.start(&self.tree);
        Ok(!edited.is_empty())
    }

    /// Keeps the transforms from giving `name` to a variable of their own.
    pub fn reserve_name(&mut self, name: &str) {
        self.tree.names.intern(name);
    }

    /// See [`Stages::request_helper`].
    pub fn request_helper(&mut self, variable: String, name: String) {
        self.stages.request_helper(variable, name);
    }

    /// See [`Stages::shown_helpers`].
    pub fn shown_helpers(&self) -> &[(String, &'static str)] {
        &self.stages.shown_helpers
    }

    /// See [`Stages::elide_imports`]. It gives the numbers of the objects, which the caller takes out of its tree.
    pub fn elide_imports(&mut self, edits: &ScopeEdits) -> Result<Vec<u32>, Diagnostic> {
        let removed = with_deep_stack(|| self.with_stages(|stages, subject| stages.elide_imports(subject, edits)));
        Ok(removed.map_err(self.blame())?.into_iter().map(|node| self.mirror.number_of(node)).collect())
    }

    /// Puts in the counters of coverage, unless the tree is no longer the source with its types. See [`Coverage::count`].
    pub fn count(&mut self, options: CoverageOptions) -> Option<&Coverage> {
        // Istanbul does not see the hints in comments that are not attached to nodes.
        let has_hidden_hints = self.plan.ast.detach_comments && self.text().contains("istanbul");
        let source_nodes = self.stages.source_nodes().filter(|_| !self.plan.parser.drop_types && !has_hidden_hints)?;
        self.mirror.fall_behind(&self.tree);
        self.coverage = with_deep_stack(|| Coverage::count(&mut self.tree, options, source_nodes));
        if self.coverage.is_none() {
            self.mirror.stay_in_step();
        }
        self.coverage.as_ref()
    }

    /// Runs the transforms up to the end of a phase.
    pub fn run(&mut self, through: Phase) -> Result<(), Diagnostic> {
        self.mirror.fall_behind(&self.tree);
        with_deep_stack(|| self.run_stages(through))
    }

    /// See [`Mirror::write_changes`].
    pub fn write_changes(&mut self, wanted: &Kinds, is_needed: bool, known_shapes: usize) -> bool {
        with_deep_stack(|| {
            self.with_stages(Stages::reveal);
            self.mirror.write_changes(&self.tree, wanted, is_needed, &bridge_options(&self.plan), known_shapes)
        })
    }

    /// Frees what only the plugins have needed if the file is large, and tells whether it has. Only [`Hosted::finish`]
    /// may follow.
    pub fn free_large_mirror(&mut self) -> bool {
        let is_large = self.tree.node_count() > MAX_KEPT_NODES;
        if is_large {
            (self.mirror, self.view) = Default::default();
        }
        is_large
    }

    /// Runs the transforms that are left, and prints the tree as `plan` says.
    pub fn finish(&mut self, plan: &Plan) -> Result<Output, Diagnostic> {
        with_deep_stack(|| {
            self.run_stages(Phase::Modules)?;
            self.with_stages(Stages::finish).map_err(self.blame())?;
            self.coverage.take().inspect(|coverage| coverage.finish(&mut self.tree));
            print(&self.tree, self.names.of(self.text()), plan, self.edited_by)
        })
    }

    /// The code of the tree as it is now, for a trace.
    pub fn draft(&self) -> Result<String, Diagnostic> {
        let printed = with_deep_stack(|| shinar_printer::print(&self.tree, Default::default()));
        Ok(printed.map_err(self.blame())?.code)
    }

    /// Adds a step to the trace: that of the plugin with this index, or else the removal of types.
    pub fn record(&mut self, plugin: Option<(usize, &str)>, time: Duration, code: &str) {
        let (Some(trace), plan) = (&mut self.trace, &*self.plan) else { return };
        match plugin {
            Some((index, name)) => trace.record(name, || plan.reason_for_plugin(index), time, code),
            None => {
                let strips = [Transform::TypeScript, Transform::FlowStripTypes];
                let enabled = strips.into_iter().filter(|&strip| plan.transform.transforms.contains(strip));
                match enabled.collect::<shinar_transform::Transforms>() {
                    enabled if enabled.is_empty() => trace.start(code),
                    enabled => trace.record_work(shinar_transform::Work::Transforms(enabled), plan, time, code),
                }
            }
        }
    }

    fn parse_tree(&mut self, text: &str) -> Result<(), Diagnostic> {
        let parsed = shinar_parser::parse(text, &self.plan.parser, &mut self.tree);
        parsed.map_err(Diagnostic::of(Stage::Parse, self.names.of(text)))?;
        self.stages.start(&self.tree);
        Ok(())
    }

    /// Writes the objects of the source as Babel's parser makes them. If `is_mirrored`, they stand for nodes of `tree`.
    fn write_view(&mut self, text: &str, is_mirrored: bool, known_shapes: usize) -> Result<(), Diagnostic> {
        let (plan, has_tokens) = (&*self.plan, self.plan.ast.tokens);
        let parsed = shinar_parser::parse(text, &view_options(plan, has_tokens), &mut self.view);
        let tokens = parsed.map_err(Diagnostic::of(Stage::Parse, self.names.of(text)))?;
        let (stripped, tokens) = (is_mirrored.then_some(&self.tree), has_tokens.then_some(&tokens[..]));
        self.mirror.write_file(&self.view, stripped, tokens, &bridge_options(plan), known_shapes);
        Ok(())
    }

    fn has_types_to_strip(&self) -> bool {
        self.plan.strips_types()
            && (self.tree.contains(self.tree.root(), Features::TYPES) || !self.tree.erased.is_empty())
    }

    /// Whether the arena has had a node of one of these kinds, or the parser may have dropped one.
    fn may_have(&self, wanted: &Kinds) -> bool {
        let wants_types = || Kind::ALL.iter().any(|&kind| kind.is_type_syntax() && wanted.contains(kind));
        self.tree.all_nodes().any(|node| wanted.contains(self.tree.kind(node)))
            || !self.tree.erased.is_empty() && wants_types()
            || self.plan.ast.parenthesized_expressions
    }

    fn run_stages(&mut self, through: Phase) -> Result<(), Diagnostic> {
        if let Some(coverage) = &mut self.coverage {
            coverage.declare(&mut self.tree);
        }
        self.with_stages(|stages, subject| stages.run(subject, through)).map_err(self.blame())
    }

    fn with_stages<T>(&mut self, work: impl FnOnce(&mut Stages, Subject) -> T) -> T {
        let Self { plan, names, tree, stages, trace, module_id, .. } = self;
        let (plan, path) = (&**plan, names.path.as_deref());
        let mut report =
            trace.as_mut().map(|trace| move |work, time, code: String| trace.record_work(work, plan, time, &code));
        let tracer = Tracer { report: report.as_mut().map(|report| report as _) };
        let file = File { path, module_id: module_id.as_deref() };
        work(stages, Subject { tree, options: &plan.transform, file, tracer })
    }

    fn blame(&self) -> impl FnOnce(Error) -> Diagnostic {
        Diagnostic::of(Stage::Transform, self.names.of(self.text()))
    }
}
