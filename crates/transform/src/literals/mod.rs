//! Literals: templates, objects, numbers, strings and regular expressions.

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[];
