//! ES modules to CommonJS, AMD, UMD and SystemJS.

mod options;

pub use options::{Interop, Lazy, ModuleOptions};

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[];

/// Whether the output is no ES module, although the source may be one.
pub(crate) fn is_converted(cx: &Context) -> bool {
    use Transform::*;
    [ModulesCommonjs, ModulesAmd, ModulesUmd, ModulesSystemjs].into_iter().any(|format| cx.is_enabled(format))
}
