//! TypeScript.
//!
//! Types have one grammar. With [`crate::Options::drop_types`] they are read all the same, and then forgotten: their
//! nodes go, and their ranges are listed for the printer to leave out. Where leaving text out could change what the
//! rest means, the node is marked as changed, so that it is printed and not copied.

mod annotation;
mod declaration;
mod expression;
mod member;
mod modifier;
mod types;
