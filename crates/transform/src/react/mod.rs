//! JSX, and the other transforms of React.

mod debug_info;
mod display_name;
mod jsx;
mod pragmas;
mod props;
mod pure_calls;
pub(crate) mod refresh;
mod runtime;
mod text;

pub(crate) use pragmas::Pragmas;

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[display_name::PASS, pure_calls::PASS, debug_info::PASS, jsx::PASS];
