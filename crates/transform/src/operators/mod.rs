//! The operators that came after ES2015.

mod exponent;

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[exponent::PASS];
