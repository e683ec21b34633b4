//! Imports of core-js for the built-ins that the targets lack.

use crate::prelude::*;

pub(crate) const SOURCE_PASSES: &[Pass] = &[];

pub(crate) const OUTPUT_PASSES: &[Pass] = &[];

#[derive(Clone, Debug, Default)]
pub struct PolyfillOptions {}
