//! Classes, their elements and decorators, `super` and `new.target`.

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[];
