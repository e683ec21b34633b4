//! Code that an older compiler has been through expects a global `regeneratorRuntime`. Ours does not.
//!
//! ```text
//! regeneratorRuntime.mark(f);   ->   import _regeneratorRuntime from "@babel/runtime/regenerator";
//!                                    _regeneratorRuntime.mark(f);
//! ```

use super::uses::is_global_read;
use crate::prelude::*;

const GLOBAL: &str = "regeneratorRuntime";

pub(super) fn provide(cx: &mut Context) {
    let options = &cx.options.polyfills;
    let is_by_usage =
        options.global.as_ref().is_some_and(|global| global.by_usage) && cx.is_enabled(Transform::Regenerator);
    if (options.regenerator.is_none() && !is_by_usage) || cx.names.find(GLOBAL).is_none() {
        return;
    }
    cx.ensure_symbols();
    cx.on_exit(Features::ANY, |cx, node| match &options.regenerator {
        _ if !is_global_read(cx, node) || cx.name_text(node) != GLOBAL => {}
        Some(module) => super::pure::replace_with_import(cx, node, module, GLOBAL),
        None => cx.import_for_effect("regenerator-runtime/runtime.js"),
    });
}
