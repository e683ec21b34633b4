//! Templates: text -> [`ast`] -> a plan of the render function -> code.

pub mod ast;
mod error;
mod html;
mod options;
mod parser;
mod script;
pub mod text;
mod usage;

pub use bumpalo::Bump as Arena;
pub use error::{Error, ErrorCode};
pub use options::{AssetUrls, BindingType, Bindings, Compiled, Mapping, Options, ParseOptions};
pub use parser::{MAX_DEPTH, parse};
pub use usage::{Usage, usage};

/// Compiles the nodes of a template. `source` is the text that their spans refer to.
pub fn compile<'a>(_: &'a Arena, _source: &'a str, _: &'a [ast::Node<'a>], _: &'a Options<'a>) -> Compiled {
    unimplemented!("code generation")
}

/// Makes a JavaScript expression read its variables as a template would. `v-bind()` in CSS needs this.
pub fn rewrite_expression(_expression: &str, _: &Options) -> Compiled {
    unimplemented!("code generation")
}
