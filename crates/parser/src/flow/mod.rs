//! Flow.

mod components;
mod declaration;
mod enums;
mod expression;
mod matches;
mod newer;
mod object;
mod types;
