//! TypeScript and Flow.

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[];
