//! JSX, and the other transforms of React.

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[];
