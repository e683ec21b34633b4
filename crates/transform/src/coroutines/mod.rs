//! Generators, async functions and `using`.

use crate::prelude::*;

pub(crate) const USING_PASSES: &[Pass] = &[];

pub(crate) const ASYNC_PASSES: &[Pass] = &[];

pub(crate) const GENERATOR_PASSES: &[Pass] = &[];
