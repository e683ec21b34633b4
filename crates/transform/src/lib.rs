//! The transforms: a tree with types, JSX and modern syntax in, and a tree that the targets can run out.
//!
//! Each transform is a small visitor in a file of its own. [`pipeline`] has their order.

#[macro_use]
mod template;

mod catalog;
mod context;
mod helpers;
mod hoisting;
mod imports;
mod options;
mod pipeline;
mod reuse;
mod staged;
mod trace;

mod classes;
mod coroutines;
mod coverage;
mod file_requests;
mod functions;
mod jest;
mod literals;
mod modules;
mod operators;
mod patterns;
mod polyfills;
mod react;
mod scoping;
mod types;

pub use catalog::{Transform, Transforms};
pub use coverage::{Coverage, CoverageOptions};
pub use helpers::standard_helpers;
pub use options::*;
pub use pipeline::{Phase, transform};
pub use staged::{ScopeEdits, Stages, Subject};
pub use trace::{Tracer, Work, trace};

/// What nearly every transform needs.
mod prelude {
    pub use shinar_ast::node::*;
    pub use shinar_ast::{BindingKind, Features, Flags, List, NodeId, Op, Shape, Symbol, Visitor, names};

    pub(crate) use crate::context::Context;
    pub(crate) use crate::pipeline::Pass;
    pub use crate::{Assumptions, Transform};
}
