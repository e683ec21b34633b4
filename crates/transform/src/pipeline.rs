//! The order of the transforms. Each may write syntax that a later one lowers, and none that an earlier one would.

use std::sync::LazyLock;

use shinar_ast::{Error, Tree};

use crate::context::Context;
use crate::{
    File, Options, Transform, Transforms, classes, coroutines, functions, jest, literals, modules, operators, patterns,
    polyfills, react, scoping, types,
};

/// One walk, or a few, over the parts of the program that have certain syntax.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    /// It runs if any of these is enabled. With none it always runs, and decides for itself.
    pub serves: &'static [Transform],
    /// It runs if the program has any of these.
    pub wants: shinar_ast::Features,
    /// Whether it moves code between scopes or asks about variables, so that identifiers must be linked first.
    pub needs_symbols: bool,
    pub run: fn(&mut Context),
}

const ORDER: &[&[Pass]] = &[
    // What quotes the source.
    react::refresh::PASSES,
    // What is not JavaScript. Jest's check of variables has to meet no types, and none that JSX brings.
    types::PASSES,
    jest::PASSES,
    react::PASSES,
    // What has to see the program as it was written.
    polyfills::SOURCE_PASSES,
    scoping::SOURCE_PASSES,
    // Statements and classes, which move whole bodies.
    coroutines::USING_PASSES,
    classes::PASSES,
    operators::PASSES,
    coroutines::ASYNC_PASSES,
    // ES2015, and object rest and spread.
    functions::PASSES,
    patterns::PASSES,
    scoping::PASSES,
    literals::PASSES,
    functions::NAMING_PASSES,
    // Generators need all other syntax gone from their bodies.
    coroutines::GENERATOR_PASSES,
    // What has to see the code that the others wrote.
    polyfills::OUTPUT_PASSES,
    modules::PASSES,
];

/// Runs the enabled transforms on a parsed file, and leaves the tree fit to print.
pub fn transform(tree: &mut Tree, options: &Options, file: File) -> Result<(), Error> {
    let mut cx = Context::new(tree, options, file);
    run_passes(&mut cx, run_pass)?;
    finish(&mut cx);
    Ok(())
}

/// Calls `run` with each pass that has work to do.
pub(crate) fn run_passes(
    cx: &mut Context,
    mut run: impl FnMut(&mut Context, &Pass) -> Result<(), Error>,
) -> Result<(), Error> {
    let options = cx.options;
    cx.link_requested_helpers();
    static PASSES: LazyLock<Vec<(Transforms, &Pass)>> = LazyLock::new(|| {
        ORDER.iter().copied().flatten().map(|pass| (pass.serves.iter().copied().collect(), pass)).collect()
    });
    for &(serves, pass) in &*PASSES {
        if !serves.is_empty() && !serves.intersects(options.transforms) || !cx.contains(cx.root(), pass.wants) {
            continue;
        }
        run(cx, pass)?;
        verify(cx, pass.serves);
    }
    Ok(())
}

pub(crate) fn run_pass(cx: &mut Context, pass: &Pass) -> Result<(), Error> {
    if pass.needs_symbols {
        cx.ensure_symbols();
    }
    (pass.run)(cx);
    cx.error.take().map_or(Ok(()), Err)
}

pub(crate) fn finish(cx: &mut Context) {
    add_prelude(cx);
    if functions::surrendered_names::restore(cx) {
        add_prelude(cx);
    }
    verify(cx, &[]);
}

fn add_prelude(cx: &mut Context) {
    let (root, prelude) = (cx.root(), cx.take_prelude());
    cx.prepend(root, &prelude);
    cx.settle_names();
}

fn verify(cx: &Context, after: &[Transform]) {
    if cfg!(debug_assertions) {
        let pending: Vec<_> = cx
            .helpers
            .iter()
            .map(|helper| helper.symbol)
            .chain(cx.imports.iter().filter_map(|import| import.local))
            .collect();
        if let Err(fault) = cx.verify(&pending) {
            panic!("after {after:?}: {fault}, at byte {}", fault.span.start);
        }
    }
}
