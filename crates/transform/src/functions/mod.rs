//! Arrows, parameters and the names of functions.

use crate::prelude::*;

pub(crate) const NAMING_PASSES: &[Pass] = &[];

pub(crate) const PASSES: &[Pass] = &[];
