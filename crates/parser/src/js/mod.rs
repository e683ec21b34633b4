//! The grammar of JavaScript, with the places where types can enter it.

mod arrow;
mod class;
mod decorator;
mod export;
mod expression;
mod function;
mod import;
mod object;
mod pattern;
mod primary;
mod statement;
mod subscript;
mod variable;

pub(crate) use arrow::ArrowHead;
pub(crate) use class::{ClassScope, MemberPrefix};
pub(crate) use function::{Parameters, Signature};
pub(crate) use statement::{Label, Position};
