//! Trees and tokens in the shape of Babel's AST, as JSON.
//!
//! The schema gives nearly all of it. `nodes` has the few places where our tree is not Babel's.

mod comments;
mod json;
mod nodes;
mod tokens;

use json::Writer;
use shinar_ast::Tree;
use shinar_parser::Token;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Babel's `createImportExpressions`.
    pub import_expressions: bool,
    /// Babel's `attachComment: false`.
    pub detach_comments: bool,
    /// The parser plugin `importAssertions`, which keeps what follows `assert` in `assertions`.
    pub assertions_field: bool,
    /// Gives each node a `range`.
    pub ranges: bool,
    pub source_filename: Option<String>,
}

/// A `File` node.
pub fn file_json(tree: &Tree, tokens: Option<&[Token]>, options: &Options) -> String {
    let mut writer = Writer::new(tree, options);
    writer.file(tokens);
    writer.finish()
}

/// An array of tokens and comments.
pub fn tokens_json(tree: &Tree, tokens: &[Token]) -> String {
    let options = Options { detach_comments: true, ..Options::default() };
    let mut writer = Writer::new(tree, &options);
    writer.tokens(tokens);
    writer.finish()
}
