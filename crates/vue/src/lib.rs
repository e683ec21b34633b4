//! The Vue 3 compiler. Input from users belongs inside [`shinar_ast::with_deep_stack`].

mod component;
pub mod project;
pub mod script;
pub mod sfc;
pub mod style;
pub mod template;
mod trail;

pub use component::{Component, ComponentOptions, Readable, compile_component, prop_names};
pub use project::ProjectCompilers;
pub use trail::{Piece, Trail};
