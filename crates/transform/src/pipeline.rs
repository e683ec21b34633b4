//! The order of the transforms. A pass may write syntax that a later pass lowers, such as an arrow function. It must not
//! write syntax that an earlier pass lowers, because that one does not run again.

use std::cell::Cell;
use std::ops::RangeBounds;
use std::sync::LazyLock;

use shinar_ast::{Error, Tree};

use crate::context::Context;
use crate::{
    File, Options, Transform, Transforms, classes, coroutines, functions, jest, literals, modules, operators, patterns,
    polyfills, react, scoping, types,
};

/// One step of the pipeline. It walks only the parts of the program that contain the syntax it wants.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    /// The pass runs if any of these transforms is enabled. If the list is empty, it runs whatever is enabled.
    pub serves: &'static [Transform],
    /// The pass is skipped unless the program contains some of this syntax.
    pub wants: shinar_ast::Features,
    /// Whether it moves code between scopes or asks about variables, so that identifiers must be linked first.
    pub needs_symbols: bool,
    pub run: fn(&mut Context),
}

/// The parts of the pipeline, between which plugins in JavaScript can have the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Removes what is not JavaScript: types and JSX.
    Languages,
    /// Lowers the syntax that the targets lack.
    Syntax,
    Modules,
}

const ORDER: &[(Phase, &[Pass])] = &[
    // Fast Refresh puts the source text of hook calls into its signatures, so it runs before any of that changes.
    (Phase::Languages, react::refresh::PASSES),
    // Jest checks which variables a mock factory uses. It must not count types, or the variables that JSX is compiled to.
    (Phase::Languages, types::PASSES),
    (Phase::Languages, jest::PASSES),
    (Phase::Languages, react::PASSES),
    // These passes have to see the program as it was written.
    (Phase::Syntax, polyfills::SOURCE_PASSES),
    (Phase::Syntax, scoping::SOURCE_PASSES),
    // These move whole bodies of code into new functions and statements.
    (Phase::Syntax, coroutines::USING_PASSES),
    (Phase::Syntax, classes::PASSES),
    (Phase::Syntax, operators::PASSES),
    (Phase::Syntax, coroutines::ASYNC_PASSES),
    // These lower ES2015, and object rest and spread.
    (Phase::Syntax, functions::PASSES),
    (Phase::Syntax, patterns::PASSES),
    (Phase::Syntax, scoping::PASSES),
    (Phase::Syntax, literals::PASSES),
    (Phase::Syntax, functions::NAMING_PASSES),
    // Generators need all other syntax gone from their bodies.
    (Phase::Syntax, coroutines::GENERATOR_PASSES),
    // The code that the other passes wrote may need polyfills too.
    (Phase::Syntax, polyfills::OUTPUT_PASSES),
    (Phase::Modules, modules::PASSES),
];

/// The passes in their order, each with its phase and the set of the transforms that it serves.
static PASSES: LazyLock<Vec<(Phase, Transforms, &Pass)>> = LazyLock::new(|| {
    let all = ORDER.iter().flat_map(|&(phase, passes)| passes.iter().map(move |pass| (phase, pass)));
    let passes: Vec<_> = all.map(|(phase, pass)| (phase, pass.serves.iter().copied().collect(), pass)).collect();
    assert!(passes.len() < u128::BITS as usize, "each pass needs a bit in `passes_for`");
    passes
});

/// The passes that serve any of these transforms, with a bit for each entry of [`PASSES`].
fn passes_for(enabled: Transforms) -> u128 {
    thread_local! {
        // Going through the list takes a few percent of the time for a small file, and most files have the same plan.
        static LAST: Cell<Option<(Transforms, u128)>> = const { Cell::new(None) };
    }
    LAST.get().filter(|last| last.0 == enabled).map(|last| last.1).unwrap_or_else(|| {
        let is_on = |serves: Transforms| serves.is_empty() || serves.intersects(enabled);
        let bits = (0..).zip(&*PASSES).map(|(index, entry)| u128::from(is_on(entry.1)) << index).sum();
        LAST.set(Some((enabled, bits)));
        bits
    })
}

impl Phase {
    /// The last phase in which any of these transforms does its work.
    pub fn last_of(transforms: Transforms) -> Option<Self> {
        let first_of = |transform| PASSES.iter().find(|(_, serves, _)| serves.contains(transform)).map(|entry| entry.0);
        transforms.iter().filter_map(first_of).max()
    }
}

/// Runs the enabled transforms on a parsed file, and leaves the tree fit to print.
pub fn transform(tree: &mut Tree, options: &Options, file: File) -> Result<(), Error> {
    let mut cx = Context::new(tree, options, file);
    run_passes(&mut cx, .., run_pass)?;
    finish(&mut cx);
    Ok(())
}

/// Calls `run` with each pass of these phases that has work to do.
pub(crate) fn run_passes(
    cx: &mut Context,
    phases: impl RangeBounds<Phase>,
    mut run: impl FnMut(&mut Context, &Pass) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut left = passes_for(cx.options.transforms);
    while let Some(&(phase, _, pass)) = PASSES.get(left.trailing_zeros() as usize) {
        left &= left - 1;
        if phases.contains(&phase) && cx.contains(cx.root(), pass.wants) {
            run(cx, pass)?;
            verify_in_debug_builds(cx, pass.serves);
        }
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

/// Puts in the imports and helpers that have been asked for, and renames what has come to clash.
///
/// It returns the number of statements that it has put at the top of the program, so that the plugin host can take them
/// out again. If it has also added code elsewhere, that would not undo its work, and it returns 0.
pub(crate) fn finish(cx: &mut Context) -> usize {
    let mut count = add_prelude(cx);
    if scoping::direct_eval::expose_variables(cx) | functions::renamed::restore_function_names(cx) {
        add_prelude(cx);
        count = 0;
    }
    verify_in_debug_builds(cx, &[]);
    count
}

fn add_prelude(cx: &mut Context) -> usize {
    let (root, prelude) = (cx.root(), cx.take_prelude());
    cx.prepend(root, &prelude);
    cx.settle_names();
    prelude.len()
}

fn verify_in_debug_builds(cx: &Context, after: &[Transform]) {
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
