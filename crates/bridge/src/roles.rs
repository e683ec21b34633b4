//! Where Babel has one type of node, the native tree may have several kinds. The place of a node tells which it is.

use shinar_ast::literal::quote;
use shinar_ast::{Flags, Kind, NodeId, Op, Tree, decode_entities, names};

/// Gives the edited nodes, and those that may have been moved into them, the kinds that fit their places.
pub(crate) fn assign_roles(tree: &mut Tree, edited: &[NodeId]) {
    let mut nodes = Vec::new();
    for &node in edited {
        nodes.push(node);
        tree.for_each_child(node, |child| nodes.push(child));
        // Whether these are variables depends on whether the declaration has a source.
        nodes.extend(tree.specifiers_if_any(node).iter().map(|&specifier| tree.local_if_any(specifier)));
        for node in nodes.drain(..) {
            match tree.kind(node) {
                Kind::Identifier | Kind::IdentifierName => identifier(tree, node),
                Kind::JSXIdentifier | Kind::JSXReference => tag_part(tree, node),
                Kind::StringLiteral | Kind::JSXString => string(tree, node),
                _ => {}
            }
        }
    }
}

fn set_kind(tree: &mut Tree, node: NodeId, kind: Kind) {
    if tree.kind(node) != kind {
        tree.set_kind(node, kind);
    }
}

fn identifier(tree: &mut Tree, node: NodeId) {
    let parent = tree.parent(node);
    let is_key =
        !tree.has(parent, Flags::COMPUTED) && (tree.key_if_any(parent) == node || tree.property_if_any(parent) == node);
    let is_name = is_key
        || match tree.kind(parent) {
            Kind::PrivateName | Kind::TSEnumMember => tree.id(parent) == node,
            Kind::TSQualifiedName if tree.right(parent) == node => true,
            Kind::TSModuleDeclaration => tree.op(parent) == Op::Global,
            Kind::ExportSpecifier => tree.exported(parent) == node || tree.source(tree.parent(parent)).is_some(),
            kind if kind.is_type_only() || kind == Kind::TSQualifiedName => return,
            _ => [
                tree.meta_if_any(parent),
                tree.label_if_any(parent),
                tree.imported_if_any(parent),
                tree.exported_if_any(parent),
            ]
            .contains(&node),
        };
    set_kind(tree, node, if is_name { Kind::IdentifierName } else { Kind::Identifier });
    if !is_name && is_declared(tree, node) {
        tree.annotate(node, Flags::BINDING);
        tree.names.note_declaration(tree.name(node));
    } else {
        tree.remove_flags(node, Flags::BINDING);
    }
}

/// Whether an identifier declares a variable.
fn is_declared(tree: &Tree, mut node: NodeId) -> bool {
    use Kind::*;
    loop {
        let parent = tree.parent(node);
        match tree.kind(parent) {
            ObjectPattern | ArrayPattern | RestElement | TSParameterProperty => {}
            ObjectProperty if tree.value(parent) == node => {}
            AssignmentPattern if tree.left(parent) == node => {}
            ImportSpecifier | ImportDefaultSpecifier | ImportNamespaceSpecifier => return true,
            _ => {
                return tree.id_if_any(parent) == node
                    || tree.param_if_any(parent) == node
                    || tree.params_if_any(parent).contains(&node);
            }
        }
        node = parent;
    }
}

fn tag_part(tree: &mut Tree, node: NodeId) {
    let (parent, text) = (tree.parent(node), tree.name_text(node));
    let is_first = match tree.kind(parent) {
        Kind::JSXOpeningElement => !text.starts_with(|first: char| first.is_ascii_lowercase()),
        Kind::JSXMemberExpression if tree.object(parent) == node => {
            let holder = tree.ancestors(node).find(|&outer| tree.kind(outer) != Kind::JSXMemberExpression);
            holder.is_some_and(|holder| tree.kind(holder) != Kind::JSXClosingElement)
        }
        _ => false,
    };
    let is_variable = is_first && !text.contains('-') && tree.name(node) != names::THIS;
    set_kind(tree, node, if is_variable { Kind::JSXReference } else { Kind::JSXIdentifier });
}

/// The value of an attribute has entities, and a string in code has escapes.
fn string(tree: &mut Tree, node: NodeId) {
    let is_attribute = tree.kind(tree.parent(node)) == Kind::JSXAttribute;
    let raw = match tree.kind(node) {
        Kind::StringLiteral if is_attribute => {
            let mut raw = String::from('"');
            for code_point in tree.string_value(node).code_points() {
                match char::from_u32(code_point).filter(|character| !matches!(character, '"' | '&' | '\r')) {
                    Some(character) => raw.push(character),
                    None => raw += &format!("&#{code_point};"),
                }
            }
            raw + "\""
        }
        Kind::JSXString if !is_attribute => {
            let raw = tree.raw(node);
            quote(decode_entities(&raw[1..raw.len() - 1]).code_points())
        }
        _ => return,
    };
    tree.set_kind(node, if is_attribute { Kind::JSXString } else { Kind::StringLiteral });
    tree.set_raw(node, &raw);
}
