//! Trees and tokens in the shape of Babel's AST: as JSON, or as objects in JavaScript that mirror the native tree.
//!
//! The schema gives nearly all of it. `nodes` has the few places where our tree is not Babel's on the way out, and
//! `js/tree/native-shapes.js` and `roles` have them on the way in.

mod babel_8;
mod comments;
mod edits;
mod json;
mod mirror;
mod nodes;
mod packed;
mod records;
mod roles;
mod schema;
mod tokens;
mod twins;
mod writer;

pub use edits::{Edits, NodeComments};
use json::Json;
pub use mirror::{Kinds, Mirror};
pub use records::Records;
pub use schema::schema_json;
use shinar_ast::Tree;
use shinar_parser::Token;
use writer::Writer;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Gives the tree of Babel 8.
    pub babel_8: bool,
    /// Has that tree keep `TSParenthesizedType`, which Babel 7's always has.
    pub parenthesized_types: bool,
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
    let mut writer = Writer::new(tree, options, Json::default());
    writer.file(tokens);
    writer.sink.finish()
}

/// A `File` node without comments on its nodes, or else just these tokens and the comments, for the explorer.
pub fn packed_json(tree: &Tree, tokens: Option<&[Token]>) -> String {
    let options = Options { detach_comments: true, ..Options::default() };
    let mut writer = Writer::new(tree, &options, packed::Packed::new());
    match tokens {
        Some(tokens) => writer.tokens(tokens),
        None => writer.file(None),
    }
    writer.sink.finish()
}

/// An array of tokens and comments.
pub fn tokens_json(tree: &Tree, tokens: &[Token]) -> String {
    let options = Options { detach_comments: true, ..Options::default() };
    let mut writer = Writer::new(tree, &options, Json::default());
    writer.tokens(tokens);
    writer.sink.finish()
}
