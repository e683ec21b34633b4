//! Lets the code of a direct `eval` use the variables around it by the names that they have in the source.
//!
//! ```js
//! import { a } from "m"; eval(code);
//! // first becomes
//! import { a } from "m"; eval(code, { a: a });
//! // and at the end, because the conversion to CommonJS has changed that `a`,
//! eval(_exposeVariables(code, { get a() { return _m.a; } }, true));
//! ```
//!
//! In between, the other transforms treat the listed variables like any other use. If they change none of them, the call
//! ends as it began.

use rustc_hash::{FxHashMap, FxHashSet};
use shinar_ast::Name;

use crate::prelude::*;

pub(super) const BEFORE_LOWERING: Pass = Pass {
    serves: &[
        Transform::BlockScoping,
        Transform::ArrowFunctions,
        Transform::Parameters,
        Transform::Classes,
        Transform::ClassProperties,
        Transform::AsyncToGenerator,
        Transform::Regenerator,
    ],
    wants: Features::DYNAMIC_SCOPE,
    needs_symbols: true,
    run: list_variables,
};

pub(crate) const BEFORE_MODULES: Pass =
    Pass { serves: &[Transform::ModulesCommonjs, Transform::ModulesAmd, Transform::ModulesUmd], ..BEFORE_LOWERING };

/// Whether a node is `eval(…)`, which runs code in the scope of the call.
pub(crate) fn is_direct_eval(cx: &Context, node: NodeId) -> bool {
    cx.kind(node) == Kind::CallExpression
        && cx.kind(cx.callee(node)) == Kind::Identifier
        && cx.name(cx.callee(node)) == names::EVAL
        && !cx.symbol(cx.callee(node)).is_local()
}

fn direct_evals(cx: &Context) -> Vec<NodeId> {
    cx.find_all(cx.root(), Features::DYNAMIC_SCOPE, |node| is_direct_eval(cx, node))
}

fn listed_variables(cx: &Context, call: NodeId) -> Option<NodeId> {
    let is_list = |&last: &NodeId| cx.kind(last) == Kind::ObjectExpression && cx.has(last, Flags::EVAL_VARIABLES);
    cx.arguments(call).last().copied().filter(is_list)
}

fn list_variables(cx: &mut Context) {
    if cx.options.lowering.is_eval_global {
        return;
    }
    let mut by_scope = FxHashMap::<NodeId, Vec<Symbol>>::default();
    let is_from_source = |&symbol: &Symbol| {
        let binding = cx.binding(symbol);
        binding.kind != BindingKind::Generated && binding.declaration.is_some() && binding.name != names::PROTO
    };
    for symbol in cx.symbols().filter(is_from_source) {
        by_scope.entry(cx.binding(symbol).scope).or_default().push(symbol);
    }
    for call in direct_evals(cx) {
        let mut arguments = cx.arguments(call).to_vec();
        let has_spread = arguments.iter().any(|&argument| cx.kind(argument) == Kind::SpreadElement);
        if arguments.is_empty() || has_spread || listed_variables(cx, call).is_some() {
            continue;
        }
        let code = (cx.kind(arguments[0]) == Kind::StringLiteral).then(|| cx.string_value(arguments[0]));
        let code = code.as_ref().map(|code| code.to_string_lossy());
        let mentions = |word: &str| code.as_ref().map(|code| code.contains(word));

        let mut seen = FxHashSet::default();
        let mut visible: Vec<_> = cx.ancestors(call).filter_map(|scope| by_scope.get(&scope)).flatten().collect();
        visible.retain(|&&symbol| {
            let name = cx.binding(symbol).name;
            seen.insert(name) && mentions(cx.names.text(name)) != Some(false)
        });
        let mut entries: Vec<_> =
            visible.into_iter().map(|&symbol| (cx.binding(symbol).name, cx.reference(symbol))).collect();
        // The helper provides these two from a function, which would trap the `var`s that sloppy code declares.
        if mentions("this").unwrap_or_else(|| cx.is_strict(call)) {
            entries.push((names::THIS, cx.this()));
        }
        if mentions("arguments") == Some(true) && !seen.contains(&names::ARGUMENTS) {
            entries.push((names::ARGUMENTS, cx.global("arguments")));
        }
        if entries.is_empty() {
            continue;
        }
        let property = |(name, value)| {
            let key = cx.string_of_name(name);
            cx.add(ObjectProperty { key, value })
        };
        let properties: Vec<_> = entries.into_iter().map(property).collect();
        let list = cx.object_literal(&properties);
        cx.annotate(list, Flags::EVAL_VARIABLES);
        arguments.push(list);
        cx.set_arguments(call, &arguments);
        // The new uses may be the first that a closure makes of a variable.
        cx.outdate_symbols();
    }
    cx.ensure_symbols();
}

/// Takes the lists out again, once the variables have their final names. It tells whether it has added code.
pub(crate) fn expose_variables(cx: &mut Context) -> bool {
    let mut has_added_code = false;
    for call in direct_evals(cx) {
        let Some(list) = listed_variables(cx, call) else { continue };
        let mut arguments = cx.arguments(call).to_vec();
        arguments.pop();
        let mut accessors = Vec::new();
        for property in cx.properties(list).to_vec() {
            let (name, value) = (cx.tree.intern_string(cx.key(property)), cx.value(property));
            accessors.extend(accessors_of(cx, name, value));
        }
        if !accessors.is_empty() {
            let (code, is_strict) = (arguments[0], cx.tree.boolean(cx.is_strict(call)));
            arguments[0] = expr!(cx, "_exposeVariables($code, { $accessors }, $is_strict)", code, accessors, is_strict);
            has_added_code = true;
        }
        cx.set_arguments(call, &arguments);
    }
    has_added_code
}

/// The getter and setter that lead from `name` to `value`. There are none if the name still means that.
fn accessors_of(cx: &mut Context, name: Name, value: NodeId) -> Vec<NodeId> {
    let is_variable = cx.kind(value) == Kind::Identifier;
    let is_unchanged = if is_variable { cx.name(value) == name } else { cx.kind(value) == Kind::ThisExpression };
    if is_unchanged {
        return Vec::new();
    }
    let is_writable = is_variable && cx.binding(cx.symbol(value)).kind != BindingKind::Const;
    let pair = match is_writable {
        true => expr!(cx, "{ get _() { return $value; }, set _(next) { $value = next; } }", value),
        false => expr!(cx, "{ get _() { return $value; } }", value),
    };
    let accessors = cx.properties(pair).to_vec();
    for &accessor in &accessors {
        let key = cx.string_of_name(name);
        cx.set_key(accessor, key);
    }
    accessors
}
