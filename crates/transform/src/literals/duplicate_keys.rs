//! ```js
//! ({ a: 1, a: 2 });
//! // becomes
//! ({ a: 1, ["a"]: 2 });
//! ```

use shinar_ast::Name;

use super::objects::make_key_computed;
use crate::prelude::*;

/// `keys` is a buffer to work in.
pub(super) fn lower(cx: &mut Context, object: NodeId, keys: &mut Vec<(Name, usize)>) {
    keys.clear();
    for index in 0..cx.properties(object).len() {
        let member = cx.properties(object)[index];
        if !cx.has(member, Flags::COMPUTED) && !cx.sets_prototype(member) {
            keys.extend(name_of(cx, cx.key_if_any(member)).map(|name| (name, index)));
        }
    }
    keys.sort_unstable();
    for same in keys.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
        let members: Vec<_> = same.iter().map(|&(_, index)| cx.properties(object)[index]).collect();
        let starts_with_pair =
            matches!((cx.op(members[0]), cx.op(members[1])), (Op::Get, Op::Set) | (Op::Set, Op::Get));
        for &member in &members[if starts_with_pair { 2 } else { 1 }..] {
            make_key_computed(cx, member);
        }
    }
}

fn name_of(cx: &mut Context, key: NodeId) -> Option<Name> {
    if cx.kind(key) == Kind::IdentifierName {
        return Some(cx.name(key));
    }
    let text = cx.key_text(key)?;
    Some(cx.names.intern(&text.to_string_lossy()))
}
