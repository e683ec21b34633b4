//! Block scopes.

use crate::prelude::*;

pub(crate) const SOURCE_PASSES: &[Pass] = &[];

pub(crate) const PASSES: &[Pass] = &[];
