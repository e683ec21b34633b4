//! Imports of core-js for the built-ins that the targets lack.

mod core_js;
mod entry;
mod options;
mod pure;
mod regenerator;
mod usage;
mod uses;

pub use core_js::{CoreJsModule, CoreJsStage};
pub use options::{GlobalPolyfills, Need, PolyfillOptions, PurePolyfills};
pub(crate) use pure::may_have_imported_members;

use crate::prelude::*;

const fn always(run: fn(&mut Context)) -> Pass {
    Pass { serves: &[], wants: Features::ANY, needs_symbols: false, run }
}

pub(crate) const SOURCE_PASSES: &[Pass] = &[always(for_source)];

pub(crate) const OUTPUT_PASSES: &[Pass] = &[always(for_output)];

fn for_source(cx: &mut Context) {
    regenerator::provide(cx);
    if cx.options.polyfills.pure.is_some() {
        // The passes that follow ask which names are globals.
        cx.ensure_symbols();
    }
    match &cx.options.polyfills.global {
        Some(options) if options.by_usage => usage::for_source(cx, options),
        Some(options) => entry::expand(cx, options),
        None => {}
    }
}

fn for_output(cx: &mut Context) {
    let PolyfillOptions { global, pure, .. } = &cx.options.polyfills;
    if let Some(options) = pure {
        // Helpers use built-ins too.
        cx.ensure_symbols();
        let (root, helpers) = (cx.root(), cx.expand_helpers());
        if !helpers.is_empty() {
            cx.prepend(root, &helpers);
        }
        pure::rewrite(cx, options);
    }
    if let Some(options) = global.as_ref().filter(|options| options.by_usage) {
        usage::for_generated_code(cx, options);
    }
}
