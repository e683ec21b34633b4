//! The two halves of compiling with plugins in JavaScript: text to their tree, and their tree to text.

use shinar_ast::{Error, Kind, Symbol, Tree};
use shinar_bridge::{Encoded, Words};
use shinar_config::Plan;
use shinar_transform::{File, Transform};

use crate::compile::{finish, plain_code, with_tree};
use crate::inspect::{bridge_options, inspect};
use crate::{Diagnostic, Output, Source, Stage};

/// The tree of a source, unless it has no node of any of the `wanted` types of Babel.
pub fn ast_words(source: Source, plan: &Plan, wanted: Option<&[String]>) -> Result<Option<Words>, Diagnostic> {
    inspect(source, plan, plan.ast.tokens, |tree, tokens| {
        let is_wanted = |wanted: &[String]| {
            let mut present = [false; Kind::ALL.len()];
            tree.all_nodes().for_each(|node| present[tree.kind(node) as usize] = true);
            let types = Kind::ALL.iter().filter(|&&kind| present[kind as usize]).flat_map(|&kind| babel_types(kind));
            { types }.any(|name| wanted.iter().any(|other| other == name))
        };
        wanted
            .is_none_or(is_wanted)
            .then(|| shinar_bridge::file_words(tree, plan.ast.tokens.then_some(tokens), &bridge_options(plan)))
    })
}

/// The types that a node of this kind may have, or hold, once it is Babel's.
fn babel_types(kind: Kind) -> impl Iterator<Item = &'static str> {
    let others: &[_] = if kind == Kind::ImportExpression { &["CallExpression", "Import"] } else { &[] };
    others.iter().copied().chain([kind.info().babel_name])
}

/// Compiles the tree that plugins have made of `source`. `unbound` are the names whose declarations they may have removed.
pub fn compile_tree(source: Source, plan: &Plan, encoded: Encoded, unbound: &[String]) -> Result<Output, Diagnostic> {
    with_tree(|tree| {
        restore(encoded, unbound, source, plan, tree)?;
        finish(tree, source, plan)
    })
}

pub(crate) fn restore(
    encoded: Encoded,
    unbound: &[String],
    source: Source,
    plan: &Plan,
    tree: &mut Tree,
) -> Result<(), Diagnostic> {
    let decoded = decode(encoded, source, plan, tree).and_then(|()| check_still_bound(tree, unbound));
    decoded.map_err(Diagnostic::of(Stage::Transform, source))
}

/// Compiles the JSX of a piece of a tree, and nothing else.
pub fn compile_jsx(source: Source, plan: &Plan, encoded: Encoded) -> Result<Output, Diagnostic> {
    use Transform::*;
    let is_for_jsx =
        |transform: &Transform| matches!(transform, ReactJsx | ReactJsxDevelopment | ReactJsxSelf | ReactJsxSource);
    let transforms = plan.transform.transforms.iter().filter(is_for_jsx).collect();
    let options = shinar_transform::Options { transforms, jsx: plan.transform.jsx.clone(), ..Default::default() };
    let file = File { path: source.path, module_id: None };
    with_tree(|tree| {
        let compiled =
            decode(encoded, source, plan, tree).and_then(|()| shinar_transform::transform(tree, &options, file));
        compiled.map_err(Diagnostic::of(Stage::Transform, source))?;
        Ok(Output { code: plain_code(tree, source)?, map: None, is_module: true })
    })
}

pub(crate) fn decode(encoded: Encoded, source: Source, plan: &Plan, tree: &mut Tree) -> Result<(), Error> {
    shinar_bridge::decode(encoded, source.text, plan.parser.dialect(), tree)
}

/// A plugin that counts on seeing what other transforms write may remove an import and miss some of its uses.
fn check_still_bound(tree: &mut Tree, names: &[String]) -> Result<(), Error> {
    let names: Vec<_> = names
        .iter()
        .filter_map(|name| tree.names.find(name))
        .filter(|&name| tree.names.declarations(name) == 0)
        .collect();
    if names.is_empty() {
        return Ok(());
    }
    let is_left = |tree: &Tree, node| {
        let is_own = tree.span(node).end as usize <= tree.original_text().len() && !tree.span(node).is_none();
        is_own && tree.symbol(node) == Symbol::GLOBAL && names.contains(&tree.name(node))
    };
    let left = tree.link_and_list(is_left);
    tree.outdate_symbols();
    left.first().map_or(Ok(()), |&node| {
        let message =
            format!("A plugin removed the declaration of `{}`, but not this use of it.", tree.name_text(node));
        Err(Error::new(tree.span(node), message))
    })
}
