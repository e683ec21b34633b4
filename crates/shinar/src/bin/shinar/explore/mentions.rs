//! The uses of names that compiling has no need to link: in types, among the members of an enum, and in styles.

use shinar::ast::{Kind, NodeId, Span, Symbol, Tree};
use shinar::vue::sfc::Block;
use shinar::vue::style::bound_expressions;
use shinar::vue::template::{self, Arena, ParseOptions};

pub fn all_nodes(tree: &Tree) -> Vec<NodeId> {
    let (mut nodes, mut pending) = (Vec::new(), vec![tree.root()]);
    while let Some(node) = pending.pop() {
        nodes.push(node);
        tree.for_each_child(node, |child| pending.push(child));
    }
    nodes
}

fn ancestors(tree: &Tree, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |&node| (node != tree.root()).then(|| tree.parent(node)))
}

/// The name that a type starts with, as `a` in `typeof a.b`.
pub fn name_in_type(tree: &Tree, node: NodeId) -> Option<NodeId> {
    let mut name = match tree.kind(node) {
        Kind::TSTypeReference => tree.type_name(node),
        Kind::TSTypeQuery | Kind::TSExpressionWithTypeArguments => tree.expression(node),
        Kind::GenericTypeAnnotation => tree.id(node),
        _ => return None,
    };
    while matches!(tree.kind(name), Kind::TSQualifiedName | Kind::QualifiedTypeIdentifier) {
        name = tree.left(name);
    }
    matches!(tree.kind(name), Kind::Identifier | Kind::IdentifierName).then_some(name)
}

/// Of the symbols with the same name, the one that is in sight of a name in a type, unless a type parameter hides it.
pub fn symbol_in_sight(tree: &Tree, name: NodeId, namesakes: &[Symbol]) -> Option<Symbol> {
    for node in ancestors(tree, name) {
        let parameters =
            Some(tree.type_parameters_if_any(node)).filter(|&it| tree.kind(it) == Kind::TSTypeParameterDeclaration);
        let text = |parameter| tree.source_text()[tree.span(parameter).range()].split_whitespace().next();
        if parameters.is_some_and(|it| tree.params(it).iter().any(|&it| text(it) == Some(tree.name_text(name)))) {
            return None;
        }
        if let Some(&symbol) = namesakes.iter().find(|&&symbol| tree.binding(symbol).scope == node) {
            return Some(symbol);
        }
    }
    None
}

/// The names of the members of an enum, less those in quotes.
pub fn member_names(tree: &Tree, declaration: NodeId) -> impl Iterator<Item = NodeId> {
    let names = tree.members(declaration).iter().map(|&member| tree.id(member));
    names.filter(|&name| matches!(tree.kind(name), Kind::Identifier | Kind::IdentifierName))
}

/// The name of the member that an identifier inside an enum means.
pub fn member_meant(tree: &Tree, identifier: NodeId) -> Option<NodeId> {
    let symbol = tree.symbol(identifier);
    let scope = symbol.is_local().then(|| tree.binding(symbol).scope);
    let member = ancestors(tree, identifier)
        .take_while(|&node| Some(node) != scope)
        .find(|&node| tree.kind(node) == Kind::TSEnumMember)?;
    member_names(tree, tree.parent(member)).find(|&name| tree.name(name) == tree.name(identifier))
}

/// The variables in each `v-bind()`. Its expression is read as that of a template would be.
pub fn in_style(text: &str, style: Block) -> Vec<(String, Span)> {
    let (css, mut uses) = (&text[style.inner.range()], Vec::new());
    for (place, expression) in bound_expressions(css) {
        let inside = place.start + "v-bind".len();
        let start = style.inner.start + (inside + css[inside..].find(expression).unwrap_or_default()) as u32;
        let (arena, source) = (Arena::new(), ["{{", expression, " }}"].concat());
        let root = template::parse(&arena, &source, &ParseOptions { expressions: true, ..ParseOptions::default() });
        let free = template::variables(root.children).free.into_iter();
        uses.extend(free.map(|(name, span)| (name, Span::new(start + span.start - 2, start + span.end - 2))));
    }
    uses
}
