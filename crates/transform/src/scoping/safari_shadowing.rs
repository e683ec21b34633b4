//! Safari 10 refuses a `let` or `const` in a block or loop head that has the name of a parameter or `var` of its
//! function. In `e => { for (let e of []); }` the inner variable gets another name.

use rustc_hash::FxHashSet;

use super::is_sloppy_block;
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
        let mut around = std::iter::once(binding.scope).chain(cx.ancestors(binding.scope));
        (binding.name, around.find(|&node| cx.kind(node).is_function()))
    };
    // A function that such a variable kept in its block would otherwise leak once the name is free.
    let is_lexical = |&symbol: &Symbol| match cx.binding(symbol) {
        binding if binding.kind == BindingKind::Function => {
            !binding.leaks_from_block && is_sloppy_block(cx, binding.scope)
        }
        binding => matches!(binding.kind, BindingKind::Let | BindingKind::Const),
    };
    let (lexical, others): (Vec<_>, Vec<_>) =
        cx.symbols().filter(|&symbol| cx.names.declarations(cx.binding(symbol).name) > 1).partition(is_lexical);
    let is_function_wide =
        |&symbol: &Symbol| matches!(cx.binding(symbol).kind, BindingKind::Var | BindingKind::Parameter);
    let taken: FxHashSet<_> = others.into_iter().filter(is_function_wide).map(name_and_function).collect();
    let shadowing: Vec<_> = lexical.into_iter().filter(|&symbol| taken.contains(&name_and_function(symbol))).collect();
    shadowing.into_iter().for_each(|symbol| cx.rename_apart(symbol));
}
