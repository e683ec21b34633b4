//! Destructuring, spread and `for-of`.

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[];
