//! Flow.

mod declaration;
mod enums;
mod expression;
mod newer;
mod object;
mod types;
