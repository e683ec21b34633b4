//! The tree and the tokens of a source, in the shape of Babel's, as JSON.

use shinar_ast::Tree;
use shinar_config::Plan;
use shinar_parser::{Options, Token};

use crate::compile::with_tree;
use crate::{Diagnostic, Source, Stage};

/// A `File` node. The plan gives the syntax to accept, and none of its transforms run.
pub fn ast_json(source: Source, plan: &Plan) -> Result<String, Diagnostic> {
    inspect(source, plan, plan.ast.tokens, |tree, tokens| {
        shinar_bridge::file_json(tree, plan.ast.tokens.then_some(tokens), &bridge_options(plan))
    })
}

pub(crate) fn bridge_options(plan: &Plan) -> shinar_bridge::Options {
    let ast = &plan.ast;
    shinar_bridge::Options {
        babel_8: ast.babel_8,
        parenthesized_types: ast.parenthesized_expressions,
        import_expressions: ast.import_expressions,
        detach_comments: ast.detach_comments,
        assertions_field: ast.assertions_field,
        ranges: ast.ranges,
        source_filename: ast.source_filename.clone(),
    }
}

/// An array of tokens and comments.
pub fn tokens_json(source: Source, plan: &Plan) -> Result<String, Diagnostic> {
    inspect(source, plan, true, shinar_bridge::tokens_json)
}

/// How to parse for a tree that is handed out, which keeps its types.
pub(crate) fn view_options(plan: &Plan, tokens: bool) -> Options {
    let parenthesized_expressions = plan.ast.parenthesized_expressions;
    Options { tokens, parenthesized_expressions, drop_types: false, ..plan.parser }
}

fn inspect<T>(
    source: Source,
    plan: &Plan,
    tokens: bool,
    write: impl FnOnce(&Tree, &[Token]) -> T,
) -> Result<T, Diagnostic> {
    let options = view_options(plan, tokens);
    with_tree(|tree| {
        let tokens = shinar_parser::parse(source.text, &options, tree).map_err(Diagnostic::of(Stage::Parse, source))?;
        Ok(write(tree, &tokens))
    })
}
