//! Safari 10 refuses a `let` or `const` in a block or loop head that has the name of a parameter or `var` of its
//! function. In `e => { for (let e of []); }` the inner variable gets another name.

use rustc_hash::FxHashSet;

use super::rename_apart;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::BugfixSafariBlockShadowing, Transform::BugfixSafariForShadowing],
    wants: Features::LEXICAL,
    needs_symbols: true,
    run,
};

fn run(cx: &mut Context) {
    let name_and_function = |symbol| {
        let binding = cx.binding(symbol);
        (binding.name, cx.ancestors(binding.declaration).find(|&node| cx.kind(node).is_function()))
    };
    let (lexical, others): (Vec<_>, Vec<_>) = cx
        .symbols()
        .filter(|&symbol| cx.names.declarations(cx.binding(symbol).name) > 1)
        .partition(|&symbol| matches!(cx.binding(symbol).kind, BindingKind::Let | BindingKind::Const));
    let is_function_wide =
        |&symbol: &Symbol| matches!(cx.binding(symbol).kind, BindingKind::Var | BindingKind::Parameter);
    let taken: FxHashSet<_> = others.into_iter().filter(is_function_wide).map(name_and_function).collect();
    let shadowing: Vec<_> = lexical.into_iter().filter(|&symbol| taken.contains(&name_and_function(symbol))).collect();
    shadowing.into_iter().for_each(|symbol| rename_apart(cx, symbol));
}
