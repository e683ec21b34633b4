//! Flow.

mod declaration;
mod enums;
mod expression;
mod object;
mod types;
