//! Text to tree to text.

use std::cell::Cell;
use std::path::Path;

use shinar_ast::{Op, Tree, with_deep_stack};
use shinar_config::Plan;
use shinar_transform::{Coverage, CoverageOptions};

use crate::guard::EditedBy;
use crate::source_map::drop_old_link;
use crate::{Diagnostic, SourceMap, Stage};

/// The text of a file, and what it is called.
#[derive(Clone, Copy, Debug, Default)]
pub struct Source<'a> {
    pub text: &'a str,
    /// An absolute path.
    pub path: Option<&'a Path>,
    /// Babel's `filenameRelative`, from which the id of a module is made.
    pub relative_path: Option<&'a str>,
    /// What a source map calls the file, in place of [`Plan::source_file_name`].
    pub name_in_map: Option<&'a str>,
}

impl<'a> Source<'a> {
    /// A text that is from no file.
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }
}

#[derive(Debug)]
pub struct Output {
    /// Ends without a line break. For an inline source map, add [`SourceMap::inline_comment`].
    pub code: String,
    pub map: Option<SourceMap>,
    /// Whether the code is an ES module.
    pub is_module: bool,
}

pub fn compile(source: Source, plan: &Plan) -> Result<Output, Diagnostic> {
    with_tree(|tree| {
        shinar_parser::parse(source.text, &plan.parser, tree).map_err(Diagnostic::of(Stage::Parse, source))?;
        transform(tree, source, plan)?;
        print(tree, source, plan, EditedBy::Transforms)
    })
}

/// Compiles with a plugin, which may edit the tree before the transforms do. Types that the plan strips are gone by then.
pub fn compile_with(source: Source, plan: &Plan, plugin: impl FnOnce(&mut Tree)) -> Result<Output, Diagnostic> {
    with_tree(|tree| {
        shinar_parser::parse(source.text, &plan.parser, tree).map_err(Diagnostic::of(Stage::Parse, source))?;
        plugin(tree);
        transform(tree, source, plan)?;
        print(tree, source, plan, EditedBy::Plugins)
    })
}

/// Compiles with the counters of babel-plugin-istanbul. It gives `None` where [`Coverage::count`] does.
pub fn compile_with_coverage(
    source: Source,
    plan: &Plan,
    options: CoverageOptions,
) -> Result<Option<(Output, Coverage)>, Diagnostic> {
    with_tree(|tree| {
        let parser = shinar_parser::Options { drop_types: false, ..plan.parser };
        shinar_parser::parse(source.text, &parser, tree).map_err(Diagnostic::of(Stage::Parse, source))?;
        let Some(mut coverage) = Coverage::count(tree, options, tree.node_count()) else { return Ok(None) };
        coverage.declare(tree);
        transform(tree, source, plan)?;
        coverage.finish(tree);
        Ok(Some((print(tree, source, plan, EditedBy::Transforms)?, coverage)))
    })
}

fn transform(tree: &mut Tree, source: Source, plan: &Plan) -> Result<(), Diagnostic> {
    let module_id = plan.module_id(source.path, source.relative_path);
    let file = shinar_transform::File { path: source.path, module_id: module_id.as_deref() };
    shinar_transform::transform(tree, &plan.transform, file).map_err(Diagnostic::of(Stage::Transform, source))
}

pub(crate) fn print(tree: &Tree, source: Source, plan: &Plan, edited_by: EditedBy) -> Result<Output, Diagnostic> {
    if cfg!(debug_assertions) {
        crate::guard::check_copying(tree, &plan.parser, edited_by);
    }
    let mut printed = shinar_printer::print_marked(tree, plan.printer, &plan.marks)
        .map_err(Diagnostic::of(Stage::Transform, source))?;
    drop_old_link(&mut printed.code, tree);
    let map = printed.mappings.map(|mappings| SourceMap::new(mappings, source, plan));
    Ok(Output { code: printed.code, map, is_module: tree.op(tree.root()) == Op::Module })
}

/// Lends out this thread's tree, whose memory serves one file after another, on a stack that any input fits.
pub(crate) fn with_tree<T>(work: impl FnOnce(&mut Tree) -> T) -> T {
    thread_local! {
        static TREE: Cell<Option<Box<Tree>>> = const { Cell::new(None) };
    }
    let mut tree = TREE.take().unwrap_or_default();
    let result = with_deep_stack(|| work(&mut tree));
    TREE.set(Some(tree));
    result
}
