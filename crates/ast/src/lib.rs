//! The syntax tree that every stage of shinar shares.
//!
//! A [`Tree`] is a flat array of nodes that refer to each other by [`NodeId`]. The kinds and their fields follow
//! Babel's AST and are declared once, in [`node`]. A field is read and written by its name, on any kind that has it:
//! `tree.callee(call)`, `tree.set_body(function, block)`. Every edit keeps the [`Features`] of the node's ancestors
//! up to date, which is how a [`Visitor`] skips the code that it has no interest in, and how the printer knows
//! what it can copy from the source.

mod added_comments;
mod build;
mod edit;
mod entities;
mod error;
mod features;
#[cfg(all(windows, target_arch = "aarch64"))]
mod fiber;
mod flags;
mod graft;
mod hoist;
mod layout;
mod lines;
pub mod literal;
pub mod names;
pub mod node;
mod op;
mod patch;
mod query;
mod scan;
mod scope;
mod snapshot;
mod source;
mod stack;
mod text;
mod tree;
mod verify;
mod walk;

pub use added_comments::AddedComments;
pub use edit::{Part, Place};
pub use entities::decode_entities;
pub use error::Error;
pub use features::Features;
pub use flags::Flags;
pub use graft::Repair;
pub use layout::{FieldInfo, FieldType, Fields, KindInfo, Shape};
pub use lines::{LineIndex, Position, set_bits};
pub use names::{Hint, Name, Names};
pub use node::{Field, Kind};
pub use op::{Op, Precedence};
pub use patch::Patch;
pub use scope::{Binding, BindingKind, Symbol};
pub use snapshot::Snapshot;
pub use source::{Comment, CommentKind, Span};
pub use stack::{MAX_HEIGHT, MAX_NESTING, MAX_SOURCE_BYTES, check_address_space, with_deep_stack};
pub use text::Excerpt;
pub use tree::{Dialect, List, Mark, NodeId, Tree};
pub use walk::{Visitor, walk};
