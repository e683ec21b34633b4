//! Templates: text -> [`ast`] -> JavaScript as a small tree (`js`) -> code.
//!
//! One walk over the template builds the JavaScript: `render` for the browser, `ssr` for the server, both with the
//! help of `directives`. Then `statics` caches what never changes, and `print` writes it all out.

mod assets;
pub mod ast;
mod bindings;
mod compiler;
mod directives;
mod error;
mod expression;
mod html;
mod inline_style;
mod js;
mod json;
mod nesting;
mod options;
mod parser;
mod print;
mod program;
mod props;
mod render;
mod script;
mod source_map;
mod ssr;
mod statics;
pub mod text;
mod usage;
mod variables;

pub use bindings::{BindingType, Bindings};
pub use bumpalo::Bump as Arena;
use compiler::Compiler;
pub use error::{Error, ErrorCode};
pub use json::{Places, ast_json, outline_json, root_outline_json};
pub use options::{AssetUrls, Compiled, Linked, Mapping, Options, ParseOptions};
pub use parser::{MAX_DEPTH, parse};
use shinar_ast::Span;
pub use source_map::encode_mappings;
pub use usage::{Usage, usage};
pub use variables::{Variable, Variables, variables};

/// Compiles the nodes of a template. `source` is the text that their spans refer to.
pub fn compile<'a>(arena: &'a Arena, source: &str, nodes: &'a [ast::Node<'a>], options: &'a Options<'a>) -> Compiled {
    let mut compiler = Compiler::new(arena, options);
    if options.cache_handlers && !compiler.prefixes {
        compiler.error(ErrorCode::CachingNeedsPrefixes, Span::NONE);
    }
    if options.scope_id.is_some() && !options.module && !options.ssr {
        compiler.error(ErrorCode::ScopeIdNeedsModule, Span::NONE);
    }
    let body = if options.ssr { compiler.ssr_root(nodes) } else { compiler.render_root(nodes) };
    compiler.into_program(body, source.len())
}

/// Makes a JavaScript expression read its variables as a template would. `v-bind()` in CSS needs this.
pub fn rewrite_expression(expression: &str, options: &Options) -> Compiled {
    let (arena, options) = (Arena::new(), Options { prefix_identifiers: true, ..*options });
    let mut compiler = Compiler::new(&arena, &options);
    let code = compiler.code(&ast::Expression::code(expression, Span::NONE), script::Goal::Expression).text.to_owned();
    Compiled { code, helpers: compiler.helpers.names(false).collect(), errors: compiler.errors, ..Compiled::default() }
}
