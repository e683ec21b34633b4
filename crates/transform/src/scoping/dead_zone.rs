//! The errors that a `var` would not throw: a use before the declaration, and an assignment to a constant.
//!
//! ```js
//! f(a); const a = 1;
//! // becomes
//! f(_tdz("a")); const a = 1;
//! ```
//!
//! A closure cannot know whether the declaration has run, so it has to check the variable, which holds a marker until
//! then. That is done for the closures that earlier code visibly runs, and with the option `tdz` for all.

use rustc_hash::{FxHashMap, FxHashSet};

use super::early_calls::EarlyCalls;
use super::{is_in_state_machine, lowers_variables};
use crate::DeadZone;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[
        Transform::BlockScoping,
        Transform::Regenerator,
        Transform::Parameters,
        Transform::ForOf,
        Transform::ModulesSystemjs,
    ],
    wants: Features::LEXICAL.union(Features::USING).union(Features::PATTERN).union(Features::CLASS),
    needs_symbols: true,
    run,
};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Initialized,
    Unknown,
    Dead,
}

fn run(cx: &mut Context) {
    // Positions cheaply rule out nearly every identifier. The tree decides about the rest, as a plugin may have moved code.
    let mut suspect_before = vec![0; cx.symbol_count()];
    cx.symbols().for_each(|symbol| suspect_before[symbol.index()] = first_safe_position(cx, symbol));
    let mut early_calls = EarlyCalls::default();
    suspect_hoisted_functions(cx, &mut suspect_before, &mut early_calls);
    if cx.symbols().all(|symbol| cx.binding(symbol).first_use >= suspect_before[symbol.index()]) {
        return;
    }

    // By variable: the one that holds its marker.
    let mut guards = FxHashMap::default();
    // A block gets all its markers at once, since each change to its statements copies them.
    let mut markers = FxHashMap::<NodeId, Vec<NodeId>>::default();
    for node in cx.scan(|kind, _| kind == Kind::Identifier) {
        cx.look_ahead(node);
        let Identifier { symbol, .. } = cx.fields(node);
        if cx.span(node).start >= suspect_before[symbol.index()] {
            continue;
        }
        let binding = *cx.binding(symbol);
        if node == binding.declaration || cx.has(node, Flags::BINDING) {
            continue;
        }
        let state = state_at(cx, node, &mut early_calls);
        let is_constant = binding.kind == BindingKind::Const && becomes_var(cx, symbol);
        if (state != State::Initialized || is_constant && cx.is_assignment_target(node)) && cx.is_in_program(node) {
            let mut mark = || mark_until_declared(cx, symbol, markers.entry(binding.scope).or_default());
            let guard = if state == State::Unknown { *guards.entry(symbol).or_insert_with(&mut mark) } else { symbol };
            replace_with_check(cx, node, state, is_constant, guard);
        }
    }
    markers.into_iter().for_each(|(block, markers)| cx.prepend(block, &markers));
}

/// In `f(); const a = 1; function f() { return a; }`, a use that stands after the declaration runs before it.
fn suspect_hoisted_functions(cx: &Context, suspect_before: &mut [u32], early_calls: &mut EarlyCalls) {
    let is_used_early = |binding: &&shinar_ast::Binding| {
        binding.kind == BindingKind::Function && binding.first_use < cx.span(binding.declaration).start
    };
    let blocks: FxHashSet<_> =
        cx.symbols().map(|symbol| cx.binding(symbol)).filter(is_used_early).map(|binding| binding.scope).collect();
    let mut first_calls = FxHashMap::default();
    for symbol in cx.symbols().filter(|_| !blocks.is_empty()) {
        let (binding, end) = (cx.binding(symbol), &mut suspect_before[symbol.index()]);
        let is_lexical = matches!(binding.kind, BindingKind::Let | BindingKind::Const);
        if is_lexical && binding.is_captured && blocks.contains(&binding.scope) {
            let first_call =
                first_calls.entry(binding.scope).or_insert_with(|| early_calls.first_hoisted_call(cx, binding.scope));
            if first_call.is_some_and(|position| position < *end) {
                *end = u32::MAX;
            }
        }
    }
}

/// The last `a` of `for (const { a } of a)`, which is in the dead zone of the head unless it is another variable.
fn namesakes_of_head(cx: &Context, node: NodeId) -> Vec<NodeId> {
    let is_loop = matches!(cx.kind(node), Kind::ForInStatement | Kind::ForOfStatement);
    if !is_loop || !matches!(cx.op(cx.left(node)), Op::Let | Op::Const | Op::Using | Op::AwaitUsing) {
        return Vec::new();
    }
    let names: Vec<_> = cx.bound_identifiers(cx.left(node)).into_iter().map(|id| cx.name(id)).collect();
    let is_namesake = |inner| cx.kind(inner) == Kind::Identifier && names.contains(&cx.name(inner));
    cx.find_all(cx.right(node), Features::ANY, is_namesake)
}

/// Whether a node is a loop for which [`refuse_reads_of_head`] needs symbols.
pub(crate) fn may_read_head(cx: &Context, node: NodeId) -> bool {
    !namesakes_of_head(cx, node).is_empty()
}

/// Makes `for (const a of a)` throw, as it no longer would once its declaration has moved into the body.
pub(crate) fn refuse_reads_of_head(cx: &mut Context, node: NodeId) {
    for identifier in namesakes_of_head(cx, node) {
        let symbol = cx.symbol(identifier);
        if cx.binding(symbol).scope == node {
            replace_with_check(cx, identifier, State::Dead, false, symbol);
        }
    }
}

/// SystemJS declares the variables of the top level before the function that runs the module.
fn becomes_var(cx: &Context, symbol: Symbol) -> bool {
    let scope = cx.binding(symbol).scope;
    lowers_variables(cx, scope) || cx.is_enabled(Transform::ModulesSystemjs) && scope == cx.root()
}

/// A use of the variable at this position or later cannot throw.
fn first_safe_position(cx: &Context, symbol: Symbol) -> u32 {
    use BindingKind::*;
    let binding = cx.binding(symbol);
    let lowers_scopes = becomes_var(cx, symbol);
    match binding.kind {
        Const if lowers_scopes && binding.is_reassigned => u32::MAX,
        Let | Const if lowers_scopes && cx.options.lowering.dead_zone == DeadZone::Everywhere => u32::MAX,
        Let | Const if cx.right_if_any(binding.scope).is_some() => cx.span(cx.right(binding.scope)).end,
        Let | Const if lowers_scopes => cx.span(whole_declaration(cx, binding.declaration)).end,
        Class if lowers_scopes && cx.is_enabled(Transform::Classes) || is_in_state_machine(cx, binding.scope) => {
            cx.span(cx.parent(binding.declaration)).end
        }
        Parameter if cx.is_enabled(Transform::Parameters) => cx.span(whole_declaration(cx, binding.declaration)).end,
        _ => 0,
    }
}

/// The declarator or parameter that an identifier is declared by.
fn whole_declaration(cx: &Context, id: NodeId) -> NodeId {
    use Kind::*;
    let is_part = |kind: Kind| {
        kind.is_destructuring() || matches!(kind, AssignmentPattern | ObjectProperty | RestElement | VariableDeclarator)
    };
    cx.ancestors(id).take_while(|&node| is_part(cx.kind(node))).last().unwrap_or(id)
}

fn state_at(cx: &Context, identifier: NodeId, early_calls: &mut EarlyCalls) -> State {
    if cx.options.lowering.dead_zone == DeadZone::Nowhere {
        return State::Initialized;
    }
    let binding = cx.binding(cx.symbol(identifier));
    let (mut child, mut closure) = (identifier, NodeId::NONE);
    for parent in cx.ancestors(identifier).take_while(|&node| node != binding.scope) {
        match cx.kind(parent) {
            Kind::ExportSpecifier | Kind::Decorator => return State::Initialized,
            Kind::StaticBlock => closure = parent,
            kind if (kind.is_function() || kind.is_class_field()) && cx.key_if_any(parent) != child => closure = parent,
            _ => {}
        }
        child = parent;
    }
    // In `for (const a of [a])`, the second `a` is a variable of the head that never gets a value.
    if child == cx.right_if_any(binding.scope) {
        return State::Dead;
    }
    if closure.is_none() {
        return if is_evaluated_before(cx, identifier, binding.declaration) { State::Dead } else { State::Initialized };
    }
    let can_be_marked = matches!(binding.kind, BindingKind::Let | BindingKind::Const)
        && lowers_variables(cx, binding.scope)
        && !cx.statements_if_any(binding.scope).is_empty();
    let is_checked = can_be_marked
        && match cx.options.lowering.dead_zone {
            DeadZone::Everywhere => {
                cx.kind(closure) == Kind::FunctionDeclaration || is_evaluated_before(cx, closure, binding.declaration)
            }
            _ => {
                let declarator = whole_declaration(cx, binding.declaration);
                (cx.parent(cx.parent(declarator)) == binding.scope || ends_export(cx, binding.declaration))
                    && early_calls.may_run_before(cx, identifier, binding.scope, declarator)
            }
        };
    if is_checked { State::Unknown } else { State::Initialized }
}

/// Whether an identifier is the last variable of an `export let` or `export const`, and so has its value once that has run.
fn ends_export(cx: &Context, id: NodeId) -> bool {
    let (declarator, declaration) = (cx.parent(id), cx.parent(cx.parent(id)));
    cx.declarations_if_any(declaration).last() == Some(&declarator) && cx.kind(cx.parent(declaration)).is_export()
}

/// Whether `node` is evaluated before the variable that `declaration` declares gets its value.
fn is_evaluated_before(cx: &Context, node: NodeId, declaration: NodeId) -> bool {
    let path = |node| std::iter::once(node).chain(cx.ancestors(node)).collect::<Vec<_>>();
    let (to_node, to_declaration) = (path(node), path(declaration));
    let Some((&ours, &theirs)) = to_node.iter().rev().zip(to_declaration.iter().rev()).find(|(a, b)| a != b) else {
        return false;
    };
    let shared = cx.parent(ours);
    if matches!(cx.kind(shared), Kind::VariableDeclarator | Kind::AssignmentPattern | Kind::ClassDeclaration) {
        return true;
    }
    let (our_span, their_span) = (cx.span(ours), cx.span(theirs));
    if cx.is_in_source_order && cx.kind(ours).is_statement() && !our_span.is_none() && !their_span.is_none() {
        return our_span.start < their_span.start;
    }
    let is_either = |child: &NodeId| [ours, theirs].contains(child);
    // A list of statements may be long, and this search stops early.
    let is_case_test = cx.kind(shared) == Kind::SwitchCase && cx.test(shared) == ours;
    let mut first =
        if is_case_test { Some(ours) } else { cx.statements_if_any(shared).iter().copied().find(is_either) };
    if first.is_none() {
        cx.for_each_child(shared, |child| first = first.or(Some(child).filter(is_either)));
    }
    first == Some(ours)
}

/// `guard` is the variable that holds the marker, if the state is unknown.
fn replace_with_check(cx: &mut Context, identifier: NodeId, state: State, is_constant: bool, guard: Symbol) {
    let (variable, name) = (cx.symbol(identifier), cx.name_text(identifier).to_owned());
    let name = name.as_str();
    let read = match state {
        State::Initialized => cx.reference(variable),
        State::Unknown if guard == variable => expr!(cx, "_temporalRef($variable, $name)", variable, name),
        State::Unknown => expr!(cx, "_temporalRef($guard, $name), $variable", guard, name, variable),
        State::Dead => expr!(cx, "_tdz($name)", name),
    };
    if !cx.is_assignment_target(identifier) {
        return cx.replace(identifier, read);
    }
    let holder = cx.parent(identifier);
    if matches!(cx.kind(holder), Kind::AssignmentExpression | Kind::AssignmentPattern) {
        let named = cx.default_value(holder);
        cx.set_right(holder, named);
    }
    // An accessor can stand in every kind of assignment, and throws just when the variable would have.
    let value = cx.fresh_symbol("value");
    let write = match state {
        State::Dead => None,
        _ if is_constant => Some(expr!(cx, "_readOnlyError($name)", name)),
        _ => Some(expr!(cx, "$variable = $value", variable, value)),
    };
    let target = expr!(cx, "{ get v() { return $read; }, set v($value) { $read; $write; } }.v", read, value, write);
    cx.replace(identifier, target);
}

/// Adds the statement that sets the marker to those that open the variable's block, and gives the variable that holds it.
fn mark_until_declared(cx: &mut Context, variable: Symbol, opening: &mut Vec<NodeId>) -> Symbol {
    let binding = *cx.binding(variable);
    let (declarator, mut guard) = (whole_declaration(cx, binding.declaration), variable);
    if ends_export(cx, binding.declaration) {
        // Other modules must not see the marker.
        guard = cx.fresh_symbol(binding.name);
        let (declaration, end) = (cx.parent(declarator), stmt!(cx, "$guard = true;", guard));
        cx.insert_after(declaration, &[end]);
    } else if cx.init(declarator).is_none() {
        let undefined = cx.undefined();
        cx.set_init(declarator, undefined);
    }
    opening.push(stmt!(cx, "let $guard = _temporalUndefined;", guard));
    guard
}
