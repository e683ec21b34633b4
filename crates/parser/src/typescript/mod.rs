//! TypeScript.

mod declaration;
mod expression;
mod member;
mod modifier;
mod types;
