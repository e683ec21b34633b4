//! The words that ES3 reserves.
//!
//! ```js
//! var char = { default: a.catch };
//! // becomes
//! var _char = { "default": a["catch"] };
//! ```

use shinar_ast::Name;

use super::objects::key_expression;
use crate::prelude::*;

pub(super) const PROPERTIES: Pass = Pass {
    serves: &[Transform::MemberExpressionLiterals, Transform::PropertyLiterals],
    wants: Features::ANY,
    needs_symbols: false,
    run: quote_properties,
};

pub(super) const VARIABLES: Pass =
    Pass { serves: &[Transform::ReservedWords], wants: Features::ANY, needs_symbols: false, run: rename_variables };

/// Besides the words that are still reserved.
const ONCE_RESERVED: &str = "abstract boolean byte char double final float goto implements int interface long native \
    package private protected public short static synchronized throws transient volatile";

fn once_reserved(cx: &Context) -> Vec<Name> {
    ONCE_RESERVED.split(' ').filter_map(|word| cx.names.find(word)).collect()
}

fn quote_properties(cx: &mut Context) {
    let mut was_reserved = vec![false; cx.names.count()];
    once_reserved(cx).into_iter().for_each(|name| was_reserved[name.index()] = true);
    let is_reserved = |name: Name| name.is_reserved() || was_reserved[name.index()];
    for node in cx.all_nodes() {
        if cx.kind(node) == Kind::IdentifierName && is_reserved(cx.name(node)) {
            let transform = match cx.kind(cx.parent(node)) {
                Kind::MemberExpression => Transform::MemberExpressionLiterals,
                Kind::ObjectProperty | Kind::ObjectMethod => Transform::PropertyLiterals,
                _ => continue,
            };
            if cx.is_enabled(transform) {
                quote_property(cx, node);
            }
        }
    }
}

/// Turns the name of a member or key into a string.
pub(super) fn quote_property(cx: &mut Context, name: NodeId) {
    let parent = cx.parent(name);
    if cx.key_if_any(parent) == name {
        let key = key_expression(cx, parent);
        cx.replace(name, key);
    } else if cx.kind(parent).is_member() && cx.property(parent) == name {
        let text = cx.name_text(name).to_owned();
        let key = cx.string(&text);
        cx.replace(name, key);
        cx.add_flags(parent, Flags::COMPUTED);
    }
}

fn rename_variables(cx: &mut Context) {
    let mut declared = once_reserved(cx);
    declared.retain(|&name| cx.names.declarations(name) > 0);
    if declared.is_empty() {
        return;
    }
    cx.ensure_symbols();
    for symbol in cx.symbols() {
        if declared.contains(&cx.binding(symbol).name) {
            cx.rename_apart(symbol);
        }
    }
}
